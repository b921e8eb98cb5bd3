#include "sdk/troupe.h"

#include <math.h>

#define STRIDE_M 0.5F
#define FRAMES_LATE (250 / BEAT_MS)
#define LONGEST_WAIT_MS 10000

struct troupe *troupe_start(enum link_quality quality, const rm_encounter_options *options)
{
    static struct troupe troupe;
    troupe = (struct troupe){
        .game = game_start_under(project_path("tests/sdk/bestiary.yaml"), patient_options()),
        .quality = quality};
    troupe.fight = troupe.game.fight = rm_open(troupe.game.client, options);
    add_friend(&troupe, HERO, "alice", 0, 0);
    regain_link(&troupe);
    return &troupe;
}

void troupe_end(struct troupe *troupe)
{
    game_end(&troupe->game);
}

static void place(struct troupe *troupe, rm_id id, struct body body)
{
    body.is_present = true;
    troupe->bodies[id] = body;
    ck_assert_ok(rm_set_actor(troupe->fight, id, body.position, body.health));
}

void enter_at_level(struct troupe *troupe, rm_id enemy, const char *type, rm_vec3 position,
                    uint32_t level)
{
    ck_assert_ok(rm_spawn_at_level(troupe->fight, enemy, type, position, level));
    ck_assert_ok(rm_request_attack(troupe->fight, enemy));
    place(troupe, enemy,
          (struct body){.is_enemy = true, .position = position, .health = ENEMY_HEALTH});
}

void enter(struct troupe *troupe, rm_id enemy, const char *type, float x, float y)
{
    enter_at_level(troupe, enemy, type, (rm_vec3){x, y, 0}, 0);
}

void add_friend(struct troupe *troupe, rm_id id, const char *name, float x, float y)
{
    ck_assert_ok(rm_add_player(troupe->fight, id, name, HERO_HEALTH));
    place(troupe, id, (struct body){.position = {x, y, 0}, .health = HERO_HEALTH});
}

void add_pet(struct troupe *troupe, rm_id id, float x, float y)
{
    const rm_ally pet = {.size = sizeof pet, .owner = HERO, .max_health = HERO_HEALTH};
    ck_assert_ok(rm_add_ally(troupe->fight, id, &pet));
    place(troupe, id, (struct body){.position = {x, y, 0}, .health = HERO_HEALTH});
}

void leave(struct troupe *troupe, rm_id id)
{
    ck_assert_ok(rm_remove(troupe->fight, id));
    troupe->bodies[id].is_present = false;
}

static float distance_between(rm_vec3 one, rm_vec3 other)
{
    return hypotf(one.x - other.x, one.y - other.y);
}

/* It stops as early as the order lets it. */
static void walk(struct body *body, const rm_order *order)
{
    float distance = distance_between(body->position, order->place);
    float stride = fminf(STRIDE_M, distance - order->arrival_radius);
    if (body->stays || stride <= 0)
        return;
    body->position.x += (order->place.x - body->position.x) * stride / distance;
    body->position.y += (order->place.y - body->position.y) * stride / distance;
}

static void swing_if_in_reach(struct troupe *troupe, rm_id id, const rm_attack *attack)
{
    struct body *body = &troupe->bodies[id];
    const struct body *target = &troupe->bodies[attack->target];
    float bodies_m = target->is_enemy ? 2 * ENEMY_RADIUS_M : ENEMY_RADIUS_M;
    float gap_m = fmaxf(distance_between(body->position, target->position) - bodies_m, 0);
    if (gap_m < attack->min_reach || gap_m > attack->reach)
        return;
    attack = rm_begin_attack(troupe->fight, id);
    ck_assert_ptr_nonnull(attack);
    ck_assert_int_lt(troupe->swing_count, MAX_SWINGS);
    struct swing *swing = &troupe->swings[troupe->swing_count++];
    *swing = (struct swing){id, time_of(troupe), *attack};
    swing->attack.name = format("%s", attack->name);
    body->swing_ends_ms = time_of(troupe) + attack->duration_ms;
}

static void act(struct troupe *troupe, rm_id id)
{
    struct body *body = &troupe->bodies[id];
    if (body->swing_ends_ms != 0 && time_of(troupe) >= body->swing_ends_ms) {
        ck_assert_ok(rm_end_attack(troupe->fight, id));
        body->swing_ends_ms = 0;
    }
    const rm_order *order = rm_order_for(troupe->fight, id);
    if (order->may_attack && !body->refrains)
        swing_if_in_reach(troupe, id, order->attack);
    walk(body, order);
}

