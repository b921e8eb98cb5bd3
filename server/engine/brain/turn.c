/* Turn-based play: an enemy spends its action points on steps, and then on attacks. */
#include "engine/brain/brain.h"
#include "engine/numbers.h"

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

/* If there is somewhere to go, ground_steps then gives the way. */
static bool choose_destination(struct brains *brains, struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    struct scout scout;
    struct vec2 spot;
    size_t work = brains->work_per_search;
    if (mind->state == BRAIN_READINESS && thinks_for_itself(enemy))
        return ground_find_way(stage->terrain, brain_patrol_point(brains, stage, enemy),
                               SPOTS_PER_TURN);
    if (mind->state == BRAIN_RESTORATION || !brain_scout(stage, enemy, &scout))
        return false;
    if (mind->state == BRAIN_RETREAT)
        return mind->has_cover =
                   find_spot(&scout, SPOT_TO_HIDE, SPOTS_PER_TURN / 4, work, &mind->post);

    if (mind->state == BRAIN_APPROACH) {
        mind->has_cover =
            find_spot(&scout, SPOT_TO_SNIPE, SPOTS_PER_TURN / 4, work / 2, &mind->post) &&
            ground_steps(stage->terrain, NULL, 0) <= enemy->type->brain.action_points;
        if (mind->has_cover)
            return true;
        start_exploring(stage, enemy);
    }
    return find_spot(&scout, SPOT_TO_STRIKE, SPOTS_PER_TURN, work, &spot);
}

static bool holds_fire(const struct enemy *enemy)
{
    enum brain_state state = enemy->agent->mind.state;
    if (!thinks_for_itself(enemy))
        return enemy->reported.request == REQUEST_PURSUE;
    return state == BRAIN_READINESS || state == BRAIN_RETREAT || state == BRAIN_RESTORATION;
}

/* The state-machine paper's checks, in its order: alive, points, range, cover.
 * Each skill is used once a turn. */
static void attack(struct turn *turn, struct stage *stage, const struct enemy *enemy)
{
    const struct enemy_type *type = enemy->type;
    const struct mind *mind = &enemy->agent->mind;
    struct scout scout;
    if (holds_fire(enemy) || !brain_scout(stage, enemy, &scout))
        return;
    float gap_m = vec2_distance(enemy->body.position, scout.target) - enemy->stats.radius_m -
                  scout.target_radius_m;

    for (int i = 0; i < type->attack_count && turn->points_left >= type->brain.attack_cost;) {
        const struct attack *chosen = type->attacks[i];
        enum cover cover = gap_m <= chosen->reach_m
                               ? ground_cover(stage->terrain, enemy->body.position, scout.target)
                               : COVER_FULL;
        i += cover == COVER_FULL || is_skill(chosen);
        if (cover == COVER_FULL)
            continue;
        turn->points_left -= type->brain.attack_cost;
        turn->blows[turn->blow_count++] = (struct blow){
            .attack = chosen,
            .target = mind->victim ? mind->victim : id_of(stage, enemy->wants.quarry),
            .hit_chance =
                cover == COVER_PARTIAL ? type->brain.hit_chance / 2 : type->brain.hit_chance,
            .damage = chosen->damage * brain_modifiers(enemy).damage,
        };
    }
}

/* As in real time, an enemy with no mind of its own goes for its target whether or not it sees
 * them. */
static void make_up_mind(struct brains *brains, struct stage *stage, struct enemy *enemy)
{
    struct mind *mind = &enemy->agent->mind;
    brains_yield(stage);
    if (thinks_for_itself(enemy))
        brain_reconsider(brains, stage, enemy, 1);
    else
        enemy->wants.quarry = stage_intended_target(stage, enemy);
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
    make_up_mind(brains, stage, enemy);
    remember(enemy);
    if (!start_exploring(stage, enemy))
        return;
    if (choose_destination(brains, stage, enemy))
        turn->step_count = min_int(ground_steps(stage->terrain, turn->steps, turn->points_left),
                                   turn->points_left);
    turn->points_left -= turn->step_count;
    if (turn->step_count > 0)
        enemy->body.position = turn->steps[turn->step_count - 1];
    attack(turn, stage, enemy);
}
