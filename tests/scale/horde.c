#include "scale/horde.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CELLS_PER_BYTE 4

const Pb__ServerMessage *insist_on(unsigned body, const Pb__ServerMessage *reply)
{
    if (reply->body_case == body)
        return reply;
    fprintf(stderr, "expected body %u, not %u: %s\n", body, reply->body_case,
            reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR ? reply->error->message : "");
    exit(EXIT_FAILURE);
}

struct horde *horde_new(const Pb__ServerMessage *(*call)(void *link, Pb__ClientMessage *request),
                        void *link)
{
    struct horde *horde = calloc(1, sizeof *horde);
    if (!horde)
        abort();
    horde->call = call;
    horde->link = link;
    return horde;
}

void horde_free(struct horde *horde)
{
    arena_free(&horde->arena);
    free(horde);
}

static void *take(void *arena, size_t size)
{
    return arena_take(arena, size);
}

static void leave(void *arena, void *block)
{
    (void)arena, (void)block;
}

void *horde_keep(struct horde *horde, const void *message)
{
    const ProtobufCMessage *given = message;
    ProtobufCAllocator allocator = {take, leave, &horde->arena};
    uint8_t *bytes = arena_take(&horde->arena, protobuf_c_message_get_packed_size(given));
    return protobuf_c_message_unpack(given->descriptor, &allocator,
                                     protobuf_c_message_pack(given, bytes), bytes);
}

static Pb__Map *draw_map(struct horde *horde, const struct battlefield *field)
{
    if (field->map_name)
        return horde_keep(horde, MESSAGE(Map, map, .source_case = PB__MAP__SOURCE_NAME,
                                         .name = to_send(field->map_name)));
    if (!field->is_wall)
        return NULL;
    int side = field->side ? field->side : MOST_SIDE;
    size_t size = ((size_t)side * (size_t)side + CELLS_PER_BYTE - 1) / CELLS_PER_BYTE;
    uint8_t *cells = memset(arena_take(&horde->arena, size), 0, size);
    for (int i = 0; i < side * side; i++)
        if (field->is_wall(i % side, i / side))
            cells[i / CELLS_PER_BYTE] |= (uint8_t)(1 << i % CELLS_PER_BYTE * 2);
    Pb__Grid *grid =
        MESSAGE(Grid, grid, .width = (uint32_t)side, .height = (uint32_t)side,
                .cell_size = field->cell_m > 0 ? field->cell_m : 1, .cells = {size, cells});
    return horde_keep(horde, MESSAGE(Map, map, .source_case = PB__MAP__SOURCE_GRID, .grid = grid));
}

const Pb__ServerMessage *horde_open(struct horde *horde, struct battlefield field)
{
    Pb__Player *players[MOST_PLAYERS];
    uint32_t count = field.players ? field.players : 1;
    for (uint32_t i = 0; i < count; i++)
        players[i] = horde_keep(horde, PLAYER(.id = FIRST_PLAYER + i, .max_health = 100,
                                              .radius = field.player_radius_m));
    horde->frame = 0;
    memset(horde->orders, 0, sizeof horde->orders);
    const Pb__ServerMessage *reply = horde->call(
        horde->link, OPEN(.encounter = ++horde->encounter, .stage = to_send(field.stage),
                          .policy = to_send(field.policy), .players = players, .n_players = count,
                          .map = draw_map(horde, &field), .turn_based = field.turn_based,
                          .continuous = field.continuous, .resume = field.resume, .revision = 1));
    arena_reset(&horde->arena);
    return reply;
}

void horde_tell(struct horde *horde, const Pb__Event *event)
{
    horde->events[horde->event_count++] = horde_keep(horde, event);
}

void horde_move(struct horde *horde, uint32_t actor, float x, float y)
{
    horde->ids[horde->row_count] = actor;
    horde->x[horde->row_count] = x;
    horde->y[horde->row_count++] = y;
}

void horde_spawn(struct horde *horde, uint32_t id, const char *type, float x, float y)
{
    horde_tell(horde, SPAWN(.id = id, .type = to_send(type), .x = x, .y = y));
}

void horde_attack(struct horde *horde, uint32_t id, const char *type, float x, float y)
{
    horde_spawn(horde, id, type, x, y);
    horde_tell(horde, REQUEST(.enemy = id, .kind = KIND(ATTACK)));
}

const Pb__Orders *horde_step(struct horde *horde)
{
    static float no_health[MOST_ACTORS];
    size_t rows = horde->row_count;
    horde->frame++;
    horde->now_ms += FRAME_MS;
    Pb__ClientMessage *frame =
        FRAME(.encounter = horde->encounter, .number = horde->frame, .time_ms = horde->now_ms,
              .orders_applied = horde->frame - 1, .ids = horde->ids, .n_ids = rows, .x = horde->x,
              .n_x = rows, .y = horde->y, .n_y = rows, .health = no_health,
              .n_health = horde->kills_rows ? rows : 0, .events = horde->events,
              .n_events = horde->event_count);
    const Pb__Orders *orders = INSIST_ON(ORDERS, horde->call(horde->link, frame))->orders;
    horde->event_count = horde->row_count = 0;
    arena_reset(&horde->arena);

    for (size_t i = 0; i < orders->n_enemies; i++) {
        const Pb__EnemyOrder *order = orders->enemies[i];
        if (order->id <= MOST_ENEMIES)
            horde->orders[order->id] = (struct last_order){order->role,
                                                           order->reason,
                                                           order->ring,
                                                           order->x,
                                                           order->y,
                                                           order->n_route > 0,
                                                           order->post,
                                                           order->post ? order->post->x : 0,
                                                           order->post ? order->post->y : 0,
                                                           order->target};
    }
    return orders;
}
