/* Open and Frame: a connection's encounters, and their way through the codec and the engine. */
#include "service/state.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/view.h"

/* Freeing more than this at once would hold up the loop. */
#define BYTES_FREED_AT_ONCE ((size_t)4 << 20)

#define GUESSES_TO_TRUST 4

/* Most frames need one, and uthash's own takes several times as long. */
static unsigned hash_of(uint64_t id)
{
    return (unsigned)((id ^ id >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

struct session *find_session(const struct connection *connection, uint64_t id)
{
    struct session *session;
    HASH_FIND_BYHASHVALUE(hh, connection->sessions, &id, sizeof id, hash_of(id), session);
    return session;
}

/* Games tend to step their encounters in the order in which they opened them. */
struct session *open_session_for(struct call *call, uint64_t id)
{
    struct connection *connection = call->connection;
    bool guessed = connection->likely_next && connection->likely_next->id == id;
    struct session *session = guessed ? connection->likely_next : find_session(connection, id);
    if (connection->likely_next)
        connection->good_guesses = guessed ? connection->good_guesses + 1 : 0;
    connection->likely_next = session ? session->hh.next : NULL;
    if (session && !session->closing)
        return session;
    REFUSE(&call->refusal, UNKNOWN_ENCOUNTER, "encounter",
           "encounter %" PRIu64 " is not open on this connection", id);
    return NULL;
}

static void free_session(struct session *session)
{
    encounter_free(session->encounter);
    free(session);
}

static void free_leftovers(struct service *service, size_t bytes)
{
    for (size_t freed = 0; service->leftovers && freed < bytes;) {
        struct session *session = service->leftovers;
        service->leftovers = session->next;
        freed += session->bytes;
        free_session(session);
    }
}

bool free_some_leftovers(struct service *service)
{
    free_leftovers(service, BYTES_FREED_AT_ONCE);
    return service->leftovers;
}

void end_session(struct connection *connection, struct session *session)
{
    connection->likely_next = NULL;
    record_ending(connection->service, session);
    HASH_DELETE(hh, connection->sessions, session);
    DL_DELETE(connection->service->sessions, session);
    connection->service->counts.encounters--;
    connection->bytes -= session->bytes;
    if (connection->state == CONNECTION_BROKEN && connection->bytes > BYTES_FREED_AT_ONCE)
        LL_PREPEND(connection->service->leftovers, session);
    else
        free_session(session);
}

/* Counts the encounter's work and memory, and ends one that has grown past the limit. */
static bool charge_session(struct call *call, struct session *session)
{
    struct connection *connection = call->connection;
    size_t before = session->bytes;
    session->bytes = sizeof *session + encounter_bytes(session->encounter);
    connection->bytes += session->bytes - before;
    call->effort += encounter_effort(session->encounter);

    if (session->bytes <= before)
        return true;
    call->effort += (session->bytes - before) / BYTES_GROWN_PER_EFFORT;
    free_leftovers(call->service, session->bytes - before); /* so they can never pile up */
    size_t most = call->service->settings.max_bytes;
    if (connection->bytes <= most)
        return true;
    end_session(connection, session);
    call->refusal.actor = 0;
    REFUSE(&call->refusal, FULL, "encounter",
           "the encounter has ended, as it would take this connection past %zu MiB", most >> 20);
    return false;
}

static bool check_vacancy(struct call *call, uint64_t id)
{
    uint32_t most = call->service->settings.max_encounters;
    if (id == 0)
        return REFUSE(&call->refusal, INVALID, "encounter", "an encounter's id must be above 0");
    if (find_session(call->connection, id))
        return REFUSE(&call->refusal, ID_IN_USE, "encounter",
                      "encounter %" PRIu64 " is open already", id);
    if (HASH_COUNT(call->connection->sessions) < most)
        return true;
    if (call->connection->closing_sessions > 0)
        return REFUSE(&call->refusal, BUSY, "encounter",
                      "there will be room once an earlier encounter's result is recorded");
    return REFUSE(&call->refusal, FULL, "encounter", "a connection holds at most %u encounters",
                  most);
}

static struct session *add_session(struct call *call, uint64_t id, struct encounter *encounter)
{
    struct session *session = calloc(1, sizeof *session);
    if (session) {
        *session = (struct session){.id = id, .encounter = encounter};
        HASH_ADD_BYHASHVALUE(hh, call->connection->sessions, id, sizeof id, hash_of(id), session);
    }
    if (!session || !session->hh.tbl) {
        free(session);
        encounter_free(encounter);
        refuse_for_memory(&call->refusal);
        return NULL;
    }
    session->number = ++call->service->counts.opened;
    call->service->counts.encounters++;
    DL_APPEND(call->service->sessions, session);
    return session;
}

/* Settles whose record an entrant plays with. Returns whether it is one from the store. */
static bool choose_standing(const struct call *call, struct entrant *entrant)
{
    entrant->plays_as_guest = !may_reach(call, entrant->name);
    if (entrant->has_standing && may_state_standings(call))
        return false;
    entrant->standing = loaded_standing(call, entrant->name);
    return *entrant->name && !entrant->plays_as_guest;
}

/* Later orders would build on a lost answer, so without memory for one the client starts afresh. */
static void answer(struct call *call, struct session *session, Pb__ServerMessage__BodyCase kind,
                   struct envelope envelope)
{
    struct service *service = call->service;
    struct standing_list standings;
    envelope.encounter = session->id;
    envelope.standings = standings.list;
    envelope.standing_count = list_standings(call, &standings);
    call->answered = session;
    service->counts.skipped += service->orders.skipped.count;
    if (kind == PB__SERVER_MESSAGE__BODY_OPENED
            ? encode_opened(&service->reply, &envelope, &service->orders.skipped)
            : encode_orders(&service->reply, &envelope, &service->orders)) {
        send_encoded_reply(call->connection, call->id, kind, &service->reply);
    } else {
        refuse_for_memory(&call->refusal);
        break_connection(call->connection, &call->refusal);
    }
}

bool handle_open(struct call *call, const Pb__Open *open)
{
    struct service *service = call->service;
    struct definition definition = decode_definition(fresh_scratch(service), open);
    if (!check_vacancy(call, open->encounter) || !check_scratch(call))
        return false;
    bool needs_records = false;
    for (size_t i = 0; i < definition.players.count; i++)
        needs_records |= choose_standing(call, &definition.players.items[i]);
    struct encounter *encounter =
        encounter_open(service->rules, &definition, &service->orders.skipped, &call->refusal);
    struct session *session = encounter ? add_session(call, open->encounter, encounter) : NULL;
    if (!session || !charge_session(call, session))
        return false;
    session->revision = (uint8_t)definition.revision;
    consider_recording(call, session, open);
    bool on_defaults = needs_records && !call->loaded;
    service->counts.opened_on_defaults += on_defaults;
    int calm_ms = definition.continuous ? encounter_summarize(encounter).stage->calm_ms : 0;
    answer(call, session, PB__SERVER_MESSAGE__BODY_OPENED,
           (struct envelope){
               .revision = definition.revision, .calm_ms = calm_ms, .on_defaults = on_defaults});
    return true;
}

/* While a game steps its encounters in order, the next ones are fetched as this one is decided. */
static void prefetch_sessions(const struct connection *connection)
{
    if (connection->good_guesses < GUESSES_TO_TRUST)
        return;
    const struct session *next = connection->likely_next;
    const struct session *after_that = next ? next->hh.next : NULL;
    if (next)
        encounter_prefetch(next->encounter, after_that ? after_that->encounter : NULL);
    if (after_that)
        __builtin_prefetch(after_that->hh.next);
}

bool handle_frame(struct call *call, const Pb__Frame *given)
{
    struct service *service = call->service;
    struct session *session = open_session_for(call, given->encounter);
    struct frame frame = decode_frame(fresh_scratch(service), given);
    if (!session || !check_scratch(call))
        return false;
    for (size_t i = 0; i < frame.events.count; i++)
        if (frame.events.items[i].kind == EVENT_JOIN)
            choose_standing(call, &frame.events.items[i].join);
    prefetch_sessions(call->connection);
    if (!encounter_step(session->encounter, service->rules, &frame, &service->orders,
                        &call->refusal))
        return false;
    call->effort += service->orders.effort;
    if (!charge_session(call, session))
        return false;
    service->counts.frames++;
    answer(call, session, PB__SERVER_MESSAGE__BODY_ORDERS,
           (struct envelope){.please_resume = asks_to_resume(call, session)});
    return true;
}
