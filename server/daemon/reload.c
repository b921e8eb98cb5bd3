/* Reads the files on a thread, has the store take the new model, and only then changes the rules.
 * So a result never names an enemy type that the store has not heard of. */
#include <stdlib.h>
#include <utlist.h>

#include "daemon/admin_commands.h"
#include "daemon/notify.h"
#include "formats/rulebook_file.h"

struct reload {
    struct store_task store_task;
    uv_work_t work;
    struct server *server;
    struct job *asker; /* or NULL */
    struct rulebook *rules;
    struct secrets secrets;
    struct problem problem;
    struct reload *prev, *next;
};

static void read_files(uv_work_t *work)
{
    struct reload *reload = work->data;
    const struct options *options = reload->server->options;
    if (secrets_load(&reload->secrets, options->secret_file, &reload->problem))
        reload->rules = rulebook_load(options->rules, &reload->problem);
}

static void start_first(struct server *server);

static void end(struct reload *reload, const char *failure)
{
    struct server *server = reload->server;
    if (failure) {
        service_note_failed_reload(server->service);
        admin_command_end(server, reload->asker, false, "the old rules stay in force: %s", failure);
    } else {
        *server->secrets = reload->secrets;
        admin_command_end(
            server, reload->asker, true, "reloaded %s, with %zu enemy types and the digest %s",
            reload->rules->sources.list->path, reload->rules->type_count, reload->rules->digest);
    }
    DL_DELETE(server->reloads, reload);
    rulebook_release(reload->rules);
    free(reload);
    if (!server->reloads && server->stop_by_ms == 0)
        notify_ready();
    start_first(server);
}

static bool publish(struct store_task *store_task, struct store *store)
{
    return store_publish_model(store, &((struct reload *)store_task)->rules->difficulty);
}

static void take_effect(struct store_task *store_task)
{
    struct reload *reload = (struct reload *)store_task;
    if (store_task->job.failed)
        end(reload, store_task->job.failure);
    else
        end(reload,
            service_set_rules(reload->server->service, reload->rules) ? NULL : "out of memory");
}

static void on_files_read(uv_work_t *work, int status)
{
    (void)status;
    struct reload *reload = work->data;
    if (!reload->rules) {
        end(reload, reload->problem.text);
    } else if (difficulty_models_agree(&reload->rules->difficulty,
                                       &service_rules(reload->server->service)->difficulty)) {
        take_effect(&reload->store_task);
    } else {
        reload->store_task = (struct store_task){
            .job.kind = JOB_STORE_OVERHAUL, .run = publish, .finish = take_effect};
        server_submit_store_task(reload->server, &reload->store_task);
    }
}

static void start_first(struct server *server)
{
    if (server->reloads)
        uv_queue_work(&server->loop, &server->reloads->work, read_files, on_files_read);
}

/* Reloads run one at a time, so that the store and the service cannot get different rulebooks. */
void reload_begin(struct server *server, struct job *job)
{
    struct reload *reload = calloc(1, sizeof *reload);
    if (!reload) {
        admin_command_end(server, job, false, "the old rules stay in force: out of memory");
        return;
    }
    reload->work.data = reload;
    reload->server = server;
    reload->asker = job;
    if (server->stop_by_ms == 0)
        notify_reloading();
    DL_APPEND(server->reloads, reload);
    if (server->reloads == reload)
        start_first(server);
}
