#include "engine/stage/threat.h"

#include "engine/stage/reach.h"
#include "engine/stage/steps.h"

#define MOST_THREAT 1e20F

/* The lead that takes an enemy from its target, for one who stands in the melee ring or beyond. */
#define MELEE_MARGIN 1.1F
#define RANGED_MARGIN 1.3F

/* Threat halves in this many times `threat_ms`. Much faster, and of equals who strike in turn the
 * latest would always lead by the margin. */
#define HALF_LIFE_FACTOR 4
#define HALF_LIVES_KEPT 3

#define LN_2 0.69314718F

/* 2 to the power of -halvings, to 0.1%. exp2f's last bit varies between machines. */
static float halved(float halvings)
{
    float x = halvings * LN_2 / 8;
    float growth = 1 + x * (1 + x / 2 * (1 + x / 3));
    for (int i = 0; i < 3; i++)
        growth *= growth;
    return 1 / growth;
}

/* An entry is written only when it grows, so that fading changes no memory. */
static float faded(const struct stage *stage, const struct threat *entry)
{
    game_ms half_life_ms = (game_ms)stage->settings->threat_ms * HALF_LIFE_FACTOR;
    game_ms age_ms = later_of(stage->now - entry->hurt_at, 0);
    if (entry->share == 0 || age_ms >= HALF_LIVES_KEPT * half_life_ms)
        return 0;
    if (age_ms == 0)
        return entry->share;
    return entry->share * halved((float)age_ms / (float)half_life_ms);
}

/* NULL if there is no table. */
static struct threat *entry_for(const struct stage *stage, const struct enemy *enemy,
                                target_index target)
{
    return target != NOBODY && (size_t)target < stage->threats_per_row
               ? &threats_of(stage, enemy)[target]
               : NULL;
}

float threat_of(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    const struct threat *entry = entry_for(stage, enemy, target);
    return entry ? faded(stage, entry) : 0;
}

bool has_threats(const struct stage *stage, const struct enemy *enemy)
{
    for (size_t i = 0; i < stage->threats_per_row; i++)
        if (faded(stage, &threats_of(stage, enemy)[i]) > 0)
            return true;
    return false;
}

game_ms threatened_at(const struct stage *stage, const struct enemy *enemy, target_index target)
{
    const struct threat *entry = entry_for(stage, enemy, target);
    return entry && entry->share > 0 ? entry->hurt_at : LONG_AGO;
}

static void add_to_single_threat(const struct stage *stage, struct enemy *enemy,
                                 target_index culprit, float share)
{
    struct threat *single = &enemy->reported.threat;
    if (!feels_threat(stage, enemy) || single->target == NOBODY)
        *single = (struct threat){.target = culprit};

    single->share += single->target == culprit ? share : -share;
    if (single->share < 0)
        *single = (struct threat){.target = culprit, .share = -single->share};
    single->hurt_at = stage->now;
}

void add_threat(const struct stage *stage, struct enemy *enemy, target_index culprit, float damage)
{
    float share = damage / enemy->stats.max_health;
    struct threat *entry = entry_for(stage, enemy, culprit);
    remember(enemy);
    if (!entry) {
        add_to_single_threat(stage, enemy, culprit, share);
        return;
    }
    share = is_standing(stage, culprit) ? min_float(faded(stage, entry) + share, MOST_THREAT) : 0;
    enemy->reported.threat = *entry = (struct threat){culprit, share, stage->now};
}

static struct threat latest_threat(const struct stage *stage, const struct enemy *enemy)
{
    struct threat latest = {.target = NOBODY, .hurt_at = LONG_AGO};
    for (size_t i = 0; i < stage->threats_per_row; i++) {
        const struct threat *entry = &threats_of(stage, enemy)[i];
        if (entry->share > 0 && entry->hurt_at > latest.hurt_at)
            latest = *entry;
    }
    return latest;
}

