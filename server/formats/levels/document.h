/* A level editor's file as a tree of JSON values. Tiled's XML takes the shape of its JSON, with
 * every attribute as a string, so that one reader serves both. */
#pragma once

#include <jansson.h>

#include "engine/rulebook.h"
#include "formats/problem.h"

/* Members that the parsers add to objects: offsets of bytes in the file. */
#define STARTS_AT "@"
#define ENDS_AT "@end"

/* These bound a tree's memory. An object or a list counts as several values. */
enum {
    MAX_TREE_VALUES = 1000000,
    CONTAINER_VALUES = 4,
    MAX_TREE_DEPTH = 100,
};

#define TOO_MANY_VALUES "the file has too many layers, chunks, objects and properties"
#define NESTED_TOO_DEEPLY "this is nested too deeply"

struct document {
    const char *path, *text;
    size_t size;
    json_t *root;
    struct problem *problem;
    bool refused; /* the problem keeps the first refusal, so several reads can share one check */
    struct document *next;
};

/* The files that a rulebook's levels have opened. Many maps may share one, parsed once. */
struct documents {
    struct sources *sources;
    struct problem *problem;
    struct document *first;
};

/* Both give NULL on failure. The second opens a file that `node` names, relative to its own. */
struct document *documents_open(struct documents *documents, const char *path);
struct document *documents_follow(struct documents *documents, struct document *from,
                                  const json_t *node, const char *reference);
void documents_close(struct documents *documents);

/* These return false. A NULL node stands for the whole file. */
__attribute__((format(printf, 3, 4))) bool
document_refuse(struct document *document, const json_t *node, const char *cause, ...);
__attribute__((format(printf, 3, 4))) bool
document_refuse_at(struct document *document, size_t offset, const char *cause, ...);
bool document_out_of_memory(struct document *document);
struct text_position document_position(const struct document *document, const json_t *node);

/* A member that is left out gives the fallback. So does a bad one, which is also refused. */
double document_number(struct document *document, const json_t *node, const char *key,
                       double fallback);

/* The same for a whole number in a range. A fallback outside that makes the member required. */
int64_t document_whole(struct document *document, const json_t *node, const char *key,
                       int64_t least, int64_t most, int64_t fallback);

/* "" unless the member is a string. The first is for names and paths, which are read again and
 * again, so it puts a short text in place of one that is longer than any path. */
const char *text_in(const json_t *node, const char *key);
const char *long_text_in(const json_t *node, const char *key);

/* The parsers. In JSON, a long list such as a layer's tiles is left unparsed, so that it costs
 * nothing until it is needed. Each gives NULL on failure. */
json_t *xml_tree(struct document *document);
json_t *json_tree(struct document *document, const char *text, size_t length);

/* The text of such a list, with its brackets. NULL if the node is something else. */
const char *unparsed_list(const struct document *document, const json_t *node, size_t *length);
