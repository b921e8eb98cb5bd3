#include "console/encounter_json.h"

#include <stdlib.h>

#include "engine/agent.h"
#include "engine/stage/steps.h"
#include "wire/explanation.h"

#define MAX_LISTED_KINDS 8

static json_t *describe_name(const struct encounter *encounter, const struct player *player)
{
    const char *name = encounter_participant(encounter, player)->name;
    return name ? json_string(name) : json_null();
}

json_t *describe_briefly(struct listed_encounter listed)
{
    const struct encounter *encounter = listed.encounter;
    const struct stage *stage = &encounter->stage;
    const struct group *fought = &encounter->fought;
    json_t *players = json_array();
    json_t *kinds = json_array();
    int attackers = 0;
    FOR_EACH_PLAYER (player, stage) {
        add_item(&players, describe_name(encounter, player));
        attackers += player->attackers;
    }
    for (size_t i = 0; i < fought->kinds && i < MAX_LISTED_KINDS; i++)
        add_item(&kinds,
                 json_pack("[sI]", fought->members[i].name, (json_int_t)fought->members[i].count));
    return json_pack("{sI ss ss so so si si si sI sb}", "number", (json_int_t)listed.number,
                     "stage", stage->profile->name, "policy", policy_names[encounter->policy],
                     "players", players, "kinds", kinds, "kindCount", (int)fought->kinds,
                     "enemyCount", (int)stage->enemy_count, "attackers", attackers, "duration",
                     (json_int_t)encounter->duration_ms, "recorded", listed.recorded);
}

static json_t *describe_point(struct vec2 point)
{
    return json_pack("[ff]", (double)point.x, (double)point.y);
}

static json_t *describe_rings(const struct layout *layout)
{
    const float radii_m[] = {[RING_MELEE] = layout->radii.melee_m,
                             [RING_RANGED] = layout->radii.ranged_m,
                             [RING_BUFFER] = layout->radii.buffer_m};
    json_t *rings = json_array();
    for (int ring = RING_MELEE; ring <= RING_BUFFER; ring++) {
        json_t *slots = json_array();
        for (int slot = layout->first_slot[ring]; slot < layout->first_slot[ring + 1]; slot++)
            add_item(&slots, describe_point(vec2_scale(layout_heading(layout, slot),
                                                       layout_distance(layout, ring))));
        add_item(&rings, json_pack("{sf so}", "radius", (double)radii_m[ring], "slots", slots));
    }
    return rings;
}

static json_int_t time_left(const struct stage *stage, game_ms ready_at)
{
    return later_of(ready_at - stage->now, 0);
}

static json_t *describe_load(int capacity, int free)
{
    return json_pack("{si si}", "used", capacity - free, "capacity", capacity);
}

static json_t *describe_player(const struct encounter *encounter, const struct player *player)
{
    const struct stage *stage = &encounter->stage;
    const struct player_order *order = &player->order;
    json_t *cooldowns = json_array();
    json_t *blocked = json_array();
    for (size_t i = 0; i < player->clock_count; i++)
        add_item(&cooldowns, json_pack("{ss sI}", "attack", player->clocks[i].skill->name, "left",
                                       time_left(stage, player->clocks[i].ready_at)));
    for (int slot = 0; slot < stage->profile->layout.first_slot[RING_QUEUE]; slot++)
        if (slot_set_has(&player->blocked, slot))
            add_item(&blocked, json_integer(slot));

    json_t *json = json_object();
    add_member(&json, "id", json_integer(player->id));
    add_member(&json, "name", describe_name(encounter, player));
    add_member(&json, "at", describe_point(player->body.position));
    add_member(&json, "facing", json_real(player->body.facing));
    add_member(&json, "radius", json_real(player->radius_m));
    add_member(&json, "health", json_real(player->body.health));
    add_member(&json, "maxHealth", json_real(player->max_health));
    add_member(&json, "grid", describe_load(order->capacity.grid, order->free.grid));
    add_member(&json, "attack", describe_load(order->capacity.attack, order->free.attack));
    add_member(&json, "cooldowns", cooldowns);
    add_member(&json, "blockedSlots", blocked);
    return json;
}

static json_t *explain(const struct stage *stage, const struct enemy *enemy)
{
    const struct attack *const *attacks = enemy->type->attacks;
    const struct player *target = stage_player(stage, enemy->order.target);
    const struct agent *agent = enemy->agent;
    const struct circumstances circumstances = {
        .role = enemy->order.role,
        .reason = enemy->order.reason,
        .brain = agent ? agent->mind.state : BRAIN_NONE,
        .victim = agent ? agent->mind.victim : 0,
        .in_line = (uint32_t)enemy->order.in_line,
        .grid_weight = grid_weight(enemy),
        .grid_capacity = target ? target->order.capacity.grid : 0,
        .grid_free = target ? target->order.free.grid : 0,
        .swing = is_swinging(enemy) ? attacks[enemy->swing.attack]->name : NULL,
        .next_attack = enemy->order.ticket ? attacks[enemy->ticket.attack]->name : NULL,
        .wait_ms = enemy->ticket.not_before - stage->now,
        .halted = agent && agent->halts,
    };
    char words[256];
    explain_order(&circumstances, words, sizeof words);
    return json_string(words);
}

