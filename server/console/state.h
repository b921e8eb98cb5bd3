/* The console's insides, and the calls between its files. */
#pragma once

#include <microhttpd.h>
#include <stdatomic.h>

#include "console/console.h"
#include "console/json.h"
#include "service/inspect.h"

/* Each does one task at a time, so browsers can crowd neither the store nor libuv's threads. */
enum lane {
    LANE_SNAPSHOTS,
    LANE_ENCOUNTERS,
    LANE_PLAYERS,
    LANE_FOLDER,
    LANE_RECORDINGS,
    LANE_RULES,
    LANE_COUNT,
};

/* Work that is too slow for the loop. Put it first in a struct of your own. */
struct task {
    struct store_task store_task; /* if it has a `run`, that reads the store first */
    enum lane lane;
    bool (*slice)(struct task *task); /* for LANE_ENCOUNTERS: once a turn of the loop, until true */
    void (*work)(struct task *task);  /* on another thread; skipped after a failure */
    void (*finish)(struct task *task); /* on the loop, always */
    const char *failure;               /* or NULL */
    bool wants_another_turn;           /* set by `work`, to run again after the lane's others */

    struct console *console;
    uv_work_t request;
    struct task *prev, *next;
};

struct console {
    struct console_host host;
    struct MHD_Daemon *http;
    struct watch *watches; /* of its sockets */
    uv_timer_t http_due, snapshots_due, slices_due;
    int open_handles;
    bool starting, stopping;
    atomic_bool closing; /* long tasks give up at this */

    struct task *lanes[LANE_COUNT];
    struct watcher *watchers;
    struct kept_replays *kept_replays;
    uint64_t run; /* read it through console_run */
    int inquiries[LANE_COUNT];
    struct unauthenticated *unauthenticated;
    int unauthenticated_count;
    int guest_count;
};

struct http_request {
    struct console *console;
    struct MHD_Connection *connection;
    const char *method, *path;
    struct inquiry *inquiry; /* set by a handler that answers later */
    bool is_handed_over;     /* set by one that gives its socket to the host */
};

/* A request that waits for a task, whose `work` writes JSON to the body or refuses. */
struct inquiry {
    struct task task;
    struct MHD_Connection *connection;
    MHD_socket socket;
    void (*release)(struct inquiry *inquiry); /* may be NULL */
    unsigned status;
    struct buffer body;
};

/* libuv would run a timer of 0 again and again without polling. */
#define SOONEST_MS 1

#define MAX_FILE_NAME_BYTES 255
#define PATH_SIZE 4096

#define JSON_TYPE "application/json"
#define TEXT_TYPE "text/plain; charset=utf-8"

/* console.c */
void run_http(struct console *console);
bool console_is_full(const struct console *console);
void resume_connection(struct console *console, struct MHD_Connection *connection);

/* unauthenticated.c */
MHD_socket socket_of(struct MHD_Connection *connection);
void on_connection_changed(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_ConnectionNotificationCode change);
void welcome_admin(const struct http_request *request);

/* routes.c */
enum MHD_Result dispatch_request(struct http_request *request);

/* gate.c. Each says why the request may not pass, or gives NULL. */
const char *foreign_site_fault(const struct http_request *request);
const char *foreign_page_fault(const struct http_request *request); /* for a WebSocket, besides */
const char *token_fault(const struct console *console, struct MHD_Connection *connection);

/* http.c. A missing parameter is empty, or 0. */
const char *parameter(const struct http_request *request, const char *name);
bool number_parameter(const struct http_request *request, const char *name, uint64_t *number);
bool is_for_api(const struct http_request *request);
enum MHD_Result reply(const struct http_request *request, unsigned status, const char *type,
                      struct MHD_Response *response);
enum MHD_Result reply_text(const struct http_request *request, unsigned status, const char *line);

/* tasks.c */
void task_submit(struct console *console, struct task *task);
bool tasks_remain(const struct console *console);

/* inquiries.c. inquiry_new takes the size of a struct that begins with one, and gives NULL if
 * there are too many. The last three are for the task's thread. */
void *inquiry_new(struct http_request *request, size_t size, struct task task);
enum MHD_Result inquiry_begin(struct http_request *request);
enum MHD_Result inquiry_reply(const struct http_request *request);
enum MHD_Result reply_busy(const struct http_request *request);
void inquiry_free(struct inquiry *inquiry);
bool inquiry_is_abandoned(const struct inquiry *inquiry);
void inquiry_answer(struct inquiry *inquiry, json_t *json);
void inquiry_refuse(struct inquiry *inquiry, unsigned status, const char *line);

/* page.c, metrics.c and encounters.c */
bool page_has(const char *path);
enum MHD_Result serve_page(struct http_request *request);
enum MHD_Result serve_metrics(struct http_request *request);
enum MHD_Result serve_encounters(struct http_request *request);

/* guests.c and game_data.c */
enum MHD_Result serve_guest(struct http_request *request);
enum MHD_Result serve_rules(struct http_request *request);
enum MHD_Result serve_map(struct http_request *request);

/* watchers.c */
/* watchers.c. A run tells this daemon's encounter numbers from those of the one before. */
uint64_t console_run(struct console *console);
enum MHD_Result serve_fight(struct http_request *request);
void watchers_dismiss(struct console *console);

/* players.c, folder.c and playback.c */
enum MHD_Result serve_players(struct http_request *request);
enum MHD_Result serve_player(struct http_request *request);
enum MHD_Result serve_recordings(struct http_request *request);
enum MHD_Result serve_recording(struct http_request *request);
enum MHD_Result serve_frames(struct http_request *request);

#define STAMP_SIZE 96

struct recording_file {
    char path[PATH_SIZE];
    uint64_t id, bytes;
    char stamp[STAMP_SIZE]; /* changes whenever the file does */
};

/* folder.c. False unless the name is that of a plain recording file, right in the folder. */
bool find_recording(const char *folder, const char *name, struct recording_file *file);
