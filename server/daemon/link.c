#include "daemon/link.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "daemon/listener.h"
#include "daemon/log.h"
#include "daemon/opening.h"
#include "daemon/websocket.h"

#define STALL_MS 30000
#define LINGER_MS 1000
#define SPARE_OUTPUT_BYTES 4096

struct link {
    uv_tcp_t socket;
    struct server *server;
    struct connection *connection; /* NULL once closed */
    struct websocket *websocket;   /* NULL for plain TCP */
    struct guest *guest;           /* NULL unless it came through the console */
    struct opening opening;        /* never known for a WebSocket */
    char peer[ADDRESS_TEXT_SIZE];
    bool reading, shut_down, peer_done;
    bool websocket_drained; /* its input has ended, and the service has been told */

    /* What the socket would not take at once. Newer output waits in the service meanwhile. */
    struct buffer writing;
    uv_write_t write;
    uv_shutdown_t shutdown;
    size_t unwritten;
    uint64_t progress_at_ms;

    struct link *prev, *next;
    struct link *prev_busy, *next_busy;
};

static uv_stream_t *stream_of(struct link *link)
{
    return (uv_stream_t *)&link->socket;
}

static void on_closed(uv_handle_t *handle)
{
    struct link *link = (struct link *)handle;
    buffer_free(&link->writing);
    websocket_free(link->websocket);
    free(link);
}

static void leave_busy_list(struct link *link)
{
    if (link->prev_busy)
        DL_DELETE2(link->server->busy_links, link, prev_busy, next_busy);
    link->prev_busy = NULL;
}

static void answer_at_once(struct link *link, const uint8_t *bytes, size_t size);

/* Once a turn of the loop, between polls, for as long as any link has work. A link that still has
 * some afterwards joins the list again, for the next turn. */
static void serve_busy_links(uv_idle_t *handle)
{
    struct server *server = handle->loop->data;
    struct link *link;
    size_t count;
    DL_COUNT2(server->busy_links, link, count, next_busy);
    while (count-- > 0 && (link = server->busy_links)) {
        leave_busy_list(link);
        answer_at_once(link, NULL, 0);
    }
    if (!server->busy_links)
        uv_idle_stop(handle);
}

static void schedule_work(struct link *link)
{
    if (link->prev_busy || !connection_has_work(link->connection))
        return;
    DL_APPEND2(link->server->busy_links, link, prev_busy, next_busy);
    uv_idle_start(&link->server->next_turn, serve_busy_links);
}

void link_close(struct link *link)
{
    if (!link->connection)
        return;
    log_line(LOG_DEBUG, "closed the connection from %s", link->peer);
    connection_drop(link->connection);
    link->connection = NULL;
    DL_DELETE(link->server->links, link);
    leave_busy_list(link);
    guest_release(link->guest);
    uv_close((uv_handle_t *)&link->socket, on_closed);
}

static void lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    struct server *server = ((struct link *)handle)->server;
    *space = uv_buf_init(server->read_space, sizeof server->read_space);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *space);

static void pace_reading(struct link *link)
{
    bool wanted = !link->peer_done && connection_wants_input(link->connection);
    if (wanted && !link->reading)
        uv_read_start(stream_of(link), lend_space, on_read);
    else if (!wanted && link->reading)
        uv_read_stop(stream_of(link));
    link->reading = wanted;
}

/* Its output cannot be sent just now. */
static bool is_blocked(const struct link *link)
{
    return link->shut_down || buffer_length(&link->writing) > 0;
}

static void swap(struct buffer *a, struct buffer *b)
{
    struct buffer was_a = *a;
    *a = *b;
    *b = was_a;
}

static void send_and_pace(struct link *link);

/* The replies usually leave in one write, so every link builds them in the same warm buffer, and
 * its own stays small. */
static void answer_at_once(struct link *link, const uint8_t *bytes, size_t size)
{
    struct buffer *output = connection_output(link->connection);
    struct buffer *shared = &link->server->reply_space;
    bool borrows =
        !is_blocked(link) && buffer_append(shared, buffer_front(output), buffer_length(output));
    if (borrows) {
        buffer_clear(output);
        swap(output, shared);
    }
    connection_receive(link->connection, bytes, size);
    send_and_pace(link);
    if (borrows && link->connection)
        swap(output, shared);
}

