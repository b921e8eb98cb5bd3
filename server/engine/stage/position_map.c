/* Finds the taken slots that overlap a position without looking at them all. Slots are hashed by
 * the square that they lie in, except that the few bodies too large for a square share one list. */
#include "engine/stage/steps.h"

#define NO_ENEMY (-1)
#define NO_LIST (-1)
#define SMALLEST_SQUARE_M 1.0F

/* A frame asks only a few times, so up to this many it is quicker to look at them all. */
#define FEW_ENEMIES 32

struct position_square {
    int32_t x, y;
};

static bool is_large(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->stats.radius_m > stage->map.small_radius_m;
}

static struct position_square square_at(const struct stage *stage, struct vec2 position)
{
    return (struct position_square){(int32_t)floorf(position.x / stage->map.square_m),
                                    (int32_t)floorf(position.y / stage->map.square_m)};
}

static bool is_mapped(const struct stage *stage)
{
    return stage->enemy_count > FEW_ENEMIES;
}

static int16_t list_of_square(const struct stage *stage, struct position_square square)
{
    uint32_t hash = (uint32_t)square.x * 0x9e3779b1U + (uint32_t)square.y * 0x85ebca6bU;
    return (int16_t)((uint64_t)hash * stage->enemy_count >> 32);
}

static int16_t list_of_large(const struct stage *stage)
{
    return (int16_t)stage->enemy_count;
}

static void unpin(struct stage *stage, const struct enemy *enemy)
{
    int16_t *link = &stage->map.lists[enemy->given.pin.list];
    while (&stage->enemies[*link] != enemy)
        link = &stage->enemies[*link].given.pin.next;
    *link = enemy->given.pin.next;
}

void pin_position(struct stage *stage, struct enemy *enemy)
{
    if (!is_mapped(stage))
        return;
    if (enemy->given.pin.list != NO_LIST)
        unpin(stage, enemy);
    int16_t list = list_of_large(stage);
    if (!is_large(stage, enemy))
        list = list_of_square(stage, square_at(stage, slot_position(stage, enemy)));
    enemy->given.pin = (struct pin){list, stage->map.lists[list]};
    stage->map.lists[list] = (int16_t)(enemy - stage->enemies);
}

/* Squares suit the common bodies, so that one giant does not coarsen the whole map. */
static void size_squares(struct stage *stage)
{
    struct position_map *map = &stage->map;
    float largest_m = 0;
    float total_m = 0;
    FOR_EACH_ENEMY (enemy, stage) {
        largest_m = max_float(largest_m, enemy->stats.radius_m);
        total_m += enemy->stats.radius_m;
    }
    map->small_radius_m = clamp_float(largest_m, 0, 2 * total_m / (float)stage->enemy_count);
    float apart_m = max_float(stage->settings->spacing_m, 2 * map->small_radius_m);
    map->square_m = max_float(apart_m, SMALLEST_SQUARE_M);
}

void map_positions(struct stage *stage)
{
    if (stage->settings->spacing_m == 0 || !is_mapped(stage))
        return;
    size_squares(stage);
    for (size_t i = 0; i <= stage->enemy_count; i++)
        stage->map.lists[i] = NO_ENEMY;
    FOR_EACH_ENEMY (enemy, stage) {
        enemy->given.pin.list = NO_LIST;
        if (enemy->given.slot != NO_SLOT)
            pin_position(stage, enemy);
    }
}

/* A pin stays on the map after its slot is left. */
static inline bool is_hit(const struct stage *stage, const struct position_query *query,
                          const struct enemy *other)
{
    float apart_m =
        max_float(stage->settings->spacing_m, query->enemy->stats.radius_m + other->stats.radius_m);
    return other->given.slot != NO_SLOT &&
           vec2_within(query->position, slot_position(stage, other), apart_m) &&
           other != query->enemy && (!query->counts || query->counts(stage, query, other));
}

static int search_list(const struct stage *stage, const struct position_query *query, int list)
{
    int i = stage->map.lists[list];
    while (i != NO_ENEMY && !is_hit(stage, query, &stage->enemies[i]))
        i = stage->enemies[i].given.pin.next;
    return i;
}

struct enemy *find_overlap(const struct stage *stage, const struct position_query *query)
{
    if (!is_mapped(stage) || is_large(stage, query->enemy)) {
        FOR_EACH_ENEMY (other, stage)
            if (is_hit(stage, query, other))
                return other;
        return NULL;
    }
    static const int32_t steps[] = {0, -1, 1}; /* its own square is the likeliest */
    struct position_square centre = square_at(stage, query->position);
    int hit = search_list(stage, query, list_of_large(stage));
    for (int i = 0; i < 3 * 3 && hit == NO_ENEMY; i++) {
        struct position_square square = {centre.x + steps[i % 3], centre.y + steps[i / 3]};
        hit = search_list(stage, query, list_of_square(stage, square));
    }
    return hit == NO_ENEMY ? NULL : &stage->enemies[hit];
}
