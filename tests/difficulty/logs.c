#include "logs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/numbers.h"
#include "engine/random.h"
#include "formats/baseline_file.h"
#include "formats/text.h"
#include "support/baselines.h"

const struct baseline *true_curve(void)
{
    static struct type_strength types[] = {
        {"goblin", .strength = 1}, {"orc", .strength = 3}, {"troll", .strength = 8}};
    static const struct baseline curve = {
        -2, 1.3, -0.8, 0.2, .sharpness = 1, .types = types, .type_count = COUNT_OF(types)};
    return &curve;
}

const char *write_log(const char *name, int fights, uint64_t seed, double spread)
{
    static const char *const players[] = {"ann", "bo", "cy"};
    const struct baseline *curve = true_curve();
    struct random random = {seed};
    FILE *file = fopen(scratch_path(name), "w");
    ck_assert_ptr_nonnull(file);
    fputs("player,enemies,party,difficulty\n", file);
    for (int i = 0; i < fights; i++) {
        struct group group = {0};
        for (uint32_t left = 1 + random_below(&random, 5); left > 0; left--)
            group_add(&group, curve->types[random_below(&random, 3)].name, 1);
        double party = 1 + random_below(&random, 8);
        double logit =
            baseline_logit(curve, baseline_matchup(curve, &group, party)) + spread * (1 - i % 3);
        char *enemies = group_text(&group);
        fprintf(file, "%s,%s,%g,%.4f\n", players[i % 3], enemies, party,
                clamp_double(logistic(logit) + random_between(&random, -0.08, 0.08), 0, 1));
        free(enemies);
        group_free(&group);
    }
    ck_assert_int_eq(fclose(file), 0);
    return scratch_path(name);
}

struct baseline read_baseline(const char *name)
{
    struct baseline baseline;
    struct problem problem;
    struct text text;
    ck_assert_msg(text_load(&text, scratch_path(name), 1, &problem) &&
                      baseline_parse(&baseline, "baseline", text.bytes, text.length, &problem),
                  "%s", problem.text);
    text_free(&text);
    return baseline;
}

const char *contents_of(const char *name)
{
    return succeeded(run_command(ARGUMENTS("cat", name)));
}

double rmse_of(const char *table, const char *learner)
{
    const char *row = strstr(table, format("\n%s ", learner));
    ck_assert_msg(row, "no %s in %s", learner, table);
    return strtod(row + 1 + strlen(learner), NULL);
}
