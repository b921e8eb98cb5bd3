/* Any bytes as a map file. One that is accepted must be whole. */
#include "formats/map_file.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct grid grid;
    struct problem problem = {""};
    if (!map_parse(&grid, "input.map", (const char *)bytes, size, &problem)) {
        require_clear(&problem);
        return 0;
    }
    REQUIRE(grid.width >= 1 && grid.width <= MAX_GRID_SIDE, "the width");
    REQUIRE(grid.height >= 1 && grid.height <= MAX_GRID_SIDE, "the height");
    size_t count = (size_t)grid.width * (size_t)grid.height;
    REQUIRE(count < size, "cells that the file does not give");
    for (size_t i = 0; i < count; i++)
        REQUIRE(grid.cells[i] <= GROUND_WATER, "a cell");
    free(grid.cells);
    return 0;
}
