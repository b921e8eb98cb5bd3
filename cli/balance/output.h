/* What both of balance's reports need. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* How many of a terminal's columns the text takes. */
int text_width(const char *text);

/* Prints the text, and spaces up to that width. */
void print_padded(const char *text, int width);

/* Prints a blank line and then each of a JSON array's strings, wrapped. */
void print_notes(const json_t *notes);

/* To four decimal places. */
json_t *rounded_json(double number);

/* Takes over the item. If either is NULL or memory runs out, the array is freed and left NULL. */
void append_json(json_t **array, json_t *item);

/* Adds a note that lists the first few of a JSON array's strings after `lead`, if it has any. */
void note_names(json_t **notes, const char *lead, const json_t *names);
