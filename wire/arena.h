/* Memory for one message, given back all at once. It keeps its largest chunk, so a steady stream
 * of messages allocates nothing. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

#include "wire/memory.h"

enum arena_failure {
    ARENA_FINE,
    ARENA_OVER_LIMIT,
    ARENA_NO_MEMORY,
};

struct arena {
    const struct allocator *allocator;
    size_t limit; /* 0 for none */
    size_t used;
    enum arena_failure failure; /* the latest since the last reset */
    struct arena_chunk *newest;
    ProtobufCMessage *decoded;
};

void *arena_take(struct arena *arena, size_t size);
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

/* A message of this type with its defaults, or NULL. */
void *arena_message(struct arena *arena, const ProtobufCMessageDescriptor *type);

/* Resets the arena, then decodes into it. NULL if the bytes are malformed or the arena failed. */
void *arena_decode(struct arena *arena, const ProtobufCMessageDescriptor *type,
                   const uint8_t *bytes, size_t size);

/* After arena_decode succeeds: turns each NUL inside the message's strings into another control
 * character. C would cut a string there, and "ann\0x" would pass for "ann". */
void arena_mask_nuls(const struct arena *arena);
