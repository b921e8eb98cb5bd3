/* A continuous encounter in which a party walks a ring road, with 16 enemies fighting them all the
 * way. Idle enemies fill a square around the road, and a quarter of them are corpses. Those who
 * would notice the party stand just too far from the road to do so; the rest stand anywhere. */
#pragma once

#include "scale/bare_link.h"

struct open_level {
    bool is_lively; /* or else steady */
    bool has_map;   /* of the largest size that a horde draws, with a pillar every 8 m */
    uint32_t players;
    uint32_t idle;
    const char *idle_type; /* grunt; guard, with an aggro radius; or orc, with a brain */
    float side_m;          /* of the square; default 256. The road is half as wide */
    uint32_t moved;        /* how many idle enemies the game moves in every frame */
};

struct cost {
    double cpu_ms;
    size_t effort;
};

/* Of these many frames, once the level has settled. The program fails unless just the 16 fight. */
struct cost play_open_level(struct open_level level, int frames);
