/* The keys of a baseline's file, which reading and writing share. Each list has its numbers first.
 */
#pragma once

#include "formats/yaml_table.h"

extern const struct field baseline_fields[], wipe_fields[], stage_terms_fields[],
    number_effect_fields[];
