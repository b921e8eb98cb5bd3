/* The daemon's memories go back to it in a resume. A mock daemon lets each test choose the replies,
 * and here its blobs are words. */
#include "daemon/messages.h"
#include "sdk/game.h"
#include "sdk/ledger.h"
#include "wire/arena.h"
#include "wire/transport.h"

#define ENCOUNTER 0
#define MEMORY(id, text) \
    MESSAGE(Memory, memory, .actor = (id), .blob = {strlen(text), (uint8_t *)(text)})
#define REPLY(CASE, Type, name, ...)                                 \
    send_reply(MESSAGE(ServerMessage, server_message,                \
                       .body_case = PB__SERVER_MESSAGE__BODY_##CASE, \
                       .name = MESSAGE(Type, name, __VA_ARGS__)))

/* Answers the oldest frame that has had no answer. */
#define ANSWER(...)                                                                       \
    (REPLY(ORDERS, Orders, orders, .encounter = mock.encounter, .frame = ++mock.answered, \
           __VA_ARGS__),                                                                  \
     rm_pump(game.client))
#define ANSWER_WITH(...) ANSWER(LIST(Memory, memories, __VA_ARGS__))
#define OPENED(...) \
    (REPLY(OPENED, Opened, opened, .encounter = mock.encounter, __VA_ARGS__), rm_pump(game.client))
#define SKIPPED(id, name) \
    LIST(Error, skipped,  \
         MESSAGE(Error, error, .code = CODE(UNKNOWN_NAME), .actor = (id), .field = (name)))

static struct mock {
    struct transport transport;
    struct buffer requests, replies;
    struct arena arena;
    bool hangs_up;

    /* Of the latest Open. */
    uint64_t encounter;
    uint32_t answered;
    const char *memories; /* such as "0:calm 2:angry " */
    size_t enemy_count;
    double damage; /* the sum of its frames' hits */
} mock;

static struct game game;
static struct ledger ledger;

static void send_reply(const Pb__ServerMessage *reply)
{
    ck_assert(framing_append(&mock.replies, &reply->base));
}

static void note_open(const Pb__Open *open)
{
    ck_assert_uint_eq(open->revision, 1);
    mock.encounter = open->encounter;
    mock.answered = 0;
    mock.damage = 0;
    mock.enemy_count = open->resume->n_enemies;
    mock.memories = "";
    for (size_t i = 0; i < open->resume->n_memories; i++) {
        const Pb__Memory *memory = open->resume->memories[i];
        mock.memories = format("%s%u:%.*s ", mock.memories, memory->actor, (int)memory->blob.len,
                               (const char *)memory->blob.data);
    }
}

static void note_frame(const Pb__Frame *frame)
{
    for (size_t i = 0; i < frame->n_events; i++)
        if (frame->events[i]->kind_case == PB__EVENT__KIND_DAMAGE)
            mock.damage += frame->events[i]->damage->amount;
}

static ptrdiff_t take_requests(struct transport *transport, const uint8_t *bytes, size_t size)
{
    (void)transport;
    struct framed framed;
    buffer_append(&mock.requests, bytes, size);
    while (buffer_length(&mock.requests) > 0) {
        ck_assert_int_eq(framing_peek(buffer_front(&mock.requests), buffer_length(&mock.requests),
                                      MAX_MESSAGE_BYTES, &framed),
                         FRAMING_WHOLE);
        const Pb__ClientMessage *request = arena_decode(
            &mock.arena, &pb__client_message__descriptor, framed.body, framed.body_size);
        buffer_consume(&mock.requests, framed.size);
        if (request->body_case == PB__CLIENT_MESSAGE__BODY_HELLO)
            REPLY(WELCOME, Welcome, welcome, );
        else if (request->body_case == PB__CLIENT_MESSAGE__BODY_OPEN)
            note_open(request->open);
        else if (request->body_case == PB__CLIENT_MESSAGE__BODY_FRAME)
            note_frame(request->frame);
    }
    return (ptrdiff_t)size;
}

static ptrdiff_t give_replies(struct transport *transport, uint8_t *bytes, size_t size)
{
    (void)transport;
    size_t length = buffer_length(&mock.replies) < size ? buffer_length(&mock.replies) : size;
    if (length > 0)
        memcpy(bytes, buffer_front(&mock.replies), length);
    buffer_consume(&mock.replies, length);
    return mock.hangs_up ? -1 : (ptrdiff_t)length;
}

static enum dialling dial(struct transport *transport)
{
    (void)transport;
    return DIAL_CONNECTED;
}

