#include "service/codec/codec.h"

#include "engine/numbers.h"

/* Fills a LIST with `length` items, each of which is the last argument, an expression in `i`. */
#define DECODE_LIST(list, length, ...)                                                       \
    do {                                                                                     \
        (list).items = (length) ? arena_take(arena, (length) * sizeof *(list).items) : NULL; \
        (list).count = (list).items ? (length) : 0;                                          \
        for (size_t i = 0; i < (list).count; i++)                                            \
            (list).items[i] = (__VA_ARGS__);                                                 \
    } while (0)

/* Points `pointer` at a copy of the last argument, if the message `given` is there. */
#define DECODE_IF(given, pointer, type, ...)                           \
    do {                                                               \
        type *copy = (given) ? arena_take(arena, sizeof *copy) : NULL; \
        if (((pointer) = copy))                                        \
            *copy = (__VA_ARGS__);                                     \
    } while (0)

struct vec2 decode_point(const Pb__Point *point)
{
    return point ? (struct vec2){point->x, point->y} : (struct vec2){0};
}

struct map_source decode_map(const Pb__Map *map)
{
    if (map && map->source_case == PB__MAP__SOURCE_NAME)
        return (struct map_source){.kind = MAP_NAMED, .name = map->name};
    if (!map || map->source_case != PB__MAP__SOURCE_GRID)
        return (struct map_source){.kind = MAP_MISSING};
    const Pb__Grid *grid = map->grid;
    return (struct map_source){.kind = MAP_PACKED,
                               .width = grid->width,
                               .height = grid->height,
                               .cell_m = grid->cell_size,
                               .origin = decode_point(grid->origin),
                               .cells = grid->cells.data,
                               .cell_bytes = grid->cells.len};
}

static struct entrant decode_entrant(const Pb__Player *player)
{
    struct entrant entrant = {.id = player->id,
                              .name = player->name,
                              .has_standing = player->standing,
                              .max_health = player->max_health,
                              .radius_m = player->radius,
                              .field_of_view = player->field_of_view,
                              .dodge = player->dodge,
                              .party = player->party};
    if (player->standing)
        entrant.standing = (struct standing){player->standing->pinned, player->standing->skill};
    return entrant;
}

#define EVENT(KIND, ...) ((struct event){.kind = EVENT_##KIND, .actor = __VA_ARGS__})

static struct event decode_spawn(const Pb__Spawn *spawn)
{
    return EVENT(SPAWN, spawn->id,
                 .spawn = {spawn->type, {spawn->x, spawn->y}, spawn->height, spawn->level});
}

static struct event decode_ally(const Pb__Ally *ally)
{
    return EVENT(ALLY, ally->id, .player = ally->owner,
                 .ally = {ally->max_health, ally->radius, ally->dodge});
}

static struct event decode_request(const Pb__Request *request)
{
    return EVENT(REQUEST, request->enemy, .player = request->target, .request = (int)request->kind);
}

static struct event decode_cell(const Pb__CellChanged *cell)
{
    return EVENT(CELL_CHANGED, 0, .cell = {{cell->x, cell->y}, (int)cell->ground});
}

