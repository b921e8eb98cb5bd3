/* The events of the next frame. The encounter's own state changes too, for resuming. */
#include <string.h>

#include "fight/attacks.h"
#include "fight/events.h"
#include "fight/orders.h"
#include "fight/skirmish.h"

#define MAX_DAMAGE 1e12F
#define MAX_THREAT_FACTOR 1000
#define MAX_JOINS_PER_FRAME 32
#define MAX_UNANSWERED_HITS 4096
/* A daemon takes 256 changes of every enemy's threat in a frame. */
#define MAX_REPEATS_FOR_ALL 128
#define REPEAT_HITS_FOR_MS 10000 /* outlasts a failover; an older hit should rouse nobody */

void describe_player(const rm_client *client, struct arena *arena, Pb__Player *message,
                     const struct actor *actor)
{
    const rm_player *traits = &actor->player.traits;
    message->id = actor->id;
    message->name = to_send(actor->player.name);
    message->max_health = traits->max_health;
    message->party = traits->party;
    message->radius = traits->radius;
    message->field_of_view = traits->field_of_view;
    message->standing = recall_standing(client->link, arena, actor->player.name);
    if (traits->dodge != 0 && daemon_knows(client->link, ADDED_DODGE))
        message->dodge = (float)traits->dodge;
}

void describe_ally(Pb__Ally *message, const struct actor *actor)
{
    message->id = actor->id;
    message->owner = actor->player.owner;
    message->max_health = actor->player.traits.max_health;
    message->radius = actor->player.traits.radius;
    message->dodge = (float)actor->player.traits.dodge;
}

void describe_spawn(const rm_client *client, Pb__Spawn *message, const struct actor *actor)
{
    message->id = actor->id;
    message->type = to_send(actor->enemy.type);
    message->x = actor->enemy.home.x;
    message->y = actor->enemy.home.y;
    message->height = actor->enemy.home.height;
    if (actor->enemy.level != 0 && daemon_knows(client->link, ADDED_LEVELS))
        message->level = actor->enemy.level;
}

void describe_request(const rm_encounter *fight, Pb__Request *message, const struct actor *actor)
{
    message->enemy = actor->id;
    message->kind = actor->enemy.request;
    message->target = player_on_wire(fight, actor->enemy.requested_target);
}

/* If a player leaves and returns within a frame, the daemon may see no change in the orders that we
 * dropped when they left, and would not send those again. And a frame admits only so many. */
static bool frame_can_admit(const rm_encounter *fight, rm_id player)
{
    size_t joins = 0;
    Pb__Event *const *events = ITEMS(&fight->events);
    for (size_t i = 0; i < ITEM_COUNT(&fight->events, Pb__Event *); i++) {
        if (events[i]->kind_case == PB__EVENT__KIND_REMOVE && events[i]->remove->id == player)
            return false;
        joins += events[i]->kind_case == PB__EVENT__KIND_JOIN ||
                 events[i]->kind_case == PB__EVENT__KIND_ALLY;
    }
    return joins < MAX_JOINS_PER_FRAME;
}

/* The event points into a copy, since the actor may be removed before the frame goes. */
void add_arrival_event(rm_encounter *fight, const struct actor *actor)
{
    if (actor->is_player && !frame_can_admit(fight, actor->id))
        reopen_encounter(fight);
    if (is_ally(actor)) {
        Pb__Ally *ally = add_newer_event(fight, PB__EVENT__KIND_ALLY, ADDED_ALLIES);
        if (ally)
            describe_ally(ally, actor);
        return;
    }

    void *message =
        add_event(fight, actor->is_player ? PB__EVENT__KIND_JOIN : PB__EVENT__KIND_SPAWN);
    if (!message)
        return;
    struct actor *copy = arena_take(&fight->event_arena, sizeof *copy);
    if (!copy) {
        reopen_encounter(fight);
        return;
    }
    *copy = *actor;
    if (actor->is_player)
        describe_player(fight->client, &fight->event_arena, message, copy);
    else
        describe_spawn(fight->client, message, copy);
}

/* Games often repeat a request every frame, and only a change need travel. */
static rm_status set_request(rm_encounter *fight, struct actor *actor, Pb__RequestKind kind,
                             rm_id target)
{
    if (actor->enemy.request == kind && actor->enemy.requested_target == target)
        return RM_OK;
    actor->enemy.request = kind;
    actor->enemy.requested_target = target;
    Pb__Request *request = add_event(fight, PB__EVENT__KIND_REQUEST);
    if (request)
        describe_request(fight, request, actor);
    return RM_OK;
}

