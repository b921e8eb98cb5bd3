#include "console/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "engine/agent.h"

/* NULL for nothing, and when out of memory, which the arena remembers. */
static void *copy_of(struct arena *memory, const void *items, size_t count, size_t item_size)
{
    void *copy = items && count > 0 ? arena_take(memory, count * item_size) : NULL;
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

#define COPY(items, count) copy_of(memory, items, count, sizeof *(items))

static struct stage copy_stage(struct arena *memory, const struct stage *stage)
{
    struct player *players = COPY(stage->players, stage->player_count);
    struct grid *grid = COPY(stage->grid, 1);
    if (grid)
        grid->cells = NULL;
    return (struct stage){
        .profile = stage->profile,
        .grid = grid,
        .now = stage->now,
        .frame = stage->frame,
        .players = players,
        .player_count = players ? stage->player_count : 0,
        .enemies = COPY(stage->enemies, stage->enemy_count),
        .enemy_count = stage->enemy_count,
        .cooldowns = COPY(stage->cooldowns, stage->cooldown_count),
    };
}

bool snapshot_take(struct snapshot *snapshot, const struct encounter *encounter)
{
    struct arena *memory = &snapshot->memory;
    struct encounter *copy = &snapshot->encounter;
    *copy = (struct encounter){
        .rules = rulebook_retain(encounter->rules), /* for the profile, types and attacks */
        .policy = encounter->policy,
        .stage = copy_stage(memory, &encounter->stage),
        .participants = COPY(encounter->participants, encounter->stage.player_count),
    };
    if (memory->failure != ARENA_FINE)
        return false;
    FOR_EACH_ENEMY (enemy, &copy->stage)
        enemy->agent = COPY(enemy->agent, 1);
    FOR_EACH_PLAYER (player, &copy->stage) {
        struct participant *participant = encounter_participant(copy, player);
        player->clocks = COPY(player->clocks, player->clock_count);
        if (participant->name)
            participant->name = COPY(participant->name, strlen(participant->name) + 1);
    }
    return memory->failure == ARENA_FINE;
}

void snapshot_free(struct snapshot *snapshot)
{
    rulebook_release(snapshot->encounter.rules);
    arena_free(&snapshot->memory);
    *snapshot = (struct snapshot){0};
}

enum map_change track_map(struct grid *copy, const struct grid *map)
{
    if (!map || (copy->cells && copy->width == map->width && copy->height == map->height &&
                 memcmp(copy->cells, map->cells, (size_t)map->width * (size_t)map->height) == 0))
        return MAP_SAME;
    free(copy->cells);
    copy->cells = NULL;
    return grid_copy(copy, map) ? MAP_CHANGED : MAP_OUT_OF_MEMORY;
}
