#include "engine/nav/spawn_sites.h"

#include "engine/array.h"
#include "engine/nav/search.h"
#include "engine/numbers.h"

/* A point just across a wall, but a long walk away, belongs to another fight. */
#define LONGEST_DETOUR 3

/* Enough for any group, unless it must hide: the nearest sites may all be in sight. */
#define MAX_SITES 16384

/* For a flood, which on open ground reaches some 200 cells from where it starts. */
#define MAX_CELLS_SEARCHED (1 << 17)

/* For walking to a band beyond that. Each walk goes on from what the earlier ones found. */
#define WALKS 16
#define CELLS_PER_WALK (1 << 14)

/* How near to the party a wide body must be able to come. */
#define STRIKING_GAP_M 2

struct survey {
    const struct grid *grid;
    const struct spawn_band *band;
    struct mover_kind kind;
    bool is_static;
    int sharers; /* what its budgets are divided by */
    struct search search;
    double cost_left; /* that a site may be from the search's root */
    struct sites *sites;
    bool out_of_memory;
};

/* What never moves needs no way, but must not be behind walls. */
static struct mover_kind kind_searched(const struct survey *survey)
{
    return survey->is_static ? (struct mover_kind){.travel = TRAVEL_FLYING} : survey->kind;
}

static bool is_in_band(const struct survey *survey, struct vec2 point)
{
    float distance_m = vec2_distance(point, survey->band->centre);
    return distance_m >= survey->band->nearest_m && distance_m <= survey->band->furthest_m;
}

static bool is_allowed(const struct survey *survey, struct vec2 point, size_t *work)
{
    const struct spawn_band *band = survey->band;
    for (size_t i = 0; i < band->marked_count; i++)
        if (is_by_spawn_point(survey->grid, &band->marked[i], point, work))
            return true;
    return !band->keeps_to_marked;
}

/* Whether a cell that the search has settled, or may, is a site. */
static bool is_site(const struct survey *survey, struct cell cell, bool settled, int *budget)
{
    size_t work = 0;
    struct vec2 point = lattice_point(survey->grid, survey->kind, cell);
    bool suits =
        is_in_band(survey, point) && is_allowed(survey, point, &work) &&
        ((settled && !survey->is_static) || lattice_fits(survey->grid, survey->kind, cell, &work));
    *budget -= (int)(work / WORK_PER_SETTLED_CELL);
    return suits;
}

/* False if the budget ran out first. */
static bool gather_sites_around(struct survey *survey, const struct approaches *roots)
{
    struct search *search = &survey->search;
    struct sites *sites = survey->sites;
    size_t enough = survey->band->watcher_count > 0 ? SIZE_MAX : MAX_SITES;
    search_start_among(search, survey->grid, kind_searched(survey), roots);
    for (int budget = MAX_CELLS_SEARCHED / survey->sharers; budget > 0;
         budget -= steps_per_cell(search->kind)) {
        struct cell cell;
        if (sites->count == enough || !search_next(search, &cell) ||
            (double)search_cost(search, cell) > survey->cost_left)
            return true;
        if (!is_site(survey, cell, true, &budget))
            continue;
        survey->out_of_memory = !ARRAY_RESERVE(sites->points, sites->capacity, sites->count + 1);
        if (survey->out_of_memory)
            return true;
        sites->points[sites->count++] = lattice_point(survey->grid, survey->kind, cell);
    }
    return false;
}

/* A site, if there is a way to it; or NO_CELL. Each draw takes one from the budget. */
static struct cell draw_from_band(const struct survey *survey, struct random *random, int *budget)
{
    const struct spawn_band *band = survey->band;
    const struct landmark whole_map = {
        .last = {(int16_t)(survey->grid->width - 1), (int16_t)(survey->grid->height - 1)}};
    while (--*budget > 0) {
        const struct landmark *area =
            band->keeps_to_marked
                ? &band->marked[random_below(random, (uint32_t)band->marked_count)]
                : &whole_map;
        struct cell cell = landmark_draw_cell(area, random);
        if (is_site(survey, cell, false, budget))
            return cell;
    }
    return NO_CELL;
}

/* For a band too far off to flood: walks to some cell of it, and gathers around that. */
static void gather_distant_sites(struct survey *survey, struct random *random)
{
    struct search *search = &survey->search;
    for (int walk = 0; walk < WALKS; walk++) {
        int budget = CELLS_PER_WALK / survey->sharers;
        struct cell aim = draw_from_band(survey, random, &budget);
        if (!cell_equal(aim, NO_CELL) && search_reach(search, aim, &budget) == SEARCH_FOUND &&
            (double)search_cost(search, aim) <= survey->cost_left) {
            survey->cost_left -= (double)search_cost(search, aim);
            gather_sites_around(survey, &(struct approaches){{aim}, 1});
            return;
        }
    }
}

static void run_survey(struct survey *survey, struct random *random)
{
    const struct grid *grid = survey->grid;
    struct mover_kind kind = kind_searched(survey);
    struct approaches roots = {
        {grid_footing(grid, survey->band->centre, PARTY_FOOTING_M, kind.travel)}, 1};
    if (cell_equal(roots.cells[0], NO_CELL))
        return;
    if (is_wide(kind))
        find_approaches(grid, kind, grid_centre(grid, roots.cells[0]), STRIKING_GAP_M, &roots,
                        &(size_t){0});
    survey->cost_left =
        (double)LONGEST_DETOUR * STRAIGHT_COST * survey->band->furthest_m / grid->cell_m;
    if (!gather_sites_around(survey, &roots) && survey->sites->count == 0)
        gather_distant_sites(survey, random);
    survey->out_of_memory |= survey->search.out_of_memory;
    search_free(&survey->search);
}

bool gather_sites(struct sites *sites, const struct grid *grid, const struct spawn_band *band,
                  struct mover_kind kind, bool is_static, int sharers, struct random *random)
{
    struct survey survey = {grid, band, kind, is_static, sharers, .sites = sites};
    if (!band->keeps_to_marked || band->marked_count > 0)
        run_survey(&survey, random);
    return !survey.out_of_memory;
}

static bool meets_band(const struct spawn_band *band, const struct grid *grid,
                       const struct landmark *area)
{
    struct vec2 first = vec2_sub(grid_centre(grid, area->first), band->centre);
    struct vec2 last = vec2_sub(grid_centre(grid, area->last), band->centre);
    struct vec2 far_corner = {max_float(-first.x, last.x), max_float(-first.y, last.y)};
    return vec2_length(far_corner) >= band->nearest_m &&
           vec2_distance(landmark_nearest(grid, area, band->centre), band->centre) <=
               band->furthest_m;
}

void spawn_band_mark(struct spawn_band *band, const struct grid *grid, struct landmarks landmarks)
{
    struct random random = {band->seed};
    uint32_t met = 0;
    for (size_t i = 0; i < landmarks.count; i++) {
        const struct landmark *landmark = &landmarks.list[i];
        band->keeps_to_marked |= landmark->kind == LANDMARK_SPAWN;
        if (landmark->kind != LANDMARK_SPAWN || !meets_band(band, grid, landmark))
            continue;
        met++;
        size_t at = met <= MAX_MARKED ? band->marked_count++ : random_below(&random, met);
        if (at < MAX_MARKED)
            band->marked[at] = *landmark;
    }
}
