/* Each step is taken for all the fights before the next. So their number does not add to the round
 * trips, and a player is read and saved once. */
#include "store/record.h"

#include <stdlib.h>
#include <string.h>

#include "store/estimate.h"
#include "store/groups.h"
#include "store/history.h"

/* A player who is in any of the fights. */
struct participant {
    struct player_record record;
    struct entry *latest;
    bool has_fought, has_learned;
};

/* One player's part in one fight. */
struct entry {
    struct question question;
    const struct player_result *result;
    struct participant *participant;
    struct entry *earlier; /* the same player's */
    struct stored_group *group;
    bool is_known;       /* the player has had this result before */
    int64_t number;      /* among the player's fights, from 1 */
    int64_t cell_fights; /* what it adds to its cell of the matrix */
};

struct recording {
    struct database *db;
    const struct fight_result *const *fights;
    struct stored_group *groups; /* one for each fight */
    size_t fight_count;
    struct entry *entries;
    size_t entry_count;
    struct participant *participants;
    const char **names; /* one for each participant */
    size_t participant_count;
    struct stored_model model;
};

static struct participant *participant_named(struct recording *all, const char *name)
{
    for (size_t i = 0; i < all->participant_count; i++)
        if (strcmp(all->names[i], name) == 0)
            return &all->participants[i];
    all->names[all->participant_count] = name;
    return &all->participants[all->participant_count++];
}

static void add_entry(struct recording *all, size_t fight_index, size_t player_index)
{
    const struct fight_result *fight = all->fights[fight_index];
    struct participant *participant = participant_named(all, fight->players[player_index].name);
    struct entry *entry = &all->entries[all->entry_count++];
    *entry = (struct entry){
        .question = {.fight = fight, .index = player_index, .player = &participant->record},
        .result = &fight->players[player_index],
        .participant = participant,
        .earlier = participant->latest,
        .group = &all->groups[fight_index],
    };
    participant->latest = entry;
    for (const struct entry *other = entry->earlier; other; other = other->earlier)
        entry->is_known |= strcmp(other->question.fight->id, fight->id) == 0;
}

static void list_entries(struct recording *all)
{
    size_t most = 0;
    for (size_t i = 0; i < all->fight_count; i++)
        most += all->fights[i]->player_count;
    all->groups = database_allocate(all->db, all->fight_count, sizeof *all->groups);
    all->entries = database_allocate(all->db, most, sizeof *all->entries);
    all->participants = database_allocate(all->db, most, sizeof *all->participants);
    all->names = database_allocate(all->db, most, sizeof *all->names);
    if (!all->groups || !all->entries || !all->participants || !all->names)
        return;
    for (size_t i = 0; i < all->fight_count; i++)
        for (size_t j = 0; j < all->fights[i]->player_count; j++)
            add_entry(all, i, j);
}

static void find_players_and_groups(struct recording *all)
{
    database_lock_players(all->db, all->names, all->participant_count);
    for (size_t i = 0; i < all->participant_count; i++)
        player_look_up(all->db, &all->participants[i].record, all->names[i]);
    for (size_t i = 0; i < all->fight_count; i++)
        group_look_up(all->db, &all->groups[i], &all->fights[i]->enemies);
    model_look_up(all->db, &all->model, all->fights, all->fight_count);
    database_settle(all->db);
}

static void add_strangers(struct recording *all)
{
    for (size_t i = 0; i < all->participant_count; i++)
        if (all->participants[i].record.id == 0)
            player_add(all->db, &all->participants[i].record, all->names[i]);
    database_settle(all->db);
}

static bool take_receipt(struct database *db, const struct row *row, void *target)
{
    (void)db, (void)row;
    ((struct entry *)target)->is_known = true;
    return false;
}

/* The players are locked, so nobody can issue one of these receipts meanwhile. */
static void load_receipts_and_edges(struct recording *all)
{
    for (struct entry *entry = all->entries; entry < all->entries + all->entry_count; entry++) {
        const struct question *question = &entry->question;
        database_look_up(all->db, "SELECT 1 FROM receipts WHERE player_id = ? AND result_id = ?",
                         WITH(INTEGER(question->player->id), TEXT(question->fight->id)),
                         take_receipt, entry);
        estimate_look_up(all->db, &all->model, question);
    }
    database_settle(all->db);
}

static void add_groups(struct recording *all)
{
    for (struct entry *entry = all->entries; entry < all->entries + all->entry_count; entry++) {
        if (!entry->is_known) {
            model_check(all->db, &all->model, entry->group->enemies);
            entry->group->is_needed = true;
        }
    }
    groups_add_missing(all->db, &all->model, all->groups, all->fight_count);
}

/* One statement cannot change a row twice, so the latest entry in a cell counts for them all. */
static void count_in_cell(struct entry *entry)
{
    entry->cell_fights = 1;
    for (struct entry *other = entry->earlier; other; other = other->earlier) {
        if (other->group->id == entry->group->id &&
            other->question.fight->party == entry->question.fight->party) {
            entry->cell_fights += other->cell_fights;
            other->cell_fights = 0;
        }
    }
}

