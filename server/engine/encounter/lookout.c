#include "engine/encounter/lookout.h"

#include "engine/encounter/cut_off.h"
#include "engine/encounter/firing_spots.h"
#include "engine/numbers.h"
#include "engine/random.h"
#include "engine/stage/pass.h"
#include "engine/stage/reach.h"
#include "engine/stage/repertoire.h"

/* Between two rounds of an enemy's targets. */
#define REST_MS 1000

#define WORK_PER_QUESTION 32

struct round {
    struct navigator *navigator;
    struct stage *stage;
    struct search_budget budget;
    bool spots_are_wanted; /* by an enemy in the fight, who must not wait for a lookout's search */
};

static struct trip trip_to(const struct round *round, struct enemy *enemy, target_index index)
{
    struct stage *stage = round->stage;
    const struct grid *grid = &round->navigator->terrain.grid;
    const struct target *target = &stage->targets[index];
    struct trip trip = {.stage = stage,
                        .enemy = enemy,
                        .grid = grid,
                        .path = enemy->agent->path,
                        .mover = mover_of(stage, enemy),
                        .destination = target->body.position,
                        .target = index,
                        .goal = target->body.position};
    trip.kind = kind_of(grid, trip.mover);
    trip.start = footing_of(grid, enemy->body.position, trip.mover, &stage->work);
    trip.goal_cell = grid_footing(grid, trip.goal, max_float(target->radius_m, grid->cell_m / 2),
                                  trip.kind.travel);
    return trip;
}

/* It asks with a copy of the enemy's path, which may be on its way to another target. */
static enum search_status ask_for_walk(struct round *round, struct trip trip)
{
    struct lookout *lookout = &trip.enemy->agent->lookout;
    struct path path = *trip.path;
    path.has_glanced = lookout->has_glanced;
    path.pocket_steps = lookout->pocket_steps;
    trip.path = &path;
    enum search_status status = ask_for_way(round->navigator, &trip, &round->budget);
    lookout->has_glanced = path.has_glanced;
    lookout->pocket_steps = path.pocket_steps;
    return status;
}

/* It asks with a copy of the enemy, whose stance is towards another target or none. */
static enum search_status ask_for_shot(struct round *round, struct trip trip)
{
    struct enemy enemy = *trip.enemy;
    enemy.stance = (struct stance){.usable = attacks_for(trip.stage, trip.enemy, trip.target)};
    if (enemy.stance.usable == 0)
        return SEARCH_NO_PATH;
    if (round->spots_are_wanted)
        return SEARCH_PAUSED;
    FOR_EACH_ATTACK (i, enemy.stance.usable)
        enemy.stance.longest_m = max_float(enemy.stance.longest_m, enemy.type->attacks[i]->reach_m);
    enemy.stance.furthest_m = enemy.stance.longest_m;
    trip.enemy = &enemy;
    struct vec2 spot;
    return find_firing_spot(&round->navigator->spots, &trip, &round->budget, &spot);
}

/* False while there is no answer. */
static bool ask_about(struct round *round, struct enemy *enemy, target_index target)
{
    struct lookout *lookout = &enemy->agent->lookout;
    const struct trip trip = trip_to(round, enemy, target);
    round->stage->work += WORK_PER_QUESTION;
    if (target == enemy->given.target && is_stuck(&trip))
        return true; /* the navigator has just asked */
    enum search_status walk = lookout->has_no_walk ? SEARCH_NO_PATH : ask_for_walk(round, trip);
    enum search_status shot =
        lookout->has_no_shot || walk == SEARCH_FOUND ? SEARCH_NO_PATH : ask_for_shot(round, trip);
    lookout->has_no_walk = walk == SEARCH_NO_PATH;
    lookout->has_no_shot = shot == SEARCH_NO_PATH;
    if (walk != SEARCH_FOUND && shot != SEARCH_FOUND)
        return lookout->has_no_walk && lookout->has_no_shot;
    note_way_to(enemy, target);
    return true;
}

/* On a large map one search takes seconds, and meanwhile another target may have come right up. */
static void glance_at_another(struct round *round, struct enemy *enemy)
{
    const struct stage *stage = round->stage;
    target_index target = (target_index)(stage->surveys % stage->target_count);
    if (!(enemy->reported.no_way & target_bit(target)) || !is_standing(stage, target))
        return;
    const struct trip trip = trip_to(round, enemy, target);
    if (is_on_map(&trip) && !is_cramped(&trip) && is_straight_walk(&trip, trip.goal, trip.mover))
        note_way_to(enemy, target);
}

/* One target at a time, in the order of their indexes. */
static void look_out(struct round *round, struct enemy *enemy)
{
    const struct stage *stage = round->stage;
    struct lookout *lookout = &enemy->agent->lookout;
    if (stage->frame == 1) /* or a link that keeps failing would leave the last ones out */
        lookout->next = (target_index)(random_bits(&(struct random){(uint64_t)stage->now}) %
                                       stage->target_count);
    uint64_t left = lookout->next < MAX_TARGETS ? enemy->reported.no_way >> lookout->next : 0;
    if (left == 0) {
        *lookout = (struct lookout){.pocket_steps = lookout->pocket_steps,
                                    .rests_until = stage->now + REST_MS};
        return;
    }
    if (left & 1 && is_standing(stage, lookout->next) && !ask_about(round, enemy, lookout->next)) {
        glance_at_another(round, enemy);
        return;
    }
    int passed = left & 1 ? 1 : __builtin_ctzll(left);
    *lookout = (struct lookout){.pocket_steps = lookout->pocket_steps,
                                .next = (target_index)(lookout->next + passed)};
}

void look_out_for_ways(struct navigator *navigator, struct stage *stage)
{
    if (!minds_reach(stage))
        return;
    const struct search_budget whole = search_budget_for(stage);
    struct round round = {navigator, stage,
                          .budget = {whole.per_search, whole.routes / 2, whole.probes / 2,
                                     whole.glances / 4, whole.spots / 2}};
    int cells = cells_left(round.budget);
    FOR_EACH_ENEMY (enemy, stage) {
        const struct firing *firing = &enemy->agent->path->firing;
        round.spots_are_wanted |= firing->is_on && !firing->has_spot && !enemy->stance.stands;
    }
    struct pass pass = begin_pass(stage, PASS_LOOKOUT, WORK_PER_PASS / 2);
    FOR_EACH_ENEMY (enemy, stage)
        if (enemy->reported.no_way != 0 && stage->now >= enemy->agent->lookout.rests_until &&
            pass_admits_enemy(&pass, enemy))
            look_out(&round, enemy);
    stage->work += (size_t)(cells - cells_left(round.budget)) * WORK_PER_SETTLED_CELL;
}
