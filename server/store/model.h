/* The database's copy of the model. Estimates come from it, so they always equal the views'. What a
 * fight's setting adds is in no view, and comes with the fight. */
#pragma once

#include "engine/difficulty/model.h"
#include "store/database.h"

/* A cell of the matrix, with all that an estimate needs but the player. */
struct question {
    struct difficulty_model
        model; /* with a baseline of just these enemies, which the caller frees */
    const struct fight_result *fight;
    struct matchup cell;
};

/* Replaces the database's copy of the model. */
void model_publish(struct database *db, const struct difficulty_model *model);

/* Whether publishing `model` would change no estimate. */
bool model_is_published(struct database *db, const struct difficulty_model *model);

/* Works out what the views need of a new group, once it has its members. */
void model_weigh_group(struct database *db, int64_t group_id);

struct question model_question(struct database *db, const struct fight_result *fight);
