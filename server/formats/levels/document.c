#include "formats/levels/document.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/number.h"
#include "formats/sources.h"
#include "formats/text.h"
#include "formats/yaml_file.h"

#define LARGEST_NUMBER 1e10

static json_t *parse(struct document *document)
{
    char first = document->text[strspn(document->text, " \t\n")];
    if (first == '<')
        return xml_tree(document);
    if (first == '{')
        return json_tree(document, document->text, document->size);
    document_refuse(document, NULL, first ? "is neither XML nor a JSON object" : "is empty");
    return NULL;
}

struct document *documents_open(struct documents *documents, const char *path)
{
    for (struct document *known = documents->first; known; known = known->next)
        if (strcmp(known->path, path) == 0)
            return known;
    const struct source *source = source_fetch(documents->sources, path, documents->problem);
    if (!source)
        return NULL;
    struct document *document = malloc(sizeof *document);
    if (!document) {
        problem_out_of_memory(documents->problem, path);
        return NULL;
    }
    *document = (struct document){source->path, source->text, source->size,
                                  .problem = documents->problem, .next = documents->first};
    document->root = parse(document);
    if (!document->root) {
        free(document);
        return NULL;
    }
    return documents->first = document;
}

static bool is_slash(char letter)
{
    return letter == '/' || letter == '\\';
}

/* Where the last part of a path's first `length` bytes begins. */
static size_t last_part(const char *path, size_t length)
{
    while (length > 0 && !is_slash(path[length - 1]))
        length--;
    return length;
}

/* Each leading "../" takes a folder off, as the editors do it. A game that supplies files by name
 * then finds them under their plain paths. */
static bool join_paths(char path[PATH_SIZE], const char *from, const char *reference)
{
    const char *slash = strpbrk(reference, "/\\");
    bool absolute = slash && (slash == reference || slash[-1] == ':');
    size_t folder = absolute ? 0 : last_part(from, strlen(from));
    while (folder > 0 && strncmp(reference, "..", 2) == 0 && is_slash(reference[2])) {
        size_t parent = last_part(from, folder - 1);
        if (parent == folder - 1 || strchr(".:", from[folder - 2]))
            break;
        folder = parent;
        reference += strlen("../");
    }
    if (snprintf(path, PATH_SIZE, "%.*s%s", (int)folder, from, reference) >= PATH_SIZE)
        return false;
    for (char *back = path + folder; (back = strchr(back, '\\'));)
        *back = '/';
    return true;
}

struct document *documents_follow(struct documents *documents, struct document *from,
                                  const json_t *node, const char *reference)
{
    char path[PATH_SIZE];
    if (!join_paths(path, from->path, reference)) {
        document_refuse(from, node, "the path is too long");
        return NULL;
    }
    struct document *document = documents_open(documents, path);
    if (!document) {
        struct problem cause = *documents->problem;
        document_refuse(from, node, "%s", cause.text);
    }
    return document;
}

void documents_close(struct documents *documents)
{
    while (documents->first) {
        struct document *document = documents->first;
        documents->first = document->next;
        json_decref(document->root);
        free(document);
    }
}

/* The file may have a member of the same name, so the value is not trusted. */
static bool read_offset(const struct document *document, const json_t *node, const char *key,
                        size_t *offset)
{
    const json_t *member = json_object_get(node, key);
    double value = json_number_value(member);
    if (!json_is_number(member) || value < 0 || value > (double)document->size)
        return false;
    *offset = (size_t)value;
    return true;
}

struct text_position document_position(const struct document *document, const json_t *node)
{
    size_t offset;
    return read_offset(document, node, STARTS_AT, &offset)
               ? text_advance(TEXT_START, document->text, offset)
               : WHOLE_FILE;
}

const char *unparsed_list(const struct document *document, const json_t *node, size_t *length)
{
    size_t start;
    size_t end;
    if (!read_offset(document, node, STARTS_AT, &start) ||
        !read_offset(document, node, ENDS_AT, &end) || end < start + strlen("[]"))
        return NULL;
    *length = end - start;
    return document->text + start;
}

bool document_refuse(struct document *document, const json_t *node, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    if (!document->refused)
        problem_at_v(document->problem, document->path, document_position(document, node), cause,
                     arguments);
    va_end(arguments);
    document->refused = true;
    return false;
}

bool document_refuse_at(struct document *document, size_t offset, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    if (!document->refused)
        problem_at_v(document->problem, document->path,
                     text_advance(TEXT_START, document->text, offset), cause, arguments);
    va_end(arguments);
    document->refused = true;
    return false;
}

bool document_out_of_memory(struct document *document)
{
    return document_refuse(document, NULL, "out of memory");
}

double document_number(struct document *document, const json_t *node, const char *key,
                       double fallback)
{
    const json_t *member = json_object_get(node, key);
    if (!member || json_is_null(member))
        return fallback;
    double value = json_number_value(member);
    if (!json_is_number(member) && !number_parse(text_in(node, key), PLAIN_NUMBER, &value))
        document_refuse(document, node, "'%s' must be a number, not '%.40s'", key,
                        text_in(node, key));
    else if (fabs(value) > LARGEST_NUMBER)
        document_refuse(document, node, "'%s' is too large", key);
    else
        return value;
    return fallback;
}

int64_t document_whole(struct document *document, const json_t *node, const char *key,
                       int64_t least, int64_t most, int64_t fallback)
{
    double value = document_number(document, node, key, (double)fallback);
    if (value >= (double)least && value <= (double)most && value == floor(value))
        return (int64_t)value;
    if (json_object_get(node, key))
        document_refuse(document, node, "'%s' must be a whole number from %.0f to %.0f, not %.12g",
                        key, (double)least, (double)most, value);
    else
        document_refuse(document, node, "'%s' is missing", key);
    return least;
}

const char *text_in(const json_t *node, const char *key)
{
    bool is_short = json_string_length(json_object_get(node, key)) < PATH_SIZE;
    return is_short ? long_text_in(node, key) : "(too long)";
}

const char *long_text_in(const json_t *node, const char *key)
{
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}
