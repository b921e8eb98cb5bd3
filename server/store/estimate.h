/* Estimates from the database's copy of the model. One takes the steps below, in their order, so
 * that many can share each round trip. */
#pragma once

#include "store/model.h"
#include "store/player.h"

/* What will this fight cost its player at `index`? */
struct question {
    const struct fight_result *fight;
    size_t index;
    struct player_record *player;

    struct estimate estimate;

    /* Only for the `paper` learner. */
    bool heeds_lessons;
    struct prospect met;
    struct paper_fold fold;
    int64_t before; /* the number of the oldest lesson so far */
    int unread;     /* of the latest page. The next is wanted only if this is 0 */
};

/* Loads the edges that bear on the fight into the player's record, once the database settles. */
void estimate_look_up(struct database *db, const struct stored_model *model,
                      const struct question *question);

/* Takes what it needs of the player's record, and will heed the lessons numbered below `before`. */
void estimate_begin(const struct stored_model *model, struct question *question, int64_t before);

/* Call this and settle the database, until it returns false. */
bool estimate_look_up_lessons(struct database *db, struct question *question);

struct estimate estimate_end(const struct question *question);

/* All of that, for each of a fight's party. */
void estimate_for_fight(struct database *db, const struct fight_result *fight,
                        struct estimate *own);
