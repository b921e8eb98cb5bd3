/* The socket calls that differ between Windows and the rest. Only socket_await blocks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#include <ws2tcpip.h>
typedef SOCKET socket_handle;
#define NO_SOCKET INVALID_SOCKET
#else
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
typedef int socket_handle;
#define NO_SOCKET (-1)
#endif

/* Around any use of sockets or name look-ups. They nest. */
bool sockets_start(void);
void sockets_stop(void);

/* NO_SOCKET on failure. */
socket_handle socket_open(int family);
void socket_close(socket_handle socket);

ptrdiff_t socket_send(socket_handle socket, const uint8_t *bytes, size_t size);
ptrdiff_t socket_receive(socket_handle socket, uint8_t *bytes, size_t size);

/* Of the latest call that failed. */
int socket_error(void);
bool would_block(int error);
void describe_socket_error(int error, char *text, size_t size);

/* Whether it can be read or written, as asked, or has failed. With NO_SOCKET it just sleeps. */
bool socket_await(socket_handle socket, bool to_read, bool to_write, int timeout_ms);
