/* The web console, metrics and health routes, on the host's loop. No route changes anything,
 * but for opening the playground's fights. */
#pragma once

#include <uv.h>

#include "auth/secrets.h"
#include "service/service.h"
#include "worker/store_task.h"

enum {
    MAX_CONSOLE_CONNECTIONS = 128,
    MAX_GUEST_SOCKETS = 16, /* Each is one of those connections, and takes a second descriptor. */
};

struct console;
struct guest; /* a playground's WebSocket */

/* All of it must outlast the console. */
struct console_host {
    uv_loop_t *loop;
    const struct service *service;
    const struct secrets *secrets; /* read at each use, since a reload changes them */
    const char *recordings;        /* a folder */
    void (*submit_store_task)(void *context, struct store_task *store_task);

    /* The host serves this socket, as if `handshake` were the first that it read from it. In the
     * end it closes it, and calls guest_release. */
    void (*take_guest)(void *context, struct guest *guest, uv_os_sock_t socket, char *handshake);
    void *context;
};

/* Takes over a listening socket that never blocks. NULL if it cannot start. Until
 * console_note_ready, it serves only /healthz, and submits no store task. */
struct console *console_start(const struct console_host *host, uv_os_sock_t socket);

/* From now on /readyz says yes, or no. Both take NULL. */
void console_note_ready(struct console *console);
void console_note_stopping(struct console *console);

/* False once the token that let it in has expired, or has lost its secret. */
bool guest_may_stay(const struct guest *guest);

/* Each must be released before console_stop. Takes NULL. */
void guest_release(struct guest *guest);

/* Runs the loop until the console's work has ended, so the host must still be finishing store
 * tasks. The loop's next turn frees it. Takes NULL. */
void console_stop(struct console *console);
