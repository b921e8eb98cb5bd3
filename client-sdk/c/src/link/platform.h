#pragma once

#include <stdbool.h>
#include <stdint.h>

uint64_t steady_clock_ms(void);

/* Random bits, which differ between clients. */
uint64_t fresh_bits(void);

struct thread_work {
    void (*run)(struct thread_work *work);
};

/* Nobody waits for it to end. False if no thread could be had. */
bool run_on_thread(struct thread_work *work);
