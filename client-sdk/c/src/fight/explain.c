/* An order in words. */
#include <stdio.h>
#include <string.h>

#include "fight/attacks.h"
#include "link/link.h"
#include "wire/explanation.h"

static bool is_cooling_until(const struct actor *actor, const rm_attack *attack)
{
    const struct tally_entry *cooldown =
        actor ? tally_find(&actor->cooldowns, attack->name, 0) : NULL;
    return cooldown && cooldown->value >= attack->not_before_ms;
}

/* No message tells of a rest. It is the wait that no cooldown, warning or other's swing explains.
 */
static bool is_resting(const rm_encounter *fight, const struct actor *actor)
{
    const struct enemy *enemy = &actor->enemy;
    const rm_attack *next = &enemy->next.attack;
    const struct actor *owner = find_owner(fight, next->target);
    int64_t swing_ends_ms = enemy->swing_started_ms + enemy->swing.attack.duration_ms;
    return enemy->swing.id != 0 && !enemy->swinging && is_offered(fight, enemy) &&
           next->not_before_ms > fight->now_ms && next->not_before_ms > swing_ends_ms &&
           next->warning_ms == 0 && !is_cooling_until(actor, next) &&
           !is_cooling_until(owner, next) && pause_ends_ms(enemy) <= fight->now_ms &&
           (!owner || owner->player.attacked_at_ms <= enemy->swing_started_ms);
}

/* Of the attacks that the game has declined, the one whose pause ends last; or NULL. */
static const struct tally_entry *longest_pause(const rm_encounter *fight, const struct enemy *enemy)
{
    const struct tally_entry *longest = NULL;
    for (size_t i = 0; i < enemy->declined.count; i++)
        if (enemy->declined.entries[i].value > (longest ? longest->value : fight->now_ms))
            longest = &enemy->declined.entries[i];
    return longest;
}

static int32_t weight_lingering_on(const rm_encounter *fight, const struct player *player)
{
    const struct lingering *items = ITEMS(&player->lingering);
    int32_t weight = 0;
    for (size_t i = 0; i < ITEM_COUNT(&player->lingering, *items); i++)
        weight += items[i].ends_ms > fight->now_ms ? items[i].weight : 0;
    return weight;
}

static struct circumstances circumstances_of(const rm_encounter *fight, const struct actor *actor)
{
    const struct enemy *enemy = &actor->enemy;
    const rm_attack *attack = enemy->swinging ? &enemy->swing.attack : &enemy->next.attack;
    const rm_order *order = &enemy->order;
    const struct actor *target = find_owner(fight, order->target);
    rm_capacity capacity = target ? target->player.capacity : (rm_capacity){0};
    const struct tally_entry *declined = longest_pause(fight, enemy);
    return (struct circumstances){
        .role = order->role,
        .reason = order->reason,
        .brain = order->brain,
        .victim = order->victim,
        .in_line = order->in_line,
        .grid_weight = order->grid_weight,
        .grid_capacity = capacity.grid,
        .grid_free = capacity.grid_free,
        .swing = enemy->swinging ? enemy->swing.name : NULL,
        .next_attack = is_offered(fight, enemy) ? enemy->next.name : NULL,
        .awaits_ticket = enemy->awaits_ticket || enemy->next.id != 0,
        .wait_ms = enemy->next.attack.not_before_ms - fight->now_ms,
        .halted = enemy->halted,
        .pace = order->pace,
        .ally = target && target->id != order->target ? order->target : 0,
        .ally_owner = target ? target->id : 0,
        .aims_at = attack->aims_at,
        .beneficiary = attack->target,
        .min_reach_m = attack->min_reach / units_per_metre(fight->client),
        .is_reported = enemy->swinging && enemy->swing.id == REPORTED_SWING,
        .too_near = is_too_near(fight, actor),
        .lingering = target ? weight_lingering_on(fight, &target->player) : 0,
        .declined = declined ? declined->name : NULL,
        .declined_ms = declined ? declined->value - fight->now_ms : 0,
        .resting_after = is_resting(fight, actor) ? enemy->swing.name : NULL,
        .disabled = enemy->disabled.count > 0 ? enemy->disabled.entries[0].name : NULL,
        .disabled_count = enemy->disabled.count,
    };
}

const char *rm_explain(rm_encounter *fight, rm_id id, char *text, size_t size)
{
    if (!text || size == 0)
        return "";
    const struct actor *actor = need_enemy(fight, id);
    if (!actor) {
        snprintf(text, size, "there is no enemy %u", id);
    } else if (actor->refused || fight->refusal != RM_OK) {
        snprintf(text, size, "idle: the daemon refused %s",
                 actor->refused ? "this enemy" : "this encounter");
    } else if (!actor->enemy.has_order) {
        snprintf(text, size, "idle: no order has come yet");
    } else {
        struct circumstances circumstances = circumstances_of(fight, actor);
        explain_order(&circumstances, text, size);
    }
    size_t length = strlen(text);
    if (actor && fight->client->link->outage_reported)
        snprintf(text + length, size - length, "; cut off from the daemon");
    return text;
}
