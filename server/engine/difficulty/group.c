#include "engine/difficulty/group.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/enemy_type.h"

const char group_out_of_memory[] = "does not fit in memory";
static const char bad_count[] = "has a count that is not a whole number from 1 to 1000000";
static const char bad_level[] = "has a level that is not a whole number from 1 to 1000";

/* The member of this kind, or NULL. Either way `at` is where it belongs. */
static struct group_member *find_member(const struct group *group, const struct group_member *kind,
                                        size_t *at)
{
    size_t end = group->kinds;
    for (*at = 0; *at < end;) {
        size_t middle = (*at + end) / 2;
        int order = name_compare(group->members[middle].name, kind->name);
        if (order == 0)
            order = (int)group->members[middle].level - (int)kind->level;
        if (order == 0)
            return &group->members[*at = middle];
        if (order < 0)
            *at = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

/* For a kind that belongs at `at`: its type's member of the nearest level, or NULL. */
static struct group_member *nearest_level(const struct group *group,
                                          const struct group_member *kind, size_t at)
{
    struct group_member *members = group->members;
    bool below = at > 0 && name_compare(members[at - 1].name, kind->name) == 0;
    bool above = at < group->kinds && name_compare(members[at].name, kind->name) == 0;
    if (below && above)
        below = kind->level - members[at - 1].level <= members[at].level - kind->level;
    if (below)
        return &members[at - 1];
    return above ? &members[at] : NULL;
}

/* A type keeps its first spelling at every level. */
static const char *insert_member(struct group *group, size_t at, struct group_member member)
{
    const struct group_member *kin = nearest_level(group, &member, at);
    if (kin)
        memcpy(member.name, kin->name, NAME_SIZE);
    if (!ARRAY_RESERVE(group->members, group->capacity, group->kinds + 1))
        return group_out_of_memory;
    array_open_gap(group->members, group->kinds++, at, sizeof *group->members);
    group->members[at] = member;
    return NULL;
}

const char *group_add_member(struct group *group, const struct group_member *added)
{
    size_t at;
    struct group_member *member = find_member(group, added, &at);
    if (added->count > MAX_GROUP_COUNT - (member ? member->count : 0))
        return bad_count;
    if (member) {
        member->count += added->count;
        return NULL;
    }
    if (group->kinds == MAX_GROUP_KINDS)
        return "has more than 1024 kinds of enemy";
    return insert_member(group, at, *added);
}

const char *group_add(struct group *group, const char *name, uint32_t count)
{
    struct group_member added = {.count = count};
    name_copy(added.name, NAME_SIZE, name);
    return group_add_member(group, &added);
}

static uint32_t at_most(uint32_t count, uint32_t most)
{
    return count < most ? count : most;
}

const char *group_tally(struct group *group, const char *name, uint32_t count, uint32_t level)
{
    struct group_member added = {.count = at_most(count, MAX_GROUP_COUNT), .level = level};
    name_copy(added.name, NAME_SIZE, name);
    size_t at;
    struct group_member *member = find_member(group, &added, &at);
    if (!member && group->kinds < MAX_GROUP_KINDS)
        return insert_member(group, at, added);
    if (!member)
        member = nearest_level(group, &added, at);
    if (member)
        member->count += at_most(count, MAX_GROUP_COUNT - member->count);
    return NULL;
}

static void trim(const char **start, const char **end)
{
    while (*start < *end && **start == ' ')
        ++*start;
    while (*start < *end && (*end)[-1] == ' ')
        --*end;
}

/* 0 if the text is no whole number. */
static uint32_t parse_number(const char *start, const char *end)
{
    uint32_t count = 0;
    for (trim(&start, &end); start < end; start++) {
        if (*start < '0' || *start > '9')
            return 0;
        count = at_most(count * 10 + (uint32_t)(*start - '0'), MAX_GROUP_COUNT + 1);
    }
    return count;
}

static const char *scan_part(const char *start, const char *end, group_part_taker *take,
                             void *context)
{
    const char *colon = memchr(start, ':', (size_t)(end - start));
    /* A name may hold an @, so only one after a count begins a level. */
    const char *at_sign = colon ? memchr(colon, '@', (size_t)(end - colon)) : NULL;
    struct group_member part = {
        .count = colon ? parse_number(colon + 1, at_sign ? at_sign : end) : 1,
        .level = at_sign ? parse_number(at_sign + 1, end) : 0,
    };
    if (part.count == 0)
        return bad_count;
    if (at_sign && (part.level == 0 || part.level > MAX_ENEMY_LEVEL))
        return bad_level;

    end = colon ? colon : end;
    trim(&start, &end);
    size_t length = (size_t)(end - start);
    if (length == 0)
        return "lacks an enemy's name";
    if (type_name_fault(start, length))
        return "has a name that is not 1 to 63 bytes of printable UTF-8";

    memcpy(part.name, start, length);
    return take(context, &part);
}

const char *group_scan(const char *text, size_t length, group_part_taker *take, void *context)
{
    const char *end = text + length;
    for (int parts = 0; parts < MAX_GROUP_PARTS; parts++) {
        const char *plus = memchr(text, '+', (size_t)(end - text));
        const char *fault = scan_part(text, plus ? plus : end, take, context);
        if (fault || !plus)
            return fault;
        text = plus + 1;
    }
    return "has more than 10000 parts";
}

static const char *add_part(void *group, const struct group_member *part)
{
    return group_add_member(group, part);
}

const char *group_parse(struct group *group, const char *text, size_t length)
{
    return group_scan(text, length, add_part, group);
}

char *group_text(const struct group *group)
{
    size_t size = group->kinds * (NAME_SIZE + sizeof ":1000000@1000") + 1;
    char *text = calloc(size, 1);
    size_t length = 0;
    for (size_t i = 0; text && i < group->kinds; i++) {
        const struct group_member *member = &group->members[i];
        length +=
            (size_t)snprintf(text + length, size - length, "%s%s", i ? "+" : "", member->name);
        if (member->count > 1 || member->level > 0)
            length += (size_t)snprintf(text + length, size - length, ":%" PRIu32, member->count);
        if (member->level > 0)
            length += (size_t)snprintf(text + length, size - length, "@%" PRIu32, member->level);
    }
    return text;
}

size_t group_end_of_type(const struct group *group, size_t member)
{
    size_t end = member + 1;
    while (end < group->kinds &&
           name_compare(group->members[end].name, group->members[member].name) == 0)
        end++;
    return end;
}

bool group_has(const struct group *group, const char *type)
{
    return named_find(group->members, group->kinds, sizeof *group->members, type);
}

uint32_t group_size(const struct group *group)
{
    uint32_t size = 0;
    for (size_t i = 0; i < group->kinds; i++)
        size += group->members[i].count;
    return size;
}

bool group_copy(struct group *to, const struct group *from)
{
    *to = (struct group){0};
    if (from->kinds == 0)
        return true;
    if (!ARRAY_RESERVE(to->members, to->capacity, from->kinds))
        return false;
    to->kinds = from->kinds;
    memcpy(to->members, from->members, from->kinds * sizeof *to->members);
    return true;
}

void group_free(struct group *group)
{
    free(group->members);
    *group = (struct group){0};
}
