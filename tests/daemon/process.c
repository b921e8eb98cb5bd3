#include "daemon/process.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/suite.h"

#define EXIT_CANNOT_RUN 127
#define READY "listening on "

void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static const char *read_text(const char *path)
{
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    const char *kept = getdelim(&text, &capacity, '\0', file) > 0 ? format("%s", text) : "";
    free(text);
    fclose(file);
    return kept;
}

static bool redirect(int stream, const char *path, int mode)
{
    int file = open(path, mode | O_CLOEXEC);
    return file >= 0 && dup2(file, stream) >= 0;
}

static _Noreturn void become(const char *const arguments[], const struct process *process,
                             pid_t parent)
{
    signal(SIGPIPE, SIG_DFL); /* The tests ignore it; a program must see to that itself. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
        redirect(STDOUT_FILENO, process->output_path, O_WRONLY) &&
        redirect(STDERR_FILENO, process->errors_path, O_WRONLY) && chdir(scratch_path("")) == 0)
        execvp(arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    _exit(EXIT_CANNOT_RUN);
}

/* Output goes to files, because a pipe that nobody reads would stall the child. */
struct process process_start(const char *const arguments[])
{
    static int started;
    started++;
    struct process process = {
        .output_path = scratch_file(format("process-%d.out", started), ""),
        .errors_path = scratch_file(format("process-%d.err", started), ""),
    };
    pid_t parent = getpid();
    process.pid = fork();
    if (process.pid == 0)
        become(arguments, &process, parent);
    ck_assert_int_gt(process.pid, 0);
    return process;
}

struct finished process_wait(const struct process *process)
{
    int status;
    ck_assert_int_eq(waitpid(process->pid, &status, 0), process->pid);
    return (struct finished){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .output = read_text(process->output_path),
        .errors = read_text(process->errors_path),
    };
}

struct finished run_command(const char *const arguments[])
{
    struct process process = process_start(arguments);
    return process_wait(&process);
}

struct daemon daemon_start_as(const char *const arguments[])
{
    struct process process = process_start(arguments);
    for (;; nap()) {
        bool running = waitpid(process.pid, NULL, WNOHANG) == 0;
        const char *log = read_text(process.errors_path);
        ck_assert_msg(running, "the daemon did not start: %.2000s", log);

        const char *line = strstr(log, READY);
        if (line && strchr(line, '\n')) {
            const char *address = line + strlen(READY);
            return (struct daemon){process, format("%.*s", (int)strcspn(address, "\"\n"), address)};
        }
    }
}

void daemon_reload(const struct daemon *daemon)
{
    size_t earlier = strlen(read_text(daemon->process.errors_path));
    daemon_signal(daemon, SIGHUP);
    while (!strstr(read_text(daemon->process.errors_path) + earlier, "reloaded"))
        nap();
}

struct daemon daemon_start(struct daemon_options options)
{
    const char *rules = options.rules ? options.rules : project_path("examples/paper.yaml");
    const char *store = options.store ? options.store : scratch_path("store.db");
    const char *address = options.address ? options.address : "127.0.0.1:0";
    const char *silence = options.silence ? options.silence : "0";
    return daemon_start_as(ARGUMENTS(RINGMASTERD, "--rules", rules, "--store", store, "--listen",
                                     address, "--silence", silence));
}

void daemon_signal(const struct daemon *daemon, int signal)
{
    ck_assert_int_eq(kill(daemon->process.pid, signal), 0);
}

/* Undefined behaviour is reported without changing the exit status. */
const char *daemon_wait(const struct daemon *daemon)
{
    struct finished end = process_wait(&daemon->process);
    ck_assert_msg(end.status == 0 && !strstr(end.errors, "runtime error"),
                  "the daemon exited with %d: %.3000s", end.status, end.errors);
    return end.errors;
}

const char *daemon_stop(const struct daemon *daemon, int signal)
{
    daemon_signal(daemon, signal);
    return daemon_wait(daemon);
}

void daemon_kill(const struct daemon *daemon)
{
    daemon_signal(daemon, SIGKILL);
    struct finished end = process_wait(&daemon->process);
    ck_assert_msg(end.status == 128 + SIGKILL, "the daemon had ended already: %.3000s", end.errors);
}
