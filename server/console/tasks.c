/* Takes each task through its slices or the store's thread, then one of libuv's, and back. */
#include "console/state.h"

#include <utlist.h>

static void start(struct task *task);

static void work(uv_work_t *request)
{
    struct task *task = request->data;
    task->wants_another_turn = false;
    if (task->console->closing)
        task->failure = "stopping";
    if (!task->failure)
        task->work(task);
}

static void on_worked(uv_work_t *request, int status)
{
    (void)status;
    struct task *task = request->data;
    struct task **lane = &task->console->lanes[task->lane];
    DL_DELETE(*lane, task);
    bool is_done = !task->wants_another_turn;
    if (!is_done)
        DL_APPEND(*lane, task);
    if (*lane)
        start(*lane);
    if (is_done)
        task->finish(task);
}

static void queue_work(struct task *task)
{
    task->request.data = task;
    uv_queue_work(task->console->host.loop, &task->request, work, on_worked);
}

static void on_store_read(struct store_task *store_task)
{
    struct task *task = (struct task *)store_task;
    task->failure = store_task->job.failed ? store_task->job.failure : NULL;
    queue_work(task);
}

static void on_slices_due(uv_timer_t *timer)
{
    const struct console *console = timer->data;
    struct task *task = console->lanes[LANE_ENCOUNTERS];
    if (console->closing || task->slice(task))
        queue_work(task);
    else
        start(task);
}

static void start(struct task *task)
{
    struct console *console = task->console;
    if (task->lane == LANE_ENCOUNTERS) {
        uv_timer_start(&console->slices_due, on_slices_due, SOONEST_MS, 0);
    } else if (task->store_task.run && !console->closing) {
        task->store_task.job.kind = JOB_STORE_READ;
        task->store_task.finish = on_store_read;
        console->host.submit_store_task(console->host.context, &task->store_task);
    } else {
        queue_work(task);
    }
}

void task_submit(struct console *console, struct task *task)
{
    task->console = console;
    task->failure = NULL;
    DL_APPEND(console->lanes[task->lane], task);
    if (console->lanes[task->lane] == task)
        start(task);
}

bool tasks_remain(const struct console *console)
{
    for (enum lane lane = 0; lane < LANE_COUNT; lane++)
        if (console->lanes[lane])
            return true;
    return console->kept_replays; /* which their next sweep frees, if the console is closing */
}
