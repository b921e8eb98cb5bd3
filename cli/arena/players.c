/* The scripted players and their pets. */
#include <limits.h>

#include "cli/arena/film.h"
#include "cli/arena/meter.h"
#include "cli/arena/solid.h"
#include "engine/nav/route.h"

#define STRAFE_SPEED 6.0F
#define HUNT_SPEED 4.5F
#define WALK_SPEED 3.5F
#define ROAM_SPEED 2.5F
#define SHOT_REACH_M 12.0F
#define ROLL_M 4.0F
#define ROLL_MS 400
#define ROAM_M 10.0F
#define KITE_SHARE 0.9F  /* of the slowest enemy's speed */
#define KITE_ARC_M 15.0F /* its radius: the far side is within the default leash */
#define STUCK_SHARE 0.1F /* of a step */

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
    hero->health = health_at_start(hero->script);
    hero->heading = (struct vec2){hero->script->moves == MOVES_KITE ? 0 : 1, 0};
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

static struct vec2 draw_roll_heading(struct world *world, const struct hero *hero)
{
    struct vec2 home = vec2_sub(hero->script->start, hero->position);
    /* Walls and bodies may have turned it so far aside that hardly a roll would end in bounds. */
    if (vec2_length(home) > ROAM_M + 0.9F * ROLL_M)
        return vec2_scale(home, 1 / vec2_length(home));
    for (;;) {
        struct vec2 heading = vec2_heading(random_between(&world->random, 0, TURN_RADIANS));
        if (vec2_within(vec2_add(hero->position, vec2_scale(heading, ROLL_M)), hero->script->start,
                        ROAM_M))
            return heading;
    }
}

static void dodge(struct world *world, struct hero *hero)
{
    if (world->now >= hero->next_roll_at) {
        hero->heading = draw_roll_heading(world, hero);
        hero->rolling_until = world->now + ROLL_MS;
        hero->next_roll_at = draw_roll_time(world);
    }
    if (world->now < hero->rolling_until)
        hero->position = vec2_add(
            hero->position, vec2_scale(hero->heading, ROLL_M * 1000 / ROLL_MS / FRAMES_PER_SECOND));
}

static struct vec2 away_from_pack(const struct world *world, const struct hero *hero)
{
    struct vec2 away = {0};
    for (size_t i = 0; i < world->monster_count; i++)
        away = vec2_add(away, vec2_sub(hero->position, world->monsters[i].position));
    float length = vec2_length(away);
    return length > 0 ? vec2_scale(away, 1 / length) : (struct vec2){1, 0};
}

/* 0 if no enemy can move. */
static float slowest_enemy_speed(const struct world *world)
{
    float speed = INFINITY;
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct monster *monster = &world->monsters[i];
        if (monster->health > 0 && monster->type->movement != MOBILITY_STATIC)
            speed = min_float(speed, speed_of_monster(world, monster));
    }
    return isinf(speed) ? 0 : speed;
}

static void kite(struct world *world, struct hero *hero)
{
    if (vec2_equal(hero->heading, (struct vec2){0}))
        hero->heading = away_from_pack(world, hero);
    float stride_m = KITE_SHARE * slowest_enemy_speed(world) / FRAMES_PER_SECOND;
    struct vec2 left = {-hero->heading.y, hero->heading.x};
    struct vec2 turned = vec2_add(hero->heading, vec2_scale(left, stride_m / KITE_ARC_M));
    hero->heading = vec2_scale(turned, 1 / vec2_length(turned));
    hero->position = vec2_add(hero->position, vec2_scale(hero->heading, stride_m));
}

static struct monster *nearest_monster(struct world *world, const struct hero *hero)
{
    struct monster *nearest = NULL;
    for (size_t i = 0; i < world->monster_count; i++) {
        struct monster *monster = &world->monsters[i];
        if (monster->health > 0 && !monster->is_ignored &&
            (!nearest || gap_to(monster, hero) < gap_to(nearest, hero)))
            nearest = monster;
    }
    return nearest;
}

