/* Orders go out with every frame, so they are written by hand: see wire/fields.h. */
#include "service/codec/codec.h"

#include "wire/fields.h"

/* The most bytes that each part can take. ROOM leaves out strings and inner messages. */
#define ROOM(type) ((size_t)(1 + pb__##type##__descriptor.n_fields) * MAX_FIELD_BYTES)
#define ENEMY_ROOM \
    (ROOM(enemy_order) + ROOM(ticket) + ROOM(brain) + (MAX_WAYPOINTS + 2) * ROOM(point) + NAME_SIZE)
#define TURN_ROOM (ROOM(turn) + MAX_ACTION_POINTS * (ROOM(point) + ROOM(blow) + NAME_SIZE))
#define MEMORY_ROOM (ROOM(memory) + MAX_MEMORY_BYTES)
#define ERROR_ROOM (ROOM(error) + sizeof(struct refusal))
#define STANDING_ROOM (ROOM(standing) + LABEL_SIZE)

#define SAME(ours, theirs) \
    _Static_assert((int)(ours) == (int)(theirs), #ours " differs on the wire");
#define X(name) SAME(REASON_##name, PB__REASON__REASON_##name)
REASONS(X)
#undef X
SAME(REFUSED_FAILED, PB__ERROR_CODE__ERROR_CODE_FAILED)
SAME(ROLE_IDLE, PB__ROLE__ROLE_IDLE)
SAME(ROLE_PURSUE, PB__ROLE__ROLE_PURSUE)
SAME(ROLE_WAIT, PB__ROLE__ROLE_WAIT)
SAME(ROLE_ATTACK, PB__ROLE__ROLE_ATTACK)
SAME(ROLE_RETURN, PB__ROLE__ROLE_RETURN)
SAME(ROLE_ROAM, PB__ROLE__ROLE_ROAM)
SAME(BRAIN_RESTORATION, PB__BRAIN_STATE__BRAIN_STATE_RESTORATION)
SAME(PACE_STAND, PB__PACE__PACE_STAND)
SAME(PHASE_REST, PB__PHASE__PHASE_REST)
SAME(AIM_SELF, PB__AIM__AIM_SELF)
SAME(GROUND_WATER, PB__GROUND__GROUND_WATER)
SAME(FIELD_POINT_X, FIELD_OFFSET_X)
SAME(FIELD_POINT_Y, FIELD_OFFSET_Y)
SAME(MAX_SKILL, MOST_SKILL)

/* A Point or an Offset. */
static uint8_t *put_point(uint8_t *at, unsigned field, struct vec2 point)
{
    uint8_t *body = begin_message(at, field);
    at = put_float(body, FIELD_POINT_X, point.x);
    return end_message(body, put_float(at, FIELD_POINT_Y, point.y));
}

static uint8_t *put_ticket(uint8_t *at, const struct attack_order *attack, uint32_t revision)
{
    uint8_t *body = begin_message(at, FIELD_ENEMY_ORDER_TICKET);
    at = put_uint(body, FIELD_TICKET_ID, attack->ticket);
    at = put_string(at, FIELD_TICKET_ATTACK, attack->name);
    at = put_int(at, FIELD_TICKET_NOT_BEFORE_MS, attack->not_before);
    at = put_uint(at, FIELD_TICKET_GLOBAL_COOLDOWN_MS, attack->global_cooldown_ms);
    at = put_uint(at, FIELD_TICKET_WARNING_MS, attack->warning_ms);
    at = put_int(at, FIELD_TICKET_WEIGHT, attack->numbers->weight);
    at = put_float(at, FIELD_TICKET_DAMAGE, attack->damage);
    at = put_float(at, FIELD_TICKET_REACH, attack->numbers->reach_m);
    at = put_int(at, FIELD_TICKET_DURATION_MS, attack->numbers->duration_ms);
    at = put_int(at, FIELD_TICKET_COOLDOWN_MS, attack->numbers->cooldown_ms);
    if (revision > 0) {
        at = put_float(at, FIELD_TICKET_MIN_REACH, attack->numbers->min_reach_m);
        at = put_int(at, FIELD_TICKET_LINGERS_MS, attack->numbers->lingers_ms);
        at = put_int(at, FIELD_TICKET_AIMS_AT, attack->numbers->aims_at);
        at = put_uint(at, FIELD_TICKET_BENEFICIARY, attack->beneficiary);
    }
    return end_message(body, at);
}

static uint8_t *put_directions(uint8_t *at, const struct directions *directions)
{
    if (directions->has_post)
        at = put_point(at, FIELD_ENEMY_ORDER_POST, directions->post);
    for (int i = 0; i < directions->route_length; i++)
        at = put_point(at, FIELD_ENEMY_ORDER_ROUTE, directions->route[i]);
    at = put_uint(at, FIELD_ENEMY_ORDER_HALT, directions->halt);
    if (directions->state == BRAIN_NONE)
        return at;
    uint8_t *body = begin_message(at, FIELD_ENEMY_ORDER_BRAIN);
    at = put_int(body, FIELD_BRAIN_STATE, directions->state);
    at = put_float(at, FIELD_BRAIN_DAMAGE_FACTOR, directions->modifiers.damage);
    at = put_float(at, FIELD_BRAIN_ARMOUR_FACTOR, directions->modifiers.armour);
    at = put_float(at, FIELD_BRAIN_HEALING, directions->modifiers.healing);
    return end_message(body, put_uint(at, FIELD_BRAIN_VICTIM, directions->victim));
}

static uint8_t *put_enemy(uint8_t *at, const struct enemy_order *order, uint32_t revision)
{
    uint8_t *body = begin_message(at, FIELD_ORDERS_ENEMIES);
    at = put_uint(body, FIELD_ENEMY_ORDER_ID, order->id);
    at = put_int(at, FIELD_ENEMY_ORDER_ROLE, order->role);
    at = put_int(at, FIELD_ENEMY_ORDER_REASON, order->reason);
    at = put_int(at, FIELD_ENEMY_ORDER_SINCE_MS, order->since);
    at = put_uint(at, FIELD_ENEMY_ORDER_TARGET, order->target);
    at = put_uint(at, FIELD_ENEMY_ORDER_RING, order->ring);
    at = put_uint(at, FIELD_ENEMY_ORDER_SLOT, order->slot);
    at = put_float(at, FIELD_ENEMY_ORDER_X, order->position.x);
    at = put_float(at, FIELD_ENEMY_ORDER_Y, order->position.y);
    if (!vec2_equal(order->detour, order->position))
        at = put_point(at, FIELD_ENEMY_ORDER_DETOUR, order->detour);
    if (order->attack.ticket != 0)
        at = put_ticket(at, &order->attack, revision);
    at = put_int(at, FIELD_ENEMY_ORDER_THRESHOLD, order->threshold);
    at = put_uint(at, FIELD_ENEMY_ORDER_STOP, order->stop);
    at = put_int(at, FIELD_ENEMY_ORDER_GRID_WEIGHT, order->grid_weight);
    at = put_int(at, FIELD_ENEMY_ORDER_IN_LINE, order->in_line);
    if (order->has_directions)
        at = put_directions(at, &order->directions);
    if (revision > 0) {
        at = put_float(at, FIELD_ENEMY_ORDER_ARRIVAL_RADIUS, order->arrival_m);
        at = put_int(at, FIELD_ENEMY_ORDER_PACE, order->pace);
    }
    return end_message(body, at);
}

static uint8_t *put_player(uint8_t *at, const struct player_order *order)
{
    uint8_t *body = begin_message(at, FIELD_ORDERS_PLAYERS);
    at = put_uint(body, FIELD_PLAYER_ORDER_ID, order->id);
    at = put_int(at, FIELD_PLAYER_ORDER_GRID_CAPACITY, order->capacity.grid);
    at = put_int(at, FIELD_PLAYER_ORDER_ATTACK_CAPACITY, order->capacity.attack);
    at = put_sint(at, FIELD_PLAYER_ORDER_GRID_FREE, order->free.grid);
    at = put_sint(at, FIELD_PLAYER_ORDER_ATTACK_FREE, order->free.attack);
    at = put_int(at, FIELD_PLAYER_ORDER_GRID_DRAINING, order->draining.grid);
    at = put_int(at, FIELD_PLAYER_ORDER_ATTACK_DRAINING, order->draining.attack);
    at = put_float(at, FIELD_PLAYER_ORDER_TEMPO, order->tempo);
    return end_message(body, put_float(at, FIELD_PLAYER_ORDER_INTENSITY, order->intensity));
}

static uint8_t *put_blow(uint8_t *at, const struct blow *blow)
{
    uint8_t *body = begin_message(at, FIELD_TURN_BLOWS);
    at = put_string(body, FIELD_BLOW_ATTACK, blow->attack->name);
    at = put_uint(at, FIELD_BLOW_TARGET, blow->target);
    at = put_float(at, FIELD_BLOW_HIT_CHANCE, blow->hit_chance);
    at = put_float(at, FIELD_BLOW_DAMAGE, blow->damage);
    return end_message(body, put_int(at, FIELD_BLOW_AIMS_AT, blow->attack->aims_at));
}

static uint8_t *put_turn(uint8_t *at, const struct turn *turn)
{
    uint8_t *body = begin_message(at, FIELD_ORDERS_TURNS);
    at = put_uint(body, FIELD_TURN_ENEMY, turn->enemy);
    for (int i = 0; i < turn->step_count; i++)
        at = put_point(at, FIELD_TURN_STEPS, turn->steps[i]);
    for (int i = 0; i < turn->blow_count; i++)
        at = put_blow(at, &turn->blows[i]);
    return end_message(body, put_int(at, FIELD_TURN_POINTS_LEFT, turn->points_left));
}

static uint8_t *put_memory(uint8_t *at, const struct memory *memory)
{
    uint8_t *body = begin_message(at, FIELD_ORDERS_MEMORIES);
    at = put_uint(body, FIELD_MEMORY_ACTOR, memory->actor);
    return end_message(body, put_bytes(at, FIELD_MEMORY_BLOB, memory->bytes, memory->size));
}

/* For the parts that are rare enough to leave to protobuf-c. */
static uint8_t *put_message(uint8_t *at, unsigned field, const ProtobufCMessage *message)
{
    uint8_t *body = begin_message(at, field);
    return end_message(body, body + protobuf_c_message_pack(message, body));
}

Pb__Error encode_refusal(const struct refusal *refusal)
{
    Pb__Error error = PB__ERROR__INIT;
    error.code = (Pb__ErrorCode)refusal->code;
    error.field = to_send(refusal->field);
    error.message = to_send(refusal->message);
    error.retry = refusal->code == REFUSED_BUSY || refusal->code == REFUSED_STORE;
    error.actor = refusal->actor;
    return error;
}

static size_t listed(const struct skipped *skipped)
{
    return skipped->count < MAX_SKIPPED ? skipped->count : MAX_SKIPPED;
}

static uint8_t *put_skipped(uint8_t *at, unsigned field, const struct skipped *skipped)
{
    for (size_t i = 0; i < listed(skipped); i++) {
        Pb__Error error = encode_refusal(&skipped->first[i]);
        at = put_message(at, field, &error.base);
    }
    return at;
}

static uint8_t *put_standings(uint8_t *at, unsigned field, const struct envelope *envelope)
{
    for (size_t i = 0; i < envelope->standing_count; i++)
        at = put_message(at, field, &envelope->standings[i]->base);
    return at;
}

static uint8_t *start_over(struct buffer *out, const struct envelope *envelope,
                           const struct skipped *skipped, size_t other_room)
{
    buffer_clear(out);
    return buffer_reserve(out, ROOM(orders) + envelope->standing_count * STANDING_ROOM +
                                   listed(skipped) * ERROR_ROOM + other_room);
}

bool encode_opened(struct buffer *out, const struct envelope *envelope,
                   const struct skipped *skipped)
{
    uint8_t *at = start_over(out, envelope, skipped, 0);
    if (!at)
        return false;
    at = put_uint(at, FIELD_OPENED_ENCOUNTER, envelope->encounter);
    at = put_uint(at, FIELD_OPENED_ON_DEFAULTS, envelope->on_defaults);
    at = put_skipped(at, FIELD_OPENED_SKIPPED, skipped);
    at = put_standings(at, FIELD_OPENED_STANDINGS, envelope);
    at = put_uint(at, FIELD_OPENED_REVISION, envelope->revision);
    buffer_commit(out, put_int(at, FIELD_OPENED_CALM_MS, envelope->calm_ms));
    return true;
}

bool encode_orders(struct buffer *out, const struct envelope *envelope, const struct orders *orders)
{
    uint8_t *at =
        start_over(out, envelope, &orders->skipped,
                   orders->enemy_count * ENEMY_ROOM + orders->player_count * ROOM(player_order) +
                       orders->turn_count * TURN_ROOM + orders->memory_count * MEMORY_ROOM);
    if (!at)
        return false;
    at = put_uint(at, FIELD_ORDERS_ENCOUNTER, envelope->encounter);
    at = put_uint(at, FIELD_ORDERS_FRAME, orders->frame);
    at = put_uint(at, FIELD_ORDERS_PLEASE_RESUME, envelope->please_resume);
    for (size_t i = 0; i < orders->enemy_count; i++)
        at = put_enemy(at, &orders->enemies[i], orders->revision);
    for (size_t i = 0; i < orders->player_count; i++)
        at = put_player(at, &orders->players[i]);
    at = put_skipped(at, FIELD_ORDERS_SKIPPED, &orders->skipped);
    for (size_t i = 0; i < orders->turn_count; i++)
        at = put_turn(at, &orders->turns[i]);
    at = put_standings(at, FIELD_ORDERS_STANDINGS, envelope);
    for (size_t i = 0; i < orders->memory_count; i++)
        at = put_memory(at, &orders->memories[i]);
    at = put_int(at, FIELD_ORDERS_PHASE, orders->phase);
    buffer_commit(out, put_uint(at, FIELD_ORDERS_WAVE_DUE, orders->wave_due));
    return true;
}
