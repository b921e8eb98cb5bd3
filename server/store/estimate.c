#include "store/estimate.h"

#include "engine/difficulty/curve.h"

#define LESSONS_PER_PAGE 256

void estimate_look_up(struct database *db, const struct stored_model *model,
                      const struct question *question)
{
    player_look_up_edges(db, question->player, model, &question->fight->enemies);
    if (context_has_words(&question->fight->players[question->index].context))
        player_look_up_words(db, question->player);
}

void estimate_begin(const struct stored_model *model, struct question *question, int64_t before)
{
    const struct difficulty_model *terms = &model->terms;
    const struct fight_result *fight = question->fight;
    struct allowance allowance = fight->players[question->index].allowance;
    question->estimate =
        knowledge_estimate(&question->player->knowledge, terms, fight, question->index);
    question->heeds_lessons = terms->learner == LEARNER_PAPER && !allowance.is_harmless;
    if (!question->heeds_lessons)
        return;
    struct matchup cell = baseline_matchup(&terms->baseline, &fight->enemies, fight->party);
    question->met = prospect_of(&terms->baseline, cell, allowance, judged_party_size(fight));
    question->fold = paper_fold_begin(paper_cell(cell, allowance), terms->learning_rate);
    question->before = before;
}

static bool take_lesson(struct database *db, const struct row *row, void *target)
{
    (void)db;
    struct question *question = target;
    if (!paper_fold_add(&question->fold, lesson_in(row)))
        return false;
    question->before = row_integer(row, 3);
    question->unread--;
    return true;
}

/* Newest first and a page at a time, so that most of a long history is never read. */
bool estimate_look_up_lessons(struct database *db, struct question *question)
{
    if (!question->heeds_lessons || question->unread > 0)
        return false;
    question->unread = LESSONS_PER_PAGE;
    database_look_up(
        db,
        "SELECT l.party, g.strength, l.difficulty, l.number"
        " FROM lessons l JOIN enemy_groups g ON g.id = l.group_id"
        " WHERE l.player_id = ? AND l.number < ? ORDER BY l.number DESC LIMIT ?",
        WITH(INTEGER(question->player->id), INTEGER(question->before), INTEGER(LESSONS_PER_PAGE)),
        take_lesson, question);
    return true;
}

struct estimate estimate_end(const struct question *question)
{
    struct estimate estimate = question->estimate;
    if (question->heeds_lessons) {
        estimate.difficulty = paper_fold_end(&question->fold, estimate.baseline);
        estimate.logit =
            logit_moved_to(question->met.curve, question->met.baseline_logit, estimate.difficulty);
    }
    return estimate;
}

static struct estimate estimate_for_player(struct database *db, const struct stored_model *model,
                                           const struct fight_result *fight, size_t index)
{
    /* No player's name is empty, so a guest finds a blank record. */
    struct player_record player = player_find(db, fight->players[index].name);
    struct question question = {.fight = fight, .index = index, .player = &player};
    estimate_look_up(db, model, &question);
    database_settle(db);
    estimate_begin(model, &question, INT64_MAX);
    while (estimate_look_up_lessons(db, &question))
        database_settle(db);
    player_free(&player);
    return estimate_end(&question);
}

void estimate_for_fight(struct database *db, const struct fight_result *fight, struct estimate *own)
{
    struct stored_model model;
    model_look_up(db, &model, &fight, 1);
    database_settle(db);
    model_check(db, &model, &fight->enemies);
    for (size_t i = 0; i < party_size_of(fight) && !db->failed; i++)
        own[i] = estimate_for_player(db, &model, fight, i);
    model_free(&model);
}
