/* A server to be measured: a child process on a free loopback port. */
#pragma once

#include <stdint.h>

#include "cli/arena/own_daemon.h"

#define REDIS "redis-server"

enum subject_kind {
    SUBJECT_DAEMON,
    SUBJECT_COUNTED_DAEMON, /* under callgrind, with each new connection as the mark */
    SUBJECT_ECHO,
    SUBJECT_REDIS,
};

struct subject_files {
    const char *folder;  /* for its data */
    const char *rules;   /* or NULL */
    const char *profile; /* for callgrind to write */
};

struct subject {
    enum subject_kind kind;
    struct own_daemon process;
    const struct subject_files *files;
    int allocations; /* the file that holds the daemon's count of allocations */
};

/* Running totals. Time and memory come from the operating system, and cover all threads. */
struct usage {
    int64_t cpu_ns;
    int64_t resident_bytes;
    int64_t allocations;
};

/* As fork, but the child dies with this process. */
pid_t fork_follower(void);
bool is_installed(const char *program);

/* Each prints the cause of a failure. Call subject_stop even if subject_start failed. */
bool subject_start(struct subject *subject, enum subject_kind kind,
                   const struct subject_files *files);
bool subject_usage(const struct subject *subject, struct usage *usage);
bool subject_stop(struct subject *subject);
