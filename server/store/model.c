#include "store/model.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/difficulty/setting.h"
#include "store/refit.h"

static void publish_settings(struct database *db, const struct difficulty_model *model)
{
    const struct baseline *baseline = &model->baseline;
    struct lone_limits limits = lone_limits_of(baseline);
    database_run(db,
                 "INSERT INTO model (id, learner, learning_rate, intercept, strength_slope,"
                 " party_slope, count_slope, sharpness, luck, variety_slope, limit_slope,"
                 " grid_limit, attacker_limit)"
                 " VALUES (1, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)"
                 " ON CONFLICT (id) DO UPDATE SET learner = ?1, learning_rate = ?2, intercept = ?3,"
                 " strength_slope = ?4, party_slope = ?5, count_slope = ?6, sharpness = ?7,"
                 " luck = ?8, variety_slope = ?9, limit_slope = ?10, grid_limit = ?11,"
                 " attacker_limit = ?12",
                 WITH(TEXT(learner_names[model->learner]), REAL(model->learning_rate),
                      REAL(baseline->intercept), REAL(baseline->strength_slope),
                      REAL(baseline->party_slope), REAL(baseline->count_slope),
                      REAL(baseline->sharpness), REAL(baseline->luck),
                      REAL(baseline->variety_slope), REAL(limits.slope), INTEGER(limits.grid),
                      INTEGER(limits.attackers)));
}

#define TYPE_VALUES(type)                                                                 \
    WITH(TEXT((type)->name), REAL((type)->strength), INTEGER((type)->level),              \
         REAL((type)->log_growth), INTEGER((type)->menace), INTEGER((type)->grid_weight), \
         REAL((type)->stats))

static void publish_type(struct database *db, const struct type_strength *type)
{
    database_run(db,
                 "INSERT INTO enemy_types"
                 " (name, strength, level, log_growth, menace, grid_weight, stats)"
                 " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (folded(name)) DO UPDATE"
                 " SET name = ?1, strength = ?2, level = ?3, log_growth = ?4, menace = ?5,"
                 " grid_weight = ?6, stats = ?7",
                 TYPE_VALUES(type));
}

/* As member_strength and turnout_of: the sums over a group's members. */
#define CROWD                                                                         \
    "SELECT sum(t.strength * m.count * exp(CASE WHEN m.level = 0 THEN 0.0"            \
    "  WHEN (m.level - t.level) * t.log_growth > 41.4 THEN 41.4"                      \
    "  WHEN (m.level - t.level) * t.log_growth < -41.4 THEN -41.4"                    \
    "  ELSE (m.level - t.level) * t.log_growth END)) AS total,"                       \
    " sum(CASE WHEN t.menace = 0 THEN m.count ELSE 0 END) AS armed,"                  \
    " CAST(count(DISTINCT CASE WHEN t.menace < 2 THEN t.id END) AS float8) AS types," \
    " sum(CASE WHEN t.menace < 2 THEN CAST(m.count AS float8) ELSE 0 END) AS n,"      \
    " sum(CASE WHEN t.menace < 2 THEN m.count * t.grid_weight ELSE 0 END) AS weight"  \
    " FROM group_members m JOIN enemy_types t ON t.id = m.type_id"                    \
    " WHERE m.group_id = enemy_groups.id"

/* As share_attacking and crowd_shift. The two databases share no min() or max() of two values. */
#define WEIGH_GROUPS                                                                             \
    "UPDATE enemy_groups SET (strength, shift) = ("                                              \
    " SELECT total, CASE WHEN armed = 0 THEN -30.0 ELSE count_slope * ln(n / enemy_groups.size)" \
    "  + variety_slope * ln(types)"                                                              \
    "  + limit_slope * ln(at_once * (2 * n - at_once + 1) / (n * (n + 1))) END"                  \
    " FROM (SELECT *, CASE WHEN weight >= grid_limit * n THEN 1.0"                               \
    "   WHEN weight * allowed > grid_limit * n THEN grid_limit * n / weight"                     \
    "   ELSE allowed END AS at_once"                                                             \
    "  FROM (SELECT *, CASE WHEN n > attacker_limit THEN attacker_limit ELSE n END AS allowed"   \
    "   FROM model, (" CROWD ") crowd) capped) limited)"

void model_weigh_group(struct database *db, int64_t group_id)
{
    database_queue(db, WEIGH_GROUPS " WHERE id = ?", WITH(INTEGER(group_id)));
}

/* A patch often comes together with its refit. The old baseline follows the patch first, or skills
 * would be restated to cancel it. */
static void follow_patch(struct database *db, const struct baseline *baseline)
{
    struct lone_limits limits = lone_limits_of(baseline);
    database_run(db, "UPDATE model SET grid_limit = ?, attacker_limit = ?",
                 WITH(INTEGER(limits.grid), INTEGER(limits.attackers)));
    for (const struct type_strength *type = baseline->types;
         type < baseline->types + baseline->type_count; type++)
        if (type->stats > 0)
            database_run(db,
                         "UPDATE enemy_types SET strength = strength * (? / stats), level = ?,"
                         " log_growth = ?, grid_weight = ?"
                         " WHERE folded(name) = folded(?) AND stats > 0",
                         WITH(REAL(type->stats), INTEGER(type->level), REAL(type->log_growth),
                              INTEGER(type->grid_weight), TEXT(type->name)));
    database_run(db, WEIGH_GROUPS, NULL);
}

