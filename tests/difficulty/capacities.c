/* Skill sets the capacities that a fight starts with, and learning allows for them. */
#include "campaign.h"
#include "daemon/peer.h"

static void make_an_ace_and_a_novice(struct game *game)
{
    fought(game, "ace", "ogre:3", 0.02, 60);
    fought(game, "novice", "grunt", 0.98, 60);
}

START_TEST(skill_sets_the_starting_capacities_within_the_bounds)
{
    struct game game = campaign_start("");
    make_an_ace_and_a_novice(&game);
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("default"), "stranger"), "10/10");
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("default"), "novice"), "5/5");
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("narrow"), "novice"), "9/9");
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("narrow"), "ace"), "11/11");

    const rm_profile ace = *profile_of(&game, "ace");
    ck_assert_int_gt(ace.grid_capacity, 11);
    ck_assert_int_le(ace.grid_capacity, 20);
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("default"), "ace"),
                     format("%d/%d", ace.grid_capacity, ace.attack_capacity));
    game_end(&game);
}
END_TEST

START_TEST(skill_sets_nothing_where_adapting_is_off)
{
    struct game game = campaign_start("");
    make_an_ace_and_a_novice(&game);
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("plain"), "ace"), "10/10");
    ck_assert_str_eq(capacities_at_start(&game, (rm_encounter_options){.fixed = true}, "ace"),
                     "10/10");
    campaign_restart(&game, "learner: static");
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("default"), "ace"), "10/10");
    ck_assert_str_eq(capacities_at_start(&game, ON_STAGE("default"), "novice"), "10/10");
    game_end(&game);
}
END_TEST

START_TEST(a_player_who_leaves_does_not_lower_the_others_capacities)
{
    struct game game = campaign_start("");
    stage_fight(&game, ON_STAGE("default"), ARGUMENTS("ann", "bo", "cy", "di"), 12);
    set_health(&game, ALLY + 3, 1);
    for (int i = 0; i < 3; i++)
        play(&game, 1000);
    ck_assert_int_lt(rm_capacity_of(game.fight, ALLY + 3)->grid, 10);

    ck_assert_ok(rm_remove(game.fight, ALLY + 3));
    for (int i = 0; i < 5; i++) {
        play(&game, 1000);
        for (rm_id player = ALLY; player < ALLY + 3; player++)
            ck_assert_str_eq(capacities_of(&game, player), "10/10");
    }
    close_fight(&game, RM_VICTORY);
    ck_assert_int_ge(profile_of(&game, "ann")->grid_capacity, 10);
    ck_assert_uint_eq(profile_of(&game, "di")->fights, 0);
    game_end(&game);
}
END_TEST

/* Both lose 15 of 20 health to a crowd that could fill any capacity. */
static double skill_after_a_close_fight(struct game *game, const char *player, const char *stage)
{
    const rm_player hero = {
        .size = sizeof hero, .name = player, .party = 7, .max_health = HERO_HEALTH};
    const rm_encounter_options options = {.size = sizeof options, .stage = stage};
    game->fight = rm_open(game->client, &options);
    ck_assert_ok(rm_add_player_with(game->fight, ALLY, &hero));
    set_health(game, ALLY, HERO_HEALTH);
    for (int i = 0; i < 16; i++)
        join(game, FIRST + i, "grunt", 2, 0.1F * (float)i);
    play(game, FRAME_MS);
    set_health(game, ALLY, 5);
    for (int i = 0; i < 20; i++)
        play(game, 1000);
    close_fight(game, RM_VICTORY);
    return profile_of(game, player)->skill;
}

START_TEST(the_same_damage_with_help_from_dda_shows_less_skill)
{
    struct game game = campaign_start("");
    double unhelped = skill_after_a_close_fight(&game, "ann", "plain");
    double helped = skill_after_a_close_fight(&game, "bo", "default");
    ck_assert_str_eq(query("SELECT player, difficulty, grid_capacity < 8 FROM fight_history"
                           " ORDER BY player"),
                     "ann|0.75|0\nbo|0.75|1\n");
    ck_assert_double_lt(helped, unhelped - 0.05);
    game_end(&game);
}
END_TEST

