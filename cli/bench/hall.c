#include "cli/bench/hall.h"

#include "cli/output_file.h"

#define CORNER_M (-HALL_SIDE / 2.0F)

static const unsigned char rules[] = {
#include "hall.yaml.inc"
};

/* clang-format off */
static const char rows[HALL_SIDE][HALL_SIDE + 1] = {
    "........................",
    "........................",
    "........................",
    "...@@.....LLL......@@...",
    "...@@..............@@...",
    "........................",
    "........................",
    "........@@@@@...........",
    "........@.........L.....",
    "...L....@.........L.....",
    "...L..............L.....",
    "...L....................",
    "........................",
    "...............@........",
    "...............@....L...",
    "......LL.......@....L...",
    "...........@@@@@........",
    "........................",
    "........................",
    "...@@..............@@...",
    "...@@......LLL.....@@...",
    "........................",
    "........................",
    "........................",
};
/* clang-format on */

static rm_ground ground_of(char letter)
{
    if (letter == '@')
        return RM_WALL;
    return letter == 'L' ? RM_LOW_COVER : RM_FLOOR;
}

rm_map hall_map(uint8_t cells[HALL_SIDE * HALL_SIDE])
{
    for (int i = 0; i < HALL_SIDE * HALL_SIDE; i++)
        cells[i] = (uint8_t)ground_of(rows[i / HALL_SIDE][i % HALL_SIDE]);
    return (rm_map){
        .size = sizeof(rm_map),
        .cells = cells,
        .width = HALL_SIDE,
        .height = HALL_SIDE,
        .cell_size = 1,
        .origin = {CORNER_M, CORNER_M, 0},
    };
}

bool hall_has_floor_at(struct vec2 position)
{
    int column = (int)floorf(position.x - CORNER_M);
    int row = (int)floorf(position.y - CORNER_M);
    return column >= 0 && column < HALL_SIDE && row >= 0 && row < HALL_SIDE &&
           ground_of(rows[row][column]) == RM_FLOOR;
}

bool hall_write_rules(const char *path)
{
    struct output_file file;
    if (!output_file_open(&file, path))
        return false;
    fputs((const char *)rules, file.stream);
    return output_file_close(&file, true);
}
