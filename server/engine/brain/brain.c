/* Perception, and the choice of state and target. */
#include "engine/brain/brain.h"

#include "engine/nav/sight.h"
#include "engine/numbers.h"
#include "engine/stage/roster.h"

#define HEALED_ABOVE 0.95F

/* How much better, in the score's units, another target must be. */
#define TARGET_LOYALTY 0.15F

struct mind mind_at_birth(const struct enemy_type *type)
{
    return (struct mind){
        .state = type->brain.enabled ? BRAIN_READINESS : BRAIN_NONE,
        .saw_player_at = LONG_AGO,
        .thought_at = LONG_AGO,
        .cover = NO_CELL,
    };
}

void brain_resume(const struct stage *stage, struct enemy *enemy, enum brain_state state)
{
    if (!enemy->type->brain.enabled || state < BRAIN_READINESS || state > BRAIN_RESTORATION)
        return;
    enemy->agent->mind.state = state;
    enemy->agent->mind.saw_player_at = stage->now;
    enemy->quarry = enemy->target;
}

static bool sees(const struct stage *stage, const struct enemy *enemy, const struct body *body,
                 float range_m)
{
    return body->health > 0 && vec2_within(enemy->body.position, body->position, range_m) &&
           can_see(stage->grid, enemy->body.position, body->position);
}

/* Lower is better. Rage cares only for who is nearest. */
static float score_target(const struct stage *stage, const struct enemy *enemy,
                          const struct player *player)
{
    const struct brain_settings *brain = &enemy->type->brain;
    float score =
        vec2_distance(enemy->body.position, player->body.position) / max_float(brain->sight_m, 1);
    if (enemy->agent->mind.state == BRAIN_RAGE)
        return score;
    score += brain->weakness_bias * player->body.health / player->max_health;
    return index_of(stage, player) == enemy->quarry ? score - TARGET_LOYALTY : score;
}

static player_index best_player_in_sight(const struct stage *stage, const struct enemy *enemy)
{
    const struct player *best = NULL;
    float best_score = 0;
    FOR_EACH_PLAYER (player, stage) {
        if (!sees(stage, enemy, &player->body, enemy->type->brain.sight_m))
            continue;
        float score = score_target(stage, enemy, player);
        if (!best || score < best_score || (score == best_score && player->id < best->id)) {
            best = player;
            best_score = score;
        }
    }
    if (!best)
        return NOBODY;
    return index_of(stage, best);
}

static bool stands(const struct stage *stage, player_index player)
{
    return player != NOBODY && stage->players[player].body.health > 0;
}

/* Whoever has just hurt it, seen or not. */
static player_index assailant_of(const struct stage *stage, const struct enemy *enemy)
{
    if (enemy->threat.hurt_at > enemy->agent->mind.thought_at &&
        stage->now - enemy->threat.hurt_at <= enemy->type->brain.memory_ms &&
        stands(stage, enemy->threat.player))
        return enemy->threat.player;
    return NOBODY;
}

/* Returns whether an opponent is in sight. */
static bool look_around(const struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    player_index seen = best_player_in_sight(stage, enemy);
    player_index noticed = seen;
    bool taunted = stage->now < enemy->taunt.until && stands(stage, enemy->taunt.player);
    if (taunted)
        noticed = enemy->taunt.player;
    else if (seen == NOBODY)
        noticed = assailant_of(stage, enemy);

    bool committed = !taunted && enemy->right.claim == CLAIM_HELD && stands(stage, enemy->quarry);
    if (noticed != NOBODY) {
        mind->saw_player_at = stage->now;
        if (!committed)
            enemy->quarry = noticed;
    } else if (!stands(stage, enemy->quarry) ||
               stage->now - mind->saw_player_at >= enemy->type->brain.memory_ms) {
        enemy->quarry = NOBODY;
    }
    /* It keeps an eye on the player whom it knows of from twice as far. */
    return seen != NOBODY ||
           (enemy->quarry != NOBODY && sees(stage, enemy, &stage->players[enemy->quarry].body,
                                            2 * enemy->type->brain.sight_m));
}

static uint32_t nearer_ally(const struct stage *stage, const struct enemy *enemy)
{
    float range_m =
        vec2_distance(enemy->body.position, stage->players[enemy->quarry].body.position);
    uint32_t victim = 0;
    FOR_EACH_ENEMY (other, stage) {
        if (other != enemy &&
            sees(stage, enemy, &other->body, clamp_float(range_m, 0, enemy->type->brain.sight_m))) {
            victim = other->id;
            range_m = vec2_distance(enemy->body.position, other->body.position);
        }
    }
    return victim;
}

void brain_reconsider(struct brains *brains, struct stage *stage, struct enemy *enemy, float span)
{
    const struct brain_settings *brain = &enemy->type->brain;
    struct mind *mind = &enemy->agent->mind;
    float health_share = enemy->body.health / enemy->type->health;
    bool exposed = look_around(stage, enemy);
    const struct situation situation = {
        .ranged = enemy->type->attack_class == CLASS_RANGED,
        .exposed = exposed,
        .has_quarry = enemy->quarry != NOBODY,
        .hurt = health_share < brain->hurt_below,
        .healed = health_share >= max_float(HEALED_ABOVE, brain->hurt_below),
        .outmatched =
            exposed && brain->retreat_ratio > 0 &&
            stage->players[enemy->quarry].body.health >= brain->retreat_ratio * enemy->body.health,
        .loses_temper =
            random_between(&brains->random, 0, 1) < brain->rage_chance * (1 - health_share) * span,
    };

    enum brain_state state = next_state(mind->state, &situation);
    uint32_t victim = state == BRAIN_RAGE ? nearer_ally(stage, enemy) : 0;
    enemy->agent->changed |= state != mind->state || victim != mind->victim;
    mind->state = state;
    mind->victim = victim;
    mind->thought_at = stage->now;
}

bool brain_scout(const struct stage *stage, const struct enemy *enemy, struct scout *scout)
{
    const struct enemy *victim = stage_enemy(stage, enemy->agent->mind.victim);
    if (victim) {
        *scout = (struct scout){stage, enemy, victim->body.position, victim->type->radius_m};
    } else if (enemy->quarry != NOBODY) {
        const struct player *player = &stage->players[enemy->quarry];
        *scout = (struct scout){stage, enemy, player->body.position, player->radius_m};
    }
    return victim || enemy->quarry != NOBODY;
}

struct modifiers brain_modifiers(const struct enemy *enemy)
{
    const struct brain_settings *brain = &enemy->type->brain;
    enum brain_state state = enemy->agent->mind.state;
    if (state == BRAIN_RAGE)
        return (struct modifiers){brain->rage_damage, brain->rage_armour, 0};
    return (struct modifiers){
        1, 1, state == BRAIN_RESTORATION && enemy->body.health > 0 ? brain->healing : 0};
}
