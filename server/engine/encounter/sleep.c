/* When the enemies of a continuous encounter fall asleep, and what wakes them. */
#include "engine/encounter/rest.h"
#include "engine/encounter/state.h"
#include "engine/stage/pass.h"

#define BEDTIME_EVERY_MS 500

/* These two keep an enemy at the edge of things from dozing off and waking by turns. */
#define LEAST_AWAKE_MS 1000
#define SLEEPING_MARGIN_M (WAKING_MARGIN_M + 1)

/* Long enough for a brain to be put to bed in the next frame. */
#define PAUSE_IN_PATROL_MS 2000

static bool is_near_a_target(const struct stage *stage, const struct enemy *enemy, float margin_m)
{
    float within_m = notices_within(enemy);
    if (within_m == NO_EXTENT)
        return false;
    FOR_EACH_TARGET (target, stage)
        if (vec2_within(enemy->body.position, target->body.position,
                        within_m + target->radius_m + margin_m))
            return true;
    return false;
}

/* Where an enemy that is in the fight, or may join it in this frame, needs the others awake. False
 * if nowhere. */
static bool find_surroundings(const struct stage *stage, const struct enemy *enemy,
                              struct circle *circle)
{
    *circle = (struct circle){enemy->body.position, heeds_within(stage, enemy)};
    return circle->radius_m != NO_EXTENT &&
           (!is_at_rest(stage, enemy) || is_near_a_target(stage, enemy, SLACK_M));
}

static bool is_heeded(struct stage *stage, const struct enemy *enemy, const struct circle *circles,
                      size_t count)
{
    for (size_t i = 0; !is_down(&enemy->body) && i < count; i++) {
        stage->work++;
        if (vec2_within(enemy->body.position, circles[i].centre,
                        circles[i].radius_m + enemy->stats.radius_m + SLEEPING_MARGIN_M))
            return true;
    }
    return false;
}

/* One that patrols is first told to stand, and goes to bed in the next frame. */
static bool try_to_sleep(struct beds *beds, struct stage *stage, struct enemy *enemy)
{
    struct bed *bed = beds_find(beds, enemy->id);
    if (stage->now - bed->woke_at < LEAST_AWAKE_MS)
        return false;
    if (!enemy->wants.has_post)
        return put_to_bed(beds, bed, stage, enemy);
    brain_pause_patrol(enemy, stage->now + PAUSE_IN_PATROL_MS);
    beds->next_bedtime = stage->now;
    return false;
}

void let_enemies_sleep(struct encounter *encounter)
{
    struct beds *beds = encounter->beds;
    struct stage *stage = &encounter->stage;
    if (stage->frame == 1 || stage->now < beds->next_bedtime) /* all must have had an order */
        return;
    beds->next_bedtime = stage->now + BEDTIME_EVERY_MS;
    stage->work += stage->enemy_count * stage->target_count;

    struct circle circles[MAX_ENEMIES];
    size_t count = 0;
    FOR_EACH_ENEMY (enemy, stage)
        count += find_surroundings(stage, enemy, &circles[count]);

    bool sleeps[MAX_ENEMIES];
    size_t taken = beds->taken;
    FOR_EACH_ENEMY (enemy, stage)
        sleeps[enemy - stage->enemies] =
            is_at_rest(stage, enemy) && !is_near_a_target(stage, enemy, SLEEPING_MARGIN_M) &&
            !is_heeded(stage, enemy, circles, count) && try_to_sleep(beds, stage, enemy);
    if (beds->taken > taken)
        stage_take_off(stage, sleeps);
}

struct bed *find_sleeper(const struct encounter *encounter, uint32_t id)
{
    struct bed *bed = encounter->beds ? beds_find(encounter->beds, id) : NULL;
    return bed && bed->is_taken ? bed : NULL;
}

struct enemy *wake_by_id(struct encounter *encounter, uint32_t id)
{
    struct bed *bed = find_sleeper(encounter, id);
    return bed ? wake(encounter->beds, bed, &encounter->stage) : NULL;
}

void wake_all(struct encounter *encounter)
{
    struct beds *beds = encounter->beds;
    for (size_t i = 0; i < beds->count; i++)
        if (beds->items[i].is_taken)
            wake(beds, &beds->items[i], &encounter->stage);
    stage_order_enemies(&encounter->stage);
}

void wake_those_who_know(struct encounter *encounter, const struct target *leaver)
{
    struct stage *stage = &encounter->stage;
    uint64_t leavers = 0;
    FOR_EACH_TARGET (target, stage)
        if (target == leaver || target->owner == index_of(stage, leaver))
            leavers |= target_bit(index_of(stage, target));
    stage->work += encounter->beds->count;
    for (size_t i = 0; i < encounter->beds->count; i++) {
        struct bed *bed = &encounter->beds->items[i];
        if (bed->is_taken && targets_known_to(&bed->sleeper->enemy) & leavers)
            wake(encounter->beds, bed, stage);
    }
}

void wake_within_earshot(struct encounter *encounter, const struct enemy *caller)
{
    if (caller->tracked.alerts_to != NOBODY)
        wake_within(encounter->beds, &encounter->stage, SENSE_TOUCH,
                    (struct circle){caller->body.position, caller->type->alert_m});
}

/* Those who answer a call fight in the same frame, and may heed anyone around them. */
static void wake_for_alert(struct encounter *encounter, const struct enemy *caller)
{
    struct stage *stage = &encounter->stage;
    wake_within_earshot(encounter, caller);
    if (encounter->beds->taken == 0 || stage->work >= WORK_PER_PASS)
        return;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        if (other->tracked.engaged ||
            !vec2_within(caller->body.position, other->body.position, caller->type->alert_m))
            continue;
        struct circle circle = {other->body.position, heeds_within(stage, other)};
        if (circle.radius_m != NO_EXTENT)
            wake_within(encounter->beds, stage, SENSE_TOUCH, circle);
    }
}

/* The loop over the enemies leaves out those whom it wakes, who are at rest and disturb nobody. */
void wake_the_disturbed(struct encounter *encounter)
{
    struct beds *beds = encounter->beds;
    struct stage *stage = &encounter->stage;
    FOR_EACH_TARGET (target, stage)
        wake_within(beds, stage, SENSE_SIGHT,
                    (struct circle){target->body.position, target->radius_m});
    FOR_EACH_ENEMY (enemy, stage) {
        struct circle circle;
        if (beds->taken == 0)
            break;
        if (enemy->tracked.alerts_to != NOBODY)
            wake_for_alert(encounter, enemy);
        if (find_surroundings(stage, enemy, &circle))
            wake_within(beds, stage, SENSE_TOUCH, circle);
    }
    beds->searches = 0;
    stage_order_enemies(stage);
}
