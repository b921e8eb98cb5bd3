#include "cli/difficulty/estimate_output.h"

#include <stdio.h>

/* A 0.1.0 daemon gives no estimate for each player, and no chance of a wipe. */

json_t *with_party_estimate(json_t *object, const rm_event *answer, const struct words *names)
{
    if (answer->player_count == 0)
        return object;
    json_t *players = json_array();
    bool failed = false;
    for (size_t i = 0; i < answer->player_count; i++)
        failed |=
            json_array_append_new(players, json_pack("{ss?sfsf}", "name",
                                                     i < names->count ? names->list[i] : NULL,
                                                     "difficulty", answer->difficulties[i],
                                                     "uncertainty", answer->uncertainties[i])) != 0;
    failed |= json_object_set_new(object, "wipe_chance", json_real(answer->wipe_chance)) != 0;
    failed |= json_object_set_new(object, "players", players) != 0;
    if (failed)
        json_decref(object);
    return failed ? NULL : object;
}

void print_party_estimate(const rm_event *answer, const struct words *names)
{
    for (size_t i = 0; answer->player_count > 1 && i < answer->player_count; i++)
        printf("  %.3f +/- %.3f for %s\n", answer->difficulties[i], answer->uncertainties[i],
               i < names->count ? names->list[i] : "a stranger");
    if (answer->player_count > 0)
        printf("the chance of a wipe is %.0f%%\n", 100 * answer->wipe_chance);
}
