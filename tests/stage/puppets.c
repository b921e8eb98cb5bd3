/* C leaves the order of a call's arguments and of an initializer's values open, so each random draw
 * has a statement of its own. */
#include <assert.h>

#include "stage/puppet_link.h"
#include "stage/rooms.h"

#define FRAME_MS 33
#define FRAMES_PER_DOOR 150
#define PLAYER_STRIDE_M 0.15F
#define ENEMY_STRIDE_M 0.17F

static struct event *add_event(struct fight *fight, Pb__Event__KindCase kind)
{
    struct event *added = &fight->events[fight->event_count++];
    pb__event__init(&added->event);
    added->event.kind_case = kind;
    added->event.join = &added->join; /* both are unions, so this serves every kind */
    return added;
}

static float draw(struct fight *fight, double least, double most)
{
    return (float)random_between(&fight->random, least, most);
}

static struct vec2 position_of(const struct fight *fight, uint32_t i)
{
    return (struct vec2){fight->x[i], fight->y[i]};
}

static void join(struct fight *fight, uint32_t id)
{
    struct puppet *puppet = &fight->puppets[id - 1];
    puppet->radius_m = draw(fight, 0.3, 0.7);
    puppet->field_of_view = draw(fight, 1, 4);
    add_event(fight, PB__EVENT__KIND_JOIN)->join = describe_player(fight, id);
}

static void request(struct fight *fight, uint32_t enemy, Pb__RequestKind kind, uint32_t target)
{
    Pb__Request *request = &fight->puppets[enemy - 1].request;
    pb__request__init(request);
    request->enemy = enemy;
    request->kind = kind;
    request->target = target;
    add_event(fight, PB__EVENT__KIND_REQUEST)->request = *request;
}

static void taunt(struct fight *fight, uint32_t enemy, uint32_t player, uint32_t duration_ms)
{
    Pb__Taunt *taunt = &add_event(fight, PB__EVENT__KIND_TAUNT)->taunt;
    pb__taunt__init(taunt);
    taunt->enemy = enemy;
    taunt->player = player;
    taunt->duration_ms = duration_ms;
}

static void spawn(struct fight *fight, uint32_t id)
{
    fight->puppets[id - 1] = (struct puppet){.home = position_of(fight, id - 1), .stays = true};
    add_event(fight, PB__EVENT__KIND_SPAWN)->spawn = describe_spawn(fight, id);
    if (!fight->script->rooms)
        request(fight, id, PB__REQUEST_KIND__REQUEST_KIND_ATTACK, 0);
}

static void put(struct fight *fight, uint32_t i, struct vec2 position)
{
    fight->x[i] = position.x;
    fight->y[i] = position.y;
}

static void stride(struct fight *fight, uint32_t i, struct vec2 goal, float stride_m)
{
    struct vec2 way = vec2_sub(goal, position_of(fight, i));
    if (vec2_length(way) > stride_m)
        way = vec2_scale(way, stride_m / vec2_length(way));
    put(fight, i, vec2_add(position_of(fight, i), way));
}

static struct vec2 starting_point(struct fight *fight)
{
    float spread_m = fight->script->spread_m;
    if (fight->script->rooms)
        return rooms_floor_near(fight->script->rooms, &fight->random, (struct vec2){0, 0},
                                spread_m);
    float x = draw(fight, -spread_m, spread_m);
    return (struct vec2){x, draw(fight, -spread_m, spread_m)};
}

static void enter_actors(struct fight *fight)
{
    for (uint32_t i = 0; i < fight->actors; i++) {
        fight->ids[i] = i + 1;
        put(fight, i, starting_point(fight));
        fight->health[i] = 100;
        if (i < fight->script->players)
            join(fight, i + 1);
        else
            spawn(fight, i + 1);
    }
}

static void harass(struct fight *fight, uint32_t player)
{
    uint32_t enemy =
        fight->script->players + 1 + random_below(&fight->random, fight->script->enemies);
    uint32_t roll = random_below(&fight->random, 60);
    if (roll == 0) {
        Pb__Stun *stun = &add_event(fight, PB__EVENT__KIND_STUN)->stun;
        pb__stun__init(stun);
        stun->enemy = enemy;
        stun->duration_ms = 700;
        fight->puppets[enemy - 1].stunned_until = fight->now + stun->duration_ms;
    } else if (roll == 1) {
        taunt(fight, enemy, player, 2000);
    } else if (roll == 2) {
        Pb__Damage *damage = &add_event(fight, PB__EVENT__KIND_DAMAGE)->damage;
        pb__damage__init(damage);
        damage->enemy = enemy;
        damage->player = player;
        damage->amount = draw(fight, 1, 5);
    }
}

static void remove_actor(struct fight *fight, uint32_t id)
{
    Pb__Remove *remove = &add_event(fight, PB__EVENT__KIND_REMOVE)->remove;
    pb__remove__init(remove);
    remove->id = id;
}

