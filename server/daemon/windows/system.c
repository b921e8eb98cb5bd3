#include "daemon/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

/* libuv reports a closed window as SIGHUP. Windows ends the process 5 s later, and by then the
 * results must be on disk. */
const struct watched_signal watched_signals[] = {
    {SIGINT, "Ctrl+C", 5000},
    {SIGBREAK, "Ctrl+Break", 5000},
    {SIGHUP, "the closing of its window", 1000},
};

/* The console is the shell's too, so it gets its code page back. */
static UINT shells_code_page;

static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(shells_code_page);
}

void system_prepare(void)
{
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    shells_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
    _setmode(_fileno(stderr), _O_BINARY); /* so that a log is the same bytes everywhere */
    /* Unbuffered, a line would be written a byte at a time, which breaks up its characters. */
    setvbuf(stderr, NULL, _IOFBF, 16 << 10);
}

/* Sockets count against no limit on open files here. */
void system_fit_connections(uint32_t *max_connections, uint32_t spare)
{
    (void)max_connections;
    (void)spare;
}

const char *system_describe(int error)
{
    return uv_strerror(error);
}

static const char *last_fault(void)
{
    return uv_strerror(uv_translate_sys_error(WSAGetLastError()));
}

/* No SO_REUSEADDR: a restart does not need it here, and it would let two daemons share a port. */
const char *system_listen(uv_os_sock_t *listener, const struct addrinfo *endpoint)
{
    *listener = socket(endpoint->ai_family, SOCK_STREAM, endpoint->ai_protocol);
    if (*listener == INVALID_SOCKET)
        return last_fault();
    if (ioctlsocket(*listener, (long)FIONBIO, &(u_long){1}) == 0 &&
        bind(*listener, endpoint->ai_addr, (int)endpoint->ai_addrlen) == 0 &&
        listen(*listener, SOMAXCONN) == 0)
        return NULL;
    const char *fault = last_fault();
    closesocket(*listener);
    return fault;
}

void system_close_socket(uv_os_sock_t socket)
{
    closesocket(socket);
}

bool system_turn_away(uv_os_sock_t listener, const struct buffer *refusal)
{
    SOCKET client = accept(listener, NULL, NULL); /* Like its listener, it never blocks. */
    if (client == INVALID_SOCKET)
        return false;
    send(client, (const char *)buffer_front(refusal), (int)buffer_length(refusal), 0);

    /* Closing with its greeting unread would reset the connection, and could lose the reason. */
    char greeting[16 << 10];
    recv(client, greeting, sizeof greeting, 0);
    closesocket(client);
    return true;
}
