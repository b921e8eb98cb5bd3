/* Finds players of a fight log who are probably one person, spelt in two ways. */
#pragma once

#include "formats/fight_log.h"

/* Warns on standard error of names that differ only in letter case or Unicode form. False, after
 * saying so, when out of memory. */
bool warn_of_similar_players(const struct fight_log *log, const char *path);