static size_t unwrap(struct link *link, uint8_t *bytes, size_t size)
{
    struct server *server = link->server;
    struct shown_origin untrusted;
    *untrusted.text = '\0';
    size = websocket_unwrap(link->websocket, bytes, size, &untrusted);
    if (*untrusted.text && uv_now(&server->loop) >= server->origins_quiet_until_ms) {
        log_line(LOG_WARNING, "refused a web page, as its origin %s is not among --origins",
                 untrusted.text);
        server->origins_quiet_until_ms = uv_now(&server->loop) + COMPLAIN_EVERY_MS;
    }
    return size;
}

/* Leaves in `bytes` those that are for the service, and returns how many they are. */
static size_t sift(struct link *link, uint8_t *bytes, size_t size)
{
    if (link->websocket)
        return unwrap(link, bytes, size);
    if (opening_check(&link->opening, bytes, size, connection_output(link->connection)))
        return size;
    connection_end_input(link->connection); /* so that it ignores all that follows */
    return 0;
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *space)
{
    struct link *link = (struct link *)stream;
    if (size == UV_EOF && !link->shut_down) {
        /* The peer may have closed only its sending half, and still want its replies. */
        link->peer_done = true;
        connection_end_input(link->connection);
        pace_reading(link);
    } else if (size < 0) {
        link_close(link);
    } else {
        uint8_t *bytes = (uint8_t *)space->base;
        answer_at_once(link, bytes,
                       opening_is_known(&link->opening) ? (size_t)size
                                                        : sift(link, bytes, (size_t)size));
    }
}

static void on_written(uv_write_t *write, int status)
{
    struct link *link = (struct link *)write->handle;
    buffer_free(&link->writing);
    if (status < 0)
        link_close(link);
    else if (link->connection)
        link_flush(link);
}

static uv_buf_t contents(const struct buffer *buffer)
{
    return uv_buf_init((char *)buffer_front(buffer), (unsigned)buffer_length(buffer));
}

static bool send_output(struct link *link, struct buffer *output)
{
    uv_buf_t bytes = contents(output);
    int written = uv_try_write(stream_of(link), &bytes, 1);
    if (written < 0 && written != UV_EAGAIN)
        return false;
    buffer_consume(output, written < 0 ? 0 : (size_t)written);
    if (buffer_length(output) == 0)
        return true;

    link->writing = *output;
    *output = (struct buffer){0};
    link->unwritten = buffer_length(&link->writing);
    link->progress_at_ms = uv_now(&link->server->loop);
    bytes = contents(&link->writing);
    return uv_write(&link->write, stream_of(link), &bytes, 1, on_written) == 0;
}

/* Closing with unread input would reset the connection, and the peer could lose our last replies.
 * So we stop sending, and give the peer a moment to hang up. */
static void say_goodbye(struct link *link)
{
    if (link->peer_done || uv_shutdown(&link->shutdown, stream_of(link), NULL) != 0) {
        link_close(link);
        return;
    }
    link->shut_down = true;
    link->progress_at_ms = uv_now(&link->server->loop);
}

/* Moves the service's output into the WebSocket's, and returns that. NULL when out of memory. */
static struct buffer *wrap(struct link *link)
{
    struct connection *connection = link->connection;
    if (!websocket_wrap(link->websocket, connection_output(connection)))
        return NULL;
    /* As with the end of a plain stream, the messages that came first are answered first. */
    if (!link->websocket_drained && websocket_input_ended(link->websocket) &&
        connection_wants_input(connection)) {
        link->websocket_drained = true;
        connection_end_input(connection);
    }
    if (connection_is_finished(connection))
        websocket_end(link->websocket,
                      link->server->stop_by_ms != 0 ? WEBSOCKET_SERVER_STOPPING : WEBSOCKET_DONE);
    return websocket_output(link->websocket);
}

