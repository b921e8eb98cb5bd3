/* A game that does as it is told, and keeps its own count of what is swinging at whom. A fight ends
 * only after enough blows, so none can end without the daemon. */
#include <math.h>
#include <stdio.h>

#include "simulation/world.h"

enum {
    PET = 3, /* of player 1 */
    FIRST_ENEMY = 10,
    DECLINE_MS = 1500,
    MOST_BLOWS = 12,
};

#define STRIDE_M 0.3F

static const struct cast {
    const char *policy;
    struct {
        const char *type, *special;
        uint32_t level;
    } enemies[ENEMIES];
    const char *on_record;
} casts[] = {
    {"steady",
     {{.type = "brute"},
      {.type = "witch"},
      {.type = "grunt"},
      {.type = "brute"},
      {.type = "witch"},
      {.type = "grunt"}},
     "brute:2+grunt:2+witch:2"},
    {"lively",
     {{"brute", "slam", 0},
      {"pyro", "blaze", 0},
      {"priest", "mend", 3},
      {.type = "brute"},
      {.type = "pyro"},
      {.type = "priest"}},
     "brute:2+priest+priest:1@3+pyro:2"},
};

#define MUST(call) EXPECT(world, (call) == RM_OK, "%s: %s", #call, rm_last_error(game->client))

void game_start(struct game *game, struct world *world)
{
    link_init(&game->link, world);
    const rm_options options = {
        .size = sizeof options,
        .engine = (rm_engine *)&game->link,
        .max_backoff_ms = 1000,
        .frame_interval_ms = world->seed % 2 == 0 ? 100 << random_below(&world->dice, 3) : 0};
    game->client = rm_connect(RM_IN_PROCESS, &options);
}

/* A player's fights overlap, on many clients. */
static const char *player_name(const struct fight *fight, rm_id player)
{
    return format("%c%d", 'a' + player - 1, fight->number % 7);
}

static rm_vec3 place_of(const struct fight *fight, rm_id player)
{
    return (rm_vec3){3 * (float)player, sinf((float)fight->now_ms / 2000), 0};
}

static void begin_fight(struct game *game, struct world *world, struct fight *fight)
{
    EXPECT(world, world->fights < MAX_FIGHTS, "too many fights");
    bool is_lively = one_in(world, 2);
    const struct cast *cast = &casts[is_lively];
    const rm_encounter_options options = {
        .size = sizeof options, .policy = cast->policy, .fixed = true};
    *fight = (struct fight){.encounter = rm_open(game->client, &options),
                            .number = ++world->fights,
                            .is_lively = is_lively,
                            .players = 1 + one_in(world, 3),
                            .blows_to_end = 2 + (int)random_below(&world->dice, MOST_BLOWS)};
    for (rm_id id = 1; id <= fight->players; id++) {
        const rm_player player = {.size = sizeof player,
                                  .name = player_name(fight, id),
                                  .party = (double)fight->number / fight->players,
                                  .max_health = HEALTH};
        MUST(rm_add_player_with(fight->encounter, id, &player));
    }
    if (is_lively) {
        const rm_ally pet = {.size = sizeof pet, .owner = 1, .max_health = HEALTH};
        MUST(rm_add_ally(fight->encounter, PET, &pet));
    }
    for (rm_id i = 0; i < ENEMIES; i++) {
        const char *type = cast->enemies[i].type;
        fight->enemies[i].special = cast->enemies[i].special;
        fight->enemies[i].position = (rm_vec3){(float)random_between(&world->dice, -4, 12), 5, 0};
        fight->enemies[i].grid_weight = rulebook_type(world->rules, type)->grid_weight;
        MUST(rm_spawn_at_level(fight->encounter, FIRST_ENEMY + i, type, fight->enemies[i].position,
                               cast->enemies[i].level));
        MUST(rm_request_attack(fight->encounter, FIRST_ENEMY + i));
    }
}

