/* What a question about a party puts on the wire, and what the SDK makes of a mock's answer. */
#include "daemon/messages.h"
#include "sdk/game.h"
#include "wire/arena.h"
#include "wire/transport.h"

static struct mock {
    struct transport transport;
    struct buffer requests, replies;
    struct arena arena;
} mock;

static enum dialling dial(struct transport *transport)
{
    (void)transport;
    return DIAL_CONNECTED;
}

static ptrdiff_t take(struct transport *transport, const uint8_t *bytes, size_t size)
{
    (void)transport;
    ck_assert(buffer_append(&mock.requests, bytes, size));
    return (ptrdiff_t)size;
}

static ptrdiff_t give(struct transport *transport, uint8_t *bytes, size_t room)
{
    (void)transport;
    size_t size = buffer_length(&mock.replies);
    ck_assert_uint_le(size, room);
    if (size > 0)
        memcpy(bytes, buffer_front(&mock.replies), size);
    buffer_clear(&mock.replies);
    return (ptrdiff_t)size;
}

static void hang_up(struct transport *transport)
{
    (void)transport;
    buffer_free(&mock.requests);
    buffer_free(&mock.replies);
    arena_free(&mock.arena);
}

#define REPLY(id, CASE, name, message)                                                           \
    ck_assert(framing_append(                                                                    \
        &mock.replies, &MESSAGE(ServerMessage, server_message, .request_id = (id),               \
                                .body_case = PB__SERVER_MESSAGE__BODY_##CASE, .name = (message)) \
                            ->base))

/* It lasts until the next is taken. */
static const Pb__ClientMessage *await_request(struct game *game, Pb__ClientMessage__BodyCase kind)
{
    for (struct framed framed;; rm_pump(game->client)) {
        if (framing_peek(buffer_front(&mock.requests), buffer_length(&mock.requests),
                         MAX_MESSAGE_BYTES, &framed) != FRAMING_WHOLE)
            continue;
        const Pb__ClientMessage *request = arena_decode(
            &mock.arena, &pb__client_message__descriptor, framed.body, framed.body_size);
        buffer_consume(&mock.requests, framed.size);
        if (request->body_case == kind)
            return request;
    }
}

static struct game connect_to_mock(void)
{
    mock = (struct mock){.transport = {dial, take, give, .hang_up = hang_up}};
    rm_options options = patient_options();
    options.engine = (rm_engine *)&mock.transport;
    struct game game = {.client = rm_connect(RM_IN_PROCESS, &options)};
    char *features[] = {"revision-1"};
    Pb__Welcome *welcome =
        MESSAGE(Welcome, welcome, .version = 1, .n_features = 1, .features = features);
    uint64_t hello = await_request(&game, PB__CLIENT_MESSAGE__BODY_HELLO)->request_id;
    REPLY(hello, WELCOME, welcome, welcome);
    return game;
}

START_TEST(a_question_has_its_members_and_the_sum_of_their_strengths)
{
    const char *const names[] = {"alice", "bob", "carol"};
    const rm_fact facts[] = {{"class", "mage", 0}, {"floor", NULL, 0}};
    const rm_member members[] = {{sizeof *members, .strength = 4},
                                 {sizeof *members, 0, 0.5, facts, 2}};
    const rm_question question = {sizeof question, names, 3, "grunt", 99, "wide", members, 2};
    struct game game = connect_to_mock();
    rm_request_id id;
    ck_assert_ok(rm_predict(game.client, &question, &id));

    const Pb__Predict *sent = await_request(&game, PB__CLIENT_MESSAGE__BODY_PREDICT)->predict;
    ck_assert(sent->revision == 1 && sent->party == 6 && sent->n_members == 2);
    ck_assert_str_eq(sent->stage, "wide");
    ck_assert(sent->members[0]->strength == 4 && sent->members[1]->start_health == 0.5);
    ck_assert_str_eq(sent->members[1]->context[0]->word, "mage");
    ck_assert_int_eq(sent->members[1]->context[1]->value_case, PB__FACT__VALUE_NUMBER);

    Pb__PlayerEstimate *players[] = {
        MESSAGE(PlayerEstimate, player_estimate, .difficulty = 0.25, .uncertainty = 0.125),
        MESSAGE(PlayerEstimate, player_estimate, .difficulty = 0.75, .uncertainty = 0.5)};
    Pb__Estimate *estimate =
        MESSAGE(Estimate, estimate, .wipe_chance = 0.375, .n_players = 2, .players = players);
    REPLY(id, ESTIMATE, estimate, estimate);
    const rm_event *event = await_event(&game, RM_EVENT_ESTIMATE);
    ck_assert(event->player_count == 2 && event->wipe_chance == 0.375);
    ck_assert(event->difficulties[0] == 0.25 && event->uncertainties[0] == 0.125);
    ck_assert(event->difficulties[1] == 0.75 && event->uncertainties[1] == 0.5);
    rm_disconnect(game.client);
}
END_TEST

START_TEST(a_wish_on_a_map_keeps_its_party_if_no_member_has_a_strength)
{
    const rm_map map = {.size = sizeof map, .name = "hall"};
    const rm_member member = {sizeof member, .start_health = 0.5};
    const rm_wish wish = {.size = sizeof wish,
                          .party = 7,
                          .map = &map,
                          .furthest = 9,
                          .stage = "wide",
                          .members = &member,
                          .member_count = 1,
                          .for_weakest = true,
                          .max_wipe_chance = 0.25};
    struct game game = connect_to_mock();
    ck_assert_ok(rm_generate(game.client, &wish, NULL));

    const Pb__Generate *sent = await_request(&game, PB__CLIENT_MESSAGE__BODY_GENERATE)->generate;
    ck_assert(sent->revision == 1 && sent->party == 7 && sent->members[0]->start_health == 0.5);
    ck_assert(sent->for_weakest && sent->max_wipe_chance == 0.25);
    ck_assert_str_eq(sent->stage, "wide");
    ck_assert_str_eq(sent->placement->map->name, "hall");
    rm_disconnect(game.client);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_question_has_its_members_and_the_sum_of_their_strengths);
    tcase_add_test(tests, a_wish_on_a_map_keeps_its_party_if_no_member_has_a_strength);
}
