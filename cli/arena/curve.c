#include "cli/arena/curve.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/numbers.h"

enum {
    COLUMN_MS = 4000,
    COLUMNS_PER_MINUTE = 60000 / COLUMN_MS,
    STRIP_COLUMNS = 5 * COLUMNS_PER_MINUTE,
    LEVELS = 5, /* of intensity, each a row */
};

enum row {
    ROW_PHASE = LEVELS,
    ROW_SPAWNS,
    ROW_COUNT,
};

struct column {
    float intensity; /* the highest */
    rm_phase phase;  /* the last, but for a peak, which is too short to miss */
    int spawned;
};

bool curve_start(struct curve *curve, game_ms length_ms)
{
    curve->count = (size_t)((length_ms + COLUMN_MS - 1) / COLUMN_MS);
    curve->columns = calloc(curve->count, sizeof *curve->columns);
    return curve->columns;
}

void curve_free(struct curve *curve)
{
    free(curve->columns);
}

void curve_add(struct curve *curve, const struct moment *moment, int spawned)
{
    struct column *column = &curve->columns[moment->now / COLUMN_MS];
    column->intensity = max_float(column->intensity, moment->intensity);
    column->spawned += spawned;
    if (column->phase != RM_PHASE_PEAK)
        column->phase = moment->phase;
}

static char mark_of(const struct column *column, int row)
{
    static const char phases[] = " bPf.";
    static const char counts[] = " 123456789+";
    if (row == ROW_PHASE)
        return phases[column->phase <= RM_PHASE_REST ? column->phase : RM_PHASE_NONE];
    if (row == ROW_SPAWNS)
        return counts[min_int(column->spawned, 10)];
    int halves = (int)(column->intensity * 2 * LEVELS) - 2 * (LEVELS - 1 - row);
    return " .#"[clamp_int(halves, 0, 2)];
}

static void print_strip(const struct curve *curve, int first)
{
    static const char *const titles[ROW_COUNT] = {"    1", "", "", "", "    0", "phase", "wave"};
    int width = min_int((int)curve->count - first, STRIP_COLUMNS);
    putchar('\n');
    for (int row = 0; row < ROW_COUNT; row++) {
        char marks[STRIP_COLUMNS];
        int length = 0;
        for (int i = 0; i < width; i++) {
            marks[i] = mark_of(&curve->columns[first + i], row);
            length = marks[i] == ' ' ? length : i + 1;
        }
        printf("%5s|%.*s\n", titles[row], length, marks);
    }
    printf("  min %d", first / COLUMNS_PER_MINUTE);
    for (int i = COLUMNS_PER_MINUTE; i < width; i += COLUMNS_PER_MINUTE)
        printf("%*d", COLUMNS_PER_MINUTE, (first + i) / COLUMNS_PER_MINUTE);
    putchar('\n');
}

void curve_print(const struct curve *curve)
{
    for (int first = 0; first < (int)curve->count; first += STRIP_COLUMNS)
        print_strip(curve, first);
    puts("\n# intensity   b build-up   P peak   f fade   . rest   1 to 9, +: enemies spawned");
}
