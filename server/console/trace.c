#include "console/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define PART_BITS 32

static uint64_t hash_name(const char *name, uint64_t seed)
{
    return XXH3_64bits_withSeed(name, strlen(name), seed);
}

struct trace trace_of(const struct encounter *encounter)
{
    const struct encounter_summary summary = encounter_summarize(encounter);
    const struct encounter_origin origin = encounter_origin(encounter);
    uint64_t setting =
        hash_name(summary.stage->name,
                  XXH3_64bits_withSeed(&origin.began_at, sizeof origin.began_at, origin.seed));

    /* A sum, since a resume may list the players in another order. */
    struct trace trace = {.mark = (uint32_t)setting, .played_ms = summary.duration_ms};
    for (size_t i = 0; i < summary.player_count; i++)
        trace.mark += (uint32_t)hash_name(summary.names[i], setting);
    for (size_t i = 0; i < summary.fought->kinds; i++)
        trace.kinds |= UINT32_C(1) << hash_name(summary.fought->members[i].name, 0) % PART_BITS;
    return trace;
}

bool carries_on(const struct encounter *encounter, const struct trace *earlier)
{
    game_ms resumed_after_ms = encounter_origin(encounter).resumed_after_ms;
    if (resumed_after_ms == 0 || resumed_after_ms < earlier->played_ms)
        return false;
    const struct trace trace = trace_of(encounter);
    return trace.mark == earlier->mark && (earlier->kinds & ~trace.kinds) == 0;
}

json_t *describe_trace(const struct trace *trace)
{
    char text[sizeof "0123456789abcdef"];
    snprintf(text, sizeof text, "%08" PRIx32 "%08" PRIx32, trace->mark, trace->kinds);
    return json_string(text);
}

struct trace read_trace(const char *text, game_ms played_ms)
{
    uint64_t both = strtoull(text, NULL, 16);
    return (struct trace){(uint32_t)(both >> PART_BITS), (uint32_t)both, played_ms};
}
