#include "engine/geometry.h"

#include "engine/numbers.h"

/* libm's sine differs between platforms in the last bit, and that bit would reach the orders. */
static double sine_of_turns(double turns)
{
    turns -= floor(turns + 0.5);
    if (fabs(turns) > 0.25)
        turns = copysign(0.5, turns) - turns;

    double angle = turns * TURN_RADIANS;
    double series = 1;
    for (int power = 13; power > 1; power -= 2)
        series = 1 - series * angle * angle / (power * (power - 1));
    return angle * series;
}

struct vec2 vec2_heading(double radians)
{
    double turns = radians / TURN_RADIANS;
    return (struct vec2){(float)sine_of_turns(turns + 0.25), (float)sine_of_turns(turns)};
}

bool is_beside_line(struct vec2 point, struct vec2 from, struct vec2 to, float within)
{
    struct vec2 line = vec2_sub(to, from);
    float length_squared = vec2_dot(line, line);
    float along = length_squared > 0
                      ? clamp_float(vec2_dot(vec2_sub(point, from), line) / length_squared, 0, 1)
                      : 0;
    return vec2_within(point, vec2_add(from, vec2_scale(line, along)), within);
}

static bool are_on_opposite_sides(struct vec2 from, struct vec2 to, struct vec2 a, struct vec2 b)
{
    struct vec2 line = vec2_sub(to, from);
    return vec2_cross(line, vec2_sub(a, from)) * vec2_cross(line, vec2_sub(b, from)) < 0;
}

bool lines_cross(struct vec2 a, struct vec2 b, struct vec2 c, struct vec2 d)
{
    return are_on_opposite_sides(a, b, c, d) && are_on_opposite_sides(c, d, a, b);
}
