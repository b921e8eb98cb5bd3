#include "engine/stage/director.h"

#include "engine/numbers.h"

/* Orders give intensity in these steps, so that it does not change in every frame. */
#define INTENSITY_STEPS 50

/* A rest begins once everyone is calm, and has come down this far. */
#define FADED_INTENSITY 0.75F

/* An enemy that has only pursued for this long is stuck, or left behind. */
#define LONGEST_PURSUIT_MS 30000

static void excite(struct player *player, float amount)
{
    player->intensity = clamp_float(player->intensity + amount, 0, 1);
}

void feel_kill(const struct stage *stage, const struct enemy *enemy)
{
    const struct director_settings *settings = &stage->profile->director;
    /* A resumed fight's first frame reports every corpse, and those are no fresh kills. */
    if (!stage->continuous || stage->frame == 1)
        return;
    FOR_EACH_PLAYER (target, stage) {
        float distance_m = vec2_distance(target->body.position, enemy->body.position);
        if (distance_m < settings->kill_m)
            excite(target->player,
                   (1 - distance_m / settings->kill_m) / (float)settings->peak_kills);
    }
}

static void show_intensity(struct player *player)
{
    float shown = floorf(player->intensity * INTENSITY_STEPS) / INTENSITY_STEPS;
    if (shown == player->order.intensity)
        return;
    player->order.intensity = shown;
    player->order_changed = player->memory.changed = true;
}

static void feel(const struct stage *stage, struct target *target, bool is_beset)
{
    const struct director_settings *settings = &stage->profile->director;
    struct player *player = target->player;
    float damage = stage->frame == 1 ? 0 : player->damage_taken - player->damage_felt;
    player->damage_felt = player->damage_taken;
    bool has_just_peaked = player->intensity >= 1 && player->order.intensity < 1; /* by a kill */
    if (damage > 0)
        excite(player,
               is_down(&target->body) ? 1 : damage / (target->max_health * settings->peak_damage));
    else if (!is_beset && !has_just_peaked)
        player->intensity =
            max_float(player->intensity - (float)stage->elapsed_ms / (float)settings->fade_ms, 0);
    show_intensity(player);
}

/* What the phases go by. */
struct mood {
    float intensity; /* the highest */
    int standing;    /* players */
    int fighting;    /* enemies */
};

bool is_fighting(const struct stage *stage, const struct enemy *enemy)
{
    const struct given *given = &enemy->given;
    if (given->target == NOBODY || given->reason == REASON_UNREACHABLE ||
        given->reason == REASON_OTHER_LEVEL || given->reason == REASON_OUT_OF_REACH ||
        (given->reason == REASON_NO_SIGHT && enemy->stats.is_static))
        return false;
    game_ms last_blow = later_of(enemy->swing.started_at, enemy->reported.threat.hurt_at);
    game_ms last_contact = later_of(given->targeted_at, enemy->tracked.saw_target_at);
    return given->role != ROLE_PURSUE ||
           stage->now - later_of(last_blow, last_contact) < LONGEST_PURSUIT_MS;
}

static struct mood read_mood(const struct stage *stage)
{
    struct mood mood = {0};
    uint64_t beset = 0;
    FOR_EACH_ENEMY (enemy, stage) {
        if (!is_fighting(stage, enemy))
            continue;
        mood.fighting++;
        beset |= target_bit(stage->targets[enemy->given.target].owner);
    }
    FOR_EACH_PLAYER (target, stage) {
        feel(stage, target, beset & target_bit(index_of(stage, target)));
        mood.intensity = max_float(mood.intensity, target->player->intensity);
        mood.standing += !is_down(&target->body);
    }
    return mood;
}

static void enter(struct director *director, enum phase phase, game_ms ends_at)
{
    director->phase = phase;
    director->phase_ends_at = ends_at;
    director->memory.changed = true;
}

/* The end may move in every frame, so it is remembered only to the second. */
static void put_off_end_of_rest(struct director *director, game_ms ends_at)
{
    director->memory.changed |= ends_at / 1000 != director->phase_ends_at / 1000;
    director->phase_ends_at = ends_at;
}

static void advance_phase(struct director *director, const struct stage *stage, struct mood mood)
{
    const struct director_settings *settings = &stage->profile->director;
    bool is_over = stage->now >= director->phase_ends_at;
    switch (director->phase) {
    case PHASE_NONE:
        enter(director, PHASE_BUILD_UP, LONG_AGO);
        break;
    case PHASE_BUILD_UP:
        if (mood.intensity >= 1)
            enter(director, PHASE_PEAK, stage->now + settings->sustain_ms);
        break;
    case PHASE_PEAK:
        if (is_over)
            enter(director, PHASE_FADE, LONG_AGO);
        break;
    case PHASE_FADE:
        if (mood.fighting == 0 && mood.intensity <= FADED_INTENSITY)
            enter(director, PHASE_REST, stage->now + settings->rest_ms);
        break;
    case PHASE_REST:
        /* A peak that the level's own enemies bring earns a whole rest. Any other fight pauses it.
         */
        if (mood.intensity >= 1)
            put_off_end_of_rest(director, stage->now + settings->rest_ms);
        else if (mood.fighting > 0)
            put_off_end_of_rest(director, director->phase_ends_at + stage->elapsed_ms);
        else if (is_over)
            enter(director, PHASE_BUILD_UP, LONG_AGO);
        break;
    }
}

/* A wave is priced as a fight of its own, so it waits until the last has gone. Any overlap would
 * cost the weakest players most. */
static bool is_wave_due(const struct director *director, const struct stage *stage,
                        struct mood mood)
{
    return (director->phase == PHASE_BUILD_UP || director->phase == PHASE_PEAK) &&
           mood.standing > 0 && mood.fighting == 0 && stage->now >= director->next_wave_at;
}

void direct(struct director *director, const struct stage *stage)
{
    const struct director_settings *settings = &stage->profile->director;
    struct mood mood = read_mood(stage);
    if (settings->enabled)
        advance_phase(director, stage, mood);
    else if (director->phase != PHASE_NONE)
        enter(director, PHASE_NONE, LONG_AGO);

    director->wave_due = is_wave_due(director, stage, mood);
    if (director->wave_due) {
        director->next_wave_at = stage->now + settings->wave_gap_ms;
        director->memory.changed = true;
    }
}
