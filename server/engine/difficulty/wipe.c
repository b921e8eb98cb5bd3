#include "engine/difficulty/wipe.h"

#include "engine/difficulty/curve.h"
#include "engine/difficulty/setting.h"

/* Keeps exp() in range. */
#define MOST_MARGIN 100

/* The enemies of a player who falls turn on the others, so what counts is the mean of how many such
 * fights each could bear. Luck evens out over the party. */
double wipe_chance(const struct wipe_curve *curve, const struct fight_result *fight,
                   const struct estimate *own)
{
    double players = (double)party_size_of(fight);
    double scatter = 0;
    for (size_t i = 0; i < party_size_of(fight); i++)
        scatter += own[i].scatter / players;

    /* With nothing left to chance, a lone player would fall at a logit of 0. */
    double even_at = curve->even_at * scatter + curve->players_slope * log(players);
    double bearable = 0;
    for (size_t i = 0; i < party_size_of(fight); i++) {
        double margin = even_at - own[i].logit +
                        curve->health_slope * log_start_health(&fight->players[i].context);
        bearable += exp(clamp_double(margin, -MOST_MARGIN, MOST_MARGIN)) / players;
    }
    return logistic(peril(bearable) / (curve->spread * sqrt(scatter / players)));
}