/* Where its order sends it, in the world. */
static json_t *describe_place(const struct stage *stage, const struct enemy *enemy)
{
    const struct order *order = &enemy->order;
    const struct player *target = stage_player(stage, order->target);
    if (order->role == ROLE_RETURN)
        return describe_point(order->place);
    if (enemy->has_post && enemy->agent && order->role != ROLE_IDLE)
        return describe_point(enemy->agent->mind.post);
    if (target && order->slot != NO_SLOT)
        return describe_point(vec2_add(target->body.position, order->place));
    return json_null();
}

static json_t *describe_swing(const struct enemy *enemy)
{
    if (!is_swinging(enemy))
        return json_null();
    const struct attack *attack = enemy->type->attacks[enemy->swing.attack];
    return json_pack("{ss sI si sb}", "attack", attack->name, "since",
                     (json_int_t)enemy->swing.started_at, "length", attack->duration_ms, "skill",
                     is_skill(attack));
}

static void add_agent(json_t **json, const struct stage *stage, const struct agent *agent)
{
    json_t *route = json_array();
    for (int i = 0; i < agent->route.count; i++)
        add_item(&route, describe_point(agent->route.points[i]));
    add_member(json, "route", route);
    add_member(json, "enraged", json_boolean(agent->mind.state == BRAIN_RAGE));
    if (stage->grid && grid_has(stage->grid, agent->mind.cover))
        add_member(json, "cover", describe_point(grid_centre(stage->grid, agent->mind.cover)));
}

static json_t *describe_enemy(const struct stage *stage, const struct enemy *enemy)
{
    const struct enemy_type *type = enemy->type;
    json_t *cooldowns = json_array();
    for (int i = 0; i < type->attack_count; i++)
        add_item(&cooldowns, json_pack("{ss sI si}", "attack", type->attacks[i]->name, "left",
                                       time_left(stage, cooldowns_of(stage, enemy)[i]), "length",
                                       type->attacks[i]->cooldown_ms));

    json_t *json = json_object();
    add_member(&json, "id", json_integer(enemy->id));
    add_member(&json, "type", json_string(type->name));
    add_member(&json, "ranged", json_boolean(type->attack_class == CLASS_RANGED));
    add_member(&json, "weight", json_integer(grid_weight(enemy)));
    add_member(&json, "at", describe_point(enemy->body.position));
    add_member(&json, "radius", json_real(type->radius_m));
    add_member(&json, "health", json_real(enemy->body.health));
    add_member(&json, "maxHealth", json_real(type->health));
    add_member(&json, "role", json_integer(enemy->order.role));
    add_member(&json, "why", explain(stage, enemy));
    add_member(&json, "since", json_integer(enemy->order.since));
    add_member(&json, "target", json_integer(enemy->order.target));
    add_member(&json, "place", describe_place(stage, enemy));
    add_member(&json, "swing", describe_swing(enemy));
    add_member(&json, "cooldowns", cooldowns);
    if (enemy->agent)
        add_agent(&json, stage, enemy->agent);
    return json;
}

json_t *describe_fight(const struct encounter *encounter)
{
    const struct stage *stage = &encounter->stage;
    json_t *players = json_array();
    json_t *enemies = json_array();
    FOR_EACH_PLAYER (player, stage)
        add_item(&players, describe_player(encounter, player));
    FOR_EACH_ENEMY (enemy, stage)
        add_item(&enemies, describe_enemy(stage, enemy));

    json_t *json = json_object();
    add_member(&json, "frame", json_integer(stage->frame));
    add_member(&json, "time", json_integer(stage->now));
    add_member(&json, "stage", json_string(stage->profile->name));
    add_member(&json, "policy", json_string(policy_names[encounter->policy]));
    add_member(&json, "rings", describe_rings(&stage->profile->layout));
    add_member(&json, "players", players);
    add_member(&json, "enemies", enemies);
    return json;
}

json_t *describe_map(const struct grid *grid)
{
    size_t count = (size_t)grid->width * (size_t)grid->height;
    char *digits = malloc(count);
    if (!digits)
        return NULL;
    for (size_t i = 0; i < count; i++)
        digits[i] = (char)('0' + grid->cells[i]);
    json_t *json = json_pack("{si si sf so ss%}", "width", grid->width, "height", grid->height,
                             "cell", (double)grid->cell_m, "origin", describe_point(grid->origin),
                             "cells", digits, count);
    free(digits);
    return json;
}
