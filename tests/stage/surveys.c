/* What `lively` decides between its surveys, and the searches that keep a survey cheap. */
#include "engine/random.h"
#include "engine/stage/nearby.h"
#include "engine/stage/posts.h"
#include "stage/scene.h"

#define LIVELY_STEPS "stay_in_reach: true,"

static void stand_until_just_after_a_survey(void)
{
    stand_for(2 * RELAXED_SAMPLE_MS);
    while (stage.now % RELAXED_SAMPLE_MS != FRAME_MS)
        step();
}

static void step_to(uint32_t id, float x, float y)
{
    stage_move(&stage, &enemy(id)->body, (struct vec2){x, y});
    step();
}

START_TEST(a_quiet_fight_is_surveyed_four_times_a_second)
{
    set_stage(_i == 0 ? LIVELY_STEPS : "");
    attacker(FIRST, "grunt", 2, 0);
    stand_for(1000);
    uint32_t before = stage.surveys;
    stand_for(1000);
    ck_assert_uint_eq(stage.surveys - before, _i == 0 ? 4 : 1000 / FRAME_MS);
}
END_TEST

START_TEST(over_a_slow_link_it_is_surveyed_five_times)
{
    set_stage(LIVELY_STEPS);
    attacker(FIRST, "grunt", 2, 0);
    hold_up_orders(true);
    stand_for(1000);
    uint32_t before = stage.surveys;
    stand_for(1000);
    ck_assert_uint_eq(stage.surveys - before, 5);
}
END_TEST

START_TEST(a_step_waits_for_the_next_survey_but_a_leap_does_not)
{
    set_stage(LIVELY_STEPS);
    attacker(FIRST, "grunt", 11, 0);
    attacker(SECOND, "grunt", -11, 0);
    stand_until_just_after_a_survey();
    step_to(FIRST, 9.5F, 0);
    assert_order(FIRST, PURSUE, TOO_FAR);
    stand_for(RELAXED_SAMPLE_MS);
    assert_order(FIRST, ATTACK, GRANTED);

    stand_until_just_after_a_survey();
    step_to(SECOND, -4, 0);
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

START_TEST(a_right_is_handed_on_without_waiting_for_a_survey)
{
    set_stage(LIVELY_STEPS "grid_capacity: 1, turn_s: 0.1");
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "grunt", -2, 0);
    stand_until_just_after_a_survey();
    begin_swing(FIRST);
    stand_until_just_after_a_survey();
    assert_order(FIRST, WAIT, HANDING_OVER);
    ck_assert_int_eq(holders(), 0);

    uint32_t surveys = stage.surveys;
    end_swing(FIRST);
    step();
    ck_assert_uint_eq(stage.surveys, surveys);
    assert_order(SECOND, ATTACK, GRANTED);
    ck_assert_int_eq(ring(SECOND), RING_MELEE);
    ck_assert_str_ne(next_attack(SECOND), "");
}
END_TEST

/* Under `steady` the nearer goes first, so the two change places. */
START_TEST(equals_keep_their_places_in_line)
{
    set_stage(format("%s grid_capacity: 1, turn_s: 0", _i == 0 ? LIVELY_STEPS : ""));
    attacker(FIRST, "grunt", 2, 0);
    attacker(SECOND, "grunt", -6, 0);
    attacker(THIRD, "grunt", 0, 7);
    stand_for(RELAXED_SAMPLE_MS);
    ck_assert_int_eq(order(SECOND)->in_line, 1);
    move(THIRD, 0, 5);
    stand_for(2 * RELAXED_SAMPLE_MS);
    ck_assert_int_eq(order(SECOND)->in_line, _i == 0 ? 1 : 2);
}
END_TEST

static struct vec2 anywhere(struct random *random)
{
    float x = (float)random_between(random, -15, 15);
    return (struct vec2){x, (float)random_between(random, -15, 15)};
}

START_TEST(the_boxes_leave_out_most_enemies_but_none_in_the_way)
{
    struct random random = {(uint64_t)_i};
    set_stage("prowl_s: 2");
    for (uint32_t id = FIRST; id < FIRST + 15 + 10 * (uint32_t)_i; id++) {
        struct vec2 at = anywhere(&random);
        attacker(id, id % 9 == 0 ? "giant" : "grunt", at.x, at.y);
    }
    stand_for(1000);
    static struct boxes boxes;
    boxes.are_drawn = false;
    stage.boxes = &boxes;

    size_t found = 0, in_the_way = 0;
    FOR_EACH_ENEMY (walker, &stage) {
        bool is_found[MOST_ENEMIES + 1] = {0};
        struct vec2 to = vec2_add(walker->body.position, vec2_scale(anywhere(&random), 0.2F));
        FOR_EACH_NEARBY (other, &stage, box_of_walk(&stage, walker, to)) {
            is_found[other->id] = true;
            found++;
        }
        FOR_EACH_ENEMY (other, &stage) {
            bool meets = other != walker && bumps_into(&stage, walker, to, other);
            ck_assert_msg(is_found[other->id] || !meets, "%u misses %u", walker->id, other->id);
            in_the_way += meets;
        }
    }
    ck_assert_uint_gt(in_the_way, 0);
    ck_assert_uint_lt(found, stage.enemy_count * stage.enemy_count / 2);
}
END_TEST

