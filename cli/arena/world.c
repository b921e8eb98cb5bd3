/* What a fight and a level share: opening the encounter, and a frame's reports and moves. */
#include "cli/arena/world.h"

#include <stdlib.h>

#include "cli/arena/crowd.h"
#include "cli/arena/film.h"
#include "cli/arena/looks.h"
#include "cli/arena/match.h"
#include "cli/arena/meter.h"
#include "cli/command.h"

/* The daemon refuses a name that is no policy's. */
static enum policy policy_of(const struct world *world, const struct match_settings *settings)
{
    for (int policy = 0; settings->policy && policy < POLICY_COUNT; policy++)
        if (name_compare(settings->policy, policy_names[policy]) == 0)
            return (enum policy)policy;
    return world->stage->policy;
}

/* The older policies' figures are those of enemies that run all the way to their places, and
 * through each other. */
static void choose_physics(struct world *world, enum policy policy)
{
    const struct scenario *scenario = world->scenario;
    world->policy = policy;
    world->heeds_gait = policy == POLICY_LIVELY;
    world->solid =
        scenario->states_solid ? scenario->solid : policy == POLICY_LIVELY && !scenario->turn_based;
    world->real_widths = policy_settings_for(world->stage, policy)->real_widths;
}

struct world world_for(const struct scenario *scenario, const struct match_settings *settings,
                       uint64_t seed)
{
    struct world world = {
        .scenario = scenario,
        .stage = rulebook_stage(scenario->rules, settings->stage),
        .random = {seed},
        .player_count = scenario->player_count,
    };
    choose_physics(&world, policy_of(&world, settings));
    return world;
}

static double steering_target(const struct scenario *scenario)
{
    if (scenario->is_level)
        return scenario->level.target;
    return scenario->enemies.kinds == 0 || scenario->steers_fixed_group ? scenario->target : 0;
}

/* The scripted players cannot work a door, so all stand open. */
static bool report_open_doors(struct world *world)
{
    const struct scenario *scenario = world->scenario;
    for (size_t i = 0; i < scenario->landmarks.count; i++) {
        const struct landmark *door = &scenario->landmarks.list[i];
        for (struct cell cell = door->first; door->kind == LANDMARK_DOOR && cell.y <= door->last.y;
             cell.y++)
            for (cell.x = door->first.x; cell.x <= door->last.x; cell.x++)
                if (rm_set_ground(world->fight, on_ground(grid_centre(scenario->grid, cell)),
                                  RM_FLOOR) != RM_OK)
                    return false;
    }
    return true;
}

bool world_open(struct world *world, rm_client *client, const struct match_settings *settings,
                uint64_t seed)
{
    const struct scenario *scenario = world->scenario;
    const rm_map map = {.size = sizeof map, .name = scenario->map};
    const rm_encounter_options options = {
        .size = sizeof options,
        .stage = settings->stage,
        .policy = settings->policy,
        .fixed = settings->fixed,
        .turn_based = scenario->turn_based,
        .map = scenario->grid ? &map : NULL,
        .seed = seed,
        .label = scenario->label,
        .target = steering_target(scenario),
        .continuous = scenario->is_level,
    };
    world->crowd = crowd_new();
    if (!world->crowd)
        return complain("out of memory");
    world->fight = rm_open(client, &options);
    return (world->fight && report_open_doors(world) && bring_on_heroes(world)) ||
           complain("%s", rm_last_error(client));
}

void world_free(struct world *world)
{
    meter_free(world->meter);
    looks_free(world->looks);
    crowd_free(world->crowd);
    film_free(world->film);
    search_free(&world->wayfinder);
    free(world->monsters);
}

void world_report_bodies(const struct world *world)
{
    for (const struct hero *hero = world->heroes; hero < world->heroes + world->hero_count; hero++)
        rm_set_actor(world->fight, hero->id, on_ground(hero->position), hero->health);
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct monster *monster = &world->monsters[i];
        if (monster->health > 0)
            rm_set_actor(world->fight, monster->id, on_ground(monster->position), monster->health);
    }
}

void world_move_bodies(struct world *world, bool measures)
{
    bool in_turns = world->scenario->turn_based;
    if (in_turns)
        turns_advance(world);
    for (size_t i = 0; !in_turns && i < world->monster_count; i++)
        if (world->monsters[i].health > 0)
            monster_act(world, &world->monsters[i]);
    if (measures) {
        meter_frame(world);
        looks_frame(world);
    }
    for (size_t i = 0; !in_turns && i < world->hero_count; i++)
        if (world->heroes[i].health > 0)
            hero_act(world, &world->heroes[i]);
}
