/* The caller's allocator, and structs from older and newer callers. */
#include "sdk/game.h"
#include "sdk/ledger.h"

/* Returns the number of swings. */
static int brawl(struct game *game, int frames)
{
    int swings = 0;
    for (int frame = 0; frame < frames; frame++) {
        rm_set_actor(game->fight, HERO, (rm_vec3){0.1F * (float)(frame % 2), 0, 0}, HERO_HEALTH);
        for (rm_id enemy = FIRST; enemy <= FOURTH; enemy++) {
            rm_end_attack(game->fight, enemy);
            rm_set_actor(game->fight, enemy, order_of(game, enemy)->place, 10);
            rm_enemy_hurt(game->fight, enemy, HERO, 1);
            rm_player_hurt(game->fight, HERO, enemy, "strike", 1);
            swings += rm_begin_attack(game->fight, enemy) != NULL;
        }
        play(game, 200);
    }
    return swings;
}

START_TEST(steady_frames_allocate_nothing_and_all_is_given_back)
{
    struct ledger ledger = {0};
    struct game game = game_start(options_with(&ledger));
    open_fight(&game, "wide");
    for (rm_id enemy = FIRST; enemy <= FOURTH; enemy++)
        join(&game, enemy, "grunt", 2, (float)enemy);
    brawl(&game, 50);

    struct ledger warm = ledger;
    ck_assert_int_gt(warm.blocks, 0);
    ck_assert_int_gt(brawl(&game, 300), 50);
    ck_assert_int_eq(ledger.requests, warm.requests);
    ck_assert_int_eq(ledger.blocks, warm.blocks);

    /* An open fight, unread events and an unsent result are all left for rm_disconnect. */
    ck_assert_ok(report(&game, NULL, NULL));
    game_end(&game);
    ck_assert_int_eq(ledger.blocks, 0);
}
END_TEST

/* A game that tries each failed call once more. */
#define ck_assert_ok_at_second_try(call) ck_assert((call) == RM_OK || (call) == RM_OK)

static void fight_through_shortage(struct game *game, const rm_options *options)
{
    game->client = rm_connect(game->daemon.address, options);
    if (!game->client)
        game->client = rm_connect(game->daemon.address, options);
    game->fight = rm_open(game->client, NULL);
    if (!game->fight)
        game->fight = rm_open(game->client, NULL);
    const rm_fact class = {"class", "mage", 0};
    const rm_player alice = {sizeof alice, "alice",           1,
                             HERO_HEALTH,  .context = &class, .context_count = 1};
    ck_assert_ok_at_second_try(rm_add_player_with(game->fight, HERO, &alice));
    play(game, FRAME_MS);
    ck_assert_ok_at_second_try(rm_spawn(game->fight, FIRST, "grunt", (rm_vec3){2, 0, 0}));
    rm_request_attack(game->fight, FIRST);
    play(game, FRAME_MS);
    ck_assert_ptr_nonnull(rm_begin_attack(game->fight, FIRST));
    ck_assert_ok_at_second_try(rm_remove(game->fight, FIRST));
    for (int i = 0; i < 64; i++) /* so many that the result outgrows the room for encoding */
        ck_assert_ok_at_second_try(rm_player_hurt(game->fight, HERO, FIRST, format("%d", i), 5));
    ck_assert_ok_at_second_try(rm_close(game->fight, RM_VICTORY));
    settle(game);
    rm_disconnect(game->client);
}

START_TEST(a_fight_is_recorded_whichever_allocation_fails)
{
    struct game game = {.daemon = daemon_start((struct daemon_options){.rules = rules_path()})};
    struct ledger ledger = {0};
    const rm_options options = options_with(&ledger);
    do {
        ledger = (struct ledger){.refuses = ledger.refuses + 1};
        fight_through_shortage(&game, &options);
        ck_assert_int_eq(ledger.blocks, 0);
        ck_assert_str_eq(stored("SELECT count(*) FROM fight_history WHERE enemies = 'grunt'"),
                         format("%ld", ledger.refuses));
        ck_assert_str_eq(stored("SELECT printf('%g %d', sum(damage), (SELECT count(*) FROM"
                                " fight_context)) FROM fight_damage"),
                         format("%ld %ld", 16 * ledger.refuses, ledger.refuses));
    } while (ledger.requests >= ledger.refuses);
    daemon_stop(&game.daemon, SIGTERM);
}
END_TEST

START_TEST(fields_that_an_older_caller_lacks_take_their_defaults)
{
    const rm_encounter_options older = {
        .size = offsetof(rm_encounter_options, policy), .stage = "solo", .policy = "never read"};
    struct game game = game_start(patient_options());
    game.fight = rm_open(game.client, &older);
    rm_add_player(game.fight, HERO, "alice", HERO_HEALTH);
    play(&game, FRAME_MS);
    ck_assert_int_eq(rm_capacity_of(game.fight, HERO)->grid, 1);
    game_end(&game);
}
END_TEST

START_TEST(fields_that_a_newer_caller_adds_are_passed_over)
{
    const struct {
        rm_result known;
        char added[256];
    } newer = {{.size = sizeof newer, .player = "bob", .enemies = "grunt", .difficulty = 0.25},
               "from a later release"};
    struct game game = game_start(patient_options());
    ck_assert_ok(rm_report(game.client, &newer.known, NULL));
    settle(&game);
    ck_assert_str_eq(stored("SELECT player || difficulty FROM fight_history"), "bob0.25");
    game_end(&game);
}
END_TEST

START_TEST(a_struct_without_its_size_is_refused)
{
    struct game game = game_start(patient_options());
    ck_assert_ptr_null(rm_open(game.client, &(rm_encounter_options){.stage = "solo"}));
    ck_assert_contains(rm_last_error(game.client), "RM_INIT");

    rm_client *unsized = rm_connect(game.daemon.address, &(rm_options){.timeout_ms = 5});
    ck_assert_contains(rm_next_event(unsized)->message, "RM_INIT");
    rm_disconnect(unsized);
    game_end(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, steady_frames_allocate_nothing_and_all_is_given_back);
    tcase_add_test(tests, a_fight_is_recorded_whichever_allocation_fails);
    tcase_add_test(tests, fields_that_an_older_caller_lacks_take_their_defaults);
    tcase_add_test(tests, fields_that_a_newer_caller_adds_are_passed_over);
    tcase_add_test(tests, a_struct_without_its_size_is_refused);
}
