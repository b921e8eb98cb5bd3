#include "cli/bench/recording.h"

#include <ringmaster_engine.h>
#include <stdlib.h>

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
    const struct fight_plan *plan;
    struct recording *recording;
    bool sent_regular_frame; /* and not an interim one, last time */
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

static bool keep_frame(struct tap *tap, const Pb__Frame *frame, struct bytes bytes)
{
    tap->sent_regular_frame = !frame->interim;
    if (!frame->interim && frame->n_ids != heroes_in(tap->plan) + tap->plan->foes)
        return complain("an actor was left out of a frame");
    return keep(&tap->recording->traffic.requests, bytes) &&
           (frame->interim || keep(&tap->recording->regular_frames, bytes));
}

static bool keep_orders(struct tap *tap, const Pb__Orders *orders, struct bytes bytes)
{
    if (orders->n_skipped > 0)
        return complain("%s", orders->skipped[0]->message);
    return keep(&tap->recording->traffic.replies, bytes) &&
           (!tap->sent_regular_frame || keep(&tap->recording->regular_replies, bytes));
}

static bool keep_request(struct tap *tap, const Pb__ClientMessage *message, struct bytes bytes)
{
    switch (message->body_case) {
    case PB__CLIENT_MESSAGE__BODY_HELLO:
        return keep(&tap->recording->traffic.hello, bytes);
    case PB__CLIENT_MESSAGE__BODY_OPEN:
        return keep(&tap->recording->traffic.opens, bytes);
    case PB__CLIENT_MESSAGE__BODY_FRAME:
        return keep_frame(tap, message->frame, bytes);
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
        return keep_orders(tap, message->orders, bytes);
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

/* A step that sent nothing gets an empty message each way. */
static bool end_step(struct traffic *traffic, size_t steps_before)
{
    if (track_length(&traffic->requests) == steps_before &&
        !(keep(&traffic->requests, (struct bytes){0}) &&
          keep(&traffic->replies, (struct bytes){0})))
        return false;
    return (track_length(&traffic->requests) == steps_before + 1 &&
            track_length(&traffic->replies) == steps_before + 1) ||
           complain("a step did not make one frame and one reply");
}

/* The fights open one after another over an interval, which spreads their regular frames. */
static size_t first_step_of(const struct tap *tap, size_t fight)
{
    size_t steps_per_interval = tap->plan->steps_per_second * tap->plan->frame_interval_ms / 1000;
    return fight * steps_per_interval / tap->recording->traffic.fights;
}

static bool play(struct tap *tap, rm_client *client, struct fight *fights, size_t seconds)
{
    struct traffic *traffic = &tap->recording->traffic;
    rm_pump(client);
    for (unsigned i = 0; i < traffic->fights; i++)
        if (!fight_open(&fights[i], tap->plan, client, i))
            return complain("%s", rm_last_error(client));

    /* Each frame is answered before the next is sent, which keeps the tracks in order. */
    for (size_t i = 0; i < seconds * traffic->steps_per_second * traffic->fights; i++) {
        size_t step = i / traffic->fights, fight = i % traffic->fights;
        if (step >= first_step_of(tap, fight) &&
            (!fight_step(&fights[fight]) || rm_flush(client, PATIENCE_MS) != RM_OK))
            return complain("%s", rm_last_error(client));
        if (!keep_what_passed(tap) || !end_step(traffic, i))
            return false;
    }
    return track_length(&traffic->opens) == traffic->fights ||
           complain("the fights were interrupted");
}

static bool tally(struct recording *recording, const struct fight *fights)
{
    for (size_t i = 0; i < recording->traffic.fights; i++) {
        if (!fight_was_busy(&fights[i]))
            return false;
        recording->swings += fights[i].swings;
    }
    return true;
}

bool record_traffic(struct recording *recording, const struct fight_plan *plan, const char *rules,
                    size_t fight_count, size_t seconds)
{
    recording->traffic.fights = fight_count;
    recording->traffic.steps_per_second = plan->steps_per_second;
    char error[256];
    const rm_engine_options engine_options = {.size = sizeof engine_options, .rules = rules};
    rm_engine *engine = rm_engine_start(&engine_options, error, sizeof error);
    if (!engine)
        return complain("%s", error);
    struct tap tap = {
        .transport = {.dial = dial,
                      .send = send_bytes,
                      .receive = receive_bytes,
                      .wait = wait_for_engine,
                      .hang_up = hang_up},
        .engine = (struct transport *)engine,
        .plan = plan,
        .recording = recording,
    };
    rm_options options = RM_INIT(rm_options);
    options.engine = (rm_engine *)&tap;
    options.timeout_ms = PATIENCE_MS;
    options.frame_interval_ms = plan->frame_interval_ms;
    rm_client *client = rm_connect(RM_IN_PROCESS, &options);
    struct fight *fights = calloc(fight_count, sizeof *fights);

    bool recorded = client && fights
                        ? play(&tap, client, fights, seconds) && tally(recording, fights)
                        : complain("out of memory");
    free(fights);
    rm_disconnect(client);
    rm_engine_stop(engine);
    buffer_free(&tap.sent);
    buffer_free(&tap.received);
    arena_free(&tap.decoding);
    return recorded;
}

void recording_free(struct recording *recording)
{
    traffic_free(&recording->traffic);
    track_free(&recording->regular_frames);
    track_free(&recording->regular_replies);
}
