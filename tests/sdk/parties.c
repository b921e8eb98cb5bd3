/* Questions about a party: its stage and members go out, and each player's estimate comes back. */
#include <math.h>

#include "sdk/game.h"

static const char *const names[] = {"alice", "bob"};

struct answer {
    double difficulty, wipe_chance, difficulties[3];
    size_t player_count;
};

static struct answer await_answer(struct game *game, rm_event_kind kind)
{
    const rm_event *event = await_event(game, kind);
    struct answer answer = {event->difficulty, event->wipe_chance, {0}, event->player_count};
    ck_assert_uint_le(event->player_count, 3);
    for (size_t i = 0; i < event->player_count; i++) {
        answer.difficulties[i] = event->difficulties[i];
        ck_assert_double_gt(event->uncertainties[i], 0);
    }
    return answer;
}

static struct answer predict(struct game *game, rm_question question)
{
    question.size = sizeof question;
    question.players = names;
    question.player_count = 2;
    question.enemies = "grunt:6";
    ck_assert_ok(rm_predict(game->client, &question, NULL));
    return await_answer(game, RM_EVENT_ESTIMATE);
}

static struct answer generate(struct game *game, rm_wish wish)
{
    wish.size = sizeof wish;
    wish.players = names;
    wish.player_count = 2;
    wish.max_enemies = 100;
    ck_assert_ok(rm_generate(game->client, &wish, NULL));
    return await_answer(game, RM_EVENT_GENERATED);
}

/* Bob is a stranger, and alice has done badly. */
static struct game start_with_weak_alice(void)
{
    const rm_result rout = {sizeof rout, NULL, "alice", "grunt", .difficulty = 0.9};
    struct game game = game_start(patient_options());
    for (int i = 0; i < 4; i++)
        ck_assert_ok(rm_report(game.client, &rout, NULL));
    settle(&game);
    return game;
}

START_TEST(each_of_the_party_has_an_estimate_in_order)
{
    /* Each member is as large as a later release's might be. */
    const struct {
        rm_member known;
        char added[40];
    } members[] = {{{.size = sizeof *members}, "a"},
                   {{.size = sizeof *members}, "b"},
                   {{.size = sizeof *members}, "c"}};
    struct game game = start_with_weak_alice();
    struct answer trio =
        predict(&game, (rm_question){.members = &members[0].known, .member_count = 3});
    ck_assert_uint_eq(trio.player_count, 3);
    ck_assert_double_gt(trio.difficulties[0], trio.difficulties[1]);
    ck_assert_double_eq(trio.difficulties[1], trio.difficulties[2]);
    ck_assert_double_eq_tol(3 * trio.difficulty, trio.difficulties[0] + 2 * trio.difficulties[1],
                            1e-9);
    game_end(&game);
}
END_TEST

START_TEST(the_stage_and_the_members_health_count)
{
    const rm_member wounded[] = {{sizeof *wounded, .start_health = 0.1},
                                 {sizeof *wounded, .start_health = 0.1}};
    struct game game = game_start(patient_options());
    struct answer plain = predict(&game, (rm_question){0});
    ck_assert_double_gt(predict(&game, (rm_question){.stage = "wide"}).difficulty,
                        plain.difficulty);
    ck_assert_double_gt(
        predict(&game, (rm_question){.members = wounded, .member_count = 2}).wipe_chance,
        plain.wipe_chance);
    game_end(&game);
}
END_TEST

START_TEST(a_wish_can_spare_the_weakest_or_cap_a_wipe)
{
    struct game game = start_with_weak_alice();
    struct answer for_mean = generate(&game, (rm_wish){.target = 0.7});
    struct answer for_weakest = generate(&game, (rm_wish){.target = 0.7, .for_weakest = true});
    ck_assert_double_lt(fabs(for_weakest.difficulties[0] - 0.7),
                        fabs(for_mean.difficulties[0] - 0.7));

    double cap = for_mean.wipe_chance / 2;
    ck_assert_double_gt(cap, 0);
    ck_assert_double_le(
        generate(&game, (rm_wish){.target = 0.7, .max_wipe_chance = cap}).wipe_chance, cap);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_of_the_party_has_an_estimate_in_order);
    tcase_add_test(tests, the_stage_and_the_members_health_count);
    tcase_add_test(tests, a_wish_can_spare_the_weakest_or_cap_a_wipe);
}
