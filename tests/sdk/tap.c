#include "sdk/tap.h"

static struct transport *engine_of(struct transport *transport)
{
    return ((struct tap *)transport)->engine;
}

static enum dialling dial(struct transport *transport)
{
    return engine_of(transport)->dial(engine_of(transport));
}

static void overhear(struct tap *tap, const struct framed *framed)
{
    struct arena arena = {0};
    const Pb__ClientMessage *message =
        arena_decode(&arena, &pb__client_message__descriptor, framed->body, framed->body_size);
    tap->reports += message->body_case == PB__CLIENT_MESSAGE__BODY_REPORT;
    tap->closes += message->body_case == PB__CLIENT_MESSAGE__BODY_CLOSE &&
                   message->close->outcome != PB__OUTCOME__OUTCOME_ABANDONED;
    if (message->body_case != PB__CLIENT_MESSAGE__BODY_FRAME) {
        arena_free(&arena);
        return;
    }
    arena_free(&tap->arena);
    tap->arena = arena;
    tap->frame = message->frame;
    ++*(tap->frame->interim ? &tap->interim : &tap->regular);
}

static ptrdiff_t send_bytes(struct transport *transport, const uint8_t *bytes, size_t size)
{
    struct tap *tap = (struct tap *)transport;
    struct framed framed;
    ptrdiff_t sent = tap->is_stalled ? 0 : tap->engine->send(tap->engine, bytes, size);
    for (size_t at = 0; sent > 0 && at < (size_t)sent; at += framed.size) {
        ck_assert(framing_peek(bytes + at, (size_t)sent - at, SIZE_MAX, &framed) == FRAMING_WHOLE);
        overhear(tap, &framed);
    }
    return sent;
}

static ptrdiff_t receive_bytes(struct transport *transport, uint8_t *bytes, size_t size)
{
    const struct tap *tap = (struct tap *)transport;
    return tap->is_cut ? -1 : tap->engine->receive(tap->engine, bytes, size);
}

static void wait_for_engine(struct transport *transport, bool has_output, int timeout_ms)
{
    engine_of(transport)->wait(engine_of(transport), has_output, timeout_ms);
}

static void hang_up(struct transport *transport)
{
    ((struct tap *)transport)->is_cut = false;
    engine_of(transport)->hang_up(engine_of(transport));
}

struct tap *tap_start(uint32_t frame_interval_ms, const char *stage)
{
    static struct tap tap;
    const rm_engine_options files = {
        .size = sizeof files, .rules = rules_path(), .store = scratch_path("store.db")};
    tap = (struct tap){
        .transport = {dial, send_bytes, receive_bytes, wait_for_engine, hang_up, ""},
        .engine = (struct transport *)rm_engine_start(&files, NULL, 0),
    };
    ck_assert_ptr_nonnull(tap.engine);
    rm_options options = patient_options();
    options.engine = (rm_engine *)&tap.transport;
    options.frame_interval_ms = frame_interval_ms;
    tap.game.client = rm_connect(RM_IN_PROCESS, &options);
    open_fight(&tap.game, stage);
    return &tap;
}

void tap_end(struct tap *tap)
{
    rm_disconnect(tap->game.client);
    rm_engine_stop((rm_engine *)tap->engine);
    arena_free(&tap->arena);
}
