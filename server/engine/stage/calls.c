/* Getting rights to where they can be used: who is called up to wait close by, who is ready to take
 * over, and who goes out of turn. */
#include "engine/stage/lively.h"

/* A waiter this near to its reach can take over, and counts as near for a moment after. So does any
 * whose target is too restless to be near to. */
#define NEAR_M 1.25F
#define NEAR_FOR_MS 1000

/* After a turn and this long, a waiter gets its try even if it has not come near. */
#define OVERDUE_AFTER_MS 8000

/* A holder lags if, for this long, it has neither gained quickly nor been within that time of
 * striking. */
#define LAGS_AFTER_MS 1500
#define MUCH_NEARER_M 1.0F
#define STUCK_UNDER_MPS 0.1F

#define ANSWERS_WITHIN_MS 5000
#define MOST_PASSAGES 8

static float way_to_strike(const struct enemy *enemy)
{
    float gap_m = enemy->tracked.gap_m;
    return in_reach(enemy) ? 0
                           : max_float(gap_m - reach_of(enemy), enemy->stance.nearest_m - gap_m);
}

static bool asks_for_right(const struct enemy *enemy)
{
    return enemy->tracked.wants_right && !holds_right(enemy);
}

bool is_owed_an_answer(const struct stage *stage, const struct enemy *enemy)
{
    game_ms struck_at = enemy->reported.struck_at;
    return stage->now - struck_at < ANSWERS_WITHIN_MS && stage->settings->answer_blows &&
           asks_for_right(enemy) && struck_at >= enemy->given.waiting_since &&
           !budget_of(stage, enemy->given.target)->owes_line;
}

bool goes_out_of_turn(const struct stage *stage, const struct enemy *enemy)
{
    return (stage->now < enemy->bearing.cuts_in_until && asks_for_right(enemy)) ||
           is_owed_an_answer(stage, enemy);
}

static bool is_overdue(const struct stage *stage, const struct enemy *enemy)
{
    return stage->now - enemy->given.waiting_since >= stage->settings->turn_ms + OVERDUE_AFTER_MS;
}

/* The game does not know who went out of turn, so the line gets the benefit of the doubt. */
void resume_call(const struct stage *stage, struct enemy *enemy)
{
    enemy->bearing.answers = holds_right(enemy);
    budget_of(stage, enemy->given.target)->owes_line |=
        !holds_right(enemy) && is_overdue(stage, enemy);
}

bool can_take_over(const struct stage *stage, const struct enemy *enemy)
{
    return !stage->settings->usable_rights || stage->now < enemy->bearing.near_until ||
           is_overdue(stage, enemy);
}

static void note_progress(const struct stage *stage, struct enemy *holder)
{
    holder->bearing.lags_from = stage->now + LAGS_AFTER_MS;
}

void begin_turn(struct stage *stage, struct enemy *enemy)
{
    struct bearing *bearing = &enemy->bearing;
    bearing->answers = is_owed_an_answer(stage, enemy);
    budget_of(stage, enemy->given.target)->owes_line |= bearing->answers;
    bearing->has_post = false;
    bearing->cuts_in_until = 0;
    note_progress(stage, enemy);
}

static struct vec2 from_target(const struct stage *stage, const struct enemy *enemy)
{
    return vec2_sub(enemy->body.position, target_of(stage, enemy)->body.position);
}

static void watch_holder(const struct stage *stage, struct enemy *enemy)
{
    struct bearing *bearing = &enemy->bearing;
    float closing_mps = max_float(enemy->stance.motion.closing_mps, 0);
    if (is_swinging(enemy) || closing_mps * 2 >= speed_of(enemy) ||
        way_to_strike(enemy) * 1000 <= closing_mps * LAGS_AFTER_MS)
        note_progress(stage, enemy);
    if (!in_reach(enemy) || !enemy->stats.melee || enemy->stats.flies)
        bearing->fills_passage = false;
    else if (stage->terrain && stage->samples)
        bearing->fills_passage =
            !has_room_to_pass(stage, enemy, enemy->body.position, from_target(stage, enemy),
                              apart(stage, enemy, enemy));
}

struct passages {
    const struct enemy *fillers[MOST_PASSAGES];
    size_t count;
};

static bool is_shut_out(const struct stage *stage, const struct enemy *enemy,
                        const struct passages *passages)
{
    if (!enemy->stats.melee || enemy->stats.flies || in_reach(enemy))
        return false;
    for (size_t i = 0; i < passages->count; i++) {
        const struct enemy *filler = passages->fillers[i];
        if (filler->given.target == enemy->given.target &&
            vec2_dot(from_target(stage, filler),
                     vec2_sub(enemy->body.position, filler->body.position)) > 0)
            return true;
    }
    return false;
}

static void set_called(struct stage *stage, struct enemy *enemy, bool called)
{
    if (called == enemy->bearing.called)
        return;
    enemy->bearing.called = called;
    if (holds_right(enemy) || stage->frame == 1)
        return;
    leave_slot(stage, enemy);
    if (called)
        replan_stroll(enemy);
}

