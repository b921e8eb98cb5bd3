#include "store/player.h"

#include <string.h>

static const char select_player[] =
    "SELECT p.id, p.fights, p.pinned, s.skill, s.skill_variance, s.form,"
    " s.form_variance, s.covariance, s.usual_pressure, s.misses, s.chances"
    " FROM players p LEFT JOIN abilities s ON s.player_id = p.id WHERE p.name = ?";

static bool take_player(struct database *db, const struct row *row, void *target)
{
    (void)db;
    struct player_record *player = target;
    player->id = row_integer(row, 0);
    player->knowledge.fights = (uint64_t)row_integer(row, 1);
    player->knowledge.pinned = row_integer(row, 2);
    if (!row_is_null(row, 3))
        player->knowledge.ability = (struct ability){
            .skill = row_real(row, 3),
            .skill_variance = row_real(row, 4),
            .form = row_real(row, 5),
            .form_variance = row_real(row, 6),
            .covariance = row_real(row, 7),
            .usual_pressure = row_real(row, 8),
            .misses = row_real(row, 9),
            .chances = row_real(row, 10),
        };
    return false;
}

struct player_record player_find(struct database *db, const char *name)
{
    struct player_record player = {.knowledge = knowledge_of_stranger()};
    struct row *row = database_run(db, select_player, WITH(TEXT(name)));
    if (row)
        take_player(db, row, &player);
    return player;
}

void player_free(struct player_record *player)
{
    knowledge_free(&player->knowledge);
    knowledge_free(&player->as_loaded);
}

void player_look_up(struct database *db, struct player_record *player, const char *name)
{
    *player = (struct player_record){.knowledge = knowledge_of_stranger()};
    database_look_up(db, select_player, WITH(TEXT(name)), take_player, player);
}

void player_add(struct database *db, struct player_record *player, const char *name)
{
    database_insert(db, "INSERT INTO players (name) VALUES (?)", WITH(TEXT(name)));
    player_look_up(db, player, name);
}

static bool take_edge(struct database *db, const struct row *row, void *target)
{
    struct player_record *player = target;
    struct edge edge = {.mean = row_real(row, 1), .variance = row_real(row, 2)};
    name_copy(edge.name, sizeof edge.name, row_text(row, 0));
    if (!knowledge_put_edge(&player->knowledge, &edge))
        database_fail(db, "out of memory");
    return true;
}

void player_look_up_edges(struct database *db, struct player_record *player,
                          const struct stored_model *model, const struct group *enemies)
{
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i)) {
        const char *type = enemies->members[i].name;
        database_look_up(db,
                         "SELECT ?, edge, variance FROM edges WHERE player_id = ? AND type_id = ?",
                         WITH(TEXT(type), INTEGER(player->id), INTEGER(model_type_id(model, type))),
                         take_edge, player);
    }
}

void player_look_up_all_edges(struct database *db, struct player_record *player)
{
    database_look_up(db,
                     "SELECT t.name, e.edge, e.variance FROM edges e"
                     " JOIN enemy_types t ON t.id = e.type_id WHERE e.player_id = ?",
                     WITH(INTEGER(player->id)), take_edge, player);
}

static bool take_word(struct database *db, const struct row *row, void *target)
{
    struct player_record *player = target;
    struct word_edge word = {.edge = {.mean = row_real(row, 2), .variance = row_real(row, 3)}};
    name_copy(word.fact, sizeof word.fact, row_text(row, 0));
    name_copy(word.edge.name, sizeof word.edge.name, row_text(row, 1));
    if (!knowledge_put_word(&player->knowledge, &word) ||
        !knowledge_put_word(&player->as_loaded, &word))
        database_fail(db, "out of memory");
    return true;
}

void player_look_up_words(struct database *db, struct player_record *player)
{
    if (!player->has_looked_up_words)
        database_look_up(db,
                         "SELECT fact, word, edge, variance FROM word_edges WHERE player_id = ?",
                         WITH(INTEGER(player->id)), take_word, player);
    player->has_looked_up_words = true;
}

