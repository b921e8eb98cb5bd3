/* The frames that a replay has played, packed in memory. The engine cannot run backwards or be
 * copied, so this is what spares a seek the whole replay. Frames are counted from 0. */
#pragma once

#include "engine/view.h"

struct frame_store;

struct stored_frame {
    const struct encounter_view *view;
    const struct grid *map; /* or NULL; the same pointer for as long as the map is the same */
    bool differs;
};

/* Frames from `first` up to but not including `end`. */
struct frame_range {
    size_t first, end;
    game_ms first_ms, last_ms; /* unless it is empty */
};

struct frame_store *frame_store_new(void);
void frame_store_free(struct frame_store *store);

/* A map may be large, so it is compared with the last only if the rules or its cells have changed.
 * False when out of memory, and then no more may be added. */
bool frame_store_add(struct frame_store *store, struct stored_frame frame, bool cells_changed);

struct frame_range frame_store_range(const struct frame_store *store);
size_t frame_store_bytes(const struct frame_store *store);

/* Forgets some of the oldest, if there are enough for that. */
bool frame_store_can_shed(const struct frame_store *store);
void frame_store_shed(struct frame_store *store);

/* The last that is no later than the time, or else the first. */
size_t frame_store_index_at(const struct frame_store *store, game_ms time);

/* Visits `count` frames, which must be in range, for as long as the visitor returns true. Each
 * view lasts for its visit. False when out of memory. */
bool frame_store_visit(const struct frame_store *store, size_t first, size_t count,
                       bool (*visit)(void *context, struct stored_frame frame), void *context);
