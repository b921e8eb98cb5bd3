#include "engine/difficulty/fit_wipe.h"

#include "engine/difficulty/curve.h"
#include "engine/difficulty/descent.h"
#include "engine/difficulty/wipe.h"

#define PULL 1

/* So that one freak death or escape weighs little. */
#define LEAST_MARGIN (-10)
#define MOST_MARGIN 1.5

#define MOST_LOG_SPREAD 4

enum {
    EVEN_AT,
    HEALTH_SLOPE,
    PLAYERS_SLOPE,
    LOG_SPREAD,
    PARAMETERS,
};

/* The model is wipe_chance's, for a party of strangers. */
static void add_gradient(struct parameter *p, const struct wipe_sample *fight)
{
    double scale = exp(fight->log_players / 2 - p[LOG_SPREAD].value);
    double margin = p[EVEN_AT].value + p[HEALTH_SLOPE].value * fight->log_start_health +
                    p[PLAYERS_SLOPE].value * fight->log_players - fight->logit;
    double bearable = exp(clamp_double(margin, LEAST_MARGIN, MOST_MARGIN));
    double logit = scale * peril(bearable);
    double error = logistic(logit) - fight->wiped;
    double slope = -error * scale * (bearable * bearable + 1) / 2;
    p[EVEN_AT].gradient += slope;
    p[HEALTH_SLOPE].gradient += slope * fight->log_start_health;
    p[PLAYERS_SLOPE].gradient += slope * fight->log_players;
    p[LOG_SPREAD].gradient -= error * logit;
}

void fit_wipe(struct wipe_curve *curve, const struct wipe_sample *samples, size_t count)
{
    struct parameter p[PARAMETERS] = {
        [EVEN_AT] = parameter_near(curve->even_at, PULL),
        [HEALTH_SLOPE] = parameter_near(curve->health_slope, PULL),
        [PLAYERS_SLOPE] = parameter_near(curve->players_slope, PULL),
        [LOG_SPREAD] = parameter_near(log(curve->spread), PULL),
    };
    for (int step = 1; step <= DESCENT_STEPS; step++) {
        for (size_t i = 0; i < count; i++)
            add_gradient(p, &samples[i]);
        descent_step(p, PARAMETERS, step);
        p[LOG_SPREAD].value = clamp_double(p[LOG_SPREAD].value, -MOST_LOG_SPREAD, MOST_LOG_SPREAD);
    }
    *curve = (struct wipe_curve){
        .even_at = p[EVEN_AT].value,
        .spread = exp(p[LOG_SPREAD].value),
        .health_slope = p[HEALTH_SLOPE].value,
        .players_slope = p[PLAYERS_SLOPE].value,
    };
}
