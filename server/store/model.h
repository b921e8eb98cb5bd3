/* The database's copy of the model. Estimates come from it, so they always equal the views'. What a
 * fight's setting adds is in no view, and comes with the fight. */
#pragma once

#include "engine/difficulty/model.h"
#include "store/database.h"

/* As much of the model as some fights need. */
struct stored_model {
    struct difficulty_model terms; /* with a baseline of just their enemies */
    struct stored_type *types;     /* in the same order as that baseline's */
    bool is_found;
};

/* Replaces the database's copy of the model. */
void model_publish(struct database *db, const struct difficulty_model *model);

/* Whether publishing `model` would change no estimate. */
bool model_is_published(struct database *db, const struct difficulty_model *model);

/* Works out what the views need of a new group, once it has its members. */
void model_weigh_group(struct database *db, int64_t group_id);

/* Fills in the model once the database settles. Free it, even after a failure. */
void model_look_up(struct database *db, struct stored_model *model,
                   const struct fight_result *const *fights, size_t count);
void model_free(struct stored_model *model);

/* Fails unless the model can judge a fight against these enemies. */
void model_check(struct database *db, const struct stored_model *model,
                 const struct group *enemies);

/* For a type in one of the fights. 0 if the store lacks it. */
int64_t model_type_id(const struct stored_model *model, const char *name);
