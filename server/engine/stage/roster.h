/* Who is on the stage. Adding or removing an actor may move the others of its kind in memory. */
#pragma once

#include "engine/encounter.h"
#include "engine/stage/stage.h"

enum admission {
    ADMITTED,
    ADMISSION_ID_IN_USE,
    ADMISSION_FULL,
    ADMISSION_NO_MEMORY,
};

/* The entrant has been checked. */
enum admission stage_add_player(struct stage *stage, const struct entrant *entrant,
                                struct capacities capacity);
enum admission stage_add_ally(struct stage *stage, const struct entrant *entrant,
                              target_index owner);
enum admission stage_add_enemy(struct stage *stage, uint32_t id, const struct enemy_type *type,
                               struct vec2 position, float height);

/* Just after the enemy is added. */
void stage_set_level(struct stage *stage, struct enemy *enemy, int level);

/* A player's allies leave with them. */
void stage_remove_target(struct stage *stage, struct target *target);
void stage_remove_enemy(struct stage *stage, struct enemy *enemy);

/* A continuous stage keeps room for the enemies that are off it, so it is told their total, and
 * gives back no memory by itself. Reserving is false when out of memory. */
bool stage_reserve_enemies(struct stage *stage, size_t total, size_t attacks);
void stage_trim_enemies(struct stage *stage, size_t total);

/* Takes off those marked by their indexes, who have no claim or threat. They do not count as gone.
 */
void stage_take_off(struct stage *stage, const bool *marked);
struct enemy *stage_put_back(struct stage *stage, const struct enemy *enemy,
                             const game_ms *ready_at);

/* A bit for each target that must not leave while this enemy, out of the fight, is off the stage.
 */
uint64_t targets_known_to(const struct enemy *enemy);

/* Puts the enemies back in the order of their ids. That is left until a frame's arrivals and
 * departures are over, since each would move them all. */
void stage_sort_enemies(struct stage *stage);

static inline void stage_order_enemies(struct stage *stage)
{
    if (stage->roster_changed)
        stage_sort_enemies(stage);
}

struct target *stage_target(const struct stage *stage, uint32_t id);
struct enemy *stage_enemy(const struct stage *stage, uint32_t id);

/* departures.c. Whether the actor left so lately that events about it may still be on its way. */
bool stage_just_left(const struct stage *stage, uint32_t id);
void stage_note_departure(struct stage *stage, uint32_t id);
void stage_forget_old_departures(struct stage *stage);

/* resume.c. What the game knows has been checked, and its actor has just been added. */
void stage_resume_player(const struct stage *stage, struct target *target,
                         const struct resumed_player *known, const struct rulebook *rules);
void stage_resume_enemy(struct stage *stage, struct enemy *enemy,
                        const struct resumed_enemy *known);

/* reload.c. False, with nothing changed, when out of memory. */
bool stage_reload(struct stage *stage, const struct rulebook *rules, enum policy policy,
                  bool fixed);
