#include "daemon/server.h"

#include <stdlib.h>
#include <unistd.h>
#include <utlist.h>

#include "daemon/admin_commands.h"
#include "daemon/link.h"
#include "daemon/log.h"
#include "daemon/notify.h"
#include "daemon/pruning.h"
#include "daemon/starting.h"

#define TICK_MS 50

static struct server *server_of(const void *handle)
{
    return ((const uv_handle_t *)handle)->loop->data;
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status < 0)
        log_line(LOG_WARNING, "cannot accept a connection: %s", uv_strerror(status));
    else
        link_accept(server_of(listener), (struct game_port *)listener);
}

static void submit_jobs(struct server *server, struct job *jobs)
{
    struct job *job, *next;
    DL_FOREACH_SAFE (jobs, job, next) {
        if (job->kind == JOB_ADMIN) {
            DL_DELETE(jobs, job);
            admin_command_begin(server, job);
        }
    }
    worker_submit(server->worker, jobs);
}

void server_submit_store_task(struct server *server, struct store_task *store_task)
{
    struct job *list = NULL;
    DL_APPEND(list, &store_task->job);
    worker_submit(server->worker, list);
}

static void finish_jobs(struct server *server, struct job *jobs)
{
    struct job *job, *next;
    DL_FOREACH_SAFE (jobs, job, next) {
        if (is_store_task(job)) {
            DL_DELETE(jobs, job);
            ((struct store_task *)job)->finish((struct store_task *)job);
        }
    }
    service_finish_jobs(server->service, jobs);
}

/* Once a turn of the loop, so that all replies to a connection share one write. */
static void flush(uv_prepare_t *handle)
{
    struct server *server = server_of(handle);
    struct job *jobs = NULL;
    do {
        submit_jobs(server, jobs);
        for (struct link *link; (link = service_next_to_flush(server->service));)
            link_flush(link);
    } while ((jobs = service_take_jobs(server->service)));
}

static void wake(void *server)
{
    uv_async_send(&((struct server *)server)->jobs_finished);
}

static void log_failures(struct server *server, const struct job *jobs)
{
    uint64_t now_ms = uv_now(&server->loop);
    for (const struct job *job = jobs; job; job = job->next) {
        if (job->failed && now_ms >= server->quiet_until_ms) {
            log_line(LOG_ERROR, "the store is failing, so clients are told to retry: %s",
                     job->failure);
            server->quiet_until_ms = now_ms + COMPLAIN_EVERY_MS;
        }
    }
}

static void on_jobs_finished(uv_async_t *handle)
{
    struct server *server = server_of(handle);
    struct job *jobs = worker_collect(server->worker, 0);
    log_failures(server, jobs);
    finish_jobs(server, jobs);
}

static void on_tick(uv_timer_t *handle)
{
    struct server *server = server_of(handle);
    uint64_t now_ms = uv_now(&server->loop);
    service_tick(server->service, now_ms);
    if (worker_writes_are_held(server->worker))
        service_let_reads_overtake(server->service);
    links_close_stalled(server, now_ms);
    recording_flush(server);
    prune_if_due(server);
    if (server->tcp.owes_accept && server->stop_by_ms == 0)
        link_accept(server, &server->tcp);
    if (server->websocket.owes_accept && server->stop_by_ms == 0)
        link_accept(server, &server->websocket);
    if (server->stop_by_ms != 0 && (!server->links || now_ms >= server->stop_by_ms))
        uv_stop(&server->loop);
}

static void stop(struct server *server, const struct watched_signal *signal)
{
    if (server->stop_by_ms != 0) {
        uv_stop(&server->loop);
        return;
    }
    log_line(LOG_INFO, "stopping on %s", signal->name);
    notify_stopping();
    if (!server->worker)
        _exit(EXIT_SUCCESS); /* No game was served, and a migration that is cut off is undone. */
    server->stop_by_ms = uv_now(&server->loop) + signal->grace_ms;
    uv_close((uv_handle_t *)&server->tcp.listener, NULL);
    if (server->options->websocket)
        uv_close((uv_handle_t *)&server->websocket.listener, NULL);
    console_note_stopping(server->console);
    service_go_away(server->service);
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    struct server *server = server_of(handle);
    const struct watched_signal *signal = &watched_signals[handle - server->signals];
    if (signal->grace_ms > 0)
        stop(server, signal);
    else if (!server->worker)
        server->owes_reload = true;
    else if (server->stop_by_ms == 0)
        reload_begin(server, NULL);
}

