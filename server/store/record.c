#include "store/record.h"

#include <stdlib.h>

#include "store/estimate.h"
#include "store/history.h"
#include "store/player.h"

/* One player's part in a fight. */
struct entry {
    const struct fight_result *fight;
    const struct player_result *result;
    size_t index; /* of that result, among the fight's */
    struct player_record player;
    struct question question;
    int64_t group_id;
    int64_t number; /* among the player's fights, from 1 */
};

static int64_t find_group(struct database *db, const char *text)
{
    struct row *row = database_run(
        db, "SELECT id FROM enemy_groups WHERE folded(enemies) = folded(?)", WITH(TEXT(text)));
    return row ? row_integer(row, 0) : 0;
}

/* Another daemon may be adding the same group at this moment. */
static int64_t add_group(struct database *db, const struct group *enemies, const char *text,
                         struct matchup cell)
{
    bool added =
        database_change(db,
                        "INSERT INTO enemy_groups (enemies, size, strength) VALUES (?, ?, ?)"
                        " ON CONFLICT DO NOTHING",
                        WITH(TEXT(text), INTEGER(cell.count), REAL(cell.strength)));
    int64_t id = find_group(db, text);
    for (size_t i = 0; added && i < enemies->kinds; i++) {
        const struct group_member *member = &enemies->members[i];
        database_run(
            db,
            "INSERT INTO group_members (group_id, type_id, count, level)"
            " VALUES (?, (SELECT id FROM enemy_types WHERE folded(name) = folded(?)), ?, ?)",
            WITH(INTEGER(id), TEXT(member->name), INTEGER(member->count), INTEGER(member->level)));
    }
    if (added)
        model_weigh_group(db, id);
    return id;
}

static int64_t find_or_add_group(struct database *db, const struct group *enemies,
                                 struct matchup cell)
{
    char *text = group_text(enemies);
    if (!text) {
        database_fail(db, "out of memory");
        return 0;
    }
    int64_t id = find_group(db, text);
    if (id == 0)
        id = add_group(db, enemies, text, cell);
    free(text);
    return id;
}

/* False if the player has had this result before. */
static bool issue_receipt(struct database *db, int64_t player_id, const char *result_id)
{
    return database_change(
        db, "INSERT INTO receipts (player_id, result_id) VALUES (?, ?) ON CONFLICT DO NOTHING",
        WITH(INTEGER(player_id), TEXT(result_id)));
}

static void log_fight(struct database *db, struct entry *entry)
{
    history_add(db, &(struct history_entry){
                        .fight = entry->fight,
                        .result = entry->result,
                        .player_id = entry->player.id,
                        .group_id = entry->group_id,
                        .number = entry->number,
                        .predicted =
                            estimate_for_player(db, &entry->question, entry->index, &entry->player),
                    });
    database_run(db, "UPDATE players SET fights = ? WHERE id = ?",
                 WITH(INTEGER(entry->number), INTEGER(entry->player.id)));
}

/* Updates every learner, so that a change of learner finds the player already known. */
static void learn(struct database *db, struct entry *entry)
{
    struct knowledge *knowledge = &entry->player.knowledge;
    struct word_edge words[MAX_WORD_EDGES];
    size_t word_count = knowledge->word_count;
    for (size_t i = 0; i < word_count; i++)
        words[i] = knowledge->words[i];
    if (!knowledge_learn(knowledge, &entry->question.model.baseline, entry->fight, entry->index))
        database_fail(db, "out of memory");
    player_save(db, &entry->player);
    player_save_words(db, &entry->player, &entry->result->context, words, word_count);

    struct matchup cell = paper_cell_in_hindsight(entry->question.cell, entry->result->allowance);
    database_run(db,
                 "INSERT INTO lessons (player_id, number, party, group_id, difficulty)"
                 " VALUES (?, ?, ?, ?, ?)",
                 WITH(INTEGER(entry->player.id), INTEGER(entry->number), REAL(cell.party),
                      INTEGER(entry->group_id), REAL(entry->result->difficulty)));
    database_run(
        db,
        "INSERT INTO cells (player_id, group_id, party, fights) VALUES (?, ?, ?, 1)"
        " ON CONFLICT (player_id, group_id, party) DO UPDATE SET fights = cells.fights + 1",
        WITH(INTEGER(entry->player.id), INTEGER(entry->group_id), REAL(entry->fight->party)));
}

/* False if the player already had this result. */
static bool record_for_player(struct database *db, const struct fight_result *fight, size_t index)
{
    const struct player_result *result = &fight->players[index];
    struct entry entry = {.fight = fight, .result = result, .index = index};
    database_lock_players(db, (const char *[]){result->name}, 1);
    entry.player = player_find_or_add(db, result->name);
    if (!issue_receipt(db, entry.player.id, fight->id))
        return false;

    entry.number = (int64_t)entry.player.knowledge.fights + 1;
    entry.question = model_question(db, fight);
    entry.group_id = find_or_add_group(db, &fight->enemies, entry.question.cell);
    log_fight(db, &entry);
    if (!entry.player.knowledge.pinned && !result->allowance.is_harmless)
        learn(db, &entry);
    knowledge_free(&entry.player.knowledge);
    baseline_free(&entry.question.model.baseline);
    return true;
}

size_t record_fight(struct database *db, const struct fight_result *fight)
{
    size_t known = 0;
    for (size_t i = 0; i < fight->player_count; i++)
        known += !record_for_player(db, fight, i);
    return known;
}
