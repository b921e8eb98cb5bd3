#include "daemon/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "daemon/log.h"

const struct watched_signal watched_signals[] = {
    {SIGINT, "SIGINT", 5000},
    {SIGTERM, "SIGTERM", 5000},
    {SIGHUP, "SIGHUP", 0},
};

static void leave(int signal)
{
    (void)signal;
    _exit(EXIT_SUCCESS);
}

void system_prepare(void)
{
    /* Until the loop takes these over: a container's first process ignores them by default. */
    signal(SIGINT, leave);
    signal(SIGTERM, leave);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGHUP, SIG_IGN);  /* until the loop runs and can reload the rules */
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is a full disk, not a reason to die. */
}

/* Raises the limit on open files first. Out of descriptors, libuv would drop clients without a word
 * and the store could not work. */
void system_fit_connections(uint32_t *max_connections, uint32_t spare)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        limit.rlim_cur = limit.rlim_max;
    if (limit.rlim_cur >= (rlim_t)*max_connections + spare)
        return;
    *max_connections = limit.rlim_cur > spare ? (uint32_t)limit.rlim_cur - spare : 1;
    log_line(LOG_WARNING, "serving at most %u connections, since only %ju files may be open",
             *max_connections, (uintmax_t)limit.rlim_cur);
}

const char *system_describe(int error)
{
    return strerror(-error);
}

const char *system_listen(uv_os_sock_t *listener, const struct addrinfo *endpoint)
{
    *listener = socket(endpoint->ai_family, SOCK_STREAM | SOCK_NONBLOCK, endpoint->ai_protocol);
    if (*listener < 0)
        return strerror(errno);
    setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(*listener, endpoint->ai_addr, endpoint->ai_addrlen) == 0 &&
        listen(*listener, SOMAXCONN) == 0)
        return NULL;
    const char *fault = strerror(errno);
    close(*listener);
    return fault;
}

void system_close_socket(uv_os_sock_t socket)
{
    close(socket);
}

bool system_turn_away(uv_os_sock_t listener, const struct buffer *refusal)
{
    int client = accept(listener, NULL, NULL);
    if (client < 0)
        return false;
    send(client, buffer_front(refusal), buffer_length(refusal), MSG_DONTWAIT);

    /* Closing with its greeting unread would reset the connection, and could lose the reason. */
    char greeting[16 << 10];
    recv(client, greeting, sizeof greeting, MSG_DONTWAIT);
    close(client);
    return true;
}
