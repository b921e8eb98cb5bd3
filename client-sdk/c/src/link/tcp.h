#pragma once

#include "link/sockets.h"
#include "wire/address.h"
#include "wire/transport.h"

/* An address, and the state that is kept from one try at it to the next. */
struct destination {
    struct address address;
    struct lookup *lookup; /* a slow one is kept for the next try */
    unsigned tries;        /* rotates the IP address tried first, as one may be silent */
};

struct tcp {
    struct transport transport;
    struct destination *to;
    unsigned places_tried;
    socket_handle socket;
};

void tcp_init(struct tcp *tcp, struct destination *to);
