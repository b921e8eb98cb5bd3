/* What each enemy has a varying number of, in one array with a row for each: its cooldowns, and
 * with `threat_table` its threats. A new row is not initialised. */
#pragma once

#include "engine/stage/stage.h"

/* Makes room for this many rows, at least this wide. False when out of memory. */
bool reserve_rows(struct stage *stage, size_t rows, size_t cooldowns, size_t targets);

/* Gives the stage a new array for its enemies, and leaves the old one to the caller. */
bool replace_rows(struct stage *stage, size_t cooldowns, size_t threats);

void trim_rows(struct stage *stage, size_t rows);
void swap_rows(const struct stage *stage, const struct enemy *a, const struct enemy *b);
