#include "cli/arena/population.h"

#include "cli/arena/crowd.h"
#include "cli/command.h"

#define PLACING_TRIES 1000 /* for each enemy */

/* NULL if the encounter is full. */
static struct monster *make_room(struct world *world)
{
    for (size_t i = 0; i < world->monster_count; i++) {
        if (world->monsters[i].health <= 0) {
            crowd_remove(world, &world->monsters[i]);
            return &world->monsters[i];
        }
    }
    return world->monster_count < MAX_ENEMIES ? &world->monsters[world->monster_count++] : NULL;
}

static bool suits_placing(struct world *world, struct vec2 point, float radius_m)
{
    for (size_t i = 0; i < world->player_count; i++)
        if (vec2_within(world->heroes[i].position, point, world->stage->director.nearest_m))
            return false;
    return can_stand(world->scenario->grid, point,
                     (struct mover){.radius_m = radius_m, .real_width = true}) &&
           crowd_near(world, point, radius_m).count == 0 && !is_in_sight(world, point, radius_m);
}

/* Ever further from the spawn point as the tries go by. False if the point is of no use. */
static bool draw_by_spawn_point(struct world *world, const struct floor *floor, int tries,
                                struct vec2 *point)
{
    const struct scenario *scenario = world->scenario;
    const struct landmark *spawn = NULL;
    while (!spawn || spawn->kind != LANDMARK_SPAWN)
        spawn = &scenario->landmarks
                     .list[random_below(&world->random, (uint32_t)scenario->landmarks.count)];
    struct vec2 centre = grid_centre(scenario->grid, landmark_draw_cell(spawn, &world->random));
    struct vec2 heading = vec2_heading(random_between(&world->random, 0, TURN_RADIANS));
    *point = vec2_add(centre, vec2_scale(heading, SPAWN_SPILL_M * (float)tries / PLACING_TRIES));
    return is_on_floor(floor, *point) &&
           is_by_spawn_point(scenario->grid, spawn, *point, &(size_t){0});
}

static bool place(struct world *world, rm_client *client, const struct floor *floor,
                  const struct group_member *member)
{
    const struct enemy_type *type = rulebook_type(world->scenario->rules, member->name);
    bool is_marked = landmark_find(world->scenario->landmarks, LANDMARK_SPAWN);
    for (int tries = 0; tries < PLACING_TRIES; tries++) {
        struct vec2 point = floor_draw_point(floor, world);
        if ((is_marked && !draw_by_spawn_point(world, floor, tries, &point)) ||
            !suits_placing(world, point, type->radius_m))
            continue;
        struct monster *monster = &world->monsters[world->monster_count++];
        *monster = (struct monster){.position = point, .is_placed = true};
        return bring_on_monster(world, monster, type, member->level) ||
               complain("%s", rm_last_error(client));
    }
    return complain(
        "the map has room for %zu of %u enemies%s, out of the players' sight and %g m from them",
        world->monster_count, group_size(&world->scenario->enemies),
        is_marked ? " at its spawn points" : "", world->stage->director.nearest_m);
}

bool place_enemies(struct world *world, rm_client *client, const struct floor *floor)
{
    const struct group *group = &world->scenario->enemies;
    for (size_t i = 0; i < group->kinds; i++)
        for (uint32_t n = 0; n < group->members[i].count; n++)
            if (!place(world, client, floor, &group->members[i]))
                return false;
    return true;
}

bool spawn_wave(struct world *world, rm_client *client, const rm_group *wave,
                struct spawn_counts *counts)
{
    size_t spawned = 0;
    for (struct monster *monster; spawned < wave->point_count && (monster = make_room(world));
         spawned++) {
        const struct enemy_type *type =
            rulebook_type(world->scenario->rules, wave->spawns[spawned]);
        if (!type)
            return complain("the daemon generated \"%s\", which the scenario's rulebook lacks",
                            wave->spawns[spawned]);
        *monster = (struct monster){.position = in_plane(wave->points[spawned])};
        if (!bring_on_monster(world, monster, type, wave->levels[spawned]) ||
            rm_request_attack(world->fight, monster->id) != RM_OK)
            return complain("%s", rm_last_error(client));
        counts->in_sight += is_in_sight(world, monster->position, type->radius_m);
    }
    counts->waves += spawned > 0;
    counts->enemies += (int)spawned;
    counts->left_out += (int)(wave->spawn_count - spawned);
    return true;
}

/* One of a wave that has had no order yet is on its way. */
static bool is_fighting(struct world *world, const struct monster *monster)
{
    const rm_order *order = rm_order_for(world->fight, monster->id);
    return monster->swing || order->target != 0 ||
           (!monster->is_placed && order->reason == RM_REASON_NO_REQUEST);
}

/* Left to walk home, it would attack again whenever the players passed, as in a rest. */
static bool should_leave(const struct world *world, const struct monster *monster)
{
    return !monster->is_placed && (!has_standing_player(world) ||
                                   !is_in_sight(world, monster->position, monster->type->radius_m));
}

bool tend_enemies(struct world *world)
{
    bool any_fights = false;
    for (size_t i = 0; i < world->monster_count; i++) {
        struct monster *monster = &world->monsters[i];
        if (monster->health <= 0)
            continue;
        if (is_fighting(world, monster)) {
            any_fights = true;
        } else if (should_leave(world, monster)) {
            monster->health = 0;
            rm_remove(world->fight, monster->id);
        }
    }
    return any_fights;
}
