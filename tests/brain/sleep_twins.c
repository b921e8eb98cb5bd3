/* The same random frames go to a continuous encounter and an ordinary one, and every enemy must
 * have the same order in both. Brains share their random draws, so they come only where no draw
 * affects a fight, and may stand where their twins patrol. */
#include "brain/world.h"
#include "engine/random.h"
#include "engine/stage/enemy.h"

#define STRIDE_M 0.2F

enum {
    ENEMIES = 80,
    FRAMES = 1500,
    SEEDS = 4, /* for each variant */
};

static const struct variant {
    struct setting setting;
    bool has_brains;
} variants[] = {
    {{.policy = "steady"}, true},
    {{.policy = "lively"}, false},
    {{.policy = "steady", .has_map = true}, false},
    {{.policy = "lively", .has_map = true}, false},
    {{.policy = "ibai"}, true},
};

#define VARIANTS (int)(sizeof variants / sizeof *variants)

/* The game follows the orders of `world`, which is the ordinary one. */
static struct world *world, *twin;
static const struct variant *variant;
static struct random dice;
static bool is_here[PET + 1];
static struct vec2 goals[PET + 1];
static game_ms swing_ends_at[ENEMIES + 1];
static uint32_t swings[ENEMIES + 1];

static bool once_in(uint32_t times)
{
    return random_below(&dice, times) == 0;
}

static struct vec2 anywhere(void)
{
    return (struct vec2){(float)random_between(&dice, 20, 110),
                         (float)random_between(&dice, 20, 110)};
}

static void spawn_anywhere(uint32_t id)
{
    static const char *const types[] = {"grunt", "grunt",  "archer", "guard", "guard",
                                        "crier", "healer", "knight", "sentry"};
    struct vec2 at = anywhere();
    spawn(world, id, types[random_below(&dice, 8 + variant->has_brains)], at.x, at.y);
    swing_ends_at[id] = 0;
}

static void walk(uint32_t id, struct vec2 to)
{
    struct vec2 way = vec2_sub(to, world->positions[id]);
    if (vec2_length(way) > STRIDE_M)
        to = vec2_add(world->positions[id], vec2_scale(way, STRIDE_M / vec2_length(way)));
    move(world, id, to.x, to.y);
}

static void obey(uint32_t id)
{
    const struct enemy_order *order = &world->latest[id];
    const struct directions *directions = order->has_directions ? &order->directions : NULL;
    uint32_t ticket = order->attack.ticket;
    if (swing_ends_at[id] != 0 && world->now >= swing_ends_at[id]) {
        tell(world, (struct event){EVENT_ATTACK_ENDED, id, .attack.ticket = swings[id]});
        swing_ends_at[id] = 0;
    } else if (swing_ends_at[id] == 0 && ticket > swings[id] &&
               world->now >= order->attack.not_before) {
        tell(world, (struct event){EVENT_ATTACK_STARTED, id, .attack.ticket = ticket});
        swings[id] = ticket;
        swing_ends_at[id] = world->now + 500;
    }
    if (directions && directions->halt)
        return;
    if (directions && directions->route_length > 0)
        walk(id, directions->route[0]);
    else if (directions && directions->has_post)
        walk(id, directions->post);
    else if (order->role == ROLE_RETURN)
        walk(id, order->position);
    else if (order->target != 0)
        walk(id, vec2_add(world->positions[order->target], order->detour));
}

static void meddle_with(uint32_t id, uint32_t player)
{
    struct vec2 at = anywhere();
    switch (random_below(&dice, 12)) {
    case 0:
        send_to_attack(world, id);
        break;
    case 1:
        tell(world, (struct event){EVENT_REQUEST, id, player, .request = REQUEST_WITHDRAW});
        break;
    case 2:
        tell(world, (struct event){EVENT_REQUEST, id, .request = REQUEST_NONE});
        break;
    case 3:
        tell(world, (struct event){EVENT_STUN, id, .duration_ms = 3000});
        break;
    case 4:
        tell(world, (struct event){EVENT_TAUNT, id, player, .duration_ms = 3000});
        break;
    case 5:
        tell(world, (struct event){EVENT_THREAT, 0, player, .threat = {0.5F, 5}});
        break;
    case 6:
        hit(world, id, player, 10);
        break;
    case 7:
        hit(world, id, player, 100);
        remove_actor(world, id);
        spawn_anywhere(id);
        break;
    case 8:
        tell(world, (struct event){EVENT_CELL_CHANGED, .cell = {at, GROUND_WALL}});
        break;
    case 9:
        move(world, id, at.x, at.y);
        break;
    default:
        set_health(world, id, once_in(3) ? 0 : 70);
    }
}

