/* Turn-based play: each enemy in order, and then the players. */
#include "cli/arena/film.h"
#include "cli/arena/meter.h"

#define PAUSE_MS 300 /* between turns, so that they can be watched */

/* A player's turn is a second's walk, and one blow. */
static void play_heroes(struct world *world)
{
    for (struct hero *hero = world->heroes; hero < world->heroes + world->hero_count; hero++) {
        hero->next_blow_at = world->now;
        for (int frame = 0; frame < FRAMES_PER_SECOND && hero->health > 0; frame++)
            hero_act(world, hero);
    }
}

void turns_advance(struct world *world)
{
    struct turns *turns = &world->turns;
    if (turns->awaited || world->now < turns->next_at)
        return;
    while (turns->next < world->monster_count && world->monsters[turns->next].health <= 0)
        turns->next++;
    if (turns->next < world->monster_count) {
        turns->awaited = rm_take_turn(world->fight, world->monsters[turns->next++].id) == RM_OK;
        return;
    }
    play_heroes(world);
    *turns = (struct turns){.next_at = world->now + PAUSE_MS};
}

static enum action action_of(const struct world *world, const struct monster *monster,
                             const rm_blow *blow)
{
    const struct attack *attack = attack_named(monster, blow->attack);
    if (blow->aims_at != RM_AIM_FOE)
        return ACTION_SUPPORT;
    return attack && is_shot(world, attack) ? ACTION_SHOT : ACTION_SWING;
}

static void roll(struct world *world, const struct monster *monster, const rm_blow *blow)
{
    meter_blow(world, monster);
    film_blow(world, monster->id, blow->target, action_of(world, monster, blow));
    if (random_between(&world->random, 0, 1) >= blow->hit_chance)
        return;
    struct hero *hero = hero_with_id(world, blow->target);
    if (blow->aims_at != RM_AIM_FOE)
        heal_monster(monster_with_id(world, blow->target), blow->damage);
    else if (hero)
        hit_hero(world, hero, monster, blow->attack, blow->damage);
    else
        hit_monster(world, monster_with_id(world, blow->target), blow->damage);
}

void turns_play(struct world *world, rm_id enemy, const rm_turn *turn)
{
    struct monster *monster = monster_with_id(world, enemy);
    for (size_t i = 0; i < turn->step_count; i++)
        monster_step(world, monster, in_plane(turn->steps[i]));
    for (size_t i = 0; i < turn->blow_count; i++)
        roll(world, monster, turn->blows[i]);
    monster_rest(world, monster, 1);
    world->turns.awaited = false;
    world->turns.next_at = world->now + PAUSE_MS;
}
