/* What the game says of its actors in every step: position, health and facing. */
#include "fight/placing.h"

#include <math.h>

/* Nothing runs this far in one step. */
#define TELEPORT_M 2.0F

rm_status read_position(rm_encounter *fight, rm_id id, rm_vec3 position, struct spot *spot)
{
    *spot = spot_from_game(fight->client, position);
    if (is_in_world(*spot))
        return RM_OK;
    return fail(fight->client, RM_ERROR_INVALID,
                "actor %u is at (%g, %g, %g), not within 1,000 km of the origin", id, position.x,
                position.y, position.z);
}

static void mark_changed(rm_encounter *fight, struct actor *actor, unsigned columns)
{
    actor->changed |= columns;
    if (actor->changed && !actor->is_active)
        activate(fight, actor);
}

static void place_first(rm_encounter *fight, struct actor *actor, float health)
{
    if (actor->is_player) {
        struct player *player = &actor->player;
        player->start_health = fmin(fmax((double)health / player->traits.max_health, 0), 1);
        player->injuries.health = health;
    }
    actor->placed = true;
    actor->changed |= COLUMNS_OF_BODY;
    hurry(fight, URGENCY_REGULAR);
}

static bool is_teleport(struct spot from, struct spot to)
{
    struct spot way = {to.x - from.x, to.y - from.y, to.height - from.height};
    return way.x * way.x + way.y * way.y + way.height * way.height > TELEPORT_M * TELEPORT_M;
}

static rm_status place(rm_encounter *fight, struct actor *actor, rm_vec3 position, float health)
{
    struct spot spot;
    if (read_position(fight, actor->id, position, &spot) != RM_OK)
        return RM_ERROR_INVALID;
    if (!(fabsf(health) <= MAX_AMOUNT))
        return fail(fight->client, RM_ERROR_INVALID, "actor %u has a health of %g", actor->id,
                    health);

    if (!actor->placed)
        place_first(fight, actor, health);
    if (is_teleport(actor->spot, spot))
        hurry(fight, URGENCY_REGULAR);
    unsigned moves = (spot.x != actor->spot.x || spot.y != actor->spot.y ? COLUMN_POSITION : 0) |
                     (spot.height != actor->spot.height ? COLUMN_HEIGHT : 0);
    actor->moved |= moves != 0;
    mark_changed(fight, actor, moves | (health != actor->health ? COLUMN_HEALTH : 0));
    actor->spot = spot;
    actor->health = health;
    return RM_OK;
}

/* The daemon decides nothing by any other facing, and one costs a frame a whole column. */
static bool has_field_of_view(const struct actor *actor)
{
    return actor->is_player && actor->player.traits.field_of_view > 0;
}

static rm_status face(rm_encounter *fight, struct actor *actor, rm_vec3 forward)
{
    struct spot heading = spot_from_game(fight->client, forward);
    if (isnan(heading.x) || isnan(heading.y))
        return fail(fight->client, RM_ERROR_INVALID, "actor %u faces a way that is not a number",
                    actor->id);
    if (has_interval(fight) && !has_field_of_view(actor))
        return RM_OK;
    float facing = atan2f(heading.y, heading.x);
    mark_changed(fight, actor, facing != actor->facing ? COLUMN_FACING : 0);
    actor->facing = facing;
    return RM_OK;
}

rm_status rm_set_actor(rm_encounter *fight, rm_id id, rm_vec3 position, float health)
{
    struct actor *actor = need_actor(fight, id);
    return actor ? place(fight, actor, position, health) : missing_actor_status(fight);
}

rm_status rm_set_facing(rm_encounter *fight, rm_id id, rm_vec3 forward)
{
    struct actor *actor = need_actor(fight, id);
    return actor ? face(fight, actor, forward) : missing_actor_status(fight);
}

static rm_status set_one(rm_encounter *fight, const rm_actor *given)
{
    struct actor *actor = need_actor(fight, given->id);
    if (!actor)
        return RM_ERROR_UNKNOWN_ACTOR;
    rm_status status = place(fight, actor, given->position, given->health);
    bool has_facing = given->forward.x != 0 || given->forward.y != 0 || given->forward.z != 0;
    return status == RM_OK && has_facing ? face(fight, actor, given->forward) : status;
}

rm_status rm_set_actors(rm_encounter *fight, const rm_actor *actors, size_t count)
{
    if (!fight)
        return RM_ERROR_INVALID;
    if (count > 0 && (!actors || actors->size < sizeof *actors))
        return fail(fight->client, RM_ERROR_INVALID, "set up each rm_actor with RM_INIT");

    /* The caller's actors may be of a later release's size. */
    rm_status status = RM_OK;
    for (size_t i = 0; i < count; i++) {
        rm_status latest = set_one(fight, (const void *)((const char *)actors + i * actors->size));
        if (latest != RM_OK)
            status = latest;
    }
    return status;
}
