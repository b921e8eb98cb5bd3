/* How a fight looks under `lively`. Most tests play once more with their setting off, to show the
 * fault that it is for. */
#include "enemies/field.h"

#define ENEMIES                                                     \
    "enemies:\n"                                                    \
    "  grunt: {}\n"                                                 \
    "  brute: {grid_weight: 2}\n"                                   \
    "  archer: {class: ranged}\n"                                   \
    "  slim_grunt: {radius_m: 0.4}\n"                               \
    "  slim_brute: {radius_m: 0.4, grid_weight: 2}\n"               \
    "  slim_archer: {radius_m: 0.4, class: ranged}\n"               \
    "  stabber: {radius_m: 0.4, grid_weight: 2, attacks: [stab]}\n" \
    "attacks:\n"                                                    \
    "  stab: {reach_m: 0.6, cooldown_s: 1}\n"

#define SLIM_M 0.4F
#define REACH_M 2.2F /* of `strike` */
#define FRAME_S (FRAME_MS / 1000.0)

#define FOR_EACH_ENEMY(each, field)                                                             \
    for (struct enemy *each = (field)->enemies; each < (field)->enemies + (field)->enemy_count; \
         each++)

static struct field *open_with(struct setting setting, int round)
{
    setting.rules = ENEMIES;
    setting.heeds_pace = true;
    return field_open(for_client(setting, round));
}

static void surround(struct field *field, const char *type, int count, float distance_m)
{
    for (int i = 0; i < count; i++) {
        struct vec2 at = vec2_scale(vec2_heading(TURN_RADIANS * i / count), distance_m);
        send_in(field, type, at.x, at.y);
    }
}

static bool is_swinging(const struct field *field, const struct enemy *enemy)
{
    return field->now_ms < enemy->swing_ends_at;
}

static struct enemy *furthest_waiter(struct field *field)
{
    struct enemy *furthest = NULL;
    FOR_EACH_ENEMY (enemy, field)
        if (order_of(field, enemy)->role == RM_ROLE_WAIT &&
            (!furthest || gap_to_hero(field, enemy) > gap_to_hero(field, furthest)))
            furthest = enemy;
    expect(field, furthest);
    return furthest;
}

static double longest_motionless_s(const char *stage, int round)
{
    struct field *field = open_with((struct setting){.stage = stage}, round);
    struct vec2 places[MOST_ENEMIES] = {0};
    int64_t since_ms[MOST_ENEMIES] = {0};
    int64_t longest_ms = 0;
    surround(field, "brute", 18, 9);
    while (field->now_ms < 40000) {
        play(field, FRAME_S);
        FOR_EACH_ENEMY (enemy, field) {
            ptrdiff_t i = enemy - field->enemies;
            if (is_swinging(field, enemy) || !vec2_within(enemy->position, places[i], 0.25F)) {
                places[i] = enemy->position;
                since_ms[i] = field->now_ms;
            }
            if (field->now_ms - since_ms[i] > longest_ms)
                longest_ms = field->now_ms - since_ms[i];
        }
    }
    FOR_EACH_ENEMY (enemy, field)
        expect(field, swings_of(field, enemy, NULL) > 0);
    field_close(field);
    return (double)longest_ms / 1000;
}

START_TEST(waiters_keep_moving)
{
    ck_assert_double_le(longest_motionless_s("", _i), 4);
    if (_i == 0)
        ck_assert_double_gt(longest_motionless_s("prowl_s: 0", _i), 5);
}
END_TEST

/* The least gap while the hero walks at a waiter for 5 s. */
static float gap_on_walking_at_a_waiter(const char *stage, int round)
{
    struct field *field = open_with(
        (struct setting){.stage = format("grid_capacity: 1, turn_s: 0, %s", stage)}, round);
    surround(field, "grunt", 4, 9);
    play(field, 5);
    const struct enemy *waiter = furthest_waiter(field);
    float least_m = INFINITY;
    while (field->now_ms < 10000) {
        if (gap_to_hero(field, waiter) > 0.25F)
            walk_hero(field, waiter->position, 3.5F);
        play(field, FRAME_S);
        if (order_of(field, waiter)->role == RM_ROLE_WAIT)
            least_m = fminf(least_m, gap_to_hero(field, waiter));
    }
    field_close(field);
    return least_m;
}

START_TEST(a_waiter_does_not_back_away)
{
    ck_assert_float_le(gap_on_walking_at_a_waiter("", _i), 0.5F);
    ck_assert_float_le(gap_on_walking_at_a_waiter("prowl_s: 0", _i), 0.5F);
    if (_i == 0)
        ck_assert_float_gt(
            gap_on_walking_at_a_waiter("prowl_s: 0, hold_ground: false, usable_rights: false", _i),
            4);
}
END_TEST

static void expect_one_swing_at_a_time(struct field *field)
{
    FOR_EACH_SWING (swing, field)
        expect(field, swing == field->swings ||
                          swing->at_ms >= swing[-1].at_ms + swing[-1].attack.duration_ms);
}

