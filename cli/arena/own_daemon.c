#include "cli/arena/own_daemon.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "auth/secrets.h"
#include "cli/command.h"

#define PROGRAM "ringmasterd"

/* Prefers the daemon that was built or installed beside this program. */
_Noreturn static void become_daemon(const char *rules, const char *store, int log)
{
    char *arguments[] = {PROGRAM,       "--listen",    "127.0.0.1:0",
                         "--store",     (char *)store, rules ? "--rules" : NULL,
                         (char *)rules, NULL};
    char path[4096 + sizeof PROGRAM] = "";
    unsetenv(SECRET_VARIABLE);
    unsetenv(OLD_SECRET_VARIABLE);
    unsetenv("NOTIFY_SOCKET"); /* This daemon is not the service that systemd is waiting for. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(log, STDERR_FILENO);

    char *slash = readlink("/proc/self/exe", path, 4096) > 0 ? strrchr(path, '/') : NULL;
    if (slash) {
        memcpy(slash + 1, PROGRAM, sizeof PROGRAM);
        execv(path, arguments);
    }
    execvp(PROGRAM, arguments);
    perror(PROGRAM);
    _exit(1);
}

bool own_daemon_start(struct own_daemon *daemon, const char *rules, const char *store)
{
    int ends[2];
    *daemon = (struct own_daemon){0};
    if (pipe(ends) != 0)
        return complain("cannot start " PROGRAM ": %s", strerror(errno));
    daemon->pid = fork();
    if (daemon->pid == 0)
        become_daemon(rules, store, ends[1]);
    close(ends[1]);
    daemon->log = fdopen(ends[0], "r");

    char line[2048] = "no process could be made";
    while (daemon->log && fgets(line, sizeof line, daemon->log))
        if (sscanf(line, "%*s info: listening on %63s", daemon->address) == 1)
            return true;
    return complain("cannot start a daemon: %.*s", (int)strcspn(line, "\n"), line);
}

bool own_daemon_stop(struct own_daemon *daemon)
{
    int status = 0;
    if (daemon->pid > 0) {
        kill(daemon->pid, SIGTERM);
        /* Read the log to its end, or a full pipe would block the daemon's exit. */
        char line[2048];
        while (daemon->log && fgets(line, sizeof line, daemon->log))
            if (!strstr(line, "stopping on"))
                fputs(line, stderr);
        waitpid(daemon->pid, &status, 0);
    }
    if (daemon->log)
        fclose(daemon->log);
    return status == 0;
}
