/* Players, allies and enemies: adding and removing them. */
#include <string.h>

#include "fight/context.h"
#include "fight/events.h"
#include "fight/harm.h"
#include "fight/orders.h"
#include "fight/placing.h"
#include "fight/skirmish.h"
#include "fight/totals.h"
#include "fight/turns.h"
#include "wire/sized.h"

/* The daemon's own ranges, checked here so that the call at fault gets the error. */
#define LEAST_AMOUNT 1e-6
#define MAX_RADIUS_M 50
#define FULL_TURN 6.2831855F
#define MAX_LEVEL 1000

static bool has_room_for(const rm_encounter *fight, const struct actor *newcomer)
{
    if (is_ally(newcomer))
        return fight->ally_count < MAX_ALLIES;
    if (newcomer->is_player)
        return fight->player_count < MAX_PLAYERS;
    return fight->actor_count - fight->player_count - fight->ally_count < MAX_ENEMIES;
}

static bool grow(rm_client *client, struct actor ***list, size_t capacity)
{
    struct actor **larger =
        memory_resize(&client->allocator, *list, capacity * sizeof(struct actor *));
    if (larger)
        *list = larger;
    return larger;
}

static bool make_room_for_actor(rm_encounter *fight)
{
    size_t larger = fight->actor_capacity * 2 + 8;
    if (fight->actor_count < fight->actor_capacity)
        return true;
    if (!grow(fight->client, &fight->actors, larger) ||
        !grow(fight->client, &fight->active, larger))
        return false;
    fight->actor_capacity = larger;
    return true;
}

static rm_status admit(rm_encounter *fight, const struct actor *newcomer)
{
    rm_client *client = fight->client;
    if (newcomer->id == 0)
        return fail(client, RM_ERROR_INVALID, "an actor's id must be above 0");
    if (find_actor(fight, newcomer->id))
        return fail(client, RM_ERROR_ID_IN_USE, "actor %u is here already", newcomer->id);
    if (!has_room_for(fight, newcomer))
        return fail(client, RM_ERROR_FULL,
                    "an encounter holds at most %d players and %d enemies, and %d allies",
                    MAX_PLAYERS, MAX_ENEMIES, MAX_ALLIES);

    if (!make_room_for_actor(fight) || !make_room_in_skirmishes(fight, newcomer))
        return fail_for_memory(client);
    struct actor *actor = memory_zeroed(&client->allocator, sizeof *actor);
    if (!actor)
        return fail_for_memory(client);
    *actor = *newcomer;
    actor->memory.allocator = &client->allocator;
    actor->arrived_in = actor->stale_before = fight->frame + 1;

    size_t at = position_of(fight, actor->id);
    memmove(&fight->actors[at + 1], &fight->actors[at],
            (fight->actor_count++ - at) * sizeof(struct actor *));
    fight->actors[at] = fight->shortcuts[actor->id % SHORTCUTS] = actor;
    if (actor->is_player) {
        activate(fight, actor);
        actor->player.lingering.allocator = &client->allocator;
        actor->player.injuries.harms.allocator = &client->allocator;
        actor->player.injuries.health = actor->player.traits.max_health;
        ++*(is_ally(actor) ? &fight->ally_count : &fight->player_count);
    }
    add_arrival_event(fight, actor);
    return RM_OK;
}

static bool is_within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static rm_status check_player(rm_encounter *fight, const struct player *player)
{
    rm_client *client = fight->client;
    const rm_player *traits = &player->traits;
    if (!is_within(traits->max_health, LEAST_AMOUNT, MAX_AMOUNT))
        return fail(client, RM_ERROR_INVALID, "max_health is %g, and must be from 1e-6 to 1e12",
                    traits->max_health);
    if (!is_within(traits->party, LEAST_AMOUNT, MAX_AMOUNT / MAX_PLAYERS))
        return fail(client, RM_ERROR_INVALID, "party is %g, and must be from 1e-6 to 6e10",
                    traits->party);
    if (!is_within(traits->radius, 0, MAX_RADIUS_M) ||
        !is_within(traits->field_of_view, 0, FULL_TURN))
        return fail(client, RM_ERROR_INVALID,
                    "radius must be 0 to 50 m, and field_of_view 0 to 2 pi");
    if (!is_within(traits->dodge, -1, 1))
        return fail(client, RM_ERROR_INVALID, "dodge is %g, and must be from -1 to 1",
                    traits->dodge);
    for (size_t i = 0; *player->name && i < fight->actor_count; i++)
        if (fight->actors[i]->is_player && strcmp(fight->actors[i]->player.name, player->name) == 0)
            return fail(client, RM_ERROR_ID_IN_USE, "\"%s\" is here already", player->name);
    return RM_OK;
}

static rm_status admit_with_context(rm_encounter *fight, struct actor *newcomer)
{
    rm_client *client = fight->client;
    struct player *player = &newcomer->player;
    const rm_fact *facts = player->traits.context;
    size_t count = player->traits.context_count;
    player->traits.context = NULL;
    if (check_context(client, "", facts, count) != RM_OK)
        return RM_ERROR_INVALID;
    if (count > 0 && !(player->context = copy_context(client, facts, count)))
        return fail_for_memory(client);
    rm_status status = admit(fight, newcomer);
    if (status != RM_OK)
        memory_free(&client->allocator, player->context);
    return status;
}

