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
    struct sources old_files;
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

static void end(struct reload *reload)
{
    struct server *server = reload->server;
    DL_DELETE(server->reloads, reload);
    rulebook_release(reload->rules);
    free(reload);
    if (!server->reloads && server->stop_by_ms == 0)
        notify_ready();
    start_first(server);
}

static void fail(struct reload *reload, const char *cause)
{
    service_note_failed_reload(reload->server->service);
    admin_command_end(reload->server, reload->asker, false, "the old rules stay in force: %s",
                      cause);
    end(reload);
}

/* Freeing the text of large levels takes milliseconds, so that is done on a thread too. */
static void free_old_files(uv_work_t *work)
{
    sources_free(&((struct reload *)work->data)->old_files);
}

static void on_old_files_freed(uv_work_t *work, int status)
{
    (void)status;
    end(work->data);
}

static void succeed(struct reload *reload, struct rulebook *old)
{
    struct server *server = reload->server;
    *server->secrets = reload->secrets;
    admin_command_end(
        server, reload->asker, true, "reloaded %s, with %zu enemy types and the digest %s",
        reload->rules->sources.list->path, reload->rules->type_count, reload->rules->digest);
    /* Until it ended, the command was itself one of the old rules' users. */
    if (old->references == 1) {
        reload->old_files = old->sources;
        old->sources = (struct sources){0};
    }
    uv_queue_work(&server->loop, &reload->work, free_old_files, on_old_files_freed);
}

static bool publish(struct store_task *store_task, struct store *store)
{
    return store_publish_model(store, &((struct reload *)store_task)->rules->difficulty);
}

static void take_effect(struct store_task *store_task)
{
    struct reload *reload = (struct reload *)store_task;
    struct rulebook *old = rulebook_retain(service_rules(reload->server->service));
    if (store_task->job.failed)
        fail(reload, store_task->job.failure);
    else if (service_set_rules(reload->server->service, reload->rules))
        succeed(reload, old);
    else
        fail(reload, "out of memory");
    rulebook_release(old);
}

static void on_files_read(uv_work_t *work, int status)
{
    (void)status;
    struct reload *reload = work->data;
    if (!reload->rules) {
        fail(reload, reload->problem.text);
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