static bool is_the_asker(const struct stage *searched, const struct position_query *query,
                         const struct enemy *other)
{
    (void)searched;
    return other->id == query->enemy->id;
}

static bool is_found_at_its_place(const struct enemy *sought)
{
    struct enemy copy = *sought; /* a search passes over the enemy for which it is made */
    struct boxes boxes = {0};
    stage.boxes = &boxes;
    struct position_query query = {&copy, place_of(&stage, sought), .counts = is_the_asker};
    bool is_found = find_overlap(&stage, &query) == sought;
    stage.boxes = NULL;
    return is_found;
}

START_TEST(in_a_crowd_a_place_is_found_after_it_changes)
{
    struct random random = {(uint64_t)_i};
    set_stage(LIVELY_STEPS "prowl_s: 2, hold_ground: true, clear_shots: true, grid_capacity: 8");
    for (uint32_t id = FIRST; id < FIRST + 60; id++) {
        struct vec2 at = anywhere(&random);
        attacker(id, id % 3 == 0 ? "archer" : "grunt", at.x, at.y);
    }
    for (int leap = 0; leap < 20; leap++) {
        play_for(2000);
        struct vec2 to = vec2_scale(anywhere(&random), 0.3F);
        move(HERO, to.x, to.y);
        make_due(&stage, DUE_SURVEY);
        step();
        FOR_EACH_ENEMY (each, &stage)
            ck_assert_msg(!has_place(each) || is_found_at_its_place(each),
                          "seed %d, leap %d: enemy %u is not found", _i, leap, each->id);
    }
}
END_TEST

static struct vec2 post_at_distance(uint32_t id, float wanted_m)
{
    struct boxes boxes = {0};
    stage.boxes = &boxes;
    struct post_search search;
    begin_post_search(&search, &stage, enemy(id), player(HERO)->body.position);
    search.wanted_m = search.most_m = wanted_m;
    set_stride(&search, MOST_STRIDE_M);
    ck_assert(take_post(&search, KEEPS_CLEAR, true));
    stage.boxes = NULL;
    return enemy(id)->bearing.post;
}

/* In a continuous encounter such a body may be asleep, and sleep must change no order. */
START_TEST(a_post_is_chosen_without_regard_to_distant_idle_bodies)
{
    set_stage("prowl_s: 2");
    attacker(FIRST, "grunt", 20, 0);
    spawn(SECOND, "grunt", -20, 0);
    step();
    for (int is_near = 0; is_near < 2; is_near++) {
        float wanted_m = is_near ? 15 : 5;
        struct vec2 post = post_at_distance(FIRST, wanted_m);
        move(SECOND, post.x, post.y);
        ck_assert_int_eq(vec2_equal(post_at_distance(FIRST, wanted_m), post), !is_near);
    }
}
END_TEST

START_TEST(a_spiral_visits_each_slot_of_a_ring_from_the_nearest_outwards)
{
    struct random random = {(uint64_t)_i};
    set_stage("");
    const struct layout *layout = &stage.profile->layout;
    int count = layout_first_slot(layout, _i + 1) - layout_first_slot(layout, _i);
    for (int trial = 0; trial < 200; trial++) {
        struct vec2 direction = vec2_heading(random_between(&random, 0, TURN_RADIANS));
        struct spiral spiral = layout_spiral(count, direction);
        bool visited[MAX_RING_SLOTS] = {0};
        float last_cosine = 1;
        for (int turn = 0; turn < count; turn++) {
            int slot = spiral_at(spiral, turn);
            float cosine = vec2_dot(direction, layout_headings(layout, _i)[slot]);
            ck_assert(!visited[slot]);
            ck_assert_float_le(cosine, last_cosine + 0.01F);
            visited[slot] = true;
            last_cosine = cosine;
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_quiet_fight_is_surveyed_four_times_a_second, 0, 2);
    tcase_add_test(tests, over_a_slow_link_it_is_surveyed_five_times);
    tcase_add_test(tests, a_step_waits_for_the_next_survey_but_a_leap_does_not);
    tcase_add_test(tests, a_right_is_handed_on_without_waiting_for_a_survey);
    tcase_add_loop_test(tests, equals_keep_their_places_in_line, 0, 2);
    tcase_add_loop_test(tests, the_boxes_leave_out_most_enemies_but_none_in_the_way, 0, 6);
    tcase_add_loop_test(tests, in_a_crowd_a_place_is_found_after_it_changes, 0, 6);
    tcase_add_test(tests, a_post_is_chosen_without_regard_to_distant_idle_bodies);
    tcase_add_loop_test(tests, a_spiral_visits_each_slot_of_a_ring_from_the_nearest_outwards,
                        RING_MELEE, RING_QUEUE + 1);
}
