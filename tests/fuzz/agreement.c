#include "fuzz/agreement.h"

#include "fuzz/fuzz.h"
#include "fuzz/messages.h"
#include "wire/usual_frame.h"
#include "wire/usual_orders.h"

static bool same_bytes(const void *a, size_t a_size, const void *b, size_t b_size)
{
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static void require_same(const ProtobufCMessage *ours, const ProtobufCMessage *theirs);

/* Numbers are compared by their bits, so that -0 and each NaN count. */
static void require_same_value(const ProtobufCFieldDescriptor *field, const void *ours,
                               const void *theirs)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        require_same(*(ProtobufCMessage *const *)ours, *(ProtobufCMessage *const *)theirs);
    } else if (field->type == PROTOBUF_C_TYPE_STRING) {
        REQUIRE(strcmp(*(char *const *)ours, *(char *const *)theirs) == 0, field->name);
    } else if (field->type == PROTOBUF_C_TYPE_BYTES) {
        const ProtobufCBinaryData *a = ours, *b = theirs;
        REQUIRE(same_bytes(a->data, a->len, b->data, b->len), field->name);
    } else {
        REQUIRE(memcmp(ours, theirs, value_size(field)) == 0, field->name);
    }
}

static void require_same(const ProtobufCMessage *ours, const ProtobufCMessage *theirs)
{
    const ProtobufCMessageDescriptor *type = theirs->descriptor;
    REQUIRE(ours->descriptor == type, type->name);
    REQUIRE(ours->n_unknown_fields == 0 && theirs->n_unknown_fields == 0, type->name);
    for (const ProtobufCFieldDescriptor *field = type->fields;
         field < type->fields + type->n_fields; field++) {
        size_t our_count, count, size = value_size(field);
        const char *our_values = values_of(ours, field, &our_count);
        const char *values = values_of(theirs, field, &count);
        REQUIRE(our_count == count, field->name);
        for (size_t i = 0; i < count; i++)
            require_same_value(field, our_values + i * size, values + i * size);
    }
}

/* The buffer starts with no room to spare, so that a sanitizer sees most overruns. */
static void require_same_writing(const Pb__ClientMessage *message)
{
    struct buffer ours = {.bytes = malloc(1), .capacity = 1}, theirs = {0};
    REQUIRE(append_usual_frame(&ours, message) && framing_append(&theirs, &message->base),
            "memory");
    REQUIRE(same_bytes(buffer_front(&ours), buffer_length(&ours), buffer_front(&theirs),
                       buffer_length(&theirs)),
            "the frame's bytes");
    buffer_free(&ours);
    buffer_free(&theirs);
}

struct taken require_agreement(const uint8_t *bytes, size_t size)
{
    static struct frame_room room;
    static struct arena our_arena = {.limit = MAX_DECODED_BYTES};
    static struct arena their_arena = {.limit = MAX_DECODED_BYTES};

    /* A copy with nothing after it, which is gone before anything that was read is looked at. */
    uint8_t *copy = malloc(size ? size : 1);
    REQUIRE(copy, "memory");
    memcpy(copy, bytes, size);
    const Pb__ClientMessage *frame = read_usual_frame(&room, copy, size);
    const Pb__ServerMessage *orders = read_usual_orders(&our_arena, copy, size);
    free(copy);

    if (orders) {
        const void *reply =
            arena_decode(&their_arena, &pb__server_message__descriptor, bytes, size);
        REQUIRE(reply, "protobuf-c refuses these orders");
        require_same(&orders->base, reply);
    }
    const Pb__ClientMessage *request =
        arena_decode(&their_arena, &pb__client_message__descriptor, bytes, size);
    if (frame) {
        REQUIRE(request, "protobuf-c refuses this frame");
        require_same(&frame->base, &request->base);
    }
    bool is_written = request && is_usual_frame(request);
    if (is_written)
        require_same_writing(request);
    return (struct taken){frame != NULL, is_written, orders != NULL};
}
