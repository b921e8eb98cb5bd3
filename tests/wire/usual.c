/* Usual frames and orders are read and written by hand, and just as protobuf-c would. */
#include <ringmaster.h>

#include "engine/random.h"
#include "formats/rulebook_file.h"
#include "fuzz/agreement.h"
#include "fuzz/messages.h"
#include "simulation/cable.h"
#include "simulation/clock.h"
#include "support/suite.h"
#include "wire/arena.h"
#include "wire/request.h"
#include "wire/usual_frame.h"

enum {
    SAMPLES = 200,
    DAMAGED_COPIES = 40, /* of each */
    PLAYER = 1,
    FIRST_ENEMY,
    LAST_ENEMY = 9,
};

static struct random dice = {1};
static struct arena arena;

static bool is_blow(unsigned kind)
{
    return kind == PB__EVENT__KIND_ATTACK_STARTED || kind == PB__EVENT__KIND_ATTACK_ENDED ||
           kind == PB__EVENT__KIND_DAMAGE;
}

static bool is_left_to_protobuf(const ProtobufCMessageDescriptor *type, unsigned field,
                                bool is_choice)
{
    if (is_choice && type == &pb__client_message__descriptor)
        return field != FIELD_CLIENT_MESSAGE_FRAME;
    if (is_choice && type == &pb__server_message__descriptor)
        return field != FIELD_SERVER_MESSAGE_ORDERS;
    if (is_choice && type == &pb__event__descriptor)
        return !is_blow(field);
    return type == &pb__orders__descriptor &&
           (field == FIELD_ORDERS_SKIPPED || field == FIELD_ORDERS_TURNS ||
            field == FIELD_ORDERS_PLEASE_RESUME || field == FIELD_ORDERS_STANDINGS);
}

static void *random_message(const ProtobufCMessageDescriptor *type);

static void fill_value(const ProtobufCFieldDescriptor *field, void *value)
{
    static uint8_t text[] = "some text";
    size_t length = random_below(&dice, sizeof text);
    uint64_t bits = random_bits(&dice);
    bits >>= random_below(&dice, 64);
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        *(void **)value = random_message(field->descriptor);
    else if (field->type == PROTOBUF_C_TYPE_STRING)
        *(uint8_t **)value = text + length;
    else if (field->type == PROTOBUF_C_TYPE_BYTES)
        *(ProtobufCBinaryData *)value = (ProtobufCBinaryData){length, text};
    else if (value_size(field) == sizeof bits)
        *(uint64_t *)value = bits;
    else
        *(uint32_t *)value = (uint32_t)bits;
}

/* It goes by the schema, so a new field is in it whether or not wire/ has heard of that. */
static void *random_message(const ProtobufCMessageDescriptor *type)
{
    ProtobufCMessage *message = arena_message(&arena, type);
    bool has_choice = false;
    for (const ProtobufCFieldDescriptor *field = type->fields;
         field < type->fields + type->n_fields; field++) {
        bool is_choice = field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
        if (is_left_to_protobuf(type, field->id, is_choice) ||
            ((!is_choice || has_choice) && random_below(&dice, 3) == 0))
            continue;
        void *member = member_at(message, field->offset);
        void *quantifier = member_at(message, field->quantifier_offset);
        size_t count = 1;
        if (is_choice)
            *(uint32_t *)quantifier = field->id;
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            count = random_below(&dice, field->type == PROTOBUF_C_TYPE_MESSAGE ? 4 : 40);
            *(size_t *)quantifier = count;
            member = *(void **)member = arena_take(&arena, count * value_size(field));
        }
        for (size_t i = 0; i < count; i++)
            fill_value(field, (char *)member + i * value_size(field));
        has_choice |= is_choice;
    }
    return message;
}

static ProtobufCBinaryData packed(const ProtobufCMessage *message)
{
    uint8_t *bytes = arena_take(&arena, protobuf_c_message_get_packed_size(message));
    return (ProtobufCBinaryData){protobuf_c_message_pack(message, bytes), bytes};
}

static ProtobufCBinaryData random_frame(void)
{
    return packed(random_message(&pb__client_message__descriptor));
}

static ProtobufCBinaryData random_orders(void)
{
    return packed(random_message(&pb__server_message__descriptor));
}

static struct taken try(ProtobufCBinaryData bytes)
{
    return require_agreement(bytes.data, bytes.len);
}

START_TEST(every_field_of_a_usual_message_is_handled)
{
    for (int i = 0; i < SAMPLES; i++) {
        struct taken taken = try(random_frame());
        ck_assert(taken.frame_read && taken.frame_written);
        ck_assert(try(random_orders()).orders_read);
    }
    arena_free(&arena);
}
END_TEST

