/* One YAML or JSON document, and the ways to walk it and to find fault with it.
 *
 * A NULL node stands for a value that was left out. Both it and a YAML null read as an empty
 * mapping or list. */
#pragma once

#include <yaml.h>

#include "formats/json_document.h"
#include "formats/problem.h"

struct yaml_file {
    const char *path;
    struct problem *problem;
    yaml_document_t document;
    const yaml_node_t *root;
    struct json_fault not_json; /* has a cause if a .json file had to be read as YAML */
    struct sources *sources;    /* for a rulebook: where the files that it names come from */

    /* The nodes that other files have added, in order. See yaml_graft.h. */
    struct yaml_graft {
        const char *path;
        size_t nodes_before;
    } * grafts;
    size_t graft_count, graft_capacity;
};

/* Close the file only if these succeed. `path` in yaml_file_parse only names the bytes. */
bool yaml_file_load(struct yaml_file *file, const char *path, struct problem *problem);
bool yaml_file_parse(struct yaml_file *file, const char *path, const char *bytes, size_t size,
                     struct problem *problem);
void yaml_file_close(struct yaml_file *file);

/* As yaml_file_parse, but `<<` is an ordinary key. */
bool yaml_file_parse_unmerged(struct yaml_file *file, const char *path, const char *bytes,
                              size_t size, struct problem *problem);

/* libyaml's ids run from the root's to this count. */
#define YAML_ROOT_ID 1
size_t yaml_node_count(const struct yaml_file *file);

/* The file in which the node was written. */
const char *yaml_path_of(const struct yaml_file *file, const yaml_node_t *node);

/* Reports a problem at the node, or with the whole file if that is NULL. Returns false. */
__attribute__((format(printf, 3, 4))) bool
yaml_refuse(struct yaml_file *file, const yaml_node_t *node, const char *cause, ...);

bool yaml_is_null(const yaml_node_t *node);
bool yaml_is_mapping(const yaml_node_t *node);

/* These refuse a node of another shape, calling it `what`. A mapping's keys must be scalars. */
bool yaml_expect_mapping(struct yaml_file *file, const yaml_node_t *node, const char *what);
bool yaml_expect_list(struct yaml_file *file, const yaml_node_t *node, const char *what);
bool yaml_expect_scalar(struct yaml_file *file, const yaml_node_t *node, const char *what);

/* A scalar's text, and "" for any other node. */
const char *yaml_text(const yaml_node_t *node);

/* How many pairs a mapping has, or items a list. */
size_t yaml_count(const yaml_node_t *node);
const yaml_node_t *yaml_key_at(struct yaml_file *file, const yaml_node_t *mapping, size_t index);
const yaml_node_t *yaml_value_at(struct yaml_file *file, const yaml_node_t *node, size_t index);

/* The value under a key, in any letter case. NULL if there is none, or no mapping. */
const yaml_node_t *yaml_find(struct yaml_file *file, const yaml_node_t *mapping, const char *key);

enum {
    PATH_SIZE = 1024
};

/* Reads the path of another file. A relative one starts from this file's own folder. */
bool yaml_read_path(struct yaml_file *file, const yaml_node_t *node, const char *what,
                    char path[PATH_SIZE]);