/* Gaining on a runner takes so long that everyone must start at once. */
static bool must_chase(const struct enemy *enemy)
{
    return enemy->tracked.engaged && !holds_right(enemy) && attacks_foes(enemy->type) &&
           enemy->reported.request != REQUEST_PURSUE &&
           (enemy->bearing.fleeing_mps * 2 >= speed_of(enemy) ||
            (enemy->bearing.called && enemy->bearing.gives_chase));
}

/* As many as would take over from all the holders. */
static void call_up_waiters(struct stage *stage, const struct passages *passages)
{
    int called[MAX_TARGETS] = {0};
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *enemy = in_line_at(stage, i);
        struct bearing *bearing = &enemy->bearing;
        bool is_in_line = stage->settings->usable_rights && asks_for_right(enemy) &&
                          enemy->given.reason != REASON_TOO_HEAVY;
        bearing->shut_out = is_in_line && is_shut_out(stage, enemy, passages);
        bool is_next =
            is_in_line && !bearing->shut_out &&
            called[payer_of(stage, enemy)] < budget_of(stage, enemy->given.target)->capacity.grid;
        if (is_next)
            called[payer_of(stage, enemy)] += max_int(enemy->stats.grid_weight, 1);
        if (is_in_line &&
            (way_to_strike(enemy) <= NEAR_M || is_restless(stage, target_of(stage, enemy))))
            bearing->near_until = stage->now + NEAR_FOR_MS;
        set_called(stage, enemy, is_next || must_chase(enemy));
    }
}

static bool would_do_better(const struct enemy *waiter, const struct enemy *holder)
{
    float way_m = way_to_strike(waiter);
    return way_m == 0 || way_m <= min_float(NEAR_M, way_to_strike(holder) - MUCH_NEARER_M);
}

/* One that is stuck goes last. One that is only too slow keeps some of its waiting time. */
static void replace_holder(struct stage *stage, struct enemy *holder, struct enemy *waiter)
{
    bool is_stuck = fabsf(holder->stance.motion.closing_mps) < STUCK_UNDER_MPS;
    recall_right(stage, holder);
    holder->given.waiting_since =
        later_of(holder->given.waiting_since, stage->now - (is_stuck ? 0 : OVERDUE_AFTER_MS));
    waiter->bearing.cuts_in_until = stage->now + LAGS_AFTER_MS;
}

/* At most one for each player in a frame. */
static void replace_laggards(struct stage *stage, struct enemy **laggards)
{
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *waiter = in_line_at(stage, i);
        if (!asks_for_right(waiter) || waiter->given.in_line == 0 ||
            goes_out_of_turn(stage, waiter))
            continue;
        struct enemy **laggard = &laggards[payer_of(stage, waiter)];
        if (*laggard && waiter->given.reason != REASON_RING_FULL &&
            would_do_better(waiter, *laggard)) {
            replace_holder(stage, *laggard, waiter);
            *laggard = NULL;
        }
    }
}

/* In a chase, holders who are still catching up may have every slot, while the runner passes a
 * waiter. The furthest of them then makes way. */
static void relieve_straggler(struct stage *stage, struct enemy *waiter)
{
    struct enemy *furthest = NULL;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (holder, stage)
        if (holds_right(holder) && holder->given.target == waiter->given.target &&
            holder->stats.melee == waiter->stats.melee && !holder->stats.outside_budget &&
            !is_swinging(holder) &&
            way_to_strike(holder) > (furthest ? way_to_strike(furthest) : NEAR_M))
            furthest = holder;
    if (furthest)
        replace_holder(stage, furthest, waiter);
}

static bool is_passed_over(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->bearing.has_runner && enemy->given.reason == REASON_RING_FULL &&
           in_reach(enemy) && asks_for_right(enemy) && !goes_out_of_turn(stage, enemy);
}

void call_successors(struct stage *stage)
{
    struct passages passages = {0};
    struct enemy *laggards[MAX_TARGETS] = {0};
    struct enemy *passed_over = NULL;
    bool any_lags = false;
    FOR_EACH_ENEMY (enemy, stage) {
        if (!enemy->tracked.engaged)
            continue;
        if (!enemy->stance.chooses)
            watch_motion(stage, enemy);
        watch_target_from(stage, enemy);
        if (is_passed_over(stage, enemy))
            passed_over = enemy;
        if (!holds_right(enemy) || !stage->settings->usable_rights)
            continue;
        watch_holder(stage, enemy);
        if (enemy->bearing.fills_passage && passages.count < MOST_PASSAGES)
            passages.fillers[passages.count++] = enemy;
        struct enemy **laggard = &laggards[payer_of(stage, enemy)];
        if (stage->now >= enemy->bearing.lags_from && !enemy->stats.outside_budget &&
            (!*laggard || way_to_strike(enemy) > way_to_strike(*laggard))) {
            *laggard = enemy;
            any_lags = true;
        }
    }
    call_up_waiters(stage, &passages);
    if (any_lags)
        replace_laggards(stage, laggards);
    if (passed_over)
        relieve_straggler(stage, passed_over);
}
