/* The value in a JSON text at a path such as "fights[0].seed". */
#pragma once

/* "" if there is none, or it is null. */
const char *value_at(const char *json, const char *path);
double number_at(const char *json, const char *path);