/* Updates every learner, so that a change of learner finds the player already known. */
static void learn(struct recording *all, struct entry *entry)
{
    const struct baseline *baseline = &all->model.terms.baseline;
    const struct fight_result *fight = entry->question.fight;
    struct player_record *player = entry->question.player;
    if (!knowledge_learn(&player->knowledge, baseline, fight, entry->question.index))
        database_fail(all->db, "out of memory");
    player->knowledge.lesson_count = 0; /* Estimates read lessons from the store alone. */
    entry->participant->has_learned = true;
    count_in_cell(entry);

    struct matchup cell = paper_cell_in_hindsight(
        baseline_matchup(baseline, &fight->enemies, fight->party), entry->result->allowance);
    database_insert(all->db,
                    "INSERT INTO lessons (player_id, number, party, group_id, difficulty)"
                    " VALUES (?, ?, ?, ?, ?)",
                    WITH(INTEGER(player->id), INTEGER(entry->number), REAL(cell.party),
                         INTEGER(entry->group->id), REAL(entry->result->difficulty)));
}

static void predict_and_learn(struct recording *all)
{
    for (struct entry *entry = all->entries; entry < all->entries + all->entry_count; entry++) {
        if (entry->is_known)
            continue;
        struct knowledge *knowledge = &entry->question.player->knowledge;
        entry->number = (int64_t)knowledge->fights + 1;
        estimate_begin(&all->model, &entry->question, entry->number);
        if (!knowledge->pinned && !entry->result->allowance.is_harmless)
            learn(all, entry);
        knowledge->fights = (uint64_t)entry->number;
        entry->participant->has_fought = true;
    }
}

/* This comes after the lessons are added, since a fight's estimate heeds those just before it. */
static void fold_lessons(struct recording *all)
{
    for (;;) {
        bool has_asked = false;
        for (size_t i = 0; i < all->entry_count; i++)
            has_asked |= estimate_look_up_lessons(all->db, &all->entries[i].question);
        if (!has_asked)
            return;
        database_settle(all->db);
    }
}

static void log_entry(struct database *db, const struct entry *entry)
{
    const struct fight_result *fight = entry->question.fight;
    int64_t player_id = entry->question.player->id;
    database_insert(db, "INSERT INTO receipts (player_id, result_id) VALUES (?, ?)",
                    WITH(INTEGER(player_id), TEXT(fight->id)));
    history_add(db, &(struct history_entry){
                        .fight = fight,
                        .result = entry->result,
                        .player_id = player_id,
                        .group_id = entry->group->id,
                        .number = entry->number,
                        .predicted = estimate_end(&entry->question),
                    });
    if (entry->cell_fights > 0)
        database_insert(db,
                        "INSERT INTO cells (player_id, group_id, party, fights) VALUES (?, ?, ?, ?)"
                        " ON CONFLICT (player_id, group_id, party)"
                        " DO UPDATE SET fights = cells.fights + excluded.fights",
                        WITH(INTEGER(player_id), INTEGER(entry->group->id), REAL(fight->party),
                             INTEGER(entry->cell_fights)));
}

static void log_fights(struct recording *all)
{
    for (size_t i = 0; i < all->entry_count; i++)
        if (!all->entries[i].is_known)
            log_entry(all->db, &all->entries[i]);
}

static void save_players(struct recording *all)
{
    for (size_t i = 0; i < all->participant_count; i++) {
        const struct participant *participant = &all->participants[i];
        if (participant->has_fought)
            player_save_count(all->db, &participant->record, all->names[i]);
        if (participant->has_learned)
            player_save_knowledge(all->db, &participant->record, &all->model);
    }
}

static void free_recording(struct recording *all)
{
    for (size_t i = 0; i < all->participant_count; i++)
        player_free(&all->participants[i].record);
    for (size_t i = 0; all->groups && i < all->fight_count; i++)
        free(all->groups[i].text);
    model_free(&all->model);
    free(all->groups);
    free(all->entries);
    free(all->participants);
    free((void *)all->names);
}

void record_fights(struct database *db, const struct fight_result *const *fights, size_t count,
                   bool *already_known)
{
    static void (*const steps[])(struct recording *) = {
        list_entries, find_players_and_groups, add_strangers, load_receipts_and_edges,
        add_groups,   predict_and_learn,       fold_lessons,  log_fights,
        save_players,
    };
    struct recording all = {.db = db, .fights = fights, .fight_count = count};
    for (size_t i = 0; i < sizeof steps / sizeof *steps && !db->failed; i++)
        steps[i](&all);
    for (size_t i = 0; i < count; i++)
        already_known[i] = !db->failed && fights[i]->player_count > 0 && !all.groups[i].is_needed;
    free_recording(&all);
}
