/* Streams a fight as server-sent events.
 *
 * A watcher has one event at a time, and the next is made only once that has gone. So a slow
 * browser sees fewer frames, and a stalled one costs nothing more.
 *
 * A browser has six connections for all its windows, so only the first few streams last. Any other
 * window gets one event, and asks again, saying which frame and map it has. */
#include "console/state.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "console/encounter_json.h"
#include "console/trace.h"

#define MAX_WATCHERS 16
#define MAX_LASTING_STREAMS 2
#define SNAPSHOT_EVERY_MS 66

/* A window that waits for one event holds a connection that the next is waiting for. */
#define TICK_MS (SNAPSHOT_EVERY_MS / 3)

/* So that JavaScript holds a stamp exactly. */
#define STAMP_BITS 48

/* Only a write finds out that a suspended connection has been closed. */
#define HEARTBEAT_EVERY_MS 1000

/* Left alone, the kernel would queue megabytes of stale frames. */
#define SEND_BUFFER_BYTES (64 << 10)

enum watcher_state {
    WATCHER_SENDING,
    WATCHER_WAITING, /* in these two the connection is suspended, so it cannot go away */
    WATCHER_DESCRIBING,
};

struct watcher {
    struct task task;
    struct console *console;
    struct MHD_Connection *connection;
    uint64_t number; /* of the encounter */
    uint64_t run;    /* that gave it the number */
    bool lasts;      /* beyond its first event */
    enum watcher_state state;
    bool ending; /* once the event has gone */
    struct buffer event;
    uint64_t sent_at_ms, attended_at_ms;

    const struct encounter *encounter; /* within one tick */
    int64_t frame;                     /* the latest that was taken, or -1 */
    uint64_t map_stamp;                /* likewise, or 0 */

    /* While a snapshot is being described. */
    struct encounter_view *view;
    struct grid new_map; /* with no cells unless it has changed */
    struct trace trace;

    struct watcher *prev, *next;
};

