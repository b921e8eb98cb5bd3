/* Keeping the daemon's orders, and the game's side of the hand-over. */
#include "fight/orders.h"
#include "fight/attacks.h"
#include "fight/on_wire.h"

/* A 0.1.0 daemon gives no arrival radius. */
#define USUAL_ARRIVAL_M 0.1F

_Static_assert((int)RM_ROLE_ROAM == (int)PB__ROLE__ROLE_ROAM &&
                   (int)RM_REASON_NO_ATTACK == (int)PB__REASON__REASON_NO_ATTACK &&
                   (int)RM_PACE_STAND == (int)PB__PACE__PACE_STAND &&
                   (int)RM_PHASE_REST == (int)PB__PHASE__PHASE_REST &&
                   (int)RM_AIM_SELF == (int)PB__AIM__AIM_SELF &&
                   (int)RM_BRAIN_RESTORATION == (int)PB__BRAIN_STATE__BRAIN_STATE_RESTORATION,
               "roles, reasons, paces, phases, aims and brains' states travel as they are");

/* A support ticket needs no right, so the daemon may leave it standing. */
static void drop_right(struct enemy *enemy, rm_reason reason)
{
    enemy->is_unread = true;
    enemy->order.role = RM_ROLE_IDLE;
    enemy->order.reason = reason;
    enemy->order.threshold = 0;
    enemy->order.in_line = 0;
    enemy->order.ring = enemy->order.slot = 0;
    enemy->order.victim = 0;
    enemy->order.pace = RM_PACE_RUN;
    if (enemy->next.attack.aims_at == RM_AIM_FOE)
        enemy->next.id = 0;
    enemy->has_post = enemy->halted = false;
    enemy->route.length = enemy->route.passed = 0;
}

void interrupt_enemy(rm_encounter *fight, struct actor *actor, rm_reason reason)
{
    struct enemy *enemy = &actor->enemy;
    if (enemy->order.role == RM_ROLE_ATTACK && enemy->swing.id &&
        enemy->swing_started_ms >= enemy->order.since_ms)
        enemy->order.since_ms = fight->now_ms; /* it has had its turn */
    drop_right(enemy, reason);
    enemy->next.id = 0;
    enemy->swinging = false;
    enemy->order.must_stop = false;
    actor->stale_before = fight->frame + 1;
}

static void forget(rm_id *reference, rm_id player)
{
    if (*reference == player)
        *reference = 0;
}

void drop_rights_on(rm_encounter *fight, struct actor *player)
{
    player->stale_before = fight->frame + 1;
    for (size_t i = 0; i < fight->actor_count; i++) {
        struct actor *actor = fight->actors[i];
        if (!actor->is_player && actor->enemy.order.target == player->id)
            drop_right(&actor->enemy, RM_REASON_NO_TARGET);
    }
}

void forget_player(rm_encounter *fight, struct actor *player)
{
    drop_rights_on(fight, player);
    for (size_t i = 0; i < fight->actor_count; i++) {
        if (fight->actors[i]->is_player)
            continue;
        struct enemy *enemy = &fight->actors[i]->enemy;
        forget(&enemy->order.target, player->id);
        forget(&enemy->requested_target, player->id);
        forget(&enemy->taunt.player, player->id);
        forget(&enemy->unreachable.player, player->id);
    }
}

static void keep_brain(rm_order *order, const Pb__Brain *brain)
{
    order->damage_factor = order->armour_factor = 1;
    if (!brain)
        return;
    order->brain = (rm_brain_state)brain->state;
    order->damage_factor = brain->damage_factor;
    order->armour_factor = brain->armour_factor;
    order->healing = brain->healing;
    order->victim = brain->victim;
}

