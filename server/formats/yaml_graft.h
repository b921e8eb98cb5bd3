/* Adds what another file says to a document, as nodes that keep that file's path and positions.
 *
 * Adding a node moves the others, so these work with ids. Each returns 0 or false, with the problem
 * filled in, when memory runs out or when it is given an id of 0. */
#pragma once

#include "formats/yaml_file.h"

/* The nodes that are added from now on come from this path, which must outlast the file. */
bool yaml_graft_from(struct yaml_file *file, const char *path);

/* Text is never null, whatever it says. */
int yaml_graft_text(struct yaml_file *file, const char *text, struct text_position position);
int yaml_graft_list(struct yaml_file *file, struct text_position position);
int yaml_graft_mapping(struct yaml_file *file, struct text_position position);

bool yaml_graft_item(struct yaml_file *file, int list, int item);
bool yaml_graft_pair(struct yaml_file *file, int mapping, int key, int value);

/* A copy of a whole document that has a root, with every node at one position. */
int yaml_graft_document(struct yaml_file *file, struct yaml_file *other,
                        struct text_position position);

/* Puts a new mapping under a key of the root mapping, with the pairs that were there. The old one
 * is left alone, since an alias may share it. */
int yaml_graft_section(struct yaml_file *file, const char *key, struct text_position position);
