/* How a player's attack capacity is shared among the holders. */
#include "engine/stage/repertoire.h"
#include "engine/stage/steps.h"

/* Its health or its distance leaves it only skills, and it has had no chance at one for a while.
 * With no plain attack to fall back on, it would wait for ever behind the same few. */
static bool is_hungry(const struct stage *stage, const struct enemy *enemy)
{
    int unused_ms = stage->settings->unused_ms;
    bool has_one_ready = false;
    if (!enemy->stance.can_strike || unused_ms == 0 ||
        stage->now - later_of(last_chance(enemy), enemy->right.granted_at) < unused_ms)
        return false;
    FOR_EACH_ATTACK (i, enemy->stance.in_range) {
        if (!is_skill(enemy->type->attacks[i]))
            return false;
        has_one_ready |= cooldowns_of(stage, enemy)[i] <= stage->now;
    }
    return has_one_ready;
}

bool is_starved(const struct stage *stage, const struct enemy *enemy)
{
    if (!holds_right(enemy) || !is_hungry(stage, enemy))
        return false;
    FOR_EACH_ATTACK (i, enemy->stance.in_range)
        if (is_within_threshold(stage, enemy, i))
            return false;
    return true;
}

static bool picks_before(const struct stage *stage, const struct enemy *a, const struct enemy *b)
{
    bool hungry = is_hungry(stage, a);
    if (hungry != is_hungry(stage, b))
        return hungry;
    if (hungry)
        return last_chance(a) != last_chance(b) ? last_chance(a) < last_chance(b) : a->id < b->id;
    if (a->type->attack_priority != b->type->attack_priority)
        return a->type->attack_priority > b->type->attack_priority;
    return wins_tie(a, b);
}

/* The Belgian AI paper's Algorithm 1, lines 27 to 40: by priority, each holder takes the heaviest
 * attack that still fits. */
void set_thresholds(struct stage *stage, struct budget *budget)
{
    uint16_t holders[MAX_ENEMIES];
    size_t count = 0;
    for (size_t i = 0; i < stage->enemy_count; i++)
        if (holds_right_in(stage, &stage->enemies[i], budget))
            holders[count++] = (uint16_t)i;
    sort_indexes(stage, holders, count, picks_before);

    budget->thresholds = 0;
    for (size_t i = 0; i < count; i++) {
        struct enemy *enemy = &stage->enemies[holders[i]];
        int attack = 0;
        while (attack < enemy->type->attack_count - 1 && /* the last weighs nothing */
               (budget->thresholds + attack_weight(enemy, attack) > budget->capacity.attack ||
                (enemy->stance.chooses && !set_has(enemy->stance.usable, attack))))
            attack++;
        enemy->right.threshold = (int16_t)enemy->type->attacks[attack]->weight;
        budget->thresholds += attack_weight(enemy, attack);
    }
    budget->holders_changed = false;
}

bool is_within_threshold(const struct stage *stage, const struct enemy *enemy, int attack)
{
    const struct attack *const *attacks = enemy->type->attacks;
    if (stage->settings->varies_attacks || enemy->stance.chooses)
        return attacks[attack]->weight <= enemy->right.threshold;
    bool first_of_its_weight = attack == 0 || attacks[attack - 1]->weight > attacks[attack]->weight;
    return attacks[attack]->weight == enemy->right.threshold && first_of_its_weight;
}

static bool can_cast(const struct enemy *enemy, const struct attack *skill)
{
    for (int i = 0; i < enemy->type->attack_count; i++)
        if (original_of(enemy->type->attacks[i]) == original_of(skill))
            return enemy->type->attacks[i]->weight <= enemy->right.threshold;
    return false;
}

int count_casters(struct stage *stage, const struct budget *budget, const struct attack *skill)
{
    int casters = 0;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (enemy, stage)
        casters += holds_right_in(stage, enemy, budget) && can_cast(enemy, skill);
    return casters;
}
