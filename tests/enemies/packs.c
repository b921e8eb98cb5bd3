/* Guards who call each other to a fight. */
#include "enemies/field.h"

enum {
    MINDS = 2
};

static const char *const minds[MINDS] = {
    "aggro_radius_m: 6",
    "brain: {sight_m: 6, patrol_m: 0, retreat_ratio: 0, rage_chance: 0}",
};

static struct setting guarded(int round)
{
    const char *mind = VARIANT(round, minds);
    return (struct setting){
        .rules = format("enemies: {guard: {alert_m: 5, %s}, loner: {%s}}", mind, mind),
        .hero = {1.5F, 3.5F},
        .latency_ms = LATENCY(round),
    };
}

/* Three, 2 m apart and 20 m from the hero, who have noticed nothing. */
static struct enemy *post_three(struct field *field, const char *type)
{
    struct enemy *first = post(field, type, 21.5F, 3.5F);
    post(field, type, 21.5F, 1.5F);
    post(field, type, 21.5F, 5.5F);
    play(field, 2);
    for (int i = 0; i < 3; i++)
        expect(field, first[i].walked_m == 0);
    return first;
}

static bool came(const struct field *field, const struct enemy *enemy)
{
    return swings_of(field, enemy, NULL) > 0;
}

START_TEST(one_guard_is_shot_and_all_come)
{
    struct setting setting = guarded(_i % (2 * MINDS));
    setting.policy = _i < 2 * MINDS ? "lively" : "steady";
    struct field *field = field_open(setting);
    struct enemy *guards = post_three(field, "guard");
    shoot(field, &guards[1], 1);
    play(field, 8);
    expect(field, came(field, &guards[0]) && came(field, &guards[1]) && came(field, &guards[2]));
    field_close(field);
}
END_TEST

/* At the cut they are still too far off to notice the hero for themselves. */
START_TEST(the_called_keep_coming_after_a_resume)
{
    struct setting setting = guarded(_i);
    setting.cut_every_ms = 2800;
    struct field *field = field_open(setting);
    struct enemy *guards = post_three(field, "guard");
    shoot(field, &guards[1], 1);
    play(field, 10);
    expect(field, came(field, &guards[0]) && came(field, &guards[1]) && came(field, &guards[2]));
    field_close(field);
}
END_TEST

START_TEST(with_no_alert_only_the_one_comes)
{
    struct field *field = field_open(guarded(_i));
    struct enemy *loners = post_three(field, "loner");
    shoot(field, &loners[0], 1);
    play(field, 8);
    expect(field, came(field, &loners[0]) && loners[1].walked_m == 0 && loners[2].walked_m == 0);
    field_close(field);
}
END_TEST

/* A game may leave the body lying, or remove it in the same frame. */
START_TEST(a_guard_killed_by_the_first_shot_is_avenged)
{
    struct field *field = field_open(guarded(_i % (2 * MINDS)));
    struct enemy *guards = post_three(field, "guard");
    shoot(field, &guards[0], FULL_HEALTH);
    guards[0].removed = _i >= 2 * MINDS && rm_remove(field->fight, guards[0].id) == RM_OK;
    play(field, 8);
    expect(field, came(field, &guards[1]) && came(field, &guards[2]));
    field_close(field);
}
END_TEST

START_TEST(a_guard_behind_a_wall_or_too_far_off_stays)
{
    /* clang-format off */
    static const char *const barracks[] = {
        "..............................",
        "..............................",
        "..............................",
        "..............................",
        "##########################....",
        "..............................",
        NULL,
    };
    /* clang-format on */
    struct setting setting = guarded(_i);
    setting.map = barracks;
    struct field *field = field_open(setting);
    struct enemy *guards = post_three(field, "guard");
    struct enemy *distant = post(field, "guard", 28.5F, 2.5F);
    shoot(field, &guards[0], 1);
    play(field, 8);
    expect(field, came(field, &guards[0]) && came(field, &guards[1]));
    expect(field, guards[2].walked_m == 0 && distant->walked_m == 0);
    field_close(field);
}
END_TEST

START_TEST(a_guard_who_sees_the_hero_calls_the_rest)
{
    struct field *field = field_open(guarded(_i));
    struct enemy *front = post(field, "guard", 7, 3.5F);
    struct enemy *back = post(field, "guard", 11, 3.5F);
    play(field, 5);
    expect(field, came(field, front) && came(field, back));
    field_close(field);
}
END_TEST

START_TEST(a_guard_that_the_game_has_withdrawn_is_not_called)
{
    struct field *field = field_open(guarded(_i));
    struct enemy *guards = post_three(field, "guard");
    rm_withdraw(field->fight, guards[2].id);
    shoot(field, &guards[0], 1);
    play(field, 8);
    expect(field, came(field, &guards[1]) && guards[2].walked_m == 0);
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    add_on_both_links(tests, one_guard_is_shot_and_all_come, 2 * MINDS);
    add_on_both_links(tests, the_called_keep_coming_after_a_resume, MINDS);
    add_on_both_links(tests, with_no_alert_only_the_one_comes, MINDS);
    add_on_both_links(tests, a_guard_killed_by_the_first_shot_is_avenged, 2 * MINDS);
    add_on_both_links(tests, a_guard_behind_a_wall_or_too_far_off_stays, MINDS);
    add_on_both_links(tests, a_guard_who_sees_the_hero_calls_the_rest, MINDS);
    add_on_both_links(tests, a_guard_that_the_game_has_withdrawn_is_not_called, MINDS);
}
