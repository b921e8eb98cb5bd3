/* Reads protobuf fields, for the messages where protobuf-c's walk through its descriptors would
 * cost more than the fight does. It mirrors fields.h.
 *
 * Ask for a message's fields in the order of their numbers. Each function takes its field if that
 * comes next and is well formed. Otherwise it takes nothing, and gives the default. So a field that
 * is unknown, repeated, out of order or malformed is left over: unless `is_all_read`, discard what
 * was read and give the bytes to protobuf-c. */
#pragma once

#include <stdbool.h>

#include "wire/fields.h"

enum {
    MAX_READ_BYTES = (1 << 14) - 1 /* of a message or string: what a two-byte size can say */
};

struct reader {
    const uint8_t *at, *end;
};

static inline bool is_all_read(const struct reader *in)
{
    return in->at == in->end;
}

static inline size_t bytes_left(const struct reader *in)
{
    return (size_t)(in->end - in->at);
}

/* There must be a byte at `at`. Returns the varint's end, or NULL if it is cut off or too large. */
static inline const uint8_t *scan_varint(const uint8_t *at, const uint8_t *end, uint64_t *value)
{
    uint64_t byte = *at++;
    uint64_t sum = byte;
    for (unsigned shift = 7; byte >= 0x80; shift += 7) {
        if (at == end || (shift == 63 && *at > 1))
            return NULL;
        byte = *at++;
        sum += (byte - 1) << shift; /* the 1 is the top bit of the byte before */
    }
    *value = sum;
    return at;
}

/* The size of the field's tag if that comes next, with a byte or more after it; or else 0. */
static inline size_t match_tag(const struct reader *in, unsigned field, enum wire_type type)
{
    unsigned tag = field << 3 | type;
    if (tag < 0x80)
        return bytes_left(in) > 1 && in->at[0] == tag ? 1 : 0;
    return bytes_left(in) > 2 && in->at[0] == (uint8_t)(tag | 0x80) && in->at[1] == tag >> 7 ? 2
                                                                                             : 0;
}

static inline uint64_t get_uint64(struct reader *in, unsigned field)
{
    uint64_t value = 0;
    size_t tag = match_tag(in, field, WIRE_VARINT);
    const uint8_t *next = tag ? scan_varint(in->at + tag, in->end, &value) : NULL;
    if (next)
        in->at = next;
    return value;
}

static inline uint32_t get_uint32(struct reader *in, unsigned field)
{
    return (uint32_t)get_uint64(in, field);
}

static inline int64_t get_int64(struct reader *in, unsigned field)
{
    return (int64_t)get_uint64(in, field);
}

static inline int32_t get_sint32(struct reader *in, unsigned field)
{
    uint32_t zigzag = get_uint32(in, field);
    return (int32_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
}

static inline bool get_bool(struct reader *in, unsigned field)
{
    return get_uint64(in, field) != 0;
}

static inline float get_float(struct reader *in, unsigned field)
{
    float value = 0;
    size_t tag = match_tag(in, field, WIRE_FIXED32);
    if (tag && bytes_left(in) >= tag + sizeof value) {
        copy_floats(&value, in->at + tag, sizeof value);
        in->at += tag + sizeof value;
    }
    return value;
}

/* A string, a packed list or a message. If there is none, `body` is left as it was. */
static inline bool get_sized(struct reader *in, unsigned field, struct reader *body)
{
    size_t tag = match_tag(in, field, WIRE_SIZED);
    if (!tag)
        return false;
    const uint8_t *at = in->at + tag;
    size_t size = *at++;
    if (size >= 0x80) {
        if (at == in->end || *at >= 0x80)
            return false;
        size = (size & 0x7f) | (size_t)*at++ << 7;
    }
    if (size > (size_t)(in->end - at))
        return false;
    *body = (struct reader){at, at + size};
    in->at = body->end;
    return true;
}

/* How many times get_sized would succeed in a row. */
static inline size_t count_sized(struct reader in, unsigned field)
{
    size_t count = 0;
    for (struct reader body; get_sized(&in, field, &body);)
        count++;
    return count;
}
