/* The rulebook's `stages`. */
#include "engine/numbers.h"
#include "formats/rulebook_section.h"

static const char *const interrupt_words[] = {
    [INTERRUPT_NOBODY] = "nobody",
    [INTERRUPT_LOSERS] = "losers",
    [INTERRUPT_EVERYONE] = "everyone",
    NULL,
};

static const char *const give_up_words[] = {
    [GIVE_UP_NEVER] = "never",
    [GIVE_UP_AT_RING] = "ring",
    [GIVE_UP_AT_LEASH] = "leash",
    NULL,
};

#define STAGE struct stage_profile
static const struct field stage_fields[] = {
    CHOICE_FIELD("policy", STAGE, policy, policy_names),
    INT_FIELD("grid_capacity", STAGE, capacity.grid, 1, MAX_CAPACITY),
    INT_FIELD("attack_capacity", STAGE, capacity.attack, 0, MAX_CAPACITY),
    INT_FIELD("party_grid_capacity", STAGE, party_capacity.grid, 0, MAX_CAPACITY),
    INT_FIELD("party_attack_capacity", STAGE, party_capacity.attack, 0, MAX_CAPACITY),
    FLOAT_FIELD("melee_ring_m", STAGE, radii.melee_m, 0.01, FARTHEST_M),
    FLOAT_FIELD("ranged_ring_m", STAGE, radii.ranged_m, 0.01, FARTHEST_M),
    FLOAT_FIELD("buffer_ring_m", STAGE, radii.buffer_m, 0.01, FARTHEST_M),
    FLOAT_FIELD("pursuit_ring_m", STAGE, radii.pursuit_m, 0.01, FARTHEST_M),
    SECONDS_FIELD("pursuit_s", STAGE, pursuit_ms, 0.001, LONGEST_S),
    FLOAT_FIELD("pursuit_dead_band_mps", STAGE, pursuit_dead_band_mps, 0, 100),
    SECONDS_FIELD("rejoin_s", STAGE, rejoin_ms, 0, LONGEST_S),
    SECONDS_FIELD("swing_timeout_s", STAGE, swing_timeout_ms, 0, LONGEST_S),
    SECONDS_FIELD("calm_s", STAGE, calm_ms, 0.1, LONGEST_S),
    NESTED_FIELD("dda"),
    NESTED_FIELD("director"),

    CHOICE_FIELD("interrupts", STAGE, settings.interrupts, interrupt_words),
    CHOICE_FIELD("give_up", STAGE, settings.give_up, give_up_words),
    INT_FIELD("max_attackers", STAGE, settings.max_attackers, 0, MAX_CAPACITY),
    INT_FIELD("overload", STAGE, settings.overload, 0, MAX_CAPACITY),
    SECONDS_FIELD("turn_s", STAGE, settings.turn_ms, 0, LONGEST_S),
    SECONDS_FIELD("unused_s", STAGE, settings.unused_ms, 0, LONGEST_S),
    SECONDS_FIELD("attack_gap_s", STAGE, settings.attack_gap_ms, 0, LONGEST_S),
    FLOAT_FIELD("slot_loyalty_m", STAGE, settings.slot_loyalty_m, 0, FARTHEST_M),
    FLOAT_FIELD("ring_hysteresis_m", STAGE, settings.ring_hysteresis_m, 0, FARTHEST_M),
    FLOAT_FIELD("spacing_m", STAGE, settings.spacing_m, 0, FARTHEST_M),
    FLOAT_FIELD("height_tolerance_m", STAGE, settings.height_tolerance_m, 0, FARTHEST_M),
    SECONDS_FIELD("target_hold_s", STAGE, settings.target_hold_ms, 0, LONGEST_S),
    FLOAT_FIELD("target_loyalty_m", STAGE, settings.target_loyalty_m, 0, FARTHEST_M),
    FLOAT_FIELD("crowding_m", STAGE, settings.crowding_m, 0, FARTHEST_M),
    FLOAT_FIELD("threat_m", STAGE, settings.threat_m, 0, FARTHEST_M),
    SECONDS_FIELD("grudge_s", STAGE, settings.threat_ms, 0, LONGEST_S),
    FLOAT_FIELD("leash_m", STAGE, settings.leash_m, 0, FARTHEST_M),
    SECONDS_FIELD("head_start_s", STAGE, settings.head_start_ms, 0, LONGEST_S),
    SECONDS_FIELD("warning_lead_s", STAGE, settings.warning_lead_ms, 0, LONGEST_S),
    BOOL_FIELD("choose_by_distance", STAGE, settings.choose_by_distance),
    BOOL_FIELD("real_widths", STAGE, settings.real_widths),
    BOOL_FIELD("nearby_cover", STAGE, settings.nearby_cover),
    SECONDS_FIELD("prowl_s", STAGE, settings.prowl_ms, 0, LONGEST_S),
    BOOL_FIELD("hold_ground", STAGE, settings.hold_ground),
    BOOL_FIELD("answer_blows", STAGE, settings.answer_blows),
    BOOL_FIELD("stay_in_reach", STAGE, settings.stay_in_reach),
    BOOL_FIELD("chase_runners", STAGE, settings.chase_runners),
    BOOL_FIELD("usable_rights", STAGE, settings.usable_rights),
    BOOL_FIELD("clear_shots", STAGE, settings.clear_shots),
    BOOL_FIELD("threat_table", STAGE, settings.threat_table),
    BOOL_FIELD("home_first", STAGE, settings.home_first),
    SECONDS_FIELD("unreachable_s", STAGE, settings.unreachable_ms, 0, LONGEST_S),
    BOOL_FIELD("search_last_seen", STAGE, settings.search_last_seen),
    BOOL_FIELD("fight_when_cornered", STAGE, settings.fight_when_cornered),

    INT_FIELD("search_steps", STAGE, nav.search_steps, 100, 1000000),
    FLOAT_FIELD("river_x_m", STAGE, nav.river.through.x, -WORLD_EDGE_M, WORLD_EDGE_M),
    FLOAT_FIELD("river_y_m", STAGE, nav.river.through.y, -WORLD_EDGE_M, WORLD_EDGE_M),
    FLOAT_FIELD("river_degrees", STAGE, nav.river.degrees, -360, 360),
    END_OF_FIELDS,
};

