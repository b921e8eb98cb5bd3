/* Name look-up that never blocks its caller: a name that is not a number gets a thread. */
#pragma once

#include "link/sockets.h"
#include "wire/address.h"

struct lookup;

/* NULL when out of memory or threads. */
struct lookup *lookup_start(const struct address *address);
bool lookup_is_done(struct lookup *lookup);

/* Once it is done. NULL, with `failure` set, if the name is unknown. */
const struct addrinfo *lookup_places(const struct lookup *lookup, const char **failure);

/* At any time, done or not. */
void lookup_release(struct lookup *lookup);
