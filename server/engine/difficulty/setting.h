/* What a fight's setting adds to the baseline's logit: its stage, the number of players, and what
 * the game says of each. It also takes out the enemies that can do no harm. */
#pragma once

#include "engine/difficulty/baseline.h"
#include "engine/difficulty/result.h"

/* The store's SQL has the same numbers. */
#define HARMLESS_SHIFT (-30.0) /* of a group that cannot hurt anyone */
#define MOST_SPREADS 3.9       /* see standard_score */

/* Those of a group who take part in a fight on one stage. Zeroed is empty. */
struct crowd {
    double strength, count, grid_weight;
    double armed; /* how many deal damage */
    double types;
};

/* A group as it is on its stage, and as it would be on the default one. */
struct turnout {
    struct crowd here, by_default;
};

/* False if it is too heavy for the stage, or of a class that gets no right there. */
bool can_attack_on(const struct type_strength *type, const struct stage_terms *stage);

/* Whether it adds to a crowd, as one does that only DDA lets attack. A game that names no stage may
 * mean any, so the default stage bars nobody. */
bool takes_part_on(const struct type_strength *type, const struct stage_terms *stage);

const struct stage_terms *judged_stage(const struct baseline *baseline,
                                       const struct fight_result *fight);

struct turnout turnout_of_member(const struct type_strength *type, const struct stage_terms *stage,
                                 uint32_t count, uint32_t level);
void turnout_add(struct turnout *total, const struct turnout *more, bool is_new_type);
struct turnout turnout_of(const struct baseline *baseline, const struct stage_terms *stage,
                          const struct group *group);

/* The share of a crowd's blows that these limits let through, from its first death to its last. */
double share_attacking(struct crowd crowd, struct crowd_limits limits, size_t party_size);

/* All of the default stage that bears on a lone player, as the store needs it. */
struct lone_limits {
    double slope;        /* 0 if the count's slope allows for them */
    int grid, attackers; /* INT_MAX for no limit */
};
struct lone_limits lone_limits_of(const struct baseline *baseline);

/* What the stage adds, over the default one, to the logit of a lone player's usual fight. */
double usual_stage_shift(const struct baseline *baseline, const struct stage_terms *stage);

/* How many of its spreads the number lies above its mean, held to where the fit had evidence. */
double standard_score(const struct number_effect *effect, double number);
double log_start_health(const struct context *context);

/* A player's allowance is the sum of these two: the party's, and their own. */
struct allowance party_allowance(const struct baseline *baseline, const struct stage_terms *stage,
                                 size_t party_size, const struct turnout *turnout,
                                 struct matchup matchup);
struct allowance own_allowance(const struct baseline *baseline, const struct fight_result *fight,
                               size_t player);

static inline struct allowance allowance_sum(struct allowance party, struct allowance own)
{
    own.logit += party.logit;
    own.log_party += party.log_party;
    own.is_harmless = party.is_harmless;
    return own;
}

/* Fills in the allowance of each of the fight's players, named or not. */
void allow_for_setting(const struct baseline *baseline, struct fight_result *fight);
