#include "formats/fight_ids.h"
#include "support/suite.h"

#define HEADER "player,enemies,difficulty\n"

static const char *id_of(const char *text, size_t row)
{
    struct problem problem;
    struct fight_log log;
    ck_assert_msg(fight_log_parse(&log, "f", text, strlen(text), &problem), "%s", problem.text);
    ck_assert(fight_ids_fill(&log));
    ck_assert_uint_lt(row, log.count);
    const char *id = format("%s", log.fights[row].id);
    fight_log_free(&log);
    return id;
}

/* Stores hold digests made by earlier releases. */
START_TEST(the_digest_never_changes)
{
    ck_assert_str_eq(id_of(HEADER "ann,brute:2+sniper,0.25\n", 0),
                     "948d66e99cd284990b1dddacf47ece7b");
}
END_TEST

START_TEST(details_and_abandoned_fights_change_no_digest)
{
    const char *plain = HEADER "ann,orc,0.1\nann,orc,0.2\nann,elf,0.3\nann,orc,0.4\n";
    const char *detailed = "date,outcome,stage,start_health,context.floor," HEADER
                           ",quit,,,,ann,orc,0.1\n,abandoned,,,,ann,orc,0.2\n"
                           "2026-12-31,won,cave,0.5,3,ann,elf,0.3\n,lost,,,,ann,orc,0.4\n";
    ck_assert_str_eq(id_of(plain, 2), id_of(detailed, 0));
    ck_assert_str_eq(id_of(plain, 3), id_of(detailed, 1));
}
END_TEST

START_TEST(a_repeated_row_is_a_new_fight)
{
    const char *log = HEADER "ann,orc,0.5\nann,orc,0.5\n";
    ck_assert_str_ne(id_of(log, 0), id_of(log, 1));
}
END_TEST

START_TEST(saving_again_keeps_the_ids)
{
    const char *original = HEADER "ann,orc:2+elf,0.0735\nann,orc,0\n";
    const char *resaved = "Party;Enemies;Player;Difficulty\r\n1;Elf:1+ORC+orc;ann;7,35%\r\n"
                          "1,0;orc;ann;-0\r\n";
    ck_assert_str_eq(id_of(original, 1), id_of(resaved, 1));
}
END_TEST

START_TEST(later_rows_and_other_players_change_nothing)
{
    const char *original = HEADER "ann,orc,0.5\nann,elf,1\n";
    const char *grown = HEADER "abe,orc,1\nann,orc,0.5\nbob,orc,0\nann,elf,1\nann,orc,0\n";
    ck_assert_str_eq(id_of(original, 0), id_of(grown, 1));
    ck_assert_str_eq(id_of(original, 1), id_of(grown, 3));
}
END_TEST

START_TEST(every_value_so_far_counts)
{
    const char *id = id_of(HEADER "ann,orc,0.5\nann,elf,1\n", 1);
    ck_assert_str_ne(id, id_of(HEADER "ann,orc,0.6\nann,elf,1\n", 1));
    ck_assert_str_ne(id, id_of(HEADER "ann,orc:2,0.5\nann,elf,1\n", 1));
    ck_assert_str_ne(id, id_of(HEADER "ann,orc:1@2,0.5\nann,elf,1\n", 1));
    ck_assert_str_ne(id, id_of("party," HEADER "2,ann,orc,0.5\n1,ann,elf,1\n", 1));
}
END_TEST

START_TEST(a_written_id_is_kept_and_may_repeat_on_an_equal_row)
{
    const char *log = "id," HEADER "007,ann,orc,1\n007,ann,ORC,1.0\n,ann,elf,1\n";
    ck_assert_str_eq(id_of(log, 0), "007");
    ck_assert_str_eq(id_of(log, 1), "007");
    ck_assert_uint_eq(strlen(id_of(log, 2)), 32);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_digest_never_changes);
    tcase_add_test(tests, details_and_abandoned_fights_change_no_digest);
    tcase_add_test(tests, a_repeated_row_is_a_new_fight);
    tcase_add_test(tests, saving_again_keeps_the_ids);
    tcase_add_test(tests, later_rows_and_other_players_change_nothing);
    tcase_add_test(tests, every_value_so_far_counts);
    tcase_add_test(tests, a_written_id_is_kept_and_may_repeat_on_an_equal_row);
}
