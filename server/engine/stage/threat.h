/* Who has hurt an enemy. Every enemy keeps one threat, `reported.threat`. With
 * `threat_table` it also has an entry for each target, and that one is the latest. */
#pragma once

#include "engine/stage/stage.h"

#define EVERY_TARGET UINT64_MAX

static inline bool feels_threat(const struct stage *stage, const struct enemy *enemy)
{
    return stage->now - enemy->reported.threat.hurt_at < stage->settings->threat_ms;
}

void add_threat(const struct stage *stage, struct enemy *enemy, target_index culprit, float damage);
void scale_threat(const struct stage *stage, struct enemy *enemy, target_index target,
                  float factor);

/* The rest is about the table, and finds it empty if there is none. */

/* As a share of the enemy's health, faded to now. */
float threat_of(const struct stage *stage, const struct enemy *enemy, target_index target);
bool has_threats(const struct stage *stage, const struct enemy *enemy);

/* When the target last added to its threat, or LONG_AGO. */
game_ms threatened_at(const struct stage *stage, const struct enemy *enemy, target_index target);

/* Whom of these targets the enemy should go for, if it is now after `present`. NOBODY if none that
 * it can get at has any threat. */
target_index threat_leader(const struct stage *stage, const struct enemy *enemy,
                           target_index present, uint64_t candidates);

/* targets.c. Whether threat draws the enemy to `chosen`, but it is not yet between swings. */
bool must_finish_swing(const struct stage *stage, const struct enemy *enemy, target_index chosen);

void forget_threat(const struct stage *stage, struct enemy *enemy, target_index target);
void forget_threats(const struct stage *stage, struct enemy *enemy);

/* Copies up to `most` entries: that of the enemy's target, then the highest. Returns how many. */
size_t leading_threats(const struct stage *stage, const struct enemy *enemy, struct threat *leading,
                       size_t most);
void restore_threat(const struct stage *stage, const struct enemy *enemy, struct threat threat);

/* At a reload, which may turn the table on or off. */
void carry_threats_over(const struct stage *stage, const struct stage *before, struct enemy *enemy);