#define DDA struct dda_settings
static const struct field dda_switch = BOOL_FIELD("dda", DDA, enabled);
static const struct field dda_fields[] = {
    BOOL_FIELD("enabled", DDA, enabled),
    FLOAT_FIELD("dying_below", DDA, dying_below, 0, 1),
    SECONDS_FIELD("ease_every_s", DDA, ease_every_ms, 0.001, LONGEST_S),
    SECONDS_FIELD("untouched_s", DDA, untouched_ms, 0.001, LONGEST_S),
    DOUBLE_FIELD("skill_gain", DDA, skill_gain, 0, 10),
    INT_FIELD("grid_step", DDA, step.grid, 0, MAX_CAPACITY),
    INT_FIELD("attack_step", DDA, step.attack, 0, MAX_CAPACITY),
    INT_FIELD("least_grid", DDA, least.grid, 1, MAX_CAPACITY),
    INT_FIELD("most_grid", DDA, most.grid, 1, MAX_CAPACITY),
    INT_FIELD("least_attack", DDA, least.attack, 0, MAX_CAPACITY),
    INT_FIELD("most_attack", DDA, most.attack, 0, MAX_CAPACITY),
    FLOAT_FIELD("least_tempo", DDA, least_tempo, LEAST_TEMPO, 1),
    FLOAT_FIELD("most_tempo", DDA, most_tempo, 1, MOST_TEMPO),
    END_OF_FIELDS,
};

static bool check_bounds(struct yaml_file *file, const yaml_node_t *dda, const char *least_key,
                         int least, const char *most_key, int most)
{
    return least <= most ||
           yaml_refuse(file, rulebook_blame(file, dda, least_key, most_key),
                       "%s (%d) must not be above %s (%d)", least_key, least, most_key, most);
}

