#include "enemies/bodies.h"

#define SIGHT_STEP_M 0.1F
#define PUSHES 4
#define GIVE_M 0.02F /* by which solid things may overlap */

rm_ground ground_at(const struct field *field, struct vec2 position)
{
    const char *const *rows = field->setting.map;
    if (!rows)
        return RM_FLOOR;
    for (int y = 0; rows[y]; y++) {
        if ((float)y != floorf(position.y) || position.x < 0 ||
            position.x >= (float)strlen(rows[y]))
            continue;
        char mark = rows[y][(int)position.x];
        if (mark == 'o' || (mark == '~' && field->setting.released))
            return RM_LOW_COVER;
        return mark == '#' ? RM_WALL : mark == '~' ? RM_WATER : RM_FLOOR;
    }
    return RM_WALL;
}

static struct vec2 towards(struct vec2 from, struct vec2 to, float length_m)
{
    return vec2_add(from, vec2_scale(vec2_sub(to, from), length_m / vec2_distance(from, to)));
}

bool can_see(const struct field *field, struct vec2 from, struct vec2 to)
{
    for (int step = 1; (float)step * SIGHT_STEP_M < vec2_distance(from, to); step++)
        if (ground_at(field, towards(from, to, (float)step * SIGHT_STEP_M)) == RM_WALL)
            return false;
    return true;
}

/* Returns how deep it was. Bodies that overlap already may stay so, or they could never part. */
static float push_off(struct vec2 *next, struct vec2 from, struct vec2 obstacle, float apart_m)
{
    float distance_m = vec2_distance(*next, obstacle);
    apart_m = fminf(apart_m, vec2_distance(from, obstacle) + GIVE_M / 2);
    if (distance_m >= apart_m)
        return 0;
    *next = distance_m > 0 ? towards(obstacle, *next, apart_m) : from;
    return apart_m - distance_m;
}

static float push_off_walls(const struct field *field, struct vec2 *next, struct vec2 from)
{
    float depth_m = 0;
    float radius_m = fminf(field->setting.radius_m, 0.5F) - GIVE_M;
    for (int i = 0; field->setting.map && i < 9; i++) {
        const int column = i % 3 - 1;
        const int row = i / 3 - 1;
        struct vec2 corner = {floorf(from.x) + (float)column, floorf(from.y) + (float)row};
        struct vec2 nearest = {fminf(fmaxf(next->x, corner.x), corner.x + 1),
                               fminf(fmaxf(next->y, corner.y), corner.y + 1)};
        if (ground_at(field, corner) != RM_FLOOR)
            depth_m = fmaxf(depth_m, push_off(next, from, nearest, radius_m));
    }
    return depth_m;
}

static float push_off_all(const struct field *field, const struct vec2 *body, struct vec2 *next)
{
    float apart_m = 2 * field->setting.radius_m;
    float depth_m = body == &field->hero ? 0 : push_off(next, *body, field->hero, apart_m);
    FOR_EACH_COMPANION (other, field)
        if (&other->position != body && other->health > 0 && !other->removed)
            depth_m = fmaxf(depth_m, push_off(next, *body, other->position, apart_m));
    for (const struct enemy *other = field->enemies; other < field->enemies + field->enemy_count;
         other++)
        if (&other->position != body && other->health > 0 && !other->removed)
            depth_m = fmaxf(depth_m, push_off(next, *body, other->position, apart_m));
    return fmaxf(depth_m, push_off_walls(field, next, *body));
}

/* A step slides along what it meets, and is refused if that leaves it wedged. */
static struct vec2 solid_step(const struct field *field, const struct vec2 *body, struct vec2 next)
{
    for (int i = 0; i < PUSHES; i++)
        if (push_off_all(field, body, &next) < GIVE_M / 10)
            return ground_at(field, next) == RM_FLOOR ? next : *body;
    return *body;
}

float move_body(const struct field *field, struct vec2 *body, struct vec2 to, float stride_m)
{
    const struct vec2 from = *body;
    stride_m = fminf(stride_m, vec2_distance(from, to));
    if (stride_m <= 0)
        return 0;
    struct vec2 next = towards(from, to, stride_m);
    *body = field->setting.solid ? solid_step(field, body, next) : next;
    return field->setting.solid ? vec2_distance(from, *body) : stride_m;
}
