/* Makes a map of a level from Tiled or LDtk, as the rulebook's keys say. */
#pragma once

#include "formats/levels/document.h"
#include "formats/yaml_file.h"

/* By its name, or by how it begins: a `.map` file may have any name, but begins with a word. */
bool is_level_file(const char *path, const char *text);

/* `entry` is the rulebook's, and has already given the grid its cell size and origin. The map's
 * cells and landmarks are the caller's to free, even on failure. */
bool level_read_map(struct named_map *map, struct documents *documents, const char *path,
                    struct yaml_file *rules, const yaml_node_t *entry);
