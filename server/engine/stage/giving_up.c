#include "engine/stage/giving_up.h"

#include "engine/stage/reach.h"
#include "engine/stage/steps.h"

#define HOME_RADIUS_M 1.0F

/* On its way home, an enemy is stuck if it moves less than this between two checks. */
#define STUCK_WITHIN_M 0.5F
#define CHECK_EVERY_MS 3000
#define LONGEST_WALK_HOME_MS 120000

/* A game's reports come with gaps, and a map's proof takes a while. So a stranded enemy's count
 * starts again only once it has seemed to have a way for this long. */
#define RESPITE_MS 2000

/* What shows that an enemy may yet get to a target on another level. */
#define HEADWAY_M 1.0F
#define CLIMB_M 0.5F

/* One that has left is shown as returning, even at home, for so long after it left or was hit. */
#define LEAST_RETURN_MS 1000
#define UNDER_FIRE_MS 5000

/* Once an enemy has no target the game cannot renew its report, so the report's end says nothing.
 * The enemy tries again when the targets have moved this far, or after this long. */
#define CHANGE_M 2.0F
#define TRIES_AGAIN_MS 60000

/* A report that is sent again after a resume may end this much later. */
#define SAME_REPORT_MS 1000

static void clear(struct enemy *enemy)
{
    enemy->giving_up = NOT_GIVING_UP;
    remember(enemy);
}

static bool is_home(const struct enemy *enemy)
{
    return enemy->stats.is_static ||
           vec2_within(enemy->body.position, enemy->reported.home, HOME_RADIUS_M);
}

static void check_later(const struct stage *stage, struct enemy *enemy)
{
    enemy->giving_up.checks_at =
        later_of(stage->now, enemy->reported.stunned_until) + CHECK_EVERY_MS;
    enemy->giving_up.mark = enemy->body.position;
    remember(enemy);
}

void walk_home_if_leashed(const struct stage *stage, struct enemy *enemy)
{
    if (enemy->given.reason != REASON_LEASHED)
        return;
    enemy->given.role = is_home(enemy) ? ROLE_IDLE : ROLE_RETURN;
    if (stage->settings->home_first && !stage->withholds_tickets &&
        enemy->given.role == ROLE_RETURN && !enemy->sent.going_home) {
        enemy->giving_up = NOT_GIVING_UP;
        enemy->giving_up.absence = ABSENCE_HOMEWARD;
        enemy->giving_up.since = stage->now;
        check_later(stage, enemy);
    }
}

static bool is_getting_home(const struct stage *stage, struct enemy *enemy)
{
    const struct giving_up *state = &enemy->giving_up;
    if (is_home(enemy) || stage->now - state->since >= LONGEST_WALK_HOME_MS)
        return false;
    if (stage->now < state->checks_at)
        return true;
    bool has_moved = !vec2_within(enemy->body.position, state->mark, STUCK_WITHIN_M);
    check_later(stage, enemy);
    return has_moved || stage->now - enemy->reported.stunned_until < CHECK_EVERY_MS;
}

/* One point that moves when any target within the leash does, or comes, goes or falls. */
static struct vec2 whereabouts(const struct stage *stage, const struct enemy *enemy)
{
    float leash_m = stage->settings->leash_m;
    struct vec2 sum = {0, 0};
    FOR_EACH_TARGET (target, stage) {
        struct vec2 offset = vec2_sub(target->body.position, enemy->reported.home);
        if (!is_down(&target->body) && (leash_m == 0 || vec2_length(offset) < leash_m))
            sum = vec2_add(sum, offset);
    }
    return sum;
}

static bool has_a_shot(const struct stage *stage, const struct enemy *enemy, target_index target,
                       struct pass *pass)
{
    return could_hit(stage, enemy, target) && pass_admits_enemy(pass, enemy) &&
           ground_can_see(stage->terrain, enemy->body.position,
                          stage->targets[target].body.position);
}

static bool is_worth_a_try(const struct stage *stage, const struct enemy *enemy,
                           target_index target)
{
    const struct giving_up *state = &enemy->giving_up;
    return !is_barred(stage, enemy, target) &&
           (state->absence != ABSENCE_TOLD || stage->now >= state->checks_at ||
            !vec2_within(whereabouts(stage, enemy), state->mark, CHANGE_M));
}

/* If it is stranded again at once, it does not wait out the whole time again. */
static void come_back(const struct stage *stage, struct enemy *enemy)
{
    clear(enemy);
    enemy->giving_up.since = later_of(stage->now - stage->settings->unreachable_ms, 0);
    enemy->giving_up.stranded_at = stage->now;
    enemy->giving_up.height = enemy->body.height;
}

static bool waits_for_a_way(struct stage *stage, struct enemy *enemy, bool wants_to_fight,
                            struct pass *pass)
{
    bool has_just_left = stage->now < enemy->tracked.resting_until ||
                         stage->now - enemy->giving_up.since < LEAST_RETURN_MS;
    target_index target = (target_index)(wants_to_fight ? choose_target(stage, enemy) : NOBODY);
    bool has_target = target != NOBODY && !is_leashed(stage, enemy, &stage->targets[target]);
    if (has_target && !has_just_left &&
        (is_worth_a_try(stage, enemy, target) || has_a_shot(stage, enemy, target, pass))) {
        come_back(stage, enemy);
        return false;
    }
    bool returns = has_just_left || !is_home(enemy) ||
                   stage->now - enemy->reported.threat.hurt_at < UNDER_FIRE_MS;
    enemy->given.role = returns ? ROLE_RETURN : ROLE_IDLE;
    enemy->given.reason = REASON_UNREACHABLE;
    if (!returns && !has_target)
        clear(enemy);
    return is_away(enemy);
}

