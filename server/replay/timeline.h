/* Every role that an encounter's enemies have had, and every swing, as spans of game time. Swings
 * come from the recorded events, so one that began and ended between two frames is there too. */
#pragma once

#include "engine/view.h"

struct timeline;

struct span {
    struct rulebook *rules; /* kept for the type and the attack */
    const struct enemy_type *type;
    const struct attack *attack; /* NULL for a role */
    game_ms from, to;
    uint32_t enemy;
    uint32_t frame, last_frame; /* the numbers of those that began it and ended it */
    enum role role;
};

struct timeline *timeline_new(void);
void timeline_free(struct timeline *timeline);

/* For each frame, in this order. The second takes a NULL timeline. The third reads the view that
 * the frame left, and is false if memory has run out since the first. */
void timeline_begin_frame(struct timeline *timeline, const struct encounter_view *view);
void timeline_note_swing(struct timeline *timeline, const struct encounter_view *view,
                         const struct enemy_view *enemy, const struct attack *attack,
                         game_ms began);
bool timeline_end_frame(struct timeline *timeline, const struct encounter_view *view);

/* Visits the spans that lasted until `since` or later, and were known by that frame. Each enemy's
 * roles come in order, and so do its swings. */
void timeline_visit(const struct timeline *timeline, game_ms since, uint32_t frame,
                    void (*visit)(void *context, const struct span *span), void *context);

/* Forgets the spans that ended before the time, and any excess of those before the frame. */
void timeline_forget_before(struct timeline *timeline, game_ms time, uint32_t frame);
size_t timeline_bytes(const struct timeline *timeline);
