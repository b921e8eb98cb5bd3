/* The scripted players and their pets. */
#include <limits.h>

#include "cli/arena/meter.h"
#include "engine/nav/route.h"

#define STRAFE_SPEED 6.0F
#define HUNT_SPEED 4.5F
#define REACH_M 2.2F
#define ROLL_M 4.0F
#define ROLL_MS 400
#define ROAM_M 10.0F

static float draw_turning_distance(struct world *world)
{
    return (float)random_between(&world->random, 2, 4);
}

static game_ms draw_roll_time(struct world *world)
{
    return world->now + (game_ms)random_between(&world->random, 1500, 3000);
}

void hero_enter(struct world *world, struct hero *hero)
{
    hero->position = hero->script->start;
    hero->health = hero->script->health;
    hero->heading = (struct vec2){1, 0};
    hero->turn_at_m = draw_turning_distance(world);
    hero->next_roll_at = draw_roll_time(world);
}

static void strafe(struct world *world, struct hero *hero)
{
    hero->position =
        vec2_add(hero->position, vec2_scale(hero->heading, STRAFE_SPEED / FRAMES_PER_SECOND));
    if (vec2_dot(vec2_sub(hero->position, hero->script->start), hero->heading) >= hero->turn_at_m) {
        hero->heading = vec2_scale(hero->heading, -1);
        hero->turn_at_m = draw_turning_distance(world);
    }
}

static void circle(struct hero *hero)
{
    hero->angle += STRAFE_SPEED / FRAMES_PER_SECOND / hero->turn_at_m;
    struct vec2 on_circle =
        vec2_add(hero->script->start, vec2_scale(vec2_heading(hero->angle), hero->turn_at_m));
    hero->position = step_towards(hero->position, on_circle, STRAFE_SPEED);
}

static void dodge(struct world *world, struct hero *hero)
{
    if (world->now >= hero->next_roll_at) {
        do
            hero->heading = vec2_heading(random_between(&world->random, 0, TURN_RADIANS));
        while (!vec2_within(vec2_add(hero->position, vec2_scale(hero->heading, ROLL_M)),
                            hero->script->start, ROAM_M));
        hero->rolling_until = world->now + ROLL_MS;
        hero->next_roll_at = draw_roll_time(world);
    }
    if (world->now < hero->rolling_until)
        hero->position = vec2_add(
            hero->position, vec2_scale(hero->heading, ROLL_M * 1000 / ROLL_MS / FRAMES_PER_SECOND));
}

static struct monster *nearest_monster(struct world *world, const struct hero *hero)
{
    struct monster *nearest = NULL;
    for (size_t i = 0; i < world->monster_count; i++) {
        struct monster *monster = &world->monsters[i];
        if (monster->health > 0 && (!nearest || gap_to(monster, hero) < gap_to(nearest, hero)))
            nearest = monster;
    }
    return nearest;
}

static void strike(struct world *world, struct hero *hero, struct monster *monster)
{
    hero->next_blow_at = world->now + hero->script->blow_ms;
    rm_enemy_hurt(world->fight, monster->id, hero->id, hero->script->damage);
    hit_monster(world, monster, hero->script->damage);
}

void hit_hero(struct world *world, struct hero *hero, float damage)
{
    meter_hit(world);
    if (world->scenario->mortal && random_between(&world->random, 0, 1) >= hero->script->skill)
        hero->health -= damage;
}

/* The next corner on the shortest path, or `from` if there is no path. The way to a flyer leads to
 * the floor nearest to it. */
static struct vec2 way_to(struct world *world, struct vec2 from, struct vec2 to)
{
    const struct grid *grid = world->scenario->grid;
    if (is_clear(world, from, to))
        return to;
    struct search *search = &world->wayfinder;
    struct cell start = grid_cell_at(grid, from);
    struct cell goal = grid_footing(grid, to, INFINITY, TRAVEL_ON_FOOT);
    int budget = INT_MAX;
    if (cell_equal(goal, NO_CELL))
        return from;
    if (!search->grid || !cell_equal(search->roots.cells[0], goal))
        search_start(search, grid, goal);
    if (search_reach(search, start, &budget) != SEARCH_FOUND)
        return from;

    struct route route;
    route_smooth(&route, search, start, from, (struct mover){0});
    route_advance(&route, grid, from);
    return route.count > 0 ? route.points[0] : to;
}

void hero_act(struct world *world, struct hero *hero)
{
    struct monster *prey = nearest_monster(world, hero);
    bool in_reach = prey && gap_to(prey, hero) <= REACH_M &&
                    can_see(world->scenario->grid, hero->position, prey->position);
    if (in_reach && world->scenario->mortal && world->now >= hero->next_blow_at)
        strike(world, hero, prey);

    struct vec2 before = hero->position;
    switch (hero->script->moves) {
    case MOVES_STILL:
        break;
    case MOVES_STRAFE:
        strafe(world, hero);
        break;
    case MOVES_CIRCLE:
        circle(hero);
        break;
    case MOVES_DODGE:
        dodge(world, hero);
        break;
    case MOVES_HUNT:
        if (prey && !in_reach)
            hero->position =
                step_towards(before, way_to(world, before, prey->position), HUNT_SPEED);
        break;
    }
    if (!is_clear(world, before, hero->position)) {
        hero->position = before;
        hero->heading = vec2_scale(hero->heading, -1);
    }
}
