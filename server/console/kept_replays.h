/* Replays that are kept between requests, so that each goes on where the last left off. Only
 * LANE_RECORDINGS's work touches them, so they need no lock. */
#pragma once

#include "console/state.h"
#include "console/survey.h"

/* How far back the page's timeline looks. */
#define TIMELINE_MS 10000

struct kept_replay {
    struct recording_file file;
    uint64_t encounter; /* or 0 for all */
    struct replay *replay;
    struct problem problem;
    enum replay_step step; /* the latest */
    struct survey survey;
    struct frame_store *frames; /* both stay empty in a replay of all */
    struct timeline *timeline;

    size_t bytes;
    uint64_t used_ms;
    bool is_awaited; /* a request has yet to get what it wanted of it */
    struct kept_replay *prev, *next;
};

/* A frame's index or a time. The other is left as in THE_END. */
struct moment {
    size_t index;
    game_ms time;
};

#define THE_END ((struct moment){SIZE_MAX, INT64_MAX})

/* On the loop, before a task that will take one. False when out of memory. */
bool kept_replays_prepare(struct console *console);

/* The furthest on that has not forgotten the moment, or else a new one. NULL after refusing the
 * inquiry. Put it back before the task's turn ends. */
struct kept_replay *kept_replay_take(struct inquiry *inquiry, const struct recording_file *file,
                                     uint64_t encounter, struct moment wanted);
void kept_replay_put_back(struct console *console, struct kept_replay *kept, bool is_awaited);

/* A window still shows these, so they should stay. */
void kept_replays_renew(struct console *console, const struct recording_file *file,
                        uint64_t encounter);

/* Plays one record, which must not be past the end. */
void kept_replay_step(struct kept_replay *kept);
bool kept_replay_has_ended(const struct kept_replay *kept);
