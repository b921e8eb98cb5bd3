#include "engine/stage/reach.h"

#include "engine/stage/repertoire.h"
#include "engine/stage/steps.h"

/* A target that is off the enemy's level for less than this has only jumped. */
#define LONGEST_JUMP_MS 1000

bool is_said_unreachable(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    const struct reported *reported = &enemy->reported;
    return is_in_force(stage, reported->unreachable, target) ||
           (stage->now < reported->also_unreachable_until &&
            reported->also_unreachable & target_bit(target));
}

static bool has_no_way(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    return enemy->reported.no_way & target_bit(target) || is_said_unreachable(stage, enemy, target);
}

static bool is_above_or_below(const struct stage *stage, const struct enemy *enemy,
                              target_index target)
{
    float tolerance_m = stage->settings->height_tolerance_m;
    return tolerance_m > 0 && enemy->stats.melee && !enemy->stats.flies &&
           fabsf(enemy->body.height - stage->targets[target].body.height) > tolerance_m;
}

bool is_on_other_level(const struct stage *stage, const struct enemy *enemy)
{
    return is_above_or_below(stage, enemy, enemy->given.target);
}

bool is_barred(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    return has_no_way(stage, enemy, target) || is_above_or_below(stage, enemy, target);
}

attack_set attacks_for(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    bool needs_missile = is_above_or_below(stage, enemy, target);
    attack_set attacks = 0;
    if (!chooses_by_distance(stage, enemy))
        return 0; /* it attacks only from a slot */
    FOR_EACH_ATTACK (i, usable_attacks(stage, enemy)) {
        const struct attack *attack = enemy->type->attacks[i];
        if (attack->aims_at == AIM_FOE &&
            attack_weight(enemy, i) <= budget_of(stage, target)->capacity.attack &&
            (!needs_missile || is_missile(stage, attack)))
            set_add(&attacks, i);
    }
    return attacks;
}

bool could_hit(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    float gap_m = gap_between(enemy, &stage->targets[target]);
    FOR_EACH_ATTACK (i, attacks_for(stage, enemy, target))
        if (reaches(enemy->type->attacks[i], gap_m))
            return true;
    return false;
}

static bool may_have_jumped(const struct stage *stage, const struct enemy *enemy)
{
    int unreachable_ms = stage->settings->unreachable_ms;
    int longest_ms =
        unreachable_ms > 0 ? min_int(unreachable_ms, LONGEST_JUMP_MS) : LONGEST_JUMP_MS;
    game_ms since = enemy->giving_up.since;
    return !has_no_way(stage, enemy, enemy->given.target) &&
           (since == LONG_AGO || stage->now - since < longest_ms);
}

/* On a map, only the enemy's own target is worth a look to see whether a shot would land. */
bool is_out_of_reach(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    if (enemy->stats.is_static)
        return is_said_unreachable(stage, enemy, target) || !could_hit(stage, enemy, target);
    if (!is_barred(stage, enemy, target))
        return false;
    if (target == enemy->given.target && may_have_jumped(stage, enemy))
        return false;
    if (stage->terrain)
        return target != enemy->given.target || !enemy->stance.can_strike;
    return !could_hit(stage, enemy, target);
}

void note_no_way_to(const struct stage *stage, struct enemy *enemy, target_index target)
{
    if (!minds_reach(stage))
        return;
    if (enemy->reported.no_way == 0)
        remember(enemy);
    enemy->reported.no_way |= target_bit(target);
}

void note_way_to(struct enemy *enemy, target_index target)
{
    if (enemy->reported.no_way == target_bit(target))
        remember(enemy);
    enemy->reported.no_way &= ~target_bit(target);
}
