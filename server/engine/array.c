#include "engine/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_reserve(void *address_of_items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    size_t larger = *capacity * 2 > needed ? *capacity * 2 : needed;
    if (larger > SIZE_MAX / item_size || !(items = realloc(items, larger * item_size)))
        return false;
    memcpy(address_of_items, &items, sizeof items);
    *capacity = larger;
    return true;
}

void array_open_gap(void *items, size_t count, size_t index, size_t item_size)
{
    char *gap = (char *)items + index * item_size;
    memmove(gap + item_size, gap, (count - index) * item_size);
}

void array_close_gap(void *items, size_t count, size_t index, size_t item_size)
{
    char *gap = (char *)items + index * item_size;
    memmove(gap, gap + item_size, (count - index - 1) * item_size);
}
