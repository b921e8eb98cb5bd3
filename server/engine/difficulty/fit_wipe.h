/* Fits the chance of a wipe, once the baseline's logits are known. */
#pragma once

#include "engine/difficulty/baseline.h"

struct wipe_sample {
    float logit, log_start_health, log_players;
    bool wiped;
};

/* A logistic regression, which starts from the curve that it is given. */
void fit_wipe(struct wipe_curve *curve, const struct wipe_sample *samples, size_t count);
