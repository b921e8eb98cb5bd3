/* What the rulebook's keys pick from a Tiled map, which is there both as XML and as JSON. */
#include "levels/picture.h"

#define BARE ", door: [], start: [], spawn: []"

static const char *const keeps[] = {"maps/keep.tmx", "maps/keep.tmj"};

static const char *const picks[][2] = {
    {"wall: []" BARE, "...... ...... ...... ......"},
    {"wall: walls" BARE, "@@.... ...... ....@. ......"},
    {"wall: Upstairs" BARE, "...... ...... ....@. ......"},
    {"wall: upstairs/Walls" BARE, "...... ...... ....@. ......"},
    {"wall: roof" BARE, "...... ...... ....@. ......"},
    {"cover: [Bridges, Props]" BARE, "...... .L.... L..... .L..LL"},
    {"water: {layer: Ground, tiles: [6, 5, 5, 15]}" BARE, ".WW... .WW... ...... ......"},
    {"water: {layer: Ground, tiles: 0}" BARE, "W....W W..W.. WWW.WW ..WWW."},
    {"water: {tileset: props, tiles: 5}" BARE, "...... ...... ...... .....W"},
    {"water: {tileset: props}" BARE, "...... ...... ...... ....WW"},
    {"wall: {tiles: masonry}" BARE, "@@.... ...... ....@. ......"},
    {"wall: solid, cover: crate" BARE, "...... ....@. ...... .....L"},
    {"wall: solid=false, water: kind=Lava" BARE, "....W. .....@ ...... ......"},
    {"wall: {tiles: [depth=2, collision]}" BARE, "...... .....@ ...@.. ......"},
    {"water: {layer: Ground, tiles: Lake}" BARE, ".WW... .WW... ...... ......"},
    {"wall: {tiles: door}" BARE, "...... ...... ...... ...@@."},
    {"wall: {tiles: 8}" BARE, "...... ...... ...... ...@@."},
    {"cover: rats" BARE, ".....L .....L ...... ......"},
    {"wall: Things" BARE, ".....@ .....@ ..@... ...@@."},
    {"wall: {except: Ground}" BARE, "...... ...... ...... @@...@"},
    {"wall: {except: [Ground, Bridges]}" BARE, "...... ...... ...... @....@"},
    {"water: {tiles: Lake, except: Bridges}" BARE, ".WW... ..W... W..... ......"},
    {"wall: {layer: Walls, except: {tiles: Lake}}" BARE, "@..... ...... ....@. ......"},
    {"wall: Walls, cover: Bridges, water: Ground" BARE, "@@WWWW WLWWWW WWWW@W .LWWW."},

    {"wall: []", "...... ...... ...... ...@@. door 3,3-4,3 start 2,2-2,2 spawn 5,0-5,1"},
    {"wall: [], door: rats, start: gate, spawn: []",
     ".....@ .....@ ...... ...... door 5,0-5,1 start 4,3-4,3"},
    {"wall: [], door: Walls, start: [], spawn: {layer: Ground, tiles: Lake}",
     "@@.... ...... ....@. ...... door 0,0-1,0 door 4,2-4,2 spawn 1,0-2,1"},
    {"wall: [], door: [], start: [], spawn: [rats, spawn, {layer: Things, except: Props}]",
     "...... ...... ...... ...... spawn 2,2-2,2 spawn 5,0-5,1"},
};

START_TEST(each_way_of_marking_ground_picks_its_cells)
{
    for (size_t i = 0; i < COUNT_OF(keeps); i++)
        ck_assert_str_eq(picture(sample(keeps[i]), picks[_i][0]), picks[_i][1]);
}
END_TEST

