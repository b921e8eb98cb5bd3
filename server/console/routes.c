#include "console/state.h"

#include <string.h>

#include "engine/numbers.h"

static enum MHD_Result serve_health(struct http_request *request)
{
    return reply_text(request, MHD_HTTP_OK, "ok");
}

/* Fights go on while the store fails, so that is no cause to send games elsewhere. */
static enum MHD_Result serve_readiness(struct http_request *request)
{
    return request->console->stopping
               ? reply_text(request, MHD_HTTP_SERVICE_UNAVAILABLE, "stopping")
               : reply_text(request, MHD_HTTP_OK, "ready");
}

static const struct destination {
    const char *path;
    enum MHD_Result (*serve)(struct http_request *request);
    enum {
        FOR_ADMINS,
        FOR_ANYONE,
    } access;
} routes[] = {
    {"/healthz", serve_health, FOR_ANYONE},
    {"/readyz", serve_readiness, FOR_ANYONE},
    {"/metrics", serve_metrics, FOR_ADMINS},

    /* The page's own, which any release may change. */
    {"/api/encounters", serve_encounters, FOR_ADMINS},
    {"/api/fight", serve_fight, FOR_ADMINS},
    {"/api/players", serve_players, FOR_ADMINS},
    {"/api/player", serve_player, FOR_ADMINS},
    {"/api/recordings", serve_recordings, FOR_ADMINS},
    {"/api/recording", serve_recording, FOR_ADMINS},
    {"/api/frames", serve_frames, FOR_ADMINS},
    {"/api/rules", serve_rules, FOR_ADMINS},
    {"/api/map", serve_map, FOR_ADMINS},
    {"/api/play", serve_guest, FOR_ADMINS},
};

static struct destination route_for(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (strcmp(path, routes[i].path) == 0)
            return routes[i];
    return (struct destination){path, serve_page, FOR_ADMINS};
}

enum MHD_Result dispatch_request(struct http_request *request)
{
    struct destination found = route_for(request->path);
    const char *fault = foreign_site_fault(request);
    if (fault)
        return reply_text(request, MHD_HTTP_FORBIDDEN, fault);
    if (found.access == FOR_ADMINS && (fault = token_fault(request->console, request->connection)))
        return reply_text(request, MHD_HTTP_UNAUTHORIZED, fault);
    if (found.access == FOR_ADMINS)
        welcome_admin(request);
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0)
        return reply_text(request, MHD_HTTP_METHOD_NOT_ALLOWED, "the console only reads");
    if (request->console->closing)
        return reply_text(request, MHD_HTTP_SERVICE_UNAVAILABLE, "stopping");
    if (request->console->starting && found.serve != serve_health)
        return reply_text(request, MHD_HTTP_SERVICE_UNAVAILABLE, "starting");
    return found.serve(request);
}
