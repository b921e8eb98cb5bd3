/* Orders as the game reads them: what the daemon gave, brought up to date with where everyone now
 * is and with the time. */
#include <math.h>

#include "fight/attacks.h"
#include "fight/orders.h"

#define SAME_PLACE_M 0.01F

struct way {
    struct spot place, destination;
};

static struct way way_to(struct spot spot)
{
    return (struct way){spot, spot};
}

static struct way way_from(struct spot origin, const struct enemy *enemy)
{
    return (struct way){{origin.x + enemy->detour.x, origin.y + enemy->detour.y, origin.height},
                        {origin.x + enemy->offset.x, origin.y + enemy->offset.y, origin.height}};
}

static struct way way_of(const rm_encounter *fight, const struct actor *actor)
{
    const struct enemy *enemy = &actor->enemy;
    const rm_order *order = &enemy->order;
    if (order->pace == RM_PACE_STAND)
        return way_to(actor->spot);
    if (enemy->has_post)
        return way_to((struct spot){enemy->post.x, enemy->post.y, actor->spot.height});
    if (order->role == RM_ROLE_RETURN)
        return way_from((struct spot){.height = enemy->home.height}, enemy);
    bool follows =
        order->role == RM_ROLE_PURSUE || (order->ring != 0 && order->role != RM_ROLE_IDLE);
    const struct actor *target = follows ? find_player(fight, order->target) : NULL;
    return target ? way_from(target->spot, enemy) : way_to(actor->spot);
}

static void show_point(struct enemy *enemy, rm_vec3 *shown, rm_vec3 point)
{
    if (shown->x != point.x || shown->y != point.y || shown->z != point.z)
        enemy->is_unread = true;
    *shown = point;
}

static void show_way(const rm_encounter *fight, struct actor *actor)
{
    struct enemy *enemy = &actor->enemy;
    const struct way way = way_of(fight, actor);
    struct spot place = enemy->halted ? actor->spot : way.place;
    struct spot destination = way.destination;
    if (fight->map)
        place = show_route(fight->client, actor, place);
    show_point(enemy, &enemy->order.place, spot_to_game(fight->client, place));
    show_point(enemy, &enemy->order.destination, spot_to_game(fight->client, destination));
    bool arrives = fabsf(place.x - destination.x) + fabsf(place.y - destination.y) < SAME_PLACE_M;
    enemy->order.arrival_radius = arrives ? enemy->arrival_m * units_per_metre(fight->client) : 0;
    actor->moved = false;
}

static void show_attack(const rm_encounter *fight, struct actor *actor)
{
    struct enemy *enemy = &actor->enemy;
    rm_order *order = &enemy->order;
    if (order->victim != 0 && !is_standing(find_actor(fight, order->victim))) {
        order->victim = 0;
        enemy->is_unread = true;
    }
    const rm_attack *attack = is_offered(fight, enemy) ? &enemy->next.attack : NULL;
    bool may = attack && may_attack(fight, actor);
    enemy->is_unread |= attack != order->attack || may != order->may_attack;
    order->attack = attack;
    order->may_attack = may;
}

static const rm_order *show_order(const rm_encounter *fight, struct actor *actor)
{
    show_way(fight, actor);
    show_attack(fight, actor);
    return &actor->enemy.order;
}

const rm_order *rm_order_for(rm_encounter *fight, rm_id id)
{
    static const rm_order idle = {.damage_factor = 1, .armour_factor = 1};
    struct actor *actor = need_enemy(fight, id);
    return actor ? show_order(fight, actor) : &idle;
}

/* Most of a level's enemies stand idle, with an order that depends on nobody else. */
static bool may_have_changed(const struct actor *actor)
{
    const struct enemy *enemy = &actor->enemy;
    return actor->moved || enemy->is_unread || enemy->order.target != 0 ||
           enemy->order.victim != 0 || enemy->next.id != 0 || enemy->order.attack;
}

size_t rm_changed_orders(rm_encounter *fight, const rm_order **orders, size_t room)
{
    size_t count = 0;
    for (size_t i = 0; fight && orders && i < fight->actor_count && count < room; i++) {
        struct actor *actor = fight->actors[i];
        if (actor->is_player || !may_have_changed(actor))
            continue;
        const rm_order *order = show_order(fight, actor);
        if (actor->enemy.is_unread)
            orders[count++] = order;
        actor->enemy.is_unread = false;
    }
    return count;
}

const rm_capacity *rm_capacity_of(rm_encounter *fight, rm_id player)
{
    static const rm_capacity none = {0};
    return need_player(fight, player) ? &find_owner(fight, player)->player.capacity : &none;
}

rm_phase rm_phase_of(const rm_encounter *fight)
{
    return fight ? fight->phase : RM_PHASE_NONE;
}
