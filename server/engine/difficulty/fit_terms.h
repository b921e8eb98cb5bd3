/* The terms that a fit adds to the logit, each a parameter times a value: the group's variety, the
 * party's size, the stage and the context. The samples are first surveyed, to see which there are.
 */
#pragma once

#include "engine/difficulty/fit.h"
#include "engine/difficulty/setting.h"

enum {
    TERM_VARIETY,
    TERM_PLAYERS,
    TERM_LIMITS,
    TERM_START_HEALTH,
    FIRST_LISTED_TERM,
    MAX_FIT_TERMS = FIRST_LISTED_TERM + 2 + MAX_FACTS, /* of a sample, with its stage and player */
};

struct fit_term {
    uint32_t index;
    double value;
};

/* Words in the order of name_compare, each with a parameter. Later words past a limit have none. */
struct vocabulary {
    struct word_effects list; /* an offset holds the word's uses */
    size_t first_term;
};

/* Zero it, and set the baseline. */
struct fit_terms {
    struct baseline *baseline;
    struct vocabulary stages, players, words[MAX_FACTS];
    struct number_survey {
        struct number_effect effect; /* its spread holds a sum of squares until it is settled */
        double uses;
    } numbers[MAX_FACTS];
    size_t word_count, number_count;
    size_t first_number;
    size_t samples;
    bool has_party_size, has_context;
    size_t count; /* of parameters */
    size_t uses;  /* at most, in all the samples */
};

/* These three return false when out of memory. */
bool fit_terms_note(struct fit_terms *terms, const struct sample *sample);

/* Numbers the parameters, and gives the baseline its stages. */
bool fit_terms_settle(struct fit_terms *terms, const struct samples *samples);

/* Gives the baseline the fitted parameters, which `values` has in order. */
bool fit_terms_write(struct fit_terms *terms, const double *values);

void fit_terms_free(struct fit_terms *terms);

/* Returns how many terms the sample has. */
size_t fit_terms_of(const struct fit_terms *terms, const struct sample *sample, struct crowd crowd,
                    struct fit_term found[static MAX_FIT_TERMS]);

/* Whether this parameter only keeps a difference between the log's players out of the others. */
bool is_player_term(const struct fit_terms *terms, size_t index);
