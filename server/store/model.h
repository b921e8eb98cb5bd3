/* The database's copy of the model. Estimates come from it, so they always equal the views'. */
#pragma once

#include "engine/difficulty/model.h"
#include "store/database.h"

/* A cell of the matrix, with all that an estimate needs but the player. */
struct question {
    struct difficulty_model
        model; /* with a baseline of just these enemies, which the caller frees */
    const struct group *enemies;
    struct matchup cell;
};

/* Replaces the database's copy of the model. */
void model_publish(struct database *db, const struct difficulty_model *model);

/* Whether publishing `model` would change no estimate. */
bool model_is_published(struct database *db, const struct difficulty_model *model);

struct question model_question(struct database *db, const struct group *enemies, double party);
