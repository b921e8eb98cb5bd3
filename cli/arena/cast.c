/* Adds the scenario's players and enemies to the encounter. */
#include "cli/arena/crowd.h"

void describe_context(const struct scripted_player *script, rm_fact facts[MAX_FACTS])
{
    for (size_t i = 0; i < script->fact_count; i++) {
        const struct fact *fact = &script->facts[i];
        facts[i] = (rm_fact){fact->name, *fact->word ? fact->word : NULL, fact->number};
    }
}

static bool bring_on_player(struct world *world, size_t index)
{
    const struct scripted_player *script = &world->scenario->players[index];
    struct hero *hero = &world->heroes[world->hero_count++];
    *hero = (struct hero){.script = script, .owner = hero, .id = (rm_id)index + 1};
    hero_enter(world, hero);
    rm_fact facts[MAX_FACTS];
    describe_context(script, facts);
    const rm_player player = {.size = sizeof player,
                              .name = script->name,
                              .party = script->party,
                              .max_health = script->health,
                              .dodge = script->dodge,
                              .context = facts,
                              .context_count = script->fact_count};
    return rm_add_player_with(world->fight, hero->id, &player) == RM_OK;
}

static bool bring_on_pet(struct world *world, size_t index)
{
    const struct scripted_player *script = &world->scenario->pets[index];
    struct hero *pet = &world->heroes[world->hero_count++];
    *pet = (struct hero){.script = script,
                         .owner = &world->heroes[script->owner],
                         .id = (rm_id)(FIRST_PET_ID + index)};
    hero_enter(world, pet);
    const rm_ally ally = {.size = sizeof ally,
                          .owner = pet->owner->id,
                          .max_health = script->health,
                          .dodge = script->dodge};
    return rm_add_ally(world->fight, pet->id, &ally) == RM_OK;
}

static struct vec2 draw_spawn_point(struct world *world)
{
    const struct scenario *scenario = world->scenario;
    struct vec2 heading = vec2_heading(random_between(&world->random, 0, TURN_RADIANS));
    float distance_m = scenario->spawn_distance_m +
                       (float)random_between(&world->random, 0, scenario->spawn_band_m);
    return vec2_add(scenario->spawn_centre, vec2_scale(heading, distance_m));
}

bool bring_on_monster(struct world *world, struct monster *monster, const struct enemy_type *type,
                      uint32_t level)
{
    struct growth growth = type_growth(type, (int)level);
    monster->type = type;
    monster->id = (rm_id)(FIRST_MONSTER_ID + (monster - world->monsters));
    monster->health = monster->max_health = type->health * growth.health;
    monster->strength = growth.damage;
    crowd_add(world, monster);
    return rm_spawn_at_level(world->fight, monster->id, type->name, on_ground(monster->position),
                             level) == RM_OK;
}

static bool spawn(struct world *world, struct monster *monster, const struct group_member *member)
{
    const struct enemy_type *type = rulebook_type(world->scenario->rules, member->name);
    if (!world->scenario->grid)
        monster->position = draw_spawn_point(world);
    return bring_on_monster(world, monster, type, member->level) &&
           (decides_for_itself(type) || rm_request_attack(world->fight, monster->id) == RM_OK);
}

bool bring_on_heroes(struct world *world)
{
    for (size_t i = 0; i < world->player_count; i++)
        if (!bring_on_player(world, i))
            return false;
    for (size_t i = 0; i < world->scenario->pet_count; i++)
        if (!bring_on_pet(world, i))
            return false;
    return true;
}

bool bring_on_enemies(struct world *world, const struct group *group)
{
    struct monster *next = world->monsters;
    for (size_t i = 0; i < group->kinds; i++)
        for (uint32_t n = 0; n < group->members[i].count; n++)
            if (!spawn(world, next++, &group->members[i]))
                return false;
    return true;
}
