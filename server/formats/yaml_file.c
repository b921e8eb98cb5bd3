#include "formats/yaml_file.h"

#include <stdlib.h>
#include <string.h>

#include "engine/names.h"
#include "formats/text.h"
#include "formats/yaml_merges.h"

/* Both count on every system, so that rulebooks and recordings can move between them. */
#define SLASHES "/\\"

/* libyaml's time grows with the square of the depth, and of the number of anchors. */
enum {
    LIMIT_MIB = 4,
    MAX_ANCHORS = 1000,
};

struct outline {
    int documents, depth, anchors;
};

static struct text_position position_of(yaml_mark_t mark)
{
    return (struct text_position){mark.line + 1, mark.column + 1};
}

const char *yaml_path_of(const struct yaml_file *file, const yaml_node_t *node)
{
    for (size_t i = file->graft_count; node && i-- > 0;)
        if (node >= file->document.nodes.start + file->grafts[i].nodes_before)
            return file->grafts[i].path;
    return file->path;
}

bool yaml_refuse(struct yaml_file *file, const yaml_node_t *node, const char *cause, ...)
{
    char text[sizeof file->problem->text];
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(text, sizeof text, cause, arguments);
    va_end(arguments);
    struct text_position position = node ? position_of(node->start_mark) : WHOLE_FILE;
    const char *path = yaml_path_of(file, node);
    if (!*file->not_json.cause || path != file->path)
        return problem_at(file->problem, path, position, "%s", text);
    return problem_at(file->problem, file->path, position,
                      "%s (read as YAML, since line %zu is not JSON: %s)", text,
                      file->not_json.position.line, file->not_json.cause);
}

static char character_at(const struct text *text, struct text_position wanted)
{
    struct text_position position = TEXT_START;
    const char *next = text->bytes;
    while (*next && (position.line != wanted.line || position.column != wanted.column))
        position = text_advance(position, next++, 1);
    return *next;
}

static bool refuse_syntax(struct yaml_file *file, const yaml_parser_t *parser,
                          const struct text *text)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return problem_out_of_memory(file->problem, file->path);
    if (*file->not_json.cause)
        return problem_at(file->problem, file->path, file->not_json.position,
                          "this is not valid JSON: %s", file->not_json.cause);

    struct text_position position =
        parser->error == YAML_READER_ERROR
            ? text_advance(TEXT_START, text->bytes, parser->problem_offset)
            : position_of(parser->problem_mark);
    if (character_at(text, position) == '\t')
        return problem_at(file->problem, file->path, position,
                          "YAML does not allow a tab here; indent with spaces");
    if (parser->context)
        return problem_at(file->problem, file->path, position, "%s (%s on line %zu)",
                          parser->problem, parser->context, parser->context_mark.line + 1);
    return problem_at(file->problem, file->path, position, "%s", parser->problem);
}

/* Why the event is refused, or NULL. */
static const char *follow_event(struct outline *outline, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT:
        outline->documents++;
        break;
    case YAML_MAPPING_START_EVENT:
        outline->depth++;
        outline->anchors += event->data.mapping_start.anchor != NULL;
        break;
    case YAML_SEQUENCE_START_EVENT:
        outline->depth++;
        outline->anchors += event->data.sequence_start.anchor != NULL;
        break;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        outline->depth--;
        break;
    case YAML_SCALAR_EVENT:
        outline->anchors += event->data.scalar.anchor != NULL;
        if (memchr(event->data.scalar.value, 0, event->data.scalar.length))
            return HOLDS_NUL;
        break;
    default:
        break;
    }
    if (outline->documents > 1)
        return "a second document begins here; a file may hold only one";
    if (outline->depth > MAX_DEPTH)
        return TOO_DEEP;
    return outline->anchors > MAX_ANCHORS ? "the file has more than 1000 anchors" : NULL;
}

/* YAML would take a // comment, or a lost or curly quote, for part of a name. */
static bool is_broken_json(const yaml_event_t *event)
{
    if (event->type != YAML_SCALAR_EVENT || event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return false;
    const char *text = (const char *)event->data.scalar.value;
    return strncmp(text, "//", 2) == 0 || strstr(text, "/*") || strchr(text, '"') ||
           strstr(text, "\u201c") || strstr(text, "\u201d");
}

static bool check_outline(struct yaml_file *file, yaml_parser_t *parser, const struct text *text)
{
    struct outline outline = {0};
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return refuse_syntax(file, parser, text);
        const char *fault = follow_event(&outline, &event);
        if (*file->not_json.cause && is_broken_json(&event))
            fault = "this is not valid JSON, which has straight quotes in pairs and no comments";
        struct text_position position = position_of(event.start_mark);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (fault)
            return problem_at(file->problem, file->path, position, "%s", fault);
    }
    return true;
}

static bool build_document(struct yaml_file *file, yaml_parser_t *parser, const struct text *text)
{
    return yaml_parser_load(parser, &file->document) || refuse_syntax(file, parser, text);
}

static bool run_pass(struct yaml_file *file, const struct text *text,
                     bool (*pass)(struct yaml_file *, yaml_parser_t *, const struct text *))
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return problem_out_of_memory(file->problem, file->path);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->bytes, text->length);
    bool passed = pass(file, &parser, text);
    yaml_parser_delete(&parser);
    return passed;
}

static bool is_named_json(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && name_compare(extension, ".json") == 0;
}

/* The content decides how a file is read, so a .json file may have # comments or trailing commas.
 * Its name only decides whose faults are reported. */
static bool read_document(struct yaml_file *file, const struct text *text)
{
    struct json_fault fault;
    if (json_check(text, &fault))
        return json_to_document(&file->document, text, file->path, file->problem);
    if (is_named_json(file->path))
        file->not_json = fault;
    return run_pass(file, text, check_outline) && run_pass(file, text, build_document);
}

