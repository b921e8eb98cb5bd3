/* What a game knows of a player before a fight: their health, and a few named numbers and words. */
#pragma once

#include <stdlib.h>

#include "engine/names.h"

enum {
    MAX_FACTS = 16
};

#define MAX_FACT_NUMBER 1e12

/* Names and words ignore ASCII letter case. */
struct fact {
    char name[NAME_SIZE];
    char word[NAME_SIZE]; /* empty for a number */
    double number;
};

/* Zeroed is empty. */
struct context {
    double start_health; /* a share of the maximum, up to 1; 0 if unknown */
    struct fact *facts;  /* each name once */
    size_t count;
};

static inline bool context_has_words(const struct context *context)
{
    for (size_t i = 0; i < context->count; i++)
        if (*context->facts[i].word)
            return true;
    return false;
}

/* For a context whose facts are on the heap. */
static inline void context_free(struct context *context)
{
    free(context->facts);
    *context = (struct context){0};
}
