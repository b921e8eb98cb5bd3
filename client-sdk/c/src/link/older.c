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