START_TEST(damaged_messages_are_read_alike_or_left_alone)
{
    int read = 0;
    for (int i = 0; i < SAMPLES; i++) {
        ProtobufCBinaryData bytes = i % 2 ? random_orders() : random_frame();
        for (int copy = 0; copy < DAMAGED_COPIES; copy++) {
            size_t at = random_below(&dice, bytes.len);
            uint8_t flip = 1 << random_below(&dice, 8);
            ck_assert(!require_agreement(bytes.data, at).frame_read);
            bytes.data[at] ^= flip;
            struct taken taken = try(bytes);
            read += taken.frame_read || taken.orders_read;
            bytes.data[at] ^= flip;
        }
    }
    ck_assert(read > 0 && read < SAMPLES * DAMAGED_COPIES);
    arena_free(&arena);
}
END_TEST

START_TEST(a_frame_too_large_for_its_room_is_left_to_protobuf)
{
    static uint32_t ids[MAX_USUAL_ID_BYTES + 1];
    static float x[MAX_READ_BYTES / sizeof(float) + 1];
    Pb__Event *events[MAX_USUAL_EVENTS + 1];
    for (size_t i = 0; i <= MAX_USUAL_EVENTS; i++)
        events[i] = random_message(&pb__event__descriptor);

    for (size_t over = 0; over <= 1; over++) {
        Pb__Frame frames[] = {PB__FRAME__INIT, PB__FRAME__INIT, PB__FRAME__INIT};
        frames[0].ids = ids;
        frames[0].n_ids = MAX_USUAL_ID_BYTES + over;
        frames[1].x = x;
        frames[1].n_x = MAX_READ_BYTES / sizeof(float) + over;
        frames[2].events = events;
        frames[2].n_events = MAX_USUAL_EVENTS + over;
        for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
            struct taken taken = try(packed(&REQUEST(1, FRAME, frame, &frames[i]).base));
            ck_assert(taken.frame_written);
            ck_assert_int_eq(taken.frame_read, !over);
        }
    }
    arena_free(&arena);
}
END_TEST

static struct {
    int messages, by_hand;
} overheard[2]; /* from the service, and from the client */

static void overhear(bool from_client, const uint8_t *bytes, size_t size)
{
    struct framed framed;
    for (size_t at = 0; at < size; at += framed.size) {
        ck_assert_int_eq(framing_peek(bytes + at, size - at, size, &framed), FRAMING_WHOLE);
        struct taken taken = require_agreement(framed.body, framed.body_size);
        overheard[from_client].messages++;
        overheard[from_client].by_hand +=
            from_client ? taken.frame_read && taken.frame_written : taken.orders_read;
    }
}

/* Each enemy goes straight to its place, swings when it may, and is hit for it. */
static int step(rm_encounter *fight, int64_t now_ms)
{
    int swings = 0;
    rm_set_actor(fight, PLAYER, (rm_vec3){(float)now_ms / 1000, 0, 0}, 20);
    for (rm_id id = FIRST_ENEMY; id <= LAST_ENEMY; id++) {
        const rm_order *order = rm_order_for(fight, id);
        rm_set_actor(fight, id, order->place, 3);
        if (order->may_attack && rm_begin_attack(fight, id)) {
            rm_end_attack(fight, id);
            rm_enemy_hurt(fight, id, PLAYER, 1);
            swings++;
        }
    }
    ck_assert_int_eq(rm_step(fight, now_ms), RM_OK);
    return swings;
}

START_TEST(once_a_fight_is_under_way_all_its_messages_are_usual)
{
    struct problem problem;
    struct host host;
    struct rulebook *rules = rulebook_load(NULL, &problem);
    clock_reset(1);
    ck_assert(host_start(&host, rules, ":memory:"));
    struct cable cable = cable_to(&host);
    const rm_options options = {
        .size = sizeof options, .engine = (rm_engine *)&cable, .frame_interval_ms = 100};
    const rm_encounter_options lively = {.size = sizeof lively, .policy = "lively"};
    rm_client *client = rm_connect(RM_IN_PROCESS, &options);
    rm_encounter *fight = rm_open(client, &lively);
    rm_add_player(fight, PLAYER, "alice", 20);
    for (rm_id id = FIRST_ENEMY; id <= LAST_ENEMY; id++) {
        rm_spawn(fight, id, id % 3 ? "goblin" : "archer", (rm_vec3){(float)id, 3, 0});
        rm_request_attack(fight, id);
    }

    int swings = 0;
    for (int64_t now_ms = 0; now_ms < 10000; now_ms += 20) {
        swings += step(fight, now_ms);
        ck_assert_int_eq(rm_flush(client, 1000), RM_OK);
        cable.overhear = overhear;
    }
    ck_assert_int_gt(swings, 0);
    for (int side = 0; side < 2; side++) {
        ck_assert_int_ge(overheard[side].messages, 99);
        ck_assert_int_eq(overheard[side].by_hand, overheard[side].messages);
    }
    rm_disconnect(client);
    host_stop(&host);
    rulebook_release(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_field_of_a_usual_message_is_handled);
    tcase_add_test(tests, damaged_messages_are_read_alike_or_left_alone);
    tcase_add_test(tests, a_frame_too_large_for_its_room_is_left_to_protobuf);
    tcase_add_test(tests, once_a_fight_is_under_way_all_its_messages_are_usual);
}
