/* Reads one level of an LDtk project. */
#pragma once

#include "formats/levels/level.h"
#include "formats/yaml_file.h"

/* `map` is the rulebook's entry, whose `level` says which. */
bool ldtk_read(struct level *level, struct yaml_file *rules, const yaml_node_t *map);
