#include "engine/stage/roster.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/stage/events.h"
#include "engine/stage/reach.h"
#include "engine/stage/rows.h"
#include "engine/stage/steps.h"

/* A fight with more skills than this makes the clocks of the others as they are used. */
#define MOST_PREPARED_CLOCKS 16

/* Where the id is in the roster, or would go. */
static size_t listing_index(const struct stage *stage, uint32_t id)
{
    return array_place_of_id(stage->roster, stage->enemy_count, sizeof *stage->roster, id);
}

struct enemy *stage_enemy(const struct stage *stage, uint32_t id)
{
    size_t at = listing_index(stage, id);
    return at < stage->enemy_count && stage->roster[at].id == id
               ? &stage->enemies[stage->roster[at].index]
               : NULL;
}

struct target *stage_target(const struct stage *stage, uint32_t id)
{
    FOR_EACH_TARGET (target, stage)
        if (target->id == id)
            return target;
    return NULL;
}

/* Made on arrival, so that a skill's first use allocates nothing. If this fails, that use does. */
static void prepare_clocks(const struct stage *stage, struct target *target,
                           const struct enemy_type *type)
{
    for (int i = 0; i < type->attack_count && target->budget.clock_count < MOST_PREPARED_CLOCKS;
         i++)
        if (has_global_cooldown(stage, type->attacks[i]))
            skill_clock(stage, &target->budget, type->attacks[i]);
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

/* On success the room is there, but the vacancy is not yet counted. */
static enum admission find_vacancy(struct stage *stage, uint32_t id, bool for_ally, size_t *vacancy)
{
    if (stage_target(stage, id) || stage_enemy(stage, id))
        return ADMISSION_ID_IN_USE;
    int of_its_kind = 0;
    FOR_EACH_TARGET (target, stage)
        of_its_kind += !target->player == for_ally;
    if (of_its_kind == (for_ally ? MAX_ALLIES : MAX_PLAYERS))
        return ADMISSION_FULL;
    *vacancy = 0;
    while (*vacancy < stage->target_count && stage->targets[*vacancy].id != 0)
        ++*vacancy;
    return ARRAY_RESERVE(stage->targets, stage->target_capacity, *vacancy + 1) &&
                   reserve_rows(stage, stage->enemy_count, 0, *vacancy + 1)
               ? ADMITTED
               : ADMISSION_NO_MEMORY;
}

static struct target *place_target(struct stage *stage, size_t vacancy,
                                   const struct entrant *entrant)
{
    stage->target_count += vacancy == stage->target_count;
    stage->targets[vacancy] = (struct target){
        .id = entrant->id,
        .body.health = entrant->max_health,
        .max_health = entrant->max_health,
        .radius_m = entrant->radius_m,
        .dodge = entrant->dodge,
        .view_cosine = entrant->field_of_view > 0 ? vec2_heading(entrant->field_of_view / 2).x : -1,
        .owner = (target_index)vacancy,
        .gait.restless_until = LONG_AGO,
    };
    return &stage->targets[vacancy];
}

enum admission stage_add_player(struct stage *stage, const struct entrant *entrant,
                                struct capacities capacity)
{
    size_t vacancy;
    enum admission admission = find_vacancy(stage, entrant->id, false, &vacancy);
    if (admission != ADMITTED)
        return admission;
    struct player *player = new_player(entrant, capacity);
    if (!player)
        return ADMISSION_NO_MEMORY;

    struct target *target = place_target(stage, vacancy, entrant);
    target->player = player;
    target->budget = (struct budget){.capacity = capacity, .attacked_at = LONG_AGO};
    FOR_EACH_ENEMY (enemy, stage)
        prepare_clocks(stage, target, enemy->type);
    return ADMITTED;
}

enum admission stage_add_ally(struct stage *stage, const struct entrant *entrant,
                              target_index owner)
{
    size_t vacancy;
    enum admission admission = find_vacancy(stage, entrant->id, true, &vacancy);
    if (admission != ADMITTED)
        return admission;
    struct target *ally = place_target(stage, vacancy, entrant);
    ally->owner = owner;
    ally->body.position = stage->targets[owner].body.position;
    ally->body.height = stage->targets[owner].body.height;
    return ADMITTED;
}

bool stage_reserve_enemies(struct stage *stage, size_t total, size_t attacks)
{
    return ARRAY_RESERVE(stage->enemies, stage->enemy_capacity, total) &&
           ARRAY_RESERVE(stage->roster, stage->roster_capacity, total) &&
           ARRAY_RESERVE(stage->line, stage->line_capacity, total) &&
           ARRAY_RESERVE(stage->attackers, stage->attacker_capacity, total) &&
           ARRAY_RESERVE(stage->map.lists, stage->map.list_capacity, total) &&
           reserve_rows(stage, total, attacks, stage->target_count);
}

void stage_trim_enemies(struct stage *stage, size_t total)
{
    ARRAY_TRIM(stage->enemies, stage->enemy_capacity, total);
    ARRAY_TRIM(stage->roster, stage->roster_capacity, total);
    ARRAY_TRIM(stage->line, stage->line_capacity, total);
    ARRAY_TRIM(stage->attackers, stage->attacker_capacity, total);
    ARRAY_TRIM(stage->map.lists, stage->map.list_capacity, total);
    trim_rows(stage, total);
}

static bool has_conditions(const struct enemy_type *type)
{
    for (int i = 0; i < type->attack_count; i++) {
        const struct attack *attack = type->attacks[i];
        if (attack->min_reach_m > 0 || attack->frequency > 0 || attack->above_health > 0 ||
            attack->below_health < 1 || attack->aims_at != AIM_FOE)
            return true;
    }
    return type->movement != MOBILITY_WALK;
}

void resolve_type(struct stage *stage, struct enemy *enemy, const struct enemy_type *type)
{
    assert((size_t)type->attack_count <= stage->cooldowns_per_row);
    struct growth growth = type_growth(type, enemy->reported.level);
    enemy->type = type;
    enemy->stats = (struct enemy_stats){
        .max_health = type->health * growth.health,
        .radius_m = type->radius_m,
        .reach_m = type->shortest_reach_m,
        .damage_factor = growth.damage,
        .grid_weight = (int16_t)(type->outside_budget ? 0 : type->grid_weight),
        .outside_budget = type->outside_budget,
        .melee = type->attack_class == CLASS_MELEE,
        .flies = type->movement == MOBILITY_FLY,
        .is_static = type->movement == MOBILITY_STATIC,
        .has_conditions = has_conditions(type),
    };
    memset(cooldowns_of(stage, enemy), 0, stage->cooldowns_per_row * sizeof *stage->cooldowns);
}

/* There is room. The caller fills in the enemy, and its cooldowns. */
static struct enemy *enlist(struct stage *stage, uint32_t id, const struct enemy_type *type)
{
    assert(stage->enemy_count < stage->enemy_capacity);
    size_t at = listing_index(stage, id);
    array_open_gap(stage->roster, stage->enemy_count, at, sizeof *stage->roster);
    stage->roster[at] = (struct listing){id, (uint16_t)stage->enemy_count};
    stage->roster_changed = true;
    struct enemy *enemy = &stage->enemies[stage->enemy_count++];
    memset(threats_of(stage, enemy), 0, stage->threats_per_row * sizeof(struct threat));
    FOR_EACH_PLAYER (target, stage)
        prepare_clocks(stage, target, type);
    return enemy;
}

enum admission stage_add_enemy(struct stage *stage, uint32_t id, const struct enemy_type *type,
                               struct vec2 position, float height)
{
    if (stage_target(stage, id) || stage_enemy(stage, id))
        return ADMISSION_ID_IN_USE;
    if (stage->enemy_count == MAX_ENEMIES)
        return ADMISSION_FULL;
    if (!stage_reserve_enemies(stage, stage->enemy_count + 1, (size_t)type->attack_count))
        return ADMISSION_NO_MEMORY;

    struct enemy *enemy = enlist(stage, id, type);
    *enemy = (struct enemy){
        .id = id,
        .body = {.position = position, .height = height},
        .reported = {.home = position,
                     .declines_until = LONG_AGO,
                     .struck_at = LONG_AGO,
                     .taunt.target = NOBODY,
                     .unreachable.target = NOBODY,
                     .threat = {.target = NOBODY, .hurt_at = LONG_AGO},
                     .requested_target = NOBODY},
        .wants.quarry = NOBODY,
        .tracked = {.alerts_to = NOBODY,
                    .alerted_to = NOBODY,
                    .resting_until = LONG_AGO,
                    .saw_target_at = LONG_AGO},
        .giving_up = NOT_GIVING_UP,
        .given = {.target = NOBODY, .slot = NO_SLOT, .targeted_at = LONG_AGO},
        .swing = {.target = NOBODY, .started_at = LONG_AGO},
        .swung_at_foe_at = LONG_AGO,
        .sent.must_resend = true,
    };
    resolve_type(stage, enemy, type);
    enemy->body.health = enemy->stats.max_health;
    return ADMITTED;
}

struct enemy *stage_put_back(struct stage *stage, const struct enemy *enemy,
                             const game_ms *ready_at)
{
    struct enemy *back = enlist(stage, enemy->id, enemy->type);
    *back = *enemy;
    memcpy(cooldowns_of(stage, back), ready_at,
           (size_t)enemy->type->attack_count * sizeof *ready_at);
    return back;
}

void stage_set_level(struct stage *stage, struct enemy *enemy, int level)
{
    enemy->reported.level = (int16_t)level;
    resolve_type(stage, enemy, enemy->type);
    enemy->body.health = enemy->stats.max_health;
}

static void swap_enemies(struct stage *stage, struct enemy *a, struct enemy *b)
{
    const struct enemy was_a = *a;
    *a = *b;
    *b = was_a;
    swap_rows(stage, a, b);
    stage->roster[listing_index(stage, a->id)].index = (uint16_t)(a - stage->enemies);
    stage->roster[listing_index(stage, b->id)].index = (uint16_t)(b - stage->enemies);
}

void stage_remove_enemy(struct stage *stage, struct enemy *enemy)
{
    size_t at = listing_index(stage, enemy->id);
    struct enemy *last = &stage->enemies[stage->enemy_count - 1];
    if (enemy->tracked.alerts_to != NOBODY && stage->work < HEAVY_FRAME_WORK)
        raise_alert(stage, enemy); /* the blow that killed it */
    stage_enemy_down(stage, enemy);
    stage_note_departure(stage, enemy->id);
    if (enemy != last)
        swap_enemies(stage, enemy, last);
    array_close_gap(stage->roster, stage->enemy_count--, at, sizeof *stage->roster);
    stage->roster_changed = true;
}

/* The line starts afresh too. It is sorted before each use, and has no ties. */
void stage_sort_enemies(struct stage *stage)
{
    for (size_t i = 0; i < stage->enemy_count; i++) {
        if (stage->roster[i].index != i)
            swap_enemies(stage, &stage->enemies[i], &stage->enemies[stage->roster[i].index]);
        stage->line[i] = (uint16_t)i;
    }
    stage->roster_changed = false;
    if (!stage->continuous)
        stage_trim_enemies(stage, stage->enemy_count);
}

void stage_take_off(struct stage *stage, const bool *marked)
{
    assert(stage->continuous && !stage->roster_changed);
    size_t kept = 0;
    for (size_t i = 0; i < stage->enemy_count; i++) {
        if (marked[i])
            continue;
        if (kept < i) {
            stage->enemies[kept] = stage->enemies[i];
            swap_rows(stage, &stage->enemies[kept], &stage->enemies[i]);
        }
        stage->roster[kept] = (struct listing){stage->enemies[kept].id, (uint16_t)kept};
        kept++;
    }
    stage->enemy_count = kept;
    stage->roster_changed = true;
}

static void forget(target_index *reference, target_index leaver)
{
    if (*reference == leaver)
        *reference = NOBODY;
}

/* A pack that a pet has roused does not go back to sleep when the pet leaves. */
static void hand_to_owner(target_index *reference, target_index leaver, target_index owner)
{
    if (*reference == leaver)
        *reference = owner;
    forget(reference, leaver);
}

/* remove_target clears these, and others that only an enemy with something to do has. */
uint64_t targets_known_to(const struct enemy *enemy)
{
    const struct reported *reported = &enemy->reported;
    return target_bit(reported->requested_target) | target_bit(reported->taunt.target) |
           target_bit(reported->unreachable.target) | target_bit(reported->threat.target) |
           target_bit(enemy->swing.target) | reported->also_unreachable;
}

static void remove_target(struct stage *stage, struct target *target)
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
        hand_to_owner(&enemy->tracked.alerts_to, leaver, target->owner);
        hand_to_owner(&enemy->tracked.alerted_to, leaver, target->owner);
        enemy->reported.also_unreachable &= ~target_bit(leaver);
        note_way_to(enemy, leaver);
        enemy->sent.memory.changed |= enemy->sent.memory.kept; /* it may name the leaver */
    }
    assert(target->followers == 0 && target->budget.tickets_out == 0);
    stage_note_departure(stage, target->id);
    free(target->budget.clocks);
    free(target->player);
    *target = (struct target){0};
}

void stage_remove_target(struct stage *stage, struct target *target)
{
    FOR_EACH_TARGET (ally, stage)
        if (ally != target && ally->owner == index_of(stage, target))
            remove_target(stage, ally);
    remove_target(stage, target);
}