static bool lacks_right(struct world *world, const struct monster *monster)
{
    return monster && monster->health > 0 &&
           rm_order_for(world->fight, monster->id)->role != RM_ROLE_ATTACK;
}

/* It keeps to one until it has struck it, and then takes another if there is one. */
static struct monster *choose_waiter(struct world *world, const struct hero *hero)
{
    if (hero->prey != hero->last_struck && lacks_right(world, hero->prey))
        return hero->prey;
    struct monster *nearest = NULL;
    for (size_t i = 0; i < world->monster_count; i++) {
        struct monster *monster = &world->monsters[i];
        if (monster != hero->last_struck && lacks_right(world, monster) &&
            (!nearest || gap_to(monster, hero) < gap_to(nearest, hero)))
            nearest = monster;
    }
    if (nearest)
        return nearest;
    return lacks_right(world, hero->last_struck) ? hero->last_struck : nearest_monster(world, hero);
}

static void strike(struct world *world, struct hero *hero, struct monster *monster)
{
    hero->next_blow_at = world->now + hero->script->blow_ms;
    hero->last_struck = monster;
    film_blow(world, hero->id, monster->id,
              hero->script->moves == MOVES_KITE ? ACTION_SHOT : ACTION_SWING);
    rm_enemy_hurt(world->fight, monster->id, hero->id, hero->script->damage);
    hit_monster(world, monster, hero->script->damage);
}

void hit_hero(struct world *world, struct hero *hero, const struct monster *monster,
              const char *attack, float damage)
{
    meter_hit(world);
    if (!world->scenario->mortal || random_between(&world->random, 0, 1) < hero->script->skill)
        return;
    /* Only what they had left to lose, so that the blows add up to the fall in their health. */
    float lost = min_float(damage, max_float(hero->health, 0));
    rm_player_hurt(world->fight, hero->id, monster->id, attack, lost);
    hero->health_lost += lost;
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

static void move(struct world *world, struct hero *hero, bool prey_in_reach)
{
    enum movement moves = hero->script->moves;
    switch (moves) {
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
    case MOVES_KITE:
        kite(world, hero);
        break;
    case MOVES_HUNT:
    case MOVES_HUNT_WAITERS:
        if (hero->prey && !prey_in_reach)
            hero->position =
                step_towards(hero->position, way_to(world, hero->position, hero->prey->position),
                             moves == MOVES_HUNT ? HUNT_SPEED : WALK_SPEED);
        else if (!hero->prey && world->scenario->is_level)
            hero->position = step_towards(
                hero->position, way_to(world, hero->position, world->waypoint), ROAM_SPEED);
        break;
    }
}

/* Takes back as much of a move as walls and bodies forbid. Whoever is stopped turns round. */
static void meet_obstacles(struct world *world, struct hero *hero, struct vec2 before)
{
    struct vec2 wanted = hero->position;
    if (!is_clear(world, before, wanted))
        hero->position = before;
    else if (world->solid)
        hero->position = slide_hero(world, before, wanted);
    if (vec2_within(before, hero->position, STUCK_SHARE * vec2_distance(before, wanted)))
        hero->heading = vec2_scale(hero->heading, -1);
}

void hero_act(struct world *world, struct hero *hero)
{
    enum movement moves = hero->script->moves;
    struct monster *prey =
        moves == MOVES_HUNT_WAITERS ? choose_waiter(world, hero) : nearest_monster(world, hero);
    bool in_reach = prey &&
                    gap_to(prey, hero) <= (moves == MOVES_KITE ? SHOT_REACH_M : HERO_REACH_M) &&
                    can_see(world->scenario->grid, hero->position, prey->position);
    /* These two are there to provoke, so they strike even where blows do no damage. */
    bool strikes = world->scenario->mortal || moves == MOVES_KITE || moves == MOVES_HUNT_WAITERS;
    hero->prey = prey;
    if (in_reach && strikes && world->now >= hero->next_blow_at)
        strike(world, hero, prey);

    struct vec2 before = hero->position;
    move(world, hero, in_reach);
    meet_obstacles(world, hero, before);
}
