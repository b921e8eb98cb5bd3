/* Keeping the daemon's orders, and the game's side of the hand-over. */
#include <math.h>

#include "fight/attacks.h"
#include "fight/on_wire.h"
#include "fight/orders.h"

/* A 0.1.0 daemon gives no arrival radius. */
#define USUAL_ARRIVAL_M 0.1F
#define SAME_PLACE_M 0.01F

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

/* The daemon gives neither to another enemy until a frame acknowledges the order. */
static bool recalls_something(const struct enemy *enemy, const Pb__EnemyOrder *given)
{
    return (enemy->order.role == RM_ROLE_ATTACK && given->role != PB__ROLE__ROLE_ATTACK) ||
           (enemy->next.id != 0 && !given->ticket);
}

static void keep_enemy_order(rm_encounter *fight, uint32_t frame, const Pb__EnemyOrder *given)
{
    struct actor *actor = find_actor(fight, given->id);
    if (!actor || actor->is_player || frame < actor->stale_before)
        return;
    struct enemy *enemy = &actor->enemy;
    activate(fight, actor);
    if (recalls_something(enemy, given))
        hurry(fight, URGENCY_INTERIM);
    if (enemy->order.role != RM_ROLE_PURSUE)
        enemy->pursues_since_ms = fight->now_ms;
    enemy->has_order = true;
    enemy->order = (rm_order){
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

static struct spot resolve(const rm_encounter *fight, const struct actor *actor, struct spot offset)
{
    const rm_order *order = &actor->enemy.order;
    const struct actor *target = find_player(fight, order->target);
    if (order->pace == RM_PACE_STAND)
        return actor->spot;
    if (actor->enemy.has_post)
        return (struct spot){actor->enemy.post.x, actor->enemy.post.y, actor->spot.height};
    if (order->role == RM_ROLE_RETURN)
        return (struct spot){offset.x, offset.y, actor->enemy.home.height};
    if (!target || order->role == RM_ROLE_IDLE ||
        (order->ring == 0 && order->role != RM_ROLE_PURSUE))
        return actor->spot;
    return (struct spot){target->spot.x + offset.x, target->spot.y + offset.y, target->spot.height};
}

const rm_order *rm_order_for(rm_encounter *fight, rm_id id)
{
    static const rm_order idle = {.damage_factor = 1, .armour_factor = 1};
    struct actor *actor = need_enemy(fight, id);
    if (!actor)
        return &idle;
    struct enemy *enemy = &actor->enemy;
    struct spot place = enemy->halted ? actor->spot : resolve(fight, actor, enemy->detour);
    struct spot destination = resolve(fight, actor, enemy->offset);
    if (fight->map)
        show_route(fight->client, actor, &place);
    enemy->order.place = spot_to_game(fight->client, place);
    enemy->order.destination = spot_to_game(fight->client, destination);
    bool arrives = fabsf(place.x - destination.x) + fabsf(place.y - destination.y) < SAME_PLACE_M;
    enemy->order.arrival_radius = arrives ? enemy->arrival_m * units_per_metre(fight->client) : 0;
    if (enemy->order.victim != 0 && !is_standing(find_actor(fight, enemy->order.victim)))
        enemy->order.victim = 0;
    enemy->order.may_attack = may_attack(fight, actor);
    enemy->order.attack = is_offered(fight, enemy) ? &enemy->next.attack : NULL;
    return &enemy->order;
}

const rm_capacity *rm_capacity_of(rm_encounter *fight, rm_id player)
{
    static const rm_capacity none = {0};
    return need_player(fight, player) ? &find_owner(fight, player)->player.capacity : &none;
}

rm_phase rm_phase_of(const rm_encounter *fight)
{
    return fight ? fight->phase : RM_PHASE_NONE;
}