/* Both are held in reach, and no turn would end by itself. */
static int answers_within_3_s(const char *stage, double after_s, int round)
{
    struct field *field = open_with(
        (struct setting){.stage = format("grid_capacity: 1, turn_s: 0, %s", stage)}, round);
    send_in(field, "grunt", 2, 0)->held = true;
    send_in(field, "grunt", -2, 0)->held = true;
    play(field, after_s);
    struct enemy *waiter = furthest_waiter(field);
    shoot(field, waiter, 1);
    play(field, 3);
    int answers = swings_of(field, waiter, NULL);
    expect_one_swing_at_a_time(field);
    field_close(field);
    return answers;
}

START_TEST(a_waiter_that_is_struck_answers)
{
    for (int tenths = 20; tenths < 50; tenths += 4)
        ck_assert_msg(answers_within_3_s("", tenths / 10.0, _i) > 0, "after %d tenths", tenths);
    ck_assert_int_eq(answers_within_3_s("answer_blows: false", 2, _i), 0);
}
END_TEST

START_TEST(those_who_are_struck_do_not_starve_the_rest)
{
    struct field *field = open_with((struct setting){.stage = "grid_capacity: 1"}, _i);
    surround(field, "grunt", 5, 4);
    for (int second = 0; second < 50; second++) {
        for (int i = 0; i < 3; i++)
            shoot(field, &field->enemies[i], 0.01F);
        play(field, 1);
    }
    FOR_EACH_ENEMY (enemy, field)
        expect(field, swings_of(field, enemy, NULL) > 0);
    expect_one_swing_at_a_time(field);
    field_close(field);
}
END_TEST

static const char *const passage[] = {
    "########################",
    "........................",
    "########################",
    NULL,
};

static int swings_in_a_passage(const char *type, int count, const char *stage, int round)
{
    struct field *field = open_with((struct setting){.stage = stage,
                                                     .map = passage,
                                                     .hero = {8.5F, 1.5F},
                                                     .solid = true,
                                                     .radius_m = SLIM_M},
                                    round);
    for (int i = 0; i < count; i++)
        send_in(field, type, 12.5F + (float)i, 1.5F);
    for (int second = 0; second < 40; second++) {
        play(field, 1);
        FOR_EACH_ENEMY (enemy, field)
            expect(field,
                   strstr(stage, "false") || order_of(field, enemy)->destination.x > field->hero.x);
    }
    int swings = swings_of(field, NULL, NULL);
    field_close(field);
    return swings;
}

START_TEST(in_a_passage_the_front_enemy_fights)
{
    static const char *const types[] = {"slim_brute", "stabber"};
    for (int i = 0; i < 2; i++) {
        int alone = swings_in_a_passage(types[i], 1, "", _i);
        ck_assert_int_ge(alone, 15);
        ck_assert_double_ge(swings_in_a_passage(types[i], 6, "grid_capacity: 6", _i), 0.9 * alone);
        ck_assert_double_ge(swings_in_a_passage(types[i], 6, "grid_capacity: 2", _i), 0.9 * alone);
        if (i == 1 && _i == 0)
            ck_assert_double_lt(
                swings_in_a_passage(types[i], 6, "grid_capacity: 2, usable_rights: false", _i),
                0.6 * alone);
    }
}
END_TEST

/* The game's bodies are a little smaller than the rulebook says, so its gaps are a little wider. */
START_TEST(a_holder_never_stays_at_the_very_edge_of_its_reach)
{
    struct field *field = open_with((struct setting){.radius_m = 0.47F}, _i);
    struct enemy *grunt = send_in(field, "grunt", 5, 0);
    play(field, 4);
    field->hero.x = grunt->position.x - REACH_M - 0.95F;
    clear_log(field);
    play(field, 10);
    expect(field, swings_of(field, grunt, NULL) >= 3);
    field_close(field);
}
END_TEST

static float walked_while_the_hero_fidgets(const char *stage, float speed_mps, int round)
{
    struct field *field = open_with((struct setting){.stage = stage}, round);
    struct enemy *grunt = send_in(field, "grunt", 6, 0);
    play(field, 4);
    grunt->walked_m = 0;
    clear_log(field);
    for (float to_x = -1; field->now_ms < 24000; play(field, FRAME_S)) {
        walk_hero(field, (struct vec2){to_x, 0}, speed_mps);
        if (fabsf(field->hero.x - to_x) < 0.01F)
            to_x = -1 - to_x;
        expect(field, gap_to_hero(field, grunt) <= REACH_M);
    }
    float walked_m = grunt->walked_m;
    expect(field, swings_of(field, grunt, NULL) >= 8);
    field_close(field);
    return walked_m;
}

START_TEST(a_holder_in_reach_stays_put)
{
    ck_assert_float_lt(walked_while_the_hero_fidgets("", 1, _i), 2);
    ck_assert_float_lt(walked_while_the_hero_fidgets("", 4, _i), 2);
    if (_i == 0)
        ck_assert_float_gt(walked_while_the_hero_fidgets("stay_in_reach: false", 1, _i), 4);
}
END_TEST

