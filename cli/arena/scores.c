#include "cli/arena/scores.h"

#include <math.h>
#include <stdio.h>

#include "cli/command.h"
#include "engine/numbers.h"

enum combination {
    LEAST,
    MOST,
    MEAN,
};

static const struct figure {
    const char *name;
    enum combination combination;
    size_t offset;
} figures[] = {
#define X(name, combined) {#name, combined, offsetof(struct scores, name)},
    FIGURES(X)
#undef X
};

static double value_of(const struct scores *scores, const struct figure *figure)
{
    return *(const double *)((const char *)scores + figure->offset);
}

void scores_add(struct scores *total, size_t seeds, const struct scores *scores)
{
    for (const struct figure *figure = figures; figure < figures + COUNT_OF(figures); figure++) {
        double *combined = (double *)((char *)total + figure->offset);
        double value = value_of(scores, figure);
        if (seeds == 0)
            *combined = value;
        else if (figure->combination == MEAN)
            *combined += (value - *combined) / (double)(seeds + 1);
        else
            *combined =
                figure->combination == LEAST ? fmin(*combined, value) : fmax(*combined, value);
    }
}

json_t *scores_as_json(const struct scores *scores)
{
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        double value = round(value_of(scores, &figures[i]) * 1000) / 1000;
        json_object_set_new(object, figures[i].name,
                            value == floor(value) ? json_integer((json_int_t)value)
                                                  : json_real(value));
    }
    return object;
}

bool scores_print(const struct scores *scores, bool as_json)
{
    if (as_json)
        return print_json(scores_as_json(scores));
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        printf("%-28s %g\n", figures[i].name, round(value_of(scores, &figures[i]) * 100) / 100);
    return true;
}
