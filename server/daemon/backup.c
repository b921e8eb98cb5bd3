/* Copies the store on one of libuv's threads, while results go on being recorded. */
#include <stdlib.h>

#include "daemon/admin_commands.h"

struct backup {
    uv_work_t work;
    struct server *server;
    struct job *asker;
    bool done;
    char error[512];
};

static void copy(uv_work_t *work)
{
    struct backup *backup = work->data;
    backup->done = store_back_up(backup->server->options->store, backup->asker->command->name,
                                 backup->error, sizeof backup->error);
}

static void on_copied(uv_work_t *work, int status)
{
    (void)status;
    struct backup *backup = work->data;
    const char *path = backup->asker->command->name;
    backup->server->backup = NULL;
    if (backup->done)
        admin_command_end(backup->server, backup->asker, true, "backed up the store to %s", path);
    else
        admin_command_end(backup->server, backup->asker, false, "cannot back up to %s: %s", path,
                          backup->error);
    free(backup);
}

void backup_begin(struct server *server, struct job *job)
{
    struct backup *backup = server->backup ? NULL : calloc(1, sizeof *backup);
    if (!backup) {
        admin_command_end(server, job, false, "cannot back up: %s",
                          server->backup ? "another backup is under way" : "out of memory");
        return;
    }
    *backup = (struct backup){.work.data = backup, .server = server, .asker = job};
    server->backup = backup;
    uv_queue_work(&server->loop, &backup->work, copy, on_copied);
}
