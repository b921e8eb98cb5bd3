/* The arena's figures. docs/arena.md defines them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Each figure, and how its seeds combine: rates and shares by their mean, the rest by the worst. */
#define FIGURES(X)                        \
    X(swings, LEAST)                      \
    X(cancelled_swings, MOST)             \
    X(cancelled_percent, MEAN)            \
    X(hits_per_s, MEAN)                   \
    X(peak_grid_load, MOST)               \
    X(peak_attack_load, MOST)             \
    X(frames_over_capacity, MOST)         \
    X(cooldown_violations, MOST)          \
    X(slot_changes_per_s, MEAN)           \
    X(target_switches_per_s, MEAN)        \
    X(never_attacked, MOST)               \
    X(longest_wait_s, MOST)               \
    X(longest_motionless_s, MOST)         \
    X(longest_idle_in_reach_s, MOST)      \
    X(holders_out_of_reach_percent, MEAN) \
    X(shots_crossing_percent, MEAN)       \
    X(overlap, MEAN)                      \
    X(steps_into_walls, MOST)             \
    X(brain_states, LEAST)                \
    X(resumes, LEAST)

struct scores {
#define X(name, combined) double name;
    FIGURES(X)
#undef X
};

/* `seeds` is how many seeds have been added to `total` already. */
void scores_add(struct scores *total, size_t seeds, const struct scores *scores);
struct json_t *scores_as_json(const struct scores *scores);
bool scores_print(const struct scores *scores, bool as_json);
