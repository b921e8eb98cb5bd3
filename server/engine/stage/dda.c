/* Dynamic difficulty adjustment. With no target to steer by: ease off when dying, press when
 * untouched, reset at the end. */
#include "engine/stage/steering.h"
#include "engine/stage/steps.h"

/* Bounds never push a capacity the wrong way, even if the fight started outside them. */
static int stepped(int capacity, int step, int least, int most)
{
    return clamp_int(capacity + step, min_int(least, capacity), max_int(most, capacity));
}

static struct capacities step_both(const struct dda_settings *dda, struct capacities capacity,
                                   int direction)
{
    return (struct capacities){
        stepped(capacity.grid, direction * dda->step.grid, dda->least.grid, dda->most.grid),
        stepped(capacity.attack, direction * dda->step.attack, dda->least.attack, dda->most.attack),
    };
}

static struct capacities adjusted(const struct stage *stage, struct target *target)
{
    const struct dda_settings *dda = &stage->profile->dda;
    bool dying = target->body.health < dda->dying_below * target->max_health;

    /* Only time under attack counts as untouched. */
    if (dying || target->followers == 0 || target->player->quiet_since == LONG_AGO)
        set_quiet_since(target->player, stage->now);

    if (dying && stage->now - target->player->eased_at >= dda->ease_every_ms) {
        target->player->eased_at = stage->now;
        target->player->memory.changed = true;
        return step_both(dda, target->budget.capacity, -1);
    }
    if (stage->now - target->player->quiet_since >= dda->untouched_ms) {
        set_quiet_since(target->player, stage->now);
        return step_both(dda, target->budget.capacity, +1);
    }
    return target->budget.capacity;
}

void adjust_capacities(struct stage *stage)
{
    int heaviest = 0;
    bool fighting = false;
    FOR_EACH_ENEMY (enemy, stage) {
        fighting |= enemy->tracked.engaged;
        if (stage->continuous ? enemy->tracked.engaged : !is_down(&enemy->body))
            heaviest = max_int(heaviest, enemy->stats.grid_weight);
    }

    if (has_steering(stage))
        steer_players(stage);
    FOR_EACH_PLAYER (target, stage) {
        struct capacities capacity = target->player->starting;
        bool steered = is_steered(stage, target->player);
        target->budget.tempo = steered ? steered_tempo(stage, target->player) : 0;
        if (steered)
            capacity = steered_capacities(stage, target->player);
        else if (!fighting)
            set_quiet_since(target->player, LONG_AGO);
        else if (stage->profile->dda.enabled && !target->player->pinned)
            capacity = adjusted(stage, target);

        /* Easing off must not lock out an enemy that the profile admits. */
        capacity.grid = max_int(capacity.grid, min_int(heaviest, stage->profile->capacity.grid));
        target->budget.holders_changed |= capacity.attack != target->budget.capacity.attack;
        target->budget.capacity = capacity;
    }
}
