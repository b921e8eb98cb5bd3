/* Packs: an enemy that joins a fight or is hurt calls on the idle ones around it. It calls once
 * each time, or two that had given up would rouse each other for ever. */
#include "engine/stage/giving_up.h"
#include "engine/stage/steps.h"
#include "engine/stage/threat.h"

void prepare_alert(struct stage *stage, struct enemy *enemy, target_index target)
{
    if (enemy->type->alert_m == 0)
        return;
    enemy->tracked.alerts_to = target;
    stage->has_alerts = true;
}

static bool would_answer(const struct stage *stage, const struct enemy *caller,
                         const struct enemy *other)
{
    return other != caller && !other->tracked.engaged && other->tracked.alerted_to == NOBODY &&
           other->reported.request == REQUEST_NONE && !is_down(&other->body) &&
           vec2_within(caller->body.position, other->body.position, caller->type->alert_m) &&
           ground_can_see(stage->terrain, caller->body.position, other->body.position);
}

void raise_alert(struct stage *stage, struct enemy *caller)
{
    const struct threat *threat = &caller->reported.threat;
    size_t work_limit = stage->work + WORK_PER_PASS;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        if (stage->work >= work_limit || !would_answer(stage, caller, other))
            continue;
        other->tracked.alerted_to = caller->tracked.alerts_to;
        /* A blow lifts the whole pack's leash, and for no longer than the victim's. */
        if (feels_threat(stage, caller) && (!feels_threat(stage, other) || is_away(other)))
            other->reported.threat = (struct threat){threat->target, .hurt_at = threat->hurt_at};
        remember(other);
    }
    caller->tracked.alerts_to = NOBODY;
}

void raise_alerts(struct stage *stage)
{
    if (!stage->has_alerts)
        return;
    stage->has_alerts = false;
    struct pass pass = begin_pass(stage, PASS_ALERTS, WORK_PER_PASS);
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->tracked.alerts_to == NOBODY)
            continue;
        if (pass_admits_enemy(&pass, enemy))
            raise_alert(stage, enemy);
        else
            stage->has_alerts = true;
    }
}
