/* The files in page/, compiled in. */
#include "console/state.h"

#include <string.h>

#include "engine/numbers.h"

#define HTML "text/html; charset=utf-8"
#define CSS "text/css; charset=utf-8"
#define SCRIPT "text/javascript; charset=utf-8"
#define SVG "image/svg+xml"

static const unsigned char index_html[] = {
#include "index.html.inc"
};
static const unsigned char console_css[] = {
#include "console.css.inc"
};
static const unsigned char icon_svg[] = {
#include "icon.svg.inc"
};
static const unsigned char api_js[] = {
#include "api.js.inc"
};
static const unsigned char dom_js[] = {
#include "dom.js.inc"
};
static const unsigned char encounters_js[] = {
#include "encounters.js.inc"
};
static const unsigned char field_js[] = {
#include "field.js.inc"
};
static const unsigned char fight_js[] = {
#include "fight.js.inc"
};
static const unsigned char format_js[] = {
#include "format.js.inc"
};
static const unsigned char heatmap_js[] = {
#include "heatmap.js.inc"
};
static const unsigned char history_js[] = {
#include "history.js.inc"
};
static const unsigned char live_js[] = {
#include "live.js.inc"
};
static const unsigned char main_js[] = {
#include "main.js.inc"
};
static const unsigned char panels_js[] = {
#include "panels.js.inc"
};
static const unsigned char parts_js[] = {
#include "parts.js.inc"
};
static const unsigned char playback_js[] = {
#include "playback.js.inc"
};
static const unsigned char players_js[] = {
#include "players.js.inc"
};
static const unsigned char recordings_js[] = {
#include "recordings.js.inc"
};
static const unsigned char frame_cache_js[] = {
#include "frame_cache.js.inc"
};
static const unsigned char timeline_js[] = {
#include "timeline.js.inc"
};

static const struct {
    const char *path, *type;
    const unsigned char *text;
} files[] = {
    {"/", HTML, index_html},
    {"/console.css", CSS, console_css},
    {"/icon.svg", SVG, icon_svg},
    {"/api.js", SCRIPT, api_js},
    {"/dom.js", SCRIPT, dom_js},
    {"/encounters.js", SCRIPT, encounters_js},
    {"/field.js", SCRIPT, field_js},
    {"/fight.js", SCRIPT, fight_js},
    {"/format.js", SCRIPT, format_js},
    {"/heatmap.js", SCRIPT, heatmap_js},
    {"/history.js", SCRIPT, history_js},
    {"/live.js", SCRIPT, live_js},
    {"/main.js", SCRIPT, main_js},
    {"/panels.js", SCRIPT, panels_js},
    {"/parts.js", SCRIPT, parts_js},
    {"/playback.js", SCRIPT, playback_js},
    {"/players.js", SCRIPT, players_js},
    {"/recordings.js", SCRIPT, recordings_js},
    {"/frame_cache.js", SCRIPT, frame_cache_js},
    {"/timeline.js", SCRIPT, timeline_js},
};

enum MHD_Result serve_page(struct http_request *request)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *text = (char *)files[i].text;
        if (strcmp(request->path, files[i].path) == 0)
            return reply(
                request, MHD_HTTP_OK, files[i].type,
                MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_PERSISTENT));
    }
    return reply_text(request, MHD_HTTP_NOT_FOUND, "there is no such page");
}
