/* Moving a fight that is under way to new numbers. These come at the start of a frame. */
#pragma once

#include "engine/stage/stage.h"

/* The fight keeps its policy. */
void stage_reload(struct stage *stage, const struct stage_profile *profile, enum policy policy);

/* Every enemy must then be retyped. Returns the old cooldowns for the caller to free, or NULL. */
game_ms *stage_renew_cooldowns(struct stage *stage, size_t attacks);

/* Attacks are matched by name. The players' skill clocks are the caller's to bring along. */
void stage_retype(struct stage *stage, struct enemy *enemy, const struct enemy_type *type,
                  const game_ms *old_cooldowns);

/* DDA keeps what it has added or taken. */
void stage_restart_capacities(struct target *target, struct capacities starting);
