#include "engine/pacing_curve.h"

#include <math.h>

#include "engine/numbers.h"

static void move_on_to(struct pacing_curve *curve, int64_t second)
{
    struct curve_point last = curve->points[curve->last_second % CURVE_SECONDS];
    last.has_wave = false;
    int64_t passed = curve->length == 0 ? 1 : second - curve->last_second;
    for (int back = 1; back < passed && back < CURVE_SECONDS; back++)
        curve->points[(second - back) % CURVE_SECONDS] = last;
    curve->points[second % CURVE_SECONDS] = (struct curve_point){0};
    curve->length =
        passed < CURVE_SECONDS - curve->length ? curve->length + (int)passed : CURVE_SECONDS;
    curve->last_second = second;
}

void pacing_curve_add(struct pacing_curve *curve, game_ms now, enum phase phase, float intensity,
                      bool wave_due)
{
    if (curve->length == 0 || now / 1000 > curve->last_second)
        move_on_to(curve, now / 1000);
    struct curve_point *point = &curve->points[curve->last_second % CURVE_SECONDS];
    int hundredths = intensity > 0 ? (int)lroundf(min_float(intensity, 1) * 100) : 0;
    point->phase = phase;
    point->intensity = (uint8_t)max_int(point->intensity, hundredths);
    point->has_wave |= wave_due;
}

struct curve_point pacing_curve_at(const struct pacing_curve *curve, int index)
{
    return curve->points[(curve->last_second - (curve->length - 1 - index)) % CURVE_SECONDS];
}
