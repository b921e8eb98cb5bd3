/* Copies encounters' messages to a batch, which the host writes out.
 *
 * A replay starts from an Open. So a fight that is under way is asked to resume, as it would after
 * a lost link, and is recorded from there. */
#include <stdlib.h>

#include "engine/view.h"
#include "service/record_header.h"
#include "service/state.h"

#define MAX_UNWRITTEN_BYTES ((size_t)64 << 20)

void service_stop_recording(struct service *service, const char *why)
{
    if (service->recorder.running)
        service->recorder.stopped_because = why;
    service->recorder.running = false;
}

/* Counts a record of this size against the limits. False if the recording has ended. */
static bool admit(struct service *service, size_t size)
{
    struct recorder *recorder = &service->recorder;
    recorder->bytes += sizeof(struct record_header) + size;
    if (recorder->bytes > recorder->scope.max_bytes)
        service_stop_recording(service, "it reached its size cap");
    else if (buffer_length(&recorder->unwritten.bytes) > MAX_UNWRITTEN_BYTES)
        service_stop_recording(service, "the disk could not keep up");
    return recorder->running;
}

static void put(struct service *service, const Pb__Record *record)
{
    size_t size = pb__record__get_packed_size(record);
    if (admit(service, size) && !pack_record(&service->recorder.unwritten.bytes, record, size))
        service_stop_recording(service, "memory ran out");
}

static ProtobufCBinaryData bytes_of(const void *bytes, size_t size)
{
    return (ProtobufCBinaryData){size, (uint8_t *)bytes};
}

void record_rules(struct service *service)
{
    size_t size = rules_record_size(service->rules);
    if (size > MAX_RECORD_BYTES)
        service_stop_recording(service, "the rulebook's files are too large to record");
    if (admit(service, size) && !batch_add_rules(&service->recorder.unwritten, service->rules))
        service_stop_recording(service, "memory ran out");
}

void service_start_recording(struct service *service, const struct recording_scope *scope)
{
    struct recorder *recorder = &service->recorder;
    batch_free(&recorder->unwritten);
    *recorder = (struct recorder){.running = true,
                                  .number = recorder->number + 1,
                                  .scope = *scope,
                                  .bytes = RECORDING_MAGIC_SIZE};
    if (!buffer_append(&recorder->unwritten.bytes, RECORDING_MAGIC, RECORDING_MAGIC_SIZE))
        service_stop_recording(service, "memory ran out");
    Pb__Header header = PB__HEADER__INIT;
    header.version = RECORDING_VERSION;
    header.server_version = to_send(RINGMASTER_VERSION);
    put(service, &RECORD(HEADER, header, &header));
    record_rules(service);
}

struct recording_batch *service_recording_batch(struct service *service)
{
    return &service->recorder.unwritten;
}

const char *service_recording_ended(const struct service *service)
{
    return service->recorder.stopped_because;
}

struct recording_tally service_recording_tally(const struct service *service)
{
    return service->recorder.tally;
}

bool is_recorded(const struct service *service, const struct session *session)
{
    return service->recorder.running && session->recorded_in == service->recorder.number;
}

/* A recording holds only the rules in force, so a fight that uses retired ones is left out. */
static bool can_be_recorded(struct recorder *recorder, struct session *session)
{
    bool outdated = encounter_is_outdated(session->encounter);
    recorder->tally.left_out += outdated;
    session->asked_in = recorder->number;
    return !outdated;
}

static bool is_in_scope(const struct recording_scope *scope, const struct session *session)
{
    if (scope->encounter != 0)
        return session->number == scope->encounter;
    struct encounter_summary summary = encounter_summarize(session->encounter);
    bool found = !*scope->player;
    for (size_t i = 0; i < summary.player_count; i++)
        found |= strcmp(summary.names[i], scope->player) == 0;
    return found;
}

static int compare_numbers(const struct session *a, const struct session *b)
{
    return (a->number > b->number) - (a->number < b->number);
}

void consider_recording(struct call *call, struct session *session, const Pb__Open *open)
{
    struct recorder *recorder = &call->service->recorder;
    if (!recorder->running)
        return;
    if (open->resume && open->resume->previous != 0 &&
        open->resume->previous == recorder->asked_id &&
        call->connection->number == recorder->asked_connection) {
        session->number = recorder->scope.encounter;
        DL_DELETE(call->service->sessions, session);
        DL_INSERT_INORDER(call->service->sessions, session, compare_numbers);
        recorder->asked_id = 0;
    }
    if (is_in_scope(&recorder->scope, session) && can_be_recorded(recorder, session)) {
        session->recorded_in = recorder->number;
        recorder->tally.encounters++;
    }
}

bool asks_to_resume(struct call *call, struct session *session)
{
    struct recorder *recorder = &call->service->recorder;
    if (!recorder->running || session->recorded_in == recorder->number ||
        session->asked_in == recorder->number || !is_in_scope(&recorder->scope, session))
        return false;
    if (!can_be_recorded(recorder, session))
        return false;
    if (recorder->scope.encounter != 0) {
        recorder->asked_connection = call->connection->number;
        recorder->asked_id = session->id;
    }
    return true;
}

void record_exchange(struct call *call, const struct framed *request, size_t reply_at)
{
    const struct buffer *output = &call->connection->output;
    if (buffer_length(output) == reply_at)
        return;

    struct standing_list standings;
    Pb__Exchange exchange = PB__EXCHANGE__INIT;
    exchange.encounter = call->answered->number;
    exchange.request = bytes_of(request->body + request->body_size - request->size, request->size);
    exchange.reply = bytes_of(buffer_front(output) + reply_at, buffer_length(output) - reply_at);
    exchange.standings = standings.list;
    exchange.n_standings = list_standings(call, &standings);
    if (encounter_summarize(call->answered->encounter).frame == 0)
        exchange.token_holder = call->connection->credentials.player;
    put(call->service, &RECORD(EXCHANGE, exchange, &exchange));
}

void record_ending(struct service *service, const struct session *session)
{
    if (is_recorded(service, session))
        put(service, &RECORD(ENDED, ended, session->number));
}
