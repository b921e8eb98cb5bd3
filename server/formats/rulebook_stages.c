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

#define DDA struct dda_settings
static const struct field dda_switch = BOOL_FIELD("dda", DDA, enabled);
static const struct field dda_fields[] = {
    BOOL_FIELD("enabled", DDA, enabled,
               HELP("Whether capacities follow how each player is faring")),
    FLOAT_FIELD("dying_below", DDA, dying_below, 0, 1,
                HELP("The share of health under which the fight eases off")),
    SECONDS_FIELD("ease_every_s", DDA, ease_every_ms, 0.001, LONGEST_S,
                  HELP("Time between steps down")),
    SECONDS_FIELD("untouched_s", DDA, untouched_ms, 0.001, LONGEST_S,
                  HELP("Time without damage before a step up")),
    DOUBLE_FIELD("skill_gain", DDA, skill_gain, 0, 10,
                 HELP("The share by which a logit of skill changes the starting capacities")),
    INT_FIELD("grid_step", DDA, step.grid, 0, MAX_CAPACITY,
              HELP("The size of a step in grid capacity")),
    INT_FIELD("attack_step", DDA, step.attack, 0, MAX_CAPACITY,
              HELP("The size of a step in attack capacity")),
    INT_FIELD("least_grid", DDA, least.grid, 1, MAX_CAPACITY, HELP("The floor of grid capacity")),
    INT_FIELD("most_grid", DDA, most.grid, 1, MAX_CAPACITY, HELP("The ceiling of grid capacity")),
    INT_FIELD("least_attack", DDA, least.attack, 0, MAX_CAPACITY,
              HELP("The floor of attack capacity")),
    INT_FIELD("most_attack", DDA, most.attack, 0, MAX_CAPACITY,
              HELP("The ceiling of attack capacity")),
    FLOAT_FIELD("least_tempo", DDA, least_tempo, LEAST_TEMPO, 1,
                HELP("How far steering may slow the attacks on a player. At 1 it never does")),
    FLOAT_FIELD("most_tempo", DDA, most_tempo, 1, MOST_TEMPO,
                HELP("The most by which steering may divide skills' global cooldowns")),
    END_OF_FIELDS,
};

