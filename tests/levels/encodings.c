/* Tiled's layer formats, and files that are damaged, unsupported or too large. */
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

#include "auth/crypto.h"
#include "levels/picture.h"

#define TILES "tilewidth='8' tileheight='8'"
#define MAP "<map orientation='orthogonal' width='2' height='1' " TILES ">\n"
#define ENDLESS "<map orientation='orthogonal' infinite='1' width='9000' height='1' " TILES ">\n"
#define JSON_MAP                                                              \
    "{'orientation': 'orthogonal', 'width': 2, 'height': 1, 'tilewidth': 8, " \
    "'tileheight': 8, 'layers': [\n"
#define LAYER(data) "<layer name='A'><data " data "</data></layer>"
#define PACKED_MAP MAP LAYER("encoding='base64' compression='%s'>%s") "</map>"
#define CHUNK(x, y) "<chunk x='" x "' y='" y "' width='2' height='1'>0,1</chunk>"

enum format {
    PLAIN,
    ZLIB,
    GZIP,
    ZSTD,
    CSV,
    XML,
    FORMATS
};

static const char *const compressions[FORMATS] = {"", "zlib", "gzip", "zstd", "", ""};

/* Every seventh tile is there, and flipped. */
static uint32_t tile_at(size_t index)
{
    return index % 7 == 1 ? 0xa0000003 : 0;
}

static size_t pack(enum format form, unsigned char *packed, size_t room, void *bytes, size_t count)
{
    if (form == ZSTD)
        return ZSTD_compress(packed, room, bytes, count, 1);
    z_stream stream = {bytes, (uInt)count, .next_out = packed, .avail_out = (uInt)room};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (form == GZIP ? 16 : 0), 8, 0);
    ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

/* It lasts until the test ends. `cut` bytes are left off. */
static const char *base64_tiles(enum format form, size_t count, size_t cut)
{
    size_t size = 4 * count;
    size_t room = size + 100;
    unsigned char *bytes = malloc(size + room + BASE64_SIZE(room));
    ck_assert_ptr_nonnull(bytes);
    unsigned char *packed = form == PLAIN ? bytes : bytes + size;
    char *text = (char *)bytes + size + room;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(tile_at(i / 4) >> i % 4 * 8);
    crypto_to_base64(text, packed,
                     (form == PLAIN ? size : pack(form, packed, room, bytes, size)) - cut);
    const char *kept = format("%s", text);
    free(bytes);
    return kept;
}

static void write_tiles(FILE *file, enum format form, size_t count)
{
    if (form < CSV)
        fputs(base64_tiles(form, count, 0), file);
    for (size_t i = 0; form == CSV && i < count; i++)
        fputs(i == 0 ? "0" : tile_at(i) ? ",2684354563" : ",0", file);
    for (size_t i = 0; form == XML && i < count; i++)
        fputs(tile_at(i) ? "<tile gid='2684354563'/>\n" : "<tile/>\n", file);
}

static const char *square_map(bool json, enum format form, int side, size_t count)
{
    const char *encoding = form == XML ? "" : form == CSV ? "csv" : "base64";
    const char *path = scratch_path(json ? "a.json" : "a.tmx");
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    if (json)
        fprintf(file,
                "{\"orientation\": \"isometric\", \"width\": %d, \"height\": %d, \"tilewidth\": 8, "
                "\"tileheight\": 8, \"layers\": [\n{\"type\": \"tilelayer\", \"name\": \"A\", "
                "\"encoding\": \"%s\", \"compression\": \"%s\", \"data\": %c",
                side, side, encoding, compressions[form], form == CSV ? '[' : '"');
    else
        fprintf(file,
                "<map orientation='orthogonal' width='%d' height='%d' " TILES ">\n<layer name='A'>"
                "<data encoding='%s' compression='%s'>\n ",
                side, side, encoding, compressions[form]);
    write_tiles(file, form, count);
    fputs(!json ? "\n</data></layer></map>" : form == CSV ? "]}]}" : "\"}]}", file);
    fclose(file);
    return path;
}

/* JSON has every format but the last. */
#define BOTH_KINDS (2 * FORMATS - 1)
#define IS_JSON (_i >= FORMATS)
#define FORM ((enum format)(_i % FORMATS))

START_TEST(every_format_gives_the_same_cells_and_takes_no_more_or_fewer)
{
    ck_assert_str_eq(picture(square_map(IS_JSON, FORM, 3, 9), "wall: A"), ".@. ... ..@");
    ck_assert_contains(picture(square_map(IS_JSON, FORM, 3, 8), "wall: A"),
                       ":2:1: the layer 'A' has too little data for 3 x 3 tiles");
    ck_assert_contains(picture(square_map(IS_JSON, FORM, 3, 10), "wall: A"),
                       ":2:1: the layer 'A' has too much data for 3 x 3 tiles");
}
END_TEST

