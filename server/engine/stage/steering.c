/* A player's loss is taken to grow with their exposure: the enemy health that the party has had to
 * get through, times the weight that could attack them meanwhile, times the tempo. Their loss so
 * far, over their exposure so far, forecasts the rest. Steering leans until that meets the target.
 */
#include "engine/stage/steering.h"

#include "engine/difficulty/pressure.h"
#include "engine/numbers.h"
#include "engine/stage/director.h"

/* The lean moves this often, by this share of the shortfall. Help is withdrawn more slowly than it
 * is given, or each lull that it makes would bring on a flurry. */
#define BEAT_MS 500
#define GAIN 0.5
#define LONGEST_STEP 0.2
#define LONGEST_WITHDRAWAL 0.05

/* A shortfall under this is not worth pressing for. */
#define NEAR_ENOUGH 0.1

/* A loss cannot be taken back, so steering straight at the target would overshoot it on average. At
 * full help, this share of what a player has left to lose is kept in reserve. */
#define RESERVE 0.15

/* The forecast starts as if this share of the fight had gone to plan, so one blow says little. */
#define TRUST_IN_PLAN 0.1

/* Steering never aims to take this last share of a player's health. */
#define SPARED_HEALTH 0.1

#define TEMPO_STEPS 20
#define QUICK_TEMPO_WORTH 0.1

/* What the party is up against. Weights are one standing player's share. */
struct opposition {
    double health; /* that is still to get through */
    double weight, unbudgeted;
    int engaged, players;
};

/* The first frame tells a resumed fight of old wounds. */
void note_progress_against(struct stage *stage, const struct enemy *enemy, float health)
{
    if (!enemy->tracked.engaged || stage->frame <= 1 || health >= enemy->body.health)
        return;
    stage->progress.health += enemy->body.health - max_float(health, 0);
    if (health <= 0)
        stage->progress.fallen_weight += enemy->type->grid_weight;
}

/* A fight's idle enemies are still to come, but a level's may never be met. */
static struct opposition survey(const struct stage *stage)
{
    struct opposition foes = {0};
    FOR_EACH_PLAYER (target, stage)
        foes.players += !is_down(&target->body);
    foes.players = max_int(foes.players, 1);
    FOR_EACH_ENEMY (enemy, stage) {
        if (is_down(&enemy->body) || (stage->continuous && !is_fighting(stage, enemy)))
            continue;
        foes.health += enemy->body.health;
        if (!enemy->tracked.engaged)
            continue;
        foes.engaged++;
        *(enemy->stats.outside_budget ? &foes.unbudgeted : &foes.weight) +=
            enemy->type->grid_weight;
    }
    foes.weight /= foes.players;
    foes.unbudgeted /= foes.players;
    return foes;
}

/* A bound never pushes a capacity the wrong way, even if the fight started outside it. */
static int leaned(int starting, int least, int most, double lean)
{
    int room = max_int(lean < 0 ? starting - least : most - starting, 0);
    return starting + (int)floor(room * lean + 0.5);
}

struct capacities steered_capacities(const struct stage *stage, const struct player *player)
{
    const struct dda_settings *dda = &stage->profile->dda;
    double lean = player->steering.lean;
    return (struct capacities){
        leaned(player->starting.grid, dda->least.grid, dda->most.grid, lean),
        leaned(player->starting.attack, dda->least.attack, dda->most.attack, lean),
    };
}

float steered_tempo(const struct stage *stage, const struct player *player)
{
    const struct dda_settings *dda = &stage->profile->dda;
    float lean = player->steering.lean;
    float tempo = 1 + (lean < 0 ? 1 - dda->least_tempo : dda->most_tempo - 1) * lean;
    return clamp_float(floorf(tempo * TEMPO_STEPS + 0.5F) / TEMPO_STEPS, dda->least_tempo,
                       dda->most_tempo);
}

/* A quick tempo brings only skills sooner. */
static double worth_of(double tempo)
{
    return tempo > 1 ? 1 + QUICK_TEMPO_WORTH * (tempo - 1) : tempo;
}

static double exposure_to_come(const struct opposition *foes, int capacity, double tempo)
{
    double weight = dwindling_load(foes->weight, foes->engaged, capacity) +
                    dwindling_load(foes->unbudgeted, foes->engaged, foes->unbudgeted);
    return foes->health * weight * worth_of(tempo);
}

