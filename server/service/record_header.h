/* How a recording file is laid out. recording.proto says what its records hold. */
#pragma once

#define XXH_INLINE_ALL
#include <stdbool.h>
#include <xxhash.h>

/* As in PNG, the line break shows whether the file was ever taken for text. */
#define RECORDING_MAGIC "RMREC\r\n\x1a"
#define RECORDING_SUFFIX ".rmrec"

/* The rules, with all their sheets and maps, are the largest record. */
#define MAX_RECORD_BYTES ((size_t)256 << 20)

enum {
    RECORDING_MAGIC_SIZE = sizeof RECORDING_MAGIC - 1,
    RECORDING_VERSION = 1,
};

/* Before each record. The size has a check of its own, to tell damage from truncation. */
struct record_header {
    XXH32_canonical_t size, body_check, own_check;
};

static inline XXH32_canonical_t big_endian(uint32_t value)
{
    XXH32_canonical_t bytes;
    XXH32_canonicalFromHash(&bytes, value);
    return bytes;
}

static inline uint32_t own_check_of(const struct record_header *header)
{
    return XXH32(header, offsetof(struct record_header, own_check), 0);
}

static inline struct record_header record_header_for(const uint8_t *body, size_t size)
{
    struct record_header header = {.size = big_endian((uint32_t)size),
                                   .body_check = big_endian(XXH32(body, size, 0))};
    header.own_check = big_endian(own_check_of(&header));
    return header;
}

static inline size_t record_size(const struct record_header *header)
{
    return XXH32_hashFromCanonical(&header->size);
}
