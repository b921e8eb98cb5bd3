/* Gives each enemy of an encounter the way to where it has been sent, within a budget per frame. */
#pragma once

#include "engine/brain/agent.h"
#include "engine/nav/probe.h"
#include "engine/nav/route.h"
#include "engine/nav/terrain.h"
#include "engine/rulebook.h"

/* An enemy's attempt to attack a target that it has no way to, or none that is known yet. */
struct firing {
    bool is_on;
    bool has_no_way; /* for certain */
    bool has_spot;
    target_index target;
    struct vec2 spot;
    game_ms sought_since;
    game_ms failed_until; /* it found no spot, and does not look again before */
};

/* One enemy's way. Zeroed is ready. */
struct path {
    struct route route;
    struct vec2 goal; /* that the route was made for */
    bool halts;
    bool hunts; /* the route is the hunter's */
    struct hunter hunter;
    bool has_glanced; /* a glance (see ways.c) has found it in no small room, for this trip */
    int pocket_steps; /* if it was shut in when it last had an answer, what showing that took */
    bool awaits_route;
    game_ms awaited_since;
    game_ms asks_at; /* while it lacks a slot: when it next asks why */
    game_ms looks_at;
    bool is_cramped; /* there may be a way to that target, but none to a slot that would do */
    target_index cramped_target;
    struct vec2 cramped_around;
    struct firing firing;
};

/* One search at a time runs to its end, so that many askers cannot starve each other. */
struct shared_search {
    target_index target; /* whom it leads to; NOBODY for posts and homes */
    struct mover_kind kind;
    struct approaches goals; /* for the last trip that asked, which was to `goals_around` */
    struct vec2 goals_around;
    bool knows_goals;
    struct search search;
    struct cell goal_cell; /* of the trip that the search was started for */
    bool current;          /* with the map */
    uint32_t asker;        /* who is waiting for it, or 0 */
    uint32_t asked_in;
    struct probe probe; /* from an asker's side */
    bool probes_for_asker;
    game_ms searched_at, probed_at; /* when each was last of use */
};

/* The search for a firing spot, which also serves one asker at a time. */
struct spot_search {
    struct search search;
    struct spot_question {
        struct cell target;
        float radius_m, nearest_m, longest_m;
    } question;
    uint32_t asker, asked_in;
    game_ms searched_at;
    target_index target;
    int steps_left;
    enum merit {
        MERIT_NONE,
        MERIT_TAKEN,    /* by another enemy */
        MERIT_MARGINAL, /* at the edge of a reach */
        MERIT_FAIR,     /* but too far off for its shorter missiles */
        MERIT_GOOD,
    } merit; /* of the best so far */
    struct vec2 best;
    bool has_failed; /* on the map as it is now */
};

/* Zeroed, and given a grid, is ready. */
struct navigator {
    struct terrain terrain;
    struct named_map source; /* that the terrain was made from, if it has `users` */
    struct shared_search *searches;
    size_t search_count, search_capacity;
    size_t resumes_at;   /* 1 more than the index of the first enemy that the last frame left out */
    struct probe glance; /* a short one, which ends within a frame */
    struct spot_search spots;
    uint32_t changed_in; /* the last frame in which cells changed */
};

/* Before the brains think: if cells have changed, drops the routes and searches made before. */
void navigator_notice_changes(struct navigator *navigator, struct stage *stage);

/* For an enemy that has been off the stage since this frame. */
void navigator_catch_up(const struct navigator *navigator, const struct stage *stage,
                        struct enemy *enemy, uint32_t first_missed);

/* Whether the last survey left a search, or some enemies, for the next. */
bool navigator_is_busy(const struct navigator *navigator, const struct stage *stage);

/* After stage_allocate. */
void navigate(struct navigator *navigator, struct stage *stage);

/* Frees the large searches that nobody has needed for a while, and the trails of ended hunts. */
void navigator_tidy(struct navigator *navigator, const struct stage *stage);
void navigator_tidy_path(const struct enemy *enemy);
void navigator_free(struct navigator *navigator);
