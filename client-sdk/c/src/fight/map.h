/* A map as the protocol has it: in its axes and metres, four cells to a byte. */
#pragma once

#include "base/client.h"

struct map {
    char name[NAME_SIZE]; /* of a rulebook's map; or else it has cells */
    uint8_t *cells;
    uint32_t width, height;
    float cell_size, origin_x, origin_y;
    rm_vec3 game_origin; /* as the game gave it */

    /* Changes to a rulebook's map, oldest first. The game's own map takes them in its cells. */
    struct buffer changes;
};

/* Each returns NULL when it fails: the first sets the last error, and the arena remembers. */
struct map *map_copy(rm_client *client, const rm_map *given, rm_status *status);
Pb__Map *map_to_message(struct arena *arena, struct map *map);

size_t describe_changes(rm_client *client, const struct map *map, Pb__CellChanged ***list);

/* Turns water into low cover, if the daemon does not know water. */
void replace_water(struct link *link, ProtobufCBinaryData cells);
void map_free(rm_client *client, struct map *map);
