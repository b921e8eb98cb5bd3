#include "store/model.h"

#include <stdlib.h>
#include <string.h>

#include "engine/difficulty/adaptive_learner.h"

static void publish_settings(struct database *db, const struct difficulty_model *model)
{
    const struct baseline *baseline = &model->baseline;
    database_run(db,
                 "INSERT INTO model (id, learner, learning_rate, intercept, strength_slope,"
                 " party_slope, count_slope) VALUES (1, ?1, ?2, ?3, ?4, ?5, ?6)"
                 " ON CONFLICT (id) DO UPDATE SET learner = ?1, learning_rate = ?2, intercept = ?3,"
                 " strength_slope = ?4, party_slope = ?5, count_slope = ?6",
                 WITH(TEXT(learner_names[model->learner]), REAL(model->learning_rate),
                      REAL(baseline->intercept), REAL(baseline->strength_slope),
                      REAL(baseline->party_slope), REAL(baseline->count_slope)));
}

static void publish_type(struct database *db, const struct type_strength *type)
{
    database_run(
        db,
        "INSERT INTO enemy_types (name, strength, level, log_growth) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (folded(name)) DO UPDATE SET name = ?1, strength = ?2,"
        " level = ?3, log_growth = ?4",
        WITH(TEXT(type->name), REAL(type->strength), INTEGER(type->level), REAL(type->log_growth)));
}

/* As member_strength. */
static void reweigh_groups(struct database *db)
{
    database_run(db,
                 "UPDATE enemy_groups SET strength = ("
                 " SELECT sum(t.strength * m.count * exp(CASE WHEN m.level = 0 THEN 0.0"
                 "  WHEN (m.level - t.level) * t.log_growth > 41.4 THEN 41.4"
                 "  WHEN (m.level - t.level) * t.log_growth < -41.4 THEN -41.4"
                 "  ELSE (m.level - t.level) * t.log_growth END))"
                 " FROM group_members m JOIN enemy_types t ON t.id = m.type_id"
                 " WHERE m.group_id = enemy_groups.id)",
                 NULL);
}

/* A refit changes the curve. If only strengths changed, the game's enemies themselves did. */
static bool is_refit(struct database *db, const struct baseline *baseline)
{
    return database_run(db,
                        "SELECT 1 FROM model WHERE (intercept, strength_slope, party_slope,"
                        " count_slope) <> (?, ?, ?, ?)",
                        WITH(REAL(baseline->intercept), REAL(baseline->strength_slope),
                             REAL(baseline->party_slope), REAL(baseline->count_slope)));
}

/* Skill is measured against the baseline, so it includes the baseline's error, as far as it has
 * been learned. Taking the old baseline out and putting the new one in keeps a refit from counting
 * twice. */
static void weigh_skills_against_baseline(struct database *db, double sign)
{
    database_run(db,
                 "UPDATE abilities SET skill = skill + ?1 * (1 - skill_variance / ?2) * coalesce(("
                 " SELECT sum(c.fights * (m.intercept + m.strength_slope * ln(g.strength)"
                 "  + m.party_slope * ln(c.party) + m.count_slope * ln(g.size))) / sum(c.fights)"
                 " FROM model m, cells c JOIN enemy_groups g ON g.id = c.group_id"
                 " WHERE c.player_id = abilities.player_id), 0)",
                 WITH(REAL(sign), REAL(ability_of_stranger().skill_variance)));
}

bool model_is_published(struct database *db, const struct difficulty_model *model)
{
    const struct baseline *baseline = &model->baseline;
    bool same = !is_refit(db, baseline) &&
                database_run(db, "SELECT 1 FROM model WHERE learner = ? AND learning_rate = ?",
                             WITH(TEXT(learner_names[model->learner]), REAL(model->learning_rate)));
    for (size_t i = 0; same && i < baseline->type_count; i++)
        same = database_run(
            db,
            "SELECT 1 FROM enemy_types WHERE folded(name) = folded(?) AND strength = ?"
            " AND level = ? AND log_growth = ?",
            WITH(TEXT(baseline->types[i].name), REAL(baseline->types[i].strength),
                 INTEGER(baseline->types[i].level), REAL(baseline->types[i].log_growth)));
    return database_finish(db) && same;
}

void model_publish(struct database *db, const struct difficulty_model *model)
{
    database_lock_everything(db);
    bool refit = is_refit(db, &model->baseline);
    if (refit)
        weigh_skills_against_baseline(db, -1);
    publish_settings(db, model);
    for (size_t i = 0; i < model->baseline.type_count; i++)
        publish_type(db, &model->baseline.types[i]);
    reweigh_groups(db);
    if (refit)
        weigh_skills_against_baseline(db, 1);
}

static void load_strengths(struct database *db, struct baseline *baseline,
                           const struct group *enemies)
{
    baseline->types = enemies->kinds ? calloc(enemies->kinds, sizeof *baseline->types) : NULL;
    if (!baseline->types) {
        database_fail(db, "%s", enemies->kinds ? "out of memory" : "the fight has no enemies");
        return;
    }
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i)) {
        struct type_strength *type = &baseline->types[baseline->type_count++];
        name_copy(type->name, sizeof type->name, enemies->members[i].name);
        struct row *row = database_run(
            db,
            "SELECT strength, level, log_growth FROM enemy_types WHERE folded(name) = folded(?)",
            WITH(TEXT(type->name)));
        if (!row) {
            database_fail(db, "the store has no enemy type \"%s\"", type->name);
            continue;
        }
        type->strength = row_real(row, 0);
        type->level = (int)row_integer(row, 1);
        type->log_growth = (float)row_real(row, 2);
    }
}

static enum learner learner_named(struct database *db, const char *name)
{
    for (int i = 0; i < LEARNER_COUNT; i++) {
        if (strcmp(name, learner_names[i]) == 0)
            return (enum learner)i;
    }
    database_fail(db, "the store's model has an unknown learner");
    return LEARNER_STATIC;
}

struct question model_question(struct database *db, const struct group *enemies, double party)
{
    struct question question = {.enemies = enemies};
    struct baseline *baseline = &question.model.baseline;
    struct row *row = database_run(db,
                                   "SELECT learner, learning_rate, intercept, strength_slope,"
                                   " party_slope, count_slope FROM model",
                                   NULL);
    if (!row) {
        database_fail(db, "the store has no model");
        return question;
    }
    question.model.learner = learner_named(db, row_text(row, 0));
    question.model.learning_rate = row_real(row, 1);
    baseline->intercept = row_real(row, 2);
    baseline->strength_slope = row_real(row, 3);
    baseline->party_slope = row_real(row, 4);
    baseline->count_slope = row_real(row, 5);
    load_strengths(db, baseline, enemies);
    question.cell = baseline_matchup(baseline, enemies, party);
    return question;
}