static rm_status request_kind(rm_encounter *fight, rm_id enemy, Pb__RequestKind kind)
{
    struct actor *actor = need_enemy(fight, enemy);
    return actor ? set_request(fight, actor, kind, actor->enemy.requested_target)
                 : missing_actor_status(fight);
}

rm_status rm_request_attack(rm_encounter *fight, rm_id enemy)
{
    return request_kind(fight, enemy, PB__REQUEST_KIND__REQUEST_KIND_ATTACK);
}

rm_status rm_request_pursue(rm_encounter *fight, rm_id enemy)
{
    return request_kind(fight, enemy, PB__REQUEST_KIND__REQUEST_KIND_PURSUE);
}

rm_status rm_withdraw(rm_encounter *fight, rm_id enemy)
{
    return request_kind(fight, enemy, PB__REQUEST_KIND__REQUEST_KIND_WITHDRAW);
}

rm_status rm_set_target(rm_encounter *fight, rm_id enemy, rm_id player)
{
    struct actor *actor = need_enemy(fight, enemy);
    if (!actor || (player != 0 && !need_player(fight, player)))
        return missing_actor_status(fight);
    return set_request(fight, actor, actor->enemy.request, player);
}

static void add_hit_event(rm_encounter *fight, const struct hit *hit)
{
    if (hit->only_threat) {
        Pb__Threat *threat = add_newer_event(fight, PB__EVENT__KIND_THREAT, ADDED_THREAT);
        if (threat) {
            threat->enemy = hit->enemy;
            threat->player = hit->player;
            threat->factor = hit->factor;
            threat->amount = hit->damage;
        }
        return;
    }
    Pb__Damage *damage = add_event(fight, PB__EVENT__KIND_DAMAGE);
    if (damage) {
        damage->enemy = hit->enemy;
        damage->player = player_on_wire(fight, hit->player);
        damage->amount = hit->damage;
    }
}

static rm_status note_hit(rm_encounter *fight, struct hit hit)
{
    if (!(hit.damage >= 0 && hit.damage <= MAX_DAMAGE))
        return fail(fight->client, RM_ERROR_INVALID, "%s is %g, and must be from 0 to 1e12",
                    hit.only_threat ? "amount" : "damage", hit.damage);
    hit.frame = fight->frame + 1;
    hit.at_ms = fight->duration_ms;
    if (ITEM_COUNT(&fight->hits, hit) == MAX_UNANSWERED_HITS)
        buffer_consume(&fight->hits, sizeof hit);
    buffer_append(&fight->hits, &hit, sizeof hit); /* on failure it just cannot be repeated */
    add_hit_event(fight, &hit);
    return RM_OK;
}

void forget_hits(rm_encounter *fight, rm_id actor)
{
    struct hit *hits = ITEMS(&fight->hits);
    for (size_t i = 0; i < ITEM_COUNT(&fight->hits, *hits); i++)
        if (hits[i].enemy == actor || hits[i].player == actor)
            hits[i].player = 0;
}

rm_status rm_enemy_hurt(rm_encounter *fight, rm_id enemy, rm_id player, float damage)
{
    if (!need_enemy(fight, enemy) || !need_player(fight, player))
        return missing_actor_status(fight);
    rm_status status =
        note_hit(fight, (struct hit){.enemy = enemy, .player = player, .damage = damage});
    if (status != RM_OK)
        return status;
    if (!is_engaged(find_enemy(fight, enemy))) /* it may join the fight, from where it now is */
        hurry(fight, URGENCY_REGULAR);
    note_blow(fight, find_enemy(fight, enemy), find_player(fight, player));
    return RM_OK;
}

rm_status rm_adjust_threat(rm_encounter *fight, rm_id enemy, rm_id player, float factor,
                           float amount)
{
    if ((enemy != 0 && !need_enemy(fight, enemy)) || !need_player(fight, player))
        return missing_actor_status(fight);
    if (!(factor >= 0 && factor <= MAX_THREAT_FACTOR))
        return fail(fight->client, RM_ERROR_INVALID, "factor is %g, and must be from 0 to 1,000",
                    factor);
    struct hit change = {
        .enemy = enemy, .player = player, .only_threat = true, .factor = factor, .damage = amount};
    return note_hit(fight, change);
}

rm_status rm_stun(rm_encounter *fight, rm_id enemy, uint32_t duration_ms)
{
    struct actor *actor = need_enemy(fight, enemy);
    if (!actor)
        return missing_actor_status(fight);
    interrupt_enemy(fight, actor, RM_REASON_STUNNED);
    actor->enemy.stunned_until_ms = fight->now_ms + duration_ms;
    Pb__Stun *stun = add_event(fight, PB__EVENT__KIND_STUN);
    if (stun) {
        stun->enemy = enemy;
        stun->duration_ms = duration_ms;
    }
    return RM_OK;
}