#define STAGE struct stage_profile
const struct field stage_fields[] = {
    CHOICE_FIELD(
        "policy", STAGE, policy, policy_names,
        HELP("How rights to attack are dealt. It decides the defaults of many other keys")),
    INT_FIELD("grid_capacity", STAGE, capacity.grid, 1, MAX_CAPACITY,
              HELP("Total grid weight that may attack one player")),
    INT_FIELD("attack_capacity", STAGE, capacity.attack, 0, MAX_CAPACITY,
              HELP("Total attack weight on one player")),
    INT_FIELD("party_grid_capacity", STAGE, party_capacity.grid, 0, MAX_CAPACITY,
              HELP("Total grid weight that may attack all players together; 0 sets no limit")),
    INT_FIELD("party_attack_capacity", STAGE, party_capacity.attack, 0, MAX_CAPACITY,
              HELP("Total attack weight on all players together; 0 sets no limit")),
    FLOAT_FIELD("melee_ring_m", STAGE, radii.melee_m, 0.01, FARTHEST_M,
                HELP("The outer edge of the ring that melee enemies attack from")),
    FLOAT_FIELD("ranged_ring_m", STAGE, radii.ranged_m, 0.01, FARTHEST_M,
                HELP("The outer edge of the ring that ranged enemies attack from")),
    FLOAT_FIELD("buffer_ring_m", STAGE, radii.buffer_m, 0.01, FARTHEST_M,
                HELP("The outer edge of the ring where enemies wait")),
    FLOAT_FIELD("pursuit_ring_m", STAGE, radii.pursuit_m, 0.01, FARTHEST_M,
                HELP("The outer edge of the ring where enemies give chase")),
    SECONDS_FIELD("pursuit_s", STAGE, pursuit_ms, 0.001, LONGEST_S,
                  HELP("The longest chase under give_up: ring")),
    FLOAT_FIELD("pursuit_dead_band_mps", STAGE, pursuit_dead_band_mps, 0, 100,
                HELP("Closing speeds under this count as unchanged")),
    SECONDS_FIELD("rejoin_s", STAGE, rejoin_ms, 0, LONGEST_S,
                  HELP("The rest that an enemy takes after giving up")),
    SECONDS_FIELD("swing_timeout_s", STAGE, swing_timeout_ms, 0, LONGEST_S,
                  HELP("How long past its duration an unended swing is believed")),
    SECONDS_FIELD("calm_s", STAGE, calm_ms, 0.1, LONGEST_S,
                  HELP("The calm that ends a skirmish of a continuous encounter")),
    SHAPED_FIELD("dda", EITHER(VALUE_OF(dda_switch), MAPPING_OF(dda_fields)),
                 HELP("Dynamic difficulty adjustment: true, false or its settings")),
    SHAPED_FIELD(
        "director", EITHER(VALUE_OF(director_switch), MAPPING_OF(director_fields)),
        HELP("The phases and waves of a continuous encounter: true, false or its settings")),

    CHOICE_FIELD("interrupts", STAGE, settings.interrupts, interrupt_words,
                 HELP("Whose swing stops when rights are dealt again")),
    CHOICE_FIELD("give_up", STAGE, settings.give_up, give_up_words, HELP("What ends a chase")),
    INT_FIELD("max_attackers", STAGE, settings.max_attackers, 0, MAX_CAPACITY,
              HELP("Attackers per player; 0 sets no limit")),
    INT_FIELD("overload", STAGE, settings.overload, 0, MAX_CAPACITY,
              HELP("Grid capacity that enemies inside the ranged ring may add")),
    SECONDS_FIELD(
        "turn_s", STAGE, settings.turn_ms, 0, LONGEST_S,
        HELP("How long a holder that has swung may keep others waiting; 0 sets no limit")),
    SECONDS_FIELD("unused_s", STAGE, settings.unused_ms, 0, LONGEST_S,
                  HELP("How long a holder may neither swing nor close in; 0 sets no limit")),
    SECONDS_FIELD("attack_gap_s", STAGE, settings.attack_gap_ms, 0, LONGEST_S,
                  HELP("The least time between two attacks' starts on one player")),
    FLOAT_FIELD("slot_loyalty_m", STAGE, settings.slot_loyalty_m, 0, FARTHEST_M,
                HELP("How much nearer another slot must be before an enemy moves")),
    FLOAT_FIELD("ring_hysteresis_m", STAGE, settings.ring_hysteresis_m, 0, FARTHEST_M,
                HELP("How far past a ring's edge an enemy must go to leave it")),
    FLOAT_FIELD("spacing_m", STAGE, settings.spacing_m, 0, FARTHEST_M,
                HELP("The least distance between places")),
    FLOAT_FIELD("height_tolerance_m", STAGE, settings.height_tolerance_m, 0, FARTHEST_M,
                HELP("The largest step that a melee attack spans; 0 sets no limit")),
    SECONDS_FIELD("target_hold_s", STAGE, settings.target_hold_ms, 0, LONGEST_S,
                  HELP("How long a new target is kept")),
    FLOAT_FIELD("target_loyalty_m", STAGE, settings.target_loyalty_m, 0, FARTHEST_M,
                HELP("How much better another target must be")),
    FLOAT_FIELD("crowding_m", STAGE, settings.crowding_m, 0, FARTHEST_M,
                HELP("How much further a player seems for each enemy on them")),
    FLOAT_FIELD("threat_m", STAGE, settings.threat_m, 0, FARTHEST_M,
                HELP("How much nearer a player seems for dealing a whole health bar of damage")),
    SECONDS_FIELD("grudge_s", STAGE, settings.threat_ms, 0, LONGEST_S,
                  HELP("How long damage counts as threat")),
    FLOAT_FIELD("leash_m", STAGE, settings.leash_m, 0, FARTHEST_M,
                HELP("How far from its home an enemy follows a player")),
    SECONDS_FIELD("head_start_s", STAGE, settings.head_start_ms, 0, LONGEST_S,
                  HELP("Waiting time credited to enemies that the player can see")),
    SECONDS_FIELD("warning_lead_s", STAGE, settings.warning_lead_ms, 0, LONGEST_S,
                  HELP("Notice given of an attack from out of view")),
    BOOL_FIELD("choose_by_distance", STAGE, settings.choose_by_distance,
               HELP("Every enemy chooses among its attacks by its distance from the target")),
    BOOL_FIELD("real_widths", STAGE, settings.real_widths,
               HELP("On a map, a body wider than a cell needs room for all of its width")),
    BOOL_FIELD("nearby_cover", STAGE, settings.nearby_cover,
               HELP("In turns, a shooter with no cover in reach of its target takes other cover")),
    SECONDS_FIELD("prowl_s", STAGE, settings.prowl_ms, 0, LONGEST_S,
                  HELP("How often a waiter strolls to a new post; 0 never does")),
    BOOL_FIELD("hold_ground", STAGE, settings.hold_ground,
               HELP("A waiter does not back away from a player who comes for it")),
    BOOL_FIELD("answer_blows", STAGE, settings.answer_blows,
               HELP("A waiter that is struck gets the next right")),
    BOOL_FIELD("stay_in_reach", STAGE, settings.stay_in_reach,
               HELP("A holder that has arrived stays put for as long as it can strike")),
    BOOL_FIELD("chase_runners", STAGE, settings.chase_runners,
               HELP("All close in on a running player, and swing only if the blow can land")),
    BOOL_FIELD("usable_rights", STAGE, settings.usable_rights,
               HELP("The next in line edges closer, and a right goes to an enemy that can use it")),
    BOOL_FIELD("clear_shots", STAGE, settings.clear_shots,
               HELP("Shooters look for a line with no ally in it, and the others keep out of it")),
    BOOL_FIELD("threat_table", STAGE, settings.threat_table,
               HELP("An enemy goes for whoever leads in threat, by a margin")),
    BOOL_FIELD("home_first", STAGE, settings.home_first,
               HELP("An enemy that leashes goes all the way home before it fights again")),
    SECONDS_FIELD(
        "unreachable_s", STAGE, settings.unreachable_ms, 0, LONGEST_S,
        HELP("How long an enemy stays in a fight where it can reach nobody; 0 is for ever")),
    BOOL_FIELD("search_last_seen", STAGE, settings.search_last_seen,
               HELP("A brain that loses sight of its quarry goes to where it last saw them")),
    BOOL_FIELD("fight_when_cornered", STAGE, settings.fight_when_cornered,
               HELP("A brain with nowhere to flee turns and fights")),

    INT_FIELD("search_steps", STAGE, nav.search_steps, 100, 1000000,
              HELP("Cells that an encounter's routes may search in a frame")),
    FLOAT_FIELD("river_x_m", STAGE, nav.river.through.x, -WORLD_EDGE_M, WORLD_EDGE_M,
                HELP("The x of a point on the line that river pursuit travels by")),
    FLOAT_FIELD("river_y_m", STAGE, nav.river.through.y, -WORLD_EDGE_M, WORLD_EDGE_M,
                HELP("The y of a point on the line that river pursuit travels by")),
    FLOAT_FIELD("river_degrees", STAGE, nav.river.degrees, -360, 360,
                HELP("The direction of that line, anticlockwise from +x")),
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

const struct field fallback_policy = CHOICE_FIELD("policy", struct fallback, policy, policy_names);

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

    /* Not lively, so that an upgrade does not change how a shipped game feels. */
    bool falls_back = false;
    struct fallback fallback = {POLICY_STEADY, &falls_back};
    const yaml_node_t *stated = yaml_find(file, file->root, "policy");
    if (stated && !yaml_read_value(file, stated, &fallback_policy, &fallback))
        return false;
    rules->stages = rulebook_read_section(file, &section, &fallback, &rules->stage_count);
    rules->policy_unstated = falls_back && !stated;
    return rules->stages != NULL;
}