static bool consume_text(struct yaml_file *file, struct text *text)
{
    bool opened = read_document(file, text);
    if (opened)
        file->root = yaml_document_get_root_node(&file->document);
    text_free(text);
    return opened;
}

static bool merge_or_close(struct yaml_file *file)
{
    bool merged = yaml_apply_merges(file);
    if (!merged)
        yaml_file_close(file);
    return merged;
}

bool yaml_file_load(struct yaml_file *file, const char *path, struct problem *problem)
{
    *file = (struct yaml_file){.path = path, .problem = problem};
    struct text text;
    return text_load(&text, path, LIMIT_MIB, problem) && consume_text(file, &text) &&
           merge_or_close(file);
}

bool yaml_file_parse_unmerged(struct yaml_file *file, const char *path, const char *bytes,
                              size_t size, struct problem *problem)
{
    *file = (struct yaml_file){.path = path, .problem = problem};
    struct text text;
    return text_decode(&text, path, bytes, size, LIMIT_MIB, problem) && consume_text(file, &text);
}

bool yaml_file_parse(struct yaml_file *file, const char *path, const char *bytes, size_t size,
                     struct problem *problem)
{
    return yaml_file_parse_unmerged(file, path, bytes, size, problem) && merge_or_close(file);
}

void yaml_file_close(struct yaml_file *file)
{
    yaml_document_delete(&file->document);
    free(file->grafts);
    file->root = NULL;
}

size_t yaml_node_count(const struct yaml_file *file)
{
    return (size_t)(file->document.nodes.top - file->document.nodes.start);
}

static bool has_type(const yaml_node_t *node, yaml_node_type_t type)
{
    return node && node->type == type;
}

const char *yaml_text(const yaml_node_t *node)
{
    return has_type(node, YAML_SCALAR_NODE) ? (const char *)node->data.scalar.value : "";
}

bool yaml_is_null(const yaml_node_t *node)
{
    if (!node)
        return true;
    if (node->type != YAML_SCALAR_NODE || node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return false;
    const char *text = yaml_text(node);
    return !*text || strcmp(text, "~") == 0 || name_compare(text, "null") == 0;
}

bool yaml_is_mapping(const yaml_node_t *node)
{
    return has_type(node, YAML_MAPPING_NODE);
}

bool yaml_expect_mapping(struct yaml_file *file, const yaml_node_t *node, const char *what)
{
    if (!yaml_is_null(node) && !yaml_is_mapping(node))
        return yaml_refuse(file, node, "%s must be a mapping of `key: value` pairs", what);
    for (size_t i = 0; i < yaml_count(node); i++) {
        const yaml_node_t *key = yaml_key_at(file, node, i);
        if (!has_type(key, YAML_SCALAR_NODE))
            return yaml_refuse(file, key, "a key must be a word, not a list or a mapping");
    }
    return true;
}

bool yaml_expect_list(struct yaml_file *file, const yaml_node_t *node, const char *what)
{
    return yaml_is_null(node) || has_type(node, YAML_SEQUENCE_NODE) ||
           yaml_refuse(file, node, "%s must be a list, such as [a, b]", what);
}

bool yaml_expect_scalar(struct yaml_file *file, const yaml_node_t *node, const char *what)
{
    if (yaml_is_null(node))
        return yaml_refuse(file, node, "%s has no value", what);
    return has_type(node, YAML_SCALAR_NODE) ||
           yaml_refuse(file, node, "%s must be one value, not a list or a mapping", what);
}

size_t yaml_count(const yaml_node_t *node)
{
    if (has_type(node, YAML_MAPPING_NODE))
        return (size_t)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    if (has_type(node, YAML_SEQUENCE_NODE))
        return (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
    return 0;
}

const yaml_node_t *yaml_key_at(struct yaml_file *file, const yaml_node_t *mapping, size_t index)
{
    return yaml_document_get_node(&file->document, mapping->data.mapping.pairs.start[index].key);
}

const yaml_node_t *yaml_value_at(struct yaml_file *file, const yaml_node_t *node, size_t index)
{
    int id = node->type == YAML_MAPPING_NODE ? node->data.mapping.pairs.start[index].value
                                             : node->data.sequence.items.start[index];
    return yaml_document_get_node(&file->document, id);
}

const yaml_node_t *yaml_find(struct yaml_file *file, const yaml_node_t *mapping, const char *key)
{
    size_t count = yaml_is_mapping(mapping) ? yaml_count(mapping) : 0;
    for (size_t i = 0; i < count; i++)
        if (name_compare(yaml_text(yaml_key_at(file, mapping, i)), key) == 0)
            return yaml_value_at(file, mapping, i);
    return NULL;
}

/* Such as /maps, C:\maps or a game's own res://maps. */
static bool is_absolute(const char *path)
{
    const char *slash = strpbrk(path, SLASHES);
    return slash && (slash == path || slash[-1] == ':');
}

static int folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !strchr(SLASHES, path[length - 1]))
        length--;
    return (int)length;
}

bool yaml_read_path(struct yaml_file *file, const yaml_node_t *node, const char *what,
                    char path[PATH_SIZE])
{
    const char *given = yaml_text(node);
    int folder = is_absolute(given) ? 0 : folder_length(file->path);
    if (yaml_is_null(node) || !*given)
        return yaml_refuse(file, node, "'%s' must be a file's path", what);
    if (snprintf(path, PATH_SIZE, "%.*s%s", folder, file->path, given) >= PATH_SIZE)
        return yaml_refuse(file, node, "the path is too long");
    for (char *slash = path + folder; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}
