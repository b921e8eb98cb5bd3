#include "bestiary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "engine/difficulty/setting.h"
#include "formats/rulebook_file.h"
#include "support/suite.h"

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const json_t *options_of(const json_t *choice)
{
    return json_object_get(json_object_get(choice, "from"), "options");
}

/* "2d6+5", or a plain number. */
static double mean_roll(const char *dice)
{
    char *rest;
    double count = strtod(dice, &rest);
    if (*rest != 'd')
        return count;
    double sides = strtod(rest + 1, &rest);
    return count * (sides + 1) / 2 + strtod(rest, NULL);
}

static double action_damage(const json_t *action)
{
    const json_t *parts = json_object_get(action, "damage");
    double sum = 0;
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        double best = mean_roll(text_at(part, "damage_dice"));
        for (size_t j = 0; j < json_array_size(options_of(part)); j++)
            best =
                fmax(best, mean_roll(text_at(json_array_get(options_of(part), j), "damage_dice")));
        sum += best;
    }
    return sum;
}

/* One line of a multiattack. A count that is given in words is taken as 1. */
static double repeated_damage(const json_t *actions, const json_t *use)
{
    for (size_t i = 0; i < json_array_size(actions); i++)
        if (strcmp(text_at(json_array_get(actions, i), "name"), text_at(use, "action_name")) == 0)
            return action_damage(json_array_get(actions, i)) * fmax(1, number_at(use, "count"));
    return 0;
}

static double routine_damage(const json_t *actions, const json_t *uses)
{
    double sum = 0;
    for (size_t i = 0; i < json_array_size(uses); i++)
        sum += repeated_damage(actions, json_array_get(uses, i));
    return sum;
}

static double damage_per_round(const json_t *monster)
{
    const json_t *actions = json_object_get(monster, "actions");
    double best = 0;
    for (size_t i = 0; i < json_array_size(actions); i++) {
        const json_t *action = json_array_get(actions, i);
        const json_t *options = options_of(json_object_get(action, "action_options"));
        best = fmax(best, action_damage(action));
        best = fmax(best, routine_damage(actions, json_object_get(action, "actions")));
        for (size_t j = 0; j < json_array_size(options); j++) {
            const json_t *option = json_array_get(options, j);
            best = fmax(best, repeated_damage(actions, option));
            best = fmax(best, routine_damage(actions, json_object_get(option, "items")));
        }
    }
    return best;
}

struct rulebook *bestiary_rules(const json_t *monsters, double health_factor, double damage_factor)
{
    json_t *attacks = json_object();
    json_t *enemies = json_object();
    for (size_t i = 0; i < json_array_size(monsters); i++) {
        const json_t *monster = json_array_get(monsters, i);
        const char *name = text_at(monster, "index");
        json_object_set_new(attacks, name,
                            json_pack("{sfsi}", "damage", damage_factor * damage_per_round(monster),
                                      "cooldown_s", 6));
        json_object_set_new(enemies, name,
                            json_pack("{sfs[s]s[ss]si}", "health",
                                      health_factor * number_at(monster, "hit_points"), "attacks",
                                      name, "tags", text_at(monster, "type"), "monster", "level",
                                      (int)fmax(1, ceil(number_at(monster, "challenge_rating")))));
    }
    /* JSON is YAML too. */
    json_t *book = json_pack("{sosos{s{s[{sssb}{sssisi}]}}}", "attacks", attacks, "enemies",
                             enemies, "difficulty", "templates", "band", "of", "monster", "leads",
                             true, "of", "monster", "least", 2, "most", 8);
    char *text = json_dumps(book, JSON_INDENT(1));
    struct problem problem;
    struct rulebook *rules = rulebook_parse("monsters", text, strlen(text), &problem);
    free(text);
    json_decref(book);
    ck_assert_msg(rules, "%s", problem.text);
    return rules;
}

