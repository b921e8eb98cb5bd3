#include "engine/difficulty/descent.h"

#include <math.h>

#define FIRST_RATE 0.1
#define MOMENTUM 0.9
#define SCALE_MEMORY 0.99

void descent_step(struct parameter *parameters, size_t count, int step)
{
    double rate = FIRST_RATE * (DESCENT_STEPS + 1 - step) / DESCENT_STEPS;
    double momentum_weight = 1 - pow(MOMENTUM, step);
    double scale_weight = 1 - pow(SCALE_MEMORY, step);
    for (struct parameter *p = parameters; p < parameters + count; p++) {
        double gradient = p->gradient + p->pull * (p->value - p->prior);
        p->momentum = gradient + MOMENTUM * (p->momentum - gradient);
        p->scale = gradient * gradient + SCALE_MEMORY * (p->scale - gradient * gradient);
        p->value -= rate * p->momentum / momentum_weight / (sqrt(p->scale / scale_weight) + 1e-6);
        p->gradient = 0;
    }
}

double descent_centre(struct parameter *parameters, size_t count)
{
    double excess = 0;
    for (size_t i = 0; i < count; i++)
        excess += (parameters[i].value - parameters[i].prior) / (double)count;
    for (size_t i = 0; i < count; i++)
        parameters[i].value -= excess;
    return excess;
}
