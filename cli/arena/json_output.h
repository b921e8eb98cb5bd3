/* JSON that is printed piece by piece, as fights end. NULL stands for a lack of memory. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* To four places. */
double rounded(double share);

/* The first object, with the second's keys after its own. It takes both. */
json_t *merged(json_t *first, json_t *second);

/* Frees the object, and prints the cause of a failure. */
bool print_between(const char *before, json_t *object, size_t flags, const char *after);
