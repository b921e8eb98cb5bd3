/* rm_set_actors and rm_changed_orders, against the calls that take one actor. */
#include <math.h>
#include <ringmaster_engine.h>
#include <stdlib.h>

#include "sdk/game.h"

enum {
    PET = 2,
    FIRST_ENEMY,
    ACTORS = 13,
    STEPS = 900,
    STEP_MS = 33,
    STYLES = 6,
    MOST_WAYPOINTS = 8,
};

#define STRIDE_M 0.15F

/* An order with all that it points to, as a game in another language would hold it. */
struct copy {
    rm_order order;
    rm_attack attack;
    char name[64];
    rm_vec3 route[MOST_WAYPOINTS];
};

struct twin {
    bool uses_batches;
    unsigned dice;
    rm_engine *engine;
    struct game game;
    rm_actor actors[ACTORS]; /* these three are by id, less 1 */
    struct copy copies[ACTORS];
    int64_t swing_ends_ms[ACTORS];
    int copied, swings;
};

static const uint8_t cells[8][14] = {[2][6] = RM_WALL, [3][6] = RM_WALL, [4][6] = RM_WALL};

static void copy_order(struct twin *twin, const rm_order *order)
{
    struct copy *copy = &twin->copies[order->enemy - 1];
    memset(copy, 0, sizeof *copy);
    copy->order = *order;
    if (order->attack) {
        copy->attack = *order->attack;
        strncpy(copy->name, order->attack->name, sizeof copy->name - 1);
    }
    for (size_t i = 0; i < order->route_count; i++)
        copy->route[i] = order->route[i];
    twin->copied++;
}

