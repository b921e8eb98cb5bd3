/* What a fight costs a player of whom nothing is known: a curve over the logarithms of the group's
 * strength, the party's strength and the number of enemies. setting.h adds the rest of a fight. */
#pragma once

#include "engine/difficulty/group.h"
#include "engine/enemy_type.h"

#define DEFAULT_STAGE "default"

/* The values are the store's. */
enum menace {
    MENACE_DAMAGE,
    MENACE_SUPPORT, /* it only helps others, so it costs nothing by itself */
    MENACE_NONE,
};

/* A baseline's file keeps seven digits, so stats that are nearer than this share are the same. */
#define STATS_PRECISION 1e-5

/* For a type's fitted_stats. */
#define NOT_FITTED (-1.0)    /* its strength is the rulebook's */
#define STATS_UNKNOWN (-2.0) /* the fit had no rulebook */

struct type_strength {
    char name[NAME_SIZE];
    double strength;     /* above 0, at its own level */
    double stats;        /* its health times the damage per second of all its attacks */
    double fitted_stats; /* those that its strength was fitted to */
    int level;           /* its own */
    float log_growth;    /* what each level above that adds to the logarithm of its strength */
    enum menace menace;
    uint16_t grid_weight; /* 0 if no capacity holds it back */
    bool is_ranged;
    uint16_t family; /* types with the same first tag share one: UNTAGGED, or 1 to their count */
    float rarity;    /* see rarity_of */
};

#define UNTAGGED 0

/* It is drawn for a generated group 1 / rarity as often as a common type. */
static inline double rarity_of(const struct type_strength *type)
{
    return type->rarity > 0 ? type->rarity : 1;
}

/* What keeps a crowd from all attacking at once. 0 is no limit. */
struct crowd_limits {
    int grid, attackers; /* for each player */
    int party_grid;
    bool melee_only;
    int most_grid; /* what DDA may raise `grid` to */
};

/* For a stage that was fitted to a log, which names no policy. */
#define ANY_POLICY (-1)

struct stage_terms {
    char name[NAME_SIZE];
    double offset; /* in logits, beyond what its limits explain */
    struct crowd_limits limits;
    int policy; /* enum policy */
    bool is_fitted;
};

/* A number of a fight's context adds `slope` for each `spread` that it lies above `mean`. */
struct number_effect {
    char name[NAME_SIZE];
    double mean, spread, slope;
};

/* The words that one name of a fight's context has had. */
struct word_effects {
    char name[NAME_SIZE];
    struct word_effect {
        char word[NAME_SIZE];
        double offset;
    } * words;
    size_t count, capacity;
};

/* One player in full health is as likely as not to fall in a fight whose logit is `even_at`. */
struct wipe_curve {
    double even_at, spread;
    double health_slope, players_slope; /* move `even_at`, by the logarithms of each */
};

/* Each list is sorted by name_compare. A slope of 0 means that the baseline does not know its
 * subject. */
struct baseline {
    double intercept, strength_slope, party_slope, count_slope;
    double variety_slope, players_slope, limit_slope, health_slope;
    double sharpness; /* from 1 */
    double luck;      /* the share of a fight's variance that knowing its players cannot remove */
    struct wipe_curve wipe;
    bool is_fitted;

    struct type_strength *types;
    struct stage_terms *stages;
    struct number_effect *numbers;
    struct word_effects *words;
    size_t type_count, stage_count, number_count, word_count;
};

/* A cell of the matrix, as the learners see it. */
struct matchup {
    double party;
    double strength; /* the sum of the enemies' strengths */
    uint32_t count;
};

/* The slopes that follow from reasoning alone, with no lists. */
struct baseline baseline_before_any_fight(void);
void baseline_free(struct baseline *baseline);

/* Takes the curve and strengths of `fitted`, and its context's lists. A strength follows any change
 * in its type's stats since the fit. A type missing from `fitted` keeps its strength, rescaled to
 * match. False, with nothing changed, if the two baselines share no type. */
bool baseline_adopt(struct baseline *baseline, struct baseline *fitted);

/* These stand in for what the baseline lacks: with a type of strength 1, which is middling in a
 * fitted baseline, and with the default stage. */
const struct type_strength *baseline_type(const struct baseline *baseline, const char *name);
const struct stage_terms *baseline_stage(const struct baseline *baseline, const char *name);

/* How many enemies of the type's own level are as strong as one of this level; 0 means its own. */
double level_worth(const struct type_strength *type, uint32_t level);

/* The sum of their strengths. */
double member_strength(const struct baseline *baseline, const struct group_member *member);

struct matchup baseline_matchup(const struct baseline *baseline, const struct group *group,
                                double party);
double baseline_logit(const struct baseline *baseline, struct matchup matchup);
