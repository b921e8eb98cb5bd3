#include "engine/encounter/beds.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/encounter/rest.h"
#include "engine/encounter/state.h"

#define WORK_PER_MOVE 32 /* of an enemy, to its bed or from it */

static size_t place_of_bed(const struct beds *beds, uint32_t id)
{
    return array_place_of_id(beds->items, beds->count, sizeof *beds->items, id);
}

static struct bed empty_bed(uint32_t id, game_ms woke_at)
{
    return (struct bed){.id = id, .extent_m = {NO_EXTENT, NO_EXTENT}, .woke_at = woke_at};
}

bool beds_reserve_one(struct beds *beds, struct stage *stage)
{
    return ARRAY_RESERVE(beds->items, beds->capacity, beds->count + 1) &&
           stage_reserve_enemies(stage, beds->count + 1, 0);
}

void beds_add(struct beds *beds, uint32_t id)
{
    size_t at = place_of_bed(beds, id);
    assert(beds->count < beds->capacity);
    array_open_gap(beds->items, beds->count++, at, sizeof *beds->items);
    beds->items[at] = empty_bed(id, LONG_AGO);
}

void beds_remove(struct beds *beds, uint32_t id)
{
    size_t at = place_of_bed(beds, id);
    assert(at < beds->count && beds->items[at].id == id && !beds->items[at].is_taken);
    array_close_gap(beds->items, beds->count--, at, sizeof *beds->items);
}

struct bed *beds_find(const struct beds *beds, uint32_t id)
{
    size_t at = place_of_bed(beds, id);
    return at < beds->count && beds->items[at].id == id ? &beds->items[at] : NULL;
}

void beds_trim(struct beds *beds, struct stage *stage)
{
    ARRAY_TRIM(beds->items, beds->capacity, beds->count);
    stage_trim_enemies(stage, beds->count);
}

size_t beds_bytes(const struct beds *beds)
{
    return sizeof *beds + beds->capacity * sizeof *beds->items +
           beds->taken * sizeof(struct sleeper) + beds->agents * sizeof(struct agent_and_path);
}

void beds_free(struct beds *beds)
{
    for (size_t i = 0; i < beds->count; i++) {
        if (beds->items[i].is_taken) {
            free_agent(beds->items[i].sleeper->enemy.agent);
            free(beds->items[i].sleeper);
        }
    }
    free(beds->items);
    free(beds);
}

bool put_to_bed(struct beds *beds, struct bed *bed, struct stage *stage, const struct enemy *enemy)
{
    struct sleeper *sleeper = malloc(sizeof *sleeper);
    if (!sleeper)
        return false;
    sleeper->enemy = *enemy;
    sleeper->since_frame = stage->frame;
    memcpy(sleeper->ready_at, cooldowns_of(stage, enemy),
           (size_t)enemy->type->attack_count * sizeof *sleeper->ready_at);
    if (stage->terrain)
        navigator_tidy_path(enemy);
    *bed = (struct bed){
        .id = enemy->id,
        .position = enemy->body.position,
        .extent_m = {[SENSE_SIGHT] = notices_within(enemy),
                     [SENSE_TOUCH] = is_down(&enemy->body) ? NO_EXTENT : enemy->stats.radius_m},
        .sleeper = sleeper,
        .is_taken = true,
    };
    beds->taken++;
    beds->agents += enemy->agent != NULL;
    stage->work += WORK_PER_MOVE;
    shrink_clearings(beds, bed);
    return true;
}

struct enemy *wake(struct beds *beds, struct bed *bed, struct stage *stage)
{
    assert(bed->is_taken);
    struct sleeper *sleeper = bed->sleeper;
    struct enemy *enemy = stage_put_back(stage, &sleeper->enemy, sleeper->ready_at);
    if (enemy->type->brain.enabled)
        brain_catch_up(stage, enemy);
    if (beds->navigator)
        navigator_catch_up(beds->navigator, stage, enemy, sleeper->since_frame);
    free(sleeper);
    *bed = empty_bed(bed->id, stage->now);
    beds->taken--;
    beds->agents -= enemy->agent != NULL;
    stage->work += WORK_PER_MOVE;
    return enemy;
}

void move_sleeper(struct beds *beds, struct bed *bed, struct vec2 position)
{
    if (vec2_equal(position, bed->position))
        return;
    bed->position = bed->sleeper->enemy.body.position = position;
    shrink_clearings(beds, bed);
}
