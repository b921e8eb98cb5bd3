#include "wire/arena.h"

#include <string.h>

#define LEAST_CHUNK 4096
#define SUBSTITUTE '\x1a'

/* Each block follows its size. Messages hold nothing that needs more alignment than this. */
typedef uint64_t word;

struct arena_chunk {
    struct arena_chunk *older;
    size_t used, capacity; /* in words */
    word words[];
};

static bool add_chunk(struct arena *arena, size_t needed)
{
    size_t capacity = arena->newest ? arena->newest->capacity * 2 : LEAST_CHUNK / sizeof(word);
    if (arena->limit > 0 && capacity > arena->limit / sizeof(word))
        capacity = arena->limit / sizeof(word);
    if (capacity < needed)
        capacity = needed;

    struct arena_chunk *chunk =
        memory_resize(arena->allocator, NULL, sizeof *chunk + capacity * sizeof(word));
    if (!chunk)
        return false;
    *chunk = (struct arena_chunk){.older = arena->newest, .capacity = capacity};
    arena->newest = chunk;
    return true;
}

void *arena_take(struct arena *arena, size_t size)
{
    size_t words = 1 + (size + sizeof(word) - 1) / sizeof(word);
    if (arena->limit > 0 && words > (arena->limit - arena->used) / sizeof(word)) {
        arena->failure = ARENA_OVER_LIMIT;
        return NULL;
    }
    bool has_room = arena->newest && arena->newest->capacity - arena->newest->used >= words;
    if (!has_room && !add_chunk(arena, words)) {
        arena->failure = ARENA_NO_MEMORY;
        return NULL;
    }
    word *block = &arena->newest->words[arena->newest->used];
    arena->newest->used += words;
    arena->used += words * sizeof(word);
    block[0] = size;
    return block + 1;
}

static void free_chunks(const struct arena *arena, struct arena_chunk *chunk)
{
    while (chunk) {
        struct arena_chunk *older = chunk->older;
        memory_free(arena->allocator, chunk);
        chunk = older;
    }
}

void arena_reset(struct arena *arena)
{
    arena->used = 0;
    arena->failure = ARENA_FINE;
    if (!arena->newest)
        return;
    free_chunks(arena, arena->newest->older);
    arena->newest->older = NULL;
    arena->newest->used = 0;
}

void arena_free(struct arena *arena)
{
    free_chunks(arena, arena->newest);
    arena->newest = NULL;
    arena->used = 0;
}

void *arena_message(struct arena *arena, const ProtobufCMessageDescriptor *type)
{
    ProtobufCMessage *message = arena_take(arena, type->sizeof_message);
    if (message)
        type->message_init(message);
    return message;
}

static void *take_for_protobuf(void *arena, size_t size)
{
    return arena_take(arena, size);
}

static void leave_until_reset(void *arena, void *block)
{
    (void)arena, (void)block;
}

void *arena_decode(struct arena *arena, const ProtobufCMessageDescriptor *type,
                   const uint8_t *bytes, size_t size)
{
    ProtobufCAllocator allocator = {take_for_protobuf, leave_until_reset, arena};
    arena_reset(arena);
    return arena->decoded = protobuf_c_message_unpack(type, &allocator, size, bytes);
}

/* The text is protobuf-c's shared empty string, or else a block of the arena's. */
static void mask_nuls(char *text)
{
    word size = 0;
    if (text != protobuf_c_empty_string)
        memcpy(&size, text - sizeof size, sizeof size);
    for (size_t i = 0; i + 1 < size; i++)
        if (text[i] == '\0')
            text[i] = SUBSTITUTE;
}

/* NOLINTNEXTLINE(misc-no-recursion): no message of the schema holds its own type */
static void mask_strings(ProtobufCMessage *message)
{
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        const void *quantifier = (char *)message + field->quantifier_offset;
        if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && *(uint32_t *)quantifier != field->id)
            continue;
        if (field->type != PROTOBUF_C_TYPE_STRING && field->type != PROTOBUF_C_TYPE_MESSAGE)
            continue;
        bool repeated = field->label == PROTOBUF_C_LABEL_REPEATED;
        void **values = (void **)((char *)message + field->offset);
        size_t count = repeated ? *(size_t *)quantifier : *values != NULL;
        for (values = repeated ? *values : values; count-- > 0; values++) {
            if (field->type == PROTOBUF_C_TYPE_STRING)
                mask_nuls(*values);
            else
                mask_strings(*values);
        }
    }
}

void arena_mask_nuls(const struct arena *arena)
{
    mask_strings(arena->decoded);
}
