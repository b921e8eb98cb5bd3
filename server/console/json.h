/* Building JSON. A value is NULL once memory has run out, and so is whatever it is put in. */
#pragma once

#include <jansson.h>

#include "wire/buffer.h"

/* These four take over the value's reference. */
void add_item(json_t **array, json_t *value);
void add_member(json_t **object, const char *key, json_t *value);
bool write_json(struct buffer *out, json_t *value); /* may round fractions to a float's digits */
bool write_exact_json(struct buffer *out, json_t *value);

bool write_text(struct buffer *out, const char *text);

/* For text from a disk, in which what is not UTF-8 becomes question marks. */
json_t *lenient_string(const char *text);
