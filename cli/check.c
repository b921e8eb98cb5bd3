#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/check_maps.h"
#include "cli/command.h"
#include "formats/rulebook_file.h"

/* What is warned of here is legal, but almost surely a slip. */
struct suspect {
    const char *path;
    const struct enemy_type *type;
    const struct stage_profile *stage;
};

/* The tighter of a player's capacity and the party's, which is 0 for no limit. */
static int limit_of(int each, int party)
{
    return party > 0 && party < each ? party : each;
}

static void warn_of_weights(struct suspect it)
{
    int grid = limit_of(it.stage->capacity.grid, it.stage->party_capacity.grid);
    int attack = limit_of(it.stage->capacity.attack, it.stage->party_capacity.attack);
    if (it.type->grid_weight > grid)
        printf("%s: warning: %s weighs %d, more than the grid capacity of stage %s (%d)\n", it.path,
               it.type->name, it.type->grid_weight, it.stage->name, grid);
    for (int i = 0; i < it.type->attack_count && it.type->attacks[i]->weight > attack; i++)
        printf("%s: warning: %s's %s weighs %d, more than the attack capacity of stage %s (%d)\n",
               it.path, it.type->name, it.type->attacks[i]->name, it.type->attacks[i]->weight,
               it.stage->name, attack);
}

/* How near a player may be and still be attacked. */
static float least_distance_m(const struct enemy_type *type)
{
    float least_m = INFINITY;
    for (int i = 0; i < type->attack_count; i++)
        if (type->attacks[i]->aims_at == AIM_FOE)
            least_m = fminf(least_m, type->attacks[i]->min_reach_m);
    return least_m;
}

/* The rest of a sentence, or NULL. */
static const char *why_it_never_attacks(struct suspect it)
{
    const struct policy_settings *settings = &it.stage->settings;
    float least_m = least_distance_m(it.type);
    if (settings->melee_only && it.type->attack_class == CLASS_RANGED)
        return "its policy gives ranged enemies no right";
    if (settings->give_up == GIVE_UP_AT_RING && least_m > it.stage->radii.pursuit_m)
        return "it gives up at pursuit_ring_m, which is within its min_reach_m";
    return NULL;
}

static void warn_of_stage(struct suspect it)
{
    const char *why = why_it_never_attacks(it);
    if (why)
        printf("%s: warning: %s can never attack on stage %s: %s\n", it.path, it.type->name,
               it.stage->name, why);
    else if (!it.type->outside_budget)
        warn_of_weights(it);
}

static void warn_of_idle_phases(const char *path, const struct enemy_type *type)
{
    float top = 1;
    while (top > 0) {
        float bottom = type_phase_floor(type, top);
        bool has_attack = false;
        for (int i = 0; i < type->attack_count; i++)
            has_attack |= suits_health(type->attacks[i], top) &&
                          (type->attacks[i]->aims_at == AIM_FOE || !attacks_foes(type));
        if (!has_attack)
            printf("%s: warning: %s has no attack%s between %g%% and %g%% of its health\n", path,
                   type->name, attacks_foes(type) ? " on a foe" : "", bottom * 100, top * 100);
        top = bottom;
    }
}

static void warn_of_type(const char *path, const struct rulebook *rules,
                         const struct enemy_type *type)
{
    warn_of_idle_phases(path, type);
    if (!attacks_foes(type) || type->unit_cost > 0)
        return;
    if (type->brain.enabled && type->movement == MOBILITY_STATIC &&
        least_distance_m(type) > type->brain.sight_m)
        printf("%s: warning: %s notices players only within its sight_m, too near to attack them\n",
               path, type->name);
    for (size_t i = 0; i < rules->stage_count; i++)
        warn_of_stage((struct suspect){path, type, &rules->stages[i]});
}

#define STALE "%s: warning: the baseline is stale: "
#define REFIT "; calibrate or fit again\n"

static void warn_of_changed_stats(const char *path, const struct type_strength *type)
{
    double before = type->fitted_stats;
    if (before == NOT_FITTED && type->menace != MENACE_NONE)
        printf(STALE "it lacks %s, whose strength is guessed from its stats" REFIT, path,
               type->name);
    else if (before >= 0 && fabs(type->stats - before) > STATS_PRECISION * before)
        printf(STALE "%s's health times damage per second was %g and is now %g, which its "
                     "estimates follow" REFIT,
               path, type->name, before, type->stats);
}

static void warn_of_baseline(const char *path, const struct rulebook *rules)
{
    const struct baseline *baseline = &rules->difficulty.baseline;
    bool knows_stats = false;
    for (size_t i = 0; i < baseline->type_count; i++) {
        knows_stats |= baseline->types[i].fitted_stats >= 0;
        if (rulebook_draws_on(rules, &rules->types[i]))
            warn_of_changed_stats(path, &baseline->types[i]);
    }
    for (size_t i = 0; baseline->limit_slope != 0 && i < baseline->stage_count; i++)
        if (!baseline->stages[i].is_fitted)
            printf(STALE "it never saw stage %s under %s" REFIT, path, baseline->stages[i].name,
                   policy_names[baseline->stages[i].policy]);
    if (!knows_stats)
        printf("%s: note: the baseline records no stats, so no estimate follows an edit to them; "
               "calibrate again, or fit with --rules\n",
               path);
    if (baseline->players_slope == 0)
        printf("%s: note: the baseline does not know how many players a party has; for co-op, "
               "calibrate again, or fit a log that has party_size\n",
               path);
}

static int run(const struct command *command, int argc, char **argv)
{
    const struct flag flags[] = {{0}};
    const char *path = command_parse(command, flags, argc, argv);
    struct problem problem;
    struct rulebook *rules = rulebook_load(path, &problem);
    if (!rules) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < rules->type_count; i++)
        warn_of_type(path, rules, &rules->types[i]);
    if (rules->difficulty.baseline.is_fitted)
        warn_of_baseline(path, rules);
    for (size_t i = 0; i < rules->map_count; i++) {
        describe_map(path, &rules->maps[i]);
        if (!warn_of_map(path, &rules->maps[i])) {
            rulebook_release(rules);
            complain("out of memory");
            return EXIT_FAILURE;
        }
    }
    printf("%s is sound: %zu enemy type%s, %zu stage%s", path, rules->type_count,
           plural(rules->type_count), rules->stage_count, plural(rules->stage_count));
    if (rules->map_count > 0)
        printf(", %zu map%s", rules->map_count, plural(rules->map_count));
    printf("; its digest is %s\n", rules->digest);
    if (rules->policy_unstated)
        printf("%s: note: a stage that names no policy runs steady; for fights that look more "
               "alive, add 'policy: lively' at the top\n",
               path);
    rulebook_release(rules);
    return EXIT_SUCCESS;
}

const struct command check_command = {"check", "RULEBOOK",
                                      "Reads a rulebook, and says what is wrong with it", run};
