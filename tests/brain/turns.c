/* What an enemy does with its turn. Each has 8 points, and an attack costs 4. */
#include "brain/level.h"
#include "engine/numbers.h"

#define SPEARMAN                                      \
    "spearman: {attacks: [{use: strike, reach_m: 1}," \
    " {use: shot, min_reach_m: 3, reach_m: 8}]},"

static void open_turns(const char *drawing, const char *enemies, const char *settings)
{
    open_level((struct level){
        .drawing = drawing, .enemies = enemies, .settings = settings, .turn_based = true});
}

static void send_in(uint32_t id, const char *type, char letter)
{
    spawn(id, type, mark(letter));
    request(id, REQUEST_ATTACK);
}

/* Such as "3 steps, shot". */
static const char *story_of(uint32_t id)
{
    struct turn turn = turn_of(id);
    const char *story = format("%d steps", turn.step_count);
    for (int i = 0; i < turn.blow_count; i++)
        story = format("%s, %s", story, turn.blows[i].attack->name);
    return story;
}

#define assert_turn(id, story) ck_assert_str_eq(story_of(id), story)

/* The only cover, at `c`, is three steps from the archer and too far for a shot. */
static const char far_crate[] = "H.........=c..\n"
                                "..............\n"
                                "..............\n"
                                "...........1..\n";

START_TEST(with_no_cover_in_range_a_shooter_takes_the_nearest)
{
    open_turns(far_crate, NULL, _i ? "policy: lively" : "nearby_cover: true");
    spawn(FIRST, "sniper", mark('1'));
    assert_turn(FIRST, "3 steps");
    assert_near(position(FIRST), mark('c'), 0.01);
    ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_PARTIAL);
}
END_TEST

START_TEST(under_steady_it_walks_into_the_open)
{
    open_turns(far_crate, NULL, "policy: steady");
    spawn(FIRST, "sniper", mark('1'));
    turn_of(FIRST);
    ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_NONE);
    assert_near(position(FIRST), position(HERO), 7);
}
END_TEST

START_TEST(it_advances_from_cover_to_cover_and_in_the_end_shoots)
{
    open_level((struct level){.drawing = "H............=b...=a.1\n"
                                         "......................\n",
                              .brain = "sight_m: 30",
                              .settings = "policy: lively",
                              .turn_based = true});
    spawn(FIRST, "sniper", mark('1'));
    turn_of(FIRST);
    assert_near(position(FIRST), mark('a'), 1);
    ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_PARTIAL);
    turn_of(FIRST);
    assert_near(position(FIRST), mark('b'), 1.5);
    ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_PARTIAL);
    turn_of(FIRST);
    assert_turn(FIRST, "0 steps, shot, shot");
}
END_TEST

START_TEST(it_does_not_give_up_a_shot_for_cover)
{
    open_turns("H.....1.=c\n"
               "..........\n",
               NULL, "policy: lively");
    spawn(FIRST, "sniper", mark('1'));
    assert_turn(FIRST, "0 steps, shot, shot");
}
END_TEST

static const struct {
    const char *drawing;
    float accuracy, dodge, chance;
} rolls[] = {
    {"H....1\n", 0.1F, 0.3F, 0.6F},   {"H=...1\n", 0.1F, 0.3F, 0.3F},
    {"H....1\n", -0.2F, -0.1F, 0.7F}, {"H....1\n", 0.5F, 0, 1},
    {"H=...1\n", 0.5F, 0, 0.5F},      {"H....1\n", -0.5F, 0.5F, 0},
    {"H~...1\n", 0, 0, 0.8F},
};

START_TEST(the_chance_to_hit_counts_accuracy_dodge_and_cover)
{
    open_turns(rolls[_i].drawing,
               format("marksman: {attacks: [{use: shot, accuracy: %g}]},", rolls[_i].accuracy),
               NULL);
    player(HERO)->dodge = rolls[_i].dodge;
    send_in(FIRST, "marksman", '1');
    struct turn turn = turn_of(FIRST);
    ck_assert_int_eq(turn.blow_count, 2);
    ck_assert_float_eq_tol(turn.blows[0].hit_chance, rolls[_i].chance, 1e-6);
}
END_TEST

