#include "replay/difference.h"

#include <string.h>

#include "engine/names.h"
#include "replay/reader.h"
#include "wire/framing.h"

#define LINE_SIZE 200

static bool are_equal(struct arena *arena, const void *a, const void *b)
{
    size_t size = protobuf_c_message_get_packed_size(a);
    uint8_t *bytes =
        size == protobuf_c_message_get_packed_size(b) ? arena_take(arena, 2 * size) : NULL;
    if (!bytes)
        return false;
    protobuf_c_message_pack(a, bytes);
    protobuf_c_message_pack(b, bytes + size);
    return memcmp(bytes, bytes + size, size) == 0;
}

/* Without its prefix: ROLE_WAIT is WAIT. */
static const char *enum_name(const ProtobufCEnumDescriptor *type, unsigned value)
{
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(type, (int)value);
    return known ? strchr(known->name, '_') + 1 : "?";
}

static void describe_enemy(const Pb__EnemyOrder *order, char line[LINE_SIZE])
{
    const Pb__Ticket *ticket = order->ticket ? order->ticket : &(Pb__Ticket)PB__TICKET__INIT;
    bool printable = !name_fault(ticket->attack, strlen(ticket->attack), NAME_SIZE);
    char beneficiary[32] = "";
    if (ticket->beneficiary != 0)
        snprintf(beneficiary, sizeof beneficiary, " on enemy %u", ticket->beneficiary);
    snprintf(line, LINE_SIZE, "%s (%s), target %u, ring %u slot %u at (%g, %g), attack %s%s%s",
             enum_name(&pb__role__descriptor, order->role),
             enum_name(&pb__reason__descriptor, order->reason), order->target, order->ring,
             order->slot, order->x, order->y, printable ? ticket->attack : "none", beneficiary,
             order->pace == PB__PACE__PACE_STAND ? ", standing" : "");
}

/* Orders list enemies by id, so the lower of two that differ is missing from the other list. */
static void describe_first_enemy(struct arena *arena, const Pb__Orders *const orders[2],
                                 char *detail, size_t size)
{
    size_t i = 0;
    while (i < orders[0]->n_enemies && i < orders[1]->n_enemies &&
           are_equal(arena, orders[0]->enemies[i], orders[1]->enemies[i]))
        i++;
    uint32_t id = 0;
    for (int side = 0; side < 2; side++)
        if (i < orders[side]->n_enemies && (id == 0 || orders[side]->enemies[i]->id < id))
            id = orders[side]->enemies[i]->id;
    char lines[2][LINE_SIZE] = {"no new order", "no new order"};
    for (int side = 0; side < 2; side++)
        if (i < orders[side]->n_enemies && orders[side]->enemies[i]->id == id)
            describe_enemy(orders[side]->enemies[i], lines[side]);
    if (id != 0)
        snprintf(detail, size, "enemy %u, as recorded: %s\nenemy %u, as replayed: %s\n", id,
                 lines[0], id, lines[1]);
}

bool replies_agree(ProtobufCBinaryData recorded, ProtobufCBinaryData replayed, char *detail,
                   size_t size)
{
    *detail = '\0';
    if (recorded.len > 0 && recorded.len == replayed.len &&
        memcmp(recorded.data, replayed.data, recorded.len) == 0)
        return true;
    struct arena arenas[2] = {0};
    Pb__ServerMessage *a = decode_recorded(&arenas[0], &pb__server_message__descriptor, recorded);
    Pb__ServerMessage *b = decode_recorded(&arenas[1], &pb__server_message__descriptor, replayed);
    bool agree = false;
    if (a && b && a->body_case == PB__SERVER_MESSAGE__BODY_ORDERS && b->body_case == a->body_case) {
        a->orders->n_memories = b->orders->n_memories = 0;
        agree = are_equal(&arenas[0], a, b);
        if (!agree)
            describe_first_enemy(&arenas[0], (const Pb__Orders *[]){a->orders, b->orders}, detail,
                                 size);
    }
    arena_free(&arenas[0]);
    arena_free(&arenas[1]);
    return agree;
}
