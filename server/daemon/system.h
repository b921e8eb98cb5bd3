/* What differs between Windows and the rest, where libuv has no one call for it. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "wire/buffer.h"

struct watched_signal {
    int number;
    const char *name;
    unsigned grace_ms; /* for games to leave; 0 if it asks for a reload, and not a stop */
};

enum {
    WATCHED_SIGNAL_COUNT = 3
};

extern const struct watched_signal watched_signals[WATCHED_SIGNAL_COUNT];

/* Before anything else. */
void system_prepare(void);

/* Lowers max_connections if the process may not have that many sockets, and `spare` files too. */
void system_fit_connections(uint32_t *max_connections, uint32_t spare);

/* For one of libuv's errors. Only the loop's thread may call it. */
const char *system_describe(int error);

/* Makes a listening socket that never blocks. Returns why it cannot, or NULL. */
const char *system_listen(uv_os_sock_t *listener, const struct addrinfo *endpoint);

void system_close_socket(uv_os_sock_t socket);

/* Accepts a waiting client, sends it the refusal and hangs up. False if none waits. */
bool system_turn_away(uv_os_sock_t listener, const struct buffer *refusal);