static void add_exposure(const struct stage *stage, struct player *player,
                         const struct opposition *foes)
{
    double weight = foes->weight + stage->progress.fallen_weight / (double)foes->players;
    double load = fmin(weight, steered_capacities(stage, player).grid) + foes->unbudgeted;
    double added = stage->progress.health * load * worth_of(steered_tempo(stage, player));
    player->steering.exposure = (float)fmin(player->steering.exposure + added, MOST_EXPOSURE);
    player->memory.changed = true;
}

/* One who joins late is taken to have been on target so far, and so owes only the rest. */
static void begin(const struct stage *stage, struct target *target, const struct opposition *foes)
{
    struct player *player = target->player;
    float exposure = 0;
    FOR_EACH_PLAYER (other, stage)
        exposure = max_float(exposure, other->player->steering.exposure);
    double whole = exposure + exposure_to_come(foes, player->starting.grid, 1);
    double missed = stage->target * target->max_health * exposure / whole;
    player->steering.has_begun = true;
    player->steering.exposure = exposure;
    player->steering.damage_before -= (float)missed;
    player->memory.changed = true;
}

/* From -1, if the player is set to lose far too much, to 1 if far too little. */
static double shortfall(const struct stage *stage, const struct target *target,
                        const struct opposition *foes)
{
    const struct player *player = target->player;
    const struct steering *steering = &player->steering;
    double lost = fmax(player->damage_taken - steering->damage_before, 0) / target->max_health;
    double left =
        fmin(stage->target - lost, target->body.health / target->max_health - SPARED_HEALTH);
    if (left <= 0)
        return -1;
    left *= 1 + RESERVE * min_float(steering->lean, 0);
    double exposure = fabsf(steering->exposure); /* a resumed game may hand back any number */
    double planned = exposure + exposure_to_come(foes, player->starting.grid, 1);
    double rate = (lost + TRUST_IN_PLAN * stage->target) / (exposure + TRUST_IN_PLAN * planned);
    double forecast = rate * exposure_to_come(foes, steered_capacities(stage, player).grid,
                                              steered_tempo(stage, player));
    return (left - forecast) / fmax(left, forecast);
}

static void adjust_lean(const struct stage *stage, struct target *target,
                        const struct opposition *foes)
{
    struct player *player = target->player;
    double error = shortfall(stage, target, foes);
    if (error >= 0 && error < NEAR_ENOUGH)
        return;
    double step = clamp_double(GAIN * error, -LONGEST_STEP,
                               player->steering.lean < 0 ? LONGEST_WITHDRAWAL : LONGEST_STEP);
    float lean = (float)clamp_double(player->steering.lean + step, -1, 1);
    player->memory.changed |= lean != player->steering.lean;
    player->steering.lean = lean;
}

/* A skirmish ends with its last enemy, or after a calm. Between two, what hurts a player counts
 * towards none. */
static void wait_out_calm(const struct stage *stage, struct player *player)
{
    struct steering *steering = &player->steering;
    int64_t calm_ms = steering->calm_ms + stage->elapsed_ms;
    bool is_won = stage->progress.fallen_weight > 0;
    if (steering->has_begun && !is_won && calm_ms < stage->profile->calm_ms) {
        player->memory.changed |= calm_ms / 1000 != steering->calm_ms / 1000;
        steering->calm_ms = (int)calm_ms;
        return;
    }
    player->memory.changed |=
        steering->has_begun || steering->damage_before != player->damage_taken;
    *steering = (struct steering){.damage_before = player->damage_taken};
}

static void steer_player(const struct stage *stage, struct target *target,
                         const struct opposition *foes)
{
    struct player *player = target->player;
    if (player->steering.has_begun && stage->progress.health > 0)
        add_exposure(stage, player, foes);
    if (foes->engaged == 0) {
        if (stage->continuous)
            wait_out_calm(stage, player);
        return;
    }
    if (!player->steering.has_begun)
        begin(stage, target, foes);
    player->memory.changed |= player->steering.calm_ms > 0;
    player->steering.calm_ms = 0;

    bool is_beat = stage->now / BEAT_MS != (stage->now - stage->elapsed_ms) / BEAT_MS;
    if (is_beat && player->health_known && !is_down(&target->body))
        adjust_lean(stage, target, foes);
}

void steer_players(struct stage *stage)
{
    const struct opposition foes = survey(stage);
    FOR_EACH_PLAYER (target, stage)
        if (is_steered(stage, target->player))
            steer_player(stage, target, &foes);
    stage->progress = (struct progress){0};
}
