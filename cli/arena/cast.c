/* Adds the scenario's players and enemies to the encounter. */
#include "cli/arena/world.h"

static bool bring_on_players(struct world *world)
{
    for (size_t i = 0; i < world->hero_count; i++) {
        struct hero *hero = &world->heroes[i];
        *hero = (struct hero){.script = &world->scenario->players[i], .id = (rm_id)i + 1};
        hero_enter(world, hero);
        if (rm_add_player(world->fight, hero->id, hero->script->name, hero->health) != RM_OK)
            return false;
    }
    return true;
}

static struct vec2 draw_spawn_point(struct world *world)
{
    const struct scenario *scenario = world->scenario;
    struct vec2 heading = vec2_heading(random_between(&world->random, 0, TURN_RADIANS));
    float distance_m = scenario->spawn_distance_m +
                       (float)random_between(&world->random, 0, scenario->spawn_band_m);
    return vec2_add(scenario_centre(scenario), vec2_scale(heading, distance_m));
}

static bool spawn(struct world *world, struct monster *monster, const char *type)
{
    monster->type = rulebook_type(world->scenario->rules, type);
    monster->id = (rm_id)(FIRST_MONSTER_ID + (monster - world->monsters));
    monster->health = monster->type->health;
    if (!world->scenario->grid)
        monster->position = draw_spawn_point(world);
    if (rm_spawn(world->fight, monster->id, type, on_ground(monster->position)) != RM_OK)
        return false;
    return monster->type->brain.enabled || rm_request_attack(world->fight, monster->id) == RM_OK;
}

bool bring_on_cast(struct world *world, const struct group *group)
{
    struct monster *next = world->monsters;
    if (!bring_on_players(world))
        return false;
    for (size_t i = 0; i < group->kinds; i++)
        for (uint32_t n = 0; n < group->members[i].count; n++)
            if (!spawn(world, next++, group->members[i].name))
                return false;
    return true;
}
