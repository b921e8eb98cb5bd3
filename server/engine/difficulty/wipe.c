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
    double even_at = curve->even_at + curve->players_slope * log(players);
    double bearable = 0;
    double doubt = 0;
    for (size_t i = 0; i < party_size_of(fight); i++) {
        double margin = even_at - own[i].logit +
                        curve->health_slope * log_start_health(&fight->players[i].context);
        bearable += exp(clamp_double(margin, -MOST_MARGIN, MOST_MARGIN)) / players;
        doubt += own[i].doubt / players;
    }
    double variance_left = curve->luck + (1 - curve->luck) * doubt;
    return logistic(peril(bearable) / (curve->spread * sqrt(variance_left / players)));
}
