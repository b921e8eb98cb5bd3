/* The parts of reading a Generate, and of answering it. */
#pragma once

#include "service/state.h"

enum {
    OBSTACLE_SIZE = 384
};

/* quotas.c. The request's `most`, `max_kinds` and template must have been read. */
bool read_quotas(struct call *call, const Pb__Generate *generate, struct job *job);

/* obstacles.c. For a finished search; it is empty if nothing was in the way. */
void describe_obstacle(char text[OBSTACLE_SIZE], const struct job *job, bool is_on_target);
