#include "cli/arena/json_output.h"

#include <math.h>

#include "cli/command.h"

double rounded(double share)
{
    return round(share * 1e4) / 1e4;
}

json_t *merged(json_t *first, json_t *second)
{
    if (json_object_update_new(first, second) == 0)
        return first;
    json_decref(first);
    return NULL;
}

bool print_between(const char *before, json_t *object, size_t flags, const char *after)
{
    bool printed = object && fputs(before, stdout) != EOF &&
                   json_dumpf(object, stdout, flags | JSON_REAL_PRECISION(12)) == 0 &&
                   fputs(after, stdout) != EOF;
    json_decref(object);
    return printed || complain("cannot write the output");
}
