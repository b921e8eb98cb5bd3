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
#include "engine/numbers.h"

#define PROGRAM "ringmasterd"
#define PATH_SIZE 4096
#define MOST_LAUNCHER_WORDS 16

/* Prefers the daemon that was built or installed beside this program. */
static const char *find_daemon(char path[PATH_SIZE + sizeof PROGRAM])
{
    char *slash = readlink("/proc/self/exe", path, PATH_SIZE) > 0 ? strrchr(path, '/') : NULL;
    if (slash)
        memcpy(slash + 1, PROGRAM, sizeof PROGRAM);
    return slash && access(path, X_OK) == 0 ? path : PROGRAM;
}

_Noreturn static void become_daemon(const char *const *launcher, const char *rules,
                                    const char *store, int log)
{
    char path[PATH_SIZE + sizeof PROGRAM] = "";
    const char *own[] = {find_daemon(path),        "--listen", "127.0.0.1:0", "--store", store,
                         rules ? "--rules" : NULL, rules,      NULL};
    const char *words[MOST_LAUNCHER_WORDS + COUNT_OF(own)];
    size_t count = 0;
    for (; launcher && count < MOST_LAUNCHER_WORDS && launcher[count]; count++)
        words[count] = launcher[count];
    memcpy(words + count, own, sizeof own);

    unsetenv(SECRET_VARIABLE);
    unsetenv(OLD_SECRET_VARIABLE);
    unsetenv("NOTIFY_SOCKET"); /* This daemon is not the service that systemd is waiting for. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(log, STDERR_FILENO);
    execvp(words[0], (char *const *)words);
    perror(words[0]);
    _exit(1);
}

bool own_daemon_start(struct own_daemon *daemon, const char *const *launcher, const char *rules,
                      const char *store)
{
    int ends[2];
    *daemon = (struct own_daemon){0};
    if (pipe(ends) != 0)
        return complain("cannot start " PROGRAM ": %s", strerror(errno));
    daemon->pid = fork();
    if (daemon->pid == 0)
        become_daemon(launcher, rules, store, ends[1]);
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
