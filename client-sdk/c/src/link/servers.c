/* The list of addresses, and the transport for each. */
#include <string.h>

#include "link/link.h"

#define TLS_SCHEME "tls://"

static rm_status read_server(struct link *link, struct server *server, const char *text,
                             size_t length)
{
    for (; length > 0 && *text == ' '; length--)
        text++;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    if (length >= sizeof server->text)
        return fail(link->client, RM_ERROR_INVALID, "an address is longer than %zu bytes",
                    sizeof server->text - 1);
    memcpy(server->text, text, length);

    if (strcmp(server->text, RM_IN_PROCESS) == 0) {
        server->way = BY_ENGINE;
        return link->client->options.engine
                   ? RM_OK
                   : fail(link->client, RM_ERROR_INVALID, "RM_IN_PROCESS needs rm_options.engine");
    }
    server->way = strncmp(server->text, TLS_SCHEME, strlen(TLS_SCHEME)) == 0 ? BY_TLS : BY_TCP;
    const char *place = server->text + (server->way == BY_TLS ? strlen(TLS_SCHEME) : 0);
    if (!address_parse(&server->destination.address, place))
        return fail(link->client, RM_ERROR_INVALID,
                    "the address \"%s\" is not HOST:PORT or tls://HOST:PORT", server->text);
    const char *fault = server->way == BY_TLS && !link->trust.context
                            ? trust_load(&link->trust, link->client->options.trusted_certificates)
                            : NULL;
    const char *file = link->client->options.trusted_certificates;
    return fault ? fail(link->client, RM_ERROR_INVALID, "cannot use %s: %s (trusting %s)",
                        server->text, fault, file ? file : "the system's certificates")
                 : RM_OK;
}

rm_status read_servers(struct link *link, const char *list)
{
    for (;; list++) {
        if (link->server_count == MAX_SERVERS)
            return fail(link->client, RM_ERROR_INVALID, "a client takes at most %d addresses",
                        MAX_SERVERS);
        struct server *server = &link->servers[link->server_count++];
        size_t length = strcspn(list, ",");
        if (read_server(link, server, list, length) != RM_OK)
            return RM_ERROR_INVALID;
        list += length;
        if (*list == '\0')
            break;
        if (server->way == BY_ENGINE)
            return fail(link->client, RM_ERROR_INVALID, "RM_IN_PROCESS must be the last address");
    }
    turn_to_server(link, 0);
    return RM_OK;
}

struct transport *transport_to(struct link *link, size_t server, union connection *connection)
{
    struct destination *to = &link->servers[server].destination;
    switch (link->servers[server].way) {
    case BY_ENGINE:
        return (struct transport *)link->client->options.engine;
    case BY_TLS:
        tls_init(&connection->tls, &link->trust, to);
        return &connection->tls.transport;
    default:
        tcp_init(&connection->tcp, to);
        return &connection->tcp.transport;
    }
}

void turn_to_server(struct link *link, size_t index)
{
    index %= link->server_count;
    link->server = &link->servers[index];
    link->transport = transport_to(link, index, &link->connections[link->in_use]);
}
