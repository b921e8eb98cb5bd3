/* Perception, and the choice of state and target. */
#include "engine/brain/brain.h"

#include "engine/brain/trail.h"
#include "engine/numbers.h"
#include "engine/stage/reach.h"
#include "engine/stage/roster.h"
#include "engine/stage/threat.h"

#define HEALED_ABOVE 0.95F

/* How much better, in the score's units, another target must be. */
#define TARGET_LOYALTY 0.15F

/* More than any other two scores differ by. */
#define OUT_OF_REACH_SCORE 100

void brain_restart(struct enemy *enemy)
{
    if (enemy->agent->mind.thought_at != LONG_AGO)
        remember(enemy);
    enemy->agent->mind = (struct mind){
        .state = enemy->type->brain.enabled ? BRAIN_READINESS : BRAIN_NONE,
        .noticed_at = LONG_AGO,
        .heeded_hit_at = LONG_AGO,
        .thought_at = LONG_AGO,
        .watched_at = LONG_AGO,
    };
    enemy->wants = (struct wants){.quarry = NOBODY};
}

void brain_resume(const struct stage *stage, struct enemy *enemy, enum brain_state state)
{
    if (!enemy->type->brain.enabled || state < BRAIN_READINESS || state > BRAIN_RESTORATION)
        return;
    enemy->agent->mind.state = state;
    enemy->agent->mind.noticed_at = stage->now;
    enemy->wants.quarry = enemy->given.target;
}

static bool sees(const struct stage *stage, const struct enemy *enemy, const struct body *body,
                 float range_m)
{
    return !is_down(body) && vec2_within(enemy->body.position, body->position, range_m) &&
           ground_can_see(stage->terrain, enemy->body.position, body->position);
}

static bool passes_over(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    return (minds_reach(stage) || stage->settings->search_last_seen) && !enemy->stats.is_static &&
           is_out_of_reach(stage, enemy, target);
}

/* Lower is better. Rage cares only for who is nearest. */
static float score_target(struct stage *stage, const struct enemy *enemy,
                          const struct target *target)
{
    const struct brain_settings *brain = &enemy->type->brain;
    float score =
        vec2_distance(enemy->body.position, target->body.position) / max_float(brain->sight_m, 1);
    if (enemy->stats.is_static) {
        const struct scout scout =
            scout_for(stage, enemy, target->body.position, target->radius_m, AIM_FOE);
        score += is_in_range_from(&scout, enemy->body.position) ? 0 : OUT_OF_REACH_SCORE;
    }
    if (passes_over(stage, enemy, index_of(stage, target)))
        score += OUT_OF_REACH_SCORE;
    if (enemy->agent->mind.state == BRAIN_RAGE)
        return score;
    score += brain->weakness_bias * target->body.health / target->max_health;
    return index_of(stage, target) == enemy->wants.quarry ? score - TARGET_LOYALTY : score;
}

static target_index best_target_in_sight(struct stage *stage, const struct enemy *enemy)
{
    const struct target *best = NULL;
    float best_score = 0;
    FOR_EACH_TARGET (target, stage) {
        if (!sees(stage, enemy, &target->body, enemy->type->brain.sight_m))
            continue;
        float score = score_target(stage, enemy, target);
        if (!best || score < best_score || (score == best_score && target->id < best->id)) {
            best = target;
            best_score = score;
        }
    }
    return index_of(stage, best);
}

/* Whoever has just hurt the enemy, seen or not. */
static target_index assailant_of(const struct stage *stage, const struct enemy *enemy)
{
    const struct mind *mind = &enemy->agent->mind;
    if (enemy->reported.threat.hurt_at > later_of(mind->thought_at, mind->heeded_hit_at) &&
        stage->now - enemy->reported.threat.hurt_at <= enemy->type->brain.memory_ms &&
        is_standing(stage, enemy->reported.threat.target))
        return enemy->reported.threat.target;
    return NOBODY;
}

/* It weighs those whom it sees, those who have just hurt it, and a quarry who lately has. */
static target_index greatest_threat(const struct stage *stage, const struct enemy *enemy,
                                    target_index quarry)
{
    const struct mind *mind = &enemy->agent->mind;
    uint64_t known = 0;
    FOR_EACH_TARGET (target, stage) {
        target_index index = index_of(stage, target);
        game_ms hurt_at = threatened_at(stage, enemy, index);
        if (threat_of(stage, enemy, index) > 0 &&
            (hurt_at > later_of(mind->thought_at, mind->heeded_hit_at) ||
             (index == quarry && stage->now - hurt_at < stage->settings->threat_ms) ||
             keeps_in_sight(stage, enemy, index)))
            known |= target_bit(index);
    }
    return threat_leader(stage, enemy, quarry, known);
}

