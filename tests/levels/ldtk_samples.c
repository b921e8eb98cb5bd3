/* LDtk's own sample projects, against a plain reading of their JSON. */
#include <jansson.h>

#include "levels/picture.h"

static const char *projects[2];
static const char *const players[] = {"PlayerStart", "Player"};

static json_t *layer_called(const json_t *level, const char *name)
{
    const json_t *layers = json_object_get(level, "layerInstances");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_t *layer = json_array_get(layers, i);
        if (strcmp(json_string_value(json_object_get(layer, "__identifier")), name) == 0)
            return layer;
    }
    return NULL;
}

static void check_level(const char *path, const json_t *level, const char *player)
{
    struct problem problem;
    struct rulebook *rules =
        rules_with_map(path,
                       format("level: %s, wall: walls, door: [], spawn: Door, start: %s",
                              json_string_value(json_object_get(level, "identifier")), player),
                       &problem);
    ck_assert_msg(rules, "%s", problem.text);
    const struct grid *grid = &rules->maps->grid;
    const json_t *layer = layer_called(level, "Collisions");
    const json_t *values = json_object_get(layer, "intGridCsv");
    ck_assert_int_eq(grid->width, json_integer_value(json_object_get(layer, "__cWid")));
    ck_assert_uint_eq(grid_cell_count(grid), json_array_size(values));
    for (size_t i = 0; i < json_array_size(values); i++)
        ck_assert_int_eq(grid->cells[i], json_integer_value(json_array_get(values, i)));
    rulebook_release(rules);
}

START_TEST(every_level_has_the_walls_of_its_int_grid)
{
    json_t *project = json_load_file(projects[_i], 0, NULL);
    const json_t *levels = json_object_get(project, "levels");
    ck_assert_uint_gt(json_array_size(levels), 0);
    for (size_t i = 0; i < json_array_size(levels); i++)
        check_level(projects[_i], json_array_get(levels, i), players[_i]);
    json_decref(project);
}
END_TEST

START_TEST(their_doors_and_starts_are_where_their_pixels_and_pivots_put_them)
{
    ck_assert_contains(picture(projects[0], "wall: walls, start: PlayerStart"),
                       "door 34,21-34,22 door 27,14-27,16 door 22,21-22,22 door 9,13-9,15 "
                       "start 4,22-4,22");
    ck_assert_contains(picture(projects[1], "level: World_Level_0, wall: 1, start: Player"),
                       "door 10,7-11,7 door 18,7-19,7 door 7,9-7,11 door 8,4-8,5 "
                       "start 10,10-10,10");
}
END_TEST

void add_tests(TCase *tests)
{
    projects[0] = outside_data("levels/Entities.ldtk");
    projects[1] = outside_data("levels/Typical_TopDown_example.ldtk");
    tcase_add_loop_test(tests, every_level_has_the_walls_of_its_int_grid, 0, COUNT_OF(projects));
    tcase_add_test(tests, their_doors_and_starts_are_where_their_pixels_and_pivots_put_them);
}
