/* What the game says of its actors in every step: position, health and facing. */
#include "fight/placing.h"

#include <math.h>

rm_status read_position(rm_encounter *fight, rm_id id, rm_vec3 position, struct spot *spot)
{
    *spot = spot_from_game(fight->client, position);
    if (is_in_world(*spot))
        return RM_OK;
    return fail(fight->client, RM_ERROR_INVALID,
                "actor %u is at (%g, %g, %g), not within 1,000 km of the origin", id, position.x,
                position.y, position.z);
}

static rm_status place(rm_encounter *fight, struct actor *actor, rm_vec3 position, float health)
{
    struct spot spot;
    if (read_position(fight, actor->id, position, &spot) != RM_OK)
        return RM_ERROR_INVALID;
    if (!(fabsf(health) <= MAX_AMOUNT))
        return fail(fight->client, RM_ERROR_INVALID, "actor %u has a health of %g", actor->id,
                    health);

    if (actor->is_player && !actor->placed) {
        struct player *player = &actor->player;
        player->start_health = fmin(fmax((double)health / player->traits.max_health, 0), 1);
        player->injuries.health = health;
    }
    bool moves =
        spot.x != actor->spot.x || spot.y != actor->spot.y || spot.height != actor->spot.height;
    actor->moved |= moves;
    actor->changed |= moves || !actor->placed || health != actor->health;
    if (actor->changed)
        activate(fight, actor);
    actor->placed = true;
    actor->spot = spot;
    actor->health = health;
    return RM_OK;
}

static rm_status face(rm_encounter *fight, struct actor *actor, rm_vec3 forward)
{
    struct spot heading = spot_from_game(fight->client, forward);
    float facing = atan2f(heading.y, heading.x);
    if (isnan(facing))
        return fail(fight->client, RM_ERROR_INVALID, "actor %u faces a way that is not a number",
                    actor->id);
    actor->changed |= facing != actor->facing;
    if (actor->changed)
        activate(fight, actor);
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
