#include "store/player.h"

#include <string.h>

struct player_record player_find(struct database *db, const char *name)
{
    struct player_record player = {.knowledge = knowledge_of_stranger()};
    struct row *row =
        database_run(db,
                     "SELECT p.id, p.fights, p.pinned, s.skill, s.skill_variance, s.form,"
                     " s.form_variance, s.covariance, s.usual_pressure, s.misses, s.chances"
                     " FROM players p LEFT JOIN abilities s ON s.player_id = p.id"
                     " WHERE p.name = ?",
                     WITH(TEXT(name)));
    if (!row)
        return player;
    player.id = row_integer(row, 0);
    player.knowledge.fights = (uint64_t)row_integer(row, 1);
    player.knowledge.pinned = row_integer(row, 2);
    if (!row_is_null(row, 3))
        player.knowledge.ability = (struct ability){
            .skill = row_real(row, 3),
            .skill_variance = row_real(row, 4),
            .form = row_real(row, 5),
            .form_variance = row_real(row, 6),
            .covariance = row_real(row, 7),
            .usual_pressure = row_real(row, 8),
            .misses = row_real(row, 9),
            .chances = row_real(row, 10),
        };
    return player;
}

struct player_record player_find_or_add(struct database *db, const char *name)
{
    struct player_record player = player_find(db, name);
    if (player.id == 0) {
        database_run(db, "INSERT INTO players (name) VALUES (?)", WITH(TEXT(name)));
        player = player_find(db, name);
    }
    return player;
}

#define SELECT_EDGES                                                                               \
    "SELECT t.name, e.edge, e.variance FROM edges e JOIN enemy_types t ON t.id = e.type_id WHERE " \
    "e.player_id = ?"

static void keep_edges(struct database *db, struct player_record *player, struct row *row)
{
    for (; row; row = database_next(db, row)) {
        const char *name = row_text(row, 0);
        struct edge edge = {.mean = row_real(row, 1), .variance = row_real(row, 2)};
        name_copy(edge.name, sizeof edge.name, name);
        if (!knowledge_put_edge(&player->knowledge, &edge))
            database_fail(db, "out of memory");
    }
}

void player_load_edges_against(struct database *db, struct player_record *player,
                               const struct group *enemies)
{
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i))
        keep_edges(db, player,
                   database_run(db, SELECT_EDGES " AND folded(t.name) = folded(?)",
                                WITH(INTEGER(player->id), TEXT(enemies->members[i].name))));
}

void player_load_all_edges(struct database *db, struct player_record *player)
{
    keep_edges(db, player, database_run(db, SELECT_EDGES, WITH(INTEGER(player->id))));
}

void player_load_words(struct database *db, struct player_record *player)
{
    struct row *row =
        database_run(db, "SELECT fact, word, edge, variance FROM word_edges WHERE player_id = ?",
                     WITH(INTEGER(player->id)));
    for (; row; row = database_next(db, row)) {
        struct word_edge word = {.edge = {.mean = row_real(row, 2), .variance = row_real(row, 3)}};
        name_copy(word.fact, sizeof word.fact, row_text(row, 0));
        name_copy(word.edge.name, sizeof word.edge.name, row_text(row, 1));
        if (!knowledge_put_word(&player->knowledge, &word))
            database_fail(db, "out of memory");
    }
}

struct lesson lesson_in(struct row *row)
{
    return (struct lesson){
        .party = row_real(row, 0),
        .strength = row_real(row, 1),
        .difficulty = row_real(row, 2),
    };
}

void player_load_lessons(struct database *db, struct player_record *player)
{
    struct row *row = database_run(db,
                                   "SELECT l.party, g.strength, l.difficulty"
                                   " FROM (SELECT * FROM lessons WHERE player_id = ?"
                                   "  ORDER BY number DESC LIMIT ?) l"
                                   " JOIN enemy_groups g ON g.id = l.group_id ORDER BY l.number",
                                   WITH(INTEGER(player->id), INTEGER(PAPER_HORIZON)));
    for (; row; row = database_next(db, row))
        if (!knowledge_add_lesson(&player->knowledge, lesson_in(row)))
            database_fail(db, "out of memory");
}

