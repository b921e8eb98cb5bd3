/* Generate, as a game and the command see it. */
#include "campaign.h"
#include "engine/numbers.h"

#define WISH(...) ((rm_wish){.size = sizeof(rm_wish), __VA_ARGS__})
#define ONLY(type) .allowed = ARGUMENTS(type), .allowed_count = 1
#define FOR(player) .players = ARGUMENTS(player), .player_count = 1

static const rm_event *generate(struct game *game, rm_wish wish)
{
    ck_assert_ok(rm_generate(game->client, &wish, NULL));
    return await_event(game, RM_EVENT_GENERATED);
}

static const char *group_for(struct game *game, rm_wish wish)
{
    return format("%s", generate(game, wish)->group->enemies);
}

START_TEST(a_seed_picks_among_the_groups_that_fit)
{
    struct game game = campaign_start("");
    const char *first = group_for(&game, WISH(.target = 0.5, .party = 10));
    int others = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        const rm_wish wish = WISH(.target = 0.5, .party = 10, .seed = seed);
        const char *group = group_for(&game, wish);
        ck_assert_str_eq(group_for(&game, wish), group);
        ck_assert_double_eq_tol(estimate_for(&game, ARGUMENTS("new"), group, 10)->difficulty, 0.5,
                                0.02);
        others += strcmp(group, first) != 0;
    }
    ck_assert_int_ge(others, 5);
    campaign_restart(&game, "");
    ck_assert_str_eq(group_for(&game, WISH(.target = 0.5, .party = 10)), first);
    game_end(&game);
}
END_TEST

START_TEST(a_named_target_is_met_for_the_party_that_is_named)
{
    struct game game = campaign_start("targets: {brutal: 0.8, easy: 0.2}");
    fought(&game, "ann", "knight+ogre", 0.1, 10);
    fought(&game, "bo", "sniper", 0.5, 4);
    const char *const *party = ARGUMENTS("ann", "bo");
    const struct {
        const char *name;
        double target;
    } targets[] = {{"BRUTAL", 0.8}, {"easy", 0.2}, {"hard", 0.6}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const rm_event *answer = generate(&game, WISH(.players = party, .player_count = 2,
                                                      .party = 2, .target_name = targets[i].name));
        double difficulty = answer->difficulty;
        ck_assert(answer->group->on_target);
        ck_assert_double_eq(answer->group->target, targets[i].target);
        ck_assert_double_eq_tol(difficulty, targets[i].target, 0.02);
        const char *group = format("%s", answer->group->enemies);
        ck_assert_close(estimate_for(&game, party, group, 2)->difficulty, difficulty);
    }
    game_end(&game);
}
END_TEST

START_TEST(a_target_out_of_reach_gives_the_nearest_group_within_the_constraints)
{
    struct game game = campaign_start("");
    const struct {
        rm_wish wish;
        const char *group;
        size_t spawns;
    } cases[] = {
        {WISH(.target = 0), "grunt", 1},
        {WISH(.target = 0, ONLY("knight")), "knight", 1},
        {WISH(.target = 0, .required = "ogre+sniper:2"), "ogre+sniper:2", 3},
        {WISH(.target = 1, .party = 100), "ogre:12", 12},
        {WISH(.target = 1, .party = 100, .max_enemies = 3), "ogre:3", 3},
        {WISH(.target = 1, .party = 100, .limits = "ogre:2+knight"), "knight+ogre:2+sniper:9", 12},
        {WISH(.target = 1, .party = 100, ONLY("grunt"), .required = "ogre"), "grunt:11+ogre", 12},
        {WISH(.target = 1, .party = 100, ONLY("grunt"), .limits = "grunt:4"), "grunt:4", 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const rm_group *group = generate(&game, cases[i].wish)->group;
        ck_assert_str_eq(group->enemies, cases[i].group);
        ck_assert_uint_eq(group->spawn_count, cases[i].spawns);
        ck_assert_contains(group->enemies, group->spawns[group->spawn_count - 1]);
        ck_assert(!group->on_target);
    }
    game_end(&game);
}
END_TEST

START_TEST(a_players_latest_groups_are_not_repeated)
{
    struct game game = campaign_start("no_repeat: 2");
    static const char *const turns[] = {"grunt", "grunt:2", "grunt:3", "grunt"};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        ck_assert_str_eq(group_for(&game, WISH(FOR("ann"), ONLY("grunt"))), turns[i]);
        fought(&game, "ann", turns[i], 0.3, 1);
    }
    ck_assert_str_eq(group_for(&game, WISH(FOR("bo"), ONLY("grunt"))), "grunt");
    /* A repeat is better than no fight. */
    ck_assert_str_eq(group_for(&game, WISH(FOR("ann"), ONLY("grunt"), .max_enemies = 1)), "grunt");
    game_end(&game);
}
END_TEST

START_TEST(each_contradiction_is_named)
{
    struct game game = campaign_start("");
    const struct {
        rm_wish wish;
        rm_status status;
        const char *message;
    } cases[] = {
        {WISH(.target = 1.5), RM_ERROR_INVALID, "target is 1.5"},
        {WISH(.party = -1), RM_ERROR_INVALID, "party"},
        {WISH(.max_enemies = 1025), RM_ERROR_INVALID, "max_enemies"},
        {WISH(.target_name = "epic"), RM_ERROR_UNKNOWN_NAME, "no target \"epic\""},
        {WISH(ONLY("imp")), RM_ERROR_UNKNOWN_NAME, "no enemy type \"imp\""},
        {WISH(.required = "imp"), RM_ERROR_UNKNOWN_NAME, "no enemy type \"imp\""},
        {WISH(.limits = "imp:2"), RM_ERROR_UNKNOWN_NAME, "no enemy type \"imp\""},
        {WISH(.required = "grunt:13"), RM_ERROR_INVALID, "13 enemies are required, but at most 12"},
        {WISH(.required = "ogre:3", .limits = "ogre:2"), RM_ERROR_INVALID, "its limit is 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_ok(rm_generate(game.client, &cases[i].wish, NULL));
        const rm_event *refusal = await_event(&game, RM_EVENT_ERROR);
        ck_assert_contains(refusal->message, cases[i].message);
        ck_assert_int_eq(refusal->status, cases[i].status);
    }
    game_end(&game);
}
END_TEST

START_TEST(the_command_prints_a_group_and_says_when_it_misses)
{
    struct game game = campaign_start("");
    const char *server = game.daemon.address;
    ck_assert_contains(succeeded(ringmaster("generate", "hard", "--party", "9", "--seed", "7",
                                            "--server", server)),
                       group_for(&game, WISH(.target = 0.6, .party = 9, .seed = 7)));
    const char *miss = succeeded(ringmaster("generate", "1", "--party", "99", "--allow",
                                            "ogre+sniper", "--limit", "ogre", "--require", "grunt",
                                            "--max-enemies", "4", "--server", server));
    ck_assert_contains(miss, "grunt+ogre+sniper:2\n");
    ck_assert_contains(miss, "the nearest to 1 that is allowed");
    ck_assert_contains(failed(ringmaster("generate", "epic", "--server", server)),
                       "only easy, hard, normal");
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_seed_picks_among_the_groups_that_fit);
    tcase_add_test(tests, a_named_target_is_met_for_the_party_that_is_named);
    tcase_add_test(tests, a_target_out_of_reach_gives_the_nearest_group_within_the_constraints);
    tcase_add_test(tests, a_players_latest_groups_are_not_repeated);
    tcase_add_test(tests, each_contradiction_is_named);
    tcase_add_test(tests, the_command_prints_a_group_and_says_when_it_misses);
}
