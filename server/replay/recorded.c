#include "replay/recorded.h"

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#include "engine/array.h"
#include "replay/reader.h"
#include "service/codec/decode.h"

struct recorded_actor {
    uint32_t id;
    struct vec2 position;
    struct player_order capacities;
    struct enemy_order order;
    struct recorded_attack {
        struct attack_order order; /* its `name` is not kept up */
        char name[NAME_SIZE];
        uint32_t target;
    } next, swing; /* the last ticket given, even if since recalled; and the one in use */
    game_ms swing_started_at;
    struct recorded_cooldown {
        char name[NAME_SIZE];
        game_ms ends_ms;
    } * cooldowns; /* an enemy's own, or the global ones on a player */
    size_t cooldown_count, cooldown_capacity;
    UT_hash_handle hh;
};

static struct recorded_actor *find(const struct recorded *recorded, uint32_t id)
{
    struct recorded_actor *actor;
    HASH_FIND(hh, recorded->actors, &id, sizeof id, actor);
    return actor;
}

/* Makes one if there is none. NULL when out of memory. */
static struct recorded_actor *actor_for(struct recorded *recorded, uint32_t id)
{
    struct recorded_actor *actor = find(recorded, id);
    if (!actor && (actor = calloc(1, sizeof *actor))) {
        actor->id = id;
        HASH_ADD(hh, recorded->actors, id, sizeof id, actor);
    }
    if (actor && actor->hh.tbl)
        return actor;
    free(actor);
    recorded->out_of_memory = true;
    return NULL;
}

static void forget(struct recorded *recorded, struct recorded_actor *actor)
{
    HASH_DELETE(hh, recorded->actors, actor); /* NOLINT(clang-analyzer-unix.Malloc) */
    free(actor->cooldowns);
    free(actor);
}

static struct recorded_cooldown *find_cooldown(const struct recorded_actor *actor, const char *name)
{
    for (size_t i = 0; i < actor->cooldown_count; i++)
        if (name_compare(actor->cooldowns[i].name, name) == 0)
            return &actor->cooldowns[i];
    return NULL;
}

static void start_cooldown(struct recorded *recorded, uint32_t id, struct cooldown given)
{
    struct recorded_actor *actor = actor_for(recorded, id);
    struct recorded_cooldown *cooldown = actor ? find_cooldown(actor, given.attack) : NULL;
    if (actor && !cooldown) {
        cooldown = array_reserve(actor->cooldowns, &actor->cooldown_capacity,
                                 actor->cooldown_count + 1, sizeof *cooldown);
        if (cooldown)
            cooldown = (actor->cooldowns = cooldown) + actor->cooldown_count++;
    }
    recorded->out_of_memory |= !cooldown;
    if (!cooldown)
        return;
    name_copy(cooldown->name, sizeof cooldown->name, given.attack);
    cooldown->ends_ms = given.ends_ms;
}

static game_ms ready_at(const struct recorded_actor *actor, const char *attack)
{
    const struct recorded_cooldown *cooldown = find_cooldown(actor, attack);
    return cooldown ? within_game_time(cooldown->ends_ms) : 0;
}

static void take_order(struct recorded_actor *enemy, struct enemy_order order)
{
    enemy->order = order;
    enemy->order.attack.name = enemy->next.name;
    enemy->order.attack.not_before = within_game_time(order.attack.not_before);
    if (order.stop == enemy->swing.order.ticket)
        enemy->swing.order.ticket = 0;
    if (order.attack.ticket == 0)
        return;
    enemy->next = (struct recorded_attack){.order = order.attack, .target = order.target};
    name_copy(enemy->next.name, sizeof enemy->next.name, order.attack.name);
}

static void start_swing(struct recorded *recorded, struct recorded_actor *enemy, game_ms at)
{
    const struct recorded_attack *attack = &enemy->next;
    enemy->swing = *attack;
    enemy->swing_started_at = at;
    start_cooldown(recorded, enemy->id,
                   (struct cooldown){attack->name, at + attack->order.cooldown_ms});
    if (attack->order.global_cooldown_ms > 0)
        start_cooldown(recorded, attack->target,
                       (struct cooldown){attack->name, at + attack->order.global_cooldown_ms});
}

static void take_event(struct recorded *recorded, const struct event *event, game_ms now)
{
    struct recorded_actor *actor = find(recorded, event->actor);
    if (event->kind == EVENT_SPAWN && !actor && (actor = actor_for(recorded, event->actor)))
        actor->position = event->spawn.position;
    if (!actor)
        return;
    if (event->kind == EVENT_REMOVE)
        forget(recorded, actor);
    else if (event->kind == EVENT_ATTACK_STARTED &&
             event->attack.ticket == actor->next.order.ticket)
        start_swing(recorded, actor,
                    within_game_time(event->attack.time_ms ? event->attack.time_ms : now));
    else if (event->kind == EVENT_STUN || (event->kind == EVENT_ATTACK_ENDED &&
                                           event->attack.ticket == actor->swing.order.ticket))
        actor->swing.order.ticket = 0;
}

