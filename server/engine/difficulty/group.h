/* A group of enemies, written as text like `brute:2+sniper`, or with a level `goblin:3@12`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/names.h"

enum {
    MAX_GROUP_KINDS = 1024,
    MAX_GROUP_COUNT = 1000000, /* of one kind */
    MAX_GROUP_PARTS = 10000,   /* in its text, where a name may come many times */
};

struct group_member {
    char name[NAME_SIZE];
    uint32_t count;
    uint32_t level; /* 0 for its type's own */
};

/* Zeroed is empty. A kind is a type at one level. Members are sorted by name_compare and then by
 * level, each kind once. */
struct group {
    struct group_member *members;
    size_t kinds, capacity;
};

extern const char group_out_of_memory[];

/* These return NULL, or why they failed as a phrase that follows the group's text. */
const char *group_add(struct group *group, const char *name, uint32_t count);
const char *group_add_member(struct group *group, const struct group_member *added);
const char *group_parse(struct group *group, const char *text, size_t length);

/* For counting what has happened, which cannot be refused. A count stops at its limit. A full
 * group counts a new level as the nearest that it has, and leaves out a new type. It fails only
 * when out of memory. */
const char *group_tally(struct group *group, const char *name, uint32_t count, uint32_t level);

/* Gives `take` each part of a group's text. A count past the limit comes as one more than that. */
typedef const char *group_part_taker(void *context, const struct group_member *part);
const char *group_scan(const char *text, size_t length, group_part_taker *take, void *context);

/* The group's canonical text: sorted, with a count of 1 left out unless a level follows it. The
 * caller frees the text. */
char *group_text(const struct group *group);

/* The index after the last member that is of the same type as this one. */
size_t group_end_of_type(const struct group *group, size_t member);

bool group_has(const struct group *group, const char *type);
uint32_t group_size(const struct group *group);
bool group_copy(struct group *to, const struct group *from);
void group_free(struct group *group);