static void count_swings_under_way(struct troupe *troupe)
{
    int count = 0;
    for (const struct swing *swing = troupe->swings; swing < troupe->swings + troupe->swing_count;
         swing++)
        count += swing->attack.aims_at == RM_AIM_FOE &&
                 time_of(troupe) < swing->at_ms + swing->attack.duration_ms;
    if (count > troupe->most_at_once)
        troupe->most_at_once = count;
}

/* Whether the fight has opened. */
static bool hear_events(struct troupe *troupe)
{
    bool opened = false;
    for (const rm_event *event; (event = rm_next_event(troupe->game.client));) {
        opened |= event->kind == RM_EVENT_OPENED;
        if (event->kind != RM_EVENT_ERROR)
            continue;
        ck_assert_msg(troupe->notices, "refused: %s", event->message);
        troupe->notices = format("%s%s\n", troupe->notices, event->message);
    }
    return opened;
}

static void await_replies(struct troupe *troupe, uint32_t most_behind)
{
    struct game *game = &troupe->game;
    rm_pump(game->client);
    relay_pump(game->relay);
    while (rm_frames_behind(troupe->fight) > most_behind) {
        relay_pass_reply(game->relay);
        rm_pump(game->client);
        relay_pump(game->relay);
    }
    hear_events(troupe);
}

void lose_link(struct troupe *troupe)
{
    troupe->is_cut_off = true;
    cut_link(&troupe->game);
}

void regain_link(struct troupe *troupe)
{
    relay_mend(troupe->game.relay);
    step(&troupe->game, 0);
    while (!hear_events(troupe))
        pump(&troupe->game);
    troupe->is_cut_off = false;
    troupe->game.relay->holds_replies = true;
    await_replies(troupe, 0);
}

static void play_beat(struct troupe *troupe)
{
    for (rm_id id = HERO; id < MAX_IDS; id++) {
        const struct body *body = &troupe->bodies[id];
        if (body->is_present && body->is_enemy)
            act(troupe, id);
        if (body->is_present)
            ck_assert_ok(rm_set_actor(troupe->fight, id, body->position, body->health));
    }
    count_swings_under_way(troupe);
    step(&troupe->game, BEAT_MS);
    if (troupe->is_cut_off)
        return;
    await_replies(troupe, troupe->quality == PROMPT ? 0 : FRAMES_LATE);
    if (troupe->quality == BROKEN && time_of(troupe) % 1000 == 0) {
        lose_link(troupe);
        regain_link(troupe);
    }
}

void perform(struct troupe *troupe, int64_t length_ms)
{
    for (int64_t end_ms = time_of(troupe) + length_ms; time_of(troupe) < end_ms;)
        play_beat(troupe);
}

void await_offer(struct troupe *troupe, rm_id enemy, const char *attack)
{
    for (int64_t end_ms = time_of(troupe) + LONGEST_WAIT_MS; time_of(troupe) < end_ms;) {
        const rm_order *order = rm_order_for(troupe->fight, enemy);
        troupe->bodies[enemy].refrains = order->attack && strcmp(order->attack->name, attack) == 0;
        if (order->may_attack && troupe->bodies[enemy].refrains)
            return;
        play_beat(troupe);
    }
    ck_abort_msg("%s was never offered; %s", attack, words_for(troupe, enemy));
}

static bool matches(const struct swing *swing, rm_id enemy, const char *attack, int64_t from_ms)
{
    return (enemy == ANYONE || swing->enemy == enemy) && swing->at_ms >= from_ms &&
           (!attack || strcmp(swing->attack.name, attack) == 0);
}

const struct swing *first_swing(const struct troupe *troupe, rm_id enemy, const char *attack,
                                int64_t from_ms)
{
    int at = 0;
    while (at < troupe->swing_count && !matches(&troupe->swings[at], enemy, attack, from_ms))
        at++;
    ck_assert_msg(at < troupe->swing_count, "enemy %u began no %s from %ld ms on", enemy,
                  attack ? attack : "attack", (long)from_ms);
    return &troupe->swings[at];
}

int count_swings(const struct troupe *troupe, rm_id enemy, const char *attack, int64_t from_ms)
{
    int count = 0;
    for (int i = 0; i < troupe->swing_count; i++)
        count += matches(&troupe->swings[i], enemy, attack, from_ms);
    return count;
}

int count_swings_at(const struct troupe *troupe, rm_id target)
{
    int count = 0;
    for (int i = 0; i < troupe->swing_count; i++)
        count += troupe->swings[i].attack.target == target;
    return count;
}
