/* What the puppet game knows of its fight, as the messages that open it again. */
#include "stage/puppet_link.h"
#include "wire/arena.h"

Pb__Player describe_player(const struct fight *fight, uint32_t id)
{
    Pb__Player player = PB__PLAYER__INIT;
    player.id = id;
    player.max_health = 100;
    player.radius = fight->puppets[id - 1].radius_m;
    player.field_of_view = fight->puppets[id - 1].field_of_view;
    return player;
}

Pb__Spawn describe_spawn(const struct fight *fight, uint32_t id)
{
    Pb__Spawn spawn = PB__SPAWN__INIT;
    spawn.id = id;
    spawn.type = to_send(fight->script->types[id % fight->script->type_count]);
    spawn.x = fight->puppets[id - 1].home.x;
    spawn.y = fight->puppets[id - 1].home.y;
    return spawn;
}

static void *must(void *taken)
{
    if (!taken)
        fail("out of memory");
    return taken;
}

#define NEW(type) must(arena_message(arena, &pb__##type##__descriptor))
#define LIST(count) must(arena_take(arena, (count) * sizeof(void *)))

static Pb__Cooldown *cooldown_of(struct arena *arena, struct puppet *puppet, uint32_t length_ms)
{
    Pb__Cooldown *cooldown = NEW(cooldown);
    cooldown->attack = puppet->swing.attack;
    cooldown->ends_ms = puppet->swing_started_at + length_ms;
    return cooldown;
}

static Pb__PlayerMemory *remember_player(struct arena *arena, struct fight *fight, uint32_t id)
{
    Pb__PlayerMemory *memory = NEW(player_memory);
    memory->id = id;
    memory->order = &fight->puppets[id - 1].capacities;
    memory->global_cooldowns = LIST(fight->actors);
    for (struct puppet *enemy = fight->puppets; enemy < fight->puppets + fight->actors; enemy++)
        if (enemy->swing.target == id && enemy->swing.global_cooldown_ms > 0)
            memory->global_cooldowns[memory->n_global_cooldowns++] =
                cooldown_of(arena, enemy, enemy->swing.global_cooldown_ms);
    return memory;
}

static Pb__EnemyOrder *remember_order(struct arena *arena, struct puppet *puppet)
{
    Pb__EnemyOrder *order = NEW(enemy_order);
    order->role = puppet->role;
    order->since_ms = puppet->since;
    order->target = puppet->target;
    order->ring = puppet->ring;
    order->slot = puppet->slot;
    order->brain = NEW(brain);
    order->brain->state = puppet->state;
    if (puppet->ticket.id <= puppet->swing.id)
        return order;
    order->ticket = NEW(ticket);
    order->ticket->id = puppet->ticket.id;
    order->ticket->attack = puppet->ticket.attack;
    order->ticket->not_before_ms = puppet->ticket.not_before;
    order->ticket->global_cooldown_ms = puppet->ticket.global_cooldown_ms;
    order->ticket->warning_ms = puppet->ticket.warning_ms;
    return order;
}

static Pb__EnemyMemory *remember_enemy(struct arena *arena, struct fight *fight, uint32_t id)
{
    struct puppet *puppet = &fight->puppets[id - 1];
    Pb__EnemyMemory *memory = NEW(enemy_memory);
    memory->spawn = NEW(spawn);
    *memory->spawn = describe_spawn(fight, id);
    memory->request = puppet->request.enemy ? &puppet->request : NULL;
    memory->order = remember_order(arena, puppet);
    memory->stunned_until_ms = puppet->stunned_until;
    if (puppet->swing.id == 0)
        return memory;
    memory->last_swing = NEW(swing);
    memory->last_swing->attack = puppet->swing.attack;
    memory->last_swing->target = puppet->swing.target;
    memory->last_swing->started_ms = puppet->swing_started_at;
    memory->last_swing->ticket = puppet->swing_ends_at ? puppet->swing.id : 0;
    memory->cooldowns = LIST(1);
    memory->cooldowns[memory->n_cooldowns++] =
        cooldown_of(arena, puppet, puppet->swing.cooldown_ms);
    return memory;
}

void resume_fight(struct fight *fight)
{
    struct arena *arena = &(struct arena){0};
    Pb__Open *open = NEW(open);
    Pb__Resume *resume = open->resume = NEW(resume);
    resume->time_ms = resume->duration_ms = fight->now;
    resume->last_ticket = fight->last_ticket;
    open->players = LIST(fight->actors);
    resume->players = LIST(fight->actors);
    resume->enemies = LIST(fight->actors);
    for (uint32_t id = 1; id <= fight->script->players; id++) {
        Pb__Player *player = open->players[open->n_players++] = NEW(player);
        *player = describe_player(fight, id);
        resume->players[resume->n_players++] = remember_player(arena, fight, id);
    }
    for (uint32_t id = fight->script->players + 1; id <= fight->actors; id++)
        resume->enemies[resume->n_enemies++] = remember_enemy(arena, fight, id);
    if (fight->door_shut) {
        resume->cells = LIST(1);
        Pb__CellChanged *door = resume->cells[resume->n_cells++] = NEW(cell_changed);
        door->x = fight->door.x;
        door->y = fight->door.y;
        door->ground = PB__GROUND__GROUND_WALL;
    }

    connection_drop(fight->connection);
    open_fight(fight, open);
    arena_free(arena);
    fight->review.resumes++;
}
