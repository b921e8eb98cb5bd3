#include "fight/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "link/link.h"

/* As many as a daemon tells apart. Further kinds are counted without their levels. */
#define MAX_KINDS 1024

static size_t position_among(struct actor *const *actors, size_t count, rm_id id)
{
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (actors[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t position_of(const rm_encounter *fight, rm_id id)
{
    return position_among(fight->actors, fight->actor_count, id);
}

void activate(rm_encounter *fight, struct actor *actor)
{
    if (actor->is_active)
        return;
    size_t at = position_among(fight->active, fight->active_count, actor->id);
    memmove(&fight->active[at + 1], &fight->active[at],
            (fight->active_count++ - at) * sizeof(struct actor *));
    fight->active[at] = actor;
    actor->is_active = true;
}

void deactivate(rm_encounter *fight, struct actor *actor)
{
    if (!actor->is_active)
        return;
    size_t at = position_among(fight->active, fight->active_count, actor->id);
    memmove(&fight->active[at], &fight->active[at + 1],
            (--fight->active_count - at) * sizeof(struct actor *));
    actor->is_active = false;
}

struct actor *find_actor(const rm_encounter *fight, rm_id id)
{
    if (!fight)
        return NULL;
    struct actor *likely = fight->shortcuts[id % SHORTCUTS];
    if (likely && likely->id == id)
        return likely;
    size_t at = position_of(fight, id);
    return at < fight->actor_count && fight->actors[at]->id == id ? fight->actors[at] : NULL;
}

struct actor *find_player(const rm_encounter *fight, rm_id id)
{
    struct actor *actor = find_actor(fight, id);
    return actor && actor->is_player ? actor : NULL;
}

struct actor *find_enemy(const rm_encounter *fight, rm_id id)
{
    struct actor *actor = find_actor(fight, id);
    return actor && !actor->is_player ? actor : NULL;
}

struct actor *find_owner(const rm_encounter *fight, rm_id id)
{
    struct actor *actor = find_player(fight, id);
    return actor && is_ally(actor) ? find_player(fight, actor->player.owner) : actor;
}

static struct actor *need(rm_encounter *fight, struct actor *found, const char *kind, rm_id id)
{
    if (fight && !found)
        fail(fight->client, RM_ERROR_UNKNOWN_ACTOR, "the encounter has no %s %u", kind, id);
    return found;
}

struct actor *need_enemy(rm_encounter *fight, rm_id id)
{
    return need(fight, find_enemy(fight, id), "enemy", id);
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
    if (actor->is_player) {
        buffer_free(&actor->player.lingering);
        buffer_free(&actor->player.injuries.harms);
        memory_free(&client->allocator, actor->player.context);
    } else {
        memory_free(&client->allocator, actor->enemy.disabled.entries);
        memory_free(&client->allocator, actor->enemy.declined.entries);
        memory_free(&client->allocator, actor->enemy.reported.entries);
    }
    buffer_free(&actor->memory);
    memory_free(&client->allocator, actor);
}

struct tally_entry *tally_find(const struct tally *tally, const char *name, uint32_t level)
{
    for (size_t i = 0; i < tally->count; i++)
        if (tally->entries[i].level == level && is_same_name(tally->entries[i].name, name))
            return &tally->entries[i];
    return NULL;
}

/* A new name starts at 0. NULL when out of memory. */
int64_t *tally_value(rm_client *client, struct tally *tally, const char *name, uint32_t level)
{
    struct tally_entry *found = tally_find(tally, name, level);
    if (found)
        return &found->value;

    struct tally_entry *entries =
        memory_resize(&client->allocator, tally->entries, (tally->count + 1) * sizeof *entries);
    if (!entries)
        return NULL;
    tally->entries = entries;
    struct tally_entry *entry = &entries[tally->count++];
    snprintf(entry->name, sizeof entry->name, "%s", name);
    entry->level = level;
    entry->value = 0;
    return &entry->value;
}

/* NULL when out of memory. */
int64_t *count_of_kind(rm_client *client, struct tally *tally, const struct enemy *enemy)
{
    bool fits = tally->count < MAX_KINDS || tally_find(tally, enemy->type, enemy->level);
    return tally_value(client, tally, enemy->type, fits ? enemy->level : 0);
}

#define PART_SIZE (NAME_SIZE + sizeof "+:9223372036854775807@1000")

/* The daemon sorts the names and adds up repeats. */
static size_t add_part(char *group, size_t length, const char *type, int64_t count, uint32_t level)
{
    char *part = group + length;
    int size = snprintf(part, PART_SIZE, "%s%s", length ? "+" : "", type);
    if (count > 1 || level != 0)
        size += snprintf(part + size, PART_SIZE - (size_t)size, ":%" PRId64, count);
    if (level != 0)
        size += snprintf(part + size, PART_SIZE - (size_t)size, "@%u", level);
    return length + (size_t)size;
}

static char *start_group(rm_encounter *fight, size_t parts)
{
    char *group = arena_take(&fight->client->encoding, parts * PART_SIZE + 1);
    if (group)
        *group = '\0';
    return group;
}

char *describe_departed(rm_encounter *fight)
{
    char *group = start_group(fight, fight->departed.count);
    size_t length = 0;
    for (size_t i = 0; group && i < fight->departed.count; i++) {
        const struct tally_entry *entry = &fight->departed.entries[i];
        if (entry->value == 0)
            continue;
        bool has_level = entry->level != 0 && daemon_knows(fight->client->link, ADDED_LEVELS);
        length = add_part(group, length, entry->name, entry->value, has_level ? entry->level : 0);
    }
    return group;
}

char *describe_opponents(rm_encounter *fight)
{
    const struct tally *counted = fight->continuous ? &fight->skirmish.enemies : &fight->departed;
    size_t uncounted = fight->continuous ? 0 : fight->actor_count;
    char *group = start_group(fight, counted->count + uncounted);
    size_t length = 0;
    for (size_t i = 0; group && i < counted->count; i++) {
        const struct tally_entry *entry = &counted->entries[i];
        if (entry->value > 0)
            length = add_part(group, length, entry->name, entry->value, entry->level);
    }
    for (size_t i = 0; group && i < uncounted; i++) {
        const struct actor *actor = fight->actors[i];
        if (!actor->is_player && counts_in_result(actor))
            length = add_part(group, length, actor->enemy.type, 1, actor->enemy.level);
    }
    return group;
}
