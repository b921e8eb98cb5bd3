/* Telling a 0.1.0 daemon from a newer one, and telling the game what it goes without. Welcome has
 * to say which it is: such a daemon refuses an Open with water or levels, so no Opened would. */
#include <string.h>

#include "link/link.h"

static const struct {
    const char *what, *instead;
} additions[] = {
    [ADDED_WATER] = {"RM_WATER", "water counts as low cover"},
    [ADDED_DODGE] = {"rm_player.dodge", "it is ignored"},
    [ADDED_LEVELS] = {"a level, in rm_spawn_at_level or a group,", "enemies have their types' own"},
    [ADDED_ALLIES] = {"rm_add_ally", "enemies go for the ally's owner instead"},
    [ADDED_THREAT] = {"rm_adjust_threat", "it is ignored"},
    [ADDED_DISABLING] = {"rm_enable_attack", "a disabled attack is skipped as if it had been used"},
    [ADDED_DECLINING] = {"rm_decline_attack", "the attack is skipped as if it had been used"},
    [ADDED_REPORTING] = {"rm_report_attack", "the attack counts against no budget"},
    [ADDED_CONTEXT] = {"rm_player.context", "it is ignored"},
    [ADDED_LABEL] = {"a label", "results are recorded without it"},
    [ADDED_HARM] = {"rm_player_hurt", "results are recorded without who hit whom"},
    [ADDED_PARTY_SIZE] = {"rm_result.party_size", "it is ignored"},
    [ADDED_PLAYED_AT] = {"rm_result.played_at_s", "results are dated as they arrive"},
    [ADDED_MEMBERS] = {"rm_member", "only the party's whole strength counts"},
    [ADDED_STAGE] = {"a stage, in rm_question or rm_wish,", "it is ignored"},
    [ADDED_WEAKEST] = {"rm_wish.for_weakest", "the target is for the party's mean"},
    [ADDED_WIPE_CAP] = {"rm_wish.max_wipe_chance", "there is no cap"},
    [ADDED_THEMES] = {"a theme, in rm_wish,",
                      "exclusions, kinds, levels and templates are ignored"},
    [ADDED_HIDING] = {"rm_wish.hidden_from or pack_radius",
                      "spawn points lie anywhere in the band"},
    [ADDED_STEERING] = {"rm_encounter_options.target", "DDA does not steer"},
    [ADDED_CONTINUOUS] = {"a continuous encounter", "skirmishes are recorded, but no waves come"},
};

void note_features(struct link *link, const Pb__Welcome *welcome)
{
    link->is_older = true;
    for (size_t i = 0; i < welcome->n_features; i++)
        if (strcmp(welcome->features[i], "revision-1") == 0)
            link->is_older = false;
}

bool daemon_knows(struct link *link, enum addition addition)
{
    if (!link->is_older)
        return true;
    if (link->missed & 1U << addition)
        return false;
    rm_client *client = link->client;
    rm_status status =
        fail(client, RM_ERROR_SERVER, "%s needs a daemon newer than 0.1.0; on %s, %s",
             additions[addition].what, link->server->text, additions[addition].instead);
    if (push_event(
            client,
            (rm_event){.kind = RM_EVENT_ERROR, .status = status, .message = client->last_error}))
        link->missed |= 1U << addition;
    return false;
}
