/* A loopback relay between one client and the daemon, which a test can stall or cut. It moves
 * bytes only in relay_pump, so the test decides what each side has seen. */
#pragma once

#include <stdbool.h>

struct relay {
    const char *address; /* HOST:PORT, for the client */
    bool holds_requests; /* the client's bytes wait */
    bool holds_replies;  /* the daemon's bytes wait, and are lost if the link is cut */
    bool refuses;        /* new connections are closed at once */
    int calls;           /* connections so far, refused or not */

    int daemon_port;
    int listener, client, daemon;
};

struct relay *relay_start(const char *daemon_address);
void relay_pump(struct relay *relay);
void relay_stop(struct relay *relay);

/* Lets the oldest of the held replies through, if one comes within a moment. */
void relay_pass_reply(struct relay *relay);

/* Drops the link, and refuses new ones until it is mended. */
void relay_cut(struct relay *relay);
void relay_mend(struct relay *relay);

int port_of(const char *address);
