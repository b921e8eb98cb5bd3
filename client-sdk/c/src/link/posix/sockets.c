#include "link/sockets.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool sockets_start(void)
{
    return true;
}

void sockets_stop(void)
{
}

socket_handle socket_open(int family)
{
    return socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

void socket_close(socket_handle socket)
{
    close(socket);
}

ptrdiff_t socket_send(socket_handle socket, const uint8_t *bytes, size_t size)
{
    return send(socket, bytes, size, MSG_NOSIGNAL);
}

ptrdiff_t socket_receive(socket_handle socket, uint8_t *bytes, size_t size)
{
    return recv(socket, bytes, size, 0);
}

int socket_error(void)
{
    return errno;
}

bool would_block(int error)
{
    return error == EAGAIN || error == EINTR || error == EINPROGRESS;
}

void describe_socket_error(int error, char *text, size_t size)
{
    snprintf(text, size, "%s", strerror(error));
}

bool socket_await(socket_handle socket, bool to_read, bool to_write, int timeout_ms)
{
    struct pollfd ready = {socket, (short)((to_read ? POLLIN : 0) | (to_write ? POLLOUT : 0)), 0};
    return poll(&ready, 1, timeout_ms) > 0;
}
