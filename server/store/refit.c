#include "store/refit.h"

#include "engine/difficulty/adaptive_learner.h"
#include "engine/difficulty/curve.h"
#include "engine/difficulty/setting.h"

bool refit_is_due(struct database *db, const struct baseline *baseline)
{
    return database_run(
        db,
        "SELECT 1 FROM model WHERE (intercept, strength_slope, party_slope, count_slope,"
        " sharpness, luck) <> (?, ?, ?, ?, ?, ?)",
        WITH(REAL(baseline->intercept), REAL(baseline->strength_slope), REAL(baseline->party_slope),
             REAL(baseline->count_slope), REAL(baseline->sharpness), REAL(baseline->luck)));
}

static void publish_term(struct database *db, const char *name, const char *word, double shift,
                         double mean, double spread)
{
    database_run(db, "INSERT INTO model_terms VALUES (?, ?, ?, ?, ?)",
                 WITH(TEXT(name), TEXT(word), REAL(shift), REAL(mean), REAL(spread)));
}

void refit_publish_terms(struct database *db, const struct baseline *baseline)
{
    database_run(db, "UPDATE model SET players_slope = ?, health_slope = ?",
                 WITH(REAL(baseline->players_slope), REAL(baseline->health_slope)));
    database_run(db, "DELETE FROM model_terms", NULL);
    for (size_t i = 0; i < baseline->stage_count; i++) {
        const struct stage_terms *stage = &baseline->stages[i];
        publish_term(db, "", stage->name, usual_stage_shift(baseline, stage), 0, 1);
    }
    for (size_t i = 0; i < baseline->number_count; i++) {
        const struct number_effect *number = &baseline->numbers[i];
        publish_term(db, number->name, "", number->slope, number->mean, number->spread);
    }
    for (size_t i = 0; i < baseline->word_count; i++) {
        const struct word_effects *list = &baseline->words[i];
        for (size_t j = 0; j < list->count; j++)
            publish_term(db, list->name, list->words[j].word, list->words[j].offset, 0, 1);
    }
}

#define SURENESS "(1 - skill_variance / ?1)"

#define MEAN_OF_GROUPS                                                                 \
    "coalesce((SELECT sum(c.fights * (m.intercept + m.strength_slope * ln(g.strength)" \
    "  + m.party_slope * ln(c.party) + m.count_slope * ln(g.size) + g.shift))"         \
    "  / CAST(sum(c.fights) AS float8)"                                                \
    " FROM model m, cells c JOIN enemy_groups g ON g.id = c.group_id"                  \
    " WHERE c.player_id = abilities.player_id AND g.shift > -30), 0)"

/* Of the logged fight `f`: as fact_shift, less the player's own edges with its words. An underflow
 * is an error in PostgreSQL. */
#define SUM_OF_FACTS                                                                 \
    "coalesce((SELECT sum(coalesce(t.shift, 0) * CASE WHEN x.number IS NULL THEN 1"  \
    "   WHEN x.number > t.mean + 3.9 * t.spread THEN 3.9"                            \
    "   WHEN x.number < t.mean - 3.9 * t.spread THEN -3.9"                           \
    "   WHEN abs(x.number - t.mean) < 1e-100 THEN 0"                                 \
    "   ELSE coalesce((x.number - t.mean) / t.spread, 0) END - coalesce(w.edge, 0))" \
    " FROM logged_facts x"                                                           \
    " LEFT JOIN model_terms t ON folded(t.name) = folded(x.name)"                    \
    "  AND folded(t.word) = folded(coalesce(x.word, ''))"                            \
    " LEFT JOIN word_edges w ON w.player_id = x.player_id"                           \
    "  AND folded(w.fact) = folded(x.name) AND folded(w.word) = folded(x.word)"      \
    " WHERE x.player_id = f.player_id AND x.fight_number = f.number), 0)"

/* Roughly as allow_for_setting, over the fights that are still in the log. */
#define MEAN_OF_SETTINGS                                                                   \
    "coalesce((SELECT avg(CASE WHEN f.had_setting = 0 THEN 0 ELSE coalesce(s.shift, 0)"    \
    "  + m.players_slope * ln(CAST(coalesce(f.party_size, 1) AS float8))"                  \
    "  + m.health_slope * ln(CASE WHEN f.start_health < 0.02 THEN 0.02"                    \
    "   ELSE coalesce(f.start_health, 1) END) + " SUM_OF_FACTS " END)"                     \
    " FROM model m, fight_log f"                                                           \
    " LEFT JOIN model_terms s ON folded(s.name) = '' AND folded(s.word) = folded(f.stage)" \
    " WHERE f.player_id = abilities.player_id), 0)"

#define MEAN_BASELINE "(" MEAN_OF_GROUPS " + " MEAN_OF_SETTINGS ")"

/* For a player who is well known, and has a tenth of a stranger's variance. */
static double veterans_sharpness(double sharpness, double luck)
{
    return known_sharpness(sharpness, luck + (1 - luck) / 10);
}

/* A straight line takes logits from the old curve to the new, and is exact at these two. */
#define EASY_FIGHT 0.25
#define HARD_FIGHT 0.55

void refit_take_out_old(struct database *db, const struct baseline *coming)
{
    struct row *row = database_run(db, "SELECT sharpness, luck FROM model", NULL);
    if (!row)
        return;
    double old_sharpness = veterans_sharpness(row_real(row, 0), row_real(row, 1));
    double sharpness = veterans_sharpness(coming->sharpness, coming->luck);
    double old_easy = curve_logit(EASY_FIGHT, old_sharpness);
    double easy = curve_logit(EASY_FIGHT, sharpness);
    double slope = (curve_logit(HARD_FIGHT, sharpness) - easy) /
                   (curve_logit(HARD_FIGHT, old_sharpness) - old_easy);
    database_run(db,
                 "UPDATE abilities SET skill = skill - " SURENESS
                 " * (skill + ?2 + ?3 * (" MEAN_BASELINE " - skill) + (1 - ?3) * coalesce("
                 " (SELECT avg(edge) FROM edges WHERE player_id = abilities.player_id), 0))",
                 WITH(REAL(ability_of_stranger().skill_variance), REAL(easy - slope * old_easy),
                      REAL(slope)));
}

/* What the new baseline knows of a word replaces what each player's edge had made up for. */
void refit_put_in_new(struct database *db)
{
    database_run(db,
                 "DELETE FROM word_edges WHERE EXISTS (SELECT 1 FROM model_terms t WHERE"
                 " folded(t.name) = folded(fact) AND folded(t.word) = folded(word_edges.word))",
                 NULL);
    database_run(db, "UPDATE abilities SET skill = skill + " SURENESS " * " MEAN_BASELINE,
                 WITH(REAL(ability_of_stranger().skill_variance)));
}
