/* The connection to whichever server is in use. It knows nothing of fights or requests. */
#pragma once

#include "base/client.h"
#include "link/tls.h"

enum {
    TOKEN_SIZE = 4096,
    MAX_SERVERS = 16,
};

enum link_state {
    LINK_DOWN,
    LINK_DIALLING,
    LINK_GREETING,
    LINK_UP,
    LINK_LEAVING, /* the daemon said GoAway, and may still owe replies */
};

struct server {
    char text[280];
    enum {
        BY_TCP,
        BY_TLS,
        BY_ENGINE
    } way;
    struct destination destination;
};

/* Storage for either kind of transport to a daemon. */
union connection {
    struct tcp tcp;
    struct tls tls;
};

struct probe {
    size_t server;
    struct transport *transport; /* NULL between tries */
    bool connected;
    uint64_t since_ms;
    struct buffer input, output;
};

struct link {
    rm_client *client;
    /* Called when the connection ends, which any link_send may cause. It must not send. */
    void (*on_lost)(rm_client *client);

    struct server servers[MAX_SERVERS];
    size_t server_count, servers_tried; /* since the last pause */
    const struct server *server;
    struct trust trust;
    union connection connections[2];
    bool in_use; /* the index of the link's connection; the other is the probe's */
    struct probe probe;
    struct buffer standings;

    struct transport *transport; /* NULL if an address was bad */
    enum link_state state;
    char token[TOKEN_SIZE];
    bool token_refused, outage_reported;
    uint64_t now_ms;   /* the steady clock at the latest pump */
    uint64_t since_ms; /* when it was last dialled */
    uint64_t redial_at_ms, heard_at_ms, pinged_at_ms, leave_at_ms;
    uint32_t failures;
    struct buffer input, output;
    struct arena decoding;
};

/* The in-process engine stands in for the daemons when it is the last of several addresses. */
static inline bool is_standing_in(const struct link *link)
{
    return link->server_count > 1 && link->server && link->server->way == BY_ENGINE;
}

/* A message that cannot be queued drops the link, and resuming repairs that. */
void link_send(struct link *link, const Pb__ClientMessage *message);
void link_drop(struct link *link, const char *cause);
void link_free(struct link *link);

/* The steps of a pump. A reply lasts until the next is read. */
void link_read_clock(struct link *link);
const Pb__ServerMessage *probe_pump(struct link *link); /* a daemon's Welcome, or NULL */
void link_dial(struct link *link);
bool send_some(struct transport *transport, struct buffer *output); /* false if it has ended */
bool link_receive(struct link *link);                               /* false if no bytes came */
const Pb__ServerMessage *link_next_reply(struct link *link);        /* or NULL */
void link_check_liveness(struct link *link);

/* For Welcome, GoAway and a refused token. The first is true if a daemon now serves the link. */
bool link_welcome(struct link *link);
void link_leave(struct link *link);
void note_token_refused(struct link *link);

/* For probe.c. */
void probe_stop(struct link *link);
void link_reset(struct link *link);
void pause_dialling(struct link *link);
void report_outage(struct link *link, const char *verb, const struct server *server,
                   const char *cause);
bool append_hello(const struct link *link, struct buffer *output);
enum framing take_reply(struct link *link, struct buffer *input, const Pb__ServerMessage **reply);

/* servers.c */
rm_status read_servers(struct link *link, const char *list);
struct transport *transport_to(struct link *link, size_t server, union connection *connection);
void turn_to_server(struct link *link, size_t index);

/* standings.c. Recalling gives NULL unless the engine stands in. */
void remember_standings(struct link *link, Pb__Standing *const *standings, size_t count);
Pb__Standing *recall_standing(const struct link *link, struct arena *arena, const char *player);
