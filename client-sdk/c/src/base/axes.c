#include "base/axes.h"

#include <math.h>

#include "base/client.h"

#define MAX_COORDINATE_M 1e6F

/* The daemon's own range. It is false for what is not a number. */
bool is_in_world(struct spot spot)
{
    return fabsf(spot.x) <= MAX_COORDINATE_M && fabsf(spot.y) <= MAX_COORDINATE_M &&
           fabsf(spot.height) <= MAX_COORDINATE_M;
}

bool mirrors_y(const rm_client *client)
{
    return client->options.axes == RM_AXES_GODOT || client->options.axes == RM_AXES_UNREAL;
}

float units_per_metre(const rm_client *client)
{
    return client->options.axes == RM_AXES_UNREAL ? 100 : 1;
}

struct spot spot_from_game(const rm_client *client, rm_vec3 position)
{
    switch (client->options.axes) {
    case RM_AXES_UNITY:
        return (struct spot){position.x, position.z, position.y};
    case RM_AXES_GODOT:
        return (struct spot){position.x, -position.z, position.y};
    case RM_AXES_UNREAL:
        return (struct spot){position.x / 100, -position.y / 100, position.z / 100};
    default:
        return (struct spot){position.x, position.y, position.z};
    }
}

rm_vec3 spot_to_game(const rm_client *client, struct spot spot)
{
    switch (client->options.axes) {
    case RM_AXES_UNITY:
        return (rm_vec3){spot.x, spot.height, spot.y};
    case RM_AXES_GODOT:
        return (rm_vec3){spot.x, spot.height, -spot.y};
    case RM_AXES_UNREAL:
        return (rm_vec3){spot.x * 100, -spot.y * 100, spot.height * 100};
    default:
        return (rm_vec3){spot.x, spot.y, spot.height};
    }
}