double stranger_estimate(const struct rulebook *rules, const struct group *group, double party)
{
    const struct knowledge stranger = knowledge_of_stranger();
    struct player_result player = {0};
    struct fight_result fight = {.enemies = *group, .party = party, .players = &player};
    allow_for_setting(&rules->difficulty.baseline, &fight);
    return knowledge_estimate(&stranger, &rules->difficulty, &fight, 0).difficulty;
}

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static struct group random_group(const struct rulebook *rules, struct random *random,
                                 const struct quota *quotas)
{
    struct group group = {0};
    for (uint32_t size = 1 + random_below(random, MAX_ENEMIES_ASKED); group_size(&group) < size;) {
        uint32_t type = random_below(random, (uint32_t)rules->type_count);
        if (quotas[type].most > 0)
            group_add(&group, rules->types[type].name, 1);
    }
    return group;
}

static double party_for(const struct baseline *baseline, const struct group *group,
                        double difficulty)
{
    return exp(baseline_logit(baseline, baseline_matchup(baseline, group, 1))) * (1 - difficulty) /
           difficulty;
}

static struct quota *no_quotas(const struct rulebook *rules)
{
    struct quota *quotas = calloc(rules->type_count, sizeof *quotas);
    if (!quotas)
        abort();
    return quotas;
}

static void describe(struct attempt *attempt, const struct rulebook *rules,
                     const struct group *group)
{
    attempt->kinds = group->kinds;
    attempt->is_of_one_family = true;
    for (size_t i = 1; i < group->kinds; i++)
        attempt->is_of_one_family &=
            strcmp(rulebook_type(rules, group->members[i].name)->tags[0],
                   rulebook_type(rules, group->members[0].name)->tags[0]) == 0;
    char *text = group_text(group);
    snprintf(attempt->enemies, sizeof attempt->enemies, "%s", text);
    free(text);
}

struct attempt attempt_request(const struct rulebook *rules, struct generate_request request,
                               double party, int runs)
{
    struct quota *all = no_quotas(rules);
    for (size_t i = 0; i < rules->type_count; i++)
        all[i].most = MAX_GENERATED;
    request.quotas = request.quotas ? request.quotas : all;
    const struct knowledge stranger = knowledge_of_stranger();
    struct player_result player = {0};
    const struct fight_result fight = {.party = party, .players = &player};
    const struct party players = {.fight = &fight, .players = &stranger};
    struct attempt attempt = {.target = request.target, .cpu_ms = INFINITY};
    struct group found = {0};
    for (int run = 0; run < runs; run++) {
        struct shortfall shortfall;
        group_free(&found);
        double started_ms = cpu_ms();
        bool generated = generate_group(&found, &shortfall, &rules->difficulty, &request, &players);
        attempt.cpu_ms = fmin(attempt.cpu_ms, cpu_ms() - started_ms);
        ck_assert(generated);
    }
    attempt.miss = fabs(stranger_estimate(rules, &found, party) - request.target);
    describe(&attempt, rules, &found);
    group_free(&found);
    free(all);
    return attempt;
}

struct attempt attempt_generation(const struct rulebook *rules, struct random *random,
                                  size_t allowed, double party, int runs)
{
    struct quota *quotas = no_quotas(rules);
    for (size_t i = 0; i < (allowed ? allowed : rules->type_count); i++)
        quotas[allowed ? random_below(random, (uint32_t)rules->type_count) : i].most =
            MAX_GENERATED;
    struct group example = random_group(rules, random, quotas);
    if (party == 0)
        party =
            party_for(&rules->difficulty.baseline, &example, random_between(random, 0.01, 0.99));

    /* The example is of any families, so a few types can match it only if they may mix. */
    const struct generate_request request = {stranger_estimate(rules, &example, party),
                                             random_bits(random), .most = MAX_ENEMIES_ASKED,
                                             .quotas = quotas, .mix_families = allowed > 0};
    struct attempt attempt = attempt_request(rules, request, party, runs);
    group_free(&example);
    free(quotas);
    return attempt;
}
