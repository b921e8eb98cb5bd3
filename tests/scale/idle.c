/* What idle enemies add to a continuous encounter, as the engine counts its work. idle_bench.c
 * times the same levels. */
#include "scale/open_level.h"
#include "support/suite.h"

#define FRAMES 300

/* Against one idle enemy, since the first brain raises what every actor is charged. */
START_TEST(a_thousand_idle_enemies_at_most_double_the_work)
{
    static const char *const types[] = {"grunt", "guard", "orc"};
    struct open_level level = {.is_lively = _i & 4, .has_map = _i & 2, .players = _i & 1 ? 4 : 1};
    for (int i = 0; i < 3; i++) {
        level.idle_type = types[i];
        level.idle = 1;
        size_t few = play_open_level(level, FRAMES).effort;
        level.idle = 1000;
        size_t many = play_open_level(level, FRAMES).effort;
        ck_assert_msg(many <= 2 * few, "%s: %zu against %zu", types[i], many, few);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_thousand_idle_enemies_at_most_double_the_work, 0, 8);
}