static void hang_up(struct transport *transport)
{
    (void)transport;
    mock.hangs_up = false;
}

static void await_open(void)
{
    for (uint64_t before = mock.encounter; mock.encounter == before;)
        pump(&game);
}

static void send_frame(void)
{
    step(&game, FRAME_MS);
    rm_pump(game.client);
}

/* Drops the link, and gives the memories that the next Open carries. */
static const char *resume(void)
{
    mock.hangs_up = true;
    await_open();
    return mock.memories;
}

/* Each test begins with a hero and two enemies, and frame 1 awaiting its answer. */
static void start_fight(void)
{
    mock = (struct mock){
        .transport = {
            .dial = dial, .send = take_requests, .receive = give_replies, .hang_up = hang_up}};
    ledger = (struct ledger){0};
    rm_options options = options_with(&ledger);
    options.engine = (rm_engine *)&mock;
    game = (struct game){.client = rm_connect(RM_IN_PROCESS, &options)};
    open_fight(&game, "default");
    join(&game, FIRST, "grunt", 2, 0);
    join(&game, SECOND, "grunt", -2, 0);
    step(&game, FRAME_MS);
    await_open();
    OPENED();
}

static void end_fight(void)
{
    rm_disconnect(game.client);
    ck_assert_int_eq(ledger.blocks, 0);
    buffer_free(&mock.requests);
    buffer_free(&mock.replies);
    arena_free(&mock.arena);
}

START_TEST(the_latest_memory_of_each_actor_and_of_the_encounter_goes_back)
{
    ANSWER_WITH(MEMORY(FIRST, "very angry"), MEMORY(HERO, "tired"), MEMORY(ENCOUNTER, "calm"));
    send_frame();
    ANSWER_WITH(MEMORY(FIRST, "cross"), MEMORY(FOURTH, "of nobody"));
    ck_assert_str_eq(resume(), "0:calm 1:tired 2:cross ");
}
END_TEST

START_TEST(an_empty_memory_erases)
{
    ANSWER_WITH(MEMORY(ENCOUNTER, "calm"), MEMORY(FIRST, "angry"), MEMORY(SECOND, "lost"));
    send_frame();
    ANSWER_WITH(MEMORY(ENCOUNTER, ""), MEMORY(FIRST, ""));
    ck_assert_str_eq(resume(), "3:lost ");
}
END_TEST

START_TEST(a_new_owner_of_an_id_inherits_no_memory)
{
    ANSWER_WITH(MEMORY(FIRST, "angry"), MEMORY(SECOND, "lost"));
    send_frame();
    for (rm_id enemy = FIRST; enemy <= SECOND; enemy++) {
        rm_remove(game.fight, enemy);
        join(&game, enemy, "grunt", 2, 0);
    }
    send_frame();
    ANSWER_WITH(MEMORY(FIRST, "late"));
    ANSWER_WITH(MEMORY(SECOND, "its own"));
    ck_assert_str_eq(resume(), "3:its own ");
}
END_TEST

START_TEST(a_stun_or_a_fall_does_not_make_a_memory_stale)
{
    rm_stun(game.fight, FIRST, 1000);
    rm_set_actor(game.fight, HERO, ORIGIN, 0);
    send_frame();
    ANSWER_WITH(MEMORY(HERO, "tired"), MEMORY(FIRST, "angry"));
    ck_assert_str_eq(resume(), "1:tired 2:angry ");
}
END_TEST

START_TEST(old_memories_last_until_the_first_frame_is_answered)
{
    ANSWER_WITH(MEMORY(ENCOUNTER, "calm"), MEMORY(FIRST, "angry"), MEMORY(SECOND, "lost"));
    resume();
    OPENED();
    ck_assert_str_eq(resume(), "0:calm 2:angry 3:lost ");
    OPENED();
    ANSWER_WITH(MEMORY(SECOND, "lost"));
    ck_assert_str_eq(resume(), "3:lost ");
}
END_TEST

START_TEST(a_daemon_that_sends_no_memories_leaves_none)
{
    ANSWER_WITH(MEMORY(ENCOUNTER, "calm"), MEMORY(FIRST, "angry"));
    resume();
    OPENED();
    ANSWER();
    ck_assert_str_eq(resume(), "");
}
END_TEST

START_TEST(a_refused_actors_memory_is_left_out)
{
    ANSWER_WITH(MEMORY(FIRST, "angry"), MEMORY(SECOND, "lost"));
    resume();
    OPENED(SKIPPED(FIRST, "resume.enemies[0].spawn.type"));
    ck_assert_str_eq(resume(), "3:lost ");
    ck_assert_uint_eq(mock.enemy_count, 1);
}
END_TEST

