/* What an encounter takes of memory and time, so that a connection can be held to its limits. */
#include "engine/encounter/state.h"
#include "engine/encounter/ways.h"
#include "engine/stage/lively.h"

#define EFFORT_PER_AGENT 32
#define CACHE_LINE_BYTES 64
#define MOST_PREFETCHED_BYTES 12288
#define MOST_PREFETCHED_BODIES 32

/* The fights on a map that a reload has replaced bear its cost between them. */
static size_t share_of_old_map(const struct named_map *map)
{
    if (!map->users || map->users->rulebooks > 0)
        return 0;
    return grid_cell_count(&map->grid) / map->users->fights;
}

static size_t map_bytes(const struct navigator *navigator)
{
    const struct terrain *terrain = &navigator->terrain;
    return sizeof *navigator + ways_bytes(navigator) + share_of_old_map(&navigator->source) +
           (terrain->owns_cells ? grid_cell_count(&terrain->grid) : 0);
}

static size_t agents_bytes(const struct stage *stage)
{
    size_t bytes = 0;
    FOR_EACH_ENEMY (enemy, stage) {
        const struct path *path = enemy->agent ? enemy->agent->path : NULL;
        bytes += (enemy->agent ? sizeof(struct agent_and_path) : 0) +
                 (path ? path->hunter.tabu.bytes : 0);
    }
    return bytes;
}

static size_t stage_bytes(const struct stage *stage)
{
    size_t bytes = stage->target_capacity * sizeof *stage->targets +
                   stage->enemy_capacity * sizeof *stage->enemies +
                   stage->roster_capacity * sizeof *stage->roster +
                   (stage->line_capacity + stage->attacker_capacity) * sizeof *stage->line +
                   stage->cooldown_capacity * sizeof *stage->cooldowns + /* with the threats */
                   stage->map.list_capacity * sizeof *stage->map.lists +
                   stage->departure_capacity * sizeof *stage->departures;
    FOR_EACH_PLAYER (target, stage)
        bytes += sizeof *target->player + LABEL_SIZE +
                 target->budget.clock_capacity * sizeof *target->budget.clocks;
    return bytes;
}

size_t encounter_bytes(const struct encounter *encounter)
{
    return sizeof *encounter + stage_bytes(&encounter->stage) +
           encounter->fought.capacity * sizeof *encounter->fought.members +
           (encounter->navigator ? map_bytes(encounter->navigator) : 0) +
           (encounter->beds ? beds_bytes(encounter->beds) + sizeof *encounter->curve : 0) +
           (encounter->has_agents ? agents_bytes(&encounter->stage) : 0);
}

size_t encounter_effort(const struct encounter *encounter)
{
    return (encounter->stage.enemy_count + encounter->stage.target_count) *
           (encounter->has_agents ? EFFORT_PER_AGENT : 1);
}

static void prefetch(const void *start, size_t size)
{
    size = size < MOST_PREFETCHED_BYTES ? size : MOST_PREFETCHED_BYTES;
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + at);
}

static void prefetch_stage(const struct stage *stage, bool for_survey)
{
    if (!for_survey) {
        for (size_t i = 0; i < stage->enemy_count && i < MOST_PREFETCHED_BODIES; i++)
            __builtin_prefetch(&stage->enemies[i].body);
        return;
    }
    prefetch(stage->targets, offsetof(struct target, budget.lingering));
    prefetch(stage->enemies, stage->enemy_count * sizeof *stage->enemies);
    prefetch(stage->line, stage->enemy_count * sizeof *stage->line);
}

void prefetch_for_frame(const struct encounter *encounter, const struct frame *frame)
{
    const struct stage *stage = &encounter->stage;
    if (stage->due == DUE_SURVEY || frame->ids.count > 0)
        prefetch_stage(stage, stage->due == DUE_SURVEY);
}

void encounter_prefetch(const struct encounter *next, const struct encounter *after_that)
{
    prefetch_stage(&next->stage, !has_lively_steps(&next->stage));
    prefetch(after_that, after_that ? sizeof *after_that : 0);
}
