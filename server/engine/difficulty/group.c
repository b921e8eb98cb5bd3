#include "engine/difficulty/group.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"

const char group_out_of_memory[] = "does not fit in memory";
static const char bad_count[] = "has a count that is not a whole number from 1 to 1000000";

const char *group_add(struct group *group, const char *name, uint32_t count)
{
    size_t at = 0;
    while (at < group->kinds && name_compare(group->members[at].name, name) < 0)
        at++;
    if (at < group->kinds && name_compare(group->members[at].name, name) == 0) {
        if (count > MAX_GROUP_COUNT - group->members[at].count)
            return bad_count;
        group->members[at].count += count;
        return NULL;
    }

    if (group->kinds == MAX_GROUP_KINDS)
        return "has more than 1024 kinds of enemy";
    if (!ARRAY_RESERVE(group->members, group->capacity, group->kinds + 1))
        return group_out_of_memory;
    array_open_gap(group->members, group->kinds++, at, sizeof *group->members);
    name_copy(group->members[at].name, NAME_SIZE, name);
    group->members[at].count = count;
    return NULL;
}

static void trim(const char **start, const char **end)
{
    while (*start < *end && **start == ' ')
        ++*start;
    while (*start < *end && (*end)[-1] == ' ')
        --*end;
}

/* 0 if the text is no count. */
static uint32_t parse_count(const char *start, const char *end)
{
    uint32_t count = 0;
    for (trim(&start, &end); start < end; start++) {
        if (*start < '0' || *start > '9')
            return 0;
        count = count * 10 + (uint32_t)(*start - '0');
        if (count > MAX_GROUP_COUNT)
            return 0;
    }
    return count;
}

static const char *parse_member(struct group *group, const char *start, const char *end)
{
    const char *colon = memchr(start, ':', (size_t)(end - start));
    uint32_t count = colon ? parse_count(colon + 1, end) : 1;
    if (count == 0)
        return bad_count;

    end = colon ? colon : end;
    trim(&start, &end);
    size_t length = (size_t)(end - start);
    if (length == 0)
        return "lacks an enemy's name";
    if (type_name_fault(start, length))
        return "has a name that is not 1 to 63 bytes of printable UTF-8";

    char name[NAME_SIZE] = {0};
    memcpy(name, start, length);
    return group_add(group, name, count);
}

const char *group_parse(struct group *group, const char *text, size_t length)
{
    const char *end = text + length;
    for (;;) {
        const char *plus = memchr(text, '+', (size_t)(end - text));
        const char *fault = parse_member(group, text, plus ? plus : end);
        if (fault || !plus)
            return fault;
        text = plus + 1;
    }
}

char *group_text(const struct group *group)
{
    size_t size = group->kinds * (NAME_SIZE + sizeof ":1000000") + 1;
    char *text = calloc(size, 1);
    size_t length = 0;
    for (size_t i = 0; text && i < group->kinds; i++) {
        const struct group_member *member = &group->members[i];
        length +=
            (size_t)snprintf(text + length, size - length, "%s%s", i ? "+" : "", member->name);
        if (member->count > 1)
            length += (size_t)snprintf(text + length, size - length, ":%" PRIu32, member->count);
    }
    return text;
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
