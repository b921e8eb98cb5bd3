/* Writes all that we know of an encounter as an Open. Each part is NULL when memory ran out, which
 * the arena remembers. */
#include <string.h>

#include "fight/encounter.h"
#include "fight/events.h"
#include "fight/map.h"

static size_t describe_cooldowns(rm_encounter *fight, const struct tally *tally,
                                 Pb__Cooldown ***list)
{
    struct arena *arena = &fight->client->encoding;
    size_t count = 0;
    *list = arena_take(arena, tally->count * sizeof(Pb__Cooldown *));
    for (size_t i = 0; *list && i < tally->count; i++) {
        Pb__Cooldown *cooldown =
            tally->entries[i].value > fight->now_ms ? NEW(arena, cooldown) : NULL;
        if (!cooldown)
            continue;
        cooldown->attack = to_send(tally->entries[i].name);
        cooldown->ends_ms = tally->entries[i].value;
        (*list)[count++] = cooldown;
    }
    return count;
}

static size_t describe_lingering(rm_encounter *fight, const struct buffer *given,
                                 Pb__Lingering ***list)
{
    struct arena *arena = &fight->client->encoding;
    const struct lingering *items = ITEMS(given);
    size_t count = 0;
    *list = arena_take(arena, ITEM_COUNT(given, *items) * sizeof(Pb__Lingering *));
    for (size_t i = 0; *list && i < ITEM_COUNT(given, *items); i++) {
        Pb__Lingering *lingering = items[i].ends_ms > fight->now_ms ? NEW(arena, lingering) : NULL;
        if (!lingering)
            continue;
        lingering->weight = (uint32_t)items[i].weight;
        lingering->ends_ms = items[i].ends_ms;
        (*list)[count++] = lingering;
    }
    return count;
}

static Pb__PlayerMemory *remember_player(rm_encounter *fight, const struct actor *actor)
{
    struct arena *arena = &fight->client->encoding;
    const struct player *player = &actor->player;
    Pb__PlayerMemory *memory = NEW(arena, player_memory);
    if (!memory)
        return NULL;
    memory->id = actor->id;
    memory->damage_taken = player->earlier_damage + player->damage_taken;
    memory->grid_total = player->grid_total;
    memory->attack_total = player->attack_total;
    memory->tempo_total = player->tempo_total;
    memory->counted_ms = player->counted_ms;
    memory->n_global_cooldowns =
        describe_cooldowns(fight, &actor->cooldowns, &memory->global_cooldowns);
    memory->n_lingering = describe_lingering(fight, &player->lingering, &memory->lingering);
    memory->order = player->capacity.grid > 0 ? NEW(arena, player_order) : NULL;
    if (memory->order) {
        memory->order->grid_capacity = (uint32_t)player->capacity.grid;
        memory->order->attack_capacity = (uint32_t)player->capacity.attack;
        memory->order->grid_draining = player->grid_draining;
        memory->order->attack_draining = player->attack_draining;
    }
    return memory;
}

static Pb__EnemyOrder *remember_order(struct arena *arena, const struct enemy *enemy)
{
    Pb__EnemyOrder *order = NEW(arena, enemy_order);
    if (!order)
        return NULL;
    order->role = (Pb__Role)enemy->order.role;
    order->since_ms = enemy->order.since_ms;
    order->target = enemy->order.target;
    order->ring = enemy->order.ring;
    order->slot = enemy->order.slot;
    order->halt = enemy->halted;
    order->post = enemy->has_post ? NEW(arena, point) : NULL;
    if (order->post) {
        order->post->x = enemy->post.x;
        order->post->y = enemy->post.y;
    }
    order->brain = enemy->order.brain != RM_BRAIN_NONE ? NEW(arena, brain) : NULL;
    if (order->brain)
        order->brain->state = (Pb__BrainState)enemy->order.brain;
    order->ticket = enemy->next.id > enemy->unwanted_ticket ? NEW(arena, ticket) : NULL;
    if (order->ticket) {
        order->ticket->id = enemy->next.id;
        order->ticket->attack = to_send(enemy->next.name);
        order->ticket->not_before_ms = enemy->next.attack.not_before_ms;
        order->ticket->global_cooldown_ms = enemy->next.attack.global_cooldown_ms;
        order->ticket->warning_ms = enemy->next.attack.warning_ms;
        order->ticket->aims_at = (Pb__Aim)enemy->next.attack.aims_at;
        if (enemy->next.attack.aims_at != RM_AIM_FOE)
            order->ticket->beneficiary = enemy->next.attack.target;
    }
    return order;
}

static Pb__Swing *remember_swing(rm_encounter *fight, const struct enemy *enemy)
{
    bool reported = enemy->swing.id == REPORTED_SWING;
    if (enemy->swing.id == 0 || (reported && !daemon_knows(fight->client->link, ADDED_REPORTING)))
        return NULL;
    Pb__Swing *swing = NEW(&fight->client->encoding, swing);
    if (!swing)
        return NULL;
    swing->attack = to_send(enemy->swing.name);
    swing->reported = reported;
    swing->target = player_on_wire(fight, enemy->swing.attack.target);
    swing->started_ms = enemy->swing_started_ms;
    swing->ticket = enemy->swinging ? enemy->swing.id : 0;
    return swing;
}

