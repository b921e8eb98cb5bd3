#include "fight/columns.h"

#include <math.h>

#include "fight/on_wire.h"
#include "fight/placing.h"

static float total_damage(const struct player *player)
{
    return player->earlier_damage + player->damage_taken;
}

void mark_all_unsent(rm_encounter *fight)
{
    for (size_t i = 0; i < fight->actor_count; i++) {
        struct actor *actor = fight->actors[i];
        actor->changed = COLUMNS_OF_BODY | (actor->facing != 0 ? COLUMN_FACING : 0);
        activate(fight, actor);
        if (actor->is_player)
            actor->player.told = (struct told){.damage = total_damage(&actor->player)};
    }
}

static bool needs_row(const rm_encounter *fight, const struct actor *actor)
{
    return actor->changed && actor->placed && is_on_wire(fight, actor);
}

bool has_unsent_rows(const rm_encounter *fight)
{
    FOR_EACH_ACTIVE (actor, fight)
        if (needs_row(fight, actor))
            return true;
    return false;
}

static void add_row(Pb__Frame *frame, const struct actor *actor, float health)
{
    size_t row = frame->n_ids++;
    frame->ids[row] = actor->id;
    frame->x[row] = actor->spot.x;
    frame->y[row] = actor->spot.y;
    frame->height[row] = actor->spot.height;
    frame->facing[row] = actor->facing;
    frame->health[row] = health;
}

/* As the daemon adds it up. */
static struct told told_after(struct told told, float health)
{
    float fall = health < told.health ? told.health - health : 0;
    return (struct told){.damage = told.damage + fall, .health = health};
}

/* Healing between two frames would hide damage from DDA and from the result. So the player gets an
 * earlier row too, with a health from which the fall to their own is all that they have lost. */
static void tell_of_damage(Pb__Frame *frame, struct actor *actor)
{
    struct told *told = &actor->player.told;
    float health = fmaxf(actor->health, 0);
    float total = total_damage(&actor->player);
    if (told->is_behind && told_after(*told, health).damage < total) {
        float peak = fminf(health + (total - told->damage), (float)MAX_AMOUNT);
        add_row(frame, actor, peak);
        *told = told_after(*told, peak);
    }
    *told = told_after(*told, health);
}

static bool has_damage_counted(const struct actor *actor)
{
    return actor->is_player && !is_ally(actor) && !actor->refused;
}

bool daemon_has_all_damage(const rm_encounter *fight)
{
    FOR_EACH_ACTIVE (actor, fight)
        if (has_damage_counted(actor) && actor->player.told.damage != total_damage(&actor->player))
            return false;
    return true;
}

/* Without an interval, a column is left out only while it has always been 0. */
static unsigned usual_columns(rm_encounter *fight, const Pb__Frame *frame)
{
    for (size_t row = 0; row < frame->n_ids; row++) {
        fight->has_heights |= frame->height[row] != 0;
        fight->has_facings |= frame->facing[row] != 0;
    }
    return COLUMN_POSITION | COLUMN_HEALTH | (fight->has_heights ? COLUMN_HEIGHT : 0) |
           (fight->has_facings ? COLUMN_FACING : 0);
}

static bool make_room_for_rows(struct arena *arena, Pb__Frame *frame, size_t rows)
{
    frame->ids = arena_take(arena, rows * sizeof *frame->ids);
    float **columns[] = {&frame->x, &frame->y, &frame->height, &frame->facing, &frame->health};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        *columns[i] = arena_take(arena, rows * sizeof(float));
    return arena->failure == ARENA_FINE;
}

bool add_columns(rm_encounter *fight, Pb__Frame *frame)
{
    size_t most_rows = fight->active_count + fight->player_count;
    if (!make_room_for_rows(&fight->client->encoding, frame, most_rows))
        return false;

    unsigned changed = 0;
    FOR_EACH_ACTIVE (actor, fight) {
        if (!needs_row(fight, actor))
            continue;
        if (has_damage_counted(actor) && has_interval(fight))
            tell_of_damage(frame, actor);
        add_row(frame, actor, actor->health);
        changed |= actor->changed;
        actor->changed = 0;
    }
    unsigned columns = has_interval(fight) ? changed : usual_columns(fight, frame);
    frame->n_x = frame->n_y = columns & COLUMN_POSITION ? frame->n_ids : 0;
    frame->n_height = columns & COLUMN_HEIGHT ? frame->n_ids : 0;
    frame->n_facing = columns & COLUMN_FACING ? frame->n_ids : 0;
    frame->n_health = columns & COLUMN_HEALTH ? frame->n_ids : 0;
    return true;
}
