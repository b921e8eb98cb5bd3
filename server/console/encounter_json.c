#include "console/encounter_json.h"

#include <stdlib.h>

#include "console/capacity_json.h"
#include "console/turn_json.h"
#include "wire/explanation.h"

#define MAX_LISTED_KINDS 8

static json_t *describe_name(const char *name)
{
    return *name ? json_string(name) : json_null();
}

json_t *describe_briefly(struct listed_encounter listed)
{
    const struct encounter_summary summary = encounter_summarize(listed.encounter);
    const struct group *fought = summary.fought;
    json_t *players = json_array();
    json_t *kinds = json_array();
    for (size_t i = 0; i < summary.player_count; i++)
        add_item(&players, describe_name(summary.names[i]));
    for (size_t i = 0; i < fought->kinds && i < MAX_LISTED_KINDS; i++)
        add_item(&kinds,
                 json_pack("[sIi]", fought->members[i].name, (json_int_t)fought->members[i].count,
                           (int)fought->members[i].level));
    return json_pack("{sI ss ss so so si si si sI sb sb}", "number", (json_int_t)listed.number,
                     "stage", summary.stage->name, "policy", policy_names[summary.policy],
                     "players", players, "kinds", kinds, "kindCount", (int)fought->kinds,
                     "enemyCount", (int)summary.enemy_count, "attackers", summary.attackers,
                     "duration", (json_int_t)summary.duration_ms, "recorded", listed.recorded,
                     "inTurns", summary.turn_based);
}

static json_t *describe_point(struct vec2 point)
{
    point = isfinite(point.x + point.y) ? point : (struct vec2){0}; /* a recording may hold any */
    return json_pack("[ff]", (double)point.x, (double)point.y);
}

