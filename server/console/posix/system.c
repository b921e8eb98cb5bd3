/* The library keeps all of its sockets behind one epoll descriptor. */
#include "console/system.h"

#include <stdlib.h>
#include <unistd.h>

struct watch {
    uv_poll_t poll;
};

const unsigned polling_flag = MHD_USE_EPOLL;
const char path_punctuation[] = "/";

static void on_ready(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    run_http(poll->data);
}

bool polling_start(struct console *console, MHD_socket listener)
{
    (void)listener;
    int sockets = MHD_get_daemon_info(console->http, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct watch *watch = malloc(sizeof *watch);
    if (!watch || uv_poll_init(console->host.loop, &watch->poll, sockets) != 0) {
        free(watch);
        return false;
    }
    watch->poll.data = console;
    console->watches = watch;
    uv_poll_start(&watch->poll, UV_READABLE, on_ready);
    return true;
}

static void on_closed(uv_handle_t *watch)
{
    free(watch);
}

void polling_stop(struct console *console)
{
    uv_close((uv_handle_t *)console->watches, on_closed);
}

void polling_add(struct console *console, MHD_socket socket)
{
    (void)console;
    (void)socket;
}

void polling_remove(struct console *console, MHD_socket socket)
{
    (void)console;
    (void)socket;
}

void polling_cut(struct console *console, MHD_socket socket)
{
    (void)console;
    shutdown(socket, SHUT_RDWR);
}

void polling_run(struct console *console)
{
    MHD_run(console->http);
}

MHD_socket copy_socket(MHD_socket socket)
{
    return dup(socket);
}