static void take_frame(struct recorded *recorded, struct frame frame)
{
    for (size_t i = 0; i < frame.events.count; i++)
        take_event(recorded, &frame.events.items[i], frame.time_ms);
    for (size_t i = 0; i < frame.ids.count && i < frame.x.count && i < frame.y.count; i++) {
        struct recorded_actor *actor = find(recorded, frame.ids.items[i]);
        struct vec2 position = {frame.x.items[i], frame.y.items[i]};
        if (actor && check_point(&(struct refusal){0}, "", position))
            actor->position = position;
    }
}

static void take_resumed_enemy(struct recorded *recorded, const struct resumed_enemy *known)
{
    take_event(recorded, known->spawn, 0);
    struct recorded_actor *enemy = find(recorded, known->spawn->actor);
    if (enemy && known->order)
        take_order(enemy, *known->order);
    if (enemy && known->last_swing) {
        enemy->swing.order.ticket = known->last_swing->ticket;
        enemy->swing_started_at = within_game_time(known->last_swing->started_ms);
        name_copy(enemy->swing.name, sizeof enemy->swing.name, known->last_swing->attack);
    }
    for (size_t i = 0; i < known->cooldowns.count; i++)
        start_cooldown(recorded, known->spawn->actor, known->cooldowns.items[i]);
}

static void take_open(struct recorded *recorded, const struct resume *resume)
{
    while (recorded->actors)
        forget(recorded, recorded->actors);
    for (size_t i = 0; resume && i < resume->players.count; i++) {
        const struct resumed_player *known = &resume->players.items[i];
        for (size_t n = 0; n < known->global_cooldowns.count; n++)
            start_cooldown(recorded, known->id, known->global_cooldowns.items[n]);
    }
    for (size_t i = 0; resume && i < resume->enemies.count; i++)
        if (resume->enemies.items[i].spawn)
            take_resumed_enemy(recorded, &resume->enemies.items[i]);
}

static void take_orders(struct recorded *recorded, const Pb__Orders *orders)
{
    struct recorded_actor *actor;
    for (size_t i = 0; i < orders->n_enemies; i++)
        if ((actor = find(recorded, orders->enemies[i]->id)))
            take_order(actor, decode_enemy_order(orders->enemies[i]));
    for (size_t i = 0; i < orders->n_players; i++)
        if ((actor = actor_for(recorded, orders->players[i]->id)))
            actor->capacities = decode_player_order(orders->players[i]);
    for (size_t i = 0; i < orders->n_turns; i++)
        if (orders->turns[i]->n_steps > 0 && (actor = find(recorded, orders->turns[i]->enemy)))
            actor->position = decode_point(orders->turns[i]->steps[orders->turns[i]->n_steps - 1]);
}

void recorded_take(struct recorded *recorded, const Pb__Exchange *exchange)
{
    arena_reset(&recorded->lists);
    const Pb__ClientMessage *request =
        decode_recorded(&recorded->message, &pb__client_message__descriptor, exchange->request);
    if (request && request->body_case == PB__CLIENT_MESSAGE__BODY_OPEN)
        take_open(recorded, decode_definition(&recorded->lists, request->open).resume);
    if (request && request->body_case == PB__CLIENT_MESSAGE__BODY_FRAME)
        take_frame(recorded, decode_frame(&recorded->lists, request->frame));
    recorded->out_of_memory |= recorded->message.failure || recorded->lists.failure;

    const Pb__ServerMessage *reply =
        decode_recorded(&recorded->message, &pb__server_message__descriptor, exchange->reply);
    if (reply && reply->body_case == PB__SERVER_MESSAGE__BODY_ORDERS)
        take_orders(recorded, reply->orders);
    recorded->out_of_memory |= recorded->message.failure != ARENA_FINE;
}

static void show_enemy(const struct recorded_actor *actor, const struct encounter_view *view,
                       struct enemy_view *enemy)
{
    enemy->position = actor->position;
    enemy->order = actor->order;
    enemy->order.id = actor->id;
    enemy->has_cover &=
        actor->order.directions.has_post && vec2_equal(enemy->cover, actor->order.directions.post);
    enemy->swing.attack = NULL;
    for (int i = 0; i < enemy->type->attack_count; i++) {
        const struct attack *attack = enemy->type->attacks[i];
        enemy->ready_at[i] = ready_at(actor, attack->name);
        if (actor->swing.order.ticket != 0 && name_compare(actor->swing.name, attack->name) == 0 &&
            enemy->health > 0 &&
            view->now - actor->swing_started_at <
                attack->duration_ms + view->stage->swing_timeout_ms)
            enemy->swing = (struct swing_view){attack, actor->swing_started_at};
    }
}

void recorded_show(const struct recorded *recorded, struct encounter_view *view)
{
    const struct recorded_actor *actor;
    for (size_t i = 0; i < view->enemy_count; i++)
        if ((actor = find(recorded, view->enemies[i].order.id)))
            show_enemy(actor, view, &view->enemies[i]);
    for (struct player_view *player = view->players; player < view->players + view->player_count;
         player++) {
        if (!(actor = find(recorded, player->order.id)))
            continue;
        player->order = actor->capacities;
        for (size_t i = 0; i < player->global_cooldowns.count; i++)
            player->global_cooldowns.items[i].ends_ms =
                ready_at(actor, player->global_cooldowns.items[i].attack);
    }
}

void recorded_free(struct recorded *recorded)
{
    take_open(recorded, NULL);
    arena_free(&recorded->message);
    arena_free(&recorded->lists);
}
