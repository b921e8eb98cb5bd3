#include "service/state.h"

#include <stdlib.h>

struct service_settings service_defaults(void)
{
    return (struct service_settings){
        .has_store = true,
        .max_connections = 10000,
        .max_encounters = 4096,
        .max_bytes = (size_t)256 << 20,
        .max_rate = 250000,
        .max_jobs = 16384,
        .hello_ms = 5000,
        .silence_ms = 60000,
        .load_ms = 250,
    };
}

struct service *service_new(struct rulebook *rules, const struct service_settings *settings)
{
    struct service *service = calloc(1, sizeof *service);
    if (!service)
        return NULL;
    service->rules = rulebook_retain(rules);
    service->settings = *settings;
    service->decoding.limit = MAX_DECODED_BYTES;
    return service;
}

void service_free(struct service *service)
{
    if (!service)
        return;
    while (free_some_leftovers(service))
        continue;
    free_holders(service);
    arena_free(&service->decoding);
    arena_free(&service->scratch);
    buffer_free(&service->reply);
    batch_free(&service->recorder.unwritten);
    rulebook_release(service->rules);
    free(service);
}

bool service_set_rules(struct service *service, struct rulebook *rules)
{
    if (!rulebook_inherit(rules, service->rules))
        return false;
    rulebook_release(service->rules);
    service->rules = rulebook_retain(rules);
    service->counts.reloads++;
    record_rules(service);
    return true;
}

void service_note_failed_reload(struct service *service)
{
    service->counts.failed_reloads++;
}

static void close_if_silent(struct connection *connection)
{
    const struct service *service = connection->service;
    bool greeted = connection->state == CONNECTION_GREETED;
    uint32_t patience_ms = greeted ? service->settings.silence_ms : service->settings.hello_ms;
    if (connection->state > CONNECTION_GREETED || patience_ms == 0 ||
        service->now_ms - connection->heard_at_ms <= patience_ms)
        return;

    struct refusal why = {0};
    REFUSE(&why, TIMEOUT, "", "no %s came within %u ms", greeted ? "message" : "Hello",
           patience_ms);
    break_connection(connection, &why);
}

static void close_if_expired(struct connection *connection)
{
    if (connection->state != CONNECTION_GREETED ||
        connection->service->now_ms < connection->expires_at_ms)
        return;
    struct refusal why = {0};
    REFUSE(&why, UNAUTHENTICATED, "token", "the token has expired");
    break_connection(connection, &why);
}

/* Deferred messages are listed oldest first. A load that is still behind its players' results, with
 * over half its time gone, does without them. */
static void hurry_deferred_messages(struct connection *connection)
{
    const struct service *service = connection->service;
    struct deferred *deferred, *next;
    HASH_ITER (hh, connection->waiting, deferred, next) {
        uint64_t waited_ms = service->now_ms - deferred->since_ms;
        if (waited_ms <= service->settings.load_ms / 2)
            return;
        let_read_overtake(deferred->pending);
        if (waited_ms > service->settings.load_ms)
            release_deferred(connection, deferred);
    }
}

void service_tick(struct service *service, uint64_t now_ms)
{
    struct connection *connection;
    service->now_ms = now_ms;
    if (service->started_ms == 0)
        service->started_ms = now_ms;
    DL_FOREACH (service->connections, connection) {
        hurry_deferred_messages(connection);
        close_if_silent(connection);
        close_if_expired(connection);
        free_idle_input(connection);
    }
    forget_idle_holders(service);
    free_some_leftovers(service);
}

void service_go_away(struct service *service)
{
    struct connection *connection;
    DL_FOREACH (service->connections, connection) {
        Pb__GoAway go_away = PB__GO_AWAY__INIT;
        send_reply(connection, 0, &REPLY(GO_AWAY, go_away, &go_away));
        connection_end_input(connection);
    }
}

void *service_next_to_flush(struct service *service)
{
    struct connection *connection = service->to_flush;
    if (!connection)
        return NULL;
    unmark_for_flush(connection);
    return connection->owner;
}
