#include "engine/encounter/firing_spots.h"

#include "engine/nav/disc.h"
#include "engine/nav/sight.h"
#include "engine/numbers.h"
#include "engine/stage/repertoire.h"

#define MOST_STEPS 16384

/* A spot at the very edge of a reach, or beside another enemy, is taken only if this many more
 * steps find no better. */
#define STEPS_FOR_A_BETTER_SPOT 256

/* A body stops a little short of its spot, and its target fidgets. */
#define MARGIN_M 0.6F
#define MOST_MARGIN_SHARE 0.3F /* of the gaps at which an attack lands */

/* With a longer reach than this, looking round the target costs more than it saves. */
#define MOST_CELLS_SCANNED 48

static const struct target *quarry_of(const struct trip *trip)
{
    return &trip->stage->targets[trip->target];
}

static float gap_from(const struct trip *trip, struct vec2 point)
{
    return vec2_distance(point, trip->goal) - trip->enemy->stats.radius_m -
           quarry_of(trip)->radius_m;
}

static bool is_in_range(const struct trip *trip, struct vec2 point, float margin_m)
{
    const struct enemy *enemy = trip->enemy;
    float gap_m = gap_from(trip, point);
    FOR_EACH_ATTACK (i, enemy->stance.usable) {
        const struct attack *attack = enemy->type->attacks[i];
        float spare_m =
            min_float(margin_m, (attack->reach_m - attack->min_reach_m) * MOST_MARGIN_SHARE);
        if (reaches(attack, gap_m - spare_m) && reaches(attack, gap_m + spare_m))
            return true;
    }
    return false;
}

bool is_firing_spot(const struct trip *trip, struct vec2 point)
{
    return is_in_range(trip, point, 0) && ground_can_see(trip->stage->terrain, point, trip->goal);
}

static bool is_taken(const struct trip *trip, struct vec2 point)
{
    struct stage *stage = trip->stage;
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (other, stage) {
        const struct firing *firing = &other->agent->path->firing;
        float apart_m = max_float(stage->settings->spacing_m,
                                  trip->enemy->stats.radius_m + other->stats.radius_m);
        if (other->id != trip->enemy->id && (other->stance.stands || firing->has_spot) &&
            vec2_within(point, other->stance.stands ? other->body.position : firing->spot, apart_m))
            return true;
    }
    return false;
}

static enum merit merit_of(const struct trip *trip, struct vec2 spot)
{
    if (is_taken(trip, spot))
        return MERIT_TAKEN;
    if (!is_in_range(trip, spot, MARGIN_M))
        return MERIT_MARGINAL;
    const struct enemy *enemy = trip->enemy;
    bool is_in_band = gap_from(trip, spot) + MARGIN_M <= enemy->stance.furthest_m;
    return is_in_band || enemy->stats.melee ? MERIT_GOOD : MERIT_FAIR;
}

/* A narrow body can go wherever it can see, unless water or low cover lies between. */
static bool could_have_spot(const struct trip *trip)
{
    const struct grid *grid = trip->grid;
    const struct enemy *enemy = trip->enemy;
    float cells = (enemy->stance.longest_m + enemy->stats.radius_m + quarry_of(trip)->radius_m) /
                  grid->cell_m;
    if (is_wide(trip->kind) || cells > MOST_CELLS_SCANNED)
        return true;

    struct cell centre = grid_cell_at(grid, trip->goal);
    int span = (int)cells + 1;
    for (int y = centre.y - span; y <= centre.y + span; y++) {
        trip->stage->work += 1 + (size_t)(2 * span) / CELLS_SCANNED_PER_WORK;
        for (int x = centre.x - span; x <= centre.x + span; x++) {
            enum ground ground = grid_ground(grid, (struct cell){(int16_t)x, (int16_t)y});
            if (ground != GROUND_WALL && !can_cross(trip->kind.travel, ground))
                return true;
        }
    }
    return false;
}

static struct spot_question question_of(const struct trip *trip)
{
    const struct enemy *enemy = trip->enemy;
    return (struct spot_question){grid_cell_at(trip->grid, trip->goal), enemy->stats.radius_m,
                                  enemy->stance.nearest_m, enemy->stance.longest_m};
}

/* Whether the last search was for a like enemy, came past this one, and found nothing. */
static bool is_known_to_fail(const struct spot_search *spots, const struct trip *trip)
{
    const struct spot_question asked = question_of(trip);
    const struct spot_question *last = &spots->question;
    return spots->has_failed && kind_equal(spots->search.kind, trip->kind) &&
           cell_equal(last->target, asked.target) && last->radius_m == asked.radius_m &&
           last->nearest_m == asked.nearest_m && last->longest_m == asked.longest_m &&
           search_has_settled(&spots->search, trip->start);
}

static void start(struct spot_search *spots, const struct trip *trip, struct search_budget *budget)
{
    search_start_as(&spots->search, trip->grid, trip->kind, trip->start);
    spots->question = question_of(trip);
    search_aim(&spots->search, spots->question.target, &budget->spots);
    spots->asker = trip->enemy->id;
    spots->target = trip->target;
    spots->steps_left = MOST_STEPS;
    spots->merit = MERIT_NONE;
    spots->has_failed = false;
    budget->spots -= LEAST_CELLS_PER_SEARCH;
}

/* Settles and judges one more cell. */
static void step(struct spot_search *spots, const struct trip *trip, struct search_budget *budget)
{
    struct cell cell;
    if (!search_next(&spots->search, &cell)) {
        spots->steps_left = 0;
        return;
    }
    size_t work = trip->stage->work;
    struct vec2 point = search_point(&spots->search, cell);
    if (is_firing_spot(trip, point)) {
        enum merit merit = merit_of(trip, point);
        if (merit > spots->merit) {
            spots->best = point;
            spots->merit = merit;
        }
        spots->steps_left =
            merit == MERIT_GOOD ? 0 : min_int(spots->steps_left, STEPS_FOR_A_BETTER_SPOT);
    }
    spots->steps_left -= steps_per_cell(trip->kind);
    budget->spots -=
        steps_per_cell(trip->kind) + (int)((trip->stage->work - work) / WORK_PER_SETTLED_CELL);
}

enum search_status find_firing_spot(struct spot_search *spots, const struct trip *trip,
                                    struct search_budget *budget, struct vec2 *spot)
{
    uint32_t survey = trip->stage->surveys;
    bool awaited = spots->asker != 0 && survey - spots->asked_in <= 1;
    bool own = awaited && spots->asker == trip->enemy->id && spots->target == trip->target;
    if (!own) {
        if (cell_equal(trip->start, NO_CELL) || !could_have_spot(trip) ||
            is_known_to_fail(spots, trip))
            return SEARCH_NO_PATH;
        if (awaited || budget->spots <= 0)
            return SEARCH_PAUSED;
        start(spots, trip, budget);
    }
    spots->asked_in = survey;
    spots->searched_at = trip->stage->now;
    while (spots->steps_left > 0) {
        if (budget->spots <= 0)
            return SEARCH_PAUSED;
        step(spots, trip, budget);
    }
    spots->asker = 0;
    spots->has_failed = spots->merit == MERIT_NONE && !spots->search.out_of_memory;
    *spot = spots->best;
    return spots->merit == MERIT_NONE ? SEARCH_NO_PATH : SEARCH_FOUND;
}