static void block_slot(struct fight *fight, uint32_t enemy)
{
    Pb__SlotBlocked *blocked = &add_event(fight, PB__EVENT__KIND_SLOT_BLOCKED)->slot_blocked;
    pb__slot_blocked__init(blocked);
    blocked->enemy = enemy;
    blocked->ring = fight->puppets[enemy - 1].ring;
    blocked->slot = fight->puppets[enemy - 1].slot;
}

static void cut_off(struct fight *fight, uint32_t enemy, uint32_t player)
{
    Pb__Unreachable *unreachable = &add_event(fight, PB__EVENT__KIND_UNREACHABLE)->unreachable;
    pb__unreachable__init(unreachable);
    unreachable->enemy = enemy;
    unreachable->player = player;
    unreachable->duration_ms = 1500;
}

static void cause_rare_event(struct fight *fight)
{
    const struct script *script = fight->script;
    uint32_t player = 1 + random_below(&fight->random, script->players);
    uint32_t enemy = script->players + 1 + random_below(&fight->random, script->enemies);
    uint32_t roll = random_below(&fight->random, 120);
    if (roll < 4) {
        request(fight, enemy, (Pb__RequestKind)roll, enemy % 2 ? player : 0);
    } else if (roll == 4 && fight->puppets[enemy - 1].ring > 0) {
        block_slot(fight, enemy);
    } else if (roll == 5) {
        cut_off(fight, enemy, player);
    } else if (roll == 6) {
        fight->health[enemy - 1] = fight->health[enemy - 1] > 0 ? 0 : 100;
    } else if (roll == 7) {
        remove_actor(fight, enemy);
        spawn(fight, enemy);
    } else if (roll == 8 && enemy % 4 == 0) {
        remove_actor(fight, player);
        join(fight, player);
    }
}

/* Beyond any leash, pursuit ring or map, for the third quarter of the fight. */
static void run_off_and_back(struct fight *fight, uint32_t number)
{
    uint32_t quarter = fight->script->frames / 4;
    for (uint32_t i = 0; i < fight->script->players; i++)
        fight->x[i] += 70.0F * (float)((number == 2 * quarter) - (number == 3 * quarter));
}

static void run_through_rooms(struct fight *fight, uint32_t i)
{
    const struct grid *rooms = fight->script->rooms;
    struct search *way = &fight->puppets[i].way;
    struct vec2 position = position_of(fight, i);
    struct cell cell = grid_cell_at(rooms, position);
    if (!grid_has(rooms, cell))
        return;
    if (way->grid && search_has_settled(way, cell) && !search_is_root(way, cell)) {
        stride(fight, i, grid_centre(rooms, search_step_back(way, cell)), PLAYER_STRIDE_M);
        return;
    }
    int budget = 20 * ROOM_SIDE * ROOM_SIDE;
    struct vec2 goal = rooms_floor_near(rooms, &fight->random, position, ROOM_SIDE);
    search_start(way, rooms, grid_cell_at(rooms, goal));
    search_reach(way, cell, &budget);
}

static void wander(struct fight *fight, uint32_t i)
{
    fight->facing[i] += draw(fight, -0.2, 0.4);
    stride(fight, i, vec2_add(position_of(fight, i), vec2_heading(fight->facing[i])),
           PLAYER_STRIDE_M);
}

static void move_player(struct fight *fight, uint32_t i)
{
    if (fight->script->rooms)
        run_through_rooms(fight, i);
    else
        wander(fight, i);
    if (random_below(&fight->random, 100) == 0)
        fight->health[i] = draw(fight, -10, 100);
    harass(fight, i + 1);
}

static void begin_swing(struct fight *fight, uint32_t i)
{
    struct puppet *puppet = &fight->puppets[i];
    Pb__AttackStarted *started = &add_event(fight, PB__EVENT__KIND_ATTACK_STARTED)->attack_started;
    pb__attack_started__init(started);
    started->enemy = i + 1;
    started->ticket = puppet->ticket.id;
    puppet->swing = puppet->ticket;
    puppet->swing_started_at = fight->now;
    puppet->swing_ends_at = fight->now + puppet->swing.duration_ms;
    fight->review.swings++;
}

static void end_swing(struct fight *fight, uint32_t i)
{
    Pb__AttackEnded *ended = &add_event(fight, PB__EVENT__KIND_ATTACK_ENDED)->attack_ended;
    pb__attack_ended__init(ended);
    ended->enemy = i + 1;
    ended->ticket = fight->puppets[i].swing.id;
    fight->puppets[i].swing_ends_at = 0;
}

static void follow_directions(struct fight *fight, uint32_t i)
{
    const struct puppet *puppet = &fight->puppets[i];
    if (puppet->stays)
        return;
    struct vec2 goal = puppet->post;
    if (puppet->route.count > 0)
        goal = puppet->route.points[0];
    else if (!puppet->has_post)
        goal = vec2_add(position_of(fight, puppet->target - 1), puppet->offset);
    stride(fight, i, goal, ENEMY_STRIDE_M);
}

