/* `ringmaster balance OLD --against NEW`: the same fights, played under two rulebooks. */
#pragma once

#include "cli/balance/change.h"
#include "cli/difficulty/sparring.h"

/* Some of the fights, such as those on one stage. */
struct slice {
    char name[NAME_SIZE];
    struct change difficulty, wipes;
};

enum section {
    SECTION_ALONE,    /* by type: groups of it alone, so no other type's change shows */
    SECTION_IN_GROUP, /* by type: every group that has it */
    SECTION_STAGE,
    SECTION_PARTY_SIZE,
    SECTION_COUNT,
};

struct comparison {
    const char *old_path, *new_path;
    struct rulebook *old_rules, *new_rules;
    struct slice all;
    /* Types and stages are in the old rulebook's order. A slice may have no fights. */
    struct slices {
        struct slice *list;
        size_t count;
    } sections[SECTION_COUNT];
};

/* Set the paths and zero the rest. It says why it failed. Call comparison_free either way. */
bool comparison_play(struct comparison *comparison, struct sparring sparring);
void comparison_free(struct comparison *comparison);

/* Says why it failed. */
bool comparison_print(const struct comparison *comparison, bool as_json);
