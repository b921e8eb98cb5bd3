#include "engine/difficulty/fit_wipe.h"

#include "engine/difficulty/curve.h"
#include "engine/difficulty/descent.h"

#define PULL 1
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
    double logit =
        scale * (fight->logit - p[EVEN_AT].value - p[HEALTH_SLOPE].value * fight->log_start_health -
                 p[PLAYERS_SLOPE].value * fight->log_players);
    double error = logistic(logit) - fight->wiped;
    p[EVEN_AT].gradient -= error * scale;
    p[HEALTH_SLOPE].gradient -= error * scale * fight->log_start_health;
    p[PLAYERS_SLOPE].gradient -= error * scale * fight->log_players;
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
