/* For the playground: what a game would know from its own data, and the SDK does not tell it. */
#include "console/state.h"

#include <string.h>

#include "console/encounter_json.h"
#include "engine/rulebook.h"

struct reading {
    struct inquiry inquiry;
    struct rulebook *rules; /* held, since a reload may come meanwhile */
    const struct named_map *map;
};

static json_t *describe_attack(const struct attack *attack)
{
    return json_pack("{ss sb sf sf sf si sf sf}", "name", attack->name, "aimsAtFoe",
                     attack->aims_at == AIM_FOE, "damage", (double)attack->damage, "reach",
                     (double)attack->reach_m, "minReach", (double)attack->min_reach_m, "cooldownMs",
                     attack->cooldown_ms, "aboveHealth", (double)attack->above_health,
                     "belowHealth", (double)attack->below_health);
}

static json_t *describe_type(const struct rulebook *rules, const struct enemy_type *type)
{
    static const char *const movements[] = {
        [MOBILITY_WALK] = "walk", [MOBILITY_FLY] = "fly", [MOBILITY_STATIC] = "static"};
    json_t *attacks = json_array();
    for (int i = 0; i < type->attack_count; i++)
        add_item(&attacks, describe_attack(type->attacks[i]));
    return json_pack("{ss ss sb sf sf sf ss si si s{sf sf} sb sb so}", "name", type->name, "family",
                     type->tag_count > 0 ? type->tags[0] : "", "isRanged",
                     type->attack_class == CLASS_RANGED, "health", (double)type->health, "radius",
                     (double)type->radius_m, "speed", (double)type->speed_mps, "movement",
                     movements[type->movement], "gridWeight",
                     type->outside_budget ? 0 : type->grid_weight, "level", type->level, "perLevel",
                     "health", (double)type->per_level.health, "damage",
                     (double)type->per_level.damage, "decidesForItself", decides_for_itself(type),
                     "isUsual", rulebook_draws_on(rules, type), "attacks", attacks);
}

static json_t *describe_stage(const struct stage_profile *stage)
{
    json_t *with_real_widths = json_array();
    for (enum policy policy = 0; policy < POLICY_COUNT; policy++)
        if (policy_settings_for(stage, policy)->real_widths)
            add_item(&with_real_widths, json_string(policy_names[policy]));
    return json_pack("{ss ss si sf sf sf so}", "name", stage->name, "policy",
                     policy_names[stage->policy], "gridCapacity", stage->capacity.grid, "meleeRing",
                     (double)stage->radii.melee_m, "rangedRing", (double)stage->radii.ranged_m,
                     "bufferRing", (double)stage->radii.buffer_m, "policiesWithRealWidths",
                     with_real_widths);
}

static void describe_rules(struct task *task)
{
    struct reading *reading = (struct reading *)task;
    const struct rulebook *rules = reading->rules;
    json_t *types = json_array(), *stages = json_array(), *policies = json_array();
    json_t *targets = json_array(), *maps = json_array();
    for (size_t i = 0; i < rules->type_count; i++)
        add_item(&types, describe_type(rules, &rules->types[i]));
    for (size_t i = 0; i < rules->stage_count; i++)
        add_item(&stages, describe_stage(&rules->stages[i]));
    for (size_t i = 0; i < POLICY_COUNT; i++)
        add_item(&policies, json_string(policy_names[i]));
    for (size_t i = 0; i < rules->difficulty.target_count; i++)
        add_item(&targets, json_pack("{ss sf}", "name", rules->difficulty.targets[i].name,
                                     "difficulty", rules->difficulty.targets[i].difficulty));
    for (size_t i = 0; i < rules->map_count; i++)
        add_item(&maps, json_string(rules->maps[i].name));
    inquiry_answer(&reading->inquiry,
                   json_pack("{ss sb so so so so so}", "digest", rules->digest, "hasSdk",
                             page_has("/sdk/browser.js"), "types", types, "stages", stages,
                             "policies", policies, "targets", targets, "maps", maps));
}

static void describe_ground(struct task *task)
{
    static const char *const kinds[] = {
        [LANDMARK_DOOR] = "door", [LANDMARK_START] = "start", [LANDMARK_SPAWN] = "spawn"};
    struct reading *reading = (struct reading *)task;
    json_t *landmarks = json_array();
    for (size_t i = 0; i < reading->map->landmarks.count; i++) {
        const struct landmark *landmark = &reading->map->landmarks.list[i];
        add_item(&landmarks, json_pack("{ss si si si si}", "kind", kinds[landmark->kind], "left",
                                       landmark->first.x, "top", landmark->first.y, "right",
                                       landmark->last.x, "bottom", landmark->last.y));
    }
    json_t *map = describe_map(&reading->map->grid);
    add_member(&map, "landmarks", landmarks);
    inquiry_answer(&reading->inquiry, map);
}

static void release_reading(struct inquiry *inquiry)
{
    rulebook_release(((struct reading *)inquiry)->rules);
}

static enum MHD_Result begin_reading(struct http_request *request, void (*work)(struct task *task),
                                     const struct named_map *map)
{
    struct reading *reading =
        inquiry_new(request, sizeof *reading, (struct task){.lane = LANE_RULES, .work = work});
    if (!reading)
        return reply_busy(request);
    reading->rules = rulebook_retain(service_rules(request->console->host.service));
    reading->map = map;
    reading->inquiry.release = release_reading;
    return inquiry_begin(request);
}

/* The page asks before each fight, and gets null if it has these rules already. */
enum MHD_Result serve_rules(struct http_request *request)
{
    const struct rulebook *rules = service_rules(request->console->host.service);
    if (strcmp(parameter(request, "unless"), rules->digest) == 0)
        return reply(
            request, MHD_HTTP_OK, JSON_TYPE,
            MHD_create_response_from_buffer(strlen("null"), "null", MHD_RESPMEM_PERSISTENT));
    return begin_reading(request, describe_rules, NULL);
}

enum MHD_Result serve_map(struct http_request *request)
{
    const struct rulebook *rules = service_rules(request->console->host.service);
    const struct named_map *map =
        named_find(rules->maps, rules->map_count, sizeof *map, parameter(request, "name"));
    if (!map)
        return reply_text(request, MHD_HTTP_NOT_FOUND, "the rulebook has no such map");
    return begin_reading(request, describe_ground, map);
}
