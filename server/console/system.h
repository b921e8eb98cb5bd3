/* What differs between Windows and the rest: above all, how the loop watches libmicrohttpd's
 * sockets. */
#pragma once

#include "console/state.h"

extern const unsigned polling_flag; /* for MHD_start_daemon */

/* Has run_http called whenever a socket is ready. */
bool polling_start(struct console *console, MHD_socket listener);

/* Before the library is stopped. The loop's next turn frees what it held. */
void polling_stop(struct console *console);

/* When a connection opens, and before its socket is closed. */
void polling_add(struct console *console, MHD_socket socket);
void polling_remove(struct console *console, MHD_socket socket);

/* Has the library close the connection on its next run. */
void polling_cut(struct console *console, MHD_socket socket);

/* Has the library serve the sockets that are ready. It accepts none while it is full. */
void polling_run(struct console *console);

/* Another descriptor of the same socket, or MHD_INVALID_SOCKET. */
MHD_socket copy_socket(MHD_socket socket);

/* The characters with which a file's name could lead out of its folder. */
extern const char path_punctuation[];
