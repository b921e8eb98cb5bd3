/* Reading what `ringmaster balance --json` prints. Whatever is returned lasts until the test ends.
 */
#pragma once

#include <jansson.h>

#include "cli/tool.h"

#define balance(...) parse_report(succeeded(ringmaster("balance", __VA_ARGS__, "--json")))

json_t *parse_report(const char *text);

/* The item of one of the report's lists that is about this enemy. */
json_t *entry_for(const json_t *report, const char *list, const char *enemy);

double number_in(const json_t *object, const char *key);
const char *text_in(const json_t *object, const char *key);
const char *verdict_on(const json_t *report, const char *enemy);

/* Those called stronger or weaker, in order, as "goblin stronger;". */
const char *mistuned_in(const json_t *report);

/* The starter rulebook, with one piece of its text replaced. Returns the file's path. */
const char *starter_with(const char *file, const char *old, const char *replacement);
