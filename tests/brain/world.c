#include "brain/world.h"

#include <stdlib.h>

#include "engine/stage/enemy.h"
#include "formats/rulebook_file.h"

#define RULES                                                                         \
    "stages: {default: {policy: %s, %s}}\n"                                           \
    "attacks: {mend: {aims_at: ally, damage: 5, reach_m: 20},\n"                      \
    "          smash: {weight: 2, cooldown_s: 60}, jab: {}, volley: {reach_m: 25}}\n" \
    "enemies:\n"                                                                      \
    "  grunt: {health: 100}\n"                                                        \
    "  archer: {health: 100, class: ranged}\n"                                        \
    "  sniper: {health: 100, class: ranged, attacks: [volley]}\n"                     \
    "  guard: {health: 100, aggro_radius_m: %g}\n"                                    \
    "  crier: {health: 100, alert_m: 12}\n"                                           \
    "  healer: {health: 100, class: ranged, attacks: [mend]}\n"                       \
    "  knight: {health: 100, attacks: [smash, jab]}\n"                                \
    "  orc: {health: 100, brain: {sight_m: 10}}\n"                                    \
    "  sentry: {health: 100, brain: {sight_m: 10, patrol_m: 0, rage_chance: 0}}\n"    \
    "  berserker: {health: 100, brain: {sight_m: 30, rage_chance: 1, retreat_ratio: 0}}\n"

static struct rulebook *parse_rules(const struct world *world, const char *settings,
                                    float guard_radius_m)
{
    const char *text = format(RULES, world->policy, settings ? settings : "", guard_radius_m);
    struct problem problem;
    struct rulebook *rules = rulebook_parse("world", text, strlen(text), &problem);
    ck_assert_msg(rules, "%s", problem.text);
    return rules;
}

static struct map_source pillared_map(void)
{
    static uint8_t cells[MAP_SIDE * MAP_SIDE / 4];
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        if (i % 8 == 4 && i / MAP_SIDE % 8 == 4)
            cells[i / 4] |= GROUND_WALL << i % 4 * 2;
    return (struct map_source){MAP_PACKED, NULL,   MAP_SIDE, MAP_SIDE,
                               1,          {0, 0}, cells,    sizeof cells};
}

static struct entrant entrant(uint32_t id)
{
    return (struct entrant){.id = id, .name = "", .max_health = 100, .radius_m = 0.5F};
}

struct world *open_world(struct setting setting)
{
    struct world *world = calloc(1, sizeof *world);
    ck_assert_ptr_nonnull(world);
    world->policy = setting.policy ? setting.policy : "steady";
    world->rules = parse_rules(world, setting.settings, 8);
    world->now = setting.resume ? setting.resume->time_ms : 0;
    world->health[HERO] = 100;
    struct entrant hero = entrant(HERO);
    const struct map_source map = pillared_map();
    const struct definition definition = {.stage = "",
                                          .policy = "",
                                          .continuous = !setting.is_ordinary,
                                          .revision = NEWEST_REVISION,
                                          .map = setting.has_map ? &map : NULL,
                                          .players = {&hero, 1},
                                          .resume = setting.resume};
    struct refusal refusal = {0};
    world->encounter = encounter_open(world->rules, &definition, &world->orders.skipped, &refusal);
    ck_assert_msg(world->encounter, "%s", refusal.message);
    ck_assert_uint_eq(world->orders.skipped.count, 0);
    return world;
}

void close_world(struct world *world)
{
    encounter_free(world->encounter);
    rulebook_release(world->rules);
    free(world);
}

void reload(struct world *world, const char *settings, float guard_radius_m)
{
    struct rulebook *rules = parse_rules(world, settings, guard_radius_m);
    ck_assert(rulebook_inherit(rules, world->rules));
    rulebook_release(world->rules);
    world->rules = rules;
}

void tell(struct world *world, struct event event)
{
    world->told.events[world->told.event_count++] = event;
}

void spawn(struct world *world, uint32_t id, const char *type, float x, float y)
{
    tell(world, (struct event){.kind = EVENT_SPAWN, .actor = id, .spawn = {type, {x, y}}});
    world->positions[id] = (struct vec2){x, y};
    world->health[id] = 100;
}

void join(struct world *world, uint32_t id, float x, float y)
{
    tell(world, (struct event){.kind = EVENT_JOIN, .join = entrant(id)});
    world->health[id] = 100;
    move(world, id, x, y);
}

void add_pet(struct world *world)
{
    tell(world, (struct event){EVENT_ALLY, PET, HERO, .ally = {100, 0.5F}});
    world->positions[PET] = world->positions[HERO];
    world->health[PET] = 100;
}

void send_to_attack(struct world *world, uint32_t id)
{
    tell(world, (struct event){EVENT_REQUEST, id, .request = REQUEST_ATTACK});
}

void hit(struct world *world, uint32_t id, uint32_t by, float damage)
{
    tell(world, (struct event){EVENT_DAMAGE, id, by, .damage = damage});
}

void remove_actor(struct world *world, uint32_t id)
{
    tell(world, (struct event){.kind = EVENT_REMOVE, .actor = id});
}

static void add_row(struct world *world, uint32_t id)
{
    struct told *told = &world->told;
    told->ids[told->row_count] = id;
    told->x[told->row_count] = world->positions[id].x;
    told->y[told->row_count] = world->positions[id].y;
    told->health[told->row_count++] = world->health[id];
}

void move(struct world *world, uint32_t id, float x, float y)
{
    world->positions[id] = (struct vec2){x, y};
    add_row(world, id);
}

void set_health(struct world *world, uint32_t id, float health)
{
    world->health[id] = health;
    add_row(world, id);
}

size_t step(struct world *world)
{
    struct told *told = &world->told;
    size_t rows = told->row_count;
    const struct frame frame = {.number = world->frame + 1,
                                .orders_applied = world->frame,
                                .time_ms = world->now += FRAME_MS,
                                .events = {told->events, told->event_count},
                                .ids = {told->ids, rows},
                                .x = {told->x, rows},
                                .y = {told->y, rows},
                                .health = {told->health, rows}};
    struct refusal refusal = {0};
    if (!encounter_step(world->encounter, world->rules, &frame, &world->orders, &refusal))
        ck_abort_msg("%s", refusal.message);
    world->frame++;
    told->event_count = told->row_count = 0;
    for (size_t i = 0; i < world->orders.enemy_count; i++)
        world->latest[world->orders.enemies[i].id] = world->orders.enemies[i];
    return world->orders.skipped.count;
}

void stand_for(struct world *world, int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += FRAME_MS)
        if (step(world) > 0)
            ck_abort_msg("%s", world->orders.skipped.first[0].message);
}

struct enemy_view look_at(const struct world *world, uint32_t id)
{
    struct encounter_view *view = encounter_view(world->encounter);
    struct enemy_view found = {0};
    for (size_t i = 0; i < view->enemy_count; i++)
        if (view->enemies[i].order.id == id)
            found = view->enemies[i];
    encounter_view_free(view);
    ck_assert_msg(found.type, "there is no enemy %u", id);
    return found;
}

size_t count_sleepers(const struct world *world)
{
    struct encounter_view *view = encounter_view(world->encounter);
    size_t count = 0;
    for (size_t i = 0; i < view->enemy_count; i++)
        count += view->enemies[i].is_asleep;
    encounter_view_free(view);
    return count;
}