START_TEST(a_pet_is_struck_by_its_own_dodge)
{
    open_turns("H.....p1\n", NULL, NULL);
    apply((struct event){
        .kind = EVENT_ALLY, .actor = ALLY, .player = HERO, .ally = {100, 0.5F, 0.5F}});
    move(ALLY, mark('p'));
    spawn(FIRST, "orc", mark('1'));
    struct turn turn = turn_of(FIRST);
    ck_assert_uint_eq(turn.blows[0].target, ALLY);
    ck_assert_float_eq_tol(turn.blows[0].hit_chance, 0.3F, 1e-6);
}
END_TEST

START_TEST(a_spearman_throws_on_his_way_in_and_then_stabs)
{
    open_turns("H...........1\n", SPEARMAN, NULL);
    send_in(FIRST, "spearman", '1');
    assert_turn(FIRST, "4 steps, shot");
    assert_turn(FIRST, "4 steps, shot");
    assert_turn(FIRST, "2 steps, strike");
    assert_turn(FIRST, "0 steps, strike, strike");
}
END_TEST

START_TEST(too_near_to_throw_across_a_stream_he_steps_back)
{
    open_turns("H~~1...\n", SPEARMAN, NULL);
    send_in(FIRST, "spearman", '1');
    assert_turn(FIRST, "1 steps, shot");
    assert_turn(FIRST, "0 steps, shot, shot");
}
END_TEST

START_TEST(a_flyer_crosses_the_stream_that_stops_a_walker)
{
    open_turns("H~~~~~1\n"
               "~~~~~~2\n",
               "bat: {movement: fly},", NULL);
    send_in(FIRST, "bat", '1');
    send_in(SECOND, "grunt", '2');
    assert_turn(FIRST, "3 steps, strike");
    assert_turn(FIRST, "0 steps, strike, strike");
    ck_assert_int_eq(turn_of(SECOND).blow_count, 0);
}
END_TEST

START_TEST(a_turret_never_steps_and_may_stand_in_water)
{
    open_turns("H...a.....1\n",
               "turret: {movement: static, class: ranged, brain: true, health: 100},", NULL);
    set_ground(mark('1'), GROUND_WATER);
    spawn(FIRST, "turret", mark('1'));
    assert_turn(FIRST, "0 steps");
    move(HERO, mark('a'));
    assert_turn(FIRST, "0 steps, shot, shot");
}
END_TEST

START_TEST(attacks_take_turns_by_frequency)
{
    open_turns("H1\n", "wolf: {attacks: [{use: strike, frequency: 3}, shot]},", NULL);
    send_in(FIRST, "wolf", '1');
    int shots = 0;
    for (int i = 0; i < 20; i++) {
        struct turn turn = turn_of(FIRST);
        for (int blow = 0; blow < 2; blow++)
            shots += strcmp(turn.blows[blow].attack->name, "shot") == 0;
    }
    ck_assert_int_eq(shots, 10);
}
END_TEST

START_TEST(a_phase_or_the_game_takes_an_attack_away)
{
    open_turns(
        "H1\n",
        "boss: {attacks: [{use: strike, above_health: 0.5}, {use: shot, below_health: 0.5}]},",
        NULL);
    send_in(FIRST, "boss", '1');
    assert_turn(FIRST, "0 steps, strike, strike");
    set_health(FIRST, 5);
    assert_turn(FIRST, "0 steps, shot, shot");
    apply((struct event){.kind = EVENT_ATTACK_ENABLED, .actor = FIRST, .attack.name = "shot"});
    assert_turn(FIRST, "0 steps");
}
END_TEST

