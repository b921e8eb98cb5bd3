#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Makes room for `needed` items in the array `items`, which may move. False when out of memory,
 * with the array intact. */
#define ARRAY_RESERVE(items, capacity, needed) \
    array_reserve(&(items), &(capacity), needed, sizeof *(items))
bool array_reserve(void *address_of_items, size_t *capacity, size_t needed, size_t item_size);

/* Shifts the items from `index` up by one. The array must have room. */
void array_open_gap(void *items, size_t count, size_t index, size_t item_size);

/* Shifts the items after `index` down over it. */
void array_close_gap(void *items, size_t count, size_t index, size_t item_size);