START_TEST(the_largest_map_loads_in_little_memory)
{
    size_t count = (size_t)MAX_GRID_SIDE * MAX_GRID_SIDE;
    const char *path = square_map(IS_JSON, FORM, MAX_GRID_SIDE, count);
    struct problem problem;
    cap_memory(224);
    struct rulebook *rules = rules_with_map(path, "wall: A", &problem);
    ck_assert_msg(rules, "%s", problem.text);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += rules->maps->grid.cells[i] != (tile_at(i) ? GROUND_WALL : GROUND_FLOOR);
    ck_assert_uint_eq(wrong, 0);
    rulebook_release(rules);
}
END_TEST

START_TEST(packed_data_may_be_neither_cut_nor_a_bomb)
{
    const char *cut = format(PACKED_MAP, compressions[_i], base64_tiles(_i, 2, 2));
    ck_assert_contains(picture(level_file("a.tmx", cut), "wall: A"), "'A' has damaged");
    const char *bomb = format(PACKED_MAP, compressions[_i], base64_tiles(_i, 5 << 20, 0));
    cap_memory(16);
    ck_assert_contains(picture(level_file("a.tmx", bomb), "wall: A"), "'A' has too much data");
}
END_TEST

START_TEST(tile_0_0_of_an_infinite_map_stays_at_the_origin)
{
    const char *path = level_file(
        "a.tmx",
        ENDLESS LAYER("encoding='csv'>" CHUNK("-2", "-1") CHUNK(
            "0", "1")) "<layer name='Empty'><data encoding='csv'/></layer>"
                       "<objectgroup><object name='start' x='-12' y='4'/></objectgroup></map>");
    ck_assert_str_eq(picture(path, "wall: [A, Empty]"), ".@.. .... ...@ start 0,1-0,1");
    struct problem problem;
    struct rulebook *rules = rules_with_map(path, "wall: A, cell_m: 2, origin_x_m: 10", &problem);
    ck_assert(rules->maps->grid.origin.x == 6 && rules->maps->grid.origin.y == -2);
    rulebook_release(rules);
}
END_TEST

START_TEST(each_layer_may_have_a_format_of_its_own)
{
    ck_assert_str_eq(picture(sample("maps/marsh.tmx"), "wall: Packed, cover: Shapes"),
                     "@LL@ L..L L... @LL@");
}
END_TEST

static const char *const files[][2] = {
    {MAP LAYER("encoding='csv'>0,<!-- -->\n<![CDATA[1]]>,") "</map>", ".@"},
    {MAP LAYER("encoding='csv'>2147483648,1") "</map>", ".@"},
    {MAP LAYER("encoding='base64'>AAAA AAEA\nAAA") "</map>", ".@"},
    {"\n<?xml version='1.0' encoding='UTF-16'?>" MAP LAYER("encoding='csv'>0,1") "</map>", ".@"},
    {MAP LAYER("encoding='csv'>0,1") "<layer><data encoding='x'>?</data></layer></map>", ".@"},
    {"", "a.tmx: is empty"},
    {"width 2", "a.tmx: is neither XML nor a JSON object"},
    {"<svg/>", "a.tmx: is XML, but not Tiled's"},
    {"{'maps': []}", "a.tmx: is neither a Tiled map nor an LDtk project"},
    {"<tileset/>", "a.tmx: is a tileset, not a map"},
    {"\n<map orientation='staggered'/>", "a.tmx:2:1: the orientation 'staggered' is not supported"},
    {"{'orientation': 'hexagonal'}", "a.tmx:1:1: the orientation 'hexagonal' is not supported"},
    {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "a DOCTYPE with entities"},
    {"<map orientation='orthogonal' width='2'/>", "a.tmx:1:1: 'height' is missing"},
    {"<map orientation='orthogonal' width='2049'/>",
     "'width' must be a whole number from 1 to 2048"},
    {MAP "<layer width='2000000000'/></map>", "a.tmx:2:1: 'width' must be a whole number from"},
    {MAP "<layer name='A'/></map>", "a.tmx:2:1: the layer 'A' has no data"},
    {MAP "<layer name='A'>", "a.tmx:2:17: this is not valid XML"},
    {MAP LAYER("encoding='hex'>00") "</map>", "a.tmx:2:1: the encoding 'hex' is not supported"},
    {MAP LAYER("encoding='base64' compression='lz4'>") "</map>", "the compression 'lz4' is not"},
    {MAP LAYER("encoding='base64'>AAAA=AAEAAAA") "</map>", "has data that is not base64"},
    {MAP LAYER("encoding='base64'>AAAA*AEAAAA=") "</map>", "has data that is not base64"},
    {MAP LAYER("encoding='csv'>0,-1") "</map>", "has '-1' at 1,0, not a tile's number"},
    {MAP LAYER("encoding='csv'>,1") "</map>", "has '' at 0,0"},
    {MAP LAYER("encoding='csv'>0,4294967296") "</map>", "has '4294967296' at 1,0"},
    {ENDLESS LAYER("encoding='csv'>" CHUNK("0", "0") CHUNK("4000", "0")) "</map>",
     "the map is 4002 x 1 cells, but each side may be up to 2048"},
    {ENDLESS LAYER("encoding='csv'>" CHUNK("900000", "0")) "</map>", "from the world's origin"},
    {JSON_MAP "{'type': 'tilelayer', 'name': 'A', 'data': [0.0, 1.0]}]}", ".@"},
    {JSON_MAP "{'type': 'tilelayer', 'name': 'A', 'data': [0, 1.05]}]}", "has '1.05' at 1,0"},
    {JSON_MAP "{'type': 'tilelayer', 'name': 'A', 'data': 0}]}", "the layer 'A' has no data"},
    {JSON_MAP "{'type': 'fog'}]}", "a.tmx:2:1: a layer of the type 'fog' is not supported"},
    {JSON_MAP "{'data': [0,\n1], }]}", "a.tmx:3:5: this is not valid JSON"},
    {JSON_MAP "{'data': [0, 1", "a.tmx:2:10: the file ends inside this list"},
};

