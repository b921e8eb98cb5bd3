/* One connection to a service in this process, with no socket or store. Its jobs fail at once. */
#pragma once

#include "scale/horde.h"
#include "service/service.h"

struct bare_link {
    struct service *service;
    struct connection *connection;
    struct buffer request;
    struct arena reply;
    double longest_ms;  /* of CPU time, for one message */
    size_t most_effort; /* that the engine reported for one frame, after a fight's first */
    double total_ms;
    size_t total_effort; /* of the frames, with their actors' share */
};

struct rulebook *worst_rulebook(uint32_t types);

/* It has said Hello. Closing it hangs up, which is timed as a message is, as is each tick
 * that frees its fights. */
struct bare_link bare_link_open(struct rulebook *rules);
void bare_link_close(struct bare_link *link);

const Pb__ServerMessage *bare_link_call(void *context, Pb__ClientMessage *request);
size_t bare_link_bytes(const struct bare_link *link); /* that the connection is charged */
void bare_link_reload(struct bare_link *link, struct rulebook *rules);
