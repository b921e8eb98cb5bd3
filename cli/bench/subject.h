/* A server to be measured: a child process on a free loopback port, with a scratch folder. */
#pragma once

#include <stdint.h>

#include "cli/arena/own_daemon.h"

enum subject_kind {
    SUBJECT_DAEMON,
    SUBJECT_ECHO,
    SUBJECT_REDIS,
};

struct subject {
    enum subject_kind kind;
    struct own_daemon process;
    char folder[1024];
    int allocations; /* the file that holds the daemon's count of allocations */
};

/* Running totals. Time and memory come from the operating system, and cover all threads. */
struct usage {
    int64_t cpu_ns;
    int64_t resident_bytes;
    int64_t allocations;
};

bool redis_is_installed(void);

/* Each prints the cause of a failure. Call subject_stop even if subject_start failed. */
bool subject_start(struct subject *subject, enum subject_kind kind);
bool subject_usage(const struct subject *subject, struct usage *usage);
bool subject_stop(struct subject *subject);
