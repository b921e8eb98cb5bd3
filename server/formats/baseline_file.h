/* A fitted baseline as a small YAML file, which a rulebook names. */
#pragma once

#include <stdio.h>

#include "engine/difficulty/baseline.h"
#include "formats/problem.h"

/* On failure there is nothing to free. */
bool baseline_parse(struct baseline *baseline, const char *path, const char *bytes, size_t size,
                    struct problem *problem);

bool baseline_write(const struct baseline *baseline, FILE *to);