static int open_port(uv_loop_t *loop, struct game_port *port, const struct listener *listener)
{
    int status;
    if ((status = uv_tcp_init(loop, &port->listener)) ||
        (status = uv_tcp_open(&port->listener, listener->socket)))
        return status;
    return uv_listen((uv_stream_t *)&port->listener, SOMAXCONN, on_connection);
}

static int start(struct server *server, struct store *store, const struct listeners *listeners)
{
    uv_loop_t *loop = &server->loop;
    int status;
    if ((status = open_port(loop, &server->tcp, &listeners->games)) ||
        (server->options->websocket &&
         (status = open_port(loop, &server->websocket, &listeners->websocket))) ||
        (status = uv_timer_init(loop, &server->ticker)) ||
        (status = uv_timer_start(&server->ticker, on_tick, TICK_MS, TICK_MS)) ||
        (status = uv_idle_init(loop, &server->next_turn)) ||
        (status = uv_prepare_init(loop, &server->before_polling)) ||
        (status = uv_prepare_start(&server->before_polling, flush)) ||
        (status = uv_async_init(loop, &server->jobs_finished, on_jobs_finished)))
        return status;

    service_tick(server->service, uv_now(loop));
    server->worker = worker_start(store, wake, server);
    return server->worker ? 0 : UV_EAGAIN;
}

static void submit_store_task(void *server, struct store_task *store_task)
{
    server_submit_store_task(server, store_task);
}

static void take_guest(void *server, struct guest *guest, uv_os_sock_t socket, char *handshake)
{
    link_take_guest(server, guest, socket, handshake);
}

static int start_console(struct server *server, const struct listener *listener)
{
    const struct console_host host = {
        .loop = &server->loop,
        .service = server->service,
        .secrets = server->secrets,
        .recordings = server->options->recordings,
        .submit_store_task = submit_store_task,
        .take_guest = take_guest,
        .context = server,
    };
    server->console = console_start(&host, listener->socket);
    if (!server->console)
        return UV_EAGAIN;
    log_line(LOG_INFO, "console on http://%s", listener->address);
    return 0;
}

/* What must answer while the store is being opened. */
static int start_early(struct server *server, const struct listener *console)
{
    for (int i = 0; i < WATCHED_SIGNAL_COUNT; i++) {
        int status;
        if ((status = uv_signal_init(&server->loop, &server->signals[i])) ||
            (status = uv_signal_start(&server->signals[i], on_signal, watched_signals[i].number)))
            return status;
    }
    return server->options->console ? start_console(server, console) : 0;
}

static void serve(struct server *server, const struct listeners *listeners)
{
    console_note_ready(server->console);
    if (server->options->websocket)
        log_line(LOG_INFO, "WebSocket on %s", listeners->websocket.address);
    log_line(LOG_INFO, "listening on %s", listeners->games.address);
    notify_ready();
    if (server->owes_reload)
        reload_begin(server, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

/* Results that were received are recorded, even if nobody is left to be told. */
static void finish(struct server *server)
{
    while (server->links)
        link_close(server->links);
    if (server->worker) {
        submit_jobs(server, service_take_last_jobs(server->service));
        admin_commands_await(server);
        console_stop(server->console);
        server->console = NULL;
        finish_jobs(server, worker_stop(server->worker));
    }
    console_stop(server->console); /* if the start failed */
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    buffer_free(&server->reply_space);
    uv_loop_close(&server->loop);
}

bool server_run(const struct options *options, struct secrets *secrets, struct service *service,
                const struct listeners *listeners)
{
    struct store *store = NULL;
    struct server *server = calloc(1, sizeof *server);
    int status = server ? uv_loop_init(&server->loop) : UV_ENOMEM;
    if (status == 0) {
        server->loop.data = server;
        server->options = options;
        server->secrets = secrets;
        server->service = service;
        status = start_early(server, &listeners->console);
        if (status == 0)
            store = starting_open_store(server, listeners);
        if (store)
            status = start(server, store, listeners);
        if (store && status == 0)
            serve(server, listeners);
        finish(server);
    }
    if (status != 0)
        log_line(LOG_ERROR, "cannot start: %s", uv_strerror(status));
    bool served = store && status == 0;
    store_close(store);
    free(server);
    return served;
}