static const char *const mistakes[][2] = {
    {"cell_m: 2", "or be [] if nothing is; its layers are 'Ground', 'Walls', 'Bridges', 'Props',"},
    {"cell_m: 2", "; its tiles or values go by 'masonry', 'solid',"},
    {"wall: ", "'wall' has no value; write [] for none"},
    {"wall: Wals", "called 'Wals'; did you mean 'Walls'?"},
    {"wall: Wals", "rules.yaml:3:7: maps/keep.tm"},
    {"wall: Obstacles", "called 'Obstacles'; it has 'Ground', 'Walls',"},
    {"wall: ''", "no layer, object or tile called ''"},
    {"wall: Cellar/Walls", "no layer, object or tile called 'Cellar/Walls'"},
    {"wall: Sky", "is an image layer, which has no cells"},
    {"wall: {layer: masonry}", "has no layer 'masonry'; it has 'Ground'"},
    {"wall: {tiles: soild}", "no tile or value called 'soild'; did you mean 'solid'?"},
    {"wall: {tiles: kind}", "no tile or value called 'kind'; it has 'masonry', 'solid'"},
    {"wall: {tileset: props, tiles: solid}", "called 'solid'; it has 'crate'"},
    {"wall: {tileset: stones}", "no tileset 'stones'; did you mean 'stone'?"},
    {"wall: {layer: Walls, tiles: 2}", "has no tile 2 there; it has 1"},
    {"wall: {layer: Ground, tiles: [5, 16]}", "has no tile 16 there"},
    {"wall: {layer: Props, tiles: 5}", "from both 'stone' and 'props'; add 'tileset'"},
    {"wall: {tiles: 4294967296}", "tiles must be from 0 to"},
    {"wall: {tiles: []}", "'tiles' must have 1 to 4096"},
    {"wall: {}", "this needs a 'layer'"},
    {"wall: [[Walls]]", "must be one value"},
    {"wall: {layers: Walls}", "did you mean 'layer'?"},
    {"wall: {except: {except: Walls}}", "'except'"},
    {"wall: Walls, level: Hall", "'level' is for LDtk"},
    {"wall: Walls, start: Player", "no layer, object or tile called 'Player'"},
    {"wall: Ground", "the start at 2,2 is in a wall"},
    {"water: Ground", "the start at 2,2 is in water; move it, or give the map 'start: []'"},
    {"wall: [], start: [Start, rats]", "there are starts at both 2,2 and 5,0"},
};

START_TEST(a_mistake_is_refused_with_what_the_file_has)
{
    for (size_t i = 0; i < COUNT_OF(keeps); i++)
        ck_assert_contains(picture(sample(keeps[i]), mistakes[_i][0]), mistakes[_i][1]);
}
END_TEST

START_TEST(the_keys_are_refused_for_a_map_of_letters)
{
    static const char *const keys[] = {"level", "wall", "cover", "water", "door", "start", "spawn"};
    const char *path = scratch_file("hall.json", "height 1\nwidth 2\nmap\n.@\n");
    ck_assert_str_eq(picture(path, "cell_m: 2"), ".@");
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        ck_assert_contains(picture(path, format("%s: x", keys[i])), "is for Tiled and LDtk");
    ck_assert_str_eq(picture(scratch_file("hall.json", ""), "wall: x"), "hall.json: is empty");
}
END_TEST

static const char *files_read(const char *keys)
{
    struct problem problem;
    struct rulebook *rules = rules_with_map(sample("maps/keep.tmx"), keys, &problem);
    ck_assert_msg(rules, "%s", problem.text);
    const char *names = "";
    for (size_t i = 1; i < rules->sources.count; i++)
        names = format("%s%s ", names, rules->sources.list[i].path + strlen(sample("")));
    rulebook_release(rules);
    return names;
}

START_TEST(other_files_are_read_only_when_needed_and_only_once)
{
    ck_assert_str_eq(files_read("wall: {layer: Ground, tiles: 5}" BARE), "maps/keep.tmx ");
    ck_assert_str_eq(files_read("wall: {layer: Ground, tiles: solid}" BARE),
                     "maps/keep.tmx art/stone.tsx ");
    ck_assert_str_eq(files_read("wall: solid"), "maps/keep.tmx art/gate.tx art/stone.tsx ");
}
END_TEST

START_TEST(a_missing_tileset_is_named_and_hides_no_misspelling)
{
    const char *path = level_file(
        "a.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>\n"
        "<tileset firstgid='1' source='art\\lost.tsx'/>"
        "<layer name='Walls'><data encoding='csv'>1</data></layer></map>");
    ck_assert_str_eq(picture(path, "wall: Walls"), "@");
    ck_assert_contains(picture(path, "wall: {tiles: solid}"),
                       "a.tmx:2:1: art/lost.tsx: cannot be read");
    ck_assert_contains(picture(path, "wall: Wals"), "did you mean 'Walls'?");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_way_of_marking_ground_picks_its_cells, 0, COUNT_OF(picks));
    tcase_add_loop_test(tests, a_mistake_is_refused_with_what_the_file_has, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, the_keys_are_refused_for_a_map_of_letters);
    tcase_add_test(tests, other_files_are_read_only_when_needed_and_only_once);
    tcase_add_test(tests, a_missing_tileset_is_named_and_hides_no_misspelling);
}
