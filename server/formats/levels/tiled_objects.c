/* Objects, their templates, and where their shapes lie. */
#include <math.h>
#include <string.h>

#include "engine/geometry.h"
#include "engine/numbers.h"
#include "formats/levels/tiled.h"
#include "formats/number.h"

enum {
    CURVE_POINTS = 32
};

/* An object, and its template's object for whatever it leaves out. */
struct reading {
    struct level *level;
    struct projection projection;
    const json_t *node;
    struct document *template; /* or NULL */
    const json_t *base;
    struct tile tile;
    bool is_tile;
};

static double number_of(const struct reading *reading, const char *key)
{
    double inherited =
        reading->template ? document_number(reading->template, reading->base, key, 0) : 0;
    return document_number(reading->level->document, reading->node, key, inherited);
}

static bool has(const json_t *node, const char *key)
{
    const json_t *member = json_object_get(node, key);
    return member && !json_is_false(member) && !json_is_null(member);
}

/* The object or its template: whichever says what shape it has. */
static const json_t *shape_node(const struct reading *reading)
{
    static const char *const shapes[] = {"ellipse", "capsule", "point", "polygon", "polyline"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (has(reading->node, shapes[i]))
            return reading->node;
    return reading->base ? reading->base : reading->node;
}

static bool follow_template(struct reading *reading)
{
    struct level *level = reading->level;
    const char *path = text_in(reading->node, "template");
    if (!*path)
        return true;
    reading->template = documents_follow(level->documents, level->document, reading->node, path);
    if (!reading->template)
        return false;
    reading->base = json_object_get(reading->template->root, "object");
    return json_is_object(reading->base) ||
           document_refuse(reading->template, NULL, "is not a template, since it has no object");
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The map lists its templates' tilesets too, as a rule, and then the two must be one. */
static struct tileset *tileset_of_template(struct level *level, struct document *template)
{
    const json_t *node = json_object_get(template->root, "tileset");
    struct document *file =
        documents_follow(level->documents, template, node, text_in(node, "source"));
    if (!file || !level_spend(level, level->tileset_count))
        return NULL;
    for (size_t i = 0; i < level->tileset_count; i++) {
        struct tileset *listed = &level->tilesets[i];
        if (strcmp(file_name(text_in(listed->node, "source")), file_name(file->path)) == 0 &&
            !level_need_tileset(level, listed))
            return NULL;
        if (listed->document == file)
            return listed;
    }
    struct tileset *tileset = level_add_tileset(level, node);
    if (tileset)
        tileset->document = template;
    return tileset;
}

static uint32_t gid_in(struct document *document, const json_t *node, const char *key)
{
    return (uint32_t)document_whole(document, node, key, 0, UINT32_MAX, 0) & MAX_TILE_ID;
}

static bool find_tile(struct reading *reading, const struct layer *layer)
{
    struct level *level = reading->level;
    struct document *template = reading->template;
    uint32_t own = gid_in(level->document, reading->node, "gid");
    uint32_t inherited = template ? gid_in(template, reading->base, "gid") : 0;
    reading->is_tile = own || inherited;
    if (own) {
        reading->tile = level_tile(level, layer, own);
    } else if (inherited) {
        uint32_t first = gid_in(template, json_object_get(template->root, "tileset"), "firstgid");
        reading->tile = (struct tile){tileset_of_template(level, template), inherited - first};
        if (!reading->tile.tileset)
            return false;
    }
    return !reading->tile.tileset || level_need_tileset(level, reading->tile.tileset);
}

/* The shapes below are first given in pixels on the screen, from the object's position. On an
 * isometric map the file has them along the map's axes, with a tile's height to each tile. */
static struct point on_screen(const struct reading *reading, double x, double y)
{
    struct point tile = reading->projection.tile;
    return reading->projection.isometric
               ? (struct point){(x - y) * tile.x / tile.y / 2, (x + y) / 2}
               : (struct point){x, y};
}

static struct object *add_box(const struct reading *reading, struct layer *layer,
                              struct point corner, struct point size)
{
    struct object *object = level_add_object(reading->level, layer, 4);
    for (size_t i = 0; object && i < 4; i++) {
        struct point step = on_screen(reading, i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0);
        object->points[i] = (struct point){corner.x + step.x, corner.y + step.y};
    }
    return object;
}

/* Where an image's anchor is, in parts of its size from its top left. */
static struct point anchor_of(const struct reading *reading)
{
    const struct tileset *tileset = reading->tile.tileset;
    const char *name = tileset ? text_in(tileset->node, "objectalignment") : "";
    if (!*name || strcmp(name, "unspecified") == 0)
        name = reading->projection.isometric ? "bottom" : "bottomleft";
    return (struct point){0.5 - 0.5 * !!strstr(name, "left") + 0.5 * !!strstr(name, "right"),
                          0.5 - 0.5 * !!strstr(name, "top") + 0.5 * !!strstr(name, "bottom")};
}

static struct object *add_image(const struct reading *reading, struct layer *layer,
                                struct point size)
{
    struct point tile = reading->projection.tile;
    struct point natural = reading->tile.tileset ? tiled_image_size(reading->tile) : tile;
    size = (struct point){size.x != 0 ? size.x : natural.x, size.y != 0 ? size.y : natural.y};
    struct point anchor = anchor_of(reading);
    struct point corner = {-anchor.x * size.x, -anchor.y * size.y};
    if (!reading->projection.isometric)
        return add_box(reading, layer, corner, size);
    /* The image stands upright on a diamond as wide as itself. */
    double side = size.x / tile.x * tile.y;
    return add_box(reading, layer, (struct point){corner.x + size.x / 2, corner.y + size.y - side},
                   (struct point){side, side});
}

/* A box with corners of these radii, which may make it an ellipse. */
static struct object *add_rounded(const struct reading *reading, struct layer *layer,
                                  struct point size, struct point radius)
{
    struct object *object = level_add_object(reading->level, layer, CURVE_POINTS + 4);
    for (size_t i = 0; object && i < object->point_count; i++) {
        size_t quarter = i / (CURVE_POINTS / 4 + 1);
        struct vec2 out = vec2_heading((double)(i - quarter) * TURN_RADIANS / CURVE_POINTS);
        double x = quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x;
        double y = quarter < 2 ? size.y - radius.y : radius.y;
        object->points[i] = on_screen(reading, x + radius.x * out.x, y + radius.y * out.y);
    }
    return object;
}

static bool take_number(const char **text, const char *ends, double *value)
{
    char word[64] = "";
    *text += strspn(*text, " ");
    size_t length = strcspn(*text, ends);
    if (length >= sizeof word)
        return false;
    memcpy(word, *text, length);
    *text += length + ((*text)[length] != '\0');
    return number_parse(word, PLAIN_NUMBER, value) && fabs(*value) < 1e10;
}

/* JSON has a list of points, and XML the text "x,y x,y". */
static struct object *add_points(const struct reading *reading, struct layer *layer,
                                 const json_t *points)
{
    struct document *map = reading->level->document;
    struct document *owner = shape_node(reading) == reading->node ? map : reading->template;
    const char *text = long_text_in(points, "points");
    size_t count = json_array_size(points);
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    if (count == 0 || count > MAX_SHAPE_POINTS) {
        document_refuse(map, reading->node, "a polygon or polyline must have 1 to %d points",
                        MAX_SHAPE_POINTS);
        return NULL;
    }
    struct object *object = level_spend(reading->level, strlen(text))
                                ? level_add_object(reading->level, layer, count)
                                : NULL;
    for (size_t i = 0; object && i < count; i++) {
        double x = document_number(owner, json_array_get(points, i), "x", 0);
        double y = document_number(owner, json_array_get(points, i), "y", 0);
        if (!json_is_array(points) &&
            !(take_number(&text, ",", &x) && take_number(&text, " ", &y))) {
            document_refuse(owner, points, "'points' must be pairs of numbers, as in \"0,0 8,16\"");
            return NULL;
        }
        object->points[i] = on_screen(reading, x, y);
    }
    return object;
}

static struct object *add_shape(const struct reading *reading, struct layer *layer)
{
    const json_t *node = shape_node(reading);
    struct point size = {.x = number_of(reading, "width")};
    size.y = number_of(reading, "height");
    double least = fmin(size.x, size.y);
    if (reading->is_tile)
        return add_image(reading, layer, size);
    if (has(node, "polygon"))
        return add_points(reading, layer, json_object_get(node, "polygon"));
    if (has(node, "polyline"))
        return add_points(reading, layer, json_object_get(node, "polyline"));
    if (has(node, "ellipse"))
        return add_rounded(reading, layer, size, (struct point){size.x / 2, size.y / 2});
    if (has(node, "capsule"))
        return add_rounded(reading, layer, size, (struct point){least / 2, least / 2});
    return add_box(reading, layer, (struct point){0, 0},
                   has(node, "point") ? (struct point){0, 0} : size);
}

/* Turns the shape on the screen, as Tiled does, and moves it to its place in tiles. */
static void place(const struct reading *reading, const struct layer *layer, struct object *object)
{
    double x = number_of(reading, "x");
    struct point position = on_screen(reading, x, number_of(reading, "y"));
    struct vec2 turn = vec2_heading(number_of(reading, "rotation") * TURN_RADIANS / 360);
    for (size_t i = 0; i < object->point_count; i++) {
        struct point step = object->points[i];
        struct point tiles = tiles_from_screen(
            reading->projection, (struct point){position.x + step.x * turn.x - step.y * turn.y,
                                                position.y + step.x * turn.y + step.y * turn.x});
        object->points[i] = (struct point){tiles.x + layer->offset.x, tiles.y + layer->offset.y};
    }
}

static const char *first_filled(const char *text, const char *other)
{
    return *text ? text : other;
}

static bool read_object(struct level *level, struct layer *layer, const json_t *node)
{
    struct reading reading = {level, tiled_projection(level->document), .node = node};
    if (!follow_template(&reading))
        return false;
    if (has(node, "text") || has(reading.base, "text"))
        return true;
    struct object *object = find_tile(&reading, layer) ? add_shape(&reading, layer) : NULL;
    if (!object)
        return false;
    const struct tileset *tileset = reading.tile.tileset;
    object->node = node;
    object->tile = reading.tile;
    object->name = first_filled(text_in(node, "name"), text_in(reading.base, "name"));
    object->class = first_filled(tiled_class(node), tiled_class(reading.base));
    if (tileset)
        object->class = first_filled(object->class, tiled_class(tiled_tile_node(reading.tile)));
    object->is_line = has(shape_node(&reading), "polyline");
    place(&reading, layer, object);
    return !level->document->refused && !(reading.template && reading.template->refused) &&
           !(tileset && tileset->document->refused);
}

bool tiled_load_objects(struct level *level, struct layer *layer)
{
    const json_t *nodes = json_object_get(layer->node, "objects");
    for (size_t i = 0; i < json_array_size(nodes); i++)
        if (!read_object(level, layer, json_array_get(nodes, i)))
            return false;
    return true;
}
