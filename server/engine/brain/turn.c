/* Turn-based play: an enemy spends its action points on steps, and then on attacks. */
#include "engine/brain/brain.h"
#include "engine/brain/escape.h"
#include "engine/brain/trail.h"
#include "engine/numbers.h"
#include "engine/stage/repertoire.h"
#include "engine/stage/steps.h"

#define SPOTS_PER_TURN 4000

/* Shared by a frame's turns. In an ordinary fight it lets each look at all its spots. */
#define WORK_FOR_TURNS ((size_t)MAX_TURNS * 80000)

/* Bodies are in the way. False if the enemy is in a wall. */
static bool start_exploring(const struct stage *stage, const struct enemy *enemy)
{
    if (!ground_explore(stage->terrain, enemy->body.position, mover_of(stage, enemy)))
        return false;
    FOR_EACH_TARGET (target, stage)
        if (!is_down(&target->body))
            ground_avoid(stage->terrain, target->body.position);
    FOR_EACH_ENEMY (other, stage)
        if (!is_down(&other->body))
            ground_avoid(stage->terrain, other->body.position);
    return true;
}

/* Each search starts afresh. If it succeeds, ground_steps then gives the way. */
static bool search(const struct scout *scout, enum spot_kind kind, int most, size_t most_work,
                   struct vec2 *spot)
{
    return start_exploring(scout->stage, scout->enemy) &&
           find_spot(scout, kind, most, most_work, spot);
}

static bool takes_low_cover(const struct scout *scout, enum spot_kind kind, size_t most_work)
{
    struct mind *mind = &scout->enemy->agent->mind;
    return mind->has_cover = search(scout, kind, SPOTS_PER_TURN / 4, most_work, &mind->post) &&
                             ground_steps(scout->stage->terrain, NULL, 0) <=
                                 scout->enemy->type->brain.action_points;
}

/* The state-machine paper's approach (2.2.2): cover from which to shoot, or else any within one
 * move. To the letter, that second step would keep a shooter out of the fight for good. So it is
 * not for one that has a shot, and after its first turn the cover must be nearer to its target. */
static bool approaches_under_cover(const struct scout *scout, bool is_first_turn, size_t work)
{
    if (takes_low_cover(scout, SPOT_TO_SNIPE, work / 2))
        return true;
    return scout->stage->settings->nearby_cover &&
           !is_good_spot(scout, SPOT_TO_MAKE_DO, scout->enemy->body.position) &&
           takes_low_cover(scout, is_first_turn ? SPOT_TO_SHELTER : SPOT_TO_ADVANCE, work / 4);
}

/* Makes for the reach of the attack that it prefers, or if there is no way there, of any other. */
static bool closes_in(const struct scout *scout, size_t work)
{
    struct vec2 spot;
    bool has_choice = chooses_by_distance(scout->stage, scout->enemy) &&
                      (scout->attacks & (scout->attacks - 1)) != 0;
    if (!has_choice)
        return search(scout, SPOT_TO_STRIKE, SPOTS_PER_TURN, work, &spot);
    return (search(scout, SPOT_TO_STRIKE, SPOTS_PER_TURN, work / 3, &spot) &&
            is_good_spot(scout, SPOT_TO_STRIKE, spot)) ||
           search(scout, SPOT_TO_MAKE_DO, SPOTS_PER_TURN, work / 3, &spot) ||
           search(scout, SPOT_TO_STRIKE, SPOTS_PER_TURN, work / 3, &spot);
}

static void take_steps(const struct stage *stage, struct turn *turn)
{
    turn->step_count =
        min_int(ground_steps(stage->terrain, turn->steps, turn->points_left), turn->points_left);
}

/* Rather than spend a whole turn walking, it stops at the last step from which it can attack. */
static void save_points_for_a_blow(const struct scout *scout, struct turn *turn)
{
    int most_steps = turn->points_left - scout->enemy->type->brain.attack_cost;
    for (int steps = most_steps; turn->step_count > most_steps && steps >= 0; steps--)
        if (is_good_spot(scout, SPOT_TO_MAKE_DO,
                         steps > 0 ? turn->steps[steps - 1] : scout->enemy->body.position))
            turn->step_count = steps;
}

static void walk_to_fight(const struct scout *scout, enum brain_state before, size_t work,
                          struct turn *turn)
{
    struct stage *stage = scout->stage;
    const struct enemy *enemy = scout->enemy;
    struct scout fellow;
    if (scout->attacks == 0) {
        if (scout_fellows(stage, enemy, &fellow) && closes_in(&fellow, work))
            take_steps(stage, turn);
    } else if (enemy->agent->mind.state == BRAIN_APPROACH &&
               approaches_under_cover(scout, before != BRAIN_APPROACH, work)) {
        take_steps(stage, turn);
    } else if (closes_in(scout, work)) {
        take_steps(stage, turn);
        if (chooses_by_distance(stage, enemy))
            save_points_for_a_blow(scout, turn);
    }
}