static bool is_same_point(rm_vec3 a, rm_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* NULL if they are alike. */
static const char *difference(const struct copy *a, const struct copy *b)
{
#define COMPARE(field)        \
    if (a->field != b->field) \
    return #field
    COMPARE(order.enemy);
    COMPARE(order.role);
    COMPARE(order.reason);
    COMPARE(order.since_ms);
    COMPARE(order.target);
    COMPARE(order.ring);
    COMPARE(order.slot);
    COMPARE(order.may_attack);
    COMPARE(order.must_stop);
    COMPARE(order.grid_weight);
    COMPARE(order.threshold);
    COMPARE(order.in_line);
    COMPARE(order.route_count);
    COMPARE(order.brain);
    COMPARE(order.damage_factor);
    COMPARE(order.healing);
    COMPARE(order.victim);
    COMPARE(order.arrival_radius);
    COMPARE(order.pace);
    COMPARE(attack.target);
    COMPARE(attack.not_before_ms);
    for (size_t i = 0; i < MOST_WAYPOINTS; i++)
        if (!is_same_point(a->route[i], b->route[i]))
            return "route";
    if (!is_same_point(a->order.place, b->order.place) ||
        !is_same_point(a->order.destination, b->order.destination))
        return "place";
    return strcmp(a->name, b->name) == 0 ? NULL : "attack";
}

static void read_orders(struct twin *twin)
{
    enum {
        ROOM = 4 /* less than there are enemies */
    };
    const rm_order *changed[ROOM];
    for (size_t count = ROOM; twin->uses_batches && count == ROOM;) {
        count = rm_changed_orders(twin->game.fight, changed, ROOM);
        for (size_t i = 0; i < count; i++)
            copy_order(twin, changed[i]);
    }
    for (rm_id id = FIRST_ENEMY; !twin->uses_batches && id <= ACTORS; id++)
        copy_order(twin, rm_order_for(twin->game.fight, id));
}

static void set_actors(struct twin *twin)
{
    if (twin->uses_batches) {
        ck_assert_ok(rm_set_actors(twin->game.fight, twin->actors, ACTORS));
        return;
    }
    for (const rm_actor *actor = twin->actors; actor < twin->actors + ACTORS; actor++)
        rm_set_actor(twin->game.fight, actor->id, actor->position, actor->health);
    rm_set_facing(twin->game.fight, HERO, twin->actors[0].forward);
}

static bool one_in(struct twin *twin, int odds)
{
    return rand_r(&twin->dice) % odds == 0;
}

static void arrive(struct twin *twin, rm_id id)
{
    static const char *const types[] = {"brute", "witch", "ghoul", "priest", "bowman", "pyro"};
    const rm_ally pet = {.size = sizeof pet, .owner = HERO, .max_health = 10};
    rm_encounter *fight = twin->game.fight;
    rm_vec3 at = {id < FIRST_ENEMY ? 3.5F : 9.5F + (float)(id % 4), 0.5F + (float)(id % 7), 0};
    twin->actors[id - 1] = (rm_actor){sizeof(rm_actor), id, at, 10, {0, 0, 0}};
    twin->swing_ends_ms[id - 1] = 0;
    if (id == PET)
        ck_assert_ok(rm_add_ally(fight, id, &pet));
    if (id >= FIRST_ENEMY)
        ck_assert_ok(rm_spawn(fight, id, types[id % 6], at));
    if (id >= FIRST_ENEMY && id % 6 != 2 && id % 6 != 4) /* those two have brains */
        ck_assert_ok(rm_request_attack(fight, id));
}

static void set_up(struct twin *twin, int seed)
{
    static const char *const policies[] = {"lively", "ibai", "steady"};
    const rm_engine_options files = {.size = sizeof files,
                                     .rules = project_path("tests/simulation/rules.yaml")};
    const rm_map map = {sizeof map, .cells = cells[0], .width = 14, .height = 8, .cell_size = 1};
    const rm_player hero = {sizeof hero, .max_health = 10, .field_of_view = 2};
    const rm_encounter_options stage = {.size = sizeof stage,
                                        .policy = policies[seed % 3],
                                        .map = seed % 2 ? NULL : &map,
                                        .continuous = seed % STYLES == 3};
    rm_options options = patient_options();
    options.engine = twin->engine = rm_engine_start(&files, NULL, 0);
    options.frame_interval_ms = seed / STYLES % 2 ? 100 : 0;
    twin->dice = (unsigned)seed;
    twin->game.client = rm_connect(RM_IN_PROCESS, &options);
    twin->game.fight = rm_open(twin->game.client, &stage);
    ck_assert_ok(rm_add_player_with(twin->game.fight, HERO, &hero));
    for (rm_id id = HERO; id <= ACTORS; id++)
        arrive(twin, id);
}

static void walk(rm_actor *actor, rm_vec3 to)
{
    float distance = hypotf(to.x - actor->position.x, to.y - actor->position.y);
    float share = distance > STRIDE_M ? STRIDE_M / distance : 1;
    actor->position.x += share * (to.x - actor->position.x);
    actor->position.y += share * (to.y - actor->position.y);
}

static void obey(struct twin *twin, rm_id id)
{
    const rm_order *order = &twin->copies[id - 1].order;
    int64_t *ends_ms = &twin->swing_ends_ms[id - 1];
    if (*ends_ms != 0 && (twin->game.now_ms >= *ends_ms || order->must_stop)) {
        rm_end_attack(twin->game.fight, id);
        *ends_ms = 0;
    } else if (order->may_attack && one_in(twin, 4)) {
        const rm_attack *attack = rm_begin_attack(twin->game.fight, id);
        ck_assert_ptr_nonnull(attack);
        *ends_ms = twin->game.now_ms + attack->duration_ms;
        twin->swings++;
    } else if (!one_in(twin, 3)) {
        walk(&twin->actors[id - 1], order->place);
    }
}

static void suffer(struct twin *twin, rm_id id)
{
    rm_encounter *fight = twin->game.fight;
    rm_actor *actor = &twin->actors[id - 1];
    if (one_in(twin, actor->health > 0 ? 150 : 8))
        actor->health = actor->health > 0 ? 0 : 10;
    else if (actor->health > 1 && one_in(twin, 40))
        actor->health--;
    if (id != HERO && one_in(twin, 400)) {
        ck_assert_ok(rm_remove(fight, id));
        arrive(twin, id);
    }
    if (id < FIRST_ENEMY || !one_in(twin, 30))
        return;
    if (one_in(twin, 4))
        rm_stun(fight, id, 300);
    else if (one_in(twin, 3))
        rm_decline_attack(fight, id, 300);
    else if (one_in(twin, 2))
        rm_enemy_hurt(fight, id, one_in(twin, 2) ? HERO : PET, 1);
    else
        rm_enable_attack(fight, id, "strike", one_in(twin, 2));
}

/* The hero rests half of the time, so that orders can stay as they are. */
static void begin_step(struct twin *twin)
{
    float seconds = (float)twin->game.now_ms / 1000;
    if (twin->game.now_ms / 2000 % 2) {
        walk(&twin->actors[0], (rm_vec3){3 + 2 * sinf(seconds), 4 + 3 * cosf(seconds), 0});
        twin->actors[0].position.z = sinf(seconds) / 4;
    }
    twin->actors[0].forward = (rm_vec3){cosf(seconds), sinf(seconds), 0};
    for (rm_id id = HERO; id <= ACTORS; id++)
        suffer(twin, id);
    set_actors(twin);
}

static void compare(struct twin *single, struct twin *batched)
{
    read_orders(single);
    read_orders(batched);
    for (rm_id id = FIRST_ENEMY; id <= ACTORS; id++) {
        const char *field = difference(&single->copies[id - 1], &batched->copies[id - 1]);
        if (field)
            ck_abort_msg("at %ld ms, enemy %u: %s", (long)single->game.now_ms, id, field);
    }
}

/* Orders are read before the reply as well, which would else cover for what the SDK does alone. */
START_TEST(a_game_that_keeps_the_changed_orders_plays_as_one_that_reads_them_all)
{
    struct twin twins[] = {{.uses_batches = false}, {.uses_batches = true}};
    set_up(&twins[0], _i);
    set_up(&twins[1], _i);
    for (int i = 0; i < STEPS; i++) {
        for (struct twin *twin = twins; twin < twins + 2; twin++) {
            begin_step(twin);
            step(&twin->game, STEP_MS);
        }
        compare(&twins[0], &twins[1]);
        settle(&twins[0].game);
        settle(&twins[1].game);
        compare(&twins[0], &twins[1]);
        for (rm_id id = FIRST_ENEMY; id <= ACTORS; id++) {
            obey(&twins[0], id);
            obey(&twins[1], id);
        }
    }
    ck_assert_int_gt(twins[1].swings, 10);
    ck_assert_int_lt(twins[1].copied, twins[0].copied / 2);
    for (struct twin *twin = twins; twin < twins + 2; twin++) {
        rm_disconnect(twin->game.client);
        rm_engine_stop(twin->engine);
    }
}
END_TEST

START_TEST(an_actor_at_fault_holds_up_no_other)
{
    struct game game = game_start(patient_options());
    open_fight(&game, NULL);
    ck_assert_ok(rm_spawn(game.fight, FIRST, "grunt", ORIGIN));
    struct later {
        rm_actor actor;
        double added_in_a_later_release;
    } given[] = {{{sizeof *given, HERO, .position = {NAN, 0, 0}}, 0},
                 {{sizeof *given, .id = SECOND}, 0},
                 {{sizeof *given, FIRST, .position = {7, 0, 0}, .health = 1}, 0}};
    ck_assert_int_eq(rm_set_actors(game.fight, &given->actor, 1), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_set_actors(game.fight, &given->actor, 3), RM_ERROR_UNKNOWN_ACTOR);
    ck_assert_contains(rm_last_error(game.client), "no player or enemy 3");
    ck_assert_float_eq(order_of(&game, FIRST)->place.x, 7);

    const rm_actor unsized = {.id = HERO};
    const rm_order *order;
    ck_assert_int_eq(rm_set_actors(game.fight, &unsized, 1), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_set_actors(game.fight, NULL, 1), RM_ERROR_INVALID);
    ck_assert_int_eq(rm_set_actors(NULL, NULL, 0), RM_ERROR_INVALID);
    ck_assert_ok(rm_set_actors(game.fight, NULL, 0));
    ck_assert_uint_eq(rm_changed_orders(NULL, &order, 1), 0);
    ck_assert_uint_eq(rm_changed_orders(game.fight, NULL, 1), 0);
    ck_assert_uint_eq(rm_changed_orders(game.fight, &order, 1), 1);
    ck_assert_uint_eq(rm_changed_orders(game.fight, &order, 1), 0);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests,
                        a_game_that_keeps_the_changed_orders_plays_as_one_that_reads_them_all, 0,
                        2 * STYLES);
    tcase_add_test(tests, an_actor_at_fault_holds_up_no_other);
}
