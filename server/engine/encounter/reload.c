/* Moving a fight that is under way to new rules. */
#include "engine/stage/reload.h"

#include <stdlib.h>
#include <string.h>

#include "engine/difficulty/pressure.h"
#include "engine/encounter/state.h"

/* Does all that can fail, before anything changes. Gives the old cooldowns. */
static game_ms *make_room(struct encounter *encounter, const struct rulebook *rules)
{
    size_t attacks = 0;
    FOR_EACH_ENEMY (enemy, &encounter->stage) {
        const struct enemy_type *type = rulebook_type_ever(rules, enemy->type->name);
        attacks += (size_t)type->attack_count;
        if (!enemy->agent && type->brain.enabled && !give_agent(encounter, enemy))
            return NULL;
    }
    return stage_renew_cooldowns(&encounter->stage, attacks);
}

static void retype(struct stage *stage, struct enemy *enemy, const struct enemy_type *type,
                   const game_ms *old_cooldowns)
{
    bool brain_changes = type->brain.enabled != enemy->type->brain.enabled;
    stage_retype(stage, enemy, type, old_cooldowns);
    if (!brain_changes)
        return;
    enemy->agent->mind = mind_at_birth(type);
    enemy->wants.attack = enemy->wants.has_post = false;
    enemy->wants.quarry = NOBODY;
    remember(enemy);
}

/* A clock is marked while a ticket for its skill is out, but a reload may have changed the
 * ticket's skill. */
static void recount_skill_tickets(struct stage *stage, struct target *target)
{
    for (struct skill_clock *clock = target->budget.clocks;
         clock && clock < target->budget.clocks + target->budget.clock_count; clock++) {
        bool held = false;
        FOR_EACH_ENEMY (enemy, stage)
            held |= enemy->ticket.claim != CLAIM_NONE &&
                    enemy->ticket.target == index_of(stage, target) &&
                    enemy->type->attacks[enemy->ticket.attack] == clock->skill;
        clock->ticket_out &= held;
    }
}

void adopt_rules(struct encounter *encounter, struct rulebook *rules)
{
    struct stage *stage = &encounter->stage;
    game_ms *old_cooldowns = stage->enemy_count > 0 ? make_room(encounter, rules) : NULL;
    if (stage->enemy_count > 0 && !old_cooldowns)
        return;
    stage_reload(stage, rulebook_stage_ever(rules, stage->profile->name), encounter->policy);
    FOR_EACH_ENEMY (enemy, stage)
        retype(stage, enemy, rulebook_type_ever(rules, enemy->type->name), old_cooldowns);
    free(old_cooldowns);

    FOR_EACH_TARGET (target, stage) {
        for (size_t i = 0; i < target->budget.clock_count; i++)
            target->budget.clocks[i].skill =
                rulebook_attack_ever(rules, target->budget.clocks[i].skill->name);
        recount_skill_tickets(stage, target);
        const struct standing standing = {target->player->pinned, target->player->skill};
        stage_restart_capacities(
            target, encounter->fixed ? stage->profile->capacity
                                     : starting_capacities(rules, stage->profile, standing));
    }

    /* The walls stay where the game has them. */
    if (encounter->named_map && !encounter->map_rules)
        encounter->map_rules = encounter->rules;
    else
        rulebook_release(encounter->rules);
    encounter->rules = rulebook_retain(rules);
}

static bool same_map(const struct grid *a, const struct grid *b)
{
    return a->width == b->width && a->height == b->height && a->cell_m == b->cell_m &&
           vec2_equal(a->origin, b->origin) && memcmp(a->cells, b->cells, grid_cell_count(a)) == 0;
}

bool encounter_is_outdated(const struct encounter *encounter)
{
    const struct rulebook *rules = encounter->rules;
    for (size_t i = 0; i < encounter->fought.kinds; i++)
        if (!rulebook_type(rules, encounter->fought.members[i].name))
            return true;
    const struct named_map *map = encounter->named_map;
    const struct grid *current = map ? rulebook_map(rules, map->name) : NULL;
    const struct stage_profile *profile = rulebook_stage(rules, encounter->stage.profile->name);
    return !profile || (!encounter->chose_policy && profile->policy != encounter->policy) ||
           (map && !(current && same_map(current, &map->grid)));
}
