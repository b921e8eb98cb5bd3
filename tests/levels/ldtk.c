#include "levels/picture.h"

#define YARD "level: Yard, door: [], "

static const char *const picks[][2] = {
    {YARD "wall: Collisions", "@@.. .... @@.."},
    {YARD "wall: walls, water: pond", "@@.. .... W..."},
    {YARD "wall: {layer: Collisions, tiles: 1}, water: wet", "@@.. .... WW.."},
    {YARD "wall: {layer: Collisions, tiles: [7, ice]}", ".... .... ...."},
    {YARD "cover: Plants", "..L. .... ..L."},
    {YARD "cover: {layer: Plants, tiles: 0}", "..L. .... ...."},
    {YARD "cover: Hedge", "..L. ..L. ...."},
    {YARD "wall: Door", "...@ ...@ ...."},
    {YARD "wall: walls, cover: stones", "@@@@.L.. @@@@.... ........ ........ ........"},
    {"level: day/yard, wall: walls, start: Player, spawn: [Enemy, Boss]",
     "@@.@ ...@ .... door 3,0-3,1 start 1,1-1,1 spawn 0,1-0,1"},
    {"level: Day/Cellar, wall: 1, water: [2, 4], start: Player", "@.."},
};

START_TEST(each_way_of_marking_ground_picks_its_cells)
{
    ck_assert_str_eq(picture(sample("world.ldtk"), picks[_i][0]), picks[_i][1]);
}
END_TEST

static const char *const mistakes[][2] = {
    {"wall: 1", "is meant; it may be one of 'Day/Yard', 'Day/Cellar', 'Night/Cellar'"},
    {"level: Cellar, wall: 1", "is meant; it may be one of 'Day/Cellar', 'Night/Cellar'"},
    {"level: Attic, wall: 1", "has no level 'Attic'; it has 'Day/Yard', 'Day/Cellar'"},
    {"level: Night/Cellar, wall: 1", "world.ldtk:36:4: world/Lost.ldtkl: cannot be read"},
    {YARD "wall: {layer: Collisions, tiles: [1, 3]}", "has no value 3 there; it has 1, 2, 4, 7"},
    {YARD "wall: {layer: Collisions, tiles: 0}", "has no value 0 there"},
    {YARD "wall: {layer: Collisions, tiles: wals}", "did you mean 'walls'?"},
    {YARD "wall: {layer: Collisions, tiles: stones}", "has no tile or value called 'stones'"},
    {YARD "wall: {layer: Collisions, tiles: [walls, stones]}", "no tile or value called 'stones'"},
    {YARD "wall: {layer: Collisions, tileset: Garden}", "has no tileset 'Garden'"},
    {YARD "wall: {layer: Entities, tiles: walls}", "has no tile or value called 'walls'"},
    {YARD "wall: 1", "from both 'Collisions' and 'Rubble'"},
    {YARD "wall: walls, start: Playr", "did you mean 'Player'?"},
};

START_TEST(a_mistake_is_refused_with_what_the_project_has)
{
    ck_assert_contains(picture(sample("world.ldtk"), mistakes[_i][0]), mistakes[_i][1]);
}
END_TEST

START_TEST(a_level_s_own_file_points_to_its_project)
{
    ck_assert_contains(picture(sample("world/Cellar.ldtkl"), "wall: 1"),
                       "give the project as the map's 'file', and 'Cellar' as its 'level'");
}
END_TEST

static const char *const layers[][2] = {
    {"'__type': 'IntGrid', '__cWid': 2, '__cHei': 1, 'intGridCsv': [0, 1]", ".@"},
    {"'__type': 'IntGrid', '__cWid': 2, '__cHei': 1, 'intGridCsv': [1]",
     "a.ldtk:2:1: the layer 'A' has too little data for 2 x 1 tiles"},
    {"'__type': 'IntGrid', 'intGrid': []", "LDtk before 0.8 is not supported"},
    {"'__type': 'Tiles', 'gridTiles': [{'px': [0], 't': 1}]", "has a tile that is not"},
    {"'__type': 'Entities', 'entityInstances': [{'px': [0, 0]}]", "needs 'px' and '__pivot'"},
    {"'__type': 'Voxels'", "a layer of the type 'Voxels' is not supported"},
    {"'__type': 'Tiles',\n  oops", "a.ldtk:3:6: this is not valid JSON"},
};

START_TEST(a_project_s_only_level_needs_no_name_and_its_faults_have_their_line)
{
    const char *text = format("{'defs': {}, 'levels': [{'pxWid': 16, 'pxHei': 8, 'layerInstances': "
                              "[\n{'__identifier': 'A', '__gridSize': 8, %s}]}]}",
                              layers[_i][0]);
    ck_assert_contains(picture(level_file("a.ldtk", text), "wall: A"), layers[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_way_of_marking_ground_picks_its_cells, 0, COUNT_OF(picks));
    tcase_add_loop_test(tests, a_mistake_is_refused_with_what_the_project_has, 0,
                        COUNT_OF(mistakes));
    tcase_add_test(tests, a_level_s_own_file_points_to_its_project);
    tcase_add_loop_test(tests, a_project_s_only_level_needs_no_name_and_its_faults_have_their_line,
                        0, COUNT_OF(layers));
}
