/* The table of scripts/pacing: 20 minutes of a level, for five levels of skill. */
#include <stdio.h>
#include <stdlib.h>

#include "tool.h"

#define SEEDS "2"
#define REST_S 30

enum column {
    PEAKS = 3,
    ALTERNATE = 5,
    SHORTEST_REST,
    SHORTEST_CALM,
    SPAWNED,
    IN_SIGHT,
    LOSS_PER_PEAK = 12,
};

static const char *row_of(const char *table, const char *spawns, const char *evades)
{
    const char *row = strstr(table, format("| %s", spawns));
    const char *cell = row ? strstr(row, format("| %s |", evades)) : NULL;
    ck_assert_msg(cell, "no %s at %s in %s", spawns, evades, table);
    while (cell[-1] != '\n')
        cell--;
    return cell;
}

static double cell_of(const char *row, enum column column)
{
    for (int i = 0; i < (int)column; i++)
        row = strchr(row, '|') + 1;
    return strtod(row, NULL);
}

START_TEST(the_director_paces_every_player_alike)
{
    const char *table =
        succeeded(run_command(ARGUMENTS(project_path("scripts/pacing"), BUILD_ROOT, SEEDS)));
    fputs(table, stdout);
    for (int percent = 0; percent <= 80; percent += 20) {
        const char *row = row_of(table, "Director", format("%d%%", percent));
        ck_assert_double_ge(cell_of(row, PEAKS), 10);
        ck_assert_double_eq(cell_of(row, ALTERNATE), strtod(SEEDS, NULL));
        ck_assert_double_ge(cell_of(row, SHORTEST_REST), REST_S);
        ck_assert_double_ge(cell_of(row, SHORTEST_CALM), REST_S);
        ck_assert_double_eq(cell_of(row, IN_SIGHT), 0);
    }
    double gap = cell_of(row_of(table, "Director", "Gap"), LOSS_PER_PEAK);
    ck_assert_msg(gap > 0 && gap <= 0.15, "the gap is %g", gap);

    /* Or else the comparison is unfair, and the script needs another timer. */
    double directed = cell_of(row_of(table, "Director", "40%"), SPAWNED);
    ck_assert_double_eq_tol(cell_of(row_of(table, "Timer", "40%"), SPAWNED), directed,
                            0.15 * directed);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 570); /* it is slow under sanitizers */
    tcase_add_test(tests, the_director_paces_every_player_alike);
}
