/* Checking and copying a game's map, and keeping up with the changes to it. */
#include <string.h>

#include "fight/map.h"
#include "fight/on_wire.h"
#include "wire/sized.h"

#define MAX_SIDE 1024
#define LEAST_CELL_M 0.1F
#define MAX_CELL_M 100
#define MAX_CHANGES 4096

_Static_assert((int)RM_WATER == (int)PB__GROUND__GROUND_WATER, "grounds travel as they are");

struct change {
    float x, y;
    rm_ground ground;
};

static size_t packed_size(const struct map *map)
{
    return ((size_t)map->width * map->height + 3) / 4;
}

/* Where the protocol's y is the negative of the game's, the game's first row is its last. */
static uint32_t row_on_wire(const rm_client *client, const struct map *map, uint32_t row)
{
    return mirrors_y(client) ? map->height - 1 - row : row;
}

/* False if the cell was like that already. */
static bool put_cell(struct map *map, uint32_t column, uint32_t row, unsigned ground)
{
    size_t index = (size_t)row * map->width + column;
    unsigned shift = index % 4 * 2;
    uint8_t before = map->cells[index / 4];
    map->cells[index / 4] = (uint8_t)((before & ~(3U << shift)) | ground << shift);
    return map->cells[index / 4] != before;
}

static rm_status copy_shape(rm_client *client, struct map *map, const rm_map *given)
{
    if (given->width < 1 || given->width > MAX_SIDE || given->height < 1 ||
        given->height > MAX_SIDE)
        return fail(client, RM_ERROR_INVALID,
                    "the map is %u x %u cells, and each side must be from 1 to 1,024", given->width,
                    given->height);
    map->width = given->width;
    map->height = given->height;
    map->cell_size = given->cell_size / units_per_metre(client);
    if (!(map->cell_size >= LEAST_CELL_M && map->cell_size <= MAX_CELL_M))
        return fail(client, RM_ERROR_INVALID,
                    "the map's cell_size is %g m, and must be from 0.1 to 100 m", map->cell_size);

    struct spot origin = spot_from_game(client, given->origin);
    if (!is_in_world(origin))
        return fail(client, RM_ERROR_INVALID, "the map's origin is not within 1,000 km of zero");
    map->game_origin = given->origin;
    map->origin_x = origin.x;
    map->origin_y = origin.y - (mirrors_y(client) ? (float)map->height * map->cell_size : 0);
    return RM_OK;
}

static rm_status copy_cells(rm_client *client, struct map *map, const uint8_t *cells)
{
    map->cells = memory_zeroed(&client->allocator, packed_size(map));
    if (!map->cells)
        return fail_for_memory(client);
    for (uint32_t row = 0; row < map->height; row++) {
        for (uint32_t column = 0; column < map->width; column++) {
            unsigned ground = *cells++;
            if (ground > RM_WATER)
                return fail(client, RM_ERROR_INVALID,
                            "the map's cell in column %u, row %u is %u, which is not an rm_ground",
                            column, row, ground);
            put_cell(map, column, row_on_wire(client, map, row), ground);
        }
    }
    return RM_OK;
}

static rm_status fill(rm_client *client, struct map *map, const rm_map *sized)
{
    rm_map given;
    map->changes.allocator = &client->allocator;
    if (!read_sized(&given, sizeof given, sized))
        return fail(client, RM_ERROR_INVALID, "set up rm_map with RM_INIT");
    bool named = given.name && *given.name;
    if (named == (given.cells != NULL))
        return fail(client, RM_ERROR_INVALID, "an rm_map needs a name or cells, and not both");
    if (named)
        return copy_text(client, map->name, NAME_SIZE, given.name, "the map's name");
    rm_status status = copy_shape(client, map, &given);
    return status == RM_OK ? copy_cells(client, map, given.cells) : status;
}

struct map *map_copy(rm_client *client, const rm_map *given, rm_status *status)
{
    struct map *map = memory_zeroed(&client->allocator, sizeof *map);
    *status = map ? fill(client, map, given) : fail_for_memory(client);
    if (*status == RM_OK)
        return map;
    map_free(client, map);
    return NULL;
}

void map_free(rm_client *client, struct map *map)
{
    if (!map)
        return;
    buffer_free(&map->changes);
    memory_free(&client->allocator, map->cells);
    memory_free(&client->allocator, map);
}

Pb__Map *map_to_message(struct arena *arena, struct map *map)
{
    Pb__Map *message = NEW(arena, map);
    if (!message)
        return NULL;
    if (!map->cells) {
        message->source_case = PB__MAP__SOURCE_NAME;
        message->name = map->name;
        return message;
    }
    Pb__Grid *grid = NEW(arena, grid);
    if (!grid || !(grid->origin = NEW(arena, point)))
        return NULL;
    grid->width = map->width;
    grid->height = map->height;
    grid->cell_size = map->cell_size;
    grid->origin->x = map->origin_x;
    grid->origin->y = map->origin_y;
    grid->cells = (ProtobufCBinaryData){packed_size(map), map->cells};
    message->source_case = PB__MAP__SOURCE_GRID;
    message->grid = grid;
    return message;
}

