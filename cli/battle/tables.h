/* The Clonalg-rpg paper's three tables: wins, survivors, and how often each method was used. */
#pragma once

#include "cli/battle/series.h"

void print_tables(const struct series *series);
bool print_tables_as_json(const struct series *series);
