/* Writes protobuf fields, for the messages where protobuf-c's walk through its descriptors would
 * cost more than the fight does. The bytes are the same as it would give.
 *
 * Each function returns the end of what it wrote, and leaves out a scalar that has its default.
 * `field` is one of the FIELD_ constants, which the build takes from the schema.
 * The caller provides the room: MAX_FIELD_BYTES for each field, plus a string's length. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "field_numbers.h"

enum {
    MAX_FIELD_BYTES = 12 /* a tag for a field below 2,048, and the longest varint */
};

enum wire_type {
    WIRE_VARINT = 0,
    WIRE_SIZED = 2,
    WIRE_FIXED32 = 5,
};

static inline size_t varint_size(uint64_t value)
{
    size_t size = 1;
    for (; value >= 0x80; value >>= 7)
        size++;
    return size;
}

static inline uint8_t *put_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static inline uint8_t *put_tag(uint8_t *at, unsigned field, enum wire_type type)
{
    return put_varint(at, field << 3 | type);
}

static inline uint8_t *put_uint(uint8_t *at, unsigned field, uint64_t value)
{
    return value == 0 ? at : put_varint(put_tag(at, field, WIRE_VARINT), value);
}

/* For int32, int64 and enums. */
static inline uint8_t *put_int(uint8_t *at, unsigned field, int64_t value)
{
    return put_uint(at, field, (uint64_t)value);
}

static inline uint8_t *put_sint(uint8_t *at, unsigned field, int32_t value)
{
    return put_uint(at, field, value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1);
}

/* Between floats and their bytes on the wire, in either direction and at any alignment. */
static inline void copy_floats(void *to, const void *from, size_t size)
{
    const uint32_t one = 1;
    if (*(const uint8_t *)&one == 1)
        memcpy(to, from, size);
    else
        for (size_t i = 0; i < size; i++)
            ((uint8_t *)to)[i] = ((const uint8_t *)from)[i ^ 3];
}

static inline uint8_t *put_float(uint8_t *at, unsigned field, float value)
{
    if (value == 0)
        return at;
    at = put_tag(at, field, WIRE_FIXED32);
    copy_floats(at, &value, sizeof value);
    return at + sizeof value;
}

/* Starts a string or message whose size is known. */
static inline uint8_t *put_size(uint8_t *at, unsigned field, size_t size)
{
    return put_varint(put_tag(at, field, WIRE_SIZED), size);
}

static inline uint8_t *put_bytes(uint8_t *at, unsigned field, const void *bytes, size_t size)
{
    return size == 0 ? at : (uint8_t *)memcpy(put_size(at, field, size), bytes, size) + size;
}

static inline uint8_t *put_string(uint8_t *at, unsigned field, const char *text)
{
    return put_bytes(at, field, text, strlen(text));
}

/* Returns where the message's own fields go. Pass that to end_message. */
static inline uint8_t *begin_message(uint8_t *at, unsigned field)
{
    return put_size(at, field, 0);
}

static inline uint8_t *end_message(uint8_t *body, uint8_t *end)
{
    size_t size = (size_t)(end - body);
    size_t shift = varint_size(size) - 1; /* begin_message left one byte for the size */
    if (shift > 0)
        memmove(body + shift, body, size);
    put_varint(body - 1, size);
    return end + shift;
}