START_TEST(an_odd_file_is_read_or_refused_by_name)
{
    ck_assert_contains(picture(level_file("a.tmx", files[_i][0]), "wall: A"), files[_i][1]);
}
END_TEST

#define LARGEST "<map orientation='orthogonal' width='2048' height='2048' " TILES ">"

static const struct {
    const char *start, *part, *end;
    int count;
    const char *refusal;
} floods[] = {
    {MAP, "<layer/>", "</map>", 1025, "more than 1024 layers"},
    {MAP, "<tileset firstgid='1'/>", "</map>", 1025, "more than 1024 tilesets"},
    {MAP, "<group>", "", 100000, "nested too deeply"},
    {JSON_MAP, "[", "", 100000, "nested too deeply"},
    {JSON_MAP, "{},", "{}]}", 1000000, "too many layers, chunks, objects"},
    {ENDLESS "<layer><data>", CHUNK("0", "0"), "</data></layer></map>", 130000, "too many layers"},
    {LARGEST, LAYER("encoding='base64' compression='zlib'>"), "</map>", 1000, "million tiles"},
    {LARGEST "<objectgroup name='A'>", "<object width='99999' height='99999'/>",
     "</objectgroup></map>", 5000, "million tiles"},
    {MAP "<objectgroup name='A'>", "<object name='spawn'/>", "</objectgroup></map>", 4097,
     "more than 4096 doors and spawn points"},
    {LARGEST "<objectgroup name='A'/><objectgroup>",
     "<object name='door' width='99999' height='99999'/>", "</objectgroup></map>", 4000,
     "the doors come to more than 4096 cells"},
    {MAP, "                                ", "</map>", 49 << 15, "is larger than 48 MiB"},
};

START_TEST(a_flood_is_refused_in_little_memory)
{
    const char *path = level_file("a.tmx", floods[_i].start);
    FILE *file = fopen(path, "a");
    ck_assert_ptr_nonnull(file);
    for (int i = 0; i < floods[_i].count; i++)
        fputs(floods[_i].part, file);
    fputs(floods[_i].end, file);
    fclose(file);
    cap_memory(160);
    ck_assert_contains(picture(path, "wall: A"), floods[_i].refusal);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_format_gives_the_same_cells_and_takes_no_more_or_fewer, 0,
                        BOTH_KINDS);
    tcase_add_loop_test(tests, the_largest_map_loads_in_little_memory, PLAIN, XML);
    tcase_add_loop_test(tests, the_largest_map_loads_in_little_memory, FORMATS + CSV,
                        FORMATS + XML);
    tcase_add_loop_test(tests, packed_data_may_be_neither_cut_nor_a_bomb, ZLIB, ZSTD + 1);
    tcase_add_test(tests, each_layer_may_have_a_format_of_its_own);
    tcase_add_test(tests, tile_0_0_of_an_infinite_map_stays_at_the_origin);
    tcase_add_loop_test(tests, an_odd_file_is_read_or_refused_by_name, 0, COUNT_OF(files));
    tcase_add_loop_test(tests, a_flood_is_refused_in_little_memory, 0, COUNT_OF(floods));
}
