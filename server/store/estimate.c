#include "store/estimate.h"

#include "engine/difficulty/curve.h"

#define LESSONS_PER_PAGE 256

/* Newest first and a page at a time, so that most of a long history is never read. */
static double fold_lessons(struct database *db, struct paper_fold fold, int64_t player_id,
                           double baseline)
{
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
                                    size_t index, struct player_record *player)
{
    const struct difficulty_model *model = &question->model;
    const struct fight_result *fight = question->fight;
    player_load_edges_against(db, player, &fight->enemies);
    if (context_has_words(&fight->players[index].context))
        player_load_words(db, player);
    struct estimate estimate = knowledge_estimate(&player->knowledge, model, fight, index);
    if (model->learner == LEARNER_PAPER && !fight->players[index].allowance.is_harmless) {
        struct prospect met =
            prospect_of(&model->baseline, question->cell, fight->players[index].allowance,
                        judged_party_size(fight));
        struct matchup cell = paper_cell(met.matchup, met.allowance);
        estimate.difficulty = fold_lessons(db, paper_fold_begin(cell, model->learning_rate),
                                           player->id, estimate.baseline);
        estimate.logit = logit_moved_to(met.curve, met.baseline_logit, estimate.difficulty);
    }
    return estimate;
}

void estimate_for_fight(struct database *db, const struct fight_result *fight, struct estimate *own)
{
    struct question question = model_question(db, fight);
    for (size_t i = 0; i < party_size_of(fight); i++) {
        /* No player's name is empty, so a guest finds a blank record. */
        struct player_record player = player_find(db, fight->players[i].name);
        own[i] = estimate_for_player(db, &question, i, &player);
        knowledge_free(&player.knowledge);
    }
    baseline_free(&question.model.baseline);
}
