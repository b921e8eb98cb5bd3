/* The work of the worst frames, as the engine counts it. worst_bench.c times the same ones. */
#include "scale/bare_link.h"
#include "scale/worst.h"
#include "support/suite.h"

#define EFFORT_PER_TURN ((size_t)4096)

/* The test fails if that is past the bound. */
static size_t most_effort_in(const struct trial *trial)
{
    struct rulebook *rules = worst_rulebook(trial->needs_many_types ? MOST_TYPES : 0);
    struct bare_link link = bare_link_open(rules);
    struct horde *horde = horde_new(bare_link_call, &link);
    trial->play(horde, 10);
    horde_free(horde);
    bare_link_close(&link);
    rulebook_release(rules);
    ck_assert_msg(link.most_effort <= 20 * EFFORT_PER_TURN, "%s: %zu", trial->name,
                  link.most_effort);
    return link.most_effort;
}

/* It costs a connection more than its turn, so the other connections come next. */
START_TEST(seating_a_crowd_is_bounded_and_charged)
{
    for (const struct trial *trial = crowd_trials; trial->name; trial++)
        ck_assert_msg(most_effort_in(trial) >= EFFORT_PER_TURN, "%s", trial->name);
}
END_TEST

START_TEST(work_on_a_map_is_bounded)
{
    for (const struct trial *trial = map_trials; trial->name; trial++)
        most_effort_in(trial);
}
END_TEST

START_TEST(work_on_packs_and_pets_is_bounded)
{
    for (const struct trial *trial = pack_trials; trial->name; trial++)
        most_effort_in(trial);
}
END_TEST

START_TEST(work_on_the_largest_maps_is_bounded)
{
    for (const struct trial *trial = vast_trials; trial->name; trial++)
        most_effort_in(trial);
}
END_TEST

START_TEST(long_searches_share_a_bounded_memory)
{
    struct rulebook *rules = worst_rulebook(0);
    struct bare_link link = bare_link_open(rules);
    struct horde *horde = horde_new(bare_link_call, &link);
    line_a_tunnelled_bank(horde, 128);
    size_t most = 0;
    for (int frame = 0; frame < 300; frame++) {
        horde->now_ms -= FRAME_MS - 1; /* so that none is freed for its age */
        horde_step(horde);
        most = bare_link_bytes(&link) > most ? bare_link_bytes(&link) : most;
    }
    ck_assert_uint_gt(most, 60 << 20);
    ck_assert_uint_lt(most, 72 << 20);
    horde_free(horde);
    bare_link_close(&link);
    rulebook_release(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, seating_a_crowd_is_bounded_and_charged);
    tcase_add_test(tests, work_on_a_map_is_bounded);
    tcase_add_test(tests, work_on_packs_and_pets_is_bounded);
    tcase_add_test(tests, work_on_the_largest_maps_is_bounded);
    tcase_add_test(tests, long_searches_share_a_bounded_memory);
}