static void come_or_go(uint32_t id)
{
    struct vec2 at = goals[id] = anywhere();
    if (is_here[id])
        remove_actor(world, id);
    else if (id == PET)
        add_pet(world);
    else
        join(world, id, at.x, at.y);
    is_here[id] = !is_here[id];
}

static void play_a_frame(void)
{
    for (uint32_t id = HERO; id <= PET; id++) {
        if (id != HERO && once_in(300))
            come_or_go(id);
        if (once_in(150))
            goals[id] = once_in(2) ? anywhere() : world->positions[id];
        if (is_here[id])
            walk(id, goals[id]);
    }
    for (uint32_t id = 1; id <= ENEMIES; id++) {
        obey(id);
        if (world->latest[id].target != 0 && once_in(300))
            set_health(world, id, 0);
    }
    uint32_t player = HERO + random_below(&dice, 3);
    if (once_in(6))
        meddle_with(1 + random_below(&dice, ENEMIES), is_here[player] ? player : HERO);
    if (once_in(1000)) {
        float guard_radius_m = (float)random_between(&dice, 5, 12);
        const char *settings = once_in(2) ? "threat_table: true" : "threat_table: false";
        reload(world, settings, guard_radius_m);
        reload(twin, settings, guard_radius_m);
    }
}

/* Routes are left out: which one a shared search gives, and when, depends on who asks first. */
static bool are_same_directions(const struct directions *a, const struct directions *b)
{
    return a->state == b->state && a->has_post == b->has_post &&
           (!a->has_post || vec2_equal(a->post, b->post));
}

static bool are_same(const struct enemy_order *a, const struct enemy_order *b)
{
    if (a->has_directions && a->directions.state != BRAIN_NONE && a->target == 0)
        return a->directions.state == b->directions.state && a->reason == b->reason &&
               b->target == 0;
    return a->role == b->role && a->reason == b->reason && a->target == b->target &&
           a->since == b->since && a->ring == b->ring && a->slot == b->slot &&
           a->in_line == b->in_line && a->pace == b->pace && vec2_equal(a->detour, b->detour) &&
           a->attack.ticket == b->attack.ticket &&
           (a->attack.ticket == 0 || (a->attack.not_before == b->attack.not_before &&
                                      a->attack.beneficiary == b->attack.beneficiary)) &&
           a->has_directions == b->has_directions &&
           (!a->has_directions || are_same_directions(&a->directions, &b->directions));
}

static const char *in_words(const struct enemy_order *order)
{
    return format("role %d, reason %d, target %u, slot %u, ticket %u", order->role, order->reason,
                  order->target, order->slot, order->attack.ticket);
}

static void open_twins(void)
{
    struct setting ordinary = variant->setting;
    ordinary.is_ordinary = true;
    world = open_world(ordinary);
    twin = open_world(variant->setting);
    is_here[HERO] = true;
    goals[HERO] = anywhere();
    move(world, HERO, 64, 64);
    for (uint32_t id = 1; id <= ENEMIES; id++)
        spawn_anywhere(id);
}

START_TEST(sleep_changes_no_order)
{
    variant = &variants[_i % VARIANTS];
    dice.state = (uint64_t)_i;
    open_twins();
    size_t asleep = 0, fighting = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        twin->told = world->told;
        if (step(world) != step(twin))
            ck_abort_msg("seed %d, frame %d: they skipped different parts", _i, frame);
        for (uint32_t id = 1; id <= ENEMIES; id++) {
            fighting += world->latest[id].target != 0;
            if (!are_same(&world->latest[id], &twin->latest[id]))
                ck_abort_msg("seed %d, frame %d: %s %u has %s, and its twin %s", _i, frame,
                             look_at(twin, id).type->name, id, in_words(&world->latest[id]),
                             in_words(&twin->latest[id]));
        }
        asleep += frame % 10 == 0 ? 10 * count_sleepers(twin) : 0;
        play_a_frame();
    }
    ck_assert_uint_gt(asleep / FRAMES, ENEMIES / 5);
    ck_assert_uint_gt(fighting, FRAMES / 2);
    close_world(world);
    close_world(twin);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sleep_changes_no_order, 0, SEEDS * VARIANTS);
}
