#include "engine/stage/profile.h"

const char *const policy_names[POLICY_COUNT + 1] = {
    [POLICY_STEADY] = "steady", [POLICY_IBAI] = "ibai",     [POLICY_BAI] = "bai",
    [POLICY_KUNGFU] = "kungfu", [POLICY_LIVELY] = "lively",
};

/* clang-format off */
#define STEADY_SETTINGS \
    .varies_attacks = true, \
    .holds_back = true, \
    .hands_over_safely = true, \
    .give_up = GIVE_UP_AT_LEASH, \
    .unused_ms = 3000, \
    .slot_loyalty_m = 1.5F, \
    .spacing_m = 1, \
    .height_tolerance_m = 2, \
    .target_hold_ms = 3000, \
    .target_loyalty_m = 2, \
    .crowding_m = 0.5F, \
    .threat_m = 20, \
    .threat_ms = 5000, \
    .leash_m = 40, \
    .head_start_ms = 2000, \
    .warning_lead_ms = 600
/* clang-format on */

static const struct policy_settings policies[POLICY_COUNT] = {
    [POLICY_KUNGFU] =
        {
            .max_attackers = 1, .turn_ms = 1, /* one swing each */
        },
    [POLICY_BAI] =
        {
            .square_cells = true,
            .melee_only = true,
        },
    [POLICY_IBAI] =
        {
            .deals_again = true,
            .ejects = true,
            .varies_attacks = true,
            .interrupts = INTERRUPT_EVERYONE,
            .give_up = GIVE_UP_AT_RING,
            .overload = MAX_CAPACITY,
        },
    [POLICY_STEADY] = {STEADY_SETTINGS, .turn_ms = 6000, .ring_hysteresis_m = 0.5F},
    [POLICY_LIVELY] =
        {
            STEADY_SETTINGS,
            .turn_ms = 3000,
            .ring_hysteresis_m = 2,
            .choose_by_distance = true,
            .real_widths = true,
            .nearby_cover = true,
            .prowl_ms = 2000,
            .hold_ground = true,
            .answer_blows = true,
            .stay_in_reach = true,
            .chase_runners = true,
            .usable_rights = true,
            .clear_shots = true,
            .threat_table = true,
            .home_first = true,
            .unreachable_ms = 8000,
            .search_last_seen = true,
            .fight_when_cornered = true,
        },
};

struct stage_profile stage_profile_defaults(enum policy policy)
{
    return (struct stage_profile){
        .policy = policy,
        .capacity = {10, 10},
        .radii = {3, 6, 9, 15},
        .pursuit_ms = 10000,
        .pursuit_dead_band_mps = 0.1F,
        .rejoin_ms = 3000,
        .swing_timeout_ms = 2000,
        .calm_ms = 5000,
        .dda =
            {
                .enabled = true,
                .dying_below = 0.3F,
                .ease_every_ms = 2000,
                .untouched_ms = 10000,
                .skill_gain = 0.25,
                .least_tempo = 0.4F,
                .most_tempo = 4,
                .step = {1, 2},
            },
        .director = DIRECTOR_DEFAULTS,
        .nav = {.search_steps = 2000},
        .settings = policies[policy],
    };
}

const struct policy_settings *policy_settings_for(const struct stage_profile *profile,
                                                  enum policy policy)
{
    return policy == profile->policy ? &profile->settings : &policies[policy];
}
