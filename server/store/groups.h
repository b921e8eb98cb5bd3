/* The rows of the groups that fights were against. */
#pragma once

#include "store/model.h"

struct stored_group {
    const struct group *enemies;
    char *text;     /* the caller frees it */
    int64_t id;     /* 0 if the store lacks it */
    bool is_needed; /* a fight against it is to be logged */
    bool lacks_members;
};

/* Fills in the text, and the id once the database settles. */
void group_look_up(struct database *db, struct stored_group *group, const struct group *enemies);

/* Gives an id to each that is needed and has none. They need not be distinct. */
void groups_add_missing(struct database *db, const struct stored_model *model,
                        struct stored_group *groups, size_t count);