/* The time at which it was first asked for. */
uint64_t console_run(struct console *console)
{
    uv_timeval64_t now;
    if (console->run == 0 && uv_gettimeofday(&now) == 0)
        console->run = (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_usec / 1000;
    return console->run;
}

static void send_event(struct watcher *watcher)
{
    watcher->ending |= !watcher->lasts;
    watcher->state = WATCHER_SENDING;
    watcher->sent_at_ms = uv_now(watcher->console->host.loop);
    resume_connection(watcher->console, watcher->connection);
}

static bool write_event(struct buffer *out, const char *opening, json_t *data)
{
    bool opened = write_text(out, opening);
    return write_json(out, data) && opened && write_text(out, "\n\n");
}

static void end_with(struct watcher *watcher, const char *opening, const char *why)
{
    buffer_clear(&watcher->event);
    if (!write_event(&watcher->event, opening, json_string(why)))
        buffer_clear(&watcher->event);
    watcher->ending = true;
    send_event(watcher);
}

static void cut_off(struct watcher *watcher, const char *why)
{
    end_with(watcher, "event: cut\ndata: ", why);
}

static void describe(struct task *task)
{
    struct watcher *watcher = (struct watcher *)task;
    json_t *fight = describe_fight(watcher->view);
    add_member(&fight, "source",
               json_pack("{sI so sI sI}", "run", (json_int_t)watcher->run, "trace",
                         describe_trace(&watcher->trace), "played",
                         (json_int_t)watcher->trace.played_ms, "map",
                         (json_int_t)watcher->map_stamp));
    if (watcher->new_map.cells)
        add_member(&fight, "map", describe_map(&watcher->new_map));
    if (!write_event(&watcher->event, "data: ", fight))
        task->failure = "out of memory";
}

static void on_described(struct task *task)
{
    struct watcher *watcher = (struct watcher *)task;
    encounter_view_free(watcher->view);
    free(watcher->new_map.cells);
    watcher->view = NULL;
    watcher->new_map.cells = NULL;
    if (task->failure)
        cut_off(watcher, task->failure);
    else
        send_event(watcher);
}

static uint64_t stamp_of(const struct grid *map)
{
    return map ? XXH3_64bits(map->cells, grid_cell_count(map)) >> (64 - STAMP_BITS) | 1 : 0;
}

static void take_snapshot(struct watcher *watcher, const struct encounter *encounter)
{
    const struct grid *map = encounter_summarize(encounter).map;
    uint64_t stamp = stamp_of(map);
    if ((map && stamp != watcher->map_stamp && !grid_copy(&watcher->new_map, map)) ||
        !(watcher->view = encounter_view(encounter))) {
        cut_off(watcher, "out of memory");
        return;
    }
    watcher->map_stamp = stamp;
    watcher->trace = trace_of(encounter);
    watcher->frame = watcher->view->frame;
    watcher->state = WATCHER_DESCRIBING;
    task_submit(watcher->console, &watcher->task);
}

/* One of page/types.d.ts's absences. */
static const char *absence_of(const struct watcher *watcher)
{
    if (watcher->run != console_run(watcher->console))
        return "restarted";
    return watcher->number > service_last_number(watcher->console->host.service) ? "unopened"
                                                                                 : "closed";
}

/* The token is checked before each event, since it may have expired or lost its secret. */
static void attend_to(struct watcher *watcher)
{
    const struct encounter *encounter = watcher->encounter;
    bool has_update = !encounter || encounter_summarize(encounter).frame != watcher->frame;
    watcher->attended_at_ms = uv_now(watcher->console->host.loop);
    if (!has_update && watcher->lasts &&
        watcher->attended_at_ms - watcher->sent_at_ms < HEARTBEAT_EVERY_MS)
        return;

    const char *fault = token_fault(watcher->console, watcher->connection);
    if (fault) {
        cut_off(watcher, fault);
    } else if (!encounter) {
        end_with(watcher, "event: over\ndata: ", absence_of(watcher));
    } else if (has_update) {
        take_snapshot(watcher, encounter);
    } else {
        write_text(&watcher->event, ":\n\n");
        send_event(watcher);
    }
}

static void note_encounter(void *watchers, struct listed_encounter listed)
{
    struct watcher *watcher;
    DL_FOREACH (watchers, watcher)
        if (watcher->number == listed.number && watcher->run == console_run(watcher->console))
            watcher->encounter = listed.encounter;
}

/* Lasting streams fall due together, so that one pass finds all their encounters. */
static bool is_due(const struct watcher *watcher)
{
    uint64_t now_ms = uv_now(watcher->console->host.loop);
    return watcher->state == WATCHER_WAITING &&
           now_ms / SNAPSHOT_EVERY_MS != watcher->attended_at_ms / SNAPSHOT_EVERY_MS;
}

static void on_snapshots_due(uv_timer_t *timer)
{
    struct console *console = timer->data;
    struct watcher *watcher;
    bool any_due = false;
    DL_FOREACH (console->watchers, watcher) {
        watcher->encounter = NULL;
        any_due |= is_due(watcher);
    }
    if (any_due)
        service_visit(console->host.service, note_encounter, console->watchers);
    DL_FOREACH (console->watchers, watcher)
        if (is_due(watcher))
            attend_to(watcher);
}

static ssize_t read_event(void *context, uint64_t position, char *into, size_t room)
{
    (void)position;
    struct watcher *watcher = context;
    size_t size = buffer_length(&watcher->event) < room ? buffer_length(&watcher->event) : room;
    if (size > 0) {
        memcpy(into, buffer_front(&watcher->event), size);
        buffer_consume(&watcher->event, size);
        return (ssize_t)size;
    }
    if (watcher->ending || watcher->console->closing)
        return MHD_CONTENT_READER_END_OF_STREAM;
    watcher->state = WATCHER_WAITING;
    MHD_suspend_connection(watcher->connection);
    return 0;
}

static void free_watcher(void *context)
{
    struct watcher *watcher = context;
    struct console *console = watcher->console;
    DL_DELETE(console->watchers, watcher);
    if (!console->watchers)
        uv_timer_stop(&console->snapshots_due);
    encounter_view_free(watcher->view);
    buffer_free(&watcher->event);
    free(watcher->new_map.cells);
    free(watcher);
}

static struct watcher *add_watcher(const struct watcher *wanted)
{
    struct console *console = wanted->console;
    struct watcher *watcher = malloc(sizeof *watcher);
    if (!watcher)
        return NULL;
    *watcher = *wanted;
    if (!console->watchers)
        uv_timer_start(&console->snapshots_due, on_snapshots_due, TICK_MS, TICK_MS);
    DL_APPEND(console->watchers, watcher);
    return watcher;
}

static int count_lasting(const struct console *console)
{
    const struct watcher *watcher;
    int count = 0;
    DL_FOREACH (console->watchers, watcher)
        count += watcher->lasts;
    return count;
}

/* Only a window that names the frame it wants is known to ask again. */
static bool read_watcher(const struct http_request *request, struct watcher *watcher)
{
    uint64_t next_frame;
    *watcher = (struct watcher){
        .task = {.lane = LANE_SNAPSHOTS, .work = describe, .finish = on_described},
        .console = request->console,
        .connection = request->connection,
        .lasts =
            !*parameter(request, "next") || count_lasting(request->console) < MAX_LASTING_STREAMS,
    };
    if (!number_parameter(request, "number", &watcher->number) ||
        !number_parameter(request, "run", &watcher->run) ||
        !number_parameter(request, "next", &next_frame) ||
        !number_parameter(request, "map", &watcher->map_stamp))
        return false;
    watcher->frame = (int64_t)next_frame - 1;
    if (watcher->run == 0)
        watcher->run = console_run(request->console);
    return true;
}

enum MHD_Result serve_fight(struct http_request *request)
{
    struct watcher wanted, *watcher;
    if (!read_watcher(request, &wanted))
        return reply_text(request, MHD_HTTP_BAD_REQUEST,
                          "number, run, next and map must be whole numbers");
    int count;
    DL_COUNT(request->console->watchers, watcher, count);
    if (count == MAX_WATCHERS)
        return reply_text(request, MHD_HTTP_SERVICE_UNAVAILABLE,
                          "too many fights are being watched; close one");
    if (!(watcher = add_watcher(&wanted)))
        return MHD_NO;

    setsockopt(socket_of(request->connection), SOL_SOCKET, SO_SNDBUF,
               (const char *)&(int){SEND_BUFFER_BYTES}, sizeof(int));
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, SEND_BUFFER_BYTES, read_event, watcher, free_watcher);
    if (!response)
        free_watcher(watcher);
    return reply(request, MHD_HTTP_OK, "text/event-stream", response);
}

void watchers_dismiss(struct console *console)
{
    struct watcher *watcher;
    DL_FOREACH (console->watchers, watcher)
        if (watcher->state == WATCHER_WAITING)
            cut_off(watcher, "the daemon has stopped");
}
