/* Child processes: the real ringmasterd, and any other command. None outlives its test. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct process {
    pid_t pid;
    const char *output_path, *errors_path;
};

/* The texts last until the test ends. */
struct finished {
    int status;         /* the exit status, or 128 plus the signal that ended it */
    const char *output; /* standard output */
    const char *errors; /* standard error */
};

/* It runs in the test's scratch folder. The program is looked for on the PATH. */
struct process process_start(const char *const arguments[]);
struct finished process_wait(const struct process *process);
struct finished run_command(const char *const arguments[]);

struct daemon_options {
    const char *rules;   /* default: examples/paper.yaml */
    const char *store;   /* default: store.db in the scratch folder */
    const char *address; /* default: a free port. Give an earlier daemon's, to restart it. */
    const char *silence; /* seconds; default: 0, so that a slow machine drops nobody */
};

struct daemon {
    struct process process;
    const char *address; /* HOST:PORT */
};

/* Each returns once the daemon is listening. The second takes a whole command line. */
struct daemon daemon_start(struct daemon_options options);
struct daemon daemon_start_as(const char *const arguments[]);

void daemon_signal(const struct daemon *daemon, int signal);

/* Each fails the test unless the daemon exits cleanly, and returns its log. */
const char *daemon_wait(const struct daemon *daemon);
const char *daemon_stop(const struct daemon *daemon, int signal);

/* Has it read its rulebook again, and waits until it has. */
void daemon_reload(const struct daemon *daemon);

/* Ends it as a crash would. */
void daemon_kill(const struct daemon *daemon);

/* For the pause between two looks at something that is bound to happen. */
void nap(void);