/* A right that is recalled in the frame that granted it shows only in the reason. */
static bool recalls_right(const struct enemy *enemy, const Pb__EnemyOrder *given)
{
    if (enemy->order.role == RM_ROLE_ATTACK)
        return given->role != PB__ROLE__ROLE_ATTACK;
    return given->reason == PB__REASON__REASON_HANDING_OVER &&
           enemy->order.reason != RM_REASON_HANDING_OVER;
}

/* The daemon hands on what it has recalled only once a frame acknowledges the order. A right also
 * waits for the end of a swing at a foe, and the frame that tells of that will acknowledge it. */
static bool awaits_acknowledgement(const struct enemy *enemy, const Pb__EnemyOrder *given)
{
    bool recalls_ticket = enemy->next.id != 0 && !given->ticket; /* offered to the game or not */
    bool swings_at_foe = enemy->swinging && enemy->swing.id != REPORTED_SWING &&
                         enemy->swing.attack.aims_at == RM_AIM_FOE &&
                         given->stop != enemy->swing.id;
    return recalls_ticket || (recalls_right(enemy, given) && !swings_at_foe);
}

static void keep_enemy_order(rm_encounter *fight, uint32_t frame, const Pb__EnemyOrder *given)
{
    struct actor *actor = find_actor(fight, given->id);
    if (!actor || actor->is_player || frame < actor->stale_before)
        return;
    struct enemy *enemy = &actor->enemy;
    activate(fight, actor);
    if (awaits_acknowledgement(enemy, given))
        hurry(fight, URGENCY_INTERIM);
    if (enemy->order.role != RM_ROLE_PURSUE)
        enemy->pursues_since_ms = fight->now_ms;
    enemy->has_order = enemy->is_unread = true;
    enemy->order = (rm_order){
        .enemy = actor->id,
        .role = (rm_role)given->role,
        .reason = (rm_reason)given->reason,
        .since_ms = given->since_ms,
        .target = given->target,
        .ring = given->ring,
        .slot = given->slot,
        .must_stop = enemy->swinging && given->stop == enemy->swing.id,
        .grid_weight = (int32_t)given->grid_weight,
        .threshold = (int32_t)given->threshold,
        .in_line = given->in_line,
        .pace = (rm_pace)given->pace,
    };
    enemy->arrival_m = fight->client->link->is_older ? USUAL_ARRIVAL_M : given->arrival_radius;
    enemy->offset = (struct spot){given->x, given->y, 0};
    enemy->detour =
        given->detour ? (struct spot){given->detour->x, given->detour->y, 0} : enemy->offset;
    enemy->has_post = given->post != NULL;
    if (given->post)
        enemy->post = (struct spot){given->post->x, given->post->y, 0};
    enemy->halted = given->halt;
    keep_route(&enemy->route, given);
    keep_brain(&enemy->order, given->brain);
    keep_ticket(fight, actor, frame, given->ticket);

    const struct actor *target = find_player(fight, given->target);
    if (given->role == PB__ROLE__ROLE_ATTACK && (!target || frame < target->stale_before))
        drop_right(enemy, RM_REASON_NO_TARGET);
}

void apply_orders(rm_encounter *fight, const Pb__Orders *orders)
{
    fight->answered = orders->frame;
    fight->phase = (rm_phase)orders->phase;
    for (size_t i = 0; i < orders->n_enemies; i++)
        keep_enemy_order(fight, orders->frame, orders->enemies[i]);
    for (size_t i = 0; i < orders->n_players; i++) {
        const Pb__PlayerOrder *given = orders->players[i];
        struct actor *actor = find_player(fight, given->id);
        if (!actor)
            continue;
        actor->player.capacity = (rm_capacity){(int32_t)given->grid_capacity,
                                               (int32_t)given->attack_capacity,
                                               given->grid_free,
                                               given->attack_free,
                                               given->tempo > 0 ? given->tempo : 1,
                                               given->intensity};
        actor->player.tempo = given->tempo;
        actor->player.grid_draining = given->grid_draining;
        actor->player.attack_draining = given->attack_draining;
    }
}
