/* Copies encounters' messages to a buffer, which the host writes out.
 *
 * A replay starts from an Open. So a fight that is under way is asked to resume, as it would after
 * a lost link, and is recorded from there. */
#include <stdlib.h>

#include "engine/view.h"
#include "recording.pb-c.h"
#include "service/record_header.h"
#include "service/state.h"

#define MAX_UNWRITTEN_BYTES ((size_t)64 << 20)

#define RECORD(CASE, member, value)                               \
    (Pb__Record)                                                  \
    {                                                             \
        .base = PROTOBUF_C_MESSAGE_INIT(&pb__record__descriptor), \
        .kind_case = PB__RECORD__KIND_##CASE, .member = (value)   \
    }

void service_stop_recording(struct service *service, const char *why)
{
    if (service->recorder.running)
        service->recorder.stopped_because = why;
    service->recorder.running = false;
}

static void put(struct service *service, const Pb__Record *record)
{
    struct recorder *recorder = &service->recorder;
    if (!recorder->running)
        return;
    size_t size = pb__record__get_packed_size(record);
    uint8_t *room = NULL;
    if (recorder->bytes + sizeof(struct record_header) + size > recorder->scope.max_bytes)
        service_stop_recording(service, "it reached its size cap");
    else if (buffer_length(&recorder->unwritten) > MAX_UNWRITTEN_BYTES)
        service_stop_recording(service, "the disk could not keep up");
    else if (!(room = buffer_reserve(&recorder->unwritten, sizeof(struct record_header) + size)))
        service_stop_recording(service, "memory ran out");
    if (!room)
        return;
    uint8_t *body = room + sizeof(struct record_header);
    struct record_header header = record_header_for(body, pb__record__pack(record, body));
    memcpy(room, &header, sizeof header);
    buffer_commit(&recorder->unwritten, body + size);
    recorder->bytes += sizeof header + size;
}

static ProtobufCBinaryData bytes_of(const void *bytes, size_t size)
{
    return (ProtobufCBinaryData){size, (uint8_t *)bytes};
}

void record_rules(struct service *service)
{
    const struct sources *sources = &service->rules->sources;
    struct arena arena = {0};
    Pb__Rules rules = PB__RULES__INIT;
    rules.files = arena_take(&arena, sources->count * sizeof(Pb__RulesFile *));
    for (size_t i = 0; i < sources->count && arena.failure == ARENA_FINE; i++) {
        Pb__RulesFile *file = rules.files[rules.n_files++] =
            arena_message(&arena, &pb__rules_file__descriptor);
        if (file) {
            file->path = bytes_of(sources->list[i].path, strlen(sources->list[i].path));
            file->text = bytes_of(sources->list[i].text, sources->list[i].size);
        }
    }
    if (arena.failure != ARENA_FINE)
        service_stop_recording(service, "memory ran out");
    put(service, &RECORD(RULES, rules, &rules));
    arena_free(&arena);
}

void service_start_recording(struct service *service, const struct recording_scope *scope)
{
    struct recorder *recorder = &service->recorder;
    buffer_free(&recorder->unwritten);
    *recorder = (struct recorder){.running = true,
                                  .number = recorder->number + 1,
                                  .scope = *scope,
                                  .bytes = RECORDING_MAGIC_SIZE};
    if (!buffer_append(&recorder->unwritten, RECORDING_MAGIC, RECORDING_MAGIC_SIZE))
        service_stop_recording(service, "memory ran out");
    Pb__Header header = PB__HEADER__INIT;
    header.version = RECORDING_VERSION;
    header.server_version = to_send(RINGMASTER_VERSION);
    put(service, &RECORD(HEADER, header, &header));
    record_rules(service);
}

struct buffer *service_recording_buffer(struct service *service)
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
