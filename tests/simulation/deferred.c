/* Races between a connection's turns and the store, which a real daemon meets only by chance. */
#include "daemon/messages.h"
#include "formats/rulebook_file.h"
#include "simulation/host.h"
#include "support/suite.h"
#include "wire/arena.h"

enum {
    FRAMES = 2000, /* several turns' worth */
};

static void say(struct connection *connection, const Pb__ClientMessage *message)
{
    struct buffer bytes = {0};
    ck_assert(framing_append(&bytes, &message->base));
    deliver(connection, buffer_front(&bytes), buffer_length(&bytes));
    buffer_free(&bytes);
}

static uint32_t frames_answered_in_order(struct buffer *output)
{
    struct arena arena = {0};
    struct framed framed;
    uint32_t count = 0;
    while (framing_peek(buffer_front(output), buffer_length(output), MAX_MESSAGE_BYTES, &framed) ==
           FRAMING_WHOLE) {
        const Pb__ServerMessage *reply =
            arena_decode(&arena, &pb__server_message__descriptor, framed.body, framed.body_size);
        if (reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR)
            ck_abort_msg("%s", reply->error->message);
        if (reply->body_case == PB__SERVER_MESSAGE__BODY_ORDERS)
            ck_assert_uint_eq(reply->orders->frame, ++count);
        buffer_consume(output, framed.size);
    }
    arena_free(&arena);
    return count;
}

START_TEST(frames_keep_their_order_when_a_second_record_comes_between_turns)
{
    struct problem problem;
    struct host host;
    struct rulebook *rules = rulebook_load(NULL, &problem);
    ck_assert(host_start(&host, rules, ":memory:"));
    struct connection *connection = connection_accept(host.service, &host);
    say(connection, HELLO(.version = PROTOCOL_VERSION));
    say(connection, OPEN(.encounter = 1, LIST(Player, players,
                                              PLAYER(.id = 1, .name = "alice", .max_health = 20))));
    say(connection, FRAME(.encounter = 1, .number = 1,
                          LIST(Event, events, JOIN(.id = 2, .name = "bob", .max_health = 20))));
    for (uint32_t number = 2; number <= FRAMES; number++)
        say(connection, FRAME(.encounter = 1, .number = number));

    service_finish_jobs(host.service, host_run_jobs(&host));
    connection_receive(connection, NULL, 0);
    ck_assert(connection_has_work(connection));
    service_finish_jobs(host.service, host_run_jobs(&host));
    host_catch_up(&host, connection);
    ck_assert_uint_eq(frames_answered_in_order(connection_output(connection)), FRAMES);

    connection_drop(connection);
    host_stop(&host);
    rulebook_release(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, frames_keep_their_order_when_a_second_record_comes_between_turns);
}
