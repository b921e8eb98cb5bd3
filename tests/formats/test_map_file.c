#include <stdlib.h>

#include "engine/numbers.h"
#include "formats/map_file.h"
#include "support/suite.h"

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static const char *const spellings[] = {
    HEADER ".GSL\n@OTW\n",
    HEADER ".GSL\n@OTW",
    "type octile\nwidth 4\nheight 2\nmap\n.GSL\n@OTW\n\n\n",
    "\xef\xbb\xbfType Octile\r\nHeight\t2\r\n\r\nWidth  4 \r\nMap\r\n.GSL \r\n@OTW\r\n",
};

static void expect_sample(const char *bytes, size_t size)
{
    static const uint8_t cells[] = {GROUND_FLOOR, GROUND_FLOOR, GROUND_FLOOR, GROUND_LOW_COVER,
                                    GROUND_WALL,  GROUND_WALL,  GROUND_WALL,  GROUND_WATER};
    struct grid grid;
    struct problem problem;
    ck_assert_msg(map_parse(&grid, "f", bytes, size, &problem), "%s", problem.text);
    ck_assert(grid.width == 4 && grid.height == 2 && grid.cell_m == 1);
    ck_assert_mem_eq(grid.cells, cells, sizeof cells);
    free(grid.cells);
}

START_TEST(a_map_is_read_however_it_was_saved)
{
    const char *text = spellings[_i];
    expect_sample(text, strlen(text));
}
END_TEST

START_TEST(utf16_is_read)
{
    char wide[128] = "\xff\xfe";
    size_t length = strlen(spellings[0]);
    for (size_t i = 0; i < length; i++)
        wide[2 + 2 * i] = spellings[0][i];
    expect_sample(wide, 2 + 2 * length);
}
END_TEST

static const char *const faults[][2] = {
    {"", "f:1:1: the file ends before the line 'map'"},
    {HEADER "....\n...\n", "f:6:4: this row's length is 3, but the width is 4"},
    {HEADER "....\n......\n", "f:6:5: this row's length is 6"},
    {HEADER "....\n", "f:6:1: the map ends after 1 of its 2 rows"},
    {HEADER "....\n....\n....\n", "f:7:1: there are more rows than the height of 2"},
    {HEADER "..#.\n....\n", "f:5:3: unknown letter '#'"},
    {HEADER ".\xe2\x80\xa6\n....\n", "f:5:2: unknown letter '\xe2\x80\xa6'"},
    {"height 2049\n", "f:1:8: the height must be a whole number from 1 to 2048"},
    {"width 0\n", "f:1:7: the width must be"},
    {"width 2\nwidth 2\n", "f:2:7: the width is given twice"},
    {"width 2 2\n", "f:1:9: expected the end of the line"},
    {"width 2\nmap\n..\n", "f:2:1: the height must come before 'map'"},
    {"type hex\n", "f:1:6: the type must be 'octile'"},
    {"....\n", "f:1:1: expected 'type', 'height', 'width' or 'map'"},
};

START_TEST(a_fault_is_refused_with_its_place)
{
    struct grid grid;
    struct problem problem;
    ck_assert(!map_parse(&grid, "f", faults[_i][0], strlen(faults[_i][0]), &problem));
    ck_assert_contains(problem.text, faults[_i][1]);
    ck_assert_ptr_null(grid.cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_map_is_read_however_it_was_saved, 0, COUNT_OF(spellings));
    tcase_add_test(tests, utf16_is_read);
    tcase_add_loop_test(tests, a_fault_is_refused_with_its_place, 0, COUNT_OF(faults));
}