/* A real is written with too few digits for a large whole number. */
static json_t *describe_health(float health)
{
    return health == floorf(health) && fabsf(health) <= MOST_HEALTH
               ? json_integer((json_int_t)health)
               : json_real(health);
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

static json_int_t time_left(const struct encounter_view *view, game_ms ready_at)
{
    return later_of(ready_at - view->now, 0);
}

static json_t *describe_player(const struct encounter_view *view, const struct player_view *player)
{
    const struct player_order *order = &player->order;
    const struct cooldown *global = player->global_cooldowns.items;
    json_t *cooldowns = json_array();
    json_t *blocked = json_array();
    for (size_t i = 0; i < player->global_cooldowns.count; i++)
        add_item(&cooldowns, json_pack("{ss sI}", "attack", global[i].attack, "left",
                                       time_left(view, global[i].ends_ms)));
    for (int slot = 0; slot < view->stage->layout.first_slot[RING_QUEUE]; slot++)
        if (player->blocked[slot])
            add_item(&blocked, json_integer(slot));

    json_t *json = json_object();
    add_member(&json, "id", json_integer(order->id));
    add_member(&json, "name", describe_name(player->name));
    add_member(&json, "at", describe_point(player->position));
    add_member(&json, "facing", json_real(player->facing));
    add_member(&json, "radius", json_real(player->radius_m));
    add_member(&json, "health", describe_health(player->health));
    add_member(&json, "maxHealth", describe_health(player->max_health));
    add_member(&json, "grid", describe_grid_load(view, player));
    add_member(&json, "attack", describe_attack_load(view, player));
    add_member(&json, "tempo", json_real(order->tempo));
    add_member(&json, "intensity", json_real(order->intensity));
    add_member(&json, "lingering", json_integer(player->lingering_weight));
    add_member(&json, "cooldowns", cooldowns);
    add_member(&json, "blockedSlots", blocked);
    return json;
}

static json_t *describe_ally(const struct ally_view *ally)
{
    return json_pack("{sI sI so sf so so}", "id", (json_int_t)ally->id, "owner",
                     (json_int_t)ally->owner, "at", describe_point(ally->position), "radius",
                     (double)ally->radius_m, "health", describe_health(ally->health), "maxHealth",
                     describe_health(ally->max_health));
}

static bool is_resting(const struct encounter_view *view, const struct enemy_view *enemy)
{
    const struct swing_view *swing = &enemy->swing;
    int recovery_ms = enemy->type->recovery_ms;
    return swing->attack && !swing->under_way && recovery_ms > 0 && enemy->health > 0 &&
           view->now < swing->started_at + swing->attack->duration_ms + recovery_ms;
}

static void note_attacks(const struct encounter_view *view, const struct enemy_view *enemy,
                         struct circumstances *circumstances)
{
    const struct enemy_type *type = enemy->type;
    const struct swing_view *swing = &enemy->swing;
    const struct attack_order *ticket = &enemy->order.attack;
    int next = ticket->ticket && ticket->name ? type_attack_index(type, ticket->name) : -1;
    if (swing->under_way) {
        circumstances->swing = swing->attack->name;
        circumstances->aims_at = swing->attack->aims_at;
        circumstances->beneficiary = swing->beneficiary;
    } else if (next >= 0) {
        circumstances->next_attack = ticket->name;
        circumstances->wait_ms = ticket->not_before - view->now;
        circumstances->aims_at = type->attacks[next]->aims_at;
        circumstances->beneficiary = ticket->beneficiary;
        circumstances->min_reach_m = type->attacks[next]->min_reach_m;
    }
    if (is_resting(view, enemy))
        circumstances->resting_after = swing->attack->name;
    for (int i = 0; i < type->attack_count; i++)
        if (set_has(enemy->disabled, i) && circumstances->disabled_count++ == 0)
            circumstances->disabled = type->attacks[i]->name;
}

static json_t *explain(const struct encounter_view *view, const struct enemy_view *enemy)
{
    const struct enemy_order *order = &enemy->order;
    const struct player_view *target = view_owner(view, order->target);
    const struct ally_view *ally = view_ally(view, order->target);
    struct circumstances circumstances = {
        .role = order->role,
        .reason = order->reason,
        .brain = order->directions.state,
        .victim = order->directions.victim,
        .in_line = (uint32_t)order->in_line,
        .grid_weight = order->grid_weight,
        .grid_capacity = target ? target->order.capacity.grid : 0,
        .grid_free = target ? target->order.free.grid : 0,
        .ally = ally ? ally->id : 0,
        .ally_owner = ally ? ally->owner : 0,
        .halted = order->directions.halt,
        .pace = order->pace,
    };
    note_attacks(view, enemy, &circumstances);
    char words[256];
    explain_order(&circumstances, words, sizeof words);
    return lenient_string(words);
}

/* Where the order sends its enemy, in the world. */
static json_t *describe_destination(const struct encounter_view *view,
                                    const struct enemy_order *order)
{
    const struct player_view *player = view_player(view, order->target);
    const struct ally_view *ally = view_ally(view, order->target);
    if (order->role == ROLE_RETURN)
        return describe_point(order->position);
    if (order->directions.has_post)
        return describe_point(order->directions.post);
    if ((player || ally) && order->ring != RING_NONE)
        return describe_point(
            vec2_add(player ? player->position : ally->position, order->position));
    return json_null();
}

static json_t *describe_swing(struct swing_view swing)
{
    if (!swing.under_way)
        return json_null();
    json_t *json = json_pack("{ss sI si sb}", "attack", swing.attack->name, "since",
                             (json_int_t)swing.started_at, "length", swing.attack->duration_ms,
                             "skill", is_skill(swing.attack));
    if (swing.attack->aims_at != AIM_FOE)
        add_member(&json, "beneficiary", json_integer(swing.beneficiary));
    return json;
}

static json_t *describe_cooldown(const struct encounter_view *view, const struct enemy_view *enemy,
                                 int index)
{
    const struct attack *attack = enemy->type->attacks[index];
    json_t *json =
        json_pack("{ss sI si}", "attack", attack->name, "left",
                  time_left(view, enemy->ready_at[index]), "length", attack->cooldown_ms);
    if (set_has(enemy->disabled, index))
        add_member(&json, "barred", json_string("disabled"));
    else if (!suits_health(attack, enemy->health / enemy->max_health))
        add_member(&json, "barred", json_string("other phase"));
    return json;
}

static json_t *describe_enemy(const struct encounter_view *view, const struct enemy_view *enemy)
{
    static const char *const movements[] = {
        [MOBILITY_WALK] = "walk", [MOBILITY_FLY] = "fly", [MOBILITY_STATIC] = "static"};
    const struct enemy_type *type = enemy->type;
    const struct enemy_order *order = &enemy->order;
    json_t *cooldowns = json_array();
    json_t *route = json_array();
    for (int i = 0; i < type->attack_count; i++)
        add_item(&cooldowns, describe_cooldown(view, enemy, i));
    for (int i = 0; i < order->directions.route_length; i++)
        add_item(&route, describe_point(order->directions.route[i]));

    json_t *json = json_object();
    add_member(&json, "id", json_integer(order->id));
    add_member(&json, "type", json_string(type->name));
    add_member(&json, "ranged", json_boolean(type->attack_class == CLASS_RANGED));
    add_member(&json, "level", json_integer(enemy->level));
    add_member(&json, "movement", json_string(movements[type->movement]));
    add_member(&json, "stands", json_boolean(order->pace == PACE_STAND));
    add_member(&json, "weight", json_integer(order->grid_weight));
    add_member(&json, "at", describe_point(enemy->position));
    add_member(&json, "radius", json_real(enemy->radius_m));
    add_member(&json, "health", describe_health(enemy->health));
    add_member(&json, "maxHealth", describe_health(enemy->max_health));
    add_member(&json, "role", json_integer(order->role));
    add_member(&json, "why", explain(view, enemy));
    add_member(&json, "since", json_integer(order->since));
    add_member(&json, "target", json_integer(order->target));
    add_member(&json, "place", describe_destination(view, order));
    add_member(&json, "swing", describe_swing(enemy->swing));
    add_member(&json, "cooldowns", cooldowns);
    add_member(&json, "route", route);
    add_member(&json, "enraged", json_boolean(order->directions.state == BRAIN_RAGE));
    if (enemy->is_asleep)
        add_member(&json, "asleep", json_true());
    if (enemy->has_cover)
        add_member(&json, "cover", describe_point(enemy->cover));
    if (view->turn_based)
        show_turn(&json, enemy);
    return json;
}

static json_t *describe_pacing(const struct pacing_curve *curve)
{
    char phases[CURVE_SECONDS];
    json_t *intensities = json_array();
    json_t *waves = json_array();
    for (int i = 0; i < curve->length; i++) {
        struct curve_point point = pacing_curve_at(curve, i);
        phases[i] = (char)('0' + point.phase);
        add_item(&intensities, json_integer(point.intensity));
        if (point.has_wave)
            add_item(&waves, json_integer(i));
    }
    return json_pack("{ss# so so}", "phases", phases, curve->length, "intensities", intensities,
                     "waves", waves);
}

json_t *describe_fight(const struct encounter_view *view)
{
    json_t *players = json_array();
    json_t *allies = json_array();
    json_t *enemies = json_array();
    for (size_t i = 0; i < view->player_count; i++)
        add_item(&players, describe_player(view, &view->players[i]));
    for (size_t i = 0; i < view->ally_count; i++)
        add_item(&allies, describe_ally(&view->allies[i]));
    for (size_t i = 0; i < view->enemy_count; i++)
        add_item(&enemies, describe_enemy(view, &view->enemies[i]));

    json_t *json = json_object();
    add_member(&json, "frame", json_integer(view->frame));
    add_member(&json, "time", json_integer(view->now));
    add_member(&json, "stage", json_string(view->stage->name));
    add_member(&json, "policy", json_string(policy_names[view->policy]));
    add_member(&json, "rings", describe_rings(&view->stage->layout));
    add_member(&json, "players", players);
    add_member(&json, "allies", allies);
    add_member(&json, "enemies", enemies);
    add_member(&json, "limits", describe_limits(view));
    if (view->turn_based)
        add_member(&json, "turnBased", json_true());
    if (view->resumed)
        add_member(&json, "resumed", json_true());
    if (view->curve.length > 0)
        add_member(&json, "pacing", describe_pacing(&view->curve));
    return json;
}

json_t *describe_map(const struct grid *grid)
{
    size_t count = grid_cell_count(grid);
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

enum map_change track_map(struct grid *copy, const struct grid *map)
{
    if (!map || (copy->cells && grid_equal(copy, map)))
        return MAP_SAME;
    free(copy->cells);
    copy->cells = NULL;
    return grid_copy(copy, map) ? MAP_CHANGED : MAP_OUT_OF_MEMORY;
}
