#include "fight/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

size_t position_of(const rm_encounter *fight, rm_id id)
{
    size_t low = 0;
    size_t high = fight->actor_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (fight->actors[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct actor *find_actor(const rm_encounter *fight, rm_id id)
{
    size_t at = fight ? position_of(fight, id) : 0;
    return fight && at < fight->actor_count && fight->actors[at]->id == id ? fight->actors[at]
                                                                           : NULL;
}

struct actor *find_player(const rm_encounter *fight, rm_id id)
{
    struct actor *actor = find_actor(fight, id);
    return actor && actor->is_player ? actor : NULL;
}

static struct actor *need(rm_encounter *fight, struct actor *found, const char *kind, rm_id id)
{
    if (fight && !found)
        fail(fight->client, RM_ERROR_UNKNOWN_ACTOR, "the encounter has no %s %u", kind, id);
    return found;
}

struct actor *need_enemy(rm_encounter *fight, rm_id id)
{
    struct actor *actor = find_actor(fight, id);
    return need(fight, actor && !actor->is_player ? actor : NULL, "enemy", id);
}

struct actor *need_player(rm_encounter *fight, rm_id id)
{
    return need(fight, find_player(fight, id), "player", id);
}

struct actor *need_actor(rm_encounter *fight, rm_id id)
{
    return need(fight, find_actor(fight, id), "player or enemy", id);
}

rm_status missing_actor_status(const rm_encounter *fight)
{
    return fight ? RM_ERROR_UNKNOWN_ACTOR : RM_ERROR_INVALID;
}

void free_actor(rm_client *client, struct actor *actor)
{
    memory_free(&client->allocator, actor->cooldowns.entries);
    buffer_free(&actor->memory);
    memory_free(&client->allocator, actor);
}

/* A new name starts at 0. NULL when out of memory. */
int64_t *tally_value(rm_client *client, struct tally *tally, const char *name)
{
    for (size_t i = 0; i < tally->count; i++)
        if (strcmp(tally->entries[i].name, name) == 0)
            return &tally->entries[i].value;

    struct tally_entry *entries =
        memory_resize(&client->allocator, tally->entries, (tally->count + 1) * sizeof *entries);
    if (!entries)
        return NULL;
    tally->entries = entries;
    struct tally_entry *entry = &entries[tally->count++];
    snprintf(entry->name, sizeof entry->name, "%s", name);
    entry->value = 0;
    return &entry->value;
}

/* The daemon sorts the names and adds up repeats. */
char *describe_enemy_group(rm_encounter *fight, bool present)
{
    const struct tally *departed = &fight->departed;
    size_t size = (departed->count + (present ? fight->actor_count : 0)) * (NAME_SIZE + 24) + 1;
    char *text = arena_take(&fight->client->encoding, size);
    if (!text)
        return NULL;

    size_t length = 0;
    for (size_t i = 0; i < departed->count; i++)
        length += (size_t)snprintf(text + length, size - length, "%s:%" PRId64 "+",
                                   departed->entries[i].name, departed->entries[i].value);
    for (size_t i = 0; present && i < fight->actor_count; i++)
        if (!fight->actors[i]->is_player && counts_in_result(fight->actors[i]))
            length +=
                (size_t)snprintf(text + length, size - length, "%s+", fight->actors[i]->enemy.type);
    text[length ? length - 1 : 0] = '\0';
    return text;
}
