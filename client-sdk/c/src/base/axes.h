#pragma once

#include <ringmaster.h>

/* In the protocol's axes and metres. */
struct spot {
    float x, y, height;
};

struct spot spot_from_game(const rm_client *client, rm_vec3 position);
rm_vec3 spot_to_game(const rm_client *client, struct spot spot);
float units_per_metre(const rm_client *client);
bool mirrors_y(const rm_client *client);
bool is_in_world(struct spot spot);
