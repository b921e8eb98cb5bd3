/* A loopback relay in front of PostgreSQL, which counts what its clients ask and can make the
 * server seem far away. It runs until the test ends. */
#pragma once

#include <stdatomic.h>

#include "store/postgres.h"

struct relay {
    const char *url;
    atomic_long round_trips, statements;

    int listener, server_port;
    long delay_us; /* added to each round trip */
};

void relay_start(struct relay *relay, const struct postgres *server, long delay_us);
