/* The queries of docs/queries.md, as a reader would paste them. */
#pragma once

#include <stdio.h>

#include "support/suite.h"

/* The query at this index under the heading, or after it. NULL once the page has no more. */
static inline const char *ready_query(const char *heading, int index)
{
    char page[32768] = "";
    FILE *file = fopen(project_path("docs/queries.md"), "r");
    ck_assert(file && fread(page, 1, sizeof page - 1, file) > 0 && feof(file));
    fclose(file);

    const char *sql = strstr(page, format("# %s\n", heading));
    ck_assert_msg(sql, "the page has no heading \"%s\"", heading);
    for (int i = 0; i <= index; i++) {
        sql = strstr(sql, "```sql\n");
        if (!sql)
            return NULL;
        sql += strlen("```sql\n");
    }
    return format("%.*s", (int)(strstr(sql, ";\n```") - sql), sql);
}