static bool crosses_an_ally(struct field *field, const struct enemy *shooter)
{
    FOR_EACH_ENEMY (enemy, field)
        if (enemy != shooter &&
            is_beside_line(enemy->position, shooter->position, field->hero, SLIM_M))
            return true;
    return false;
}

/* Each shot is looked at as it starts and half way through. */
static double share_of_shots_crossing(const char *stage, int round)
{
    struct field *field = open_with((struct setting){.stage = stage, .radius_m = SLIM_M}, round);
    int looks = 0;
    int crossings = 0;
    for (int i = 0; i < 4; i++) {
        send_in(field, "slim_grunt", 7, (float)i - 1.5F);
        send_in(field, "slim_archer", 9, (float)i - 1.5F);
    }
    for (; field->now_ms < 30000; play(field, FRAME_S)) {
        FOR_EACH_SWING (swing, field) {
            int64_t age_ms = field->now_ms - swing->at_ms;
            if (strcmp(swing->attack.name, "shot") == 0 && (age_ms == FRAME_MS || age_ms == 500)) {
                looks++;
                crossings += crosses_an_ally(field, swing->enemy);
            }
        }
    }
    expect(field, swings_of(field, NULL, "shot") >= 42);
    field_close(field);
    return (double)crossings / looks;
}

START_TEST(shots_do_not_cross_allies)
{
    ck_assert_double_le(share_of_shots_crossing("", _i), 0.1);
    if (_i == 0)
        ck_assert_double_gt(share_of_shots_crossing("clear_shots: false", _i), 0.2);
}
END_TEST

START_TEST(a_shooter_with_no_clear_line_shoots_all_the_same)
{
    struct field *field = open_with(
        (struct setting){.map = passage, .hero = {8.5F, 1.5F}, .solid = true, .radius_m = SLIM_M},
        _i);
    send_in(field, "slim_grunt", 12.5F, 1.5F);
    const struct enemy *archer = send_in(field, "slim_archer", 15.5F, 1.5F);
    play(field, 30);
    expect(field, swings_of(field, archer, NULL) >= 11);
    field_close(field);
}
END_TEST

struct chase {
    double hits_per_s, longest_idle_s;
};

static void run_east(struct field *field)
{
    field->hero.x += 0.9F * SPEED_MPS * FRAME_MS / 1000;
}

/* A swing hits as in the arena: within 1.25 times its reach, at 60% of its duration. */
static struct chase chase_a_runner(const char *stage, int round)
{
    struct field *field = open_with(
        (struct setting){.stage = format("leash_m: 0, %s", stage), .hero_moves = run_east}, round);
    int64_t idle_since_ms[MOST_ENEMIES] = {0};
    struct chase chase = {0};
    surround(field, "grunt", 18, 8.5F);
    for (; field->now_ms < 60000; play(field, FRAME_S)) {
        FOR_EACH_ENEMY (enemy, field) {
            int64_t *since_ms = &idle_since_ms[enemy - field->enemies];
            if (is_swinging(field, enemy) || gap_to_hero(field, enemy) > REACH_M)
                *since_ms = field->now_ms;
            chase.longest_idle_s =
                fmax(chase.longest_idle_s, (double)(field->now_ms - *since_ms) / 1000);
        }
        FOR_EACH_SWING (swing, field) {
            int64_t late_ms = field->now_ms - swing->at_ms - swing->attack.duration_ms * 6 / 10;
            if (late_ms / FRAME_MS == 1 &&
                gap_to_hero(field, swing->enemy) - 0.9F * SPEED_MPS * FRAME_S <= 1.25F * REACH_M)
                chase.hits_per_s += 1 / 60.0;
        }
    }
    field_close(field);
    return chase;
}

START_TEST(a_runner_is_caught)
{
    struct chase chase = chase_a_runner("", _i);
    if (_i == 0)
        ck_assert_double_lt(chase_a_runner("chase_runners: false", _i).hits_per_s, 0.3);
    ck_assert_double_ge(chase.hits_per_s, 0.5);
    ck_assert_double_le(chase.longest_idle_s, 5);
}
END_TEST

void add_tests(TCase *tests)
{
    add_with_cuts(tests, waiters_keep_moving);
    add_with_cuts(tests, a_waiter_does_not_back_away);
    add_with_cuts(tests, a_waiter_that_is_struck_answers);
    add_with_cuts(tests, those_who_are_struck_do_not_starve_the_rest);
    add_with_cuts(tests, in_a_passage_the_front_enemy_fights);
    add_with_cuts(tests, a_holder_never_stays_at_the_very_edge_of_its_reach);
    add_with_cuts(tests, a_holder_in_reach_stays_put);
    add_with_cuts(tests, shots_do_not_cross_allies);
    add_with_cuts(tests, a_shooter_with_no_clear_line_shoots_all_the_same);
    add_with_cuts(tests, a_runner_is_caught);
}