struct lesson lesson_in(const struct row *row)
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

/* The row exists, but this is an INSERT so that many players' can merge. */
void player_save_count(struct database *db, const struct player_record *player, const char *name)
{
    database_insert(
        db,
        "INSERT INTO players (id, name, fights) VALUES (?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET fights = excluded.fights",
        WITH(INTEGER(player->id), TEXT(name), INTEGER((int64_t)player->knowledge.fights)));
}

static void save_ability(struct database *db, int64_t player_id, const struct ability *ability)
{
    database_insert(db,
                    "INSERT INTO abilities (player_id, skill, skill_variance, form, form_variance,"
                    " covariance, usual_pressure, misses, chances)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player_id) DO UPDATE"
                    " SET skill = excluded.skill, skill_variance = excluded.skill_variance,"
                    " form = excluded.form, form_variance = excluded.form_variance,"
                    " covariance = excluded.covariance, usual_pressure = excluded.usual_pressure,"
                    " misses = excluded.misses, chances = excluded.chances",
                    WITH(INTEGER(player_id), REAL(ability->skill), REAL(ability->skill_variance),
                         REAL(ability->form), REAL(ability->form_variance),
                         REAL(ability->covariance), REAL(ability->usual_pressure),
                         REAL(ability->misses), REAL(ability->chances)));
}

#define UPDATE_EDGE " DO UPDATE SET edge = excluded.edge, variance = excluded.variance"

/* Unlike knowledge_word, it heeds letter case, as PostgreSQL's key does. */
static const struct word_edge *same_word_in(const struct knowledge *knowledge,
                                            const struct word_edge *word)
{
    for (size_t i = 0; i < knowledge->word_count; i++) {
        const struct word_edge *other = &knowledge->words[i];
        if (strcmp(other->edge.name, word->edge.name) == 0 && strcmp(other->fact, word->fact) == 0)
            return other;
    }
    return NULL;
}

static void save_words(struct database *db, const struct player_record *player)
{
    for (size_t i = 0; i < player->as_loaded.word_count; i++) {
        const struct word_edge *word = &player->as_loaded.words[i];
        if (!same_word_in(&player->knowledge, word))
            database_queue(db,
                           "DELETE FROM word_edges WHERE player_id = ? AND fact = ? AND word = ?",
                           WITH(INTEGER(player->id), TEXT(word->fact), TEXT(word->edge.name)));
    }
    for (size_t i = 0; i < player->knowledge.word_count; i++) {
        const struct word_edge *word = &player->knowledge.words[i];
        const struct word_edge *old = same_word_in(&player->as_loaded, word);
        if (!old || old->edge.mean != word->edge.mean || old->edge.variance != word->edge.variance)
            database_insert(
                db,
                "INSERT INTO word_edges (player_id, fact, word, edge, variance)"
                " VALUES (?, ?, ?, ?, ?) ON CONFLICT (player_id, fact, word)" UPDATE_EDGE,
                WITH(INTEGER(player->id), TEXT(word->fact), TEXT(word->edge.name),
                     REAL(word->edge.mean), REAL(word->edge.variance)));
    }
}

void player_save_knowledge(struct database *db, const struct player_record *player,
                           const struct stored_model *model)
{
    save_ability(db, player->id, &player->knowledge.ability);
    for (size_t i = 0; i < player->knowledge.edge_count; i++) {
        const struct edge *edge = &player->knowledge.edges[i];
        database_insert(db,
                        "INSERT INTO edges (player_id, type_id, edge, variance) VALUES (?, ?, ?, ?)"
                        " ON CONFLICT (player_id, type_id)" UPDATE_EDGE,
                        WITH(INTEGER(player->id), INTEGER(model_type_id(model, edge->name)),
                             REAL(edge->mean), REAL(edge->variance)));
    }
    save_words(db, player);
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
    struct player_record player = player_find(db, name);
    if (player.id == 0 && action == PROFILE_PIN)
        player_add(db, &player, name);
    database_settle(db);
    int64_t id = player.id;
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
