/* Puts the stage's, the brains' and the navigator's decisions together as orders. */
#include <string.h>

#include "engine/encounter/state.h"

static void describe_directions(const struct enemy *enemy, struct directions *directions)
{
    const struct agent *agent = enemy->agent;
    enum role role = enemy->given.role;
    bool stands = enemy->sent.order.stands;
    *directions = (struct directions){
        .halt = stands, .has_post = enemy->sent.order.has_post, .post = enemy->sent.order.post};
    if (!agent)
        return;
    if (!directions->has_post) {
        directions->has_post =
            enemy->wants.has_post && !stands && role != ROLE_IDLE && role != ROLE_RETURN;
        directions->post = agent->mind.post;
    }
    directions->state = agent->mind.state;
    directions->modifiers = brain_modifiers(enemy);
    directions->victim = agent->mind.victim;
    if (!agent->path || stands)
        return;
    directions->halt = agent->path->halts;
    directions->route_length = agent->path->route.count;
    memcpy(directions->route, agent->path->route.points, sizeof directions->route);
}

static enum pace pace_of(const struct enemy *enemy)
{
    if (enemy->sent.order.stands)
        return PACE_STAND;
    bool patrols =
        enemy->sent.order.role == ROLE_ROAM && enemy->agent->mind.state == BRAIN_READINESS;
    return patrols || enemy->sent.order.strolls ? PACE_STROLL : PACE_RUN;
}

/* A field at a time, since most orders leave the two large parts unset. */
void describe_order(const struct stage *stage, const struct enemy *enemy, struct enemy_order *order)
{
    const struct layout *layout = &stage->profile->layout;
    const struct order *sent = &enemy->sent.order;
    int ring = layout_ring_of(layout, sent->slot);
    order->id = enemy->id;
    order->target = sent->target;
    order->stop = sent->stop;
    order->role = sent->role;
    order->reason = sent->reason;
    order->since = sent->since;
    order->ring = (uint32_t)ring;
    order->slot = ring == RING_NONE ? 0 : (uint32_t)(sent->slot - layout_first_slot(layout, ring));
    order->position = sent->position;
    order->detour = sent->detour;
    order->threshold = sent->threshold;
    order->grid_weight = enemy->stats.grid_weight;
    order->in_line = sent->in_line;
    order->pace = pace_of(enemy);
    order->arrival_m = stage->revision > 0 ? stage_arrival_radius(stage, enemy) : 0;
    order->attack.ticket = 0;
    if (sent->ticket != 0) {
        const struct ticket *ticket = &enemy->ticket;
        const struct attack *attack = enemy->type->attacks[ticket->attack];
        order->attack = (struct attack_order){ticket->id,
                                              attack->name,
                                              ticket->not_before,
                                              (uint32_t)ticket->global_cooldown_ms,
                                              (uint32_t)ticket->warning_ms,
                                              attack,
                                              attack->damage * enemy->stats.damage_factor,
                                              ticket->beneficiary};
    }
    order->has_directions = enemy->agent || sent->stands || sent->has_post;
    if (order->has_directions)
        describe_directions(enemy, &order->directions);
}

static void collect_enemy(const struct stage *stage, struct enemy *enemy, struct orders *orders)
{
    if (enemy->sent.changed || enemy->sent.directions_changed) {
        describe_order(stage, enemy, &orders->enemies[orders->enemy_count++]);
        enemy->sent.changed = enemy->sent.directions_changed = false;
    }
    if (enemy->sent.memory.changed && stage->revision > 0)
        add_memory(stage, enemy, NULL, orders);
}

/* A blow changes what an enemy remembers, and the game keeps it only until this reply. */
static void collect_enemies(const struct stage *stage, struct orders *orders)
{
    if (stage->due >= DUE_RIGHTS || stage->struck_in == stage->frame) {
        FOR_EACH_ENEMY (enemy, stage)
            collect_enemy(stage, enemy, orders);
    } else if (stage->due == DUE_TICKETS) {
        FOR_EACH_ATTACKER (enemy, stage)
            collect_enemy(stage, enemy, orders);
    }
}

void collect_orders(struct encounter *encounter, struct orders *orders)
{
    const struct stage *stage = &encounter->stage;
    orders->frame = stage->frame;
    orders->revision = stage->revision;
    orders->phase = encounter->director.phase;
    orders->wave_due = encounter->director.wave_due;
    orders->enemy_count = orders->player_count = orders->memory_count = 0;
    collect_enemies(stage, orders);
    FOR_EACH_PLAYER (target, stage) {
        if (target->player->order_changed)
            orders->players[orders->player_count++] = target->player->order;
        target->player->order_changed = false;
        if (target->player->memory.changed && stage->revision > 0)
            add_memory(stage, NULL, target, orders);
    }
    if (encounter->director.memory.changed && stage->revision > 0)
        add_director_memory(encounter, orders);
}
