/* Brains know only what they have seen, and fight when they cannot run. */
#include "enemies/field.h"

#define CALM "patrol_m: 0, rage_chance: 0"
#define RULES                                                                            \
    "attacks: {arrow: {reach_m: 7}}\n"                                                   \
    "enemies:\n"                                                                         \
    "  wolf: {brain: {" CALM ", retreat_ratio: 0}}\n"                                    \
    "  archer: {class: ranged, attacks: [arrow], brain: {" CALM ", retreat_ratio: 0}}\n" \
    "  coward: {brain: {" CALM ", retreat_ratio: 0.5}}\n"                                \
    "  slinger: {class: ranged, attacks: [arrow], brain: {" CALM ", retreat_ratio: 0.5}}\n"

enum {
    KINDS = 2,
    FRAMES = 240,
};

/* clang-format off */
static const char *const door[] = {
    "...........................",
    "...........................",
    "...........................",
    "...........................",
    "#############.#############",
    "...........................",
    "....o.................o....",
    "...........................",
    "...........................",
    "...........................",
    "...........................",
    "...........................",
    "...........................",
    NULL,
};
/* clang-format on */

static const char *const kinds[KINDS] = {"wolf", "archer"};

struct course {
    struct vec2 points[FRAMES]; /* to which it was sent */
    int frames;                 /* until it could see the hero again */
};

/* The hero is seen through the door, and is next 8 m to one side of it. The enemy is held until its
 * orders can tell of that, since the last ones before are offsets from the hero. */
static struct course search_for_hero(int round, const char *stage, float side)
{
    const struct setting setting = {
        .rules = RULES, .stage = stage, .map = door, .hero = {13.5F, 3.5F}};
    struct field *field = field_open(for_client(setting, round / KINDS));
    struct enemy *enemy = post(field, kinds[round % KINDS], 13.5F, 12.5F);
    struct course course = {0};
    enemy->held = true;
    play(field, 1);
    field->hero.x += 8 * side;
    play(field, (field->setting.latency_ms + FRAME_MS) / 1000.0);
    enemy->held = false;
    for (; course.frames < FRAMES && enemy->position.y > 4.5F; course.frames++) {
        play(field, FRAME_MS / 1000.0);
        const rm_vec3 goal = order_of(field, enemy)->destination;
        course.points[course.frames] = (struct vec2){goal.x, goal.y};
    }
    field_close(field);
    return course;
}

static bool gives_the_side_away(int round, const char *stage)
{
    const struct course left = search_for_hero(round, stage, -1);
    const struct course right = search_for_hero(round, stage, 1);
    ck_assert_int_gt(left.frames, 20);
    for (int i = 0; i < left.frames; i++)
        if (!vec2_equal(left.points[i], right.points[i]))
            return true;
    return left.frames != right.frames;
}

START_TEST(the_search_is_the_same_wherever_the_hero_hides)
{
    ck_assert(!gives_the_side_away(_i, ""));
}
END_TEST

START_TEST(with_the_setting_off_its_path_shows_that_it_knows)
{
    ck_assert(gives_the_side_away(_i, "search_last_seen: false"));
}
END_TEST

static void slip_behind_the_wall(struct field *field)
{
    if (field->now_ms > 500)
        walk_hero(field, (struct vec2){5.5F, 3.5F}, SPEED_MPS);
}

START_TEST(it_looks_through_the_door_and_finds_them)
{
    const struct setting setting = {
        .rules = RULES, .map = door, .hero = {13.5F, 3.5F}, .hero_moves = slip_behind_the_wall};
    struct field *field = field_open(for_client(setting, _i));
    struct enemy *wolf = post(field, "wolf", 13.5F, 12.5F);
    play(field, 1.5);
    expect(field,
           order_of(field, wolf)->role == RM_ROLE_ROAM && order_of(field, wolf)->target == 0);
    play(field, 8);
    expect(field, field->swing_count > 0);
    field_close(field);
}
END_TEST

START_TEST(it_searches_around_until_its_memory_runs_out)
{
    struct field *field = field_open(for_client((struct setting){.rules = RULES}, _i));
    struct enemy *wolf = post(field, "wolf", 10, 0);
    play(field, 0.5);
    field->hero.y = 38;
    play(field, 4);
    float walked_m = wolf->walked_m;
    for (int i = 0; i < 7; i++) {
        play(field, 0.5);
        expect(field, vec2_length(wolf->position) < 6.5F);
    }
    expect(field, wolf->walked_m > walked_m + 3);
    play(field, 7);
    expect(field, order_of(field, wolf)->brain == RM_BRAIN_READINESS);
    expect(field, vec2_within(wolf->position, (struct vec2){10, 0}, 1));
    field_close(field);
}
END_TEST

START_TEST(a_hidden_friend_is_no_prey_when_the_quarry_falls)
{
    const struct setting setting = {.rules = RULES, .map = door, .hero = {1.5F, 1.5F}};
    struct field *field = field_open(for_client(setting, _i));
    struct enemy *wolf = post(field, "wolf", 20.5F, 10.5F);
    struct companion *friend = add_hero(field, 22.5F, 10.5F);
    play(field, 2);
    friend->health = 0;
    for (int frame = 0; frame < 40; frame++) {
        play(field, FRAME_MS / 1000.0);
        expect(field, order_of(field, wolf)->target != HERO);
    }
    field_close(field);
}
END_TEST

