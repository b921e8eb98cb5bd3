/* The cells that Tiled's objects take. */
#include "levels/picture.h"

#define TILESETS                                                                        \
    "<tileset firstgid='1' tilewidth='10' tileheight='20' tilecount='1'/>"              \
    "<tileset firstgid='2' tilewidth='10' tileheight='10' objectalignment='topright'/>" \
    "<tileset firstgid='3' tilewidth='10' tileheight='10' objectalignment='center'>"    \
    "<tile id='0'><image width='30' height='10'/></tile></tileset>"

/* Four cells by three, each of 10 pixels. An isometric tile is twice as wide. */
static const char *map_of(const char *orientation, const char *objects)
{
    return level_file("a.tmx", format("<map orientation='%s' width='4' height='3' tilewidth='%d' "
                                      "tileheight='10'>" TILESETS
                                      "<objectgroup name='Things'>\n%s</objectgroup></map>",
                                      orientation, *orientation == 'i' ? 20 : 10, objects));
}

static const char *const shapes[][2] = {
    {"<object x='10' y='0' width='20' height='20'/>", ".@@. .@@. ...."},
    {"<object x='9.2' y='0.4' width='22' height='19'/>", ".@@. .@@. ...."},
    {"<object x='0' y='9' width='40' height='3'/>", ".... @@@@ ...."},
    {"<object x='17' y='0' width='2' height='30'/>", ".@.. .@.. .@.."},
    {"<object x='31' y='21' width='2' height='2'/>", ".... .... ...@"},
    {"<object x='10' y='10'><point/></object>", ".... .@.. ...."},
    {"<object x='-50' y='20' width='70' height='900'/>", ".... .... @@.."},
    {"<object x='-10' y='0' width='10' height='30'/>", ".... .... ...."},
    {"<object x='40' y='0' width='2' height='30'/>", ".... .... ...."},
    {"<object x='20' y='0' width='30' height='10' rotation='90'/>", ".@.. .@.. .@.."},
    {"<object x='0' y='0' width='42' height='1' rotation='45'/>", "@... .@.. ..@."},
    {"<object x='0' y='0' width='40' height='30'><ellipse/></object>", ".@@. @@@@ .@@."},
    {"<object x='0' y='0' width='40' height='10'><capsule/></object>", "@@@@ .... ...."},
    {"<object x='0' y='0'><polygon points='0,0 40,0 0,30'/></object>", "@@@@ @@.. @..."},
    {"<object x='0' y='0'><polygon points='0,0 40,0 40,30 30,30 30,10 10,10 10,30 0,30'/></object>",
     "@@@@ @..@ @..@"},
    {"<object x='1' y='1'><polygon points='0,0 38,0 38,2 2,2 2,28 0,28'/></object>",
     "@@@@ @... @..."},
    {"<object x='5' y='5'><polyline points='0,0 30,0 30,20'/></object>", "@@@@ ...@ ...@"},
    {"<object x='35' y='25'><polyline points='0,0 -30,0 -30,-20'/></object>", "@... @... @@@@"},
    {"<object x='10' y='10'><polyline points='0,0 20,0'/></object>", ".... .@@. ...."},
    {"<object x='0' y='0' width='40' height='30'><text>Hall</text></object>", ".... .... ...."},
    {"<object gid='1' x='10' y='30'/>", ".... .@.. .@.."},
    {"<object gid='2147483649' x='10' y='10' width='20' height='10'/>", ".@@. .... ...."},
    {"<object gid='1' x='10' y='10' rotation='90'/>", ".... .@@. ...."},
    {"<object gid='2' x='10' y='10'/>", ".... @... ...."},
    {"<object gid='3' x='25' y='15'/>", ".... .@@@ ...."},
    {"</objectgroup><group offsetx='10'><objectgroup name='Things' offsety='20'>"
     "<object x='0' y='0' width='10' height='10'/></objectgroup></group><objectgroup>",
     ".... .... .@.."},
};

START_TEST(a_shape_takes_the_cells_whose_centres_it_covers_and_is_never_too_thin)
{
    ck_assert_str_eq(picture(map_of("orthogonal", shapes[_i][0]), "wall: Things"), shapes[_i][1]);
}
END_TEST

