/* The tour's level: enemies that sleep and wake, waves, a cut link, and two skirmishes. */
#include "simulation/tour.h"

enum {
    ALICE = 1,
    GUEST,
    NEAR = 10,
    FAR,
    CORPSE,
    FRAMES = 12,
    FRAME_MS = 2000,
    FAR_M = 200,
};

static void assemble(struct tour *tour, rm_encounter *level)
{
    INSIST(tour, rm_add_player(level, ALICE, "alice", 20));
    INSIST(tour, rm_add_player(level, GUEST, NULL, 20));
    INSIST(tour, rm_set_actor(level, GUEST, (rm_vec3){0.5F, 0.5F, 0}, 20));
    INSIST(tour, rm_spawn(level, NEAR, "brute", (rm_vec3){3.5F, 1.5F, 0}));
    INSIST(tour, rm_request_attack(level, NEAR));
    INSIST(tour, rm_spawn_at_level(level, FAR, "ghoul", (rm_vec3){FAR_M, 1.5F, 0}, 2));
    INSIST(tour, rm_spawn(level, CORPSE, "boss", (rm_vec3){FAR_M, 3.5F, 0}));
    INSIST(tour, rm_set_actor(level, CORPSE, (rm_vec3){FAR_M, 3.5F, 0}, 0));
}

/* Each fight is a blow at the enemy, one at Alice, and the enemy's fall. */
static void trade_blows(struct tour *tour, rm_encounter *level, rm_id enemy, int frame)
{
    if (frame == 0)
        INSIST(tour, rm_enemy_hurt(level, enemy, ALICE, 1));
    if (frame == 1)
        INSIST(tour, rm_player_hurt(level, ALICE, enemy, "strike", 4));
    if (frame >= 0 && frame <= 2)
        INSIST(tour, rm_set_actor(level, enemy, (rm_vec3){3.5F, 1.5F, 0}, (float)(2 - frame)));
}

void tour_level(struct tour *tour)
{
    const rm_encounter_options options = {
        .size = sizeof options, .map = &tour_map, .seed = 7, .target = 0.3, .continuous = true};
    rm_encounter *level;
    INSIST(tour, tour_status_of(tour, level = rm_open(tour->client, &options)));
    assemble(tour, level);
    for (int frame = 0; frame < FRAMES; frame++) {
        float health = (float)(20 - 4 * (frame >= 2) - 4 * (frame >= 9));
        INSIST(tour, rm_set_actor(level, ALICE, (rm_vec3){1.5F, 3.5F, 0}, health));
        trade_blows(tour, level, NEAR, frame - 1);
        trade_blows(tour, level, FAR, frame - 8);
        if (frame == 5)
            tour->transport->hang_up(tour->transport);
        if (frame == 7)
            INSIST(tour, rm_remove(level, CORPSE));
        INSIST(tour, rm_step(level, (int64_t)frame * FRAME_MS));
        tour_settle(tour);
        tour->checksum += rm_phase_of(level) + (double)rm_capacity_of(level, ALICE)->intensity;
    }
    INSIST(tour, rm_close(level, RM_VICTORY));
    tour_settle(tour);
}
