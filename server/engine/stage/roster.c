#include "engine/stage/roster.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/stage/events.h"
#include "engine/stage/steps.h"

#define DEPARTURE_MEMORY_MS 10000

/* Where the id is, or would go. */
static size_t enemy_position(const struct stage *stage, uint32_t id)
{
    size_t low = 0;
    size_t high = stage->enemy_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (stage->enemies[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct enemy *stage_enemy(const struct stage *stage, uint32_t id)
{
    size_t at = enemy_position(stage, id);
    return at < stage->enemy_count && stage->enemies[at].id == id ? &stage->enemies[at] : NULL;
}

struct player *stage_player(const struct stage *stage, uint32_t id)
{
    FOR_EACH_PLAYER (player, stage)
        if (player->id == id)
            return player;
    return NULL;
}

bool stage_just_left(const struct stage *stage, uint32_t id)
{
    for (size_t i = 0; i < stage->departure_count; i++)
        if (stage->departures[i].id == id &&
            stage->now - stage->departures[i].at < DEPARTURE_MEMORY_MS)
            return true;
    return false;
}

/* Without memory for this, late news of the actor is merely reported as an error. */
static void remember_departure(struct stage *stage, uint32_t id)
{
    size_t count = stage->departure_count;
    if (count == MAX_ENEMIES ||
        (count > 0 && stage->now - stage->departures[0].at >= DEPARTURE_MEMORY_MS))
        array_close_gap(stage->departures, stage->departure_count--, 0, sizeof *stage->departures);

    struct departure *departures = array_reserve(stage->departures, &stage->departure_capacity,
                                                 stage->departure_count + 1, sizeof *departures);
    if (!departures)
        return;
    stage->departures = departures;
    departures[stage->departure_count++] = (struct departure){id, stage->now};
}

/* Made on arrival, so that a skill's first use allocates nothing. A failure is made good then. */
static void prepare_clocks(const struct stage *stage, struct player *player,
                           const struct enemy_type *type)
{
    for (int i = 0; i < type->attack_count; i++)
        if (has_global_cooldown(stage, type->attacks[i]))
            skill_clock(player, type->attacks[i]);
}

enum admission stage_add_player(struct stage *stage, const struct newcomer *newcomer)
{
    if (stage_player(stage, newcomer->id) || stage_enemy(stage, newcomer->id))
        return ADMISSION_ID_IN_USE;
    size_t vacancy = 0;
    while (vacancy < stage->player_count && stage->players[vacancy].id != 0)
        vacancy++;
    if (vacancy == MAX_PLAYERS)
        return ADMISSION_FULL;
    struct player *players =
        array_reserve(stage->players, &stage->player_capacity, vacancy + 1, sizeof *players);
    if (!players)
        return ADMISSION_NO_MEMORY;

    stage->players = players;
    stage->player_count += vacancy == stage->player_count;
    players[vacancy] = (struct player){
        .id = newcomer->id,
        .body.health = newcomer->max_health,
        .max_health = newcomer->max_health,
        .radius_m = newcomer->radius_m,
        .view_cosine =
            newcomer->field_of_view > 0 ? vec2_heading(newcomer->field_of_view / 2).x : -1,
        .pinned = newcomer->pinned,
        .skill = newcomer->skill,
        .starting = newcomer->capacity,
        .capacity = newcomer->capacity,
        .quiet_since = LONG_AGO,
        .eased_at = LONG_AGO,
        .attacked_at = LONG_AGO,
    };
    FOR_EACH_ENEMY (enemy, stage)
        prepare_clocks(stage, &players[vacancy], enemy->type);
    return ADMITTED;
}

static bool reserve_enemy(struct stage *stage, const struct enemy_type *type)
{
    size_t needed = stage->enemy_count + 1;
    struct enemy *enemies =
        array_reserve(stage->enemies, &stage->enemy_capacity, needed, sizeof *enemies);
    if (!enemies)
        return false;
    stage->enemies = enemies;
    uint16_t *line = array_reserve(stage->line, &stage->line_capacity, needed, sizeof *line);
    if (!line)
        return false;
    stage->line = line;
    int16_t *lists =
        array_reserve(stage->map.lists, &stage->map.list_capacity, needed + 1, sizeof *lists);
    if (!lists)
        return false;
    stage->map.lists = lists;
    game_ms *cooldowns =
        array_reserve(stage->cooldowns, &stage->cooldown_capacity,
                      stage->cooldown_count + (size_t)type->attack_count, sizeof *cooldowns);
    if (!cooldowns)
        return false;
    stage->cooldowns = cooldowns;
    return true;
}

uint16_t add_cooldowns(struct stage *stage, const struct enemy_type *type)
{
    uint16_t first = (uint16_t)stage->cooldown_count;
    for (int i = 0; i < type->attack_count; i++)
        stage->cooldowns[stage->cooldown_count++] = 0;
    return first;
}

static void remove_cooldowns(struct stage *stage, const struct enemy *leaver)
{
    uint16_t count = (uint16_t)leaver->type->attack_count;
    stage->cooldown_count -= count;
    memmove(cooldowns_of(stage, leaver), cooldowns_of(stage, leaver) + count,
            (stage->cooldown_count - leaver->first_cooldown) * sizeof *stage->cooldowns);
    FOR_EACH_ENEMY (enemy, stage)
        if (enemy->first_cooldown > leaver->first_cooldown)
            enemy->first_cooldown -= count;
}

enum admission stage_add_enemy(struct stage *stage, uint32_t id, const struct enemy_type *type,
                               struct vec2 position, float height)
{
    if (stage_player(stage, id) || stage_enemy(stage, id))
        return ADMISSION_ID_IN_USE;
    if (stage->enemy_count == MAX_ENEMIES)
        return ADMISSION_FULL;
    if (!reserve_enemy(stage, type))
        return ADMISSION_NO_MEMORY;

    size_t at = enemy_position(stage, id);
    for (size_t i = 0; i < stage->enemy_count; i++)
        if (stage->line[i] >= at)
            stage->line[i]++;
    stage->line[stage->enemy_count] = (uint16_t)at;
    array_open_gap(stage->enemies, stage->enemy_count++, at, sizeof *stage->enemies);
    stage->enemies[at] = (struct enemy){
        .id = id,
        .type = type,
        .body = {.position = position, .height = height, .health = type->health},
        .home = position,
        .requested_target = NOBODY,
        .quarry = NOBODY,
        .saw_target_at = LONG_AGO,
        .taunt.player = NOBODY,
        .unreachable.player = NOBODY,
        .threat = {.player = NOBODY, .hurt_at = LONG_AGO},
        .must_resend = true,
        .target = NOBODY,
        .slot = NO_SLOT,
        .swing = {.player = NOBODY, .started_at = LONG_AGO},
        .first_cooldown = add_cooldowns(stage, type),
    };
    FOR_EACH_PLAYER (player, stage)
        prepare_clocks(stage, player, type);
    return ADMITTED;
}

void stage_remove_enemy(struct stage *stage, struct enemy *enemy)
{
    stage_fell_enemy(stage, enemy);
    remember_departure(stage, enemy->id);
    remove_cooldowns(stage, enemy);

    size_t at = (size_t)(enemy - stage->enemies);
    size_t kept = 0;
    for (size_t i = 0; i < stage->enemy_count; i++)
        if (stage->line[i] != at)
            stage->line[kept++] = (uint16_t)(stage->line[i] - (stage->line[i] > at));
    array_close_gap(stage->enemies, stage->enemy_count--, at, sizeof *enemy);
}

static void forget(player_index *reference, player_index leaver)
{
    if (*reference == leaver)
        *reference = NOBODY;
}

void stage_remove_player(struct stage *stage, struct player *player)
{
    player_index leaver = index_of(stage, player);
    stage_fell_player(stage, player);
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->target == leaver)
            set_target(stage, enemy, NOBODY);
        forget(&enemy->requested_target, leaver);
        forget(&enemy->quarry, leaver);
        forget(&enemy->taunt.player, leaver);
        forget(&enemy->unreachable.player, leaver);
        forget(&enemy->threat.player, leaver);
        forget(&enemy->swing.player, leaver);
    }
    remember_departure(stage, player->id);
    free(player->clocks);
    *player = (struct player){0};
}
