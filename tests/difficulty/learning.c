/* What the adaptive learner makes of the results that a game sends. */
#include <stdio.h>
#include <stdlib.h>

#include "campaign.h"

START_TEST(five_thrown_fights_move_the_estimate_by_at_most_three_tenths)
{
    struct game game = campaign_start("");
    ck_assert_close(predicted(&game, "ann", "knight"), 0.5);
    fought(&game, "ann", "knight", 1, 5);
    double moved = predicted(&game, "ann", "knight") - 0.5;
    printf("five thrown fights move the estimate by %.3f\n", moved);
    ck_assert_double_gt(moved, 0.1);
    ck_assert_double_le(moved, 0.3);
    game_end(&game);
}
END_TEST

START_TEST(uncertainty_shrinks_as_the_estimate_settles)
{
    struct game game = campaign_start("");
    double first = estimate_for(&game, ARGUMENTS("ann"), "knight", 1)->uncertainty;
    double last = first;
    for (int i = 0; i < 4; i++) {
        fought(&game, "ann", "knight", 0.3, 5);
        double now = estimate_for(&game, ARGUMENTS("ann"), "knight", 1)->uncertainty;
        ck_assert_double_lt(now, last);
        last = now;
    }
    ck_assert_double_lt(last, first / 2);
    ck_assert_double_eq_tol(predicted(&game, "ann", "knight"), 0.3, 0.03);
    game_end(&game);
}
END_TEST

START_TEST(a_weakness_against_one_type_is_learned)
{
    struct game game = campaign_start("");
    for (int i = 0; i < 30; i++) {
        fought(&game, "ann", "sniper", 0.7, 1);
        fought(&game, "ann", "knight", 0.5, 1);
    }
    /* To a stranger, a sniper is the easier by far. */
    ck_assert_double_lt(predicted(&game, "bo", "sniper"), predicted(&game, "bo", "knight") - 0.1);
    ck_assert_double_gt(predicted(&game, "ann", "sniper"), predicted(&game, "ann", "knight"));

    const rm_profile *ann = profile_of(&game, "ann");
    ck_assert_uint_eq(ann->edge_count, 2);
    ck_assert_str_eq(ann->enemies[1], "sniper");
    ck_assert_double_lt(ann->edges[1], ann->edges[0] - 0.5);
    game_end(&game);
}
END_TEST

START_TEST(a_shared_fight_teaches_about_each_player_and_a_party_is_their_mean)
{
    struct game game = campaign_start("");
    stage_fight(&game, ON_STAGE("plain"), ARGUMENTS("ann", "bo"), 4);
    set_health(&game, ALLY + 1, 1);
    play(&game, FRAME_MS);
    close_fight(&game, RM_VICTORY);
    ck_assert_str_eq(query("SELECT player, party, round(difficulty, 2) FROM fight_history"
                           " ORDER BY player"),
                     "ann|2.0|0.0\nbo|2.0|0.95\n");

    double ann = estimate_for(&game, ARGUMENTS("ann"), "grunt:4", 2)->difficulty;
    double bo = estimate_for(&game, ARGUMENTS("bo"), "grunt:4", 2)->difficulty;
    ck_assert_double_lt(ann, 0.48);
    ck_assert_double_gt(bo, 0.52);
    const rm_event *party = estimate_for(&game, ARGUMENTS("ann", "bo", "new"), "grunt:4", 2);
    const double *own = party->difficulties;
    ck_assert_close(party->baseline, 0.25); /* each takes a third of the blows */
    ck_assert_uint_eq(party->player_count, 3);
    ck_assert_close(own[0] / (1 - own[0]), ann / (1 - ann) / 3);
    ck_assert_close(own[1] / (1 - own[1]), bo / (1 - bo) / 3);
    ck_assert_close(own[2], 0.25);
    ck_assert_close(party->difficulty, (own[0] + own[1] + own[2]) / 3);
    ck_assert_uint_eq(party->fights, 0);
    game_end(&game);
}
END_TEST

START_TEST(a_new_baseline_keeps_what_is_known)
{
    struct game game = campaign_start("");
    fought(&game, "ann", "knight+sniper", 0.2, 40);
    double before = estimate_for(&game, ARGUMENTS("ann"), "knight+sniper", 1)->difficulty;

    /* One baseline that agrees with her fights, and one far harder. */
    scratch_file("new.yaml", _i ? "{intercept: -2.485, strength_slope: 1, party_slope: -1,"
                                  " count_slope: 0, strengths: {knight: 1, sniper: 2}}"
                                : "{intercept: 1, strength_slope: 1, party_slope: -1,"
                                  " count_slope: 0, strengths: {knight: 1, sniper: 2}}");
    campaign_restart(&game, "baseline: new.yaml");
    const rm_event *estimate = estimate_for(&game, ARGUMENTS("ann"), "knight+sniper", 1);
    ck_assert_double_eq_tol(estimate->baseline, _i ? 0.2 : 0.891, 0.001);
    ck_assert_double_eq_tol(estimate->difficulty, before, 0.06);
    ck_assert_uint_eq(estimate->fights, 40);
    game_end(&game);
}
END_TEST

static int count_cells_equal_to_predictions(struct game *game)
{
    char *rows = strdup(query("SELECT player, enemies, party, estimate FROM player_matrix"));
    int cells = 0;
    for (const char *player = strtok(rows, "|"); player; player = strtok(NULL, "|"), cells++) {
        const char *enemies = strtok(NULL, "|");
        double party = strtod(strtok(NULL, "|"), NULL);
        double estimate = strtod(strtok(NULL, "\n"), NULL);
        ck_assert_close(estimate_for(game, ARGUMENTS(player), enemies, party)->difficulty,
                        estimate);
    }
    free(rows);
    return cells;
}

START_TEST(the_matrix_view_equals_predictions)
{
    struct game game = campaign_start("");
    fought(&game, "ann", "grunt:3+sniper", 0.1, 8);
    fought(&game, "ann", "ogre+knight+sniper:2", 0.4, 3);
    fought(&game, "bo", "sniper+grunt", 0.95, 8);
    stage_fight(&game, ON_STAGE("default"), ARGUMENTS("ann", "bo"), 40);
    play(&game, 1000);
    close_fight(&game, RM_VICTORY);
    ck_assert_str_eq(query("SELECT count(*) FROM abilities WHERE abs(usual_pressure) > 0.01"),
                     "2\n");
    ck_assert_int_eq(count_cells_equal_to_predictions(&game), 5);

    scratch_file("new.yaml", "{intercept: -1, strength_slope: 0.7, party_slope: -2,"
                             " count_slope: 0.1, strengths: {grunt: 3, sniper: 1}}");
    campaign_restart(&game, "baseline: new.yaml");
    ck_assert_int_eq(count_cells_equal_to_predictions(&game), 5);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, five_thrown_fights_move_the_estimate_by_at_most_three_tenths);
    tcase_add_test(tests, uncertainty_shrinks_as_the_estimate_settles);
    tcase_add_test(tests, a_weakness_against_one_type_is_learned);
    tcase_add_test(tests, a_shared_fight_teaches_about_each_player_and_a_party_is_their_mean);
    tcase_add_loop_test(tests, a_new_baseline_keeps_what_is_known, 0, 2);
    tcase_add_test(tests, the_matrix_view_equals_predictions);
}
