/* With no epoll, the loop watches each socket for what the library would select() it for. */
#define FD_SETSIZE 256

#include "console/system.h"

#include <stdlib.h>
#include <utlist.h>

_Static_assert(FD_SETSIZE > MAX_CONSOLE_CONNECTIONS + 2, "the library has two sockets of its own");

struct watch {
    uv_poll_t poll;
    MHD_socket socket;
    int events;
    bool is_cut;
    struct watch *prev, *next;
};

struct socket_sets {
    fd_set readers, writers, failures;
};

const unsigned polling_flag = MHD_NO_FLAG;
const char path_punctuation[] = "/\\:";

static void on_ready(uv_poll_t *poll, int status, int events)
{
    (void)events;
    if (status < 0)
        ((struct watch *)poll)->events = 0; /* libuv has stopped watching it. */
    run_http(poll->data);
}

/* A connection that cannot be watched is served with the others, or else times out. */
void polling_add(struct console *console, MHD_socket socket)
{
    struct watch *watch = calloc(1, sizeof *watch);
    if (!watch || uv_poll_init_socket(console->host.loop, &watch->poll, socket) != 0) {
        free(watch);
        return;
    }
    watch->poll.data = console;
    watch->socket = socket;
    DL_APPEND(console->watches, watch);
}

static void on_closed(uv_handle_t *watch)
{
    free(watch);
}

void polling_remove(struct console *console, MHD_socket socket)
{
    struct watch *watch;
    DL_SEARCH_SCALAR(console->watches, watch, socket, socket);
    if (!watch)
        return;
    DL_DELETE(console->watches, watch);
    uv_close((uv_handle_t *)watch, on_closed);
}

/* Here a socket that is shut down does not become readable, so polling_run says that it is. */
void polling_cut(struct console *console, MHD_socket socket)
{
    shutdown(socket, SD_BOTH);
    struct watch *watch;
    DL_SEARCH_SCALAR(console->watches, watch, socket, socket);
    if (watch)
        watch->is_cut = true;
}

/* Left to itself, a full library would accept each newcomer only to close it. */
static void ask_library(struct console *console, struct socket_sets *sets)
{
    *sets = (struct socket_sets){0};
    MHD_get_fdset(console->http, &sets->readers, &sets->writers, &sets->failures, NULL);
    if (console_is_full(console) && console->watches)
        FD_CLR(console->watches->socket, &sets->readers); /* The listener's watch is the first. */
}

static void watch_sockets(struct console *console)
{
    struct socket_sets wanted;
    ask_library(console, &wanted);
    struct watch *watch;
    DL_FOREACH (console->watches, watch) {
        int events = (FD_ISSET(watch->socket, &wanted.readers) ? UV_READABLE : 0) |
                     (FD_ISSET(watch->socket, &wanted.writers) ? UV_WRITABLE : 0);
        if (events != watch->events)
            uv_poll_start(&watch->poll, events, on_ready);
        watch->events = events;
    }
}

void polling_run(struct console *console)
{
    struct socket_sets ready;
    ask_library(console, &ready);
    if (select(0, &ready.readers, &ready.writers, &ready.failures, &(struct timeval){0}) < 0)
        ready = (struct socket_sets){0};
    struct watch *watch;
    DL_FOREACH (console->watches, watch)
        if (watch->is_cut)
            FD_SET(watch->socket, &ready.readers);
    MHD_run_from_select(console->http, &ready.readers, &ready.writers, &ready.failures);
    watch_sockets(console);
}

bool polling_start(struct console *console, MHD_socket listener)
{
    polling_add(console, listener);
    watch_sockets(console);
    return console->watches;
}

void polling_stop(struct console *console)
{
    while (console->watches)
        polling_remove(console, console->watches->socket);
}

MHD_socket copy_socket(MHD_socket socket)
{
    WSAPROTOCOL_INFOW copy;
    if (WSADuplicateSocketW(socket, GetCurrentProcessId(), &copy) != 0)
        return MHD_INVALID_SOCKET;
    return WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, &copy, 0,
                      WSA_FLAG_OVERLAPPED);
}
