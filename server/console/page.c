/* The files in page/, and the JavaScript package for the playground, compiled in. */
#include "console/state.h"

#include <string.h>

#include "engine/numbers.h"

static const struct page_file {
    const char *path, *type;
    size_t size;
    const unsigned char *bytes;
} files[] = {
#include "page.inc"
};

static const struct page_file *file_at(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strcmp(path, files[i].path) == 0)
            return &files[i];
    return NULL;
}

bool page_has(const char *path)
{
    return file_at(path);
}

enum MHD_Result serve_page(struct http_request *request)
{
    const struct page_file *file = file_at(request->path);
    if (!file)
        return reply_text(request, MHD_HTTP_NOT_FOUND, "there is no such page");
    return reply(
        request, MHD_HTTP_OK, file->type,
        MHD_create_response_from_buffer(file->size, (void *)file->bytes, MHD_RESPMEM_PERSISTENT));
}
