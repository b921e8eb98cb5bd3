#include "engine/stage/rows.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"

static size_t larger_of(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* From the last row back, so that none is overwritten before it has moved. */
static void widen_rows(const struct stage *stage, const struct stage *was)
{
    for (size_t i = stage->enemy_count; i-- > 0;) {
        const struct enemy *enemy = &stage->enemies[i];
        struct threat *threats = threats_of(stage, enemy);
        memmove(threats, threats_of(was, enemy), was->threats_per_row * sizeof *threats);
        memmove(cooldowns_of(stage, enemy), cooldowns_of(was, enemy),
                was->cooldowns_per_row * sizeof *stage->cooldowns);
        memset(threats + was->threats_per_row, 0,
               (stage->threats_per_row - was->threats_per_row) * sizeof *threats);
    }
}

bool reserve_rows(struct stage *stage, size_t rows, size_t cooldowns, size_t targets)
{
    if (stage->continuous) /* it keeps room for those who are off it */
        rows = larger_of(rows, stage->enemy_capacity);
    cooldowns = larger_of(cooldowns, stage->cooldowns_per_row);
    size_t threats = larger_of(stage->settings->threat_table ? targets : 0, stage->threats_per_row);
    if (!ARRAY_RESERVE(stage->cooldowns, stage->cooldown_capacity,
                       rows * row_width(cooldowns, threats)))
        return false;
    if (cooldowns == stage->cooldowns_per_row && threats == stage->threats_per_row)
        return true;
    const struct stage was = *stage;
    stage->cooldowns_per_row = cooldowns;
    stage->threats_per_row = threats;
    widen_rows(stage, &was);
    return true;
}

bool replace_rows(struct stage *stage, size_t cooldowns, size_t threats)
{
    size_t capacity = stage->enemy_count * row_width(cooldowns, threats) + 1; /* never nothing */
    game_ms *rows = calloc(capacity, sizeof *rows);
    if (!rows)
        return false;
    stage->cooldowns = rows;
    stage->cooldown_capacity = capacity;
    stage->cooldowns_per_row = cooldowns;
    stage->threats_per_row = threats;
    return true;
}

void trim_rows(struct stage *stage, size_t rows)
{
    ARRAY_TRIM(stage->cooldowns, stage->cooldown_capacity,
               rows * row_width(stage->cooldowns_per_row, stage->threats_per_row));
}

void swap_rows(const struct stage *stage, const struct enemy *a, const struct enemy *b)
{
    game_ms *a_ready = cooldowns_of(stage, a);
    game_ms *b_ready = cooldowns_of(stage, b);
    for (size_t i = 0; i < stage->cooldowns_per_row; i++) {
        game_ms ready_at = a_ready[i];
        a_ready[i] = b_ready[i];
        b_ready[i] = ready_at;
    }
    for (size_t i = 0; i < stage->threats_per_row; i++) {
        const struct threat threat = threats_of(stage, a)[i];
        threats_of(stage, a)[i] = threats_of(stage, b)[i];
        threats_of(stage, b)[i] = threat;
    }
}
