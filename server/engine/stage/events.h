/* The game's events. They come between stage_begin_frame and stage_allocate, already validated.
 * Moves, healths, swings and blows make due what they need. For the rest, make a survey due. */
#pragma once

#include "engine/stage/stage.h"

/* A body that has leapt further than this cannot wait for the next survey. */
#define LONGEST_STEP_M 2.0F

static inline void stage_move(struct stage *stage, struct body *body, struct vec2 position)
{
    if (!vec2_within(position, body->position, LONGEST_STEP_M))
        make_due(stage, DUE_SURVEY);
    body->position = position;
}

/* Damage taken is the sum of the falls in a player's health, from the first report on. */
void stage_set_target_health(struct stage *stage, struct target *target, float health);
void stage_set_enemy_health(struct stage *stage, struct enemy *enemy, float health);

/* `target` may be NULL, which leaves the choice to the stage. */
void stage_request(struct stage *stage, struct enemy *enemy, enum request request,
                   const struct target *target);

/* An event about a ticket that has gone is an ordinary race, and changes nothing. */
void stage_attack_started(struct stage *stage, struct enemy *enemy, uint32_t ticket, game_ms at);
void stage_attack_ended(struct stage *stage, struct enemy *enemy, uint32_t ticket);
void stage_attack_declined(struct stage *stage, struct enemy *enemy, uint32_t ticket,
                           game_ms until);

/* These name an attack by its index in the enemy's type. `target` may be NULL. */
void stage_attack_reported(struct stage *stage, struct enemy *enemy, int index,
                           const struct target *target, game_ms at);
void stage_enable_attack(struct enemy *enemy, int attack, bool enabled);

void stage_enemy_hurt(struct stage *stage, struct enemy *enemy, const struct target *by,
                      float damage);
void stage_adjust_threat(struct stage *stage, struct enemy *enemy, const struct target *of,
                         float factor, float amount);
void stage_stun(struct stage *stage, struct enemy *enemy, game_ms until);
void stage_taunt(struct stage *stage, struct enemy *enemy, const struct target *by, game_ms until);
void stage_slot_blocked(struct stage *stage, struct enemy *enemy, int slot);
void stage_target_unreachable(struct stage *stage, struct enemy *enemy, const struct target *target,
                              game_ms until);

/* The game knows of a death first, so nothing needs handing over. */
void stage_enemy_down(struct stage *stage, struct enemy *enemy);
void stage_target_down(struct stage *stage, const struct target *target);
