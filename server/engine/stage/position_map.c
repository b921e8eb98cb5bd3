/* Finds the places that overlap a given one without looking at them all. Places are hashed by
 * the cell that they lie in, except that the few bodies too large for a cell share one list. */
#include "engine/stage/steps.h"

#define NO_ENEMY (-1)
#define NO_LIST (-1)
#define SMALLEST_CELL_M 1.0F

/* A frame asks only a few times, so up to this many it is quicker to look at them all. */
#define FEW_ENEMIES 32

struct place_cell {
    int32_t x, y;
};

static bool is_large(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->type->radius_m > stage->map.small_radius_m;
}

static struct place_cell cell_at(const struct stage *stage, struct vec2 place)
{
    return (struct place_cell){(int32_t)floorf(place.x / stage->map.cell_m),
                               (int32_t)floorf(place.y / stage->map.cell_m)};
}

static bool is_mapped(const struct stage *stage)
{
    return stage->enemy_count > FEW_ENEMIES;
}

static int16_t list_of_cell(const struct stage *stage, struct place_cell cell)
{
    uint32_t hash = (uint32_t)cell.x * 0x9e3779b1U + (uint32_t)cell.y * 0x85ebca6bU;
    return (int16_t)((uint64_t)hash * stage->enemy_count >> 32);
}

static int16_t list_of_large(const struct stage *stage)
{
    return (int16_t)stage->enemy_count;
}

static void unpin(struct stage *stage, const struct enemy *enemy)
{
    int16_t *link = &stage->map.lists[enemy->pin.list];
    while (&stage->enemies[*link] != enemy)
        link = &stage->enemies[*link].pin.next;
    *link = enemy->pin.next;
}

void pin_place(struct stage *stage, struct enemy *enemy)
{
    if (!is_mapped(stage))
        return;
    if (enemy->pin.list != NO_LIST)
        unpin(stage, enemy);
    int16_t list = list_of_large(stage);
    if (!is_large(stage, enemy))
        list = list_of_cell(stage, cell_at(stage, place_of(stage, enemy)));
    enemy->pin = (struct pin){list, stage->map.lists[list]};
    stage->map.lists[list] = (int16_t)(enemy - stage->enemies);
}

/* Cells suit the common bodies, so that one giant does not coarsen the whole map. */
static void size_cells(struct stage *stage)
{
    struct place_map *map = &stage->map;
    float largest_m = 0;
    float total_m = 0;
    FOR_EACH_ENEMY (enemy, stage) {
        largest_m = max_float(largest_m, enemy->type->radius_m);
        total_m += enemy->type->radius_m;
    }
    map->small_radius_m = clamp_float(largest_m, 0, 2 * total_m / (float)stage->enemy_count);
    float apart_m = max_float(stage->settings->spacing_m, 2 * map->small_radius_m);
    map->cell_m = max_float(apart_m, SMALLEST_CELL_M);
}

void map_places(struct stage *stage)
{
    if (stage->settings->spacing_m == 0 || !is_mapped(stage))
        return;
    size_cells(stage);
    for (size_t i = 0; i <= stage->enemy_count; i++)
        stage->map.lists[i] = NO_ENEMY;
    FOR_EACH_ENEMY (enemy, stage) {
        enemy->pin.list = NO_LIST;
        if (enemy->slot != NO_SLOT)
            pin_place(stage, enemy);
    }
}

/* A pin stays on the map after its slot is left. */
static inline bool is_hit(const struct stage *stage, const struct place_query *query,
                          const struct enemy *other)
{
    float apart_m =
        max_float(stage->settings->spacing_m, query->enemy->type->radius_m + other->type->radius_m);
    return other->slot != NO_SLOT && vec2_within(query->place, place_of(stage, other), apart_m) &&
           other != query->enemy && (!query->counts || query->counts(stage, query, other));
}

static int search_list(const struct stage *stage, const struct place_query *query, int list)
{
    int i = stage->map.lists[list];
    while (i != NO_ENEMY && !is_hit(stage, query, &stage->enemies[i]))
        i = stage->enemies[i].pin.next;
    return i;
}

struct enemy *find_overlap(const struct stage *stage, const struct place_query *query)
{
    if (!is_mapped(stage) || is_large(stage, query->enemy)) {
        FOR_EACH_ENEMY (other, stage)
            if (is_hit(stage, query, other))
                return other;
        return NULL;
    }
    static const int32_t steps[] = {0, -1, 1}; /* its own cell is the likeliest */
    struct place_cell centre = cell_at(stage, query->place);
    int hit = search_list(stage, query, list_of_large(stage));
    for (int i = 0; i < 3 * 3 && hit == NO_ENEMY; i++) {
        struct place_cell cell = {centre.x + steps[i % 3], centre.y + steps[i / 3]};
        hit = search_list(stage, query, list_of_cell(stage, cell));
    }
    return hit == NO_ENEMY ? NULL : &stage->enemies[hit];
}
