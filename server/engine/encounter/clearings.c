/* Finds the sleepers near a point. A search reads every bed, and notes how far off the nearest
 * sleeper is. No other is needed until the asker has left that clearing. */
#include "engine/encounter/beds.h"

#define WIDEST_CLEARING_M 500.0F /* beyond the circle asked about */
#define EVERYWHERE_M (4 * MAX_COORDINATE_M)

static size_t count_of(const struct clearings *clearings)
{
    return clearings->added < MOST_CLEARINGS ? clearings->added : MOST_CLEARINGS;
}

static bool holds(struct circle outer, struct circle inner)
{
    float room_m = outer.radius_m - inner.radius_m - SLACK_M;
    return room_m > 0 && vec2_within(outer.centre, inner.centre, room_m);
}

static bool is_clear(const struct clearings *clearings, struct stage *stage, struct circle circle)
{
    for (size_t age = 1; age <= count_of(clearings); age++) {
        stage->work++;
        if (holds(clearings->circles[(clearings->added - age) % MOST_CLEARINGS], circle))
            return true;
    }
    return false;
}

static bool reaches_into(const struct bed *bed, enum sense sense, struct circle circle)
{
    float apart_m = bed->extent_m[sense] + circle.radius_m;
    return apart_m > 0 && vec2_within(bed->position, circle.centre, apart_m);
}

static float gap_to(const struct bed *bed, enum sense sense, struct vec2 point)
{
    return vec2_distance(bed->position, point) - bed->extent_m[sense];
}

void wake_within(struct beds *beds, struct stage *stage, enum sense sense, struct circle circle)
{
    struct clearings *clearings = &beds->clearings[sense];
    if (beds->taken == 0 || is_clear(clearings, stage, circle))
        return;

    /* With more askers than clearings, it is cheaper to wake them all than to go on searching. */
    float waking_m =
        circle.radius_m + (++beds->searches <= MOST_CLEARINGS ? WAKING_MARGIN_M : EVERYWHERE_M);
    struct circle clearing = {circle.centre, waking_m + WIDEST_CLEARING_M};
    struct bed *end = beds->items + beds->count;
    for (struct bed *bed = beds->items; bed != end; bed++) {
        if (!reaches_into(bed, sense, clearing))
            continue;
        float gap_m = gap_to(bed, sense, circle.centre);
        if (gap_m < waking_m)
            wake(beds, bed, stage);
        else
            clearing.radius_m = gap_m;
    }
    clearings->circles[clearings->added++ % MOST_CLEARINGS] = clearing;
    stage->work += beds->count;
    beds->upkeep = 0;
}

/* Once keeping the clearings has cost as much as a search, it is cheaper to drop them. */
void shrink_clearings(struct beds *beds, const struct bed *bed)
{
    for (enum sense sense = 0; sense < SENSE_COUNT; sense++) {
        struct clearings *clearings = &beds->clearings[sense];
        if (bed->extent_m[sense] == NO_EXTENT)
            continue;
        beds->upkeep += count_of(clearings);
        if (beds->upkeep > beds->count)
            clearings->added = 0;
        for (size_t i = 0; i < count_of(clearings); i++)
            if (reaches_into(bed, sense, clearings->circles[i]))
                clearings->circles[i].radius_m = gap_to(bed, sense, clearings->circles[i].centre);
    }
}
