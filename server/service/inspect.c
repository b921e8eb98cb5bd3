#include "service/inspect.h"

#include "engine/numbers.h"
#include "service/state.h"

static struct listed_encounter listing_of(const struct service *service,
                                          const struct session *session)
{
    return (struct listed_encounter){session->number, session->encounter,
                                     is_recorded(service, session)};
}

void service_visit(const struct service *service,
                   void (*visit)(void *context, struct listed_encounter listed), void *context)
{
    const struct session *session;
    DL_FOREACH (service->sessions, session)
        visit(context, listing_of(service, session));
}

struct listed_encounter service_find(const struct service *service, uint64_t number)
{
    const struct session *session;
    DL_SEARCH_SCALAR(service->sessions, session, number, number);
    return session ? listing_of(service, session) : (struct listed_encounter){.number = number};
}

uint64_t service_last_number(const struct service *service)
{
    return service->counts.opened;
}

const struct encounter *connection_first_encounter(const struct connection *connection)
{
    return connection->sessions ? connection->sessions->encounter : NULL;
}

struct rulebook *service_rules(const struct service *service)
{
    return service->rules;
}

#define FIGURE(name, help, value)   \
    {                               \
        name, help, (double)(value) \
    }

size_t service_figures(const struct service *service, struct figure figures[MAX_FIGURES])
{
    const struct counts *counts = &service->counts;
    const struct figure all[] = {
        FIGURE("uptime_seconds", "Time since the daemon started.",
               (double)(service->now_ms - service->started_ms) / 1000),
        FIGURE("connections", "Open connections.", service->connection_count),
        FIGURE("encounters", "Open encounters.", counts->encounters),
        FIGURE("jobs", "Requests that await the store or a bot.", tally_total(service->jobs)),
        FIGURE("store_failing", "1 if the latest write to the store failed.",
               counts->store_failing),
        FIGURE("recording", "1 while a recording runs.", service->recorder.running),
        FIGURE("requests_total", "Requests of every kind.", counts->requests),
        FIGURE("frames_total", "Frames answered with orders.", counts->frames),
        FIGURE("encounters_opened_total", "Encounters opened or resumed.", counts->opened),
        FIGURE("opened_on_defaults_total", "Encounters opened without their players' records.",
               counts->opened_on_defaults),
        FIGURE("results_total", "New results put on record.", counts->results),
        FIGURE("refusals_total", "Errors sent, for any cause.", counts->refusals),
        FIGURE("limit_refusals_total", "Errors sent because of a limit.", counts->limit_refusals),
        FIGURE("access_refusals_total", "Errors sent because of a token.", counts->access_refusals),
        FIGURE("store_refusals_total", "Errors sent because the store failed.",
               counts->store_refusals),
        FIGURE("skipped_parts_total", "Bad events and actors left out of frames.", counts->skipped),
        FIGURE("reloads_total", "Reloads that took effect.", counts->reloads),
        FIGURE("failed_reloads_total", "Reloads that left the old rules in force.",
               counts->failed_reloads),
    };
    _Static_assert(COUNT_OF(all) <= MAX_FIGURES, "there is no room for another figure");
    memcpy(figures, all, sizeof all);
    return COUNT_OF(all);
}
