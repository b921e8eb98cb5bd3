#include "wire/reader.h"
#include "wire/usual_orders.h"

/* Points `member` at what `read` makes of the field, if that comes next. False if it gives NULL,
 * which leaves the whole reply to protobuf-c. The caller has an `arena`, and a reader `body`. */
#define GET_PART(in, field, member, read) \
    (!get_sized(in, field, &body) || ((member) = read(arena, body)))

/* The same for a repeated field. It returns from the caller on a failure. */
#define GET_LIST(in, field, message, list, read)                                         \
    do {                                                                                 \
        size_t count = (message)->n_##list = count_sized(*(in), field);                  \
        if (count > 0 && !((message)->list = arena_take(arena, count * sizeof(void *)))) \
            return NULL;                                                                 \
        for (size_t i = 0; i < count; i++)                                               \
            if (!GET_PART(in, field, (message)->list[i], read))                          \
                return NULL;                                                             \
    } while (0)

/* The bytes, with a NUL after them. */
static void *copy_out(struct arena *arena, struct reader bytes)
{
    size_t size = bytes_left(&bytes);
    uint8_t *copy = arena_take(arena, size + 1);
    if (!copy)
        return NULL;
    copy[size] = '\0';
    return memcpy(copy, bytes.at, size);
}

static Pb__Offset *read_offset(struct arena *arena, struct reader in)
{
    Pb__Offset *offset = arena_message(arena, &pb__offset__descriptor);
    if (!offset)
        return NULL;
    offset->x = get_float(&in, FIELD_OFFSET_X);
    offset->y = get_float(&in, FIELD_OFFSET_Y);
    return is_all_read(&in) ? offset : NULL;
}

static Pb__Point *read_point(struct arena *arena, struct reader in)
{
    Pb__Point *point = arena_message(arena, &pb__point__descriptor);
    if (!point)
        return NULL;
    point->x = get_float(&in, FIELD_POINT_X);
    point->y = get_float(&in, FIELD_POINT_Y);
    return is_all_read(&in) ? point : NULL;
}

static Pb__Ticket *read_ticket(struct arena *arena, struct reader in)
{
    struct reader body;
    Pb__Ticket *ticket = arena_message(arena, &pb__ticket__descriptor);
    if (!ticket)
        return NULL;
    ticket->id = get_uint32(&in, FIELD_TICKET_ID);
    if (!GET_PART(&in, FIELD_TICKET_ATTACK, ticket->attack, copy_out))
        return NULL;
    ticket->not_before_ms = get_int64(&in, FIELD_TICKET_NOT_BEFORE_MS);
    ticket->global_cooldown_ms = get_uint32(&in, FIELD_TICKET_GLOBAL_COOLDOWN_MS);
    ticket->warning_ms = get_uint32(&in, FIELD_TICKET_WARNING_MS);
    ticket->weight = get_uint32(&in, FIELD_TICKET_WEIGHT);
    ticket->damage = get_float(&in, FIELD_TICKET_DAMAGE);
    ticket->reach = get_float(&in, FIELD_TICKET_REACH);
    ticket->duration_ms = get_uint32(&in, FIELD_TICKET_DURATION_MS);
    ticket->cooldown_ms = get_uint32(&in, FIELD_TICKET_COOLDOWN_MS);
    ticket->min_reach = get_float(&in, FIELD_TICKET_MIN_REACH);
    ticket->lingers_ms = get_uint32(&in, FIELD_TICKET_LINGERS_MS);
    ticket->aims_at = (Pb__Aim)get_uint32(&in, FIELD_TICKET_AIMS_AT);
    ticket->beneficiary = get_uint32(&in, FIELD_TICKET_BENEFICIARY);
    return is_all_read(&in) ? ticket : NULL;
}

static Pb__Brain *read_brain(struct arena *arena, struct reader in)
{
    Pb__Brain *brain = arena_message(arena, &pb__brain__descriptor);
    if (!brain)
        return NULL;
    brain->state = (Pb__BrainState)get_uint32(&in, FIELD_BRAIN_STATE);
    brain->damage_factor = get_float(&in, FIELD_BRAIN_DAMAGE_FACTOR);
    brain->armour_factor = get_float(&in, FIELD_BRAIN_ARMOUR_FACTOR);
    brain->healing = get_float(&in, FIELD_BRAIN_HEALING);
    brain->victim = get_uint32(&in, FIELD_BRAIN_VICTIM);
    return is_all_read(&in) ? brain : NULL;
}