static const char *const isometric_shapes[][2] = {
    {"<object x='10' y='0' width='20' height='20'/>", ".@@. .@@. ...."},
    {"<object x='35' y='25'><point/></object>", ".... .... ...@"},
    {"<object gid='1' x='30' y='20' width='20' height='60'/>", ".... ..@. ...."},
    {"<object gid='1' x='30' y='30' width='40' height='60'/>", ".... .@@. .@@."},
    {"<object x='30' y='20' width='20' height='10' rotation='180'/>", ".... .@@. ...."},
    /* A step down and to the right on the screen is one column. */
    {"</objectgroup><objectgroup name='Things' offsetx='10' offsety='5'>"
     "<object x='0' y='0' width='10' height='10'/>",
     ".@.. .... ...."},
};

START_TEST(an_isometric_map_measures_objects_in_tile_heights)
{
    ck_assert_str_eq(picture(map_of("isometric", isometric_shapes[_i][0]), "wall: Things"),
                     isometric_shapes[_i][1]);
}
END_TEST

static const char *const landmarks[][2] = {
    {"<object type='Door' x='18' y='0' width='3' height='20'/>", ".@.. .@.. .... door 1,0-1,1"},
    {"<object type='door' x='30' y='20' width='50' height='50'/>", ".... .... ...@ door 3,2-3,2"},
    {"<object type='door' x='38' y='10' width='20' height='10'/>", ".... ...@ .... door 3,1-3,1"},
    {"<object name='door' x='38' y='0' width='20' height='30'/>", "...@ ...@ ...@ door 3,0-3,2"},
    {"<object name='spawn' x='0' y='0'/>", ".... .... .... spawn 0,0-0,0"},
    {"<object name='spawner' x='0' y='0'/>", ".... .... ...."},
    {"<object name='start' x='0' y='0' width='30' height='30'/>", ".... .... .... start 1,1-1,1"},
    {"<object name='start' x='0' y='0' width='30' height='10'/><object name='door' x='15' y='5'/>",
     ".@.. .... .... door 1,0-1,0 start 2,0-2,0"},
    {"<object name='east' type='door' x='40' y='0' width='10' height='10'/>",
     "a.tmx:2:1: the door 'east' is off the map"},
    {"<object type='start' x='-1' y='5'/>", "a.tmx:2:1: the start 'start' is off the map"},
    {"<object x='five'/>", "a.tmx:2:1: 'x' must be a number, not 'five'"},
    {"<object x='1e30'/>", "a.tmx:2:1: 'x' is too large"},
    {"<object><polygon/></object>", "a.tmx:2:1: a polygon or polyline must have 1 to 4096 points"},
    {"<object><polygon points='0,0 1;1,2'/></object>",
     "a.tmx:2:9: 'points' must be pairs of numbers, as in \"0,0 8,16\""},
    {"<object template='a.tmx'/>", "a.tmx: is not a template, since it has no object"},
};

START_TEST(objects_become_landmarks_or_are_refused_with_their_line)
{
    ck_assert_str_eq(picture(map_of("orthogonal", landmarks[_i][0]), "wall: []"), landmarks[_i][1]);
}
END_TEST

START_TEST(an_object_overrides_its_template)
{
    level_file("wedge.tj", "{'type': 'template', 'object': {'type': 'door', 'rotation': 90, "
                           "'polygon': [{'x': 0, 'y': 0}, {'x': 20, 'y': 0}, {'x': 20, 'y': 10}, "
                           "{'x': 0, 'y': 10}]}}");
    const char *map = map_of("orthogonal", "<object template='wedge.tj' x='10' y='0'/>"
                                           "<object template='wedge.tj' type='spawn' rotation='0' "
                                           "x='20' y='20'/>");
    ck_assert_str_eq(picture(map, "wall: []"), "@... @... .... door 0,0-0,1 spawn 2,2-3,2");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests,
                        a_shape_takes_the_cells_whose_centres_it_covers_and_is_never_too_thin, 0,
                        COUNT_OF(shapes));
    tcase_add_loop_test(tests, an_isometric_map_measures_objects_in_tile_heights, 0,
                        COUNT_OF(isometric_shapes));
    tcase_add_loop_test(tests, objects_become_landmarks_or_are_refused_with_their_line, 0,
                        COUNT_OF(landmarks));
    tcase_add_test(tests, an_object_overrides_its_template);
}
