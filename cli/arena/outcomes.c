#include "cli/arena/outcomes.h"

#include <stdlib.h>

#include "cli/arena/json_output.h"

static const char *const outcomes[] = {
    [RM_VICTORY] = "victory", [RM_DEFEAT] = "defeat", [RM_ABANDONED] = "undecided"};

const char *outcome_name(rm_outcome outcome)
{
    return outcomes[outcome];
}

void outcome_print(int seed, const struct match_result *result)
{
    printf("fight %d: %s against %u after %.1f s, with %.0f%% of health lost\n", seed,
           outcomes[result->outcome], result->enemies, (double)result->length_ms / 1000,
           100 * result->health_lost);
}

/* Each of these gives NULL when out of memory. */
static json_t *players_as_json(const struct scenario *scenario, const struct match_result *result)
{
    json_t *players = json_array();
    for (size_t i = 0; i < scenario->player_count; i++) {
        const char *name = scenario->players[i].name;
        json_t *player = json_pack("{s:s?, s:f}", "name", *name ? name : NULL, "loss",
                                   rounded(result->losses[i]));
        if (json_array_append_new(players, player) != 0) {
            json_decref(players);
            return NULL;
        }
    }
    return players;
}

static json_t *estimate_as_json(const struct match_estimate *estimate)
{
    return json_pack("{s:f, s:f}", "difficulty", rounded(estimate->difficulty), "wipe_chance",
                     rounded(estimate->wipe_chance));
}

json_t *outcome_as_json(const struct scenario *scenario, const struct group *enemies,
                        const struct match_result *result)
{
    char *group = group_text(enemies);
    json_t *fight = json_pack("{s:s, s:s, s:f, s:o}", "outcome", outcomes[result->outcome],
                              "enemies", group, "length_s", (double)result->length_ms / 1000,
                              "players", players_as_json(scenario, result));
    free(group);
    bool was_generated = scenario->enemies.kinds == 0;
    if (!was_generated ||
        json_object_set_new(fight, "estimate", estimate_as_json(&result->estimate)) == 0)
        return fight;
    json_decref(fight);
    return NULL;
}

bool outcome_print_json(const struct scenario *scenario, int seed, const struct group *enemies,
                        const struct match_result *result, bool is_first)
{
    return print_between(
        is_first ? "{\"fights\": [" : ", ",
        merged(json_pack("{s:i}", "seed", seed), outcome_as_json(scenario, enemies, result)), 0,
        "");
}

bool outcomes_end_json(const struct scores *total)
{
    return print_between("], ", scores_as_json(total), JSON_EMBED, "}\n");
}
