/* What the SDK costs a game. This program starts a copy of itself under callgrind, which plays one
 * fight against a daemon over TCP. */
#pragma once

#include "cli/bench/fight.h"
#include "cli/bench/subject.h"

/* Gives the copy its daemon's address. */
#define GAME_VARIABLE "RINGMASTER_BENCH_GAME"

/* Each prints the cause of a failure. The copy gets `arguments`, which end with NULL, and which
 * must lead it to call game_play. */
bool game_count(const struct subject_files *files, const char *const *arguments,
                uint64_t *instructions);
bool game_play(const char *address, const struct fight_plan *plan, size_t warm_up_seconds,
               size_t seconds);
