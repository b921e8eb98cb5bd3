/* What a fight costs a player of whom nothing is known: a logistic curve over the logarithms of
 * the group's strength, the party's strength and the number of enemies. */
#pragma once

#include "engine/difficulty/group.h"
#include "engine/enemy_type.h"

/* A crowd costs more than its members would one by one, since all attack while one is being
 * killed. With no limit on attackers the slope would be 1; the stage manager holds it lower. */
#define CROWD_SLOPE 0.5

struct type_strength {
    char name[NAME_SIZE];
    double strength;  /* above 0, at its own level */
    int level;        /* its own */
    float log_growth; /* what each level above that adds to the logarithm of its strength */
};

struct baseline {
    double intercept, strength_slope, party_slope, count_slope;
    struct type_strength *types; /* sorted by name_compare */
    size_t type_count;
};

/* A cell of the matrix, as the learners see it. */
struct matchup {
    double party;
    double strength; /* the sum of the enemies' strengths */
    uint32_t count;
};

/* Each type's strength is its health times its damage per second, or a unit's cost. One enemy of
 * `even_strength` costs a party of 1 half its health. False when out of memory. */
bool baseline_from_stats(struct baseline *baseline, const struct enemy_type *types,
                         size_t type_count, double even_strength);
void baseline_free(struct baseline *baseline);

/* Takes the curve and strengths of `fitted`. A type missing from `fitted` keeps its strength,
 * rescaled to match. False, with nothing changed, if the two baselines share no type. */
bool baseline_adopt(struct baseline *baseline, const struct baseline *fitted);

/* 1 for a type that the baseline lacks. In a fitted baseline, 1 is a middling strength. */
double baseline_strength(const struct baseline *baseline, const char *name);

/* How many enemies of the type's own level are as strong as one of this level; 0 means its own. */
double level_worth(const struct type_strength *type, uint32_t level);

/* The sum of their strengths. */
double member_strength(const struct baseline *baseline, const struct group_member *member);

struct matchup baseline_matchup(const struct baseline *baseline, const struct group *group,
                                double party);
double baseline_logit(const struct baseline *baseline, struct matchup matchup);
double baseline_difficulty(const struct baseline *baseline, struct matchup matchup);

double logistic(double logit);
