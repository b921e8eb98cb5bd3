/* Where a brain takes cover, and that no two take the same. */
#include "brain/level.h"

#define TIMID "rage_chance: 0"

/* Only `c` is behind low cover and within a shot of the hero. */
static const char crate[] = "#########\n"
                            "H....=c.#\n"
                            ".######.#\n"
                            "12......#\n";

/* Only `c` is out of the hero's sight. */
static const char niche[] = "########c#\n"
                            "H..1.2....\n";

static void wound(uint32_t id, char letter)
{
    spawn(id, "orc", mark(letter));
    set_health(id, 20);
}

static bool has_reserved(uint32_t id, char letter)
{
    return enemy(id)->agent->mind.has_cover &&
           vec2_equal(enemy(id)->agent->mind.post, mark(letter));
}

/* In real time or in turns. */
static void let_act(uint32_t id)
{
    for (int i = 0; i < 3 && fight->turn_based; i++)
        turn_of(id);
    if (!fight->turn_based)
        play_for(6000);
}

START_TEST(approach_shoots_from_behind_low_cover)
{
    open_level((struct level){.drawing = crate});
    spawn(FIRST, "sniper", mark('1'));
    play_for(8000);
    assert_near(position(FIRST), mark('c'), 0.01);
    ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_PARTIAL);
    assert_order(FIRST, ATTACK, GRANTED);
    ck_assert_uint_ne(enemy(FIRST)->sent.order.ticket, 0);
}
END_TEST

START_TEST(flanked_it_gives_up_its_low_cover)
{
    open_level((struct level){.drawing = crate});
    spawn(FIRST, "sniper", mark('c'));
    play_for(1000);
    ck_assert(has_reserved(FIRST, 'c'));
    move(HERO, vec2_add(mark('c'), (struct vec2){1, 0}));
    stand_for(THOUGHT_MS);
    ck_assert(!has_reserved(FIRST, 'c'));
}
END_TEST

START_TEST(low_cover_serves_one_and_passes_on_when_it_is_free)
{
    open_level((struct level){.drawing = crate});
    spawn(FIRST, "sniper", mark('1'));
    stand_for(THOUGHT_MS);
    spawn(SECOND, "sniper", mark('1'));
    stand_for(3000);
    ck_assert(has_reserved(FIRST, 'c'));
    assert_state(SECOND, APPROACH);
    ck_assert(!enemy(SECOND)->wants.has_post);

    if (_i == 0)
        set_health(FIRST, 0);
    else if (_i == 1)
        remove_actor(FIRST);
    else
        request(FIRST, REQUEST_WITHDRAW);
    stand_for(1000 + THOUGHT_MS);
    ck_assert(has_reserved(SECOND, 'c'));
}
END_TEST

START_TEST(retreat_hides_and_rests_in_the_cover_that_it_reserved)
{
    open_level((struct level){.drawing = niche, .brain = TIMID, .turn_based = _i});
    wound(FIRST, '1');
    let_act(FIRST);
    assert_near(position(FIRST), mark('c'), 0.01);
    assert_state(FIRST, RESTORATION);
    ck_assert(has_reserved(FIRST, 'c'));
}
END_TEST

START_TEST(full_cover_serves_one_and_passes_on_at_its_death)
{
    open_level((struct level){.drawing = niche, .brain = TIMID, .turn_based = _i});
    wound(FIRST, '2');
    let_act(FIRST);
    wound(SECOND, '1');
    let_act(SECOND);
    ck_assert(has_reserved(FIRST, 'c'));
    ck_assert(!has_reserved(SECOND, 'c'));
    assert_state(SECOND, RETREAT);

    set_health(FIRST, 0);
    let_act(SECOND);
    assert_near(position(SECOND), mark('c'), 0.01);
}
END_TEST

static const char two_niches[] = "#####c####s#\n"
                                 "H..1........\n"
                                 "#####A######\n";

START_TEST(cover_must_hide_it_from_every_player)
{
    open_level((struct level){.drawing = two_niches, .brain = TIMID});
    wound(FIRST, '1');
    play_for(6000);
    assert_near(position(FIRST), mark('s'), 0.01);
}
END_TEST

static const char pillars[] = "..............\n"
                              ".........#....\n"
                              "H....1........\n"
                              ".......#......\n"
                              "..............\n";

START_TEST(a_crowd_in_flight_never_shares_a_cell)
{
    open_level((struct level){.drawing = pillars, .brain = TIMID});
    for (uint32_t id = FIRST; id <= 6; id++)
        wound(id, '1');
    for (int frame = 0; frame < 200; frame++) {
        play_for(FRAME_MS);
        FOR_EACH_ENEMY (a, &fight->stage)
            for (const struct enemy *b = fight->stage.enemies; b < a; b++)
                ck_assert(!a->agent->mind.has_cover || !b->agent->mind.has_cover ||
                          !vec2_equal(a->agent->mind.post, b->agent->mind.post));
    }
    FOR_EACH_ENEMY (each, &fight->stage) {
        ck_assert_int_eq(cover_from_hero(each->body.position), COVER_FULL);
        for (const struct enemy *other = fight->stage.enemies; other < each; other++)
            ck_assert_float_ge(vec2_distance(each->body.position, other->body.position), 0.99F);
    }
}
END_TEST

START_TEST(on_open_ground_it_runs_out_of_sight_and_rests)
{
    open_level((struct level){.drawing = niche, .brain = TIMID, .open_ground = true});
    wound(FIRST, '1');
    play_for(10000);
    assert_state(FIRST, RESTORATION);
    ck_assert_float_gt(vec2_distance(position(FIRST), position(HERO)), 24);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, approach_shoots_from_behind_low_cover);
    tcase_add_test(tests, flanked_it_gives_up_its_low_cover);
    tcase_add_loop_test(tests, low_cover_serves_one_and_passes_on_when_it_is_free, 0, 3);
    tcase_add_loop_test(tests, retreat_hides_and_rests_in_the_cover_that_it_reserved, 0, 2);
    tcase_add_loop_test(tests, full_cover_serves_one_and_passes_on_at_its_death, 0, 2);
    tcase_add_test(tests, cover_must_hide_it_from_every_player);
    tcase_add_test(tests, a_crowd_in_flight_never_shares_a_cell);
    tcase_add_test(tests, on_open_ground_it_runs_out_of_sight_and_rests);
}
