#include "balance/made_up.h"

#include <math.h>
#include <stdio.h>

#include "engine/difficulty/curve.h"
#include "engine/random.h"
#include "support/suite.h"

enum {
    RAT,
    IMP,
    WOLF,
    TROLL,
    GIANT,
    TYPES,
};

#define PLAYERS 20

static const char *const names[TYPES] = {"rat", "imp", "wolf", "troll", "giant"};
static const double strengths[TYPES] = {1.5, 2.5, 4, 6, 16};

const char *made_up_rules(void)
{
    const char *text = "enemies:\n  dummy: {attacks: [pose]}\n";
    for (int type = 0; type < TYPES; type++)
        text = format("%s  %s: {health: %g}\n", text, names[type], 2 * strengths[type]);
    return scratch_file("rules.yaml", format("%sattacks:\n  pose: {damage: 0}\n", text));
}

static double or_one(double number)
{
    return number > 0 ? number : 1;
}

static void draw_group(const struct made_up *game, struct random *random, double skill,
                       int counts[static TYPES])
{
    for (int kinds = 1 + (int)random_below(random, 3); kinds > 0; kinds--) {
        int type = (int)random_below(random, TYPES);
        if (game->best_meet_giants && (type == RAT || type == GIANT))
            type = skill > random_between(random, -0.5, 0.5) ? GIANT : RAT;
        counts[type] = 1 + (int)random_below(random, 3);
    }
    if (game->imp_follows_rat)
        counts[IMP] = counts[RAT] = max_int(counts[IMP], counts[RAT]);
}

static void write_fight(FILE *file, const struct made_up *game, struct random *random, int player)
{
    const double factors[TYPES] = {or_one(game->rat), 1, or_one(game->wolf), 1,
                                   or_one(game->giant)};
    double skill = 2.0 * player / (PLAYERS - 1) - 1;
    int counts[TYPES] = {0};
    draw_group(game, random, skill, counts);
    char enemies[128];
    int length = 0;
    double believed = 0;
    double real = 0;
    int size = 0;
    for (int type = 0; type < TYPES; type++) {
        if (counts[type] > 0)
            length += snprintf(enemies + length, sizeof enemies - length, "%s%s:%d",
                               length ? "+" : "", names[type], counts[type]);
        believed += counts[type] * strengths[type];
        real += counts[type] * strengths[type] * factors[type];
        size += counts[type];
    }
    double logit = random_between(random, -1.2, 1.2);
    double party = believed * sqrt(size) / 20 / exp(logit);
    bool in_cave = game->giants_live_in_caves && (counts[GIANT] > 0 || random_below(random, 2));
    logit = or_one(game->steepness) * (logit + log(real / believed)) + game->offset + in_cave -
            skill + random_between(random, -0.6, 0.6);
    int party_size = max_int(game->party_size, 1);
    for (int member = 0; member < party_size; member++)
        fprintf(file, "p%d-%d,%s,%.4f,%.6f,%d,%s\n", player, member, enemies, logistic(logit),
                party, party_size, in_cave ? "cave" : "field");
}

const char *made_up_log(struct made_up game)
{
    const char *path = scratch_path("fights.csv");
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    struct random random = {game.seed};
    fputs("player,enemies,difficulty,party,party_size,context.place\n", file);
    for (int i = 0; i < (game.fights ? game.fights : 400); i++)
        write_fight(file, &game, &random, i % PLAYERS);
    fputs(game.more_rows ? game.more_rows : "", file);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}
