/* Enemies have no minds of their own: they walk where they are told and swing when they may. */
#include "cli/arena/meter.h"

#define STRIKES_AT_PERCENT 60
#define HITS_WITHIN_REACHES 1.25F
#define LEAST_ARMOUR 0.1F

void hit_monster(struct world *world, struct monster *monster, float damage)
{
    if (!world->scenario->mortal || monster->health <= 0)
        return;
    monster->health -=
        damage / fmaxf(rm_order_for(world->fight, monster->id)->armour_factor, LEAST_ARMOUR);
    if (monster->health <= 0)
        rm_remove(world->fight, monster->id);
}

static bool cover_saves(struct world *world, const struct monster *monster)
{
    enum cover cover =
        cover_from(world->scenario->grid, monster->position, monster->victim->position);
    return cover == COVER_FULL || (cover == COVER_PARTIAL && random_below(&world->random, 2) == 0);
}

static void strike(struct world *world, struct monster *monster)
{
    monster->has_struck = true;
    if (gap_to(monster, monster->victim) <= HITS_WITHIN_REACHES * monster->swing->reach_m &&
        !cover_saves(world, monster))
        hit_hero(world, monster->victim, monster->swing->damage * monster->damage_factor);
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

static bool begin_swing(struct world *world, struct monster *monster, const rm_order *order)
{
    struct hero *victim = hero_with_id(world, order->target);
    const struct attack *attack =
        order->may_attack ? rulebook_attack(world->scenario->rules, order->attack->name) : NULL;
    if (!attack || !victim || gap_to(monster, victim) > attack->reach_m ||
        !can_see(world->scenario->grid, monster->position, victim->position))
        return false;

    const rm_attack *begun = rm_begin_attack(world->fight, monster->id);
    monster->swing = attack;
    monster->victim = victim;
    monster->swing_started_at = world->now;
    monster->has_struck = false;
    monster->damage_factor = order->damage_factor;
    meter_swing(world, monster, begun->global_cooldown_ms);
    return true;
}

/* A raging enemy needs no ticket to hit another enemy. */
static void brawl(struct world *world, struct monster *monster, const rm_order *order)
{
    struct monster *victim = monster_with_id(world, order->victim);
    const struct attack *attack = monster->type->attacks[monster->type->attack_count - 1];
    if (!victim || world->now < monster->next_brawl_at ||
        !vec2_within(monster->position, victim->position,
                     attack->reach_m + monster->type->radius_m + victim->type->radius_m))
        return;
    monster->next_brawl_at = world->now + attack->cooldown_ms;
    hit_monster(world, victim, attack->damage * order->damage_factor);
}

void monster_step(struct world *world, struct monster *monster, struct vec2 to)
{
    if (is_clear(world, monster->position, to))
        monster->position = to;
    else
        meter_step_into_wall(world);
}

void monster_rest(struct world *world, struct monster *monster, float seconds)
{
    float full = monster->type->health;
    float share = rm_order_for(world->fight, monster->id)->healing * seconds;
    monster->health = fminf(full, monster->health + share * full);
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
        monster_step(
            world, monster,
            step_towards(monster->position, in_plane(order->place), world->scenario->enemy_speed));
}
