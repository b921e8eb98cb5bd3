/* Writes one body's samples as SVG animations, with only the keyframes that change something. */
#pragma once

#include <stdio.h>

#include "cli/arena/film.h"

enum {
    VALUE_SIZE = 64
};

struct track {
    const struct sample *samples;
    size_t length;
};

/* The picture's unit is the centimetre. */
static inline long in_cm(float metres)
{
    return lroundf(metres * 100);
}

/* Of the loop, which holds the last sample for a moment. */
double loop_s(size_t length);

/* An <animateTransform> that moves the open element; nothing if the body never moves. */
void write_motion(FILE *out, struct track track);

/* Fills `value` with an attribute's value for a sample. */
typedef void value_writer(char value[VALUE_SIZE], const struct sample *sample, int variant);

struct attribute {
    const char *name;
    value_writer *write;
    int variant;
};

/* Ends an element's start tag with the attribute's first value, and animates any changes. */
void write_attribute(FILE *out, struct track track, struct attribute attribute);
