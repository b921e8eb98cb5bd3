#include "link/platform.h"

#include <pthread.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

uint64_t steady_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

uint64_t fresh_bits(void)
{
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) == 0)
        return bits;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec) ^ (uint64_t)getpid() << 42;
}

static void *run_work(void *work)
{
    ((struct thread_work *)work)->run(work);
    return NULL;
}

bool run_on_thread(struct thread_work *work)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, run_work, work) == 0 && pthread_detach(thread) == 0;
}
