/* Looking at a service without changing it. Results last until the next call into the service. */
#pragma once

#include "engine/view.h"
#include "service/service.h"

struct listed_encounter {
    uint64_t number; /* from 1, in order of opening, across all connections */
    const struct encounter *encounter;
    bool recorded;
};

/* Visits the open encounters, oldest first. */
void service_visit(const struct service *service,
                   void (*visit)(void *context, struct listed_encounter listed), void *context);

/* Its `encounter` is NULL if there is no such number. */
struct listed_encounter service_find(const struct service *service, uint64_t number);

/* No encounter has had a higher number. */
uint64_t service_last_number(const struct service *service);

/* The oldest that is open on the connection, or NULL. */
const struct encounter *connection_first_encounter(const struct connection *connection);

struct rulebook *service_rules(const struct service *service);

struct figure {
    const char *name; /* as Prometheus wants it: a counter's ends in _total */
    const char *help;
    double value;
};

enum {
    MAX_FIGURES = 32
};

size_t service_figures(const struct service *service, struct figure figures[MAX_FIGURES]);
