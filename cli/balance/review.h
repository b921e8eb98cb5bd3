/* `ringmaster balance FIGHTS`: which types play stronger or weaker than the rulebook says. */
#pragma once

#include "engine/rulebook.h"

/* `source` is a fight log, a SQLite store or a PostgreSQL URL. Prints the result, or why not. */
bool review_fights(const char *source, const struct rulebook *rules, bool as_json);
