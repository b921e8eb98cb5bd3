/* Who may ask. */
#include "console/state.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "auth/tokens.h"
#include "wire/address.h"

#define BEARER "Bearer "
#define LOOPBACK_NETWORK 127

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Any port will do, so that a tunnel works. Any other name could be made to point here. */
static bool names_loopback(const char *host)
{
    struct address address;
    char with_port[sizeof address];
    snprintf(with_port, sizeof with_port, "%s:80", host);
    if (!address_parse(&address, host) && !address_parse(&address, with_port))
        return false;
    uint8_t bytes[sizeof(struct in_addr)];
    return strcasecmp(address.host, "localhost") == 0 || strcmp(address.host, "::1") == 0 ||
           (uv_inet_pton(AF_INET, address.host, bytes) == 0 && bytes[0] == LOOPBACK_NETWORK);
}

static bool is_origin_of(const char *origin, const char *scheme, const char *host)
{
    return host && strncmp(origin, scheme, strlen(scheme)) == 0 &&
           strcasecmp(origin + strlen(scheme), host) == 0;
}

/* Another site's <img> sends no Origin. It could read nothing, but could keep us busy. */
static bool is_fetched_by_another_site(const struct http_request *request)
{
    const char *site = header(request->connection, "Sec-Fetch-Site");
    const char *destination = header(request->connection, "Sec-Fetch-Dest");
    bool follows_link = destination && strcmp(destination, "document") == 0 && !is_for_api(request);
    return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0 && !follows_link;
}

const char *foreign_site_fault(const struct http_request *request)
{
    if (is_fetched_by_another_site(request))
        return "another site may not use the console";
    if (request->console->host.secrets->count > 0)
        return NULL;
    const char *host = header(request->connection, MHD_HTTP_HEADER_HOST);
    const char *origin = header(request->connection, MHD_HTTP_HEADER_ORIGIN);
    if (host && !names_loopback(host))
        return "without a secret, the Host must be localhost or a loopback address";
    if (origin && !is_origin_of(origin, "http://", host))
        return "without a secret, the Origin must be the console's own";
    return NULL;
}

/* A browser lets any site open a WebSocket, sends the saved password with it, and may not mark it
 * as another site's. But no page can set these headers, so a proxy's word for the host can be
 * taken. */
const char *foreign_page_fault(const struct http_request *request)
{
    const char *origin = header(request->connection, MHD_HTTP_HEADER_ORIGIN);
    const char *host = header(request->connection, "X-Forwarded-Host");
    if (!host)
        host = header(request->connection, MHD_HTTP_HEADER_HOST);
    if (!origin || is_origin_of(origin, "http://", host) || is_origin_of(origin, "https://", host))
        return NULL;
    return "the Origin must be the console's own, so a proxy must keep the Host or set "
           "X-Forwarded-Host";
}

static const char *admin_fault(const struct secrets *secrets, const char *token)
{
    struct credentials credentials;
    const char *fault = token_verify(secrets, token, &credentials);
    if (!fault && credentials.clearance != CLEARANCE_ADMIN)
        return "the console needs an admin's token";
    return fault;
}

/* A browser sends the token as a password. Unlike a cookie, that goes to no other port. */
const char *token_fault(const struct console *console, struct MHD_Connection *connection)
{
    const struct secrets *secrets = console->host.secrets;
    if (secrets->count == 0)
        return NULL;
    const char *given = header(connection, MHD_HTTP_HEADER_AUTHORIZATION);
    if (given && strncasecmp(given, BEARER, strlen(BEARER)) == 0)
        return admin_fault(secrets, given + strlen(BEARER));

    char *password = NULL;
    char *user = MHD_basic_auth_get_username_password(connection, &password);
    const char *fault = password ? admin_fault(secrets, password)
                                 : "the console needs an admin's token, from `ringmaster token "
                                   "admin`: send it as a Bearer token, or as the password";
    MHD_free(user);
    MHD_free(password);
    return fault;
}