/* Returns whether an opponent is in sight. */
static bool look_around(struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    target_index seen = best_target_in_sight(stage, enemy);
    target_index noticed = seen;
    bool taunted = stage->now < enemy->reported.taunt.until &&
                   is_standing(stage, enemy->reported.taunt.target);
    if (taunted)
        noticed = enemy->reported.taunt.target;
    else if (seen == NOBODY)
        noticed = assailant_of(stage, enemy);
    target_index called_to = enemy->tracked.alerted_to;
    if (called_to != NOBODY) {
        if (noticed == NOBODY && is_standing(stage, called_to))
            noticed = called_to;
        enemy->tracked.alerted_to = NOBODY;
        remember(enemy);
    }

    target_index quarry = enemy->wants.quarry;
    bool committed =
        !taunted && enemy->right.claim == CLAIM_HELD && is_standing(stage, enemy->wants.quarry);
    if (noticed != NOBODY) {
        mind->noticed_at = stage->now;
        if (!committed)
            enemy->wants.quarry = noticed;
    } else if (!is_standing(stage, enemy->wants.quarry) ||
               stage->now - mind->noticed_at >= enemy->type->brain.memory_ms) {
        enemy->wants.quarry = NOBODY;
    }
    if (stage->settings->threat_table && !taunted && enemy->wants.quarry != NOBODY) {
        target_index leader = greatest_threat(stage, enemy, quarry);
        if (leader != NOBODY)
            enemy->wants.quarry = leader;
    }
    if (enemy->wants.quarry != quarry)
        start_trail(enemy);
    follow_trail(stage, enemy, called_to);
    if (enemy->wants.quarry != quarry || mind->notices != (noticed != NOBODY) ||
        mind->heeded_hit_at != enemy->reported.threat.hurt_at)
        remember(enemy);
    mind->notices = noticed != NOBODY;
    mind->heeded_hit_at = enemy->reported.threat.hurt_at;

    return seen != NOBODY || keeps_in_sight(stage, enemy, enemy->wants.quarry);
}

static uint32_t nearer_ally(struct stage *stage, const struct enemy *enemy, size_t most_work)
{
    float range_m = vec2_distance(enemy->body.position, quarry_position(stage, enemy));
    uint32_t victim = 0;
    stage->work += stage->enemy_count;
    size_t work_limit = stage->work + most_work;
    FOR_EACH_ENEMY (other, stage) {
        if (other != enemy && stage->work < work_limit &&
            sees(stage, enemy, &other->body, clamp_float(range_m, 0, enemy->type->brain.sight_m))) {
            victim = other->id;
            range_m = vec2_distance(enemy->body.position, other->body.position);
        }
    }
    return victim;
}

/* With no memories, that is all there is to show that a brain was cornered. */
static bool resumed_fighting(const struct stage *stage, const struct enemy *enemy)
{
    const struct mind *mind = &enemy->agent->mind;
    return stage->revision == 0 && mind->thought_at == LONG_AGO &&
           mind->state == attacking_state(!enemy->stats.melee);
}

void brain_reconsider(struct brains *brains, struct stage *stage, struct enemy *enemy, float span)
{
    const struct brain_settings *brain = &enemy->type->brain;
    struct mind *mind = &enemy->agent->mind;
    float health_share = enemy->body.health / enemy->stats.max_health;
    bool exposed = look_around(stage, enemy);
    struct situation situation = {
        .ranged = !enemy->stats.melee,
        .is_static = enemy->stats.is_static,
        .exposed = exposed,
        .has_quarry = enemy->wants.quarry != NOBODY,
        .hurt = health_share < brain->hurt_below,
        .healed = health_share >= max_float(HEALED_ABOVE, brain->hurt_below),
        .outmatched = exposed && brain->retreat_ratio > 0 &&
                      stage->targets[enemy->wants.quarry].body.health >=
                          brain->retreat_ratio * enemy->body.health,
        .loses_temper = random_between(&brains->random, 0, 1) <
                            brain->rage_chance * (1 - health_share) * span &&
                        attacks_aimed_at(stage, enemy, AIM_FOE) != 0,
    };

    bool was_cornered = mind->cornered;
    situation.cornered = stage->settings->fight_when_cornered && stage->terrain &&
                         (was_cornered || (situation.outmatched && resumed_fighting(stage, enemy)));
    enum brain_state state = next_state(mind->state, &situation);
    mind->cornered = situation.cornered && state == attacking_state(situation.ranged);
    if (mind->cornered != was_cornered)
        remember(enemy);
    bool turns_on_fellows = state == BRAIN_RAGE && !enemy->stats.is_static;
    uint32_t victim = turns_on_fellows ? nearer_ally(stage, enemy, brains->work_per_search) : 0;
    enemy->sent.directions_changed |= state != mind->state || victim != mind->victim;
    mind->state = state;
    mind->victim = victim;
    mind->thought_at = stage->now;
}

bool brain_scout(struct stage *stage, const struct enemy *enemy, struct scout *scout)
{
    const struct enemy *victim = stage_enemy(stage, enemy->agent->mind.victim);
    if (victim) {
        *scout = scout_for(stage, enemy, victim->body.position, victim->stats.radius_m, AIM_FOE);
    } else if (enemy->wants.quarry != NOBODY) {
        const struct target *target = &stage->targets[enemy->wants.quarry];
        *scout = scout_for(stage, enemy, quarry_position(stage, enemy), target->radius_m, AIM_FOE);
    }
    return victim || enemy->wants.quarry != NOBODY;
}

struct modifiers brain_modifiers(const struct enemy *enemy)
{
    const struct brain_settings *brain = &enemy->type->brain;
    enum brain_state state = enemy->agent->mind.state;
    if (state == BRAIN_RAGE)
        return (struct modifiers){brain->rage_damage, brain->rage_armour, 0};
    return (struct modifiers){
        1, 1, state == BRAIN_RESTORATION && !is_down(&enemy->body) ? brain->healing : 0};
}
