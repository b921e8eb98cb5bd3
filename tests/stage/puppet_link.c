#include "stage/puppet_link.h"

#define XXH_INLINE_ALL
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

#include "formats/rulebook_file.h"

_Noreturn void fail(const char *why)
{
    fprintf(stderr, "the scripted fight failed: %s\n", why);
    exit(EXIT_FAILURE);
}

static struct rulebook *parse_rules(const char *rules)
{
    struct problem problem;
    struct rulebook *parsed = rulebook_parse("script", rules, strlen(rules), &problem);
    if (!parsed)
        fail(problem.text);
    return parsed;
}

void reload_rules(struct service *service, const char *rules)
{
    struct rulebook *parsed = parse_rules(rules);
    if (!service_set_rules(service, parsed))
        fail("out of memory");
    rulebook_release(parsed);
}

struct service *puppet_service(const char *rules)
{
    struct rulebook *parsed = parse_rules(rules);
    struct service_settings settings = service_defaults();
    settings.has_store = false;
    struct service *service = service_new(parsed, &settings);
    rulebook_release(parsed);
    if (!service)
        fail("out of memory");
    return service;
}

static void take_directions(struct fight *fight, struct puppet *puppet, const Pb__EnemyOrder *order)
{
    puppet->state = order->brain ? order->brain->state : PB__BRAIN_STATE__BRAIN_STATE_NONE;
    puppet->healing = order->brain ? order->brain->healing : 0;
    puppet->has_post = order->post;
    if (order->post)
        puppet->post = (struct vec2){order->post->x, order->post->y};
    puppet->stays = order->halt || order->role == PB__ROLE__ROLE_IDLE ||
                    (!order->post && order->ring == 0 && order->role != PB__ROLE__ROLE_PURSUE);
    puppet->route.count = (int)order->n_route;
    for (size_t i = 0; i < order->n_route; i++)
        puppet->route.points[i] = (struct vec2){order->route[i]->x, order->route[i]->y};
    fight->review.routes += order->n_route > 0;
}

static void follow_turn(struct fight *fight, const Pb__Turn *turn)
{
    fight->review.swings += (int)turn->n_blows;
    if (turn->n_steps == 0)
        return;
    fight->x[turn->enemy - 1] = turn->steps[turn->n_steps - 1]->x;
    fight->y[turn->enemy - 1] = turn->steps[turn->n_steps - 1]->y;
}

static void take_ticket(struct fight *fight, struct puppet *puppet, const Pb__Ticket *ticket)
{
    puppet->ticket.id = 0;
    if (!ticket)
        return;
    puppet->ticket = (struct puppet_ticket){
        .id = ticket->id,
        .target = puppet->target,
        .duration_ms = ticket->duration_ms,
        .cooldown_ms = ticket->cooldown_ms,
        .global_cooldown_ms = ticket->global_cooldown_ms,
        .warning_ms = ticket->warning_ms,
        .not_before = ticket->not_before_ms,
    };
    name_copy(puppet->ticket.attack, NAME_SIZE, ticket->attack);
    if (ticket->id > fight->last_ticket)
        fight->last_ticket = ticket->id;
}

static void take_orders(struct fight *fight, const Pb__Orders *orders)
{
    if (orders->n_skipped > 0)
        fail(orders->skipped[0]->message);
    for (size_t i = 0; i < orders->n_enemies; i++) {
        const Pb__EnemyOrder *order = orders->enemies[i];
        struct puppet *puppet = &fight->puppets[order->id - 1];
        puppet->role = order->role;
        puppet->since = order->since_ms;
        puppet->target = order->target;
        puppet->ring = order->ring;
        puppet->slot = order->slot;
        puppet->offset = (struct vec2){order->x, order->y};
        take_ticket(fight, puppet, order->ticket);
        take_directions(fight, puppet, order);
        fight->review.reasons |= 1U << order->reason;
    }
    for (size_t i = 0; i < orders->n_players; i++)
        fight->puppets[orders->players[i]->id - 1].capacities = *orders->players[i];
    for (size_t i = 0; i < orders->n_turns; i++)
        follow_turn(fight, orders->turns[i]);
}

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Returns the service's CPU time, in milliseconds. */
static double exchange(struct fight *fight, const Pb__ClientMessage *request)
{
    struct buffer input = {0};
    if (!framing_append(&input, &request->base))
        fail("out of memory");
    double began_ms = cpu_ms();
    connection_receive(fight->connection, buffer_front(&input), buffer_length(&input));
    double taken_ms = cpu_ms() - began_ms;
    buffer_free(&input);

    struct buffer *output = connection_output(fight->connection);
    struct framed framed;
    if (framing_peek(buffer_front(output), buffer_length(output), MAX_MESSAGE_BYTES, &framed) !=
        FRAMING_WHOLE)
        fail("no reply came");
    Pb__ServerMessage *reply = pb__server_message__unpack(NULL, framed.body_size, framed.body);
    if (!reply || reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR)
        fail("a request was refused");
    if (reply->body_case == PB__SERVER_MESSAGE__BODY_ORDERS)
        take_orders(fight, reply->orders);
    if (reply->body_case == PB__SERVER_MESSAGE__BODY_OPENED && reply->opened->n_skipped > 0)
        fail(reply->opened->skipped[0]->message);
    const uint8_t *bytes = buffer_front(output);
    assert(bytes);
    if (reply->body_case != PB__SERVER_MESSAGE__BODY_WELCOME)
        fight->review.hash = XXH64(bytes, framed.size, fight->review.hash);
    pb__server_message__free_unpacked(reply, NULL);
    buffer_consume(output, framed.size);
    return taken_ms;
}

