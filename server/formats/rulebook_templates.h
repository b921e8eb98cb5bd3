/* The rulebook's `difficulty: templates`. */
#pragma once

#include "formats/rulebook_section.h"

/* Each is checked against every enemy type. */
#define MAX_TEMPLATES 256

extern const struct field template_part_fields[];

/* The baseline must be complete, since a leader is judged by its strength. */
bool rulebook_read_templates(struct yaml_file *file, struct rulebook *rules);
