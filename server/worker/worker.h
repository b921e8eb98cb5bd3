/* The two threads that run the service's jobs. The store's thread works in order, many jobs to a
 * commit; reads overtake writes only while another program holds the write lock. The other thread
 * decides squad battles, which must not wait for a disk. */
#pragma once

#include "service/job.h"
#include "store/store.h"

struct worker;

/* `wake` may be NULL. It is called on a worker's thread whenever jobs have finished. The store
 * is the worker's alone until worker_stop. NULL if the threads cannot be started. */
struct worker *worker_start(struct store *store, void (*wake)(void *context), void *context);

/* Takes a list of jobs, which may be empty. Never waits for the store. */
void worker_submit(struct worker *worker, struct job *jobs);

/* The finished jobs, oldest first. A recorded result is on disk by now. If no job has finished but
 * some are under way, waits up to `wait_ms`. */
struct job *worker_collect(struct worker *worker, int wait_ms);

/* Finishes the jobs that write and fails the others that are still queued. Then frees the worker,
 * and returns the jobs not yet collected. */
struct job *worker_stop(struct worker *worker);