START_TEST(the_same_damage_reported_with_lower_capacities_shows_less_skill)
{
    struct game game = campaign_start("");
    struct peer peer = peer_greet(game.daemon.address);
    const double capacities[] = {5, 10, 15};
    double skills[3];
    for (int i = 0; i < 3; i++) {
        const char *name = format("player%d", i);
        Pb__PlayerResult *result =
            PLAYER_RESULT(.name = to_send(name), .difficulty = 0.5, .grid_capacity = capacities[i],
                          .attack_capacity = capacities[i]);
        assert_reply(peer_call(&peer, REPORT(.result_id = "1", .enemies = "grunt:16", .party = 16,
                                             LIST(PlayerResult, players, result))),
                     RECORDED);
        skills[i] = profile_of(&game, name)->skill;
    }
    ck_assert_double_lt(skills[0], -0.1);
    ck_assert_close(skills[1], 0);
    ck_assert_double_gt(skills[2], 0.1);
    peer_close(&peer);
    game_end(&game);
}
END_TEST

static void report_at_tempo(struct peer *peer, const char *name, int fight, double difficulty,
                            double tempo)
{
    Pb__PlayerResult *result =
        PLAYER_RESULT(.name = to_send(name), .difficulty = difficulty, .grid_capacity = 10,
                      .attack_capacity = 10, .tempo = tempo);
    assert_reply(peer_call(peer, REPORT(.result_id = to_send(format("%d", fight)),
                                        .enemies = "knight", LIST(PlayerResult, players, result))),
                 RECORDED);
}

/* Each loses just what a stranger would, but one is attacked half as often. */
START_TEST(estimates_do_not_count_on_steerings_help)
{
    struct game game = campaign_start("");
    struct peer peer = peer_greet(game.daemon.address);
    for (int i = 0; i < 30; i++) {
        report_at_tempo(&peer, "unhelped", i, 0.5, 1);
        report_at_tempo(&peer, "helped", i, 0.5, 0.5);
    }
    ck_assert_close(predicted(&game, "unhelped", "knight"), 0.5);
    ck_assert_double_eq_tol(predicted(&game, "helped", "knight"), 2.0 / 3, 0.02);
    peer_close(&peer);
    game_end(&game);
}
END_TEST

START_TEST(a_steered_fight_logs_its_tempo_and_shows_less_skill)
{
    struct game game = campaign_start("");
    const rm_encounter_options ways[] = {{.target = 0.2}, {.target = 0.2, .fixed = true}, {0}};
    const char *const players[] = {"helped", "fixed", "plain"};
    for (int i = 0; i < 3; i++) {
        stage_fight(&game, ways[i], ARGUMENTS(players[i]), 4);
        set_health(&game, ALLY, HERO_HEALTH / 2.0F);
        for (int second = 0; second < 9; second++)
            play(&game, 1000);
        ck_assert_float_eq(rm_capacity_of(game.fight, ALLY)->tempo, i == 0 ? 0.4F : 1);
        close_fight(&game, RM_VICTORY);
    }
    ck_assert_str_eq(query("SELECT player, round(tempo, 1) FROM fight_details ORDER BY player"),
                     "fixed|\nhelped|0.6\nplain|\n");
    double helped = profile_of(&game, "helped")->skill;
    ck_assert_double_lt(helped, profile_of(&game, "fixed")->skill - 0.02);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, skill_sets_the_starting_capacities_within_the_bounds);
    tcase_add_test(tests, skill_sets_nothing_where_adapting_is_off);
    tcase_add_test(tests, a_player_who_leaves_does_not_lower_the_others_capacities);
    tcase_add_test(tests, the_same_damage_with_help_from_dda_shows_less_skill);
    tcase_add_test(tests, the_same_damage_reported_with_lower_capacities_shows_less_skill);
    tcase_add_test(tests, estimates_do_not_count_on_steerings_help);
    tcase_add_test(tests, a_steered_fight_logs_its_tempo_and_shows_less_skill);
}