rm_status rm_add_player_with(rm_encounter *fight, rm_id id, const rm_player *given)
{
    if (!fight)
        return RM_ERROR_INVALID;
    struct actor newcomer = {.id = id, .is_player = true};
    rm_player *traits = &newcomer.player.traits;
    if (!read_sized(traits, sizeof *traits, given))
        return fail(fight->client, RM_ERROR_INVALID, "set up rm_player with RM_INIT");
    traits->radius /= units_per_metre(fight->client);
    traits->party = traits->party == 0 ? 1 : traits->party;

    rm_status status = copy_text(fight->client, newcomer.player.name, PLAYER_NAME_SIZE,
                                 traits->name, "a player's name");
    traits->name = NULL;
    if (status == RM_OK)
        status = check_player(fight, &newcomer.player);
    return status == RM_OK ? admit_with_context(fight, &newcomer) : status;
}

rm_status rm_add_player(rm_encounter *fight, rm_id id, const char *name, float max_health)
{
    const rm_player player = {.size = sizeof player, .name = name, .max_health = max_health};
    return rm_add_player_with(fight, id, &player);
}

rm_status rm_add_ally(rm_encounter *fight, rm_id id, const rm_ally *given)
{
    rm_ally ally;
    if (!fight)
        return RM_ERROR_INVALID;
    if (!given || !read_sized(&ally, sizeof ally, given))
        return fail(fight->client, RM_ERROR_INVALID, "set up rm_ally with RM_INIT");
    const struct actor *owner = need_player(fight, ally.owner);
    if (!owner)
        return missing_actor_status(fight);
    if (is_ally(owner))
        return fail(fight->client, RM_ERROR_INVALID, "%u is an ally, and cannot own one",
                    ally.owner);

    struct actor newcomer = {
        .id = id, .is_player = true, .spot = owner->spot, .player.owner = ally.owner};
    newcomer.player.traits = (rm_player){.party = 1,
                                         .max_health = ally.max_health,
                                         .radius = ally.radius / units_per_metre(fight->client),
                                         .dodge = ally.dodge};
    rm_status status = check_player(fight, &newcomer.player);
    return status == RM_OK ? admit(fight, &newcomer) : status;
}

rm_status rm_spawn(rm_encounter *fight, rm_id id, const char *type, rm_vec3 position)
{
    return rm_spawn_at_level(fight, id, type, position, 0);
}

rm_status rm_spawn_at_level(rm_encounter *fight, rm_id id, const char *type, rm_vec3 position,
                            uint32_t level)
{
    if (!fight)
        return RM_ERROR_INVALID;
    if (level > MAX_LEVEL)
        return fail(fight->client, RM_ERROR_INVALID,
                    "enemy %u has a level of %u, which must be at most 1,000", id, level);
    if (!type || !*type || strpbrk(type, "+:"))
        return fail(fight->client, RM_ERROR_INVALID, "enemy %u needs a type, with no '+' or ':'",
                    id);

    struct actor newcomer = {.id = id, .enemy.is_unread = true};
    newcomer.enemy.order = (rm_order){.enemy = id, .damage_factor = 1, .armour_factor = 1};
    rm_status status =
        copy_text(fight->client, newcomer.enemy.type, NAME_SIZE, type, "an enemy type's name");
    if (status == RM_OK)
        status = read_position(fight, id, position, &newcomer.spot);
    newcomer.enemy.level = level;
    newcomer.enemy.home = newcomer.spot;
    return status == RM_OK ? admit(fight, &newcomer) : status;
}

static void dismiss(rm_encounter *fight, struct actor *actor)
{
    if (actor->is_player) {
        forget_player(fight, actor);
        --*(is_ally(actor) ? &fight->ally_count : &fight->player_count);
    }
    cancel_turns(fight, actor->id);
    forget_hits(fight, actor->id);

    Pb__Remove *remove = is_on_wire(fight, actor) ? add_event(fight, PB__EVENT__KIND_REMOVE) : NULL;
    if (remove)
        remove->id = actor->id;
    deactivate(fight, actor);
    if (fight->shortcuts[actor->id % SHORTCUTS] == actor)
        fight->shortcuts[actor->id % SHORTCUTS] = NULL;
    size_t at = position_of(fight, actor->id);
    memmove(&fight->actors[at], &fight->actors[at + 1],
            (--fight->actor_count - at) * sizeof(struct actor *));
    free_actor(fight->client, actor);
}

rm_status rm_remove(rm_encounter *fight, rm_id id)
{
    struct actor *actor = need_actor(fight, id);
    if (!actor)
        return missing_actor_status(fight);
    if (!actor->is_player) {
        int64_t *departed = count_of_kind(fight->client, &fight->departed, &actor->enemy);
        if (!make_room_for_removed(fight) || !departed)
            return fail_for_memory(fight->client);
        *departed += counts_in_result(actor);
        remember_removed(fight, actor);
    } else if (fight->continuous && fight->started) {
        keep_totals(fight, 0); /* the last blow may have come since the last step */
        blame_falls(fight);
    }
    note_removal(fight, actor);
    for (size_t i = actor->is_player ? fight->actor_count : 0; i-- > 0;)
        if (is_ally(fight->actors[i]) && fight->actors[i]->player.owner == id)
            dismiss(fight, fight->actors[i]);
    dismiss(fight, actor);
    return RM_OK;
}
