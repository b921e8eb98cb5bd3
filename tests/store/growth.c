/* The work of recording a fight, counted in steps of SQLite's virtual machine. */
#include <stdio.h>

#include "engine/random.h"
#include "on_sqlite.h"

static long steps;

static int count_step(void *context)
{
    (void)context;
    steps++;
    return 0;
}

/* SQLite calls this for every connection that is opened, which is how it reaches the store's. */
static int watch_connection(sqlite3 *connection, char **error, const sqlite3_api_routines *api)
{
    (void)error, (void)api;
    sqlite3_progress_handler(connection, 1, count_step, NULL);
    return SQLITE_OK;
}

/* Each group is new to the store, so the fights differ only in what came before them. */
static long steps_to_record(struct store *store, int number)
{
    struct random random = {number};
    struct fact fact = {"floor", .number = number};
    struct harm harm = {"brute", "smash", 0.5, false};
    struct fight_result fight =
        fight_of("alice", format("%d", number),
                 format("brute:%d+sniper:%d", 1 + number % 50, 1 + number / 50),
                 random_between(&random, 0, 1));
    fight.players[0].context = (struct context){.facts = &fact, .count = 1};
    fight.players[0].harms = &harm;
    fight.players[0].harm_count = 1;
    long before = steps;
    ck_assert(record(store, fight));
    return steps - before;
}

START_TEST(the_two_thousandth_fight_is_no_more_work_than_the_twentieth)
{
    char error[512];
    struct difficulty_model model = test_model();
    model.learner = LEARNER_ADAPTIVE;
    sqlite3_auto_extension((void (*)(void))watch_connection);
    struct store *store = store_open(":memory:", &model, error, sizeof error);
    ck_assert_msg(store, "%s", error);

    long early = 0;
    long late = 0;
    for (int number = 1; number <= 2000; number++) {
        late = steps_to_record(store, number);
        if (number == 20)
            early = late;
    }
    printf("fight 20 takes %ld steps, and fight 2000 takes %ld\n", early, late);
    ck_assert_int_gt(early, 100);
    ck_assert_int_le(late, early);
    store_close(store);
    sqlite3_reset_auto_extension();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_two_thousandth_fight_is_no_more_work_than_the_twentieth);
}
