/* Moving a fight that is under way to new rules. Its walls stay where the game has them. */
#include "engine/encounter/state.h"

#define WORK_PER_NEW_TYPE 256

void adopt_rules(struct encounter *encounter, struct rulebook *rules)
{
    struct stage *stage = &encounter->stage;
    make_due(stage, DUE_SURVEY);
    if (encounter->beds)
        wake_all(encounter);
    stage->work += stage->enemy_count * WORK_PER_NEW_TYPE;
    FOR_EACH_ENEMY (enemy, stage)
        if (!enemy->agent && rulebook_type_ever(rules, enemy->type->name)->brain.enabled &&
            !give_agent(encounter, enemy))
            return;
    if (!stage_reload(stage, rules, encounter->policy, encounter->fixed))
        return;
    FOR_EACH_ENEMY (enemy, stage)
        if (enemy->agent && enemy->type->brain.enabled != (enemy->agent->mind.state != BRAIN_NONE))
            brain_restart(enemy);
    if (encounter->turn_based)
        FOR_EACH_ENEMY (enemy, stage)
            last_turn_of(enemy)->attacks = 0; /* the type's attacks may be in another order */

    rulebook_release_from_fight(encounter->rules);
    encounter->rules = rulebook_hold_for_fight(rules);
}

static bool stands_on_old_map(const struct encounter *encounter)
{
    const struct named_map *map = encounter->navigator ? &encounter->navigator->source : NULL;
    if (!map || !map->users)
        return false;
    const struct grid *current = rulebook_map(encounter->rules, map->name);
    return !current || !grid_equal(current, &map->grid);
}

bool encounter_is_outdated(const struct encounter *encounter)
{
    const struct rulebook *rules = encounter->rules;
    if (encounter->fought.kinds == MAX_GROUP_KINDS && rules->retired &&
        rules->retired->type_count > 0)
        return true;
    for (size_t i = 0; i < encounter->fought.kinds; i++)
        if (!rulebook_type(rules, encounter->fought.members[i].name))
            return true;
    const struct stage_profile *profile = rulebook_stage(rules, encounter->stage.profile->name);
    return !profile || (!encounter->chose_policy && profile->policy != encounter->policy) ||
           stands_on_old_map(encounter);
}