/* clang-format off */
static const char *const dead_end[] = {
    "##########.........",
    "##########..###....",
    "............###....",
    "##########..###....",
    "##########.........",
    NULL,
};
static const char *const wide_dead_end[] = {
    "##########.........",
    "............###....",
    "............###....",
    "............###....",
    "##########.........",
    NULL,
};
/* The nearest cover is past the hero, and there is more the other way. */
static const char *const two_ways[] = {
    ".###########.#",
    ".###########.#",
    "..............",
    "##############",
    NULL,
};
/* clang-format on */

struct stand {
    int changes_of_state;
    float furthest_x, nearest_m;
};

static struct stand watch(struct field *field, const struct enemy *enemy, int seconds)
{
    struct stand stand = {.nearest_m = INFINITY};
    for (int ms = 0; ms < seconds * 1000; ms += FRAME_MS) {
        rm_brain_state state = order_of(field, enemy)->brain;
        play(field, FRAME_MS / 1000.0);
        stand.changes_of_state += order_of(field, enemy)->brain != state;
        stand.furthest_x = fmaxf(stand.furthest_x, enemy->position.x);
        stand.nearest_m = fminf(stand.nearest_m, gap_to_hero(field, enemy));
    }
    return stand;
}

static const struct {
    const char *const *map;
    const char *type;
    float x, hero_x;
} corners[] = {
    {dead_end, "coward", 0.5F, 2.5F},      {dead_end, "coward", 0.5F, 8.5F},
    {dead_end, "coward", 6.5F, 8.5F},      {dead_end, "slinger", 0.5F, 3.5F},
    {wide_dead_end, "coward", 0.5F, 3.5F},
};

enum {
    CORNERS = sizeof corners / sizeof *corners
};

static struct field *corner(int round, const char *stage)
{
    const struct setting setting = {.rules = RULES,
                                    .stage = stage,
                                    .map = corners[round % CORNERS].map,
                                    .hero = {corners[round % CORNERS].hero_x, 2.5F}};
    struct field *field = field_open(for_client(setting, round / CORNERS));
    post(field, corners[round % CORNERS].type, corners[round % CORNERS].x, 2.5F);
    return field;
}

START_TEST(cornered_it_fights)
{
    struct field *field = corner(_i, "");
    struct stand first = watch(field, &field->enemies[0], 6);
    clear_log(field);
    struct stand then = watch(field, &field->enemies[0], 20);
    expect(field, field->swing_count >= 8 && then.changes_of_state == 0);
    expect(field, fminf(first.nearest_m, then.nearest_m) >= 0);
    expect(field, fmaxf(first.furthest_x, then.furthest_x) < field->hero.x);
    field_close(field);
}
END_TEST

START_TEST(with_the_setting_off_it_runs_through_the_hero)
{
    struct field *field = corner(_i * CORNERS, "fight_when_cornered: false");
    struct stand stand = watch(field, &field->enemies[0], 20);
    expect(field, stand.nearest_m < -0.5F && stand.furthest_x > 10);
    field_close(field);
}
END_TEST

START_TEST(it_runs_again_once_there_is_a_way_out)
{
    static const char *const opened[] = {"....######.........", ".#########..###....",
                                         "............###....", "##########..###....",
                                         "##########.........", NULL};
    struct field *field = corner(_i * CORNERS, "");
    play(field, 6);
    redraw(field, opened);
    play(field, 5);
    clear_log(field);
    play(field, 2);
    expect(field, field->swing_count == 0 && field->enemies[0].position.y < 2);
    field_close(field);
}
END_TEST

START_TEST(it_takes_the_longer_way_that_leads_away)
{
    const struct setting setting = {.rules = RULES, .map = two_ways, .hero = {10.5F, 2.5F}};
    struct field *field = field_open(for_client(setting, _i));
    struct enemy *coward = post(field, "coward", 8.5F, 2.5F);
    struct stand stand = watch(field, coward, 5);
    expect(field, stand.nearest_m >= 0 && coward->position.x < 1 && coward->position.y < 2);
    field_close(field);
}
END_TEST

START_TEST(a_friend_who_blocks_the_other_way_corners_it)
{
    const struct setting setting = {.rules = RULES, .map = two_ways, .hero = {10.5F, 2.5F}};
    struct field *field = field_open(for_client(setting, _i));
    post(field, "coward", 8.5F, 2.5F);
    add_hero(field, 5.5F, 2.5F);
    play(field, 10);
    expect(field, field->swing_count >= 4 && field->enemies[0].position.x > 6);
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_search_is_the_same_wherever_the_hero_hides, 0,
                        KINDS * (CLIENT_ROUNDS + 2));
    tcase_add_loop_test(tests, with_the_setting_off_its_path_shows_that_it_knows, 0,
                        KINDS * CLIENT_ROUNDS);
    tcase_add_loop_test(tests, it_looks_through_the_door_and_finds_them, 0, CLIENT_ROUNDS + 2);
    tcase_add_loop_test(tests, it_searches_around_until_its_memory_runs_out, 0, CLIENT_ROUNDS + 2);
    add_for_both_clients(tests, a_hidden_friend_is_no_prey_when_the_quarry_falls);
    tcase_add_loop_test(tests, cornered_it_fights, 0, CORNERS * 2 * CLIENT_ROUNDS);
    add_for_both_clients(tests, with_the_setting_off_it_runs_through_the_hero);
    tcase_add_loop_test(tests, it_runs_again_once_there_is_a_way_out, 0, CLIENT_ROUNDS + 2);
    add_for_both_clients(tests, it_takes_the_longer_way_that_leads_away);
    add_for_both_clients(tests, a_friend_who_blocks_the_other_way_corners_it);
}