static void end_fight(struct game *game, struct world *world, struct fight *fight)
{
    struct expectation *outcome = &world->outcomes[fight->number - 1];
    size_t length = 0;
    for (rm_id id = 1; id <= fight->players; id++)
        length += (size_t)snprintf(outcome->rows + length, sizeof outcome->rows - length,
                                   "%s %s %d;", player_name(fight, id),
                                   casts[fight->is_lively].on_record, fight->blows_taken[id - 1]);
    MUST(rm_close(fight->encounter, RM_VICTORY));
    fight->encounter = NULL;
    game->results++;
}

static void walk(struct puppet *body, rm_vec3 to)
{
    float distance = hypotf(to.x - body->position.x, to.y - body->position.y);
    float share = distance > STRIDE_M ? STRIDE_M / distance : 1;
    body->position.x += share * (to.x - body->position.x);
    body->position.y += share * (to.y - body->position.y);
}

static rm_id owner_of(rm_id target)
{
    return target == PET ? 1 : target;
}

/* A counter-attack may exceed the budgets, so it is left out of the game's own count. */
static void overrule(struct game *game, struct world *world, struct fight *fight, rm_id id)
{
    struct puppet *body = &fight->enemies[id - FIRST_ENEMY];
    const rm_attack *offer = rm_order_for(fight->encounter, id)->attack;
    body->is_disabled ^= one_in(world, 40);
    MUST(rm_enable_attack(fight->encounter, id, body->special, !body->is_disabled));
    if (offer && strcmp(offer->name, body->special) == 0 && !body->is_disabled &&
        one_in(world, 10)) {
        MUST(rm_decline_attack(fight->encounter, id, DECLINE_MS));
        body->declined_until_ms = fight->now_ms + DECLINE_MS;
        world->seen.declines++;
    } else if (one_in(world, 200)) {
        const char *attack = strcmp(body->special, "blaze") == 0 ? "shot" : "strike";
        MUST(rm_report_attack(fight->encounter, id, attack, PET));
        body->swing.target = 0;
        body->is_swinging = true;
        body->swing_ends_ms = fight->now_ms + 500;
        world->seen.reports++;
    } else if (one_in(world, 50)) {
        MUST(rm_adjust_threat(fight->encounter, one_in(world, 2) ? id : 0,
                              one_in(world, 2) ? PET : 1, (float)random_below(&world->dice, 3), 1));
    }
}

static void light_fire(struct world *world, struct fight *fight, const rm_attack *attack)
{
    struct fire *fire = fight->fires;
    while (fire < fight->fires + MAX_FIRES - 1 && fire->ends_ms > fight->now_ms)
        fire++;
    *fire = (struct fire){owner_of(attack->target), attack->weight,
                          fight->now_ms + attack->duration_ms + attack->lingers_ms};
    world->seen.fires++;
}

static void begin_swing(struct world *world, struct fight *fight, struct puppet *body,
                        const rm_attack *attack)
{
    EXPECT(world, !body->is_swinging, "a swing began during another");
    EXPECT(world,
           !body->special || strcmp(attack->name, body->special) != 0 ||
               (!body->is_disabled && fight->now_ms >= body->declined_until_ms),
           "%s began while it was disabled or declined", attack->name);
    body->swing = *attack;
    body->is_swinging = true;
    body->swing_ends_ms = fight->now_ms + attack->duration_ms;
    world->seen.bitten_pets += attack->target == PET;
    if (attack->aims_at != RM_AIM_FOE) {
        EXPECT(world, attack->target >= FIRST_ENEMY, "a heal for %u", attack->target);
        body->swing.target = 0;
        world->seen.heals++;
    } else if (attack->lingers_ms > 0) {
        light_fire(world, fight, attack);
    }
}

static void act(struct game *game, struct world *world, struct fight *fight, rm_id id)
{
    struct puppet *body = &fight->enemies[id - FIRST_ENEMY];
    if (one_in(world, 300)) {
        MUST(rm_stun(fight->encounter, id, 500));
        body->is_swinging = false;
    } else if (body->is_swinging && fight->now_ms >= body->swing_ends_ms) {
        MUST(rm_end_attack(fight->encounter, id));
        if (body->swing.target != 0 && body->swing.target != PET)
            fight->blows_taken[body->swing.target - 1]++;
        fight->blows += body->swing.target != 0;
        body->is_swinging = false;
    }
    if (!body->is_swinging)
        body->swing.target = 0;
    if (body->special)
        overrule(game, world, fight, id);
    const rm_attack *attack = rm_begin_attack(fight->encounter, id);
    if (attack)
        begin_swing(world, fight, body, attack);
    walk(body, rm_order_for(fight->encounter, id)->place);
    MUST(rm_set_actor(fight->encounter, id, body->position, fight->is_lively ? 5 : 10));
}

