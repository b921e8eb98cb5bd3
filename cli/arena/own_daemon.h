/* A ringmasterd for this run alone: on a free loopback port. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

struct own_daemon {
    pid_t pid;
    FILE *log;
    char address[64];
};

/* `launcher` is another program to run it through, such as valgrind: up to 16 words, and then NULL.
 * It and `rules` may be NULL. Prints the cause of a failure. Call own_daemon_stop either way. */
bool own_daemon_start(struct own_daemon *daemon, const char *const *launcher, const char *rules,
                      const char *store);
bool own_daemon_stop(struct own_daemon *daemon);