void scale_threat(const struct stage *stage, struct enemy *enemy, target_index target, float factor)
{
    struct threat *single = &enemy->reported.threat;
    struct threat *entry = entry_for(stage, enemy, target);
    if (entry && entry->share > 0) {
        entry->share = min_float(entry->share * factor, MOST_THREAT);
        remember(enemy);
    }
    if (single->target == target) {
        single->share = min_float(single->share * factor, MOST_THREAT);
        if (factor == 0)
            *single = latest_threat(stage, enemy);
        remember(enemy);
    }
}

static bool can_get_at(const struct stage *stage, const struct enemy *enemy,
                       const struct target *target)
{
    return !is_down(&target->body) && !is_leashed(stage, enemy, target) &&
           !is_out_of_reach(stage, enemy, index_of(stage, target));
}

static float margin_for(const struct stage *stage, const struct enemy *enemy,
                        const struct target *target)
{
    return gap_between(enemy, target) <= stage->profile->radii.melee_m ? MELEE_MARGIN
                                                                       : RANGED_MARGIN;
}

target_index threat_leader(const struct stage *stage, const struct enemy *enemy,
                           target_index present, uint64_t candidates)
{
    float held = threat_of(stage, enemy, present);
    if (held > 0 &&
        !(candidates & target_bit(present) && can_get_at(stage, enemy, &stage->targets[present])))
        held = 0;

    const struct target *leader = NULL;
    float most = held;
    FOR_EACH_TARGET (target, stage) {
        target_index index = index_of(stage, target);
        float threat = threat_of(stage, enemy, index);
        bool leads = threat > most || (threat == most && leader && target->id < leader->id);
        if (leads && candidates & target_bit(index) &&
            threat >= held * margin_for(stage, enemy, target) && can_get_at(stage, enemy, target)) {
            leader = target;
            most = threat;
        }
    }
    if (leader || held == 0)
        return index_of(stage, leader);
    return present;
}

void forget_threat(const struct stage *stage, struct enemy *enemy, target_index target)
{
    struct threat *entry = entry_for(stage, enemy, target);
    if (entry && entry->share > 0) {
        entry->share = 0;
        remember(enemy);
    }
}

void forget_threats(const struct stage *stage, struct enemy *enemy)
{
    for (size_t i = 0; i < stage->threats_per_row; i++)
        forget_threat(stage, enemy, (target_index)i);
}

static float rank_of(const struct stage *stage, const struct enemy *enemy,
                     const struct threat *entry)
{
    return entry->target == enemy->given.target ? INFINITY : faded(stage, entry);
}

size_t leading_threats(const struct stage *stage, const struct enemy *enemy, struct threat *leading,
                       size_t most)
{
    size_t count = 0;
    for (size_t i = 0; i < stage->threats_per_row; i++) {
        const struct threat *entry = &threats_of(stage, enemy)[i];
        if (faded(stage, entry) == 0)
            continue;
        float rank = rank_of(stage, enemy, entry);
        size_t at = count;
        count += count < most;
        for (; at > 0 && rank > rank_of(stage, enemy, &leading[at - 1]); at--)
            if (at < most)
                leading[at] = leading[at - 1];
        if (at < most)
            leading[at] = *entry;
    }
    return count;
}

void restore_threat(const struct stage *stage, const struct enemy *enemy, struct threat threat)
{
    struct threat *entry = entry_for(stage, enemy, threat.target);
    threat.share = min_float(threat.share, MOST_THREAT);
    if (entry && entry->share == 0 && threat.share > 0 && threat.hurt_at >= 0)
        *entry = threat;
}

void carry_threats_over(const struct stage *stage, const struct stage *before, struct enemy *enemy)
{
    struct threat *single = &enemy->reported.threat;
    if (before->threats_per_row == 0) {
        if (feels_threat(stage, enemy) && is_standing(stage, single->target))
            restore_threat(stage, enemy, *single);
    } else if (stage->threats_per_row > 0) {
        memcpy(threats_of(stage, enemy), threats_of(before, enemy),
               stage->threats_per_row * sizeof *single);
    } else {
        struct threat first;
        if (leading_threats(before, enemy, &first, 1) > 0)
            *single = (struct threat){first.target, faded(before, &first), single->hurt_at};
    }
    if (stage->threats_per_row != before->threats_per_row)
        remember(enemy);
}
