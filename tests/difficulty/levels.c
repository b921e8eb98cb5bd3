/* Levels and tags in estimates, results, generated groups and logs. */
#include <math.h>
#include <stdio.h>

#include "campaign.h"
#include "engine/random.h"
#include "logs.h"

#define WISH(...) ((rm_wish){.size = sizeof(rm_wish), __VA_ARGS__})

/* The veteran has the numbers of a grunt of level 5. */
#define RULES                                                                                \
    "enemies:\n"                                                                             \
    "  grunt: {health: 8, level: 3, per_level: {health: 2, damage: 1.5}, tags: [foot]}\n"    \
    "  veteran: {health: 32, attacks: [{use: strike, damage: 2.25}], tags: [Foot, elite]}\n" \
    "  elite: {health: 5}\n"

static struct game start(void)
{
    return game_start_under(scratch_file("rules.yaml", RULES), patient_options());
}

static const char *refusal_of(struct game *game, rm_wish wish)
{
    ck_assert_ok(rm_generate(game->client, &wish, NULL));
    return await_event(game, RM_EVENT_ERROR)->message;
}

static const rm_event *generate(struct game *game, rm_wish wish)
{
    ck_assert_ok(rm_generate(game->client, &wish, NULL));
    return await_event(game, RM_EVENT_GENERATED);
}

START_TEST(a_level_is_worth_its_health_times_its_damage)
{
    struct game game = start();
    double veterans = predicted(&game, "ann", "veteran:2");
    double grunt = predicted(&game, "ann", "grunt");
    ck_assert_double_eq_tol(predicted(&game, "ann", "grunt:2@5"), veterans, 1e-6);
    ck_assert_close(predicted(&game, "ann", "grunt:1@3"), grunt);
    ck_assert_double_lt(predicted(&game, "ann", "grunt:1@1"), grunt / 5);
    ck_assert_close(predicted(&game, "ann", "veteran:2@900"), veterans);
    ck_assert_close(predicted(&game, "ann", "grunt:1000000@1000"), 1);
    game_end(&game);
}
END_TEST

START_TEST(a_result_keeps_the_levels_of_enemies_that_left_before_a_resume)
{
    struct game game = start();
    open_fight(&game, "");
    ck_assert_ok(rm_spawn_at_level(game.fight, FIRST, "grunt", ORIGIN, 12));
    ck_assert_ok(rm_spawn_at_level(game.fight, SECOND, "grunt", ORIGIN, 12));
    ck_assert_ok(rm_spawn_at_level(game.fight, THIRD, "grunt", ORIGIN, 4));
    ck_assert_ok(rm_spawn(game.fight, FOURTH, "grunt", ORIGIN));
    play(&game, FRAME_MS);
    ck_assert_ok(rm_remove(game.fight, FIRST));
    ck_assert_ok(rm_remove(game.fight, THIRD));
    play(&game, FRAME_MS);
    cut_link(&game);
    relay_mend(game.relay);
    await_event(&game, RM_EVENT_OPENED);
    play(&game, FRAME_MS);
    close_fight(&game, RM_VICTORY);
    ck_assert_str_eq(stored("SELECT enemies FROM fight_history"), "grunt+grunt:1@4+grunt:2@12");
    game_end(&game);
}
END_TEST

START_TEST(a_generated_group_is_of_the_level_that_is_asked_for)
{
    struct game game = start();
    rm_wish wish = WISH(.target = predicted(&game, "ann", "grunt:4@2"), .limits = "grunt:9@2",
                        .allowed = ARGUMENTS("grunt"), .allowed_count = 1,
                        .players = ARGUMENTS("ann"), .player_count = 1);
    const rm_event *answer = generate(&game, wish);
    ck_assert_str_eq(answer->group->enemies, "grunt:4@2");
    ck_assert_str_eq(answer->group->spawns[3], "grunt");
    ck_assert_close(answer->difficulty, wish.target);

    fought(&game, "ann", "grunt:3@2+grunt", wish.target, 1);
    wish.target = predicted(&game, "ann", "grunt:4@2");
    ck_assert_str_ne(generate(&game, wish)->group->enemies, "grunt:4@2");

    wish.required = "grunt:1@3";
    ck_assert_contains(refusal_of(&game, wish), "\"grunt\" is given two levels");
    ck_assert_contains(refusal_of(&game, WISH(.target = 0.5, .required = "grunt@3")),
                       "a level comes after a count");
    game_end(&game);
}
END_TEST

