/* A delta is the new size, and then runs that cover it. A run is a byte that counts unchanged
 * words, a byte that counts changed ones, and those words. */
#include "replay/delta.h"

#include <string.h>

/* New bytes are zero. */
static bool resize(struct buffer *block, size_t size)
{
    size_t length = buffer_length(block);
    if (size > length) {
        uint8_t *room = buffer_reserve(block, size - length);
        if (!room)
            return false;
        memset(room, 0, size - length);
    }
    block->end = block->start + size;
    return true;
}

/* How many words in a row are equal, or how many differ. */
static size_t run_length(const uint8_t *a, const uint8_t *b, size_t size, bool equal)
{
    size_t most = size / DELTA_WORD < UINT8_MAX ? size / DELTA_WORD : UINT8_MAX;
    size_t words = 0;
    while (words < most &&
           (memcmp(a + words * DELTA_WORD, b + words * DELTA_WORD, DELTA_WORD) == 0) == equal)
        words++;
    return words;
}

bool delta_append(struct buffer *deltas, struct buffer *before, const struct buffer *after)
{
    size_t size = buffer_length(after);
    if (!resize(before, size) || !buffer_append(deltas, &size, sizeof size))
        return false;
    uint8_t *old = buffer_front(before);
    const uint8_t *new = buffer_front(after);
    for (size_t at = 0; at < size;) {
        size_t same = run_length(old + at, new + at, size - at, true);
        at += same * DELTA_WORD;
        size_t changed = run_length(old + at, new + at, size - at, false);
        const uint8_t counts[] = {(uint8_t)same, (uint8_t)changed};
        if (!buffer_append(deltas, counts, sizeof counts) ||
            !buffer_append(deltas, new + at, changed * DELTA_WORD))
            return false;
        memcpy(old + at, new + at, changed * DELTA_WORD);
        at += changed * DELTA_WORD;
    }
    return true;
}

bool delta_apply(struct buffer *block, const uint8_t **at)
{
    size_t size;
    memcpy(&size, *at, sizeof size);
    if (!resize(block, size))
        return false;
    const uint8_t *run = *at + sizeof size;
    for (size_t done = 0; done < size;) {
        size_t same = run[0] * DELTA_WORD, changed = run[1] * DELTA_WORD;
        memcpy(buffer_front(block) + done + same, run + 2, changed);
        done += same + changed;
        run += 2 + changed;
    }
    *at = run;
    return true;
}
