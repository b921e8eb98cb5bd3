#include "engine/stage/roster.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/stage/events.h"
#include "engine/stage/steps.h"

#define DEPARTURE_MEMORY_MS 10000

/* Where the id is, or would go. */
static size_t enemy_index(const struct stage *stage, uint32_t id)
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
    size_t at = enemy_index(stage, id);
    return at < stage->enemy_count && stage->enemies[at].id == id ? &stage->enemies[at] : NULL;
}

struct target *stage_target(const struct stage *stage, uint32_t id)
{
    FOR_EACH_TARGET (target, stage)
        if (target->id == id)
            return target;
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

/* If allocation fails, a late event about the actor is merely reported as an error. */
static void note_departure(struct stage *stage, uint32_t id)
{
    size_t count = stage->departure_count;
    if (count == MAX_ENEMIES ||
        (count > 0 && stage->now - stage->departures[0].at >= DEPARTURE_MEMORY_MS))
        array_close_gap(stage->departures, stage->departure_count--, 0, sizeof *stage->departures);

    if (!ARRAY_RESERVE(stage->departures, stage->departure_capacity, stage->departure_count + 1))
        return;
    stage->departures[stage->departure_count++] = (struct departure){id, stage->now};
}

/* Made on arrival, so that a skill's first use allocates nothing. If this fails, that use does. */
static void prepare_clocks(const struct stage *stage, struct target *target,
                           const struct enemy_type *type)
{
    for (int i = 0; i < type->attack_count; i++)
        if (has_global_cooldown(stage, type->attacks[i]))
            skill_clock(target, type->attacks[i]);
}

static struct player *new_player(const struct entrant *entrant, struct capacities capacity)
{
    size_t name_size = strlen(entrant->name) + 1;
    struct player *player = malloc(sizeof *player + name_size);
    if (!player)
        return NULL;
    *player = (struct player){
        .party = entrant->party,
        .skill = entrant->standing.skill,
        .pinned = entrant->standing.pinned,
        .starting = capacity,
        .quiet_since = LONG_AGO,
        .eased_at = LONG_AGO,
        .order.id = entrant->id,
    };
    memcpy(player->name, entrant->name, name_size);
    return player;
}

enum admission stage_add_player(struct stage *stage, const struct entrant *entrant,
                                struct capacities capacity)
{
    if (stage_target(stage, entrant->id) || stage_enemy(stage, entrant->id))
        return ADMISSION_ID_IN_USE;
    size_t vacancy = 0;
    while (vacancy < stage->target_count && stage->targets[vacancy].id != 0)
        vacancy++;
    if (vacancy == MAX_TARGETS)
        return ADMISSION_FULL;
    if (!ARRAY_RESERVE(stage->targets, stage->target_capacity, vacancy + 1))
        return ADMISSION_NO_MEMORY;
    struct player *player = new_player(entrant, capacity);
    if (!player)
        return ADMISSION_NO_MEMORY;

    stage->target_count += vacancy == stage->target_count;
    stage->targets[vacancy] = (struct target){
        .id = entrant->id,
        .body.health = entrant->max_health,
        .max_health = entrant->max_health,
        .radius_m = entrant->radius_m,
        .view_cosine = entrant->field_of_view > 0 ? vec2_heading(entrant->field_of_view / 2).x : -1,
        .player = player,
        .budget = {.capacity = capacity, .attacked_at = LONG_AGO},
    };
    FOR_EACH_ENEMY (enemy, stage)
        prepare_clocks(stage, &stage->targets[vacancy], enemy->type);
    return ADMITTED;
}

static bool reserve_enemy(struct stage *stage, const struct enemy_type *type)
{
    size_t needed = stage->enemy_count + 1;
    return ARRAY_RESERVE(stage->enemies, stage->enemy_capacity, needed) &&
           ARRAY_RESERVE(stage->line, stage->line_capacity, needed) &&
           ARRAY_RESERVE(stage->map.lists, stage->map.list_capacity, needed + 1) &&
           ARRAY_RESERVE(stage->cooldowns, stage->cooldown_capacity,
                         stage->cooldown_count + (size_t)type->attack_count);
}

void resolve_type(struct stage *stage, struct enemy *enemy, const struct enemy_type *type)
{
    assert(stage->cooldown_count + (size_t)type->attack_count <= stage->cooldown_capacity);
    enemy->type = type;
    enemy->stats = (struct enemy_stats){
        .max_health = type->health,
        .radius_m = type->radius_m,
        .reach_m = type->shortest_reach_m,
        .grid_weight = (int16_t)(type->outside_budget ? 0 : type->grid_weight),
        .outside_budget = type->outside_budget,
        .melee = type->attack_class == CLASS_MELEE,
    };
    enemy->given.first_cooldown = (uint16_t)stage->cooldown_count;
    for (int i = 0; i < type->attack_count; i++)
        stage->cooldowns[stage->cooldown_count++] = 0;
}

static void remove_cooldowns(struct stage *stage, const struct enemy *leaver)
{
    uint16_t count = (uint16_t)leaver->type->attack_count;
    stage->cooldown_count -= count;
    memmove(cooldowns_of(stage, leaver), cooldowns_of(stage, leaver) + count,
            (stage->cooldown_count - leaver->given.first_cooldown) * sizeof *stage->cooldowns);
    FOR_EACH_ENEMY (enemy, stage)
        if (enemy->given.first_cooldown > leaver->given.first_cooldown)
            enemy->given.first_cooldown -= count;
}

enum admission stage_add_enemy(struct stage *stage, uint32_t id, const struct enemy_type *type,
                               struct vec2 position, float height)
{
    if (stage_target(stage, id) || stage_enemy(stage, id))
        return ADMISSION_ID_IN_USE;
    if (stage->enemy_count == MAX_ENEMIES)
        return ADMISSION_FULL;
    if (!reserve_enemy(stage, type))
        return ADMISSION_NO_MEMORY;

