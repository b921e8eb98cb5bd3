/* Loads a rulebook of one map, and shows what came of it. */
#pragma once

#include "engine/numbers.h"
#include "formats/rulebook_file.h"
#include "support/suite.h"

/* A path under tests/levels/files. */
const char *sample(const char *name);

/* Writes a file in which each ' stands for ". */
const char *level_file(const char *name, const char *text);

/* The map is the rulebook's first. NULL on failure. */
struct rulebook *rules_with_map(const char *path, const char *keys, struct problem *problem);

/* The map's rows in the letters of a .map file, then any landmarks, as in "@. .. door 0,0-0,0".
 * If it is refused, this is the problem's text, without the folders. */
const char *picture(const char *path, const char *keys);