static const char *everyone_allowed_by(struct game *game, const char *name)
{
    return generate(game, WISH(.target = 1, .limits = "grunt+veteran+elite",
                               .allowed = ARGUMENTS(name, name), .allowed_count = 2))
        ->group->enemies;
}

START_TEST(a_tag_allows_its_family_unless_a_type_has_that_name)
{
    struct game game = start();
    ck_assert_str_eq(everyone_allowed_by(&game, "FOOT"), "grunt+veteran");
    ck_assert_str_eq(everyone_allowed_by(&game, "elite"), "elite");
    ck_assert_contains(refusal_of(&game, WISH(.target = 1, .required = "foot")), "that is a tag");
    ck_assert_contains(refusal_of(&game, WISH(.target = 1, .allowed = ARGUMENTS("foot", "horse"),
                                              .allowed_count = 2)),
                       "no enemy type \"horse\", and no such tag");
    game_end(&game);
}
END_TEST

/* Grunts of levels 20 to 22, against parties that match them. */
static void write_high_level_log(void)
{
    struct random random = {1};
    FILE *file = fopen(scratch_path("log.csv"), "w");
    ck_assert_ptr_nonnull(file);
    fputs("player,enemies,party,difficulty\n", file);
    for (int i = 0; i < 500; i++) {
        uint32_t count = 1 + random_below(&random, 3);
        uint32_t level = 20 + random_below(&random, 3);
        double party = pow(3, 19) * random_between(&random, 0.5, 2);
        double strength = count * pow(3, level - 3);
        fprintf(file, "ann,grunt:%u@%u,%.0f,%.4f\n", count, level, party,
                strength / (strength + party));
    }
    ck_assert_int_eq(fclose(file), 0);
}

START_TEST(a_fit_weighs_levels_by_the_rulebook)
{
    write_high_level_log();
    scratch_file("rules.yaml", RULES);
    ck_assert_contains(failed(ringmaster("fit", "log.csv")),
                       "log.csv:2:5: 'grunt' has a level, so give --rules");
    ck_assert_contains(
        failed(ringmaster("fit", "log.csv", "--rules", project_path("examples/starter.yaml"))),
        "the rulebook has no such enemy");
    const char *errors = succeeded(
        ringmaster("evaluate", "--train", "log.csv", "--test", "log.csv", "--rules", "rules.yaml"));
    ck_assert_double_lt(rmse_of(errors, "static"), 0.005);

    succeeded(ringmaster("fit", "log.csv", "--rules", "rules.yaml"));
    struct game game =
        game_start_under(scratch_file("rules.yaml", RULES "difficulty: {baseline: baseline.yaml}"),
                         patient_options());
    ck_assert_double_eq_tol(
        estimate_for(&game, ARGUMENTS("bo"), "grunt:1@21", pow(3, 19))->baseline, 0.25, 0.01);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_level_is_worth_its_health_times_its_damage);
    tcase_add_test(tests, a_result_keeps_the_levels_of_enemies_that_left_before_a_resume);
    tcase_add_test(tests, a_generated_group_is_of_the_level_that_is_asked_for);
    tcase_add_test(tests, a_tag_allows_its_family_unless_a_type_has_that_name);
    tcase_add_test(tests, a_fit_weighs_levels_by_the_rulebook);
}
