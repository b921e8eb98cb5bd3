/* A frame: its place in the sequence, then its events, then its columns. */
#include "service/state.h"

#include <inttypes.h>

#include "engine/reload.h"
#include "engine/stage/events.h"

#define CELLS_PER_EFFORT 2

#define CACHE_LINE_BYTES 64
#define MOST_PREFETCHED_BYTES 8192

static bool check_sequence(struct refusal *refusal, const struct stage *stage,
                           const Pb__Frame *frame)
{
    if (frame->number != stage->frame + 1 || frame->number == 0)
        return REFUSE(refusal, OUT_OF_ORDER, "number", "frame %u came where %u was due",
                      frame->number, stage->frame + 1);
    if (!check_time(refusal, "time_ms", frame->time_ms))
        return false;
    if (frame->time_ms < stage->now)
        return REFUSE(refusal, OUT_OF_ORDER, "time_ms",
                      "game time ran backwards, from %" PRId64 " to %" PRId64, stage->now,
                      frame->time_ms);
    if (frame->orders_applied < stage->acknowledged || frame->orders_applied > stage->frame)
        return REFUSE(refusal, OUT_OF_ORDER, "orders_applied",
                      "orders_applied is %u, and must be from %u to %u", frame->orders_applied,
                      stage->acknowledged, stage->frame);
    return true;
}

static bool check_column(struct refusal *refusal, const char *field, size_t length, size_t ids)
{
    return length == 0 || length == ids ||
           REFUSE(refusal, INVALID, field, "%s has %zu values for %zu ids", field, length, ids);
}

static bool check_columns(struct refusal *refusal, const Pb__Frame *frame)
{
    if (frame->n_ids > MAX_FRAME_ACTORS)
        return REFUSE(refusal, INVALID, "ids", "a frame has at most %d ids", MAX_FRAME_ACTORS);
    if (frame->n_x != frame->n_y)
        return REFUSE(refusal, INVALID, "y", "y has %zu values where x has %zu", frame->n_y,
                      frame->n_x);
    return check_column(refusal, "x", frame->n_x, frame->n_ids) &&
           check_column(refusal, "height", frame->n_height, frame->n_ids) &&
           check_column(refusal, "facing", frame->n_facing, frame->n_ids) &&
           check_column(refusal, "health", frame->n_health, frame->n_ids);
}

static bool check_row(struct refusal *refusal, const Pb__Frame *frame, size_t row)
{
    return (!frame->n_x || (check_coordinate(refusal, "x", frame->x[row]) &&
                            check_coordinate(refusal, "y", frame->y[row]))) &&
           (!frame->n_height || check_coordinate(refusal, "height", frame->height[row])) &&
           (!frame->n_facing || check_coordinate(refusal, "facing", frame->facing[row])) &&
           (!frame->n_health || check_amount(refusal, "health", frame->health[row]));
}

/* Rows mostly come in the order of their ids, so the enemy after the last is tried first. */
static struct enemy *find_enemy(const struct stage *stage, uint32_t id, size_t *next)
{
    bool guessed = *next < stage->enemy_count && stage->enemies[*next].id == id;
    struct enemy *enemy = guessed ? &stage->enemies[*next] : stage_enemy(stage, id);
    if (enemy)
        *next = (size_t)(enemy - stage->enemies) + 1;
    return enemy;
}

static bool apply_row(struct call *call, struct stage *stage, const Pb__Frame *frame, size_t row,
                      size_t *next)
{
    uint32_t id = frame->ids[row];
    struct enemy *enemy = find_enemy(stage, id, next);
    struct player *player = enemy ? NULL : stage_player(stage, id);
    if (!enemy && !player)
        return excuse_absence(call, stage, "", id, "player or enemy");
    call->refusal.actor = id;
    if (!check_row(&call->refusal, frame, row))
        return false;

    struct body *body = enemy ? &enemy->body : &player->body;
    if (frame->n_x)
        body->position = (struct vec2){frame->x[row], frame->y[row]};
    if (frame->n_height)
        body->height = frame->height[row];
    if (frame->n_facing)
        body->facing = frame->facing[row];
    if (frame->n_health && enemy)
        stage_set_enemy_health(stage, enemy, frame->health[row]);
    else if (frame->n_health)
        stage_set_player_health(stage, player, frame->health[row]);
    return true;
}

static void prefetch(const void *start, size_t size)
{
    for (size_t at = 0; at < size && at < MOST_PREFETCHED_BYTES; at += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + at);
}

/* Thousands of encounters do not fit in the cache. So the next one's memory is fetched while this
 * one is decided. */
static void prefetch_session(const struct session *next)
{
    if (!next)
        return;
    const struct stage *stage = &next->encounter.stage;
    prefetch(stage->enemies, stage->enemy_count * sizeof *stage->enemies);
    prefetch(stage->players, stage->player_count * sizeof *stage->players);
    prefetch(stage->line, stage->enemy_count * sizeof *stage->line);
    prefetch(next->encounter.participants, stage->player_count * sizeof(struct participant));
    if (next->hh.next)
        prefetch(next->hh.next, sizeof *next);
}

bool handle_frame(struct call *call, const Pb__Frame *frame)
{
    struct session *session = open_session_for(call, frame->encounter);
    if (!session)
        return false;
    struct encounter *encounter = &session->encounter;
    if (!check_sequence(&call->refusal, &encounter->stage, frame) ||
        !check_columns(&call->refusal, frame))
        return false;

    call->service->turns.count = 0;
    arena_reset(&call->service->encoding);
    encounter_begin_frame(encounter, frame->time_ms, frame->orders_applied);
    if (encounter->rules != call->service->rules)
        encounter_adopt(encounter, call->service->rules);
    for (size_t i = 0; i < frame->n_events; i++)
        if (!apply_event(call, encounter, frame->events[i]))
            skip_part(call, "events", i);
    for (size_t i = 0, next = 0; i < frame->n_ids; i++)
        if (!apply_row(call, &encounter->stage, frame, i, &next))
            skip_part(call, "ids", i);
    prefetch_session(call->connection->expected);
    take_turns(call->service, encounter);
    int searched =
        encounter_end_frame(encounter) + (int)call->service->turns.count * CELLS_PER_TURN;
    call->effort += (size_t)searched / CELLS_PER_EFFORT;
    if (!charge_session(call, session)) {
        end_session(call->connection, session);
        return false;
    }
    send_orders(call, session, asks_to_resume(call, session));
    call->answered = session;
    call->service->counts.frames++;
    return true;
}