static struct event decode_event(const Pb__Event *event)
{
    switch (event->kind_case) {
    case PB__EVENT__KIND_JOIN:
        return EVENT(JOIN, event->join->id, .join = decode_entrant(event->join));
    case PB__EVENT__KIND_SPAWN:
        return decode_spawn(event->spawn);
    case PB__EVENT__KIND_REMOVE:
        return EVENT(REMOVE, event->remove->id);
    case PB__EVENT__KIND_REQUEST:
        return decode_request(event->request);
    case PB__EVENT__KIND_ATTACK_STARTED:
        return EVENT(ATTACK_STARTED, event->attack_started->enemy,
                     .attack = {.ticket = event->attack_started->ticket,
                                .time_ms = event->attack_started->time_ms});
    case PB__EVENT__KIND_ATTACK_ENDED:
        return EVENT(ATTACK_ENDED, event->attack_ended->enemy,
                     .attack.ticket = event->attack_ended->ticket);
    case PB__EVENT__KIND_DAMAGE:
        return EVENT(DAMAGE, event->damage->enemy, .player = event->damage->player,
                     .damage = event->damage->amount);
    case PB__EVENT__KIND_STUN:
        return EVENT(STUN, event->stun->enemy, .duration_ms = event->stun->duration_ms);
    case PB__EVENT__KIND_TAUNT:
        return EVENT(TAUNT, event->taunt->enemy, .player = event->taunt->player,
                     .duration_ms = event->taunt->duration_ms);
    case PB__EVENT__KIND_SLOT_BLOCKED:
        return EVENT(SLOT_BLOCKED, event->slot_blocked->enemy,
                     .blocked = {event->slot_blocked->ring, event->slot_blocked->slot});
    case PB__EVENT__KIND_UNREACHABLE:
        return EVENT(UNREACHABLE, event->unreachable->enemy, .player = event->unreachable->player,
                     .duration_ms = event->unreachable->duration_ms);
    case PB__EVENT__KIND_CELL_CHANGED:
        return decode_cell(event->cell_changed);
    case PB__EVENT__KIND_TAKE_TURN:
        return EVENT(TAKE_TURN, event->take_turn->enemy);
    case PB__EVENT__KIND_ALLY:
        return decode_ally(event->ally);
    case PB__EVENT__KIND_ATTACK_ENABLED:
        return EVENT(ATTACK_ENABLED, event->attack_enabled->enemy,
                     .attack = {.name = event->attack_enabled->attack,
                                .enabled = event->attack_enabled->enabled});
    case PB__EVENT__KIND_ATTACK_DECLINED:
        return EVENT(ATTACK_DECLINED, event->attack_declined->enemy,
                     .attack = {.ticket = event->attack_declined->ticket,
                                .pause_ms = event->attack_declined->duration_ms});
    case PB__EVENT__KIND_ATTACK_REPORTED:
        return EVENT(ATTACK_REPORTED, event->attack_reported->enemy,
                     .player = event->attack_reported->target,
                     .attack = {.name = event->attack_reported->attack,
                                .time_ms = event->attack_reported->time_ms});
    case PB__EVENT__KIND_THREAT:
        return EVENT(THREAT, event->threat->enemy, .player = event->threat->player,
                     .threat = {event->threat->factor, event->threat->amount});
    default:
        return EVENT(UNKNOWN, 0);
    }
}

struct frame decode_frame(struct arena *arena, const Pb__Frame *given)
{
    struct frame frame = {
        .number = given->number,
        .orders_applied = given->orders_applied,
        .time_ms = given->time_ms,
        .interim = given->interim,
        .ids = {given->ids, given->n_ids},
        .x = {given->x, given->n_x},
        .y = {given->y, given->n_y},
        .height = {given->height, given->n_height},
        .facing = {given->facing, given->n_facing},
        .health = {given->health, given->n_health},
    };
    DECODE_LIST(frame.events, given->n_events, decode_event(given->events[i]));
    return frame;
}

static struct directions decode_directions(const Pb__EnemyOrder *given)
{
    const Pb__Brain *brain = given->brain ? given->brain : &(Pb__Brain)PB__BRAIN__INIT;
    struct directions directions = {
        .has_post = given->post,
        .halt = given->halt,
        .post = decode_point(given->post),
        .route_length = min_int((int)given->n_route, MAX_WAYPOINTS),
        .state = (enum brain_state)brain->state,
        .modifiers = {brain->damage_factor, brain->armour_factor, brain->healing},
        .victim = brain->victim,
    };
    for (int i = 0; i < directions.route_length; i++)
        directions.route[i] = decode_point(given->route[i]);
    return directions;
}

/* A value that does not fit a ONE_BYTE enum must not wrap round to one that does. */
static uint8_t as_byte(unsigned value)
{
    return value < UINT8_MAX ? (uint8_t)value : UINT8_MAX;
}

struct enemy_order decode_enemy_order(const Pb__EnemyOrder *given)
{
    const Pb__Ticket *ticket = given->ticket;
    struct enemy_order order = {
        .id = given->id,
        .target = given->target,
        .stop = given->stop,
        .role = as_byte(given->role),
        .reason = as_byte(given->reason),
        .pace = as_byte(given->pace),
        .arrival_m = given->arrival_radius,
        .since = given->since_ms,
        .ring = given->ring,
        .slot = given->slot,
        .position = {given->x, given->y},
        .threshold = (int)given->threshold,
        .grid_weight = (int)given->grid_weight,
        .in_line = (int)given->in_line,
        .has_directions = true,
        .directions = decode_directions(given),
    };
    order.detour =
        given->detour ? (struct vec2){given->detour->x, given->detour->y} : order.position;
    if (ticket)
        order.attack = (struct attack_order){
            ticket->id,         ticket->attack, ticket->not_before_ms, ticket->global_cooldown_ms,
            ticket->warning_ms, NULL,           ticket->damage,        ticket->beneficiary};
    return order;
}