void send_frame(struct fight *fight, uint32_t number)
{
    Pb__Event *events[MOST_EVENTS];
    for (size_t i = 0; i < fight->event_count; i++)
        events[i] = &fight->events[i].event;

    Pb__Frame frame = PB__FRAME__INIT;
    frame.encounter = 1;
    frame.number = ++fight->frame;
    frame.time_ms = fight->now;
    frame.orders_applied = (fight->frame - 1) / 4 * 4; /* late, and in bursts */
    frame.n_ids = frame.n_x = frame.n_y = frame.n_facing = frame.n_health = fight->actors;
    frame.ids = fight->ids;
    frame.x = fight->x;
    frame.y = fight->y;
    frame.facing = fight->facing;
    frame.health = fight->health;
    frame.n_events = fight->event_count;
    frame.events = events;

    Pb__ClientMessage request = PB__CLIENT_MESSAGE__INIT;
    request.body_case = PB__CLIENT_MESSAGE__BODY_FRAME;
    request.frame = &frame;
    double taken_ms = exchange(fight, &request);
    if (fight->script->frame_ms)
        fight->script->frame_ms[number - 1] = taken_ms;
    fight->event_count = 0;
}

static void open_on_map(struct fight *fight, const Pb__ClientMessage *request,
                        const struct grid *rooms)
{
    size_t count = (size_t)rooms->width * (size_t)rooms->height;
    Pb__Point origin = PB__POINT__INIT;
    origin.x = rooms->origin.x;
    origin.y = rooms->origin.y;
    Pb__Grid grid = PB__GRID__INIT;
    grid.width = (uint32_t)rooms->width;
    grid.height = (uint32_t)rooms->height;
    grid.cell_size = rooms->cell_m;
    grid.origin = &origin;
    grid.cells.len = (count + 3) / 4;
    grid.cells.data = calloc(grid.cells.len, 1);
    if (!grid.cells.data)
        fail("out of memory");
    for (size_t i = 0; i < count; i++)
        grid.cells.data[i / 4] |= (uint8_t)(rooms->cells[i] << i % 4 * 2);

    Pb__Map map = PB__MAP__INIT;
    map.source_case = PB__MAP__SOURCE_GRID;
    map.grid = &grid;
    request->open->map = &map;
    exchange(fight, request);
    request->open->map = NULL;
    free(grid.cells.data);
}

void open_fight(struct fight *fight, const Pb__Open *resumed)
{
    fight->frame = 0;
    fight->connection = connection_accept(fight->service, fight);
    if (!fight->connection)
        fail("out of memory");
    Pb__ClientMessage request = PB__CLIENT_MESSAGE__INIT;
    Pb__Hello hello = PB__HELLO__INIT;
    hello.version = PROTOCOL_VERSION;
    request.body_case = PB__CLIENT_MESSAGE__BODY_HELLO;
    request.hello = &hello;
    exchange(fight, &request);

    Pb__Open open = resumed ? *resumed : (Pb__Open)PB__OPEN__INIT;
    open.encounter = 1;
    open.stage = to_send(fight->script->stage);
    open.policy = to_send(fight->script->policy);
    open.seed = fight->script->seed;
    open.turn_based = fight->script->turn_based;
    request.body_case = PB__CLIENT_MESSAGE__BODY_OPEN;
    request.open = &open;
    if (fight->script->rooms)
        open_on_map(fight, &request, fight->script->rooms);
    else
        exchange(fight, &request);
}
