/* A queue of bytes. Zeroed is empty, and uses the C library's allocator. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "wire/memory.h"

struct buffer {
    const struct allocator *allocator;
    uint8_t *bytes;
    size_t start, end, capacity;
};

static inline size_t buffer_length(const struct buffer *buffer)
{
    return buffer->end - buffer->start;
}

static inline uint8_t *buffer_front(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes + buffer->start : NULL;
}

/* Keeps what was written in reserved room, up to `end`. */
static inline void buffer_commit(struct buffer *buffer, const uint8_t *end)
{
    buffer->end = (size_t)(end - buffer->bytes);
}

uint8_t *buffer_make_room(struct buffer *buffer, size_t size); /* for buffer_reserve */

/* Room for `size` more bytes, or NULL. Add what you write there to `end`. */
static inline uint8_t *buffer_reserve(struct buffer *buffer, size_t size)
{
    bool has_room = buffer->bytes && buffer->capacity - buffer->end >= size;
    return has_room ? buffer->bytes + buffer->end : buffer_make_room(buffer, size);
}

bool buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_consume(struct buffer *buffer, size_t size);
void buffer_clear(struct buffer *buffer);
void buffer_free(struct buffer *buffer);