static void move_enemy(struct fight *fight, uint32_t i)
{
    const struct puppet *puppet = &fight->puppets[i];
    game_ms lag_ms =
        fight->script->eventful && i % 6 == 0 ? 3500 : 0; /* tickets and swings lapse */
    if (puppet->swing_ends_at != 0) {
        if (fight->now >= puppet->swing_ends_at + lag_ms)
            end_swing(fight, i);
    } else if (puppet->ticket.id > puppet->swing.id &&
               fight->now >= puppet->ticket.not_before + lag_ms) {
        begin_swing(fight, i);
    } else if (puppet->role == PB__ROLE__ROLE_RETURN) {
        stride(fight, i, puppet->offset, ENEMY_STRIDE_M);
    } else if (fight->script->rooms) {
        follow_directions(fight, i);
    } else if (puppet->target != 0) {
        fight->x[i] += (fight->x[puppet->target - 1] + puppet->offset.x - fight->x[i]) / 10;
        fight->y[i] += (fight->y[puppet->target - 1] + puppet->offset.y - fight->y[i]) / 10;
    }
}

/* A wound comes about once in 10 s to one that is fighting, and is never fatal. */
static void wound_and_heal(struct fight *fight, uint32_t i)
{
    const struct puppet *puppet = &fight->puppets[i];
    bool fights = puppet->state > PB__BRAIN_STATE__BRAIN_STATE_READINESS && puppet->healing == 0;
    if (fights && random_below(&fight->random, 300) == 0)
        fight->health[i] = draw(fight, 10, fight->health[i]);
    fight->health[i] = fminf(fight->health[i] + puppet->healing * 100 * FRAME_MS / 1000, 100);
}

/* A cell near the first player shuts, and next time opens again. */
static void work_door(struct fight *fight)
{
    if (!fight->door_shut)
        fight->door = rooms_floor_near(fight->script->rooms, &fight->random, position_of(fight, 0),
                                       ROOM_SIDE);
    fight->door_shut = !fight->door_shut;
    Pb__CellChanged *changed = &add_event(fight, PB__EVENT__KIND_CELL_CHANGED)->cell_changed;
    pb__cell_changed__init(changed);
    changed->x = fight->door.x;
    changed->y = fight->door.y;
    changed->ground = fight->door_shut ? PB__GROUND__GROUND_WALL : PB__GROUND__GROUND_FLOOR;
}

static void ask_for_turn(struct fight *fight, uint32_t enemy)
{
    Pb__TakeTurn *turn = &add_event(fight, PB__EVENT__KIND_TAKE_TURN)->take_turn;
    pb__take_turn__init(turn);
    turn->enemy = enemy;
}

static void play_frame(struct fight *fight, uint32_t number)
{
    const struct script *script = fight->script;
    const uint32_t players = script->players;
    assert(players > 0);
    send_frame(fight, number);
    if (script->resume_every && number % script->resume_every == 0)
        resume_fight(fight);
    if (script->new_rules && number == script->frames / 2)
        reload_rules(fight->service, script->new_rules);
    fight->now += FRAME_MS;
    if (script->eventful)
        cause_rare_event(fight);
    if (script->eventful)
        run_off_and_back(fight, number);
    for (uint32_t i = 0; i < script->players; i++)
        move_player(fight, i);
    for (uint32_t i = script->players; i < fight->actors; i++) {
        fight->review.state_frames[fight->puppets[i].state]++;
        if (script->hunted && fight->puppets[i].state == PB__BRAIN_STATE__BRAIN_STATE_READINESS)
            taunt(fight, i + 1, 1 + i % players, 1000);
        if (!script->turn_based)
            move_enemy(fight, i);
        if (script->rooms)
            wound_and_heal(fight, i);
    }
    if (script->turn_based)
        ask_for_turn(fight, script->players + 1 + number % script->enemies);
    if (script->rooms && number % FRAMES_PER_DOOR == 0 &&
        grid_has(script->rooms, grid_cell_at(script->rooms, position_of(fight, 0))))
        work_door(fight);
}

struct review play_script(struct service *service, const struct script *script)
{
    struct fight fight = {.script = script,
                          .service = service,
                          .actors = script->players + script->enemies,
                          .random = {script->seed}};
    if (script->players == 0 || script->enemies == 0 || fight.actors > MOST_ACTORS)
        fail("the cast is too small or too large");
    open_fight(&fight, NULL);
    enter_actors(&fight);
    for (uint32_t number = 1; number <= script->frames; number++)
        play_frame(&fight, number);
    connection_drop(fight.connection);
    for (uint32_t i = 0; i < script->players; i++)
        search_free(&fight.puppets[i].way);
    return fight.review;
}
