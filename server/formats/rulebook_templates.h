/* The rulebook's `difficulty: templates`. */
#pragma once

#include "formats/rulebook_section.h"

/* The baseline must be complete, since a leader is judged by its strength. */
bool rulebook_read_templates(struct yaml_file *file, struct rulebook *rules);
