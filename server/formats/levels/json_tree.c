/* jansson keeps no positions, and takes some 40 bytes for each number of a list. So it is given an
 * outline of the text, in which each object says where it starts, and each long list only where it
 * starts and ends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/numbers.h"
#include "formats/levels/document.h"

#define BLANKS " \t\n"

static const char *const long_lists[] = {
    "\"data\"",           "\"intGridCsv\"",     "\"intGrid\"",
    "\"gridTiles\"",      "\"autoLayerTiles\"", "\"layerInstances\"",
    "\"fieldInstances\"", "\"autoRuleGroups\"", "\"toc\"",
};

struct outline {
    struct document *document;
    const char *next, *end;
    const char *last_string;
    size_t values;
    int depth;
    char *text;
    size_t length, capacity;
};

static size_t offset_of(const struct outline *outline, const char *place)
{
    return (size_t)(place - outline->document->text);
}

static bool refuse(const struct outline *outline, const char *cause)
{
    return document_refuse_at(outline->document, offset_of(outline, outline->next), "%s", cause);
}

/* Writes some text for all that comes before `next`. */
static bool emit(struct outline *outline, const char *text, size_t length, const char *next)
{
    if (!ARRAY_RESERVE(outline->text, outline->capacity, outline->length + length))
        return document_out_of_memory(outline->document);
    memcpy(outline->text + outline->length, text, length);
    outline->length += length;
    outline->next = next;
    return true;
}

static bool copy_until(struct outline *outline, const char *next)
{
    return emit(outline, outline->next, (size_t)(next - outline->next), next);
}

static const char *after_string(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\';
    return at < end ? at + 1 : end;
}

/* NULL if it never ends. */
static const char *after_list(const char *at, const char *end)
{
    for (size_t depth = 0; at < end;) {
        depth += *at == '[';
        if (*at == ']' && --depth == 0)
            return at + 1;
        at = *at == '"' ? after_string(at, end) : at + 1;
    }
    return NULL;
}

static bool is_long_list(const char *key)
{
    for (size_t i = 0; key && i < COUNT_OF(long_lists); i++)
        if (strncmp(key, long_lists[i], strlen(long_lists[i])) == 0)
            return true;
    return false;
}

static bool open_container(struct outline *outline)
{
    const char *start = outline->next;
    const char *key = outline->last_string;
    char mark[64];
    outline->last_string = NULL;
    outline->values += CONTAINER_VALUES;
    if (*start == '[' && is_long_list(key)) {
        const char *after = after_list(start, outline->end);
        if (!after)
            return refuse(outline, "the file ends inside this list");
        snprintf(mark, sizeof mark, "{\"" STARTS_AT "\":%zu,\"" ENDS_AT "\":%zu}",
                 offset_of(outline, start), offset_of(outline, after));
        return emit(outline, mark, strlen(mark), after);
    }
    if (++outline->depth > MAX_TREE_DEPTH)
        return refuse(outline, NESTED_TOO_DEEPLY);
    if (*start == '[' || start[1 + strspn(start + 1, BLANKS)] != '"')
        return copy_until(outline, start + 1);
    snprintf(mark, sizeof mark, "{\"" STARTS_AT "\":%zu,", offset_of(outline, start));
    return emit(outline, mark, strlen(mark), start + 1);
}

static bool take_token(struct outline *outline)
{
    const char *start = outline->next;
    switch (*start) {
    case '"':
        outline->last_string = start;
        return copy_until(outline, after_string(start, outline->end));
    case '{':
    case '[':
        return open_container(outline);
    case '}':
    case ']':
        outline->depth--;
        break;
    case ',':
        outline->last_string = NULL;
        outline->values++;
        break;
    default:
        break;
    }
    return copy_until(outline, start + 1);
}

/* Stops at the end of the text, or when the outline has this length. */
static bool write_outline(struct outline *outline, size_t length)
{
    while (outline->next < outline->end && outline->length < length)
        if (!take_token(outline) ||
            (outline->values > MAX_TREE_VALUES && !refuse(outline, TOO_MANY_VALUES)))
            return false;
    return true;
}

/* Writing the outline again, as far as the fault, finds its place in the file. */
static void refuse_syntax(struct outline outline, const json_error_t *error)
{
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory)
        document_out_of_memory(outline.document);
    else if (write_outline(&outline, (size_t)max_int(error->position, 1)))
        document_refuse_at(outline.document, offset_of(&outline, outline.next - 1),
                           "this is not valid JSON: %s", error->text);
    free(outline.text);
}

json_t *json_tree(struct document *document, const char *text, size_t length)
{
    const struct outline blank = {document, text, .end = text + length};
    struct outline outline = blank;
    json_error_t error;
    bool written = write_outline(&outline, SIZE_MAX);
    json_t *root = written ? json_loadb(outline.text, outline.length,
                                        JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error)
                           : NULL;
    free(outline.text);
    if (written && !root)
        refuse_syntax(blank, &error);
    return root;
}
