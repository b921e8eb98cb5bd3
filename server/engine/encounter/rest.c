#include "engine/encounter/rest.h"

#include "engine/brain/brain.h"
#include "engine/encounter/beds.h"
#include "engine/numbers.h"
#include "engine/stage/giving_up.h"
#include "engine/stage/posts.h"
#include "engine/stage/threat.h"

static bool holds_nothing(const struct enemy *enemy)
{
    return enemy->right.claim == CLAIM_NONE && enemy->ticket.claim == CLAIM_NONE &&
           !is_swinging(enemy);
}

static bool is_calm(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->tracked.alerts_to == NOBODY && enemy->tracked.alerted_to == NOBODY &&
           !is_away(enemy) && enemy->giving_up.since == LONG_AGO && enemy->reported.no_way == 0 &&
           stage->now >= enemy->reported.taunt.until && !feels_threat(stage, enemy) &&
           !has_threats(stage, enemy);
}

static bool has_nothing_in_mind(const struct enemy *enemy)
{
    const struct mind *mind = &enemy->agent->mind;
    return enemy->given.reason == REASON_BRAIN && mind->state == BRAIN_READINESS &&
           enemy->wants.quarry == NOBODY && mind->heeded_hit_at == enemy->reported.threat.hurt_at;
}

static bool is_idle(const struct enemy *enemy)
{
    enum request request = enemy->reported.request;
    if (is_down(&enemy->body))
        return enemy->given.reason == REASON_DOWN;
    if (thinks_for_itself(enemy))
        return has_nothing_in_mind(enemy);
    return enemy->given.role == ROLE_IDLE && enemy->given.reason == REASON_NO_REQUEST &&
           (request == REQUEST_NONE || request == REQUEST_WITHDRAW);
}

bool is_at_rest(const struct stage *stage, const struct enemy *enemy)
{
    return !enemy->tracked.engaged && is_idle(enemy) && holds_nothing(enemy) &&
           is_calm(stage, enemy);
}

/* A brain wakes in time to have wandered anywhere on its patrol before it can see a target. */
float notices_within(const struct enemy *enemy)
{
    const struct enemy_type *type = enemy->type;
    if (is_down(&enemy->body) || enemy->reported.request != REQUEST_NONE)
        return NO_EXTENT;
    if (type->brain.enabled)
        return type->brain.sight_m + type->brain.patrol_m;
    return type->aggro_radius_m > 0 ? type->aggro_radius_m + enemy->stats.radius_m : NO_EXTENT;
}

/* Whom it might help, or turn on in a rage. */
static float fellows_within(const struct enemy *enemy)
{
    const struct enemy_type *type = enemy->type;
    float within_m = NO_EXTENT;
    for (int i = 0; enemy->stats.has_conditions && i < type->attack_count; i++)
        if (type->attacks[i]->aims_at == AIM_ALLY)
            within_m = max_float(within_m, type->attacks[i]->reach_m + enemy->stats.radius_m);
    if (!type->brain.enabled)
        return within_m;
    bool may_rage = enemy->agent->mind.state == BRAIN_RAGE ||
                    (enemy->stats.melee && type->brain.rage_chance > 0 &&
                     enemy->body.health < enemy->stats.max_health);
    return may_rage || within_m != NO_EXTENT ? max_float(within_m, type->brain.sight_m) : within_m;
}

/* Whom it might walk round, or find in its line of fire. */
static float obstacles_within(const struct stage *stage, const struct enemy *enemy)
{
    const struct policy_settings *settings = stage->settings;
    if (settings->prowl_ms == 0 && !settings->clear_shots && !settings->usable_rights)
        return NO_EXTENT;
    float within_m = NEIGHBOURS_WITHIN_M;
    if (settings->clear_shots && !enemy->stats.melee && enemy->tracked.engaged &&
        (holds_right(enemy) || enemy->tracked.area != AREA_PURSUIT || in_reach(enemy)))
        within_m =
            max_float(within_m, vec2_distance(enemy->body.position,
                                              stage->targets[enemy->given.target].body.position));
    return within_m + max_float(settings->spacing_m, enemy->stats.radius_m);
}

float heeds_within(const struct stage *stage, const struct enemy *enemy)
{
    return is_down(&enemy->body) ? NO_EXTENT
                                 : max_float(fellows_within(enemy), obstacles_within(stage, enemy));
}