static void send_and_pace(struct link *link)
{
    struct connection *connection = link->connection;
    if (is_blocked(link)) {
        schedule_work(link);
        pace_reading(link);
        return;
    }
    struct buffer *output = link->websocket ? wrap(link) : connection_output(connection);
    if (!output || (buffer_length(output) > 0 && !send_output(link, output))) {
        link_close(link);
        return;
    }
    schedule_work(link);
    pace_reading(link);
    if (connection_is_finished(connection) && buffer_length(output) == 0 &&
        buffer_length(&link->writing) == 0)
        say_goodbye(link);
}

static void free_if_spare(struct buffer *output)
{
    if (buffer_length(output) == 0 && output->capacity > SPARE_OUTPUT_BYTES)
        buffer_free(output);
}

void link_flush(struct link *link)
{
    send_and_pace(link);
    if (link->connection)
        free_if_spare(connection_output(link->connection));
    if (link->websocket)
        free_if_spare(websocket_output(link->websocket));
}

/* Tokens keep strangers out. Without them, a page must be named to be trusted. */
static const char *trusted_origins(const struct server *server)
{
    const char *named = server->options->origins;
    return named || server->secrets->count > 0 ? named : "";
}

static struct link *link_new(struct server *server, bool is_websocket, const char *origins)
{
    struct link *link = calloc(1, sizeof *link);
    if (!link)
        return NULL;
    link->server = server;
    link->websocket = is_websocket ? websocket_new(origins) : NULL;
    if ((link->websocket || !is_websocket) && uv_tcp_init(&server->loop, &link->socket) == 0)
        return link;
    websocket_free(link->websocket);
    free(link);
    return NULL;
}

/* Joins a link to the service. If that fails, or it got no socket, it is closed. */
static bool start_serving(struct link *link, bool has_socket)
{
    link->connection = has_socket ? connection_accept(link->server->service, link) : NULL;
    if (!link->connection) {
        uv_close((uv_handle_t *)&link->socket, on_closed);
        return false;
    }
    DL_APPEND(link->server->links, link);
    struct sockaddr_storage peer = {0};
    uv_tcp_getpeername(&link->socket, (struct sockaddr *)&peer, &(int){sizeof peer});
    describe_address(link->peer, &peer);
    log_line(LOG_DEBUG, "accepted a connection from %s", link->peer);
    uv_tcp_nodelay(&link->socket, 1);
    /* A refused connection closes at once, or a rush of refusals would use up our descriptors. */
    link->peer_done = connection_is_finished(link->connection);
    if (link->peer_done && link->websocket)
        websocket_end(link->websocket, WEBSOCKET_SERVER_FULL);
    return true;
}

void link_accept(struct server *server, struct game_port *port)
{
    struct link *link = link_new(server, port == &server->websocket, trusted_origins(server));
    if (!link && !port->owes_accept)
        log_line(LOG_WARNING, "cannot accept connections for now: out of memory");
    port->owes_accept = !link;
    if (link &&
        start_serving(link, uv_accept((uv_stream_t *)&port->listener, stream_of(link)) == 0))
        link_flush(link);
}

void link_take_guest(struct server *server, struct guest *guest, uv_os_sock_t socket,
                     char *handshake)
{
    struct link *link = link_new(server, true, NULL);
    bool has_socket = link && uv_tcp_open(&link->socket, socket) == 0;
    if (!has_socket)
        system_close_socket(socket);
    if (!link || !start_serving(link, has_socket)) {
        guest_release(guest);
        return;
    }
    link->guest = guest;
    connection_hold_to_guests(link->connection);
    unwrap(link, (uint8_t *)handshake, strlen(handshake));
    link_flush(link);
}

static bool is_stalled(struct link *link, uint64_t now_ms)
{
    if (link->shut_down)
        return now_ms - link->progress_at_ms >= LINGER_MS;
    if (buffer_length(&link->writing) == 0)
        return false;
    size_t unwritten = uv_stream_get_write_queue_size(stream_of(link));
    if (unwritten < link->unwritten) {
        link->unwritten = unwritten;
        link->progress_at_ms = now_ms;
    }
    return now_ms - link->progress_at_ms >= STALL_MS;
}

void links_close_stalled(struct server *server, uint64_t now_ms)
{
    struct link *link;
    struct link *next;
    DL_FOREACH_SAFE (server->links, link, next)
        if (is_stalled(link, now_ms) || (link->guest && !guest_may_stay(link->guest)))
            link_close(link);
}
