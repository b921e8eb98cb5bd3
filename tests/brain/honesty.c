/* A brain acts on what it has seen when it hides, and in turns, where it may also be cornered. */
#include "brain/level.h"

#define FEARLESS "patrol_m: 0, rage_chance: 0, retreat_ratio: 0"
#define FEARFUL "patrol_m: 0, rage_chance: 0, retreat_ratio: 0.5"

static const char door[] = ".....L.......H.......R.....\n"
                           "...........................\n"
                           "#############.#############\n"
                           "...........................\n"
                           "...........................\n"
                           "...........................\n"
                           "...........................\n"
                           "...........................\n"
                           "...........................\n"
                           "...........................\n"
                           "...........................\n"
                           ".............1.............\n";

/* Where it is after its first turn with the hero hidden. */
static struct vec2 search_in_turns(const char *type, const char *settings, char hideout)
{
    open_level((struct level){door, FEARLESS ", action_points: 12, attack_cost: 12", settings,
                              .turn_based = true});
    spawn(FIRST, type, mark('1'));
    turn_of(FIRST);
    move(FIRST, mark('1'));
    move(HERO, mark(hideout));
    ck_assert_int_eq(turn_of(FIRST).blow_count, 0);
    return position(FIRST);
}

START_TEST(in_turns_it_makes_for_where_it_last_saw_the_hero)
{
    const char *type = _i ? "sniper" : "orc";
    for (const char *hideout = "LR"; *hideout; hideout++) {
        struct vec2 honest = search_in_turns(type, "search_last_seen: true", *hideout);
        assert_near(honest, mark('H'), 0.01);
        struct vec2 knowing = search_in_turns(type, "", *hideout);
        ck_assert_float_lt(vec2_distance(knowing, mark(*hideout)),
                           vec2_distance(honest, mark(*hideout)));
    }
}
END_TEST

START_TEST(in_turns_it_strikes_whom_it_finds_and_not_the_empty_spot)
{
    for (int near = 0; near < 2; near++) {
        open_level((struct level){door, FEARLESS ", action_points: 20", "policy: lively",
                                  .turn_based = true});
        spawn(FIRST, "orc", mark('1'));
        turn_of(FIRST);
        move(FIRST, mark('1'));
        move(HERO, near ? vec2_add(mark('H'), (struct vec2){1, 1}) : mark('R'));
        ck_assert_int_eq(turn_of(FIRST).blow_count > 0, near);
    }
}
END_TEST

/* From `b` the enemy's first cover is in plain view, but the enemy is not. */
static const char pillar[] = "H..........\n"
                             "...........\n"
                             "...........\n"
                             "1####......\n"
                             "..........b\n";

START_TEST(it_does_not_hide_from_a_hero_who_has_crept_round_unseen)
{
    open_level((struct level){pillar, FEARFUL, .settings = _i ? "search_last_seen: true" : ""});
    spawn(FIRST, "orc", mark('1'));
    stand_for(3 * THOUGHT_MS);
    const struct vec2 cover = post(FIRST);
    ck_assert_int_eq(cover_from_hero(cover), COVER_FULL);
    move(HERO, mark('b'));
    ck_assert_int_ne(cover_from_hero(cover), COVER_FULL);
    ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_FULL);
    stand_for(3 * THOUGHT_MS);
    ck_assert_int_eq(vec2_equal(post(FIRST), cover), _i);
}
END_TEST

static const char dead_end[] = "####...##\n"
                               "1.H....##\n"
                               "####...##\n";

START_TEST(in_turns_it_fights_when_cornered_and_runs_when_it_can)
{
    open_level((struct level){dead_end, FEARFUL, _i ? "fight_when_cornered: true" : "",
                              .turn_based = true});
    spawn(FIRST, "orc", mark('1'));
    turn_of(FIRST);
    for (int turn = 0; turn < 4; turn++) {
        ck_assert_int_eq(turn_of(FIRST).blow_count > 0, _i);
        ck_assert_int_eq(enemy(FIRST)->agent->mind.state, _i ? BRAIN_AGGRESSION : BRAIN_RETREAT);
    }
    set_ground((struct vec2){0.5F, 0.5F}, GROUND_FLOOR);
    ck_assert_int_eq(turn_of(FIRST).blow_count, 0);
    assert_state(FIRST, RETREAT);
    ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_FULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, in_turns_it_makes_for_where_it_last_saw_the_hero, 0, 2);
    tcase_add_test(tests, in_turns_it_strikes_whom_it_finds_and_not_the_empty_spot);
    tcase_add_loop_test(tests, it_does_not_hide_from_a_hero_who_has_crept_round_unseen, 0, 2);
    tcase_add_loop_test(tests, in_turns_it_fights_when_cornered_and_runs_when_it_can, 0, 2);
}
