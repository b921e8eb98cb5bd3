#include "wire/buffer.h"

#include <string.h>

#define LEAST_CAPACITY 256

uint8_t *buffer_make_room(struct buffer *buffer, size_t size)
{
    size_t length = buffer_length(buffer);
    if (buffer->bytes)
        memmove(buffer->bytes, buffer->bytes + buffer->start, length);
    buffer->start = 0;
    buffer->end = length;

    size_t capacity = buffer->capacity ? buffer->capacity : LEAST_CAPACITY;
    while (capacity < length + size)
        capacity *= 2;
    if (!buffer->bytes || capacity > buffer->capacity) {
        uint8_t *bytes = memory_resize(buffer->allocator, buffer->bytes, capacity);
        if (!bytes)
            return NULL;
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->end;
}

bool buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0)
        return true;
    uint8_t *room = buffer_reserve(buffer, size);
    if (!room)
        return false;
    memcpy(room, bytes, size);
    buffer->end += size;
    return true;
}

void buffer_consume(struct buffer *buffer, size_t size)
{
    buffer->start += size;
    if (buffer->start == buffer->end)
        buffer_clear(buffer);
}

void buffer_clear(struct buffer *buffer)
{
    buffer->start = buffer->end = 0;
}

void buffer_free(struct buffer *buffer)
{
    memory_free(buffer->allocator, buffer->bytes);
    *buffer = (struct buffer){.allocator = buffer->allocator};
}
