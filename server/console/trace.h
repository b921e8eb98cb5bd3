/* Knowing a fight again after its game has resumed it. No message names a fight across
 * connections, so this goes by what a resume keeps. */
#pragma once

#include "console/json.h"
#include "engine/view.h"

struct trace {
    uint32_t mark;  /* a hash of its stage, seed, starting time and party */
    uint32_t kinds; /* a bit for each type of enemy so far, by the hash of its name */
    game_ms played_ms;
};

struct trace trace_of(const struct encounter *encounter);

/* Whether it was resumed from the traced fight, as far as can be told. */
bool carries_on(const struct encounter *encounter, const struct trace *earlier);

/* As text for an address, without the time played. */
json_t *describe_trace(const struct trace *trace);
struct trace read_trace(const char *text, game_ms played_ms);
