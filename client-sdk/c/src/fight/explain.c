/* An order in words. */
#include <stdio.h>
#include <string.h>

#include "fight/attacks.h"
#include "link/link.h"
#include "wire/explanation.h"

static struct circumstances circumstances_of(const rm_encounter *fight, const struct enemy *enemy)
{
    const rm_order *order = &enemy->order;
    const struct actor *target = find_owner(fight, order->target);
    rm_capacity capacity = target ? target->player.capacity : (rm_capacity){0};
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
        .wait_ms = enemy->next.attack.not_before_ms - fight->now_ms,
        .halted = enemy->halted,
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
        struct circumstances circumstances = circumstances_of(fight, &actor->enemy);
        explain_order(&circumstances, text, size);
    }
    size_t length = strlen(text);
    if (actor && fight->client->link->outage_reported)
        snprintf(text + length, size - length, "; cut off from the daemon");
    return text;
}
