#include "cli/arena/roaming.h"

#include <stdlib.h>

#include "engine/array.h"

#define NOTICE_M 12.0F
#define ARRIVAL_M 2.0F

bool floor_explore(struct floor *floor, const struct scenario *scenario)
{
    const struct grid *grid = scenario->grid;
    search_start(&floor->flood, grid, grid_cell_at(grid, scenario->players[0].start));
    for (struct cell cell; search_next(&floor->flood, &cell);) {
        if (!ARRAY_RESERVE(floor->cells, floor->capacity, floor->count + 1))
            return false;
        floor->cells[floor->count++] = cell;
    }
    return !floor->flood.out_of_memory;
}

void floor_free(struct floor *floor)
{
    search_free(&floor->flood);
    free(floor->cells);
}

struct vec2 floor_draw_point(const struct floor *floor, struct world *world)
{
    uint32_t index = random_below(&world->random, (uint32_t)floor->count);
    return grid_centre(world->scenario->grid, floor->cells[index]);
}

bool is_on_floor(const struct floor *floor, struct vec2 position)
{
    const struct grid *grid = floor->flood.grid;
    struct cell cell = grid_cell_at(grid, position);
    return grid_is_floor(grid, cell) && search_has_settled(&floor->flood, cell);
}

bool is_in_sight(const struct world *world, struct vec2 position, float radius_m)
{
    const struct grid *grid = world->scenario->grid;
    for (size_t i = 0; i < world->player_count; i++) {
        struct vec2 eye = world->heroes[i].position;
        struct vec2 line = vec2_sub(position, eye);
        if (vec2_length(line) <= radius_m || can_see(grid, eye, position))
            return true;
        struct vec2 side = vec2_scale((struct vec2){-line.y, line.x}, radius_m / vec2_length(line));
        if (can_see(grid, eye, vec2_add(position, side)) ||
            can_see(grid, eye, vec2_sub(position, side)))
            return true;
    }
    return false;
}

static bool is_seen_within(const struct world *world, const struct monster *monster, float gap_m)
{
    for (const struct hero *hero = world->heroes; hero < world->heroes + world->hero_count; hero++)
        if (hero->health > 0 && gap_to(monster, hero) <= gap_m &&
            can_see(world->scenario->grid, hero->position, monster->position))
            return true;
    return false;
}

/* A placed enemy with neither a brain nor an aggro radius has only the game to wake it. */
static void notice(struct world *world, struct monster *monster)
{
    monster->was_seen = true;
    if (monster->is_placed && !monster->type->brain.enabled && monster->type->aggro_radius_m == 0)
        rm_request_attack(world->fight, monster->id);
}

/* The players know of an enemy that they have seen nearby, or that swings at them. They leave one
 * that they cannot get at, or they would stand at the water's edge for ever. */
static void choose_prey(struct world *world, const struct floor *floor)
{
    for (size_t i = 0; i < world->monster_count; i++) {
        struct monster *monster = &world->monsters[i];
        if (monster->health <= 0)
            continue;
        if (!monster->was_seen && (monster->victim || is_seen_within(world, monster, NOTICE_M)))
            notice(world, monster);
        monster->is_ignored = !monster->was_seen || !(is_on_floor(floor, monster->position) ||
                                                      is_seen_within(world, monster, HERO_REACH_M));
    }
}

/* The first to arrive waits for the rest, which keeps the party together. */
static bool has_party_arrived(const struct world *world, const struct floor *floor)
{
    for (const struct hero *hero = world->heroes; hero < world->heroes + world->hero_count; hero++)
        if (hero->health > 0 && hero->script->moves == MOVES_HUNT &&
            is_on_floor(floor, hero->position) &&
            !vec2_within(hero->position, world->waypoint, ARRIVAL_M))
            return false;
    return true;
}

void roam(struct world *world, const struct floor *floor)
{
    choose_prey(world, floor);
    if (world->now == 0 || has_party_arrived(world, floor))
        world->waypoint = floor_draw_point(floor, world);
}