static Pb__EnemyMemory *remember_enemy(rm_encounter *fight, const struct actor *actor)
{
    struct arena *arena = &fight->client->encoding;
    Pb__EnemyMemory *memory = NEW(arena, enemy_memory);
    if (!memory || !(memory->spawn = NEW(arena, spawn)) || !(memory->request = NEW(arena, request)))
        return NULL;
    describe_spawn(fight->client, memory->spawn, actor);
    describe_request(fight, memory->request, actor);
    memory->order = remember_order(arena, &actor->enemy);
    memory->last_swing = remember_swing(fight, &actor->enemy);
    memory->n_cooldowns = describe_cooldowns(fight, &actor->cooldowns, &memory->cooldowns);
    memory->stunned_until_ms = actor->enemy.stunned_until_ms;
    return memory;
}

static void list_memory(struct arena *arena, Pb__Resume *resume, rm_id id,
                        const struct buffer *blob)
{
    Pb__Memory *memory = resume->memories && buffer_length(blob) > 0 ? NEW(arena, memory) : NULL;
    if (!memory)
        return;
    memory->actor = id;
    memory->blob = (ProtobufCBinaryData){buffer_length(blob), buffer_front(blob)};
    resume->memories[resume->n_memories++] = memory;
}

static void list_actor(rm_encounter *fight, Pb__Open *open, const struct actor *actor)
{
    Pb__Resume *resume = open->resume;
    if (is_ally(actor) && !daemon_knows(fight->client->link, ADDED_ALLIES))
        return;
    list_memory(&fight->client->encoding, resume, actor->id, &actor->memory);
    if (!actor->is_player) {
        resume->enemies[resume->n_enemies++] = remember_enemy(fight, actor);
        return;
    }
    if (is_ally(actor)) {
        Pb__Ally *ally = NEW(&fight->client->encoding, ally);
        if (ally)
            describe_ally(ally, actor);
        resume->allies[resume->n_allies++] = ally;
        return;
    }
    Pb__Player *player = NEW(&fight->client->encoding, player);
    if (player)
        describe_player(fight->client, &fight->client->encoding, player, actor);
    open->players[open->n_players++] = player;
    resume->players[resume->n_players++] = remember_player(fight, actor);
}

/* The fight's own cells keep their water for a newer daemon. */
static Pb__Map *describe_map(rm_encounter *fight)
{
    rm_client *client = fight->client;
    Pb__Map *map = map_to_message(&client->encoding, fight->map);
    if (!map || map->source_case != PB__MAP__SOURCE_GRID || !client->link->is_older)
        return map;
    ProtobufCBinaryData *cells = &map->grid->cells;
    uint8_t *copy = arena_take(&client->encoding, cells->len);
    if (!copy)
        return NULL;
    cells->data = memcpy(copy, cells->data, cells->len);
    replace_water(client->link, *cells);
    return map;
}

static bool send_what_fits(rm_encounter *fight, Pb__Open *open)
{
    struct link *link = fight->client->link;
    const Pb__ClientMessage message = REQUEST(fight->wire_id * 2, OPEN, open, open);
    size_t size = link_send(link, &message);
    if (size == 0) {
        open->resume->n_memories = 0;
        size = link_send(link, &message);
    }
    if (size == 0 && link->state == LINK_UP) {
        Pb__Error error = PB__ERROR__INIT;
        error.code = PB__ERROR_CODE__ERROR_CODE_FULL;
        error.message = to_send("the encounter has grown too large for a message to a daemon");
        refuse_encounter(fight, &error);
    }
    count_while_opening(fight, size);
    return size > 0;
}

bool send_open(rm_encounter *fight)
{
    struct arena *arena = &fight->client->encoding;
    arena_reset(arena);

    Pb__PlayerMemory *memories[MAX_PLAYERS];
    Pb__Ally *allies[MAX_ALLIES];
    Pb__Resume resume = PB__RESUME__INIT;
    resume.time_ms = fight->now_ms;
    resume.duration_ms = fight->duration_ms;
    resume.last_ticket = fight->last_ticket;
    resume.departed = describe_departed(fight);
    resume.previous = fight->asked_to_resume;
    resume.players = memories;
    resume.allies = allies;
    resume.enemies = arena_take(arena, fight->actor_count * sizeof(Pb__EnemyMemory *));
    resume.memories = arena_take(arena, (fight->actor_count + 1) * sizeof(Pb__Memory *));
    list_memory(arena, &resume, 0, &fight->memory);

    Pb__Player *players[MAX_PLAYERS];
    Pb__Open open = PB__OPEN__INIT;
    open.encounter = fight->wire_id;
    open.stage = fight->stage;
    open.policy = fight->policy;
    open.fixed = fight->fixed;
    open.players = players;
    open.resume = &resume;
    open.seed = fight->seed;
    open.turn_based = fight->turn_based;
    open.revision = REVISION;
    if (fight->target > 0 && daemon_knows(fight->client->link, ADDED_STEERING))
        open.target = fight->target;
    open.continuous = fight->continuous && daemon_knows(fight->client->link, ADDED_CONTINUOUS);
    if (fight->map) {
        open.map = describe_map(fight);
        resume.n_cells = describe_changes(fight->client, fight->map, &resume.cells);
    }
    for (size_t i = 0; resume.enemies && i < fight->actor_count; i++)
        if (!fight->actors[i]->refused)
            list_actor(fight, &open, fight->actors[i]);

    if (arena->failure == ARENA_FINE)
        return send_what_fits(fight, &open);
    unlink_encounter(fight);
    return false;
}