static bool read_dda(struct yaml_file *file, const yaml_node_t *node, struct stage_profile *stage)
{
    struct dda_settings *dda = &stage->dda;
    struct capacities capacity = stage->capacity;
    dda->least = (struct capacities){(capacity.grid + 1) / 2, (capacity.attack + 1) / 2};
    dda->most = (struct capacities){min_int(2 * capacity.grid, MAX_CAPACITY),
                                    min_int(2 * capacity.attack, MAX_CAPACITY)};

    if (node && !yaml_is_mapping(node))
        return yaml_read_value(file, node, &dda_switch, dda);
    return yaml_read_fields(file, node, "dda", dda_fields, dda) &&
           check_bounds(file, node, "least_grid", dda->least.grid, "most_grid", dda->most.grid) &&
           check_bounds(file, node, "least_attack", dda->least.attack, "most_attack",
                        dda->most.attack);
}

static bool check_rings(struct yaml_file *file, const yaml_node_t *node,
                        const struct ring_radii *radii)
{
    const struct {
        const char *key;
        double radius_m;
        enum ring slots;
    } rings[] = {
        {"melee_ring_m", radii->melee_m, RING_MELEE},
        {"ranged_ring_m", radii->ranged_m, RING_RANGED},
        {"buffer_ring_m", radii->buffer_m, RING_BUFFER},
        {"pursuit_ring_m", radii->pursuit_m, RING_NONE},
    };
    for (size_t i = 1; i < COUNT_OF(rings); i++) {
        const char *key = rings[i].key;
        if (rings[i].radius_m <= rings[i - 1].radius_m)
            return yaml_refuse(file, rulebook_blame(file, node, key, rings[i - 1].key),
                               "%s (%g) must be larger than %s (%g)", key, rings[i].radius_m,
                               rings[i - 1].key, rings[i - 1].radius_m);
        int slots = rings[i].slots == RING_NONE ? 0 : slots_per_sector(radii, rings[i].slots);
        if (slots > MAX_SLOTS_PER_SECTOR)
            return yaml_refuse(file, rulebook_blame(file, node, key, rings[0].key),
                               "%s (%g) gives %d slots a sector, and the most is %d; shrink it or "
                               "widen melee_ring_m",
                               key, rings[i].radius_m, slots, MAX_SLOTS_PER_SECTOR);
    }
    return true;
}

/* What a stage that names no policy gets. */
struct fallback {
    enum policy policy;
    bool *is_used;
};

static bool read_stage(struct yaml_file *file, const yaml_node_t *node, const char *name,
                       const void *context, void *item)
{
    (void)name;
    const struct fallback *fallback = context;
    struct stage_profile *stage = item;

    /* The policy decides the other defaults, and may be written last: a first reading finds it. */
    stage->policy = fallback->policy;
    if (!yaml_read_fields(file, node, "a stage", stage_fields, stage))
        return false;
    *stage = stage_profile_defaults(stage->policy);
    *fallback->is_used |= !yaml_find(file, node, "policy");

    if (!yaml_read_fields(file, node, "a stage", stage_fields, stage) ||
        !read_dda(file, yaml_find(file, node, "dda"), stage) ||
        !check_rings(file, node, &stage->radii))
        return false;
    layout_build(&stage->layout, &stage->radii);
    return true;
}

bool rulebook_read_stages(struct yaml_file *file, struct rulebook *rules)
{
    static const char *const built_ins[] = {DEFAULT_STAGE, NULL};
    static const struct section section = {
        .key = "stages",
        .item_size = sizeof(struct stage_profile),
        .built_ins = built_ins,
        .read = read_stage,
    };
    static const struct field policy =
        CHOICE_FIELD("policy", struct fallback, policy, policy_names);

    /* Not lively, so that an upgrade does not change how a shipped game feels. */
    bool falls_back = false;
    struct fallback fallback = {POLICY_STEADY, &falls_back};
    const yaml_node_t *stated = yaml_find(file, file->root, "policy");
    if (stated && !yaml_read_value(file, stated, &policy, &fallback))
        return false;
    rules->stages = rulebook_read_section(file, &section, &fallback, &rules->stage_count);
    rules->policy_unstated = falls_back && !stated;
    return rules->stages != NULL;
}
