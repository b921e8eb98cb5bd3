/* One message: decoding it, and sending it to its handler. */
#include "service/state.h"

/* In the units of a turn's budget, of which one is about what an actor costs a frame. */
#define EFFORT_PER_MESSAGE 8
#define BYTES_PER_EFFORT 32
#define DECODED_BYTES_PER_EFFORT 512

static bool handle_ping(struct call *call)
{
    Pb__Pong pong = PB__PONG__INIT;
    send_reply(call->connection, call->id, &REPLY(PONG, pong, &pong));
    return true;
}

static bool dispatch(struct call *call, const Pb__ClientMessage *message)
{
    switch (message->body_case) {
    case PB__CLIENT_MESSAGE__BODY_HELLO:
        return handle_hello(call, message->hello);
    case PB__CLIENT_MESSAGE__BODY_PING:
        return handle_ping(call);
    case PB__CLIENT_MESSAGE__BODY_OPEN:
        return handle_open(call, message->open);
    case PB__CLIENT_MESSAGE__BODY_FRAME:
        return handle_frame(call, message->frame);
    case PB__CLIENT_MESSAGE__BODY_CLOSE:
        return handle_close(call, message->close);
    case PB__CLIENT_MESSAGE__BODY_REPORT:
        return handle_report(call, message->report);
    case PB__CLIENT_MESSAGE__BODY_PREDICT:
        return handle_predict(call, message->predict);
    case PB__CLIENT_MESSAGE__BODY_GENERATE:
        return message->generate->wave_for != 0 ? handle_wave(call, message->generate)
                                                : handle_generate(call, message->generate);
    case PB__CLIENT_MESSAGE__BODY_PROFILE:
        return handle_profile(call, message->profile);
    case PB__CLIENT_MESSAGE__BODY_DECIDE:
        return handle_decide(call, message->decide);
    case PB__CLIENT_MESSAGE__BODY_ADMIN:
        return handle_admin(call, message->admin);
    default:
        return REFUSE(&call->refusal, MALFORMED, "body", "this server knows no such request");
    }
}

static bool refuse_undecoded(struct call *call)
{
    switch (call->service->decoding.failure) {
    case ARENA_OVER_LIMIT:
        return REFUSE(&call->refusal, TOO_LARGE, "", "the message needs over %d bytes to decode",
                      MAX_DECODED_BYTES);
    case ARENA_NO_MEMORY:
        return refuse_for_memory(&call->refusal);
    default:
        return REFUSE(&call->refusal, MALFORMED, "", "the bytes are not a ClientMessage");
    }
}

/* Refusing these would save nothing, and would cost the client its link or leave a fight open. */
static bool is_exempt_from_rate(const Pb__ClientMessage *message)
{
    return message->body_case == PB__CLIENT_MESSAGE__BODY_PING ||
           (message->body_case == PB__CLIENT_MESSAGE__BODY_CLOSE &&
            message->close->outcome == PB__OUTCOME__OUTCOME_ABANDONED);
}

/* A bucket that holds one second's requests. */
static bool check_rate(struct call *call)
{
    uint32_t rate = call->service->settings.max_rate;
    return rate_allows(&call->connection->requests, call->service->now_ms, rate, rate) ||
           REFUSE(&call->refusal, BUSY, "", "a connection may send %u requests a second", rate);
}

static const Pb__ClientMessage *decode(struct call *call, const struct framed *framed)
{
    struct service *service = call->service;
    const Pb__ClientMessage *message =
        read_usual_frame(&service->frame_room, framed->body, framed->body_size);
    if (message)
        return message;
    message = arena_decode(&service->decoding, &pb__client_message__descriptor, framed->body,
                           framed->body_size);
    call->effort += service->decoding.used / DECODED_BYTES_PER_EFFORT;
    if (message)
        arena_mask_nuls(&service->decoding);
    return message;
}

static bool answer(struct call *call, const struct framed *framed, enum arrival arrival)
{
    const Pb__ClientMessage *message = decode(call, framed);
    if (!message)
        return refuse_undecoded(call);
    call->id = message->request_id;
    if (call->connection->state == CONNECTION_NEW &&
        message->body_case != PB__CLIENT_MESSAGE__BODY_HELLO)
        return REFUSE(&call->refusal, OUT_OF_ORDER, "", "the first message must be Hello");
    if (arrival == JUST_ARRIVED && !is_exempt_from_rate(message) && !check_rate(call))
        return false;

    enum deferral deferral = defer_if_needed(call, message, framed, arrival != WAITED_FOR_RECORDS);
    if (deferral != NOT_DEFERRED)
        return deferral == DEFERRED;
    return dispatch(call, message);
}

/* Few calls are refused, so the room for a refusal's text, which comes last, is not cleared. */
static void begin_call(struct call *call, struct connection *connection, const struct job *loaded)
{
    memset(call, 0, offsetof(struct call, refusal.field));
    call->service = connection->service;
    call->connection = connection;
    call->loaded = loaded;
    call->refusal.field[0] = call->refusal.message[0] = '\0';
}

size_t handle_message(struct connection *connection, const struct framed *framed,
                      enum arrival arrival, const struct job *loaded)
{
    struct call call;
    begin_call(&call, connection, loaded);
    size_t reply_at = buffer_length(&connection->output);
    call.service->counts.requests += arrival == JUST_ARRIVED;
    if (!answer(&call, framed, arrival)) {
        send_refusal(connection, call.id, &call.refusal);
        bool is_turned_away =
            connection->state == CONNECTION_NEW && call.refusal.code == REFUSED_BUSY;
        if (is_turned_away || call.refusal.code == REFUSED_UNAUTHENTICATED)
            connection->state = CONNECTION_BROKEN;
    }
    if (call.answered && is_recorded(call.service, call.answered))
        record_exchange(&call, framed, reply_at);
    return call.effort + EFFORT_PER_MESSAGE + framed->size / BYTES_PER_EFFORT;
}
