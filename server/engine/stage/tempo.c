/* A slow tempo stretches each wait that comes before an attack on a player, and a quick one
 * shortens the global cooldowns between skills. Each enemy's own cooldowns and durations always
 * hold. */
#include "engine/stage/steps.h"

/* An enemy that hesitates for longer looks broken. */
#define LONGEST_DELAY_MS 4000

game_ms tempo_delay(const struct budget *budget, int wait_ms)
{
    if (!is_slowed(budget))
        return 0;
    return (game_ms)min_float((float)wait_ms * (1 / budget->tempo - 1), LONGEST_DELAY_MS);
}

/* One cast of a skill still ends before the next begins. */
int hastened_cooldown_ms(const struct budget *budget, const struct attack *skill, int casters)
{
    int usual_ms = global_cooldown_ms(skill, casters);
    return budget->tempo > 1 ? max_int((int)((float)usual_ms / budget->tempo), skill->duration_ms)
                             : usual_ms;
}

/* The least time from one of its blows to the next of the same kind. */
static int quickest_cycle_ms(const struct enemy_type *type)
{
    int quickest_ms = INT32_MAX;
    for (int i = 0; i < type->attack_count; i++) {
        const struct attack *attack = type->attacks[i];
        int cycle_ms = max_int(attack->cooldown_ms, attack->duration_ms + type->recovery_ms);
        if (attack->aims_at == AIM_FOE)
            quickest_ms = min_int(quickest_ms, cycle_ms);
    }
    return quickest_ms;
}

game_ms slowed_until(const struct stage *stage, const struct enemy *enemy, int index)
{
    const struct budget *budget = budget_of(stage, enemy->given.target);
    const struct attack *attack = enemy->type->attacks[index];

    /* A new holder waits too, or a crowd would keep up its pace by taking turns. */
    game_ms at = enemy->right.granted_at + tempo_delay(budget, quickest_cycle_ms(enemy->type));
    if (enemy->swing.started_at == LONG_AGO)
        return at;
    game_ms rested_at = recovery_ends_at(enemy);
    at = later_of(at, rested_at + tempo_delay(budget, (int)(rested_at - enemy->swing.started_at)));

    /* A game that resumes leaves out the cooldowns that have ended, but not the last swing. */
    game_ms cooled_at = cooldowns_of(stage, enemy)[index];
    if (enemy->swing.attack == index)
        cooled_at = later_of(cooled_at, enemy->swing.started_at + attack->cooldown_ms);
    return cooled_at > 0 ? later_of(at, cooled_at + tempo_delay(budget, attack->cooldown_ms)) : at;
}