bool stays_away(struct stage *stage, struct enemy *enemy, bool wants_to_fight, struct pass *pass)
{
    bool is_homeward = enemy->giving_up.absence == ABSENCE_HOMEWARD;
    bool applies = is_homeward ? stage->settings->home_first : stage->settings->unreachable_ms > 0;
    if (!applies || is_down(&enemy->body) || enemy->reported.request == REQUEST_WITHDRAW ||
        (is_homeward && !is_getting_home(stage, enemy)))
        clear(enemy);
    else if (is_homeward || waits_for_a_way(stage, enemy, wants_to_fight, pass))
        return true;
    if (!is_homeward)
        enemy->given.role = ROLE_IDLE;
    return false;
}

/* A healer is of use for as long as it has someone to heal. */
static bool is_of_use(const struct enemy *enemy)
{
    return enemy->stance.can_strike || is_swinging_at_foe(enemy) ||
           (is_swinging(enemy) && enemy->stance.usable == 0 &&
            enemy->type->attacks[enemy->swing.attack]->aims_at == AIM_ALLY);
}

/* With no map, a ledge and the top of a stair look alike until the enemy has tried to get there. */
static bool makes_headway(const struct stage *stage, const struct enemy *enemy)
{
    const struct giving_up *state = &enemy->giving_up;
    float goal = target_of(stage, enemy)->body.height;
    return is_on_other_level(stage, enemy) &&
           ((enemy->tracked.area == AREA_PURSUIT &&
             enemy->tracked.gap_m < state->closest_m - HEADWAY_M) ||
            fabsf(goal - enemy->body.height) < fabsf(goal - state->height) - CLIMB_M);
}

static void begin_count(const struct stage *stage, struct enemy *enemy)
{
    enemy->giving_up = (struct giving_up){
        .since = stage->now,
        .checks_at = enemy->reported.unreachable.until,
        .closest_m = enemy->tracked.gap_m,
        .height = enemy->body.height,
    };
    remember(enemy);
}

static void leave(struct stage *stage, struct enemy *enemy)
{
    const struct reported *reported = &enemy->reported;
    target_index target = enemy->given.target;
    bool was_told =
        is_said_unreachable(stage, enemy, target) && !(reported->no_way & target_bit(target));
    bool was_renewed = reported->unreachable.until > enemy->giving_up.checks_at + SAME_REPORT_MS;
    give_up(stage, enemy, REASON_UNREACHABLE);
    enemy->given.role = ROLE_RETURN;
    enemy->giving_up = (struct giving_up){
        .absence = was_told ? ABSENCE_TOLD : ABSENCE_CUT_OFF,
        .since = stage->now,
        .checks_at = was_renewed ? stage->now + TRIES_AGAIN_MS : reported->unreachable.until,
        .mark = whereabouts(stage, enemy),
    };
}

void leave_if_stranded(struct stage *stage, struct enemy *enemy)
{
    struct giving_up *state = &enemy->giving_up;
    bool engaged = enemy->tracked.engaged;
    if (is_away(enemy))
        return;
    if (enemy->reported.no_way != 0 && !engaged) {
        enemy->reported.no_way = 0;
        remember(enemy);
    }
    bool of_use = engaged && is_of_use(enemy);
    if (!engaged || of_use || enemy->stats.is_static ||
        !is_barred(stage, enemy, enemy->given.target)) {
        if (state->since != LONG_AGO && (of_use || stage->now - state->stranded_at >= RESPITE_MS))
            clear(enemy);
        return;
    }
    if (state->since == LONG_AGO || makes_headway(stage, enemy))
        begin_count(stage, enemy);
    state->stranded_at = stage->now;

    /* In turns, the game's clock is no measure of patience. */
    int unreachable_ms = stage->withholds_tickets ? 0 : stage->settings->unreachable_ms;
    if (unreachable_ms > 0 && stage->now - state->since >= unreachable_ms)
        leave(stage, enemy);
}

void try_again(struct enemy *enemy)
{
    if (enemy->giving_up.absence != ABSENCE_TOLD)
        return;
    enemy->giving_up.checks_at = LONG_AGO;
    remember(enemy);
}

void reload_giving_up(const struct stage *stage, struct enemy *enemy)
{
    if (minds_reach(stage))
        return;
    if (!is_away(enemy) && enemy->giving_up.since != LONG_AGO)
        clear(enemy);
    enemy->reported.no_way = 0;
}

/* The memory says only that there was no way to someone. The lookout soon finds to whom there is.
 */
void resume_giving_up(const struct stage *stage, struct enemy *enemy)
{
    bool had_no_way = enemy->reported.no_way != 0 && stage->terrain;
    if (is_away(enemy) && enemy->tracked.engaged)
        clear(enemy);
    enemy->giving_up.stranded_at = stage->now;
    enemy->reported.no_way = 0;
    FOR_EACH_TARGET (target, stage)
        if (had_no_way &&
            (index_of(stage, target) != enemy->given.target || enemy->giving_up.since != LONG_AGO))
            note_no_way_to(stage, enemy, index_of(stage, target));
}