void player_save(struct database *db, const struct player_record *player)
{
    const struct ability *ability = &player->knowledge.ability;
    database_run(db,
                 "INSERT INTO abilities (player_id, skill, skill_variance, form, form_variance,"
                 " covariance, usual_pressure, misses, chances)"
                 " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (player_id) DO UPDATE"
                 " SET skill = ?2, skill_variance = ?3, form = ?4, form_variance = ?5,"
                 " covariance = ?6, usual_pressure = ?7, misses = ?8, chances = ?9",
                 WITH(INTEGER(player->id), REAL(ability->skill), REAL(ability->skill_variance),
                      REAL(ability->form), REAL(ability->form_variance), REAL(ability->covariance),
                      REAL(ability->usual_pressure), REAL(ability->misses),
                      REAL(ability->chances)));
    for (size_t i = 0; i < player->knowledge.edge_count; i++) {
        const struct edge *edge = &player->knowledge.edges[i];
        database_run(
            db,
            "INSERT INTO edges (player_id, type_id, edge, variance)"
            " VALUES (?1, (SELECT id FROM enemy_types WHERE folded(name) = folded(?2)), ?3, ?4)"
            " ON CONFLICT (player_id, type_id) DO UPDATE SET edge = ?3, variance = ?4",
            WITH(INTEGER(player->id), TEXT(edge->name), REAL(edge->mean), REAL(edge->variance)));
    }
}

void player_save_words(struct database *db, const struct player_record *player,
                       const struct context *context, const struct word_edge *before,
                       size_t count_before)
{
    /* A word keeps its place in the list until another takes it. */
    const struct word_edge *now = player->knowledge.words;
    for (size_t i = 0; i < count_before; i++)
        if (strcmp(before[i].fact, now[i].fact) != 0 ||
            strcmp(before[i].edge.name, now[i].edge.name) != 0)
            database_run(
                db, "DELETE FROM word_edges WHERE player_id = ? AND fact = ? AND word = ?",
                WITH(INTEGER(player->id), TEXT(before[i].fact), TEXT(before[i].edge.name)));
    for (size_t i = 0; i < context->count; i++) {
        const struct word_edge *word = knowledge_word(&player->knowledge, &context->facts[i]);
        if (word)
            database_run(db,
                         "INSERT INTO word_edges (player_id, fact, word, edge, variance)"
                         " VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (player_id, fact, word)"
                         " DO UPDATE SET edge = ?4, variance = ?5",
                         WITH(INTEGER(player->id), TEXT(word->fact), TEXT(word->edge.name),
                              REAL(word->edge.mean), REAL(word->edge.variance)));
    }
}

/* PostgreSQL limits a statement's time, so a long history is deleted in slices. */
#define ROWS_PER_SLICE 1000
#define SLICE_OF(table, key)                                                                  \
    "DELETE FROM " table " WHERE player_id = ?1 AND (" key ") IN (SELECT " key " FROM " table \
    " WHERE player_id = ?1 LIMIT ?2)"

static void delete_in_slices(struct database *db, const char *slice, int64_t player_id)
{
    while (database_change(db, slice, WITH(INTEGER(player_id), INTEGER(ROWS_PER_SLICE))) ==
           ROWS_PER_SLICE)
        continue;
}

static void forget_lessons(struct database *db, int64_t id)
{
    database_run(db, "DELETE FROM abilities WHERE player_id = ?", WITH(INTEGER(id)));
    database_run(db, "DELETE FROM edges WHERE player_id = ?", WITH(INTEGER(id)));
    database_run(db, "DELETE FROM word_edges WHERE player_id = ?", WITH(INTEGER(id)));
    delete_in_slices(db, SLICE_OF("lessons", "number"), id);
    delete_in_slices(db, SLICE_OF("cells", "group_id, party"), id);
}

void player_change(struct database *db, const char *name, enum profile_action action)
{
    database_lock_players(db, &name, 1);
    int64_t id = (action == PROFILE_PIN ? player_find_or_add : player_find)(db, name).id;
    switch (action) {
    case PROFILE_READ:
        break;
    case PROFILE_PIN:
    case PROFILE_UNPIN:
        database_run(db, "UPDATE players SET pinned = ? WHERE id = ?",
                     WITH(INTEGER(action == PROFILE_PIN), INTEGER(id)));
        break;
    case PROFILE_RESET:
        forget_lessons(db, id);
        break;
    case PROFILE_ERASE:
        forget_lessons(db, id);
        delete_in_slices(db, SLICE_OF("fight_log", "number"), id);
        database_run(db, "DELETE FROM players WHERE id = ?", WITH(INTEGER(id)));
        break;
    }
}
