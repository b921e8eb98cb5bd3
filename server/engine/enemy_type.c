#include "engine/enemy_type.h"

#include <stdlib.h>

#include "engine/numbers.h"

#define MOST_GROWTH 1e9

/* By squaring, since the last bit of pow varies between machines. */
static float compound(float rate, int levels)
{
    double factor = 1;
    double square = levels < 0 ? 1 / (double)rate : rate;
    for (int left = abs(levels); left > 0; left /= 2, square *= square)
        if (left % 2 == 1)
            factor *= square;
    return (float)clamp_double(factor, 1 / MOST_GROWTH, MOST_GROWTH);
}

struct growth type_growth(const struct enemy_type *type, int level)
{
    int levels = level == 0 ? 0 : level - type->level;
    return (struct growth){compound(type->per_level.health, levels),
                           compound(type->per_level.damage, levels)};
}

float type_phase_floor(const struct enemy_type *type, float share)
{
    float floor = 0;
    for (int i = 0; i < type->attack_count; i++) {
        const struct attack *attack = type->attacks[i];
        float edge = attack->below_health < share ? attack->below_health : attack->above_health;
        if (edge < share)
            floor = max_float(floor, edge);
    }
    return floor;
}

bool type_has_tag(const struct enemy_type *type, const char *tag)
{
    for (int i = 0; i < type->tag_count; i++)
        if (name_compare(type->tags[i], tag) == 0)
            return true;
    return false;
}