static uint32_t time_left(const rm_encounter *fight, struct timed_target target)
{
    bool holds = target.player != 0 && target.until_ms > fight->now_ms;
    return holds ? (uint32_t)(target.until_ms - fight->now_ms) : 0;
}

static void add_taunt_event(rm_encounter *fight, const struct actor *actor)
{
    Pb__Taunt *taunt = add_event(fight, PB__EVENT__KIND_TAUNT);
    if (taunt) {
        taunt->enemy = actor->id;
        taunt->player = player_on_wire(fight, actor->enemy.taunt.player);
        taunt->duration_ms = time_left(fight, actor->enemy.taunt);
    }
}

static void add_unreachable_event(rm_encounter *fight, const struct actor *actor)
{
    if (!is_on_wire(fight, find_player(fight, actor->enemy.unreachable.player)))
        return;
    Pb__Unreachable *unreachable = add_event(fight, PB__EVENT__KIND_UNREACHABLE);
    if (unreachable) {
        unreachable->enemy = actor->id;
        unreachable->player = actor->enemy.unreachable.player;
        unreachable->duration_ms = time_left(fight, actor->enemy.unreachable);
    }
}

/* Scaling threat rouses nobody, so that is repeated however old it is. */
static void repeat_hit(rm_encounter *fight, struct hit hit)
{
    bool is_old = fight->duration_ms - hit.at_ms > REPEAT_HITS_FOR_MS;
    if (hit.player == 0 || (is_old && (!hit.only_threat || hit.factor == 1)))
        return;
    if (is_old)
        hit.damage = 0;
    add_hit_event(fight, &hit);
}

static void repeat_hits(rm_encounter *fight)
{
    struct hit *hits = ITEMS(&fight->hits);
    size_t for_all = 0;
    for (size_t i = ITEM_COUNT(&fight->hits, *hits); i-- > 0;)
        if (hits[i].enemy == 0 && hits[i].player != 0 && ++for_all > MAX_REPEATS_FOR_ALL)
            hits[i].player = 0;
    for (size_t i = 0; i < ITEM_COUNT(&fight->hits, *hits); i++) {
        hits[i].frame = 1;
        repeat_hit(fight, hits[i]);
    }
}

/* A Resume has no fields for these, so they go in the first frame after it. */
void repeat_events(rm_encounter *fight)
{
    for (size_t i = 0; i < fight->actor_count; i++) {
        const struct actor *actor = fight->actors[i];
        bool is_known_enemy = !actor->is_player && !actor->refused;
        if (is_known_enemy && time_left(fight, actor->enemy.taunt) > 0)
            add_taunt_event(fight, actor);
        if (is_known_enemy && time_left(fight, actor->enemy.unreachable) > 0)
            add_unreachable_event(fight, actor);
        if (is_known_enemy)
            repeat_disabled_attacks(fight, actor);
    }
    repeat_hits(fight);
}

rm_status rm_taunt(rm_encounter *fight, rm_id enemy, rm_id player, uint32_t duration_ms)
{
    struct actor *actor = need_enemy(fight, enemy);
    if (!actor || !need_player(fight, player))
        return missing_actor_status(fight);
    actor->enemy.taunt = (struct timed_target){player, fight->now_ms + duration_ms};
    add_taunt_event(fight, actor);
    return RM_OK;
}

rm_status rm_target_unreachable(rm_encounter *fight, rm_id enemy, uint32_t duration_ms)
{
    struct actor *actor = need_enemy(fight, enemy);
    if (!actor)
        return missing_actor_status(fight);
    if (find_player(fight, actor->enemy.order.target)) {
        actor->enemy.unreachable =
            (struct timed_target){actor->enemy.order.target, fight->now_ms + duration_ms};
        add_unreachable_event(fight, actor);
    }
    return RM_OK;
}

rm_status rm_slot_blocked(rm_encounter *fight, rm_id enemy)
{
    const struct actor *actor = need_enemy(fight, enemy);
    if (!actor)
        return missing_actor_status(fight);
    const rm_order *order = &actor->enemy.order;
    Pb__SlotBlocked *blocked = order->ring ? add_event(fight, PB__EVENT__KIND_SLOT_BLOCKED) : NULL;
    if (blocked) {
        blocked->enemy = enemy;
        blocked->ring = order->ring;
        blocked->slot = order->slot;
    }
    return RM_OK;
}
