#include "cli/bench/recording.h"

#include <ringmaster_engine.h>
#include <stdlib.h>

#include "cli/bench/fight.h"
#include "cli/command.h"
#include "wire/arena.h"
#include "wire/framing.h"
#include "wire/transport.h"

#define PATIENCE_MS 30000

/* A transport between the SDK and the engine, which copies the bytes going each way. */
struct tap {
    struct transport transport;
    struct transport *engine;
    struct buffer sent, received;
    struct arena decoding;
    struct traffic *traffic;
    size_t actors;
};

static struct transport *engine_behind(struct transport *transport)
{
    return ((struct tap *)transport)->engine;
}

static enum dialling dial(struct transport *transport)
{
    return engine_behind(transport)->dial(engine_behind(transport));
}

static ptrdiff_t send_bytes(struct transport *transport, const uint8_t *bytes, size_t size)
{
    struct tap *tap = (struct tap *)transport;
    ptrdiff_t moved = tap->engine->send(tap->engine, bytes, size);
    return moved > 0 && !buffer_append(&tap->sent, bytes, (size_t)moved) ? -1 : moved;
}

static ptrdiff_t receive_bytes(struct transport *transport, uint8_t *bytes, size_t size)
{
    struct tap *tap = (struct tap *)transport;
    ptrdiff_t moved = tap->engine->receive(tap->engine, bytes, size);
    return moved > 0 && !buffer_append(&tap->received, bytes, (size_t)moved) ? -1 : moved;
}

static void wait_for_engine(struct transport *transport, bool has_output, int timeout_ms)
{
    engine_behind(transport)->wait(engine_behind(transport), has_output, timeout_ms);
}

static void hang_up(struct transport *transport)
{
    engine_behind(transport)->hang_up(engine_behind(transport));
}

/* The next whole message, decoded; or NULL. Its bytes last until the stream is next added to. */
static void *take_message(struct tap *tap, struct buffer *stream,
                          const ProtobufCMessageDescriptor *type, struct bytes *bytes)
{
    struct framed framed;
    if (framing_peek(buffer_front(stream), buffer_length(stream), MAX_MESSAGE_BYTES, &framed) !=
        FRAMING_WHOLE)
        return NULL;
    *bytes = (struct bytes){buffer_front(stream), framed.size};
    buffer_consume(stream, framed.size);
    return arena_decode(&tap->decoding, type, framed.body, framed.body_size);
}

static bool keep(struct track *track, struct bytes message)
{
    return track_add(track, message.start, message.size) || complain("out of memory");
}

static bool keep_request(struct tap *tap, const Pb__ClientMessage *message, struct bytes bytes)
{
    switch (message->body_case) {
    case PB__CLIENT_MESSAGE__BODY_HELLO:
        return keep(&tap->traffic->hello, bytes);
    case PB__CLIENT_MESSAGE__BODY_OPEN:
        return keep(&tap->traffic->opens, bytes);
    case PB__CLIENT_MESSAGE__BODY_FRAME:
        return message->frame->n_ids == tap->actors ? keep(&tap->traffic->requests, bytes)
                                                    : complain("an actor was left out of a frame");
    default:
        return true;
    }
}

static bool keep_reply(struct tap *tap, const Pb__ServerMessage *message, struct bytes bytes)
{
    switch (message->body_case) {
    case PB__SERVER_MESSAGE__BODY_ERROR:
        return complain("%s", message->error->message);
    case PB__SERVER_MESSAGE__BODY_ORDERS:
        return message->orders->n_skipped == 0
                   ? keep(&tap->traffic->replies, bytes)
                   : complain("%s", message->orders->skipped[0]->message);
    default:
        return true;
    }
}

static bool keep_what_passed(struct tap *tap)
{
    struct bytes bytes;
    const void *message;
    while ((message = take_message(tap, &tap->sent, &pb__client_message__descriptor, &bytes)))
        if (!keep_request(tap, message, bytes))
            return false;
    while ((message = take_message(tap, &tap->received, &pb__server_message__descriptor, &bytes)))
        if (!keep_reply(tap, message, bytes))
            return false;
    return true;
}

static bool play(struct tap *tap, rm_client *client, struct fight *fights, size_t frames)
{
    rm_pump(client);
    for (unsigned i = 0; i < RECORDED_FIGHTS; i++)
        if (!fight_open(&fights[i], client, i, tap->actors - 1))
            return complain("%s", rm_last_error(client));

    /* Each frame is answered before the next is sent, which keeps the tracks in order. */
    for (size_t i = 0; i < frames * RECORDED_FIGHTS; i++) {
        int64_t now_ms = (int64_t)(i / RECORDED_FIGHTS * 1000 / FRAMES_PER_SECOND);
        if (!fight_step(&fights[i % RECORDED_FIGHTS], now_ms) ||
            rm_flush(client, PATIENCE_MS) != RM_OK)
            return complain("%s", rm_last_error(client));
        if (!keep_what_passed(tap))
            return false;
    }
    return (track_length(&tap->traffic->opens) == RECORDED_FIGHTS &&
            track_length(&tap->traffic->replies) == frames * RECORDED_FIGHTS) ||
           complain("the fights were interrupted");
}

static bool tally(struct recording *recording, const struct fight *fights)
{
    for (size_t i = 0; i < RECORDED_FIGHTS; i++) {
        if (fights[i].swings == 0)
            return complain("nobody swung in fight %zu", i);
        if (fights[i].slotless > 0)
            return complain("an enemy had no place in fight %zu", i);
        recording->swings += fights[i].swings;
    }
    return true;
}

bool record_fights(struct recording *recording, size_t enemies, size_t frames)
{
    char error[256];
    rm_engine *engine =
        rm_engine_start(&(rm_engine_options)RM_INIT(rm_engine_options), error, sizeof error);
    if (!engine)
        return complain("%s", error);
    struct tap tap = {
        .transport = {.dial = dial,
                      .send = send_bytes,
                      .receive = receive_bytes,
                      .wait = wait_for_engine,
                      .hang_up = hang_up},
        .engine = (struct transport *)engine,
        .traffic = &recording->traffic,
        .actors = 1 + enemies,
    };
    rm_options options = RM_INIT(rm_options);
    options.engine = (rm_engine *)&tap;
    options.timeout_ms = PATIENCE_MS;
    rm_client *client = rm_connect(RM_IN_PROCESS, &options);
    struct fight *fights = calloc(RECORDED_FIGHTS, sizeof *fights);

    bool recorded = client && fights
                        ? play(&tap, client, fights, frames) && tally(recording, fights)
                        : complain("out of memory");
    free(fights);
    rm_disconnect(client);
    rm_engine_stop(engine);
    buffer_free(&tap.sent);
    buffer_free(&tap.received);
    arena_free(&tap.decoding);
    return recorded;
}
