/* The table of scripts/skill-gap: how far adapting evens out five levels of skill. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/tool.h"

enum {
    LEVELS = 5
};

struct row {
    double lost[LEVELS], gap;
};

static struct row row_of(const char *table, const char *title)
{
    const char *heading = format("| %s |", title);
    char *at = strstr(table, heading);
    ck_assert_msg(at, "no %s in %s", title, table);
    at += strlen(heading) - strlen(" |");
    struct row row;
    for (int i = 0; i < LEVELS; i++)
        row.lost[i] = strtod(at + strlen(" |"), &at);
    row.gap = strtod(at + strlen(" |"), NULL);
    return row;
}

START_TEST(steering_halves_the_gap_and_generation_closes_three_quarters_of_it)
{
    const char *table =
        succeeded(run_command(ARGUMENTS(project_path("scripts/skill-gap"), BUILD_ROOT)));
    fputs(table, stdout);
    struct row unadapted = row_of(table, "None");
    struct row steered = row_of(table, "DDA alone");
    struct row generated = row_of(table, "DDA and generation");
    ck_assert_double_le(steered.gap, unadapted.gap / 2);
    ck_assert_double_eq_tol(steered.lost[0], 0.5, 0.03);
    ck_assert_double_gt(steered.lost[LEVELS - 1], unadapted.lost[LEVELS - 1]);
    ck_assert_double_le(generated.gap, unadapted.gap / 4);
    for (int i = 0; i < LEVELS; i++)
        ck_assert_double_eq_tol(generated.lost[i], 0.5, 0.05);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 570); /* its 8,000 fights are slow under sanitizers */
    tcase_add_test(tests, steering_halves_the_gap_and_generation_closes_three_quarters_of_it);
}
