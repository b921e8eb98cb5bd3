#include "store/estimate.h"

#include "engine/orders.h"

#define LESSONS_PER_PAGE 256

/* Newest first and a page at a time, so that most of a long history is never read. */
static double fold_lessons(struct database *db, const struct question *question, int64_t player_id,
                           double baseline)
{
    struct paper_fold fold = paper_fold_begin(question->cell, question->model.learning_rate);
    int64_t before = INT64_MAX;
    for (int folded = LESSONS_PER_PAGE; folded == LESSONS_PER_PAGE;) {
        struct row *row =
            database_run(db,
                         "SELECT l.party, g.strength, l.difficulty, l.number"
                         " FROM lessons l JOIN enemy_groups g ON g.id = l.group_id"
                         " WHERE l.player_id = ? AND l.number < ? ORDER BY l.number DESC LIMIT ?",
                         WITH(INTEGER(player_id), INTEGER(before), INTEGER(LESSONS_PER_PAGE)));
        for (folded = 0; row && paper_fold_add(&fold, lesson_in(row)); folded++) {
            before = row_integer(row, 3);
            row = database_next(db, row);
        }
    }
    return paper_fold_end(&fold, baseline);
}

struct estimate estimate_for_player(struct database *db, const struct question *question,
                                    struct player_record *player)
{
    player_load_edges_against(db, player, question->enemies);
    struct estimate estimate = knowledge_estimate(&player->knowledge, &question->model,
                                                  question->enemies, question->cell.party);
    if (question->model.learner == LEARNER_PAPER)
        estimate.difficulty = fold_lessons(db, question, player->id, estimate.baseline);
    return estimate;
}

struct estimate estimate_for_fight(struct database *db, const struct fight_result *fight)
{
    struct question question = model_question(db, &fight->enemies, fight->party);
    struct estimate own[MAX_PLAYERS];
    size_t count = 0;
    do {
        /* No player's name is empty, so "" finds a blank record. */
        struct player_record player =
            player_find(db, fight->player_count ? fight->players[count].name : "");
        own[count] = estimate_for_player(db, &question, &player);
        knowledge_free(&player.knowledge);
    } while (++count < fight->player_count);
    baseline_free(&question.model.baseline);
    return estimate_for_party(own, count);
}
