/* Enemies have no minds of their own: they walk where they are told and swing when they may. */
#include "cli/arena/crowd.h"
#include "cli/arena/film.h"
#include "cli/arena/looks.h"
#include "cli/arena/meter.h"
#include "cli/arena/solid.h"

#define STRIKES_AT_PERCENT 60
#define HITS_WITHIN_REACHES 1.25F
#define LEAST_ARMOUR 0.1F
#define STROLL_SHARE 0.5F /* of its speed */

void hit_monster(struct world *world, struct monster *monster, float damage)
{
    if (!world->scenario->mortal || monster->health <= 0)
        return;
    monster->health -=
        damage / fmaxf(rm_order_for(world->fight, monster->id)->armour_factor, LEAST_ARMOUR);
    if (monster->health <= 0)
        rm_remove(world->fight, monster->id);
}

void heal_monster(struct monster *monster, float health)
{
    if (monster->health > 0)
        monster->health = fminf(monster->health + health, monster->max_health);
}

static bool cover_saves(struct world *world, const struct monster *monster)
{
    enum cover cover =
        cover_from(world->scenario->grid, monster->position, monster->victim->position);
    return cover == COVER_FULL || (cover == COVER_PARTIAL && random_below(&world->random, 2) == 0);
}

static void strike(struct world *world, struct monster *monster)
{
    float amount = monster->swing->damage * monster->strength;
    monster->has_struck = true;
    if (!monster->victim) {
        heal_monster(monster->beneficiary, amount);
        return;
    }
    meter_strike(world, monster);
    looks_strike(world, monster);
    if (gap_to(monster, monster->victim) <= HITS_WITHIN_REACHES * monster->swing->reach_m &&
        !cover_saves(world, monster))
        hit_hero(world, monster->victim, monster, monster->swing->name,
                 amount * monster->damage_factor);
}

static void continue_swing(struct world *world, struct monster *monster, bool must_stop)
{
    game_ms elapsed_ms = world->now - monster->swing_started_at;
    game_ms duration_ms = monster->swing->duration_ms;
    bool finished = elapsed_ms >= duration_ms;
    if (must_stop && !finished)
        meter_cancelled_swing(world);
    else if (!monster->has_struck && elapsed_ms * 100 >= duration_ms * STRIKES_AT_PERCENT)
        strike(world, monster);

    if (must_stop || finished) {
        monster->swing = NULL;
        rm_end_attack(world->fight, monster->id);
    }
}

static float gap_between(const struct monster *a, const struct monster *b)
{
    return vec2_distance(a->position, b->position) - a->type->radius_m - b->type->radius_m;
}

static bool could_land(struct world *world, const struct monster *monster,
                       const struct attack *attack, rm_id target)
{
    const struct grid *grid = world->scenario->grid;
    const struct hero *hero = hero_with_id(world, target);
    const struct monster *ally = monster_with_id(world, target);
    if (attack->aims_at == AIM_FOE)
        return hero && reaches(attack, gap_to(monster, hero)) &&
               can_see(grid, monster->position, hero->position);
    return ally == monster || (ally && reaches(attack, gap_between(monster, ally)) &&
                               can_see(grid, monster->position, ally->position));
}

static bool begin_swing(struct world *world, struct monster *monster, const rm_order *order)
{
    const struct attack *attack =
        order->may_attack ? attack_named(monster, order->attack->name) : NULL;
    if (!attack || !could_land(world, monster, attack, order->attack->target))
        return false;

    const rm_attack *begun = rm_begin_attack(world->fight, monster->id);
    monster->swing = attack;
    monster->victim = hero_with_id(world, begun->target);
    monster->beneficiary = monster_with_id(world, begun->target);
    monster->swing_started_at = world->now;
    monster->has_struck = false;
    monster->damage_factor = order->damage_factor;
    meter_swing(world, monster, begun->global_cooldown_ms);
    return true;
}

/* Its lightest attack for a foe, if that would land on another enemy; or else NULL. */
static const struct attack *brawling_attack(const struct monster *monster,
                                            const struct monster *victim)
{
    for (int i = monster->type->attack_count - 1; i >= 0; i--) {
        const struct attack *attack = monster->type->attacks[i];
        if (attack->aims_at == AIM_FOE &&
            suits_health(attack, monster->health / monster->max_health))
            return reaches(attack, gap_between(monster, victim)) ? attack : NULL;
    }
    return NULL;
}

/* A raging enemy needs no ticket to hit another enemy. */
static void brawl(struct world *world, struct monster *monster, const rm_order *order)
{
    struct monster *victim = monster_with_id(world, order->victim);
    const struct attack *attack = victim ? brawling_attack(monster, victim) : NULL;
    if (!attack || world->now < monster->next_brawl_at)
        return;
    monster->next_brawl_at = world->now + attack->cooldown_ms;
    film_blow(world, monster->id, victim->id, is_shot(world, attack) ? ACTION_SHOT : ACTION_SWING);
    hit_monster(world, victim, attack->damage * monster->strength * order->damage_factor);
}

void monster_step(struct world *world, struct monster *monster, struct vec2 to)
{
    const struct grid *grid = world->scenario->grid;
    enum travel travel = monster->type->movement == MOBILITY_FLY ? TRAVEL_FLYING : TRAVEL_ON_FOOT;
    bool is_open = !grid || is_lane_clear(grid, monster->position, to, 0, travel);
    if (!is_open)
        meter_step_into_wall(world);
    if (is_solid(world, monster))
        crowd_move(world, monster, slide_monster(world, monster, to));
    else if (is_open)
        crowd_move(world, monster, to);
}

void monster_rest(struct world *world, struct monster *monster, float seconds)
{
    float share = rm_order_for(world->fight, monster->id)->healing * seconds;
    heal_monster(monster, share * monster->max_health);
}

static void walk(struct world *world, struct monster *monster, const rm_order *order)
{
    struct vec2 place = in_plane(order->place);
    float speed = speed_of_monster(world, monster);
    if (monster->type->movement == MOBILITY_STATIC ||
        (world->heeds_gait && vec2_within(monster->position, place, order->arrival_radius)))
        return;
    if (world->heeds_gait && order->pace == RM_PACE_STROLL)
        speed *= STROLL_SHARE;
    monster_step(world, monster, step_towards(monster->position, place, speed));
}

void monster_act(struct world *world, struct monster *monster)
{
    monster_rest(world, monster, 1.0F / FRAMES_PER_SECOND);
    if (monster->swing)
        continue_swing(world, monster, rm_order_for(world->fight, monster->id)->must_stop);
    if (monster->swing)
        return;

    const rm_order *order = rm_order_for(world->fight, monster->id);
    brawl(world, monster, order);
    if (!begin_swing(world, monster, order))
        walk(world, monster, order);
}
