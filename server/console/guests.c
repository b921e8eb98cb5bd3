/* The playground's WebSockets. One that has passed the gate is served by the host, on a copy of its
 * socket. Its connection stays suspended meanwhile, so the library keeps its headers, counts it
 * against the limit, and leaves its socket alone. */
#include "console/state.h"

#include <stdio.h>
#include <stdlib.h>

#include "console/system.h"

struct guest {
    struct console *console;
    struct MHD_Connection *connection;
};

static const char *header_or_nothing(const struct http_request *request, const char *name)
{
    const char *value = MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

/* The library has consumed the request, so the host gets the parts that it must judge. */
static void repeat_handshake(const struct http_request *request, char *text, size_t size)
{
    snprintf(text, size,
             "GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: %.32s\r\n"
             "Sec-WebSocket-Version: %.32s\r\nSec-WebSocket-Key: %.32s\r\n\r\n",
             header_or_nothing(request, "Upgrade"),
             header_or_nothing(request, "Sec-WebSocket-Version"),
             header_or_nothing(request, "Sec-WebSocket-Key"));
}

enum MHD_Result serve_guest(struct http_request *request)
{
    struct console *console = request->console;
    const char *fault = foreign_page_fault(request);
    if (fault)
        return reply_text(request, MHD_HTTP_FORBIDDEN, fault);
    if (!*header_or_nothing(request, "Upgrade"))
        return reply_text(request, MHD_HTTP_BAD_REQUEST,
                          "this takes only WebSockets, so a proxy must pass on their Upgrade");
    if (console->stopping)
        return reply_text(request, MHD_HTTP_SERVICE_UNAVAILABLE, "stopping");

    struct guest *guest = console->guest_count < MAX_GUEST_SOCKETS ? malloc(sizeof *guest) : NULL;
    MHD_socket copy = guest ? copy_socket(socket_of(request->connection)) : MHD_INVALID_SOCKET;
    if (copy == MHD_INVALID_SOCKET) {
        free(guest);
        return reply_busy(request);
    }
    *guest = (struct guest){console, request->connection};
    console->guest_count++;
    request->is_handed_over = true;
    MHD_suspend_connection(request->connection);
    char handshake[256];
    repeat_handshake(request, handshake, sizeof handshake);
    console->host.take_guest(console->host.context, guest, copy, handshake);
    return MHD_YES;
}

bool guest_may_stay(const struct guest *guest)
{
    return !token_fault(guest->console, guest->connection);
}

void guest_release(struct guest *guest)
{
    if (!guest)
        return;
    guest->console->guest_count--;
    resume_connection(guest->console, guest->connection);
    free(guest);
}
