/* A copy of as much of an encounter as describe_fight reads. Copying is far
 * quicker than describing, which can then be left to another thread. */
#pragma once

#include "engine/encounter.h"
#include "wire/arena.h"

/* Zeroed is empty. */
struct snapshot {
    struct encounter encounter;
    struct arena memory;
};

/* Both belong on the thread that counts the rulebook's references. Free it even after a failure. */
bool snapshot_take(struct snapshot *snapshot, const struct encounter *encounter);
void snapshot_free(struct snapshot *snapshot);

/* Keeps `copy` equal to a map, which may be NULL. The caller frees its cells. */
enum map_change {
    MAP_SAME,
    MAP_CHANGED,
    MAP_OUT_OF_MEMORY,
};
enum map_change track_map(struct grid *copy, const struct grid *map);
