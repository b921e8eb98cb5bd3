/* A game whose fights are as large as the limits allow. It keeps each enemy's last order, and
 * reaches a daemon or a bare service through `call`. */
#pragma once

#include "daemon/messages.h"
#include "wire/arena.h"

enum {
    MOST_ENEMIES = 1024,
    MOST_PLAYERS = 16,
    MOST_ALLIES = 48,
    MOST_ACTORS = MOST_ENEMIES + MOST_PLAYERS + MOST_ALLIES,
    MOST_SIDE = 1024,
    MOST_EVENTS = 24000, /* about as many as may be decoded at once */
    FIRST_PLAYER = 2000, /* enemies are numbered from 1 */
    FRAME_MS = 33,
};

struct last_order {
    Pb__Role role;
    Pb__Reason reason;
    uint32_t ring;
    float x, y; /* of its slot, from its target */
    bool has_route, has_post;
    float post_x, post_y;
    uint32_t target;
};

struct horde {
    const Pb__ServerMessage *(*call)(void *link, Pb__ClientMessage *request);
    void *link;
    uint64_t encounter;
    uint32_t frame;
    int64_t now_ms;
    struct last_order orders[MOST_ENEMIES + 1];

    /* For the next frame. */
    struct arena arena;
    Pb__Event *events[2 * MOST_EVENTS];
    uint32_t ids[MOST_ACTORS];
    float x[MOST_ACTORS], y[MOST_ACTORS];
    size_t event_count, row_count;
    bool kills_rows; /* it gives each a health of 0 */
};

struct battlefield {
    const char *stage, *policy;
    uint32_t players; /* guests; default 1 */
    float player_radius_m;
    const char *map_name;
    bool (*is_wall)(int x, int y); /* for a map of the game's own */
    int side;                      /* default MOST_SIDE */
    float cell_m;                  /* default 1 */
    bool turn_based, continuous;
    Pb__Resume *resume;
};

struct horde *horde_new(const Pb__ServerMessage *(*call)(void *link, Pb__ClientMessage *request),
                        void *link);
void horde_free(struct horde *horde);

/* Opens the next encounter. Any earlier one stays open. */
const Pb__ServerMessage *horde_open(struct horde *horde, struct battlefield field);

/* A copy that lasts until the next frame or Open has been answered. */
void *horde_keep(struct horde *horde, const void *message);

void horde_tell(struct horde *horde, const Pb__Event *event);
void horde_move(struct horde *horde, uint32_t actor, float x, float y);
void horde_spawn(struct horde *horde, uint32_t id, const char *type, float x, float y);
void horde_attack(struct horde *horde, uint32_t id, const char *type, float x, float y);

/* Sends a frame. The program fails if it is refused. */
const Pb__Orders *horde_step(struct horde *horde);

/* Fails the program unless the reply is of this kind. */
const Pb__ServerMessage *insist_on(unsigned body, const Pb__ServerMessage *reply);
#define INSIST_ON(CASE, reply) insist_on(PB__SERVER_MESSAGE__BODY_##CASE, reply)
