#include "engine/stage/events.h"

#include "engine/stage/steps.h"

/* The game has already dropped this enemy's right, and ignores older orders for it. */
static void disarm(struct stage *stage, struct enemy *enemy)
{
    drop_right(stage, enemy);
    enemy->swing.ticket = 0;
    enemy->must_resend = true;
}

void stage_fell_enemy(struct stage *stage, struct enemy *enemy)
{
    if (enemy->target != NOBODY)
        target_of(stage, enemy)->changed = true;
    disarm(stage, enemy);
    leave_fight(stage, enemy, REASON_DOWN);
}

void stage_fell_player(struct stage *stage, const struct player *player)
{
    player_index fallen = index_of(stage, player);
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->right.claim != CLAIM_NONE && enemy->right.player == fallen)
            drop_right(stage, enemy);
    }
}

void stage_set_player_health(struct stage *stage, struct player *player, float health)
{
    health = max_float(health, 0);
    if (player->health_known && health < player->body.health) {
        player->damage_taken += player->body.health - health;
        player->quiet_since = stage->now;
    }
    if (health == 0 && !is_down(&player->body))
        stage_fell_player(stage, player);
    player->body.health = health;
    player->health_known = true;
}

void stage_set_enemy_health(struct stage *stage, struct enemy *enemy, float health)
{
    if (health <= 0 && !is_down(&enemy->body))
        stage_fell_enemy(stage, enemy);
    enemy->body.health = health;
}

void stage_request(struct stage *stage, struct enemy *enemy, enum request request,
                   const struct player *target)
{
    bool starts_asking = request == REQUEST_ATTACK && enemy->request == REQUEST_PURSUE;
    if (starts_asking && enemy->target != NOBODY) {
        enemy->waiting_since = stage->now;
        target_of(stage, enemy)->changed = true;
    }
    enemy->request = request;
    enemy->requested_target = NOBODY;
    if (target)
        enemy->requested_target = index_of(stage, target);
}

void stage_attack_started(struct stage *stage, struct enemy *enemy, uint32_t ticket, game_ms at)
{
    const struct ticket used = enemy->ticket;
    if (used.claim == CLAIM_NONE || used.id != ticket)
        return;
    const struct attack *attack = enemy->type->attacks[used.attack];
    struct player *player = &stage->players[used.player];

    drop_ticket(stage, enemy);
    enemy->swing = (struct swing){ticket, used.player, used.attack, at};
    cooldowns_of(stage, enemy)[used.attack] = at + attack->cooldown_ms;
    player->attacked_at = later_of(player->attacked_at, at);
    struct skill_clock *clock = used.global_cooldown_ms > 0 ? skill_clock(player, attack) : NULL;
    if (clock)
        clock->ready_at = at + used.global_cooldown_ms;
    if (!holds_right(enemy))
        enemy->waiting_since = stage->now; /* it had its turn after all */
}

void stage_attack_ended(struct enemy *enemy, uint32_t ticket)
{
    if (enemy->swing.ticket == ticket)
        enemy->swing.ticket = 0;
}

void stage_enemy_hurt(struct stage *stage, struct enemy *enemy, const struct player *by,
                      float damage)
{
    struct threat *threat = &enemy->threat;
    player_index culprit = index_of(stage, by);
    float share = damage / enemy->type->health;
    if (!feels_threat(stage, enemy) || threat->player == NOBODY)
        *threat = (struct threat){.player = culprit};

    threat->share += threat->player == culprit ? share : -share;
    if (threat->share < 0)
        *threat = (struct threat){.player = culprit, .share = -threat->share};
    threat->hurt_at = stage->now;
}

void stage_stun(struct stage *stage, struct enemy *enemy, game_ms until)
{
    disarm(stage, enemy);
    enemy->stunned_until = until;
}

void stage_taunt(struct stage *stage, struct enemy *enemy, const struct player *by, game_ms until)
{
    enemy->taunt = (struct timed_target){index_of(stage, by), until};
}

void stage_slot_blocked(struct stage *stage, struct enemy *enemy, int slot)
{
    if (enemy->slot == slot)
        block_slot(stage, enemy, slot);
}

void stage_target_unreachable(struct stage *stage, struct enemy *enemy, const struct player *target,
                              game_ms until)
{
    enemy->unreachable = (struct timed_target){index_of(stage, target), until};
}
