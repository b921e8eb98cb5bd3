/* What a game tells the engine. frame.proto says what each part means. */
#pragma once

#include "engine/difficulty/result.h"
#include "engine/geometry.h"

#define LIST(...)           \
    struct {                \
        __VA_ARGS__ *items; \
        size_t count;       \
    }

struct entrant {
    uint32_t id;
    const char *name;    /* empty for a guest */
    bool plays_as_guest; /* the client may not use this name's record, so they play as a guest */
    bool has_standing;
    struct standing standing;
    float max_health, radius_m, field_of_view, dodge;
    double party;
};

/* The ticket of a swing that the game began by itself. */
#define NO_TICKET_NEEDED UINT32_MAX

enum event_kind {
    EVENT_UNKNOWN,
    EVENT_JOIN,
    EVENT_SPAWN,
    EVENT_REMOVE,
    EVENT_CELL_CHANGED,
    EVENT_ALLY,
    EVENT_THREAT,
    EVENT_REQUEST, /* this and all that follow are about an enemy that is there */
    EVENT_ATTACK_STARTED,
    EVENT_ATTACK_ENDED,
    EVENT_DAMAGE,
    EVENT_STUN,
    EVENT_TAUNT,
    EVENT_SLOT_BLOCKED,
    EVENT_UNREACHABLE,
    EVENT_TAKE_TURN,
    EVENT_ATTACK_ENABLED,
    EVENT_ATTACK_DECLINED,
    EVENT_ATTACK_REPORTED,
};

struct event {
    enum event_kind kind;
    uint32_t actor;  /* an enemy, an ally who arrives, or whoever is removed */
    uint32_t player; /* whom the event names besides, such as an ally's owner */
    union {
        struct entrant join;
        struct {
            const char *type;
            struct vec2 position;
            float height;
            uint32_t level;
        } spawn;
        struct {
            float max_health, radius_m, dodge;
        } ally;
        struct {
            float factor, amount;
        } threat;
        int request; /* enum request */
        struct {
            uint32_t ticket;
            game_ms time_ms;   /* of a start or a report; 0 is the frame's */
            const char *name;  /* of one that is enabled or reported */
            uint32_t pause_ms; /* of one that is declined */
            bool enabled;
        } attack;
        float damage;
        uint32_t duration_ms; /* of a stun, taunt or unreachable */
        struct {
            uint32_t ring, slot;
        } blocked;
        struct {
            struct vec2 position;
            int ground; /* enum ground */
        } cell;
    };
};

struct frame {
    uint32_t number;
    uint32_t orders_applied; /* the last frame whose orders the game has acted on */
    game_ms time_ms;
    LIST(struct event) events;

    /* The actors that changed. Each other column is as long as `ids`, or empty. */
    LIST(const uint32_t) ids;
    LIST(const float) x, y, height, facing, health;
    bool interim;
};
