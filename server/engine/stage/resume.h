/* Puts back what the game knows of a fight, before the first frame on a new connection.
 * The game is believed: its enemies hold exactly the rights that it has heard of. */
#pragma once

#include "engine/stage/stage.h"

void stage_resume_capacity(struct target *target, const struct player_order *order);
void stage_resume_global_cooldown(struct target *target, const struct attack *skill,
                                  game_ms ready_at);

/* In this order, for each enemy. What does not fit today's rules is left out. */
void stage_resume_order(struct stage *stage, struct enemy *enemy, const struct enemy_order *order);
void stage_resume_ticket(struct stage *stage, struct enemy *enemy, const struct attack *attack,
                         const struct attack_order *ticket);
void stage_resume_cooldown(struct stage *stage, struct enemy *enemy, const struct attack *attack,
                           game_ms ready_at);

/* The enemy's latest swing. `ticket` is 0 if it has ended; `target` may be NULL. */
void stage_resume_swing(struct stage *stage, struct enemy *enemy, const struct attack *attack,
                        struct target *target, uint32_t ticket, game_ms started_at);

/* Once the fields of the enemy's memory are back: sets those that follow from them. */
void stage_resume_memory(struct enemy *enemy);
