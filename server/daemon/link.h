/* One connection, plain or a WebSocket: bytes from the socket to the service, and back. */
#pragma once

#include "daemon/server.h"

void link_accept(struct server *server, struct game_port *port);

/* A WebSocket from the console, which has judged its origin and its token. */
void link_take_guest(struct server *server, struct guest *guest, uv_os_sock_t socket,
                     char *handshake);

void link_flush(struct link *link);
void link_close(struct link *link);

/* Closes each link whose peer has stopped reading, or has not hung up when asked to; and each
 * guest's whose token has ended. */
void links_close_stalled(struct server *server, uint64_t now_ms);
