/* An enemy's progress along its waypoints. Orders come late, so it may be well past the first. */
#include <math.h>

#include "fight/orders.h"

#define PASSED_WITHIN_M 0.3F

void keep_route(struct route *route, const Pb__EnemyOrder *given)
{
    size_t length = given->halt ? 0 : given->n_route;
    route->length = length < MAX_WAYPOINTS ? length : MAX_WAYPOINTS;
    route->passed = 0;
    for (size_t i = 0; i < route->length; i++)
        route->waypoints[i] = (struct spot){given->route[i]->x, given->route[i]->y, 0};
}

static bool is_on_leg(struct spot spot, struct spot from, struct spot to)
{
    float leg_x = to.x - from.x;
    float leg_y = to.y - from.y;
    float x = spot.x - from.x;
    float y = spot.y - from.y;
    float squared = leg_x * leg_x + leg_y * leg_y;
    float share = squared > 0 ? fminf(fmaxf((x * leg_x + y * leg_y) / squared, 0), 1) : 0;
    return hypotf(x - share * leg_x, y - share * leg_y) <= PASSED_WITHIN_M;
}

/* The last waypoint is never passed: the enemy waits there for more. */
void advance_route(struct route *route, struct spot spot)
{
    for (size_t i = route->passed; i + 1 < route->length; i++)
        if (is_on_leg(spot, route->waypoints[i], route->waypoints[i + 1]))
            route->passed = i + 1;
}

struct spot show_route(const rm_client *client, struct actor *actor, struct spot place)
{
    struct route *route = &actor->enemy.route;
    rm_order *order = &actor->enemy.order;
    advance_route(route, actor->spot);
    actor->enemy.is_unread |= order->route_count != route->length - route->passed;
    order->route_count = route->length - route->passed;
    order->route = order->route_count ? route->ahead : NULL;
    for (size_t i = 0; i < order->route_count; i++) {
        struct spot waypoint = route->waypoints[route->passed + i];
        waypoint.height = actor->spot.height;
        route->ahead[i] = spot_to_game(client, waypoint);
        if (i == 0)
            place = waypoint;
    }
    return place;
}
