/* The field's ground, and how bodies move over it. */
#pragma once

#include "enemies/field.h"

rm_ground ground_at(const struct field *field, struct vec2 position);
bool can_see(const struct field *field, struct vec2 from, struct vec2 to);

/* Moves a body up to this far towards a point, and returns how far it went. */
float move_body(const struct field *field, struct vec2 *body, struct vec2 to, float stride_m);
