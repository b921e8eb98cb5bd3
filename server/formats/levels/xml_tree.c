/* Tiled's XML, as the tree that its JSON would give. Elements that no reader needs are dropped. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/numbers.h"
#include "formats/levels/document.h"

enum role {
    ROOT,
    ITEM,    /* an object in its parent's list `key` */
    MEMBER,  /* an object, its parent's `key` */
    WRAPPER, /* its attributes and children go to its parent */
    CELL,    /* one tile of a layer, which joins its parent's text as in CSV */
};

static const struct element {
    const char *parents[2];
    const char *name;
    enum role role;
    const char *key;
    const char *type;     /* what JSON gives as its `type` */
    const char *text_key; /* the member that takes its text */
} elements[] = {
    {{"data", "chunk"}, "tile", .role = CELL},
    {{"/"}, "map", ROOT, .type = "map"},
    {{"/"}, "tileset", ROOT, .type = "tileset"},
    {{"/"}, "template", ROOT, .type = "template"},
    {{"map"}, "tileset", ITEM, .key = "tilesets"},
    {{"map", "group"}, "layer", ITEM, "layers", .type = "tilelayer"},
    {{"map", "group"}, "objectgroup", ITEM, "layers", .type = "objectgroup"},
    {{"map", "group"}, "imagelayer", ITEM, "layers", .type = "imagelayer"},
    {{"map", "group"}, "group", ITEM, "layers", .type = "group"},
    {{"layer"}, "data", WRAPPER, .text_key = "data"},
    {{"data"}, "chunk", ITEM, "chunks", .text_key = "data"},
    {{"objectgroup"}, "object", ITEM, .key = "objects"},
    {{"object"}, "ellipse", MEMBER, .key = "ellipse"},
    {{"object"}, "capsule", MEMBER, .key = "capsule"},
    {{"object"}, "point", MEMBER, .key = "point"},
    {{"object"}, "polygon", MEMBER, .key = "polygon"},
    {{"object"}, "polyline", MEMBER, .key = "polyline"},
    {{"object"}, "text", MEMBER, .key = "text"},
    {{"template"}, "tileset", MEMBER, .key = "tileset"},
    {{"template"}, "object", MEMBER, .key = "object"},
    {{"tile"}, "image", MEMBER, .key = "image"},
    {{"tileset"}, "tile", ITEM, .key = "tiles"},
    {{"tile"}, "objectgroup", MEMBER, .key = "objectgroup"},
    {{"tile"}, "properties", .role = WRAPPER},
    {{"properties"}, "property", ITEM, .key = "properties"},
    {{"tileset"}, "wangsets", .role = WRAPPER},
    {{"wangsets"}, "wangset", ITEM, .key = "wangsets"},
    {{"wangset"}, "wangcolor", ITEM, .key = "colors"},
    {{"wangset"}, "wangtile", ITEM, .key = "wangtiles"},
};

struct builder {
    struct document *document;
    XML_Parser parser;
    size_t skipped; /* blanks at the start, which XML forbids before its declaration */
    json_t *root;
    struct open_element {
        const struct element *element; /* NULL if it is dropped */
        json_t *node;
    } open[MAX_TREE_DEPTH + 1];
    int depth;
    size_t values;
    char *text;
    size_t length, capacity;
};

static size_t offset_of(const struct builder *builder)
{
    XML_Index offset = XML_GetCurrentByteIndex(builder->parser);
    return builder->skipped + (offset > 0 ? (size_t)offset : 0);
}

/* A NULL cause is a want of memory. */
static void stop(struct builder *builder, const char *cause)
{
    if (cause)
        document_refuse_at(builder->document, offset_of(builder), "%s", cause);
    else
        document_out_of_memory(builder->document);
    XML_StopParser(builder->parser, XML_FALSE);
}

static const struct element *find_element(const char *parent, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        for (size_t j = 0; j < COUNT_OF(elements[i].parents) && elements[i].parents[j]; j++)
            if (strcmp(elements[i].name, name) == 0 && strcmp(elements[i].parents[j], parent) == 0)
                return &elements[i];
    return NULL;
}

static bool add_text(struct builder *builder, const char *text, size_t length)
{
    if (!ARRAY_RESERVE(builder->text, builder->capacity, builder->length + length + 1))
        return false;
    memcpy(builder->text + builder->length, text, length);
    builder->length += length;
    return true;
}

