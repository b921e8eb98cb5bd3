/* What a step adds to the totals, whether or not a frame tells the daemon of it. */
#include "fight/totals.h"

#include "fight/attacks.h"
#include "fight/on_wire.h"
#include "fight/orders.h"
#include "fight/skirmish.h"

/* The same sums as the daemon's, so that a result can be reported without it. */
static void count_capacities(const rm_encounter *fight, struct player *player, int64_t elapsed_ms)
{
    bool counts =
        !fight->continuous || fight->skirmish.fought_ms == fight->duration_ms - elapsed_ms;
    if (player->capacity.grid <= 0 || !counts)
        return;
    player->grid_total += player->capacity.grid * (double)elapsed_ms;
    player->attack_total += player->capacity.attack * (double)elapsed_ms;
    player->tempo_total += player->tempo * (double)elapsed_ms;
    player->counted_ms += elapsed_ms;
}

static void take_in_health(rm_encounter *fight, struct actor *actor)
{
    float health = actor->health > 0 ? actor->health : 0;
    bool falls = health == 0 && (!actor->health_stepped || actor->stepped_health > 0);
    bool rises = health > 0 && actor->health_stepped && actor->stepped_health == 0;
    if (actor->is_player && actor->health_stepped && health < actor->stepped_health) {
        actor->player.damage_taken += actor->stepped_health - health;
        actor->player.told.is_behind = true;
    }
    if (has_lost_health(actor))
        note_lost_health(fight, actor);
    if (falls || rises)
        hurry(fight, URGENCY_REGULAR);
    if (falls && actor->is_player)
        drop_rights_on(fight, actor);
    else if (falls)
        interrupt_enemy(fight, actor, RM_REASON_DOWN);
    /* One frame cannot say that an actor fell and rose, so the daemon would not give again the
     * orders that the fall dropped here. */
    if (rises && fight->unsent_steps > 0 && actor->stale_before > fight->frame)
        reopen_encounter(fight);
    actor->stepped_health = health;
    actor->health_stepped = true;
}

/* The daemon searches a little in each frame, so an interval would keep the enemy standing. */
static bool awaits_route(const struct enemy *enemy)
{
    return enemy->halted && enemy->order.pace != RM_PACE_STAND &&
           enemy->order.reason != RM_REASON_UNREACHABLE && enemy->order.role != RM_ROLE_IDLE;
}

static void account_for(rm_encounter *fight, struct actor *actor, int64_t elapsed_ms)
{
    if (actor->is_player)
        count_capacities(fight, &actor->player, elapsed_ms);
    else if (actor->enemy.next.id != 0)
        return_unwanted_ticket(fight, actor);
    if (!actor->is_player && awaits_route(&actor->enemy))
        hurry(fight, URGENCY_REGULAR);
    if (!actor->placed)
        return;
    if (!actor->is_player && actor->enemy.route.length > 0)
        advance_route(&actor->enemy.route, actor->spot);
    if (!actor->health_stepped || actor->health != actor->stepped_health)
        take_in_health(fight, actor);
}

static bool is_at_rest(const struct actor *actor)
{
    return !actor->is_player && !(actor->changed && actor->placed) && !is_engaged(actor) &&
           actor->enemy.next.id == 0 && actor->enemy.route.length == 0;
}

static void drop_those_at_rest(rm_encounter *fight)
{
    size_t kept = 0;
    FOR_EACH_ACTIVE (actor, fight) {
        actor->is_active = !is_at_rest(actor);
        if (actor->is_active)
            fight->active[kept++] = actor;
    }
    fight->active_count = kept;
}

void keep_totals(rm_encounter *fight, int64_t elapsed_ms)
{
    FOR_EACH_ACTIVE (actor, fight)
        account_for(fight, actor, elapsed_ms);
    if (fight->continuous)
        drop_those_at_rest(fight);
}
