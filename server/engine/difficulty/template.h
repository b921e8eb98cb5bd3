/* A shape for a generated group, such as a leader with minions, and the types that can fill it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/names.h"

enum {
    MAX_TEMPLATE_PARTS = 8,
    NO_APPLICANT = -1,
};

/* One type fills it, and no other part. */
struct template_part {
    int least, most;
    bool leads; /* its type is stronger than every other part's; one part at most */
};

/* A bit for each of a template's parts. */
typedef uint8_t part_set;

struct group_template {
    char name[NAME_SIZE];
    struct template_part parts[MAX_TEMPLATE_PARTS];
    int part_count;
    bool mixes_families; /* since no one family can fill it */
    part_set *parts_of;  /* for each of the baseline's types, the parts that name it */
};

struct applicant {
    size_t type;
    part_set parts;
    double strength;
    double rank; /* the lowest is preferred */
};

/* -1 if it has no leader. */
int template_leader(const struct group_template *shape);

/* Gives each part the index of an applicant, or NO_APPLICANT to one that may stay empty and does.
 * A leader's followers are all weaker than `ceiling`. With an infinite one, it fails only if there
 * is no way. */
bool template_fill(const struct group_template *shape, const struct applicant *applicants,
                   size_t count, double ceiling, int chosen[MAX_TEMPLATE_PARTS]);
