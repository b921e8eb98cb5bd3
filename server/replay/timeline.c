#include "replay/timeline.h"

#define HASH_NONFATAL_OOM 1
#include <stdlib.h>
#include <uthash.h>

#include "engine/numbers.h"
#include "wire/buffer.h"

/* From before the frames that are kept. This bounds those of a game whose clock stands still. */
#define MAX_EARLIER_SPANS 100000

/* An enemy's spans that go on. One that has no `rules` is not in use. */
struct lane {
    uint32_t enemy;
    struct span role, swing;
    bool is_present;
    UT_hash_handle hh;
};

struct timeline {
    struct lane *lanes;
    struct buffer ended; /* spans, in the order in which they ended */
    game_ms now;
    uint32_t frame;
    bool out_of_memory;
};

static const struct span *ended_spans(const struct timeline *timeline, size_t *count)
{
    *count = buffer_length(&timeline->ended) / sizeof(struct span);
    return (const struct span *)buffer_front(&timeline->ended);
}

static void forget_oldest(struct timeline *timeline)
{
    rulebook_release(((struct span *)buffer_front(&timeline->ended))->rules);
    buffer_consume(&timeline->ended, sizeof(struct span));
}

static void end_span(struct timeline *timeline, struct span *span)
{
    if (!span->rules)
        return;
    span->to = timeline->now;
    span->last_frame = timeline->frame;
    if (!buffer_append(&timeline->ended, span, sizeof *span)) {
        timeline->out_of_memory = true;
        rulebook_release(span->rules);
    }
    span->rules = NULL;
}

static struct span begin_span(const struct timeline *timeline, const struct encounter_view *view,
                              const struct enemy_view *enemy, game_ms from)
{
    return (struct span){.rules = rulebook_retain(view->rules),
                         .type = enemy->type,
                         .from = from,
                         .enemy = enemy->order.id,
                         .frame = timeline->frame,
                         .role = enemy->order.role};
}

static struct lane *lane_of(struct timeline *timeline, uint32_t enemy)
{
    struct lane *lane;
    HASH_FIND(hh, timeline->lanes, &enemy, sizeof enemy, lane);
    if (lane)
        return lane;
    if ((lane = calloc(1, sizeof *lane))) {
        lane->enemy = enemy;
        HASH_ADD(hh, timeline->lanes, enemy, sizeof enemy, lane);
    }
    if (lane && lane->hh.tbl)
        return lane;
    free(lane);
    timeline->out_of_memory = true;
    return NULL;
}

void timeline_begin_frame(struct timeline *timeline, const struct encounter_view *view)
{
    timeline->now = view->now;
    timeline->frame = view->frame;
}

void timeline_note_swing(struct timeline *timeline, const struct encounter_view *view,
                         const struct enemy_view *enemy, const struct attack *attack, game_ms began)
{
    struct lane *lane = timeline ? lane_of(timeline, enemy->order.id) : NULL;
    if (!lane)
        return;
    end_span(timeline, &lane->swing);
    lane->swing = begin_span(timeline, view, enemy, began);
    lane->swing.attack = attack;
}

static void note_enemy(struct timeline *timeline, struct lane *lane,
                       const struct encounter_view *view, const struct enemy_view *enemy)
{
    const struct enemy_order *order = &enemy->order;
    bool has_right = order->role == ROLE_ATTACK; /* Only a right says when it began. */
    lane->is_present = true;
    if (order->role != lane->role.role || (has_right && order->since != lane->role.from))
        end_span(timeline, &lane->role);
    if (!lane->role.rules)
        lane->role = begin_span(timeline, view, enemy, has_right ? order->since : timeline->now);

    if (!enemy->swing.under_way)
        end_span(timeline, &lane->swing);
    else if (!lane->swing.rules) /* it began before the recording did */
        timeline_note_swing(timeline, view, enemy, enemy->swing.attack, enemy->swing.started_at);
}

static void end_absent_lanes(struct timeline *timeline)
{
    struct lane *lane, *next;
    HASH_ITER (hh, timeline->lanes, lane, next) {
        if (lane->is_present) {
            lane->is_present = false;
            continue;
        }
        end_span(timeline, &lane->role);
        end_span(timeline, &lane->swing);
        HASH_DELETE(hh, timeline->lanes, lane);
        free(lane);
    }
}

bool timeline_end_frame(struct timeline *timeline, const struct encounter_view *view)
{
    for (size_t i = 0; i < view->enemy_count; i++) {
        const struct enemy_view *enemy = &view->enemies[i];
        struct lane *lane = enemy->is_asleep ? NULL : lane_of(timeline, enemy->order.id);
        if (lane)
            note_enemy(timeline, lane, view, enemy);
    }
    end_absent_lanes(timeline);
    return !timeline->out_of_memory;
}

void timeline_visit(const struct timeline *timeline, game_ms since, uint32_t frame,
                    void (*visit)(void *context, const struct span *span), void *context)
{
    size_t count;
    const struct span *ended = ended_spans(timeline, &count);
    for (size_t i = 0; i < count; i++)
        if (ended[i].to >= since && ended[i].frame <= frame)
            visit(context, &ended[i]);
    for (const struct lane *lane = timeline->lanes; lane; lane = lane->hh.next) {
        struct span going_on[] = {lane->role, lane->swing};
        for (size_t i = 0; i < COUNT_OF(going_on); i++) {
            going_on[i].to = timeline->now;
            if (going_on[i].rules && going_on[i].frame <= frame)
                visit(context, &going_on[i]);
        }
    }
}

void timeline_forget_before(struct timeline *timeline, game_ms time, uint32_t frame)
{
    size_t count;
    const struct span *ended = ended_spans(timeline, &count);
    for (size_t i = 0; i < count; i++) {
        size_t later = i + MAX_EARLIER_SPANS;
        if (ended[i].to >= time && (later >= count || ended[later].last_frame >= frame))
            break;
        forget_oldest(timeline);
    }
}

size_t timeline_bytes(const struct timeline *timeline)
{
    return buffer_length(&timeline->ended) + HASH_COUNT(timeline->lanes) * sizeof(struct lane);
}

struct timeline *timeline_new(void)
{
    return calloc(1, sizeof(struct timeline));
}

void timeline_free(struct timeline *timeline)
{
    if (!timeline)
        return;
    end_absent_lanes(timeline);
    while (buffer_length(&timeline->ended) > 0)
        forget_oldest(timeline);
    buffer_free(&timeline->ended);
    free(timeline);
}