bool model_is_published(struct database *db, const struct difficulty_model *model)
{
    const struct baseline *baseline = &model->baseline;
    struct lone_limits limits = lone_limits_of(baseline);
    bool same = !refit_is_due(db, baseline) &&
                database_run(db,
                             "SELECT 1 FROM model WHERE learner = ? AND learning_rate = ?"
                             " AND variety_slope = ? AND limit_slope = ? AND grid_limit = ?"
                             " AND attacker_limit = ?",
                             WITH(TEXT(learner_names[model->learner]), REAL(model->learning_rate),
                                  REAL(baseline->variety_slope), REAL(limits.slope),
                                  INTEGER(limits.grid), INTEGER(limits.attackers)));
    for (size_t i = 0; same && i < baseline->type_count; i++)
        same = database_run(db,
                            "SELECT 1 FROM enemy_types WHERE folded(name) = folded(?)"
                            " AND strength = ? AND level = ? AND log_growth = ? AND menace = ?"
                            " AND grid_weight = ? AND stats = ?",
                            TYPE_VALUES(&baseline->types[i]));
    return database_finish(db) && same;
}

void model_publish(struct database *db, const struct difficulty_model *model)
{
    database_lock_everything(db);
    bool is_refit = refit_is_due(db, &model->baseline);
    if (is_refit) {
        follow_patch(db, &model->baseline);
        refit_take_out_old(db, &model->baseline);
    }
    publish_settings(db, model);
    for (size_t i = 0; i < model->baseline.type_count; i++)
        publish_type(db, &model->baseline.types[i]);
    database_run(db, WEIGH_GROUPS, NULL);
    refit_publish_terms(db, &model->baseline);
    if (is_refit)
        refit_put_in_new(db);
}

struct stored_type {
    int64_t id;
    struct type_strength *terms;
};

static bool list_types(struct baseline *baseline, size_t *capacity, const struct group *enemies)
{
    for (size_t i = 0; i < enemies->kinds; i++) {
        const char *name = enemies->members[i].name;
        if (named_find(baseline->types, baseline->type_count, sizeof *baseline->types, name))
            continue;
        if (!ARRAY_RESERVE(baseline->types, *capacity, baseline->type_count + 1))
            return false;
        size_t at = baseline->type_count;
        while (at > 0 && name_compare(baseline->types[at - 1].name, name) > 0)
            at--;
        array_open_gap(baseline->types, baseline->type_count++, at, sizeof *baseline->types);
        baseline->types[at] = (struct type_strength){0};
        name_copy(baseline->types[at].name, NAME_SIZE, name);
    }
    return true;
}

static bool take_type(struct database *db, const struct row *row, void *target)
{
    (void)db;
    struct stored_type *type = target;
    type->id = row_integer(row, 0);
    type->terms->strength = row_real(row, 1);
    type->terms->level = (int)row_integer(row, 2);
    type->terms->log_growth = (float)row_real(row, 3);
    return false;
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

static bool take_settings(struct database *db, const struct row *row, void *target)
{
    struct stored_model *model = target;
    struct baseline *baseline = &model->terms.baseline;
    model->is_found = true;
    model->terms.learner = learner_named(db, row_text(row, 0));
    model->terms.learning_rate = row_real(row, 1);
    baseline->intercept = row_real(row, 2);
    baseline->strength_slope = row_real(row, 3);
    baseline->party_slope = row_real(row, 4);
    baseline->count_slope = row_real(row, 5);
    baseline->sharpness = row_real(row, 6);
    baseline->luck = row_real(row, 7);
    return false;
}

void model_look_up(struct database *db, struct stored_model *model,
                   const struct fight_result *const *fights, size_t count)
{
    *model = (struct stored_model){0};
    struct baseline *baseline = &model->terms.baseline;
    database_look_up(db,
                     "SELECT learner, learning_rate, intercept, strength_slope,"
                     " party_slope, count_slope, sharpness, luck FROM model",
                     NULL, take_settings, model);
    for (size_t i = 0, capacity = 0; i < count; i++)
        if (!list_types(baseline, &capacity, &fights[i]->enemies))
            database_fail(db, "out of memory");
    model->types = database_allocate(db, baseline->type_count, sizeof *model->types);
    for (size_t i = 0; model->types && i < baseline->type_count; i++) {
        model->types[i].terms = &baseline->types[i];
        database_look_up(db,
                         "SELECT id, strength, level, log_growth FROM enemy_types"
                         " WHERE folded(name) = folded(?)",
                         WITH(TEXT(baseline->types[i].name)), take_type, &model->types[i]);
    }
}

void model_free(struct stored_model *model)
{
    baseline_free(&model->terms.baseline);
    free(model->types);
}

void model_check(struct database *db, const struct stored_model *model, const struct group *enemies)
{
    if (!model->is_found)
        database_fail(db, "the store has no model");
    if (enemies->kinds == 0)
        database_fail(db, "the fight has no enemies");
    for (size_t i = 0; i < enemies->kinds && !db->failed; i++)
        if (model_type_id(model, enemies->members[i].name) == 0)
            database_fail(db, "the store has no enemy type \"%s\"", enemies->members[i].name);
}

int64_t model_type_id(const struct stored_model *model, const char *name)
{
    const struct baseline *baseline = &model->terms.baseline;
    const struct type_strength *type =
        named_find(baseline->types, baseline->type_count, sizeof *type, name);
    return model->types[type - baseline->types].id;
}