START_TEST(an_unreadable_memory_does_not_refuse_its_actor)
{
    ANSWER_WITH(MEMORY(FIRST, "garbled"));
    resume();
    OPENED(SKIPPED(FIRST, "resume.memories[0].blob"));
    ck_assert_int_eq(count_events(&game, RM_EVENT_ERROR), 1);
    resume();
    ck_assert_uint_eq(mock.enemy_count, 2);
}
END_TEST

START_TEST(a_memory_that_has_its_room_allocates_nothing)
{
    long warm = 0;
    for (int frame = 1; frame <= 100; frame++) {
        const char *text = frame % 3 ? format("frame %d", frame) : "";
        ANSWER_WITH(MEMORY(ENCOUNTER, text), MEMORY(FIRST, text));
        send_frame();
        warm = frame <= 10 ? ledger.requests : warm;
    }
    ck_assert_int_eq(ledger.requests, warm);
}
END_TEST

START_TEST(a_memory_that_finds_no_room_is_dropped)
{
    /* The first long blob makes room to decode the second. */
    const char *longer = format("%1000s", "");
    ANSWER_WITH(MEMORY(FIRST, "angry"), MEMORY(SECOND, longer), MEMORY(HERO, longer));
    send_frame();
    ANSWER_WITH(MEMORY(SECOND, "lost"), MEMORY(HERO, ""), MEMORY(FOURTH, longer));
    send_frame();
    ledger.refuses = ledger.requests + 1;
    ANSWER_WITH(MEMORY(FIRST, longer));
    ck_assert_int_eq(ledger.requests, ledger.refuses);
    ck_assert_str_eq(resume(), "3:lost ");
}
END_TEST

START_TEST(a_fight_resumes_without_memories_that_would_not_fit_in_a_message)
{
    static char huge[MAX_MESSAGE_BYTES * 2 / 3];
    memset(huge, 'x', sizeof huge - 1);
    ANSWER_WITH(MEMORY(FIRST, huge));
    send_frame();
    ANSWER_WITH(MEMORY(SECOND, huge));
    ck_assert_str_eq(resume(), "");
    ck_assert_uint_eq(mock.enemy_count, 2);
}
END_TEST

START_TEST(only_the_hits_that_no_memory_can_include_are_repeated)
{
    ANSWER();
    rm_enemy_hurt(game.fight, FIRST, HERO, 1);
    send_frame();
    rm_enemy_hurt(game.fight, FIRST, HERO, 10);
    send_frame();
    rm_enemy_hurt(game.fight, FIRST, HERO, 100);
    ANSWER();
    resume();
    ck_assert_double_eq(mock.damage, 110);
    resume();
    ck_assert_double_eq(mock.damage, 110);
    ANSWER();
    resume();
    ck_assert_double_eq(mock.damage, 0);
}
END_TEST

START_TEST(only_the_latest_4096_hits_are_repeated)
{
    rm_enemy_hurt(game.fight, FIRST, HERO, 0.5F);
    for (int i = 0; i < 4096; i++)
        rm_enemy_hurt(game.fight, FIRST, HERO, 1);
    resume();
    ck_assert_double_eq(mock.damage, 4096);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_fight, end_fight);
    tcase_add_test(tests, the_latest_memory_of_each_actor_and_of_the_encounter_goes_back);
    tcase_add_test(tests, an_empty_memory_erases);
    tcase_add_test(tests, a_new_owner_of_an_id_inherits_no_memory);
    tcase_add_test(tests, a_stun_or_a_fall_does_not_make_a_memory_stale);
    tcase_add_test(tests, old_memories_last_until_the_first_frame_is_answered);
    tcase_add_test(tests, a_daemon_that_sends_no_memories_leaves_none);
    tcase_add_test(tests, a_refused_actors_memory_is_left_out);
    tcase_add_test(tests, an_unreadable_memory_does_not_refuse_its_actor);
    tcase_add_test(tests, a_memory_that_has_its_room_allocates_nothing);
    tcase_add_test(tests, a_memory_that_finds_no_room_is_dropped);
    tcase_add_test(tests, a_fight_resumes_without_memories_that_would_not_fit_in_a_message);
    tcase_add_test(tests, only_the_hits_that_no_memory_can_include_are_repeated);
    tcase_add_test(tests, only_the_latest_4096_hits_are_repeated);
}
