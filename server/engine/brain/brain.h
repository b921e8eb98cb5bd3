/* A brain decides what its enemy wants. To attack, it asks the stage manager as a game would. */
#pragma once

#include "engine/brain/scouting.h"
#include "engine/brain/states.h"
#include "engine/random.h"

/* What the brains of one encounter share. Zeroed, then seeded, is ready. */
struct brains {
    struct random random;
    int searches_left;      /* in this frame */
    size_t work_per_search; /* for a spot or a victim, in this frame */
};

/* Gives the enemy the mind that its type is born with, and no wants. */
void brain_restart(struct enemy *enemy);

/* After the enemy's order is resumed. A state that its brain cannot have is left out. */
void brain_resume(const struct stage *stage, struct enemy *enemy, enum brain_state state);

/* A request from the game overrides a brain. */
static inline bool thinks_for_itself(const struct enemy *enemy)
{
    return enemy->type->brain.enabled && enemy->reported.request == REQUEST_NONE &&
           !is_down(&enemy->body);
}

/* Each frame: a brain that is overridden, or whose enemy is down, lets go of all that it held. */
void brains_yield(struct stage *stage);

/* Before stage_allocate, in real time. */
void brains_think(struct brains *brains, struct stage *stage);

/* It stands where it is until then, unless it notices someone. */
void brain_pause_patrol(struct enemy *enemy, game_ms until);

/* For one that has been off the stage. It keeps to its beat, so a crowd does not think at once. */
void brain_catch_up(const struct stage *stage, struct enemy *enemy);

/* One step of the state machine, with a new choice of target. `span` is in seconds or turns. */
void brain_reconsider(struct brains *brains, struct stage *stage, struct enemy *enemy, float span);

/* Whom the enemy is after: its victim, or its target where it takes them to be. False if nobody. */
bool brain_scout(struct stage *stage, const struct enemy *enemy, struct scout *scout);

/* A point near the centre, and a straight walk from there. */
struct vec2 brain_point_near(struct brains *brains, const struct stage *stage,
                             const struct enemy *enemy, struct vec2 centre, float within_m);

static inline struct vec2 brain_patrol_point(struct brains *brains, const struct stage *stage,
                                             const struct enemy *enemy)
{
    return brain_point_near(brains, stage, enemy, enemy->reported.home,
                            enemy->type->brain.patrol_m);
}

struct modifiers brain_modifiers(const struct enemy *enemy);

/* Spends the turn's points that are left, on the scout's target and on support attacks. */
void strike_blows(const struct scout *scout, struct enemy *enemy, size_t most_work,
                  struct turn *turn);

/* On a map. The enemy's body is moved to its last step, for the turns that follow. The frame's
 * `turn_count` turns share a limit on work. */
void take_turn(struct brains *brains, struct stage *stage, struct enemy *enemy, size_t turn_count,
               struct turn *turn);
