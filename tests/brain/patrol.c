/* What an enemy does while it knows of no player. */
#include "brain/level.h"

static const char yard[] = "............#.\n"
                           "....#.......#.\n"
                           "....#..=....#.\n"
                           "......e.....#H\n"
                           "............#.\n"
                           ".....##.....#.\n"
                           "............#.\n";

START_TEST(a_patrol_wanders_within_its_radius_and_clear_of_walls)
{
    open_level((struct level){.drawing = yard, .brain = "patrol_m: 3", .seed = _i});
    spawn(FIRST, "orc", mark('e'));
    int posts = 0;
    struct vec2 last = mark('e');
    for (int frame = 0; frame < 1200; frame++) {
        play_for(FRAME_MS);
        assert_order(FIRST, ROAM, BRAIN);
        assert_near(post(FIRST), mark('e'), 3.001);
        ck_assert(grid_fits(map_of_level(), post(FIRST), 0.5F));
        if (!vec2_equal(post(FIRST), last)) {
            assert_near(position(FIRST), last, 0.5);
            posts++;
        }
        last = post(FIRST);
    }
    ck_assert_int_ge(posts, 10);
}
END_TEST

START_TEST(with_no_radius_it_stands_guard)
{
    open_level((struct level){.drawing = yard, .brain = "patrol_m: 0"});
    spawn(FIRST, "orc", mark('e'));
    for (int second = 0; second < 20; second++) {
        play_for(1000);
        assert_near(position(FIRST), mark('e'), 0);
    }
}
END_TEST

START_TEST(after_a_chase_it_walks_back_to_its_beat)
{
    open_level((struct level){.drawing = yard, .brain = "patrol_m: 0"});
    spawn(FIRST, "orc", mark('e'));
    move(HERO, (struct vec2){0.5F, 3.5F});
    play_for(2000);
    move(HERO, (struct vec2){0.5F, 0.5F});
    play_for(2000);
    ck_assert_float_gt(vec2_distance(position(FIRST), mark('e')), 3);
    move(HERO, mark('H'));
    play_for(15000);
    assert_state(FIRST, READINESS);
    assert_near(position(FIRST), mark('e'), 0.5);
}
END_TEST

static struct vec2 whereabouts_under(uint64_t seed, bool turn_based)
{
    open_level((struct level){.drawing = yard, .seed = seed, .turn_based = turn_based});
    spawn(FIRST, "orc", mark('e'));
    for (int i = 0; i < 5 && turn_based; i++)
        ck_assert_int_eq(turn_of(FIRST).blow_count, 0);
    play_for(10000);
    return position(FIRST);
}

START_TEST(the_seed_decides_the_way)
{
    struct vec2 first = whereabouts_under(1, _i);
    ck_assert(vec2_equal(first, whereabouts_under(1, _i)));
    ck_assert(!vec2_equal(first, whereabouts_under(2, _i)));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_patrol_wanders_within_its_radius_and_clear_of_walls, 0, 4);
    tcase_add_test(tests, with_no_radius_it_stands_guard);
    tcase_add_test(tests, after_a_chase_it_walks_back_to_its_beat);
    tcase_add_loop_test(tests, the_seed_decides_the_way, 0, 2);
}
