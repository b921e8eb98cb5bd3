/* Finds the taken slots that overlap a position without looking at them all. Slots are hashed by
 * the square that they lie in. Each size of body has squares that suit it, so that a giant does not
 * coarsen the map for the rest. */
#include "engine/stage/nearby.h"

#define NO_ENEMY (-1)
#define NO_LIST (-1)
#define SMALLEST_SQUARE_M 0.01F

/* Distances are rounded, so a query looks a little further than it must. */
#define MARGIN 1.001F

/* A frame asks only a few times, so up to this many it is quicker to look at them all. */
#define FEW_ENEMIES 32

struct square {
    int32_t x, y;
};

static int size_of_body(float radius_m)
{
    static const float most_m[BODY_SIZES - 1] = {0.75F, 3, 12};
    int size = 0;
    while (size < BODY_SIZES - 1 && radius_m > most_m[size])
        size++;
    return size;
}

static struct square square_at(const struct stage *stage, int size, struct vec2 position)
{
    float apart_m = max_float(stage->settings->spacing_m, 2 * stage->map.largest_m[size]);
    float side_m = max_float(2 * apart_m, SMALLEST_SQUARE_M);
    return (struct square){(int32_t)floorf(position.x / side_m),
                           (int32_t)floorf(position.y / side_m)};
}

static bool is_mapped(const struct stage *stage)
{
    return stage->enemy_count > FEW_ENEMIES;
}

static int16_t list_of_square(const struct stage *stage, int size, struct square square)
{
    uint32_t hash = (uint32_t)square.x * 0x9e3779b1U + (uint32_t)square.y * 0x85ebca6bU +
                    (uint32_t)size * 0xc2b2ae35U;
    return (int16_t)((uint64_t)hash * stage->enemy_count >> 32);
}

static void unpin(struct stage *stage, const struct enemy *enemy)
{
    int16_t *link = &stage->map.lists[enemy->given.pin.list];
    for (; &stage->enemies[*link] != enemy; stage->work++)
        link = &stage->enemies[*link].given.pin.next;
    *link = enemy->given.pin.next;
}

void move_pin(struct stage *stage, struct enemy *enemy)
{
    if (stage->settings->spacing_m == 0 || !is_mapped(stage))
        return;
    if (enemy->given.pin.list != NO_LIST)
        unpin(stage, enemy);
    int size = size_of_body(enemy->stats.radius_m);
    int16_t list = list_of_square(stage, size, square_at(stage, size, place_of(stage, enemy)));
    enemy->given.pin = (struct pin){list, stage->map.lists[list]};
    stage->map.lists[list] = (int16_t)(enemy - stage->enemies);
}

void pin_position(struct stage *stage, struct enemy *enemy)
{
    redraw_box(stage, enemy);
    move_pin(stage, enemy);
}

void map_positions(struct stage *stage)
{
    struct position_map *map = &stage->map;
    if (stage->settings->spacing_m == 0 || !is_mapped(stage))
        return;
    for (int size = 0; size < BODY_SIZES; size++)
        map->largest_m[size] = -1;
    for (size_t i = 0; i < stage->enemy_count; i++) {
        float radius_m = stage->enemies[i].stats.radius_m;
        float *largest_m = &map->largest_m[size_of_body(radius_m)];
        *largest_m = max_float(*largest_m, radius_m);
        map->lists[i] = NO_ENEMY;
    }
    FOR_EACH_ENEMY (enemy, stage) {
        enemy->given.pin.list = NO_LIST;
        if (has_place(enemy))
            pin_position(stage, enemy);
    }
}

/* A pin stays on the map after its slot is left. */
static inline bool is_hit(const struct stage *stage, const struct position_query *query,
                          const struct enemy *other)
{
    return other != query->enemy && has_place(other) &&
           vec2_within(query->position, place_of(stage, other),
                       apart(stage, query->enemy, other)) &&
           (!query->counts || query->counts(stage, query, other));
}

static struct enemy *search_all(struct stage *stage, const struct position_query *query)
{
    stage->work += stage->enemy_count;
    FOR_EACH_NEARBY (other, stage,
                     box_round(query->position, query->position, margin_of(stage, query->enemy)))
        if (is_hit(stage, query, other))
            return other;
    return NULL;
}

static struct enemy *search_list(struct stage *stage, const struct position_query *query, int list)
{
    assert(stage->enemies);
    stage->work += 2;
    for (int i = stage->map.lists[list]; i != NO_ENEMY; i = stage->enemies[i].given.pin.next) {
        stage->work++;
        if (is_hit(stage, query, &stage->enemies[i]))
            return &stage->enemies[i];
    }
    return NULL;
}

static struct enemy *search_size(struct stage *stage, const struct position_query *query, int size)
{
    float touching_m = query->enemy->stats.radius_m + stage->map.largest_m[size];
    float reach_m = MARGIN * max_float(stage->settings->spacing_m, touching_m);
    struct vec2 corner = {reach_m, reach_m};
    struct square low = square_at(stage, size, vec2_sub(query->position, corner));
    struct square high = square_at(stage, size, vec2_add(query->position, corner));
    if ((int64_t)(high.x - low.x) * (high.y - low.y) > (int64_t)stage->enemy_count / 4)
        return search_all(stage, query);
    struct enemy *hit = NULL;
    for (struct square at = low; !hit && at.y <= high.y; at.y++)
        for (at.x = low.x; !hit && at.x <= high.x; at.x++)
            hit = search_list(stage, query, list_of_square(stage, size, at));
    return hit;
}

struct enemy *find_overlap(struct stage *stage, const struct position_query *query)
{
    if (!is_mapped(stage) || stage->settings->spacing_m == 0)
        return search_all(stage, query);
    stage->work++;
    if (query->suspect && is_hit(stage, query, query->suspect))
        return query->suspect;
    struct enemy *hit = NULL;
    for (int size = BODY_SIZES - 1; !hit && size >= 0; size--)
        if (stage->map.largest_m[size] >= 0)
            hit = search_size(stage, query, size);
    return hit;
}
