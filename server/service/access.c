/* Hello, and what each kind of token may then do. */
#include "service/state.h"

#define MAX_TOKEN_BYTES 8192

/* All guests together have the limits of one player. */
#define GUESTS_HOLDER UINT64_MAX

void connection_hold_to_guests(struct connection *connection)
{
    connection->credentials = (struct credentials){
        .clearance = CLEARANCE_PLAYER, .is_guest = true, .holder = GUESTS_HOLDER};
}

static bool admit_guest(struct call *call)
{
    return call->connection->holder || join_holder(call, &call->connection->credentials) ||
           REFUSE(&call->refusal, BUSY, "", "too many playgrounds are open; close one");
}

static bool refuse_guest(struct call *call, const char *field)
{
    return REFUSE(&call->refusal, FORBIDDEN, field, "the playground can only play as a guest");
}

static bool has_same_rights(const struct credentials *a, const struct credentials *b)
{
    return a->clearance == b->clearance && strcmp(a->player, b->player) == 0;
}

static bool admit(struct call *call, const char *token)
{
    struct connection *connection = call->connection;
    const struct service_settings *settings = &call->service->settings;
    struct credentials credentials = {.clearance = CLEARANCE_ADMIN};
    if (strlen(token) > MAX_TOKEN_BYTES)
        return REFUSE(&call->refusal, UNAUTHENTICATED, "token", "the token is over %d bytes",
                      MAX_TOKEN_BYTES);
    const char *fault =
        settings->verify ? settings->verify(settings->verifier, token, &credentials) : NULL;
    if (fault)
        return REFUSE(&call->refusal, UNAUTHENTICATED, "token", "%s", fault);
    if (connection->state != CONNECTION_NEW &&
        !has_same_rights(&credentials, &connection->credentials))
        return REFUSE(&call->refusal, UNAUTHENTICATED, "token",
                      "another holder's token needs a connection of its own");
    if (!connection->holder && !join_holder(call, &credentials))
        return false;
    connection->credentials = credentials;
    connection->expires_at_ms =
        settings->verify ? call->service->now_ms + credentials.valid_for_ms : UINT64_MAX;
    return true;
}

static void send_welcome(struct call *call)
{
    const struct service_settings *settings = &call->service->settings;
    Pb__Limits limits = PB__LIMITS__INIT;
    limits.message_bytes = MAX_MESSAGE_BYTES;
    limits.encounters = settings->max_encounters;
    limits.players = MAX_PLAYERS;
    limits.enemies = MAX_ENEMIES;
    limits.silence_ms = settings->silence_ms;
    limits.memory_bytes = settings->max_bytes;
    limits.requests_per_second = settings->max_rate;

    char *features[] = {to_send("revision-1"), to_send("store")};
    Pb__Welcome welcome = PB__WELCOME__INIT;
    welcome.version = PROTOCOL_VERSION;
    welcome.server_version = to_send(RINGMASTER_VERSION);
    welcome.features = features;
    welcome.n_features = settings->has_store ? 2 : 1;
    welcome.limits = &limits;
    send_reply(call->connection, call->id, &REPLY(WELCOME, welcome, &welcome));
}

bool handle_hello(struct call *call, const Pb__Hello *hello)
{
    if (call->connection->state != CONNECTION_NEW && !*hello->token)
        return REFUSE(&call->refusal, OUT_OF_ORDER, "", "Hello has been said already");
    if (hello->version != PROTOCOL_VERSION)
        return REFUSE(&call->refusal, VERSION, "version", "this server speaks version %d, not %u",
                      PROTOCOL_VERSION, hello->version);
    if (!(call->connection->credentials.is_guest ? admit_guest(call) : admit(call, hello->token)))
        return false;
    call->connection->state = CONNECTION_GREETED;
    send_welcome(call);
    return true;
}

bool require_clearance(struct call *call, enum clearance needed, const char *field)
{
    enum clearance held = call->connection->credentials.clearance;
    if (call->connection->credentials.is_guest)
        return refuse_guest(call, field);
    return held >= needed ||
           REFUSE(&call->refusal, FORBIDDEN, field, "this needs %s token, and yours is a %s's",
                  needed == CLEARANCE_ADMIN ? "an admin's" : "a server's", clearance_name(held));
}

bool may_reach(const struct call *call, const char *player)
{
    const struct credentials *credentials = &call->connection->credentials;
    return credentials->clearance > CLEARANCE_PLAYER || strcmp(credentials->player, player) == 0;
}

bool may_state_standings(const struct call *call)
{
    return call->connection->credentials.clearance > CLEARANCE_PLAYER;
}

bool check_reach(struct call *call, const char *field, const char *player)
{
    if (call->connection->credentials.is_guest)
        return refuse_guest(call, field);
    return may_reach(call, player) ||
           REFUSE(&call->refusal, FORBIDDEN, field, "this token reaches only the record of \"%s\"",
                  call->connection->credentials.player);
}
