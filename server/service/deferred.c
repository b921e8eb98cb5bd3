/* A message that brings named players waits for their records, and the encounter's later messages
 * wait behind it. So orders never depend on how quickly the store answered, unless it is so slow
 * that the fight goes on with defaults. */
#include "service/state.h"

#include <stdlib.h>

#define MAX_DEFERRED_BYTES ((size_t)4 << 20)

static uint64_t encounter_of(const Pb__ClientMessage *message)
{
    switch (message->body_case) {
    case PB__CLIENT_MESSAGE__BODY_OPEN:
        return message->open->encounter;
    case PB__CLIENT_MESSAGE__BODY_FRAME:
        return message->frame->encounter;
    case PB__CLIENT_MESSAGE__BODY_CLOSE:
        return message->close->encounter;
    case PB__CLIENT_MESSAGE__BODY_GENERATE:
        return message->generate->wave_for;
    default:
        return 0;
    }
}

struct names {
    const char *list[MAX_PLAYERS];
    size_t count;
};

static void note_name(const struct call *call, struct names *names, const Pb__Player *player)
{
    if (names->count < MAX_PLAYERS && !(player->standing && may_state_standings(call)) &&
        !name_fault(player->name, strlen(player->name), LABEL_SIZE) &&
        may_reach(call, player->name))
        names->list[names->count++] = player->name;
}

static void find_names(const struct call *call, struct names *names,
                       const Pb__ClientMessage *message)
{
    names->count = 0;
    if (message->body_case == PB__CLIENT_MESSAGE__BODY_OPEN)
        for (size_t i = 0; i < message->open->n_players; i++)
            note_name(call, names, message->open->players[i]);
    if (message->body_case == PB__CLIENT_MESSAGE__BODY_FRAME)
        for (size_t i = 0; i < message->frame->n_events; i++)
            if (message->frame->events[i]->kind_case == PB__EVENT__KIND_JOIN)
                note_name(call, names, message->frame->events[i]->join);
}

/* NULL if the records cannot be asked for now. */
static struct deferred *start_deferring(struct call *call, uint64_t encounter,
                                        const struct names *names)
{
    struct pending_job *pending = pending_new_load(call, names->count);
    if (!pending)
        return NULL;
    struct deferred *deferred = calloc(1, sizeof *deferred);
    if (deferred) {
        *deferred = (struct deferred){
            .encounter = encounter, .pending = pending, .since_ms = call->service->now_ms};
        HASH_ADD(hh, call->connection->waiting, encounter, sizeof encounter, deferred);
    }
    if (!deferred || !deferred->hh.tbl) {
        free(deferred);
        pending_free(pending);
        return NULL;
    }
    for (size_t i = 0; i < names->count; i++)
        name_copy(pending->job.fight.players[i].name, LABEL_SIZE, names->list[i]);
    pending->job.fight.player_count = names->count;
    pending->deferred = deferred;
    if (pending_send_if(call, true, pending))
        return deferred;
    HASH_DELETE(hh, call->connection->waiting, deferred);
    free(deferred);
    return NULL;
}

static bool keep_message(struct call *call, struct deferred *deferred, const struct framed *framed)
{
    struct connection *connection = call->connection;
    const uint8_t *start = framed->body + framed->body_size - framed->size;
    if (connection->deferred_bytes + framed->size > MAX_DEFERRED_BYTES)
        return REFUSE(&call->refusal, BUSY, "", "too many messages are waiting for the store");
    if (!buffer_append(&deferred->messages, start, framed->size))
        return refuse_for_memory(&call->refusal);
    connection->deferred_bytes += framed->size;
    return true;
}

static void stop_waiting(struct connection *connection, struct deferred *deferred)
{
    HASH_DELETE(hh, connection->waiting, deferred);
    deferred->pending->deferred = NULL;
    deferred->pending = NULL;
}

enum deferral defer_if_needed(struct call *call, const Pb__ClientMessage *message,
                              const struct framed *framed, bool may_start)
{
    uint64_t encounter = encounter_of(message);
    struct deferred *deferred;
    HASH_FIND(hh, call->connection->waiting, &encounter, sizeof encounter, deferred);
    if (deferred)
        return keep_message(call, deferred, framed) ? DEFERRED : DEFERRAL_REFUSED;

    struct names names;
    find_names(call, &names, message);
    if (may_start && call->connection->state < CONNECTION_BROKEN && encounter != 0 &&
        names.count > 0)
        deferred = start_deferring(call, encounter, &names);
    if (!deferred)
        return NOT_DEFERRED;
    if (keep_message(call, deferred, framed))
        return DEFERRED;
    stop_waiting(call->connection, deferred);
    free(deferred);
    return NOT_DEFERRED;
}

/* The messages are answered in the connection's next turns. */
void release_deferred(struct connection *connection, struct deferred *deferred)
{
    stop_waiting(connection, deferred);
    /* A released message that was deferred again goes before the rest of its encounter's. */
    if (connection->released && connection->released->encounter == deferred->encounter)
        DL_PREPEND(connection->released, deferred);
    else
        DL_APPEND(connection->released, deferred);
    mark_for_flush(connection);
}

void discard_released(struct connection *connection)
{
    struct deferred *deferred = connection->released;
    DL_DELETE(connection->released, deferred);
    connection->deferred_bytes -= buffer_length(&deferred->messages);
    if (deferred->pending)
        pending_free(deferred->pending);
    buffer_free(&deferred->messages);
    free(deferred);
}

size_t answer_released_message(struct connection *connection)
{
    struct deferred *deferred = connection->released;
    struct framed framed;
    framing_peek(buffer_front(&deferred->messages), buffer_length(&deferred->messages),
                 MAX_MESSAGE_BYTES, &framed);
    connection->deferred_bytes -= framed.size;
    size_t effort = deferred->begun
                        ? handle_message(connection, &framed, WAITED_BEHIND, NULL)
                        : handle_message(connection, &framed, WAITED_FOR_RECORDS,
                                         deferred->pending ? &deferred->pending->job : NULL);
    deferred->begun = true;
    buffer_consume(&deferred->messages, framed.size);
    if (buffer_length(&deferred->messages) == 0)
        discard_released(connection);
    return effort;
}

struct standing loaded_standing(const struct call *call, const char *player)
{
    for (size_t i = 0; call->loaded && i < call->loaded->fight.player_count; i++)
        if (strcmp(call->loaded->fight.players[i].name, player) == 0)
            return call->loaded->standings[i];
    return (struct standing){0};
}

size_t list_standings(const struct call *call, struct standing_list *standings)
{
    size_t count = call->loaded ? call->loaded->fight.player_count : 0;
    for (size_t i = 0; i < count; i++) {
        Pb__Standing *standing = standings->list[i] = &standings->encoded[i];
        pb__standing__init(standing);
        standing->player = call->loaded->fight.players[i].name;
        standing->pinned = call->loaded->standings[i].pinned;
        standing->skill = call->loaded->standings[i].skill;
    }
    return count;
}
