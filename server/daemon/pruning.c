#include "daemon/pruning.h"

#include <time.h>

#include "daemon/log.h"

#define SECONDS_PER_DAY 86400
#define PRUNE_EVERY_MS 60000

/* One slice is deleted each tick, so that results never wait long for the store. */
#define FIGHTS_PER_SLICE 1000

#define UNDER_WAY UINT64_MAX

static bool prune(struct store_task *store_task, struct store *store)
{
    struct pruning *pruning = (struct pruning *)store_task;
    return store_prune_log(store, pruning->before_s, FIGHTS_PER_SLICE, &pruning->deleted);
}

static void on_pruned(struct store_task *store_task)
{
    struct pruning *pruning = (struct pruning *)store_task;
    size_t deleted = store_task->job.failed ? 0 : pruning->deleted;
    if (deleted > 0)
        log_line(LOG_DEBUG, "deleted %zu old fights from the log", deleted);
    pruning->due_ms = pruning->began_ms + (deleted == FIGHTS_PER_SLICE ? 0 : PRUNE_EVERY_MS);
}

void prune_if_due(struct server *server)
{
    uint64_t now_ms = uv_now(&server->loop);
    if (server->options->keep_days == 0 || server->stop_by_ms != 0 ||
        now_ms < server->pruning.due_ms)
        return;
    server->pruning = (struct pruning){
        .store_task = {.job.kind = JOB_STORE_WRITE, .run = prune, .finish = on_pruned},
        .before_s = time(NULL) - (int64_t)(server->options->keep_days * SECONDS_PER_DAY),
        .began_ms = now_ms,
        .due_ms = UNDER_WAY,
    };
    server_submit_store_task(server, &server->pruning.store_task);
}
