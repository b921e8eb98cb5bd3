/* The waypoints that an enemy is following. */
#pragma once

#include "engine/nav/hunter.h"
#include "engine/nav/search.h"

struct route {
    struct vec2 points[MAX_WAYPOINTS];
    int count;
    bool continues; /* past its last point */
};

/* Drops the waypoints that a body has passed. Returns whether there were any. */
bool route_advance(struct route *route, const struct grid *grid, struct vec2 position);

/* A body turns a little before each waypoint, and may brush the corner. This is the part of it that
 * must have a clear way to the next. */
struct mover route_follower(const struct grid *grid, struct mover mover);

/* The start of the way from a settled cell to the search's root, pulled as straight as the body's
 * width allows. Returns the work done, in search steps. */
int route_smooth(struct route *route, const struct search *search, struct cell start,
                 struct vec2 position, struct mover mover);

/* Keeps the route a few of the hunter's steps long. False if the hunter has given up. */
bool route_extend(struct route *route, const struct grid *grid, struct hunter *hunter,
                  const struct hunting_style *style, struct cell quarry);