static Pb__EnemyOrder *read_enemy(struct arena *arena, struct reader in)
{
    struct reader body;
    Pb__EnemyOrder *order = arena_message(arena, &pb__enemy_order__descriptor);
    if (!order)
        return NULL;
    order->id = get_uint32(&in, FIELD_ENEMY_ORDER_ID);
    order->role = (Pb__Role)get_uint32(&in, FIELD_ENEMY_ORDER_ROLE);
    order->reason = (Pb__Reason)get_uint32(&in, FIELD_ENEMY_ORDER_REASON);
    order->since_ms = get_int64(&in, FIELD_ENEMY_ORDER_SINCE_MS);
    order->target = get_uint32(&in, FIELD_ENEMY_ORDER_TARGET);
    order->ring = get_uint32(&in, FIELD_ENEMY_ORDER_RING);
    order->slot = get_uint32(&in, FIELD_ENEMY_ORDER_SLOT);
    order->x = get_float(&in, FIELD_ENEMY_ORDER_X);
    order->y = get_float(&in, FIELD_ENEMY_ORDER_Y);
    if (!GET_PART(&in, FIELD_ENEMY_ORDER_DETOUR, order->detour, read_offset) ||
        !GET_PART(&in, FIELD_ENEMY_ORDER_TICKET, order->ticket, read_ticket))
        return NULL;
    order->threshold = get_uint32(&in, FIELD_ENEMY_ORDER_THRESHOLD);
    order->stop = get_uint32(&in, FIELD_ENEMY_ORDER_STOP);
    order->grid_weight = get_uint32(&in, FIELD_ENEMY_ORDER_GRID_WEIGHT);
    order->in_line = get_uint32(&in, FIELD_ENEMY_ORDER_IN_LINE);
    if (!GET_PART(&in, FIELD_ENEMY_ORDER_POST, order->post, read_point))
        return NULL;
    GET_LIST(&in, FIELD_ENEMY_ORDER_ROUTE, order, route, read_point);
    order->halt = get_bool(&in, FIELD_ENEMY_ORDER_HALT);
    if (!GET_PART(&in, FIELD_ENEMY_ORDER_BRAIN, order->brain, read_brain))
        return NULL;
    order->arrival_radius = get_float(&in, FIELD_ENEMY_ORDER_ARRIVAL_RADIUS);
    order->pace = (Pb__Pace)get_uint32(&in, FIELD_ENEMY_ORDER_PACE);
    return is_all_read(&in) ? order : NULL;
}

static Pb__PlayerOrder *read_player(struct arena *arena, struct reader in)
{
    Pb__PlayerOrder *order = arena_message(arena, &pb__player_order__descriptor);
    if (!order)
        return NULL;
    order->id = get_uint32(&in, FIELD_PLAYER_ORDER_ID);
    order->grid_capacity = get_uint32(&in, FIELD_PLAYER_ORDER_GRID_CAPACITY);
    order->attack_capacity = get_uint32(&in, FIELD_PLAYER_ORDER_ATTACK_CAPACITY);
    order->grid_free = get_sint32(&in, FIELD_PLAYER_ORDER_GRID_FREE);
    order->attack_free = get_sint32(&in, FIELD_PLAYER_ORDER_ATTACK_FREE);
    order->grid_draining = get_uint32(&in, FIELD_PLAYER_ORDER_GRID_DRAINING);
    order->attack_draining = get_uint32(&in, FIELD_PLAYER_ORDER_ATTACK_DRAINING);
    order->tempo = get_float(&in, FIELD_PLAYER_ORDER_TEMPO);
    order->intensity = get_float(&in, FIELD_PLAYER_ORDER_INTENSITY);
    return is_all_read(&in) ? order : NULL;
}

static Pb__Memory *read_memory(struct arena *arena, struct reader in)
{
    struct reader body = {in.at, in.at};
    Pb__Memory *memory = arena_message(arena, &pb__memory__descriptor);
    if (!memory)
        return NULL;
    memory->actor = get_uint32(&in, FIELD_MEMORY_ACTOR);
    if (!GET_PART(&in, FIELD_MEMORY_BLOB, memory->blob.data, copy_out))
        return NULL;
    memory->blob.len = bytes_left(&body);
    return is_all_read(&in) ? memory : NULL;
}

static Pb__Orders *read_orders(struct arena *arena, struct reader in)
{
    struct reader body;
    Pb__Orders *orders = arena_message(arena, &pb__orders__descriptor);
    if (!orders)
        return NULL;
    orders->encounter = get_uint64(&in, FIELD_ORDERS_ENCOUNTER);
    orders->frame = get_uint32(&in, FIELD_ORDERS_FRAME);
    GET_LIST(&in, FIELD_ORDERS_ENEMIES, orders, enemies, read_enemy);
    GET_LIST(&in, FIELD_ORDERS_PLAYERS, orders, players, read_player);
    GET_LIST(&in, FIELD_ORDERS_MEMORIES, orders, memories, read_memory);
    orders->phase = (Pb__Phase)get_uint32(&in, FIELD_ORDERS_PHASE);
    orders->wave_due = get_bool(&in, FIELD_ORDERS_WAVE_DUE);
    return is_all_read(&in) ? orders : NULL;
}

const Pb__ServerMessage *read_usual_orders(struct arena *arena, const uint8_t *bytes, size_t size)
{
    struct reader in = {bytes, bytes + size};
    struct reader body;
    uint64_t request_id = get_uint64(&in, FIELD_SERVER_MESSAGE_REQUEST_ID);
    arena_reset(arena);
    if (!get_sized(&in, FIELD_SERVER_MESSAGE_ORDERS, &body) || !is_all_read(&in))
        return NULL;
    Pb__ServerMessage *message = arena_message(arena, &pb__server_message__descriptor);
    if (!message)
        return NULL;
    message->request_id = request_id;
    message->body_case = PB__SERVER_MESSAGE__BODY_ORDERS;
    message->orders = read_orders(arena, body);
    return message->orders ? message : NULL;
}