static void walk_to_search(struct brains *brains, const struct scout *scout, struct enemy *enemy,
                           struct turn *turn)
{
    const struct stage *stage = scout->stage;
    struct vec2 point = next_search_point(brains, stage, enemy);
    if ((start_exploring(stage, enemy) && ground_find_way(stage->terrain, point, SPOTS_PER_TURN)) ||
        closes_in(scout, brains->work_per_search))
        take_steps(stage, turn);
}

/* False if it is cornered, and fights instead. */
static bool walks_to_cover(struct scout *scout, struct enemy *enemy, size_t work, struct turn *turn)
{
    const struct stage *stage = scout->stage;
    struct mind *mind = &enemy->agent->mind;
    overlook_unseen(scout);
    if (!stage->settings->fight_when_cornered) {
        mind->has_cover = search(scout, SPOT_TO_HIDE, SPOTS_PER_TURN / 4, work, &mind->post);
    } else if (start_exploring(stage, enemy)) {
        const struct escape escape = find_escape(scout, SPOTS_PER_TURN / 4, work);
        if (mind->cornered ? !escape.hides : is_cornered(scout, &escape)) {
            turn_to_fight(stage, enemy);
            return false;
        }
        enemy->sent.directions_changed |= mind->cornered;
        mind->state = BRAIN_RETREAT;
        mind->cornered = false;
        mind->has_cover = escape.has_leg;
        mind->post = escape.refuge;
    }
    if (mind->has_cover)
        take_steps(stage, turn);
    return true;
}

/* `before` is the state that it began the turn in. */
static void walk(struct brains *brains, struct stage *stage, struct enemy *enemy,
                 enum brain_state before, struct turn *turn)
{
    struct mind *mind = &enemy->agent->mind;
    struct scout scout;
    size_t work = brains->work_per_search;
    if (mind->state == BRAIN_READINESS && thinks_for_itself(enemy)) {
        if (start_exploring(stage, enemy) &&
            ground_find_way(stage->terrain, brain_patrol_point(brains, stage, enemy),
                            SPOTS_PER_TURN))
            take_steps(stage, turn);
    } else if (mind->state == BRAIN_RESTORATION || !brain_scout(stage, enemy, &scout)) {
        return;
    } else if (mind->state == BRAIN_RETREAT || mind->cornered) {
        if (!walks_to_cover(&scout, enemy, work, turn) && closes_in(&scout, work / 2))
            take_steps(stage, turn);
    } else if (has_lost_quarry(mind) && mind->victim == 0 && scout.attacks != 0) {
        walk_to_search(brains, &scout, enemy, turn);
    } else {
        walk_to_fight(&scout, before, work, turn);
    }
}

static bool holds_fire(const struct enemy *enemy)
{
    enum brain_state state = enemy->agent->mind.state;
    if (!thinks_for_itself(enemy))
        return enemy->reported.request == REQUEST_PURSUE;
    return state == BRAIN_READINESS || state == BRAIN_RETREAT || state == BRAIN_RESTORATION;
}

/* As in real time, an enemy with no mind of its own goes for its target whether or not it sees
 * them. */
static void make_up_mind(struct brains *brains, struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    target_index quarry = enemy->wants.quarry;
    brains_yield(stage);
    if (stage->work < WORK_FOR_TURNS) /* so that it hears a call from earlier in this frame */
        raise_alerts(stage);
    if (thinks_for_itself(enemy))
        brain_reconsider(brains, stage, enemy, 1);
    else
        enemy->wants.quarry = stage_intended_target(stage, enemy);
    /* In turns a brain asks nothing of the stage, which so never sees it join the fight. */
    if (!enemy->tracked.engaged && quarry == NOBODY && enemy->wants.quarry != NOBODY)
        prepare_alert(stage, enemy, enemy->wants.quarry);
    if (mind->state != BRAIN_RESTORATION)
        mind->has_cover = false;
}

void take_turn(struct brains *brains, struct stage *stage, struct enemy *enemy, size_t turn_count,
               struct turn *turn)
{
    brains->work_per_search = WORK_FOR_TURNS / turn_count;
    *turn = (struct turn){.enemy = enemy->id, .points_left = enemy->type->brain.action_points};
    if (is_down(&enemy->body) || stage->now < enemy->reported.stunned_until)
        return;
    enum brain_state before = enemy->agent->mind.state;
    make_up_mind(brains, stage, enemy);
    remember(enemy);
    if (!enemy->stats.is_static) {
        if (!ground_explore(stage->terrain, enemy->body.position, mover_of(stage, enemy)))
            return; /* it is in a wall */
        walk(brains, stage, enemy, before, turn);
    }
    turn->points_left -= turn->step_count;
    if (turn->step_count > 0)
        enemy->body.position = turn->steps[turn->step_count - 1];
    if (thinks_for_itself(enemy))
        follow_trail(stage, enemy, NOBODY);
    struct scout scout;
    if (!holds_fire(enemy) && brain_scout(stage, enemy, &scout))
        strike_blows(&scout, enemy, brains->work_per_search / 4, turn);
}
