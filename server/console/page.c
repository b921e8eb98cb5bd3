/* The files in page/, compiled in. */
#include "console/state.h"

#include <string.h>

#include "engine/numbers.h"

static const struct {
    const char *path, *type;
    const unsigned char *text;
} files[] = {
#include "page.inc"
};

enum MHD_Result serve_page(struct http_request *request)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *text = (char *)files[i].text;
        if (strcmp(request->path, files[i].path) == 0)
            return reply(
                request, MHD_HTTP_OK, files[i].type,
                MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_PERSISTENT));
    }
    return reply_text(request, MHD_HTTP_NOT_FOUND, "there is no such page");
}
