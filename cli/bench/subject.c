#include "cli/bench/subject.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/bench/allocations.h"
#include "cli/bench/callgrind.h"
#include "cli/bench/echo.h"
#include "cli/bench/folder.h"
#include "cli/command.h"
#include "engine/numbers.h"

/* The allocation counter is beside this program in a build, or installed in ALLOCATIONS_FOLDER. */
static bool find_counter(char path[PATH_SIZE])
{
    static const char *const folders[] = {".", ALLOCATIONS_FOLDER};
    char program[PATH_SIZE] = "";
    bool known = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
    const char *slash = known ? strrchr(program, '/') : NULL;
    for (size_t i = 0; slash && i < COUNT_OF(folders); i++) {
        int length = snprintf(path, PATH_SIZE, "%.*s/%s/" ALLOCATIONS_LIBRARY,
                              (int)(slash - program), program, folders[i]);
        if (length < PATH_SIZE && access(path, R_OK) == 0)
            return true;
    }
    return complain("cannot find " ALLOCATIONS_LIBRARY
                    " beside this program, or from there in " ALLOCATIONS_FOLDER);
}

static bool start_daemon_under(struct subject *subject, const char *const *launcher)
{
    char store[PATH_SIZE];
    snprintf(store, sizeof store, "%s/store.db", subject->files->folder);
    return own_daemon_start(&subject->process, launcher, subject->files->rules, store);
}

static bool start_counted_daemon(struct subject *subject)
{
    struct callgrind_command callgrind;
    callgrind_command(&callgrind, "uv_accept", subject->files->profile);
    return start_daemon_under(subject, callgrind.words);
}

static bool start_daemon(struct subject *subject)
{
    char path[PATH_SIZE], counter[PATH_SIZE];
    if (!find_counter(counter))
        return false;
    snprintf(path, sizeof path, "%s/allocations", subject->files->folder);
    subject->allocations = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (subject->allocations < 0 || ftruncate(subject->allocations, sizeof(int64_t)) != 0)
        return complain("cannot make %s: %s", path, strerror(errno));
    setenv(ALLOCATIONS_VARIABLE, path, 1);
    setenv("LD_PRELOAD", counter, 1);

    bool started = start_daemon_under(subject, NULL);
    unsetenv("LD_PRELOAD");
    unsetenv(ALLOCATIONS_VARIABLE);
    return started;
}

/* A listening socket, whose address becomes the subject's; or -1. */
static int listen_anywhere(struct subject *subject)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        complain("cannot listen on loopback: %s", strerror(errno));
        close(listener);
        return -1;
    }
    snprintf(subject->process.address, sizeof subject->process.address, "127.0.0.1:%u",
             ntohs(address.sin_port));
    return listener;
}

pid_t fork_follower(void)
{
    pid_t pid = fork();
    if (pid == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return pid;
}

static bool start_echo(struct subject *subject)
{
    int listener = listen_anywhere(subject);
    if (listener < 0)
        return false;
    subject->process.pid = fork_follower();
    if (subject->process.pid == 0)
        run_echo(listener);
    close(listener);
    return subject->process.pid > 0 || complain("cannot start an echo: %s", strerror(errno));
}

bool is_installed(const char *program)
{
    pid_t pid = fork_follower();
    if (pid == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execlp(program, program, "--version", NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    return pid > 0 && waitpid(pid, &status, 0) == pid && status == 0;
}

/* Waits for Redis's own log to say that it is ready: another process may have taken the port. */
static bool start_redis(struct subject *subject)
{
    struct own_daemon *redis = &subject->process;
    int ends[2];
    int listener = listen_anywhere(subject);
    if (listener < 0)
        return false;
    close(listener);
    if (pipe(ends) != 0)
        return complain("cannot start " REDIS ": %s", strerror(errno));
    redis->pid = fork_follower();
    if (redis->pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execlp(REDIS, REDIS, "--bind", "127.0.0.1", "--port", strchr(redis->address, ':') + 1,
               "--save", "", "--dir", subject->files->folder, NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    redis->log = fdopen(ends[0], "r");

    char line[2048] = "it said nothing";
    while (redis->log && fgets(line, sizeof line, redis->log))
        if (strstr(line, "Ready to accept connections"))
            return true;
    return complain("cannot start " REDIS ": %.*s", (int)strcspn(line, "\n"), line);
}

bool subject_start(struct subject *subject, enum subject_kind kind,
                   const struct subject_files *files)
{
    static bool (*const starters[])(struct subject *) = {
        [SUBJECT_DAEMON] = start_daemon,
        [SUBJECT_COUNTED_DAEMON] = start_counted_daemon,
        [SUBJECT_ECHO] = start_echo,
        [SUBJECT_REDIS] = start_redis,
    };
    *subject = (struct subject){.kind = kind, .files = files, .allocations = -1};
    return starters[kind](subject);
}

static bool read_cpu(pid_t pid, int64_t *cpu_ns)
{
    clockid_t clock;
    struct timespec spent;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &spent) != 0)
        return false;
    *cpu_ns = spent.tv_sec * INT64_C(1000000000) + spent.tv_nsec;
    return true;
}

static bool read_resident(pid_t pid, int64_t *bytes)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)pid);
    FILE *status = fopen(line, "r");
    if (!status)
        return false;
    *bytes = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "VmRSS:", strlen("VmRSS:")) == 0)
            *bytes = strtoll(line + strlen("VmRSS:"), NULL, 10) * 1024;
    fclose(status);
    return *bytes > 0;
}

bool subject_usage(const struct subject *subject, struct usage *usage)
{
    *usage = (struct usage){0};
    if (!read_cpu(subject->process.pid, &usage->cpu_ns) ||
        !read_resident(subject->process.pid, &usage->resident_bytes))
        return complain("cannot read the server's CPU time and memory");
    if (subject->kind != SUBJECT_DAEMON)
        return true;
    /* No daemon starts without allocating, so a count of 0 means that nothing is counting. */
    return (pread(subject->allocations, &usage->allocations, sizeof usage->allocations, 0) > 0 &&
            usage->allocations > 0) ||
           complain("cannot count allocations: the daemon did not load " ALLOCATIONS_LIBRARY);
}

bool subject_stop(struct subject *subject)
{
    struct own_daemon *process = &subject->process;
    bool stopped = true;
    if (subject->kind == SUBJECT_DAEMON || subject->kind == SUBJECT_COUNTED_DAEMON) {
        stopped = own_daemon_stop(process) || complain("the daemon did not stop cleanly");
    } else {
        if (process->pid > 0 && kill(process->pid, SIGKILL) == 0)
            waitpid(process->pid, NULL, 0);
        if (process->log)
            fclose(process->log);
    }
    if (subject->allocations >= 0)
        close(subject->allocations);
    return stopped;
}