    size_t at = enemy_index(stage, id);
    for (size_t i = 0; i < stage->enemy_count; i++)
        if (stage->line[i] >= at)
            stage->line[i]++;
    stage->line[stage->enemy_count] = (uint16_t)at;
    array_open_gap(stage->enemies, stage->enemy_count++, at, sizeof *stage->enemies);
    struct enemy *enemy = &stage->enemies[at];
    *enemy = (struct enemy){
        .id = id,
        .body = {.position = position, .height = height},
        .reported = {.home = position,
                     .taunt.target = NOBODY,
                     .unreachable.target = NOBODY,
                     .threat = {.target = NOBODY, .hurt_at = LONG_AGO},
                     .requested_target = NOBODY},
        .wants.quarry = NOBODY,
        .tracked = {.resting_until = LONG_AGO, .saw_target_at = LONG_AGO},
        .given = {.target = NOBODY, .slot = NO_SLOT, .targeted_at = LONG_AGO},
        .swing = {.target = NOBODY, .started_at = LONG_AGO},
        .sent.must_resend = true,
    };
    resolve_type(stage, enemy, type);
    enemy->body.health = enemy->stats.max_health;
    FOR_EACH_TARGET (target, stage)
        prepare_clocks(stage, target, type);
    return ADMITTED;
}

void stage_remove_enemy(struct stage *stage, struct enemy *enemy)
{
    stage_enemy_down(stage, enemy);
    note_departure(stage, enemy->id);
    remove_cooldowns(stage, enemy);

    size_t at = (size_t)(enemy - stage->enemies);
    size_t kept = 0;
    for (size_t i = 0; i < stage->enemy_count; i++)
        if (stage->line[i] != at)
            stage->line[kept++] = (uint16_t)(stage->line[i] - (stage->line[i] > at));
    array_close_gap(stage->enemies, stage->enemy_count--, at, sizeof *enemy);
}

static void forget(target_index *reference, target_index leaver)
{
    if (*reference == leaver)
        *reference = NOBODY;
}

void stage_remove_target(struct stage *stage, struct target *target)
{
    target_index leaver = index_of(stage, target);
    stage_target_down(stage, target);
    FOR_EACH_ENEMY (enemy, stage) {
        if (enemy->given.target == leaver)
            set_target(stage, enemy, NOBODY);
        forget(&enemy->reported.requested_target, leaver);
        forget(&enemy->wants.quarry, leaver);
        forget(&enemy->reported.taunt.target, leaver);
        forget(&enemy->reported.unreachable.target, leaver);
        forget(&enemy->reported.threat.target, leaver);
        forget(&enemy->swing.target, leaver);
        enemy->sent.memory.changed |= enemy->sent.memory.kept; /* it may name the leaver */
    }
    assert(target->followers == 0 && target->budget.tickets_out == 0);
    note_departure(stage, target->id);
    free(target->budget.clocks);
    free(target->player);
    *target = (struct target){0};
}
