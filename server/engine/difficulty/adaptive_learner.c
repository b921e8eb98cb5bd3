#include "engine/difficulty/adaptive_learner.h"

#include <math.h>

#include "engine/difficulty/curve.h"

/* New players differ in skill by about a logit, and by less in form or against one enemy type. The
 * view player_matrix has the sum of the first two, so a change to them needs a migration. */
#define SKILL_VARIANCE 1.0
#define FORM_VARIANCE 0.16
#define EDGE_VARIANCE 0.09

/* From one fight to the next, skill and edges drift a little and form fades. */
#define SKILL_DRIFT 0.0004
#define EDGE_DRIFT 0.0004
#define FORM_KEPT 0.85
#define PRESSURE_KEPT 0.75

/* A fight's result scatters around its estimate p with a variance of luck * p * (1 - p). Luck
 * differs by game, so it is measured in play, from a guess worth ten even fights. */
#define GUESSED_LUCK 0.15
#define GUESSED_CHANCES 2.5
#define LUCK_KEPT 0.995

/* The most logits that one fight moves its own estimate, so that losing on purpose gains little. */
#define MAX_STEP 0.25

struct ability ability_of_stranger(void)
{
    return (struct ability){.skill_variance = SKILL_VARIANCE, .form_variance = FORM_VARIANCE};
}

struct edge edge_of_stranger(const char *type)
{
    struct edge edge = {.variance = EDGE_VARIANCE};
    name_copy(edge.name, sizeof edge.name, type);
    return edge;
}

static double logit_under(const struct ability *ability, double baseline_logit, double edge,
                          double pressure)
{
    return baseline_logit + pressure - ability->skill - ability->form - edge;
}

double adaptive_logit(const struct ability *ability, double baseline_logit, double edge)
{
    return logit_under(ability, baseline_logit, edge, ability->usual_pressure);
}

double adaptive_variance(const struct ability *ability, double edge_variance)
{
    return ability->skill_variance + ability->form_variance + 2 * ability->covariance +
           edge_variance;
}

static struct correction correction_for(double expected, double steepness, double variance,
                                        double luck, double difficulty)
{
    double slope = steepness * expected * (1 - expected);
    double gain = steepness / (luck + steepness * slope * variance);
    struct correction correction = {gain * (expected - difficulty), gain * slope};

    /* A capped step shrinks the variance less in proportion, so the next fight can carry on. */
    double taken = fmin(1, MAX_STEP / fmax(fabs(correction.shift) * variance, MAX_STEP));
    return (struct correction){correction.shift * taken, correction.shrink * taken};
}

static double luck_of(const struct ability *ability)
{
    return (ability->misses + GUESSED_LUCK * GUESSED_CHANCES) /
           (ability->chances + GUESSED_CHANCES);
}

double adaptive_scatter(const struct ability *ability, double luck)
{
    return luck + (1 - luck) * adaptive_variance(ability, 0) / (SKILL_VARIANCE + FORM_VARIANCE);
}

static void let_time_pass(struct ability *ability)
{
    ability->skill_variance = fmin(ability->skill_variance + SKILL_DRIFT, SKILL_VARIANCE);
    ability->form *= FORM_KEPT;
    ability->form_variance =
        FORM_VARIANCE + FORM_KEPT * FORM_KEPT * (ability->form_variance - FORM_VARIANCE);
    ability->covariance *= FORM_KEPT;
}

struct correction ability_learn(struct ability *ability, struct group_edge edge,
                                struct evidence fight)
{
    /* The pressure that this fight really had, so that DDA's help is not taken for skill. */
    double logit = logit_under(ability, fight.baseline_logit, edge.mean, fight.pressure);
    double expected = cost_at(fight.curve, logit);
    struct correction correction = correction_for(expected, steepness_at(fight.curve, logit),
                                                  adaptive_variance(ability, edge.variance),
                                                  luck_of(ability), fight.difficulty);
    double miss = fight.difficulty - expected;
    ability->misses = LUCK_KEPT * ability->misses + miss * miss;
    ability->chances = LUCK_KEPT * ability->chances + expected * (1 - expected);

    double skill_part = ability->skill_variance + ability->covariance;
    double form_part = ability->form_variance + ability->covariance;
    ability->skill += skill_part * correction.shift;
    ability->form += form_part * correction.shift;
    ability->skill_variance -= skill_part * skill_part * correction.shrink;
    ability->form_variance -= form_part * form_part * correction.shrink;
    ability->covariance -= skill_part * form_part * correction.shrink;
    ability->usual_pressure =
        fight.pressure + PRESSURE_KEPT * (ability->usual_pressure - fight.pressure);
    let_time_pass(ability);
    return correction;
}

void edge_learn(struct edge *edge, double share, struct correction correction)
{
    double part = share * edge->variance;
    edge->mean += part * correction.shift;
    edge->variance =
        fmin(edge->variance - part * part * correction.shrink + EDGE_DRIFT, EDGE_VARIANCE);
}
