/* A player's row, and what the learners know of them. */
#pragma once

#include "store/database.h"
#include "store/store.h"

/* The caller frees the knowledge, which starts with no edges or lessons. */
struct player_record {
    int64_t id; /* 0 for a stranger */
    struct knowledge knowledge;
};

struct player_record player_find(struct database *db, const char *name);
struct player_record player_find_or_add(struct database *db, const char *name);

void player_load_edges_against(struct database *db, struct player_record *player,
                               const struct group *enemies);
void player_load_all_edges(struct database *db, struct player_record *player);
void player_load_words(struct database *db, struct player_record *player);
void player_load_lessons(struct database *db, struct player_record *player);

/* Writes the ability, and the edges that are loaded. */
void player_save(struct database *db, const struct player_record *player);

/* Writes the edges with this context's words, and drops those that made way for them. `before` is a
 * copy of the words as they were loaded. */
void player_save_words(struct database *db, const struct player_record *player,
                       const struct context *context, const struct word_edge *before,
                       size_t count_before);

void player_change(struct database *db, const char *name, enum profile_action action);

/* Reads a lesson from a row of party, strength and difficulty. */
struct lesson lesson_in(struct row *row);
