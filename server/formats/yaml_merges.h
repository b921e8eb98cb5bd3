/* YAML 1.1's merge key: `<<: *base` and `<<: [*first, *second]`. */
#pragma once

#include "formats/yaml_file.h"

/* Replaces each `<<` with the pairs that it brings, so that no reader meets one. A mapping's own
 * keys win, and then those of earlier mappings. Merged pairs keep their nodes and positions. */
bool yaml_apply_merges(struct yaml_file *file);
