/* A player's row, and what the learners know of them. */
#pragma once

#include "store/model.h"

/* Its knowledge starts with no edges or lessons. */
struct player_record {
    int64_t id; /* 0 for a stranger */
    struct knowledge knowledge;
    bool has_looked_up_words;
    struct knowledge as_loaded; /* only its words, to tell which have changed */
};

struct player_record player_find(struct database *db, const char *name);
void player_free(struct player_record *player);

/* These fill in the record once the database settles. */
void player_look_up(struct database *db, struct player_record *player, const char *name);
void player_add(struct database *db, struct player_record *player, const char *name);
void player_look_up_edges(struct database *db, struct player_record *player,
                          const struct stored_model *model, const struct group *enemies);
void player_look_up_words(struct database *db, struct player_record *player);
void player_look_up_all_edges(struct database *db, struct player_record *player);

void player_load_lessons(struct database *db, struct player_record *player);

/* Writes how many fights they have had. */
void player_save_count(struct database *db, const struct player_record *player, const char *name);

/* Writes the ability and the edges that are loaded, and drops the words that made way for others.
 */
void player_save_knowledge(struct database *db, const struct player_record *player,
                           const struct stored_model *model);

void player_change(struct database *db, const char *name, enum profile_action action);

/* Reads a lesson from a row of party, strength and difficulty. */
struct lesson lesson_in(const struct row *row);
