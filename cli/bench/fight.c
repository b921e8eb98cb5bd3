#include "cli/bench/fight.h"

#include <stdio.h>

#include "cli/bench/traffic.h"
#include "engine/numbers.h"

#define PLAYER 1
#define FIRST_FOE 2
#define PLAYER_HEALTH 1000.0F /* enough to outlast the longest run */
#define FOE_HEALTH 3.0F
#define PLAYER_M_PER_S 3.0F
#define FOE_M_PER_S 4.0F
#define FIELD_M 10.0F  /* how far from the middle the player runs, along each axis */
#define JOSTLE_M 0.02F /* so that even an enemy at its slot moves, and is sent in every frame */
#define SLOPE 0.02F

static const struct {
    const char *type;
    float radius_m;
} band[] = {
    {"goblin", 0.4F}, {"orc", 0.5F}, {"archer", 0.4F}, {"goblin", 0.4F},
    {"shaman", 0.5F}, {"orc", 0.5F}, {"goblin", 0.4F}, {"ogre", 0.9F},
};

static struct vec2 anywhere_within(struct fight *fight, float metres)
{
    float x = (float)random_between(&fight->random, -metres, metres);
    return (struct vec2){x, (float)random_between(&fight->random, -metres, metres)};
}

static rm_vec3 on_ground(struct vec2 position)
{
    return (rm_vec3){position.x, position.y, 1 + position.x * SLOPE};
}

static struct vec2 stride(struct vec2 from, struct vec2 to, float m_per_s)
{
    float share = m_per_s / FRAMES_PER_SECOND / vec2_distance(from, to);
    return share < 1 ? vec2_add(from, vec2_scale(vec2_sub(to, from), share)) : to;
}

static bool show(struct fight *fight, rm_id id, struct vec2 at, struct vec2 sees, float health)
{
    rm_vec3 forward = {sees.x - at.x, sees.y - at.y, 0};
    return rm_set_actor(fight->encounter, id, on_ground(at), health) == RM_OK &&
           rm_set_facing(fight->encounter, id, forward) == RM_OK;
}

bool fight_open(struct fight *fight, rm_client *client, unsigned seed, size_t foe_count)
{
    char name[32];
    snprintf(name, sizeof name, "hero-%u", seed);
    const rm_encounter_options options = {.size = sizeof options, .policy = "steady"};
    *fight = (struct fight){
        .encounter = rm_open(client, &options),
        .random = {seed},
        .health = PLAYER_HEALTH,
        .foe_count = foe_count,
    };
    bool fine = rm_add_player(fight->encounter, PLAYER, name, PLAYER_HEALTH) == RM_OK;
    for (rm_id i = 0; fine && i < foe_count; i++) {
        struct foe *foe = &fight->foes[i];
        foe->position = anywhere_within(fight, FIELD_M);
        foe->radius_m = band[i % COUNT_OF(band)].radius_m;
        fine = rm_spawn(fight->encounter, FIRST_FOE + i, band[i % COUNT_OF(band)].type,
                        on_ground(foe->position)) == RM_OK &&
               rm_request_attack(fight->encounter, FIRST_FOE + i) == RM_OK;
    }
    return fine;
}

static bool reaches(const struct fight *fight, const struct foe *foe, const rm_attack *attack)
{
    return vec2_within(foe->position, fight->position, attack->reach + foe->radius_m);
}

static bool act(struct fight *fight, struct foe *foe, rm_id id, int64_t now_ms)
{
    if (foe->swing && now_ms >= foe->swing_ends_ms) {
        fight->health -= reaches(fight, foe, foe->swing) ? foe->swing->damage : 0;
        foe->swing = NULL;
        rm_end_attack(fight->encounter, id);
    }
    const rm_order *order = rm_order_for(fight->encounter, id);
    fight->slotless += now_ms > 0 && order->ring == 0;
    if (!foe->swing && order->may_attack && reaches(fight, foe, order->attack)) {
        foe->swing_ends_ms = now_ms + order->attack->duration_ms;
        foe->swing = rm_begin_attack(fight->encounter, id);
        fight->swings++;
    }
    if (!foe->swing)
        foe->position =
            stride(foe->position, (struct vec2){order->place.x, order->place.y}, FOE_M_PER_S);
    foe->position = vec2_add(foe->position, anywhere_within(fight, JOSTLE_M));
    return show(fight, id, foe->position, fight->position, FOE_HEALTH);
}

bool fight_step(struct fight *fight, int64_t now_ms)
{
    fight->position = stride(fight->position, fight->goal, PLAYER_M_PER_S);
    if (vec2_equal(fight->position, fight->goal))
        fight->goal = anywhere_within(fight, FIELD_M);
    bool fine = show(fight, PLAYER, fight->position, fight->goal, fight->health);
    for (rm_id i = 0; fine && i < fight->foe_count; i++)
        fine = act(fight, &fight->foes[i], FIRST_FOE + i, now_ms);
    return fine && rm_step(fight->encounter, now_ms) == RM_OK;
}