static bool add_cell(struct builder *builder, const char **attributes)
{
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            gid = attributes[1];
    return add_text(builder, gid, strlen(gid)) && add_text(builder, ",", 1);
}

static bool set(json_t *node, const char *key, json_t *value)
{
    return json_object_set_new_nocheck(node, key, value) == 0;
}

static bool append(json_t *parent, const char *key, json_t *item)
{
    if (json_is_array(json_object_get(parent, key)) || set(parent, key, json_array()))
        return json_array_append_new(json_object_get(parent, key), item) == 0;
    json_decref(item);
    return false;
}

static json_t *add_node(struct builder *builder, const struct element *element, json_t *parent)
{
    if (element->role == WRAPPER)
        return parent;
    json_t *node = json_object();
    builder->values += CONTAINER_VALUES;
    if (element->role == ROOT)
        builder->root = node;
    else if (!(element->role == ITEM ? append : set)(parent, element->key, node))
        return NULL;
    return set(node, STARTS_AT, json_integer((json_int_t)offset_of(builder))) ? node : NULL;
}

static bool fill_node(struct builder *builder, struct open_element *open, const char **attributes)
{
    for (; *attributes && builder->values++ <= MAX_TREE_VALUES; attributes += 2)
        if (!set(open->node, attributes[0], json_string_nocheck(attributes[1])))
            return false;
    return !open->element->type || set(open->node, "type", json_string(open->element->type));
}

static void start_element(void *context, const char *name, const char **attributes)
{
    struct builder *builder = context;
    if (builder->depth == MAX_TREE_DEPTH) {
        stop(builder, NESTED_TOO_DEEPLY);
        return;
    }
    const struct open_element *parent = &builder->open[builder->depth];
    struct open_element *open = &builder->open[++builder->depth];
    *open = (struct open_element){
        .element = parent->element ? find_element(parent->element->name, name) : NULL};
    if (!open->element)
        return;
    if (open->element->role == CELL) {
        open->element = NULL;
        if (!add_cell(builder, attributes))
            stop(builder, NULL);
        return;
    }
    builder->length = 0;
    open->node = add_node(builder, open->element, parent->node);
    if (!open->node || !fill_node(builder, open, attributes))
        stop(builder, NULL);
    else if (builder->values > MAX_TREE_VALUES)
        stop(builder, TOO_MANY_VALUES);
}

static const char *open_text_key(const struct builder *builder)
{
    const struct element *element = builder->open[builder->depth].element;
    return element && !builder->document->refused ? element->text_key : NULL;
}

static void take_text(void *context, const char *text, int length)
{
    if (open_text_key(context) && !add_text(context, text, (size_t)length))
        stop(context, NULL);
}

static void end_element(void *context, const char *name)
{
    (void)name;
    struct builder *builder = context;
    const char *key = open_text_key(builder);
    if (key) {
        json_t *text = json_stringn_nocheck(builder->text ? builder->text : "", builder->length);
        if (!set(builder->open[builder->depth].node, key, text))
            stop(builder, NULL);
        builder->length = 0;
    }
    builder->depth--;
}

/* Old versions of Tiled name a DTD, which expat does not fetch. None writes declarations. */
static void start_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(context, "a DOCTYPE with entities or other declarations is not supported");
}

json_t *xml_tree(struct document *document)
{
    static const struct element outside = {.name = "/"};
    /* The text is UTF-8 by now, whatever it declares. */
    struct builder builder = {document, XML_ParserCreate("UTF-8"), .open = {{.element = &outside}}};
    if (!builder.parser) {
        document_out_of_memory(document);
        return NULL;
    }
    builder.skipped = strspn(document->text, " \t\n");
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, take_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    int length = (int)(document->size - builder.skipped);
    if (XML_Parse(builder.parser, document->text + builder.skipped, length, XML_TRUE)) {
        if (!builder.root)
            document_refuse(document, NULL, "is XML, but not Tiled's");
    } else if (XML_GetErrorCode(builder.parser) == XML_ERROR_NO_MEMORY) {
        document_out_of_memory(document);
    } else {
        document_refuse_at(document, offset_of(&builder), "this is not valid XML: %s",
                           XML_ErrorString(XML_GetErrorCode(builder.parser)));
    }
    XML_ParserFree(builder.parser);
    free(builder.text);
    if (!document->refused)
        return builder.root;
    json_decref(builder.root);
    return NULL;
}