START_TEST(a_level_scales_blows_and_heals)
{
    open_turns("H12\n", "priest: {attacks: [strike, mend], per_level: {damage: 2}},", NULL);
    apply(
        (struct event){.kind = EVENT_SPAWN, .actor = FIRST, .spawn = {"priest", mark('1'), 0, 3}});
    request(FIRST, REQUEST_ATTACK);
    send_in(SECOND, "grunt", '2');
    assert_turn(FIRST, "0 steps, strike, strike");

    set_health(SECOND, 50);
    struct turn turn = turn_of(FIRST);
    ck_assert_int_eq(turn.blow_count, 2);
    const struct blow *heal = &turn.blows[turn.blows[0].target == HERO];
    const struct blow *strike = &turn.blows[turn.blows[0].target != HERO];
    ck_assert(strike->target == HERO && strike->damage == 4);
    ck_assert(heal->target == SECOND && heal->damage == 20 && heal->hit_chance == 1);
}
END_TEST

START_TEST(a_healer_walks_to_the_most_hurt_and_heals_once_a_turn)
{
    open_turns("H2.....1.3\n", "healer: {attacks: [mend]},", NULL);
    send_in(FIRST, "healer", '1');
    send_in(SECOND, "grunt", '2');
    send_in(THIRD, "grunt", '3');
    set_health(SECOND, 10);
    set_health(THIRD, 90);
    assert_turn(FIRST, "3 steps, mend");
    struct turn turn = turn_of(FIRST);
    ck_assert_int_eq(turn.blow_count, 1);
    ck_assert_uint_eq(turn.blows[0].target, SECOND);
}
END_TEST

START_TEST(a_released_client_gets_no_support_attack)
{
    open_level((struct level){.drawing = "H1\n",
                              .enemies = "shaman: {attacks: [summon, strike]},",
                              .released_client = _i,
                              .turn_based = true});
    send_in(FIRST, "shaman", '1');
    assert_turn(FIRST, _i ? "0 steps, strike, strike" : "0 steps, summon, strike");
}
END_TEST

/* Only the first guard can see the hero, and only the second is within its call. */
START_TEST(a_guard_that_sees_the_hero_calls_the_next_within_one_frame)
{
    open_turns("H.1...2...3\n",
               "guard: {health: 100, alert_m: 5, brain: {sight_m: 3, patrol_m: 0}},", NULL);
    for (uint32_t id = FIRST; id <= THIRD; id++)
        spawn(id, "guard", mark((char)('0' + id)));
    struct turn turn;
    take_turn(&fight->brains, &fight->stage, enemy(THIRD), 3, &turn);
    take_turn(&fight->brains, &fight->stage, enemy(FIRST), 3, &turn);
    take_turn(&fight->brains, &fight->stage, enemy(SECOND), 3, &turn);
    assert_state(THIRD, READINESS);
    assert_state(SECOND, AGGRESSION);
    ck_assert_int_gt(turn.step_count, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, with_no_cover_in_range_a_shooter_takes_the_nearest, 0, 2);
    tcase_add_test(tests, under_steady_it_walks_into_the_open);
    tcase_add_test(tests, it_advances_from_cover_to_cover_and_in_the_end_shoots);
    tcase_add_test(tests, it_does_not_give_up_a_shot_for_cover);
    tcase_add_loop_test(tests, the_chance_to_hit_counts_accuracy_dodge_and_cover, 0,
                        COUNT_OF(rolls));
    tcase_add_test(tests, a_pet_is_struck_by_its_own_dodge);
    tcase_add_test(tests, a_spearman_throws_on_his_way_in_and_then_stabs);
    tcase_add_test(tests, too_near_to_throw_across_a_stream_he_steps_back);
    tcase_add_test(tests, a_flyer_crosses_the_stream_that_stops_a_walker);
    tcase_add_test(tests, a_turret_never_steps_and_may_stand_in_water);
    tcase_add_test(tests, attacks_take_turns_by_frequency);
    tcase_add_test(tests, a_phase_or_the_game_takes_an_attack_away);
    tcase_add_test(tests, a_level_scales_blows_and_heals);
    tcase_add_test(tests, a_healer_walks_to_the_most_hurt_and_heals_once_a_turn);
    tcase_add_loop_test(tests, a_released_client_gets_no_support_attack, 0, 2);
    tcase_add_test(tests, a_guard_that_sees_the_hero_calls_the_next_within_one_frame);
}
