#include "json_path.h"

#include <stdlib.h>

#include "tool.h"

const char *value_at(const char *json, const char *path)
{
    const char *sql = format("SELECT json_extract('%s', '$.%s')", json, path);
    const char *value = succeeded(run_command(ARGUMENTS("sqlite3", ":memory:", sql)));
    return format("%.*s", (int)strlen(value) - 1, value);
}

double number_at(const char *json, const char *path)
{
    const char *value = value_at(json, path);
    ck_assert_msg(*value, "no %s in %s", path, json);
    return strtod(value, NULL);
}