/* Player 0 is the whole party. */
static void check_load(struct world *world, const struct fight *fight, rm_id player,
                       int grid_capacity, int attack_capacity)
{
    int grid = 0, attack = 0;
    for (const struct puppet *body = fight->enemies; body < fight->enemies + ENEMIES; body++) {
        if (body->swing.target != 0 && (player == 0 || owner_of(body->swing.target) == player)) {
            grid += body->grid_weight;
            attack += body->swing.lingers_ms == 0 ? body->swing.weight : 0;
        }
    }
    for (const struct fire *fire = fight->fires; fire < fight->fires + MAX_FIRES; fire++)
        if (fire->ends_ms > fight->now_ms && (player == 0 || fire->owner == player))
            attack += fire->weight;
    EXPECT(world, grid <= grid_capacity && attack <= attack_capacity,
           "fight %d, player %u: grid %d of %d, attack %d of %d", fight->number, player, grid,
           grid_capacity, attack, attack_capacity);
    world->seen.full_grids += grid == grid_capacity;
}

static void play_frame(struct game *game, struct world *world, struct fight *fight)
{
    const struct stage_profile *stage = rulebook_stage(world->rules, DEFAULT_STAGE);
    for (rm_id id = FIRST_ENEMY; id < FIRST_ENEMY + ENEMIES; id++)
        act(game, world, fight, id);
    for (rm_id id = 1; id <= fight->players; id++) {
        MUST(rm_set_actor(fight->encounter, id, place_of(fight, id),
                          (float)(HEALTH - fight->blows_taken[id - 1])));
        check_load(world, fight, id, stage->capacity.grid, stage->capacity.attack);
    }
    if (fight->is_lively)
        MUST(rm_set_actor(fight->encounter, PET, place_of(fight, PET), HEALTH));
    check_load(world, fight, 0, stage->party_capacity.grid, stage->party_capacity.attack);
    fight->now_ms += TICK_MS;
    MUST(rm_step(fight->encounter, fight->now_ms));
}

static void hear_events(struct game *game, struct world *world)
{
    for (const rm_event *event; (event = rm_next_event(game->client));) {
        EXPECT(world, event->kind != RM_EVENT_ERROR, "%s", event->message);
        game->acknowledged += event->kind == RM_EVENT_RECORDED;
        game->answers += event->kind == RM_EVENT_ESTIMATE;
        world->seen.repeats += event->already_known;
    }
    EXPECT(world, game->acknowledged <= game->results && game->answers <= game->questions,
           "something was answered twice");
}

void game_tick(struct game *game, struct world *world)
{
    for (struct fight *fight = game->fights; fight < game->fights + FIGHTS_AT_ONCE; fight++) {
        if (!fight->encounter && world->is_stormy && one_in(world, 10))
            begin_fight(game, world, fight);
        if (fight->encounter)
            play_frame(game, world, fight);
        if (fight->encounter && fight->blows >= fight->blows_to_end)
            end_fight(game, world, fight);
    }
    if (world->is_stormy && one_in(world, 100)) {
        const char *player = "a1";
        const rm_question question = {
            .size = sizeof question, .players = &player, .player_count = 1, .enemies = "brute"};
        MUST(rm_predict(game->client, &question, NULL));
        game->questions++;
    }
    rm_pump(game->client);
    hear_events(game, world);
}

bool game_is_over(const struct game *game)
{
    for (int i = 0; i < FIGHTS_AT_ONCE; i++)
        if (game->fights[i].encounter)
            return false;
    return game->acknowledged == game->results && game->answers == game->questions;
}
