/* Reading a request's parameters, and replying. */
#include "console/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/numbers.h"

/* As many as JavaScript holds exactly. */
#define MAX_DIGITS 15

#define API_PATH "/api/"

static const struct {
    unsigned status; /* or 0 for all */
    const char *name, *value;
} headers[] = {
    {0, "Content-Security-Policy",
     "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
     "connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
     "frame-ancestors 'none'; require-trusted-types-for 'script'"},
    {0, "Cross-Origin-Resource-Policy", "same-origin"},
    {0, "X-Content-Type-Options", "nosniff"},
    {0, "Referrer-Policy", "no-referrer"},
    {0, "Cache-Control", "no-store"},
    {MHD_HTTP_UNAUTHORIZED, "WWW-Authenticate", "Bearer realm=\"Ringmaster\""},
    {MHD_HTTP_METHOD_NOT_ALLOWED, "Allow", "GET, HEAD"},
};

const char *parameter(const struct http_request *request, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}

bool number_parameter(const struct http_request *request, const char *name, uint64_t *number)
{
    const char *text = parameter(request, name);
    size_t digits = strspn(text, "0123456789");
    *number = strtoull(text, NULL, 10);
    return digits <= MAX_DIGITS && text[digits] == '\0';
}

bool is_for_api(const struct http_request *request)
{
    return strncmp(request->path, API_PATH, strlen(API_PATH)) == 0;
}

/* A browser holds the request while it shows its password dialog. When the page's token has stopped
 * being good, the page should hear why. */
static bool asks_for_password(const struct http_request *request, unsigned status)
{
    return status == MHD_HTTP_UNAUTHORIZED &&
           !(is_for_api(request) &&
             MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND,
                                         MHD_HTTP_HEADER_AUTHORIZATION));
}

/* With no memory for a reply, the connection is closed. */
enum MHD_Result reply(const struct http_request *request, unsigned status, const char *type,
                      struct MHD_Response *response)
{
    if (!response)
        return MHD_NO;
    bool whole = MHD_add_response_header(response, "Content-Type", type);
    if (whole && asks_for_password(request, status))
        whole = MHD_add_response_header(response, "WWW-Authenticate", "Basic realm=\"Ringmaster\"");
    for (size_t i = 0; whole && i < COUNT_OF(headers); i++)
        if (headers[i].status == 0 || headers[i].status == status)
            whole = MHD_add_response_header(response, headers[i].name, headers[i].value);
    enum MHD_Result result =
        whole ? MHD_queue_response(request->connection, status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result reply_text(const struct http_request *request, unsigned status, const char *line)
{
    char text[256];
    snprintf(text, sizeof text, "%s\n", line);
    return reply(request, status, TEXT_TYPE,
                 MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY));
}
