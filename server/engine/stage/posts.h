/* For the steps that send an enemy to a post: prowling.c, lanes.c and jams.c. */
#pragma once

#include "engine/stage/lively.h"

#define LEAST_STRIDE_M 1.2F
#define MOST_STRIDE_M 2.4F

/* One that seeks a post looks this far for idle bodies, and one that steers round them less far. */
#define NEIGHBOURS_WITHIN_M 8.0F

enum {
    MOST_NEIGHBOURS = 32
};

/* From the strictest. */
enum care {
    LEAVES_LANES,
    KEEPS_CLEAR, /* of the others and their walks */
    PUSHES,      /* only the post itself must be free */
};

/* One enemy's search. Distances are from the centre, which is at or near its target. */
struct post_search {
    float wanted_m, least_m, most_m;
    float stride_m; /* anticlockwise */
    bool is_hasty;  /* it tries only the plainest steps */

    struct stage *stage;
    struct enemy *enemy;
    struct vec2 centre, heading; /* the heading is from the centre to the enemy */
    float distance_m;
    bool is_crowded; /* by more than MOST_NEIGHBOURS, so that no walk would be clear */

    /* A bit for each step that has been found to fail at each level of care. */
    uint32_t failed[PUSHES + 1];
};

/* It wants the distance that it has. The caller sets the stride, and may change the distances. */
void begin_post_search(struct post_search *search, struct stage *stage, struct enemy *enemy,
                       struct vec2 centre);

void set_stride(struct post_search *search, float stride_m);
void keep_in_reach(struct post_search *search);

void send_to_post(struct stage *stage, struct enemy *enemy, struct vec2 post);

/* With `must_gain`, only a post that is nearer to the distance wanted will do. */
bool take_post(struct post_search *search, enum care care, bool must_gain);
