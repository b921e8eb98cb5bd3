/* Runs libmicrohttpd from the host's loop. */
#include "console/state.h"

#include <stdlib.h>

#include "console/system.h"

/* Also how long a browser that has stopped reading keeps its stream. */
#define IDLE_LIMIT_S 30

static void on_http_due(uv_timer_t *timer);

static void run_http_in(struct console *console, uint64_t wait_ms)
{
    uv_timer_start(&console->http_due, on_http_due, wait_ms > 0 ? wait_ms : SOONEST_MS, 0);
}

bool console_is_full(const struct console *console)
{
    return MHD_get_daemon_info(console->http, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)
               ->num_connections >= MAX_CONSOLE_CONNECTIONS;
}

void run_http(struct console *console)
{
    /* When full, the library stops listening, and starts again only on a later run. */
    bool was_full = console_is_full(console);
    polling_run(console);
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    if ((was_full && !console_is_full(console)) ||
        MHD_get_timeout(console->http, &wait_ms) == MHD_YES)
        run_http_in(console, wait_ms);
}

static void on_http_due(uv_timer_t *timer)
{
    run_http(timer->data);
}

void resume_connection(struct console *console, struct MHD_Connection *connection)
{
    MHD_resume_connection(connection);
    run_http_in(console, 0);
}

/* Its address is the state of a request whose socket the host has taken. */
static char handed_over;

/* Called once for the headers, once for the whole request, and again after an inquiry. `state` is
 * NULL, then the console, then the inquiry. One that was handed over is called again to be closed.
 */
static enum MHD_Result on_request(void *console, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **state)
{
    (void)version;
    (void)upload;
    if (*state == &handed_over)
        return MHD_NO;
    if (!*state || *upload_size > 0) {
        *state = console;
        *upload_size = 0;
        return MHD_YES;
    }
    struct http_request request = {.console = console,
                                   .connection = connection,
                                   .method = method,
                                   .path = path,
                                   .inquiry = *state == console ? NULL : *state};
    if (request.inquiry)
        return inquiry_reply(&request);
    enum MHD_Result result = dispatch_request(&request);
    if (request.inquiry)
        *state = request.inquiry;
    else if (request.is_handed_over)
        *state = &handed_over;
    return result;
}

static void on_request_over(void *console, struct MHD_Connection *connection, void **state,
                            enum MHD_RequestTerminationCode how)
{
    (void)connection;
    (void)how;
    if (*state && *state != console && *state != &handed_over)
        inquiry_free(*state);
    *state = NULL;
}

static bool start_http(struct console *console, MHD_socket socket)
{
    const struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, (intptr_t)socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MAX_CONSOLE_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_LIMIT_S, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    console->http = MHD_start_daemon(
        polling_flag | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, console,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_over, console, MHD_OPTION_NOTIFY_CONNECTION,
        on_connection_changed, console, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    if (!console->http)
        return false;
    if (polling_start(console, socket))
        return true;
    MHD_stop_daemon(console->http);
    return false;
}

static void init_timer(struct console *console, uv_timer_t *timer)
{
    uv_timer_init(console->host.loop, timer);
    timer->data = console;
}

struct console *console_start(const struct console_host *host, uv_os_sock_t socket)
{
    struct console *console = calloc(1, sizeof *console);
    if (!console)
        return NULL;
    console->host = *host;
    console->starting = true;
    if (!start_http(console, socket)) {
        free(console);
        return NULL;
    }
    init_timer(console, &console->http_due);
    init_timer(console, &console->snapshots_due);
    init_timer(console, &console->slices_due);
    return console;
}

void console_note_ready(struct console *console)
{
    if (console)
        console->starting = false;
}

void console_note_stopping(struct console *console)
{
    if (console)
        console->stopping = true;
}

static void on_closed(uv_handle_t *handle)
{
    struct console *console = handle->data;
    if (--console->open_handles == 0)
        free(console);
}

static void close_handle(struct console *console, void *handle)
{
    console->open_handles++;
    uv_close(handle, on_closed);
}

void console_stop(struct console *console)
{
    if (!console)
        return;
    console->stopping = true;
    console->closing = true;
    uv_timer_stop(&console->snapshots_due);
    while (tasks_remain(console))
        uv_run(console->host.loop, UV_RUN_ONCE);

    /* The library aborts if it is stopped with a connection suspended. */
    watchers_dismiss(console);
    MHD_run(console->http);
    polling_stop(console);
    close_handle(console, &console->http_due);
    close_handle(console, &console->snapshots_due);
    close_handle(console, &console->slices_due);
    MHD_stop_daemon(console->http);
}