struct player_order decode_player_order(const Pb__PlayerOrder *order)
{
    return (struct player_order){order->id,
                                 {(int)order->grid_capacity, (int)order->attack_capacity},
                                 {order->grid_free, order->attack_free},
                                 {(int)order->grid_draining, (int)order->attack_draining},
                                 order->tempo,
                                 order->intensity};
}

static struct cooldown decode_cooldown(const Pb__Cooldown *cooldown)
{
    return (struct cooldown){cooldown->attack, cooldown->ends_ms};
}

static struct resumed_player decode_resumed_player(struct arena *arena,
                                                   const Pb__PlayerMemory *given)
{
    struct resumed_player player = {.id = given->id,
                                    .damage_taken = given->damage_taken,
                                    .grid_total = given->grid_total,
                                    .attack_total = given->attack_total,
                                    .tempo_total = given->tempo_total,
                                    .counted_ms = given->counted_ms};
    DECODE_IF(given->order, player.order, struct player_order, decode_player_order(given->order));
    DECODE_LIST(player.global_cooldowns, given->n_global_cooldowns,
                decode_cooldown(given->global_cooldowns[i]));
    DECODE_LIST(player.lingering, given->n_lingering,
                (struct lingering){given->lingering[i]->weight, given->lingering[i]->ends_ms});
    return player;
}

static struct resumed_enemy decode_resumed_enemy(struct arena *arena, const Pb__EnemyMemory *given)
{
    struct resumed_enemy enemy = {.stunned_until_ms = given->stunned_until_ms};
    const Pb__Swing *swing = given->last_swing;
    DECODE_IF(given->spawn, enemy.spawn, struct event, decode_spawn(given->spawn));
    DECODE_IF(given->request, enemy.request, struct event, decode_request(given->request));
    DECODE_IF(given->order, enemy.order, struct enemy_order, decode_enemy_order(given->order));
    DECODE_IF(swing, enemy.last_swing, struct resumed_swing,
              (struct resumed_swing){swing->attack, swing->target, swing->ticket, swing->started_ms,
                                     swing->reported});
    DECODE_LIST(enemy.cooldowns, given->n_cooldowns, decode_cooldown(given->cooldowns[i]));
    return enemy;
}

static struct resume decode_resume(struct arena *arena, const Pb__Resume *given)
{
    struct resume resume = {.time_ms = given->time_ms,
                            .duration_ms = given->duration_ms,
                            .last_ticket = given->last_ticket,
                            .departed = given->departed};
    Pb__Memory *const *memories = given->memories;
    DECODE_LIST(resume.cells, given->n_cells, decode_cell(given->cells[i]));
    DECODE_LIST(resume.allies, given->n_allies, decode_ally(given->allies[i]));
    DECODE_LIST(resume.players, given->n_players, decode_resumed_player(arena, given->players[i]));
    DECODE_LIST(resume.enemies, given->n_enemies, decode_resumed_enemy(arena, given->enemies[i]));
    DECODE_LIST(resume.memories, given->n_memories,
                (struct memory){memories[i]->actor, memories[i]->blob.data, memories[i]->blob.len});
    return resume;
}

struct definition decode_definition(struct arena *arena, const Pb__Open *open)
{
    struct definition definition = {.stage = open->stage,
                                    .policy = open->policy,
                                    .fixed = open->fixed,
                                    .turn_based = open->turn_based,
                                    .continuous = open->continuous,
                                    .target = open->target,
                                    .revision = open->revision < NEWEST_REVISION ? open->revision
                                                                                 : NEWEST_REVISION,
                                    .seed = open->seed};
    DECODE_IF(open->map, definition.map, struct map_source, decode_map(open->map));
    DECODE_IF(open->resume, definition.resume, struct resume, decode_resume(arena, open->resume));
    DECODE_LIST(definition.players, open->n_players, decode_entrant(open->players[i]));
    return definition;
}

struct ending decode_ending(struct arena *arena, const Pb__Close *close)
{
    struct ending ending = {.outcome = (enum outcome)close->outcome};
    Pb__PlayerDifficulty *const *given = close->difficulties;
    DECODE_LIST(ending.difficulties, close->n_difficulties,
                (struct stated_difficulty){given[i]->player, given[i]->difficulty});
    DECODE_LIST(ending.detailed, close->n_details, close->details[i]->player);
    return ending;
}
