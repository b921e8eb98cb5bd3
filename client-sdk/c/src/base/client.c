#include "base/client.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

rm_status fail(rm_client *client, rm_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(client->last_error, sizeof client->last_error, format, arguments);
    va_end(arguments);
    return status;
}

rm_status fail_for_memory(rm_client *client)
{
    return fail(client, RM_ERROR_NO_MEMORY, "out of memory");
}

const char *rm_last_error(const rm_client *client)
{
    return client ? client->last_error : "there is no client";
}

/* NULL copies as empty. A name is never cut to fit, since it would become another's. */
rm_status copy_text(rm_client *client, char *to, size_t size, const char *text, const char *what)
{
    size_t length = text ? strlen(text) : 0;
    if (length >= size)
        return fail(client, RM_ERROR_INVALID, "%s is longer than %zu bytes", what, size - 1);
    memcpy(to, text ? text : "", length + 1);
    return RM_OK;
}

void make_result_id(rm_client *client, char id[RESULT_ID_SIZE])
{
    snprintf(id, RESULT_ID_SIZE, "%016" PRIx64 "%08" PRIx32 "-%" PRIx64, client->identity[0],
             (uint32_t)client->identity[1], ++client->result_ids_made);
}