/* Water is the only ground with both of its bits set, and low cover has just the upper. */
void replace_water(struct link *link, ProtobufCBinaryData cells)
{
    for (size_t i = 0; i < cells.len; i++) {
        unsigned water = cells.data[i] & cells.data[i] >> 1 & 0x55U;
        if (water && !daemon_knows(link, ADDED_WATER))
            cells.data[i] ^= (uint8_t)water;
    }
}

static void describe_change(struct link *link, Pb__CellChanged *message, struct change change)
{
    if (!message)
        return;
    message->x = change.x;
    message->y = change.y;
    message->ground = (Pb__Ground)change.ground;
    if (change.ground == RM_WATER && !daemon_knows(link, ADDED_WATER))
        message->ground = PB__GROUND__GROUND_LOW_COVER;
}

size_t describe_changes(rm_client *client, const struct map *map, Pb__CellChanged ***list)
{
    struct arena *arena = &client->encoding;
    const struct change *changes = ITEMS(&map->changes);
    size_t count = ITEM_COUNT(&map->changes, *changes);
    *list = arena_take(arena, count * sizeof(Pb__CellChanged *));
    if (!*list)
        return 0;
    for (size_t i = 0; i < count; i++) {
        (*list)[i] = NEW(arena, cell_changed);
        describe_change(client->link, (*list)[i], changes[i]);
    }
    return count;
}

/* Only the daemon knows which positions share a cell, so the latest change must come last. */
static rm_status change_named_map(rm_encounter *fight, struct change change)
{
    struct change *changes = ITEMS(&fight->map->changes);
    size_t count = ITEM_COUNT(&fight->map->changes, *changes);
    size_t at = 0;
    while (at < count && (changes[at].x != change.x || changes[at].y != change.y))
        at++;
    if (at < count) {
        memmove(&changes[at], &changes[at + 1], (count - at - 1) * sizeof change);
        changes[count - 1] = change;
    } else if (count == MAX_CHANGES) {
        return fail(fight->client, RM_ERROR_FULL,
                    "a rulebook's map can change at no more than %d positions", MAX_CHANGES);
    } else if (!buffer_append(&fight->map->changes, &change, sizeof change)) {
        return fail_for_memory(fight->client);
    }
    describe_change(fight->client->link, add_event(fight, PB__EVENT__KIND_CELL_CHANGED), change);
    return RM_OK;
}

/* The cell's centre travels, since a point on an edge changes sides when the rows are flipped. */
static rm_status change_own_map(rm_encounter *fight, rm_vec3 position, rm_ground ground)
{
    rm_client *client = fight->client;
    struct map *map = fight->map;
    struct spot along = spot_from_game(client, (rm_vec3){position.x - map->game_origin.x,
                                                         position.y - map->game_origin.y,
                                                         position.z - map->game_origin.z});
    float across = along.x / map->cell_size;
    float down = (mirrors_y(client) ? -along.y : along.y) / map->cell_size;
    if (across < 0 || across >= (float)map->width || down < 0 || down >= (float)map->height)
        return fail(client, RM_ERROR_INVALID, "(%g, %g, %g) is off the map", position.x, position.y,
                    position.z);

    uint32_t column = (uint32_t)across;
    uint32_t row = row_on_wire(client, map, (uint32_t)down);
    struct change change = {map->origin_x + ((float)column + 0.5F) * map->cell_size,
                            map->origin_y + ((float)row + 0.5F) * map->cell_size, ground};
    if (put_cell(map, column, row, ground))
        describe_change(client->link, add_event(fight, PB__EVENT__KIND_CELL_CHANGED), change);
    return RM_OK;
}

rm_status rm_set_ground(rm_encounter *fight, rm_vec3 position, rm_ground ground)
{
    if (!fight)
        return RM_ERROR_INVALID;
    struct spot spot = spot_from_game(fight->client, position);
    if (!fight->map)
        return fail(fight->client, RM_ERROR_INVALID, "the encounter has no map");
    if ((unsigned)ground > RM_WATER)
        return fail(fight->client, RM_ERROR_INVALID, "the ground is not an rm_ground");
    if (!is_in_world(spot))
        return fail(fight->client, RM_ERROR_INVALID, "(%g, %g, %g) is off the map", position.x,
                    position.y, position.z);
    return fight->map->cells ? change_own_map(fight, position, ground)
                             : change_named_map(fight, (struct change){spot.x, spot.y, ground});
}
