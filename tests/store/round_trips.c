/* What a batch of results asks of PostgreSQL, as a relay counts it. */
#include <utlist.h>

#include "on_postgresql.h"
#include "store/relay.h"
#include "worker/worker.h"

enum {
    BATCH = 128,
};

static struct relay relay;

static struct store *open_relayed_store(bool is_pooled)
{
    struct postgres server =
        is_pooled ? pgbouncer_start(test_server(), "transaction", 1) : *test_server();
    relay_start(&relay, &server, 0);
    test_server()->url = relay.url;
    struct difficulty_model model = test_model();
    model.learner = LEARNER_ADAPTIVE;
    return open_store_with(&model);
}

static struct fight_result detailed_fight(const char *id, int number, int party_size)
{
    static struct fact facts[] = {{"class", .word = "mage"}, {"floor", .number = 3}};
    static struct harm harms[] = {{"brute", "smash", 0.1, false}, {"grunt", "", 0.2, true}};
    struct fight_result fight = fight_of(NULL, id, format("brute+grunt:%d", 1 + number % 9), 0);
    for (int i = 0; i < party_size; i++) {
        add_player(&fight, format("player %d", number * party_size + i), 0.5);
        fight.players[i].context = (struct context){.facts = facts, .count = 2};
        fight.players[i].harms = harms;
        fight.players[i].harm_count = 2;
    }
    return fight;
}

/* Each result has players of its own. The relay's counts start again. */
static void record_batch(struct store *store, const char *id, int party_size)
{
    static struct job jobs[BATCH];
    struct job *list = NULL;
    for (int i = 0; i < BATCH; i++) {
        jobs[i] = (struct job){.kind = JOB_RECORD, .fight = detailed_fight(id, i, party_size)};
        DL_APPEND(list, &jobs[i]);
    }
    relay.round_trips = relay.statements = 0;
    struct worker *worker = worker_start(store, NULL, NULL);
    worker_submit(worker, list);
    worker_stop(worker);
    for (int i = 0; i < BATCH; i++) {
        ck_assert_msg(!jobs[i].failed && !jobs[i].already_known, "%s", jobs[i].failure);
        free_fight(&jobs[i].fight);
    }
}

START_TEST(a_full_batch_takes_seven_round_trips)
{
    struct store *store = open_relayed_store(_i);
    record_batch(store, "with new players and groups", 1);
    ck_assert_int_le(relay.round_trips, 11); /* two of them to prepare statements */
    record_batch(store, "with the same again", 1);
    ck_assert_int_eq(relay.round_trips, 7);
    ck_assert_int_le(relay.statements, 23);
    ck_assert_query("SELECT count(*) FROM fight_damage", format("%d", 2 * 2 * BATCH));
    store_close(store);
}
END_TEST

/* Each player takes one of the server's locks, of which it has only so many. */
START_TEST(a_commit_holds_no_more_players_for_their_being_in_parties)
{
    struct store *store = open_relayed_store(false);
    admin_run("ALTER TABLE receipts ADD commit_id bigint DEFAULT txid_current()");
    record_batch(store, "1", 4);
    ck_assert_query("SELECT count(*) FROM receipts GROUP BY commit_id", "128;128;128;128");
    store_close(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_full_batch_takes_seven_round_trips, 0, 2);
    tcase_add_test(tests, a_commit_holds_no_more_players_for_their_being_in_parties);
}
