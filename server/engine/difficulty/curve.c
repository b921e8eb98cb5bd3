#include "engine/difficulty/curve.h"

/* In the arena, the chance of a wipe is about this power of the mean share of health lost. */
#define WIPE_POWER 5

double cost_at(struct cost_curve curve, double logit)
{
    double lost = curve_difficulty(logit, curve.sharpness);
    if (curve.wound.share == 0)
        return lost;
    double party_lost = curve_difficulty(logit + curve.wound.party_shift, curve.sharpness);
    return lost + curve.wound.share * (pow(party_lost, WIPE_POWER) - lost);
}

double steepness_at(struct cost_curve curve, double logit)
{
    if (curve.sharpness == 1 && curve.wound.share == 0)
        return 1;
    double lost = curve_difficulty(logit, curve.sharpness);
    double party_lost = curve_difficulty(logit + curve.wound.party_shift, curve.sharpness);
    double slope = (1 - curve.wound.share) * lost * (1 - pow(lost, curve.sharpness)) +
                   curve.wound.share * WIPE_POWER * pow(party_lost, WIPE_POWER) *
                       (1 - pow(party_lost, curve.sharpness));
    double cost = cost_at(curve, logit);
    return cost > 0 && cost < 1 ? slope / (cost * (1 - cost)) : 1;
}

double logit_moved_to(struct cost_curve curve, double logit, double cost)
{
    return logit + curve_logit(cost, curve.sharpness) -
           curve_logit(cost_at(curve, logit), curve.sharpness);
}
