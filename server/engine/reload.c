#include "engine/reload.h"

#include <stdlib.h>
#include <string.h>

#include "engine/difficulty/pressure.h"
#include "engine/stage/reload.h"

struct named_list {
    const void *items;
    size_t count;
};

/* Copies the items of two lists that `kept` lacks. NULL when out of memory. */
static void *copy_missing(struct named_list kept, const struct named_list old[2], size_t size,
                          size_t *count)
{
    char *missing = calloc(old[0].count + old[1].count + 1, size);
    for (int list = 0; missing && list < 2; list++) {
        for (size_t i = 0; i < old[list].count; i++) {
            const char *item = (const char *)old[list].items + i * size;
            if (!named_find(kept.items, kept.count, size, item))
                memcpy(missing + (*count)++ * size, item, size);
        }
    }
    if (missing)
        named_sort(missing, *count, size);
    return missing;
}

#define RETIRE(items, count)                                                                    \
    (retired->items = copy_missing(                                                             \
         (struct named_list){new_rules->items, new_rules->count},                               \
         (const struct named_list[]){{old->items, old->count}, {before->items, before->count}}, \
         sizeof *old->items, &retired->count))

/* A type always needs a normal attack, so one that has become a skill stays as it was. */
static void rebind_type(const struct rulebook *new_rules, struct enemy_type *type,
                        struct attack *own)
{
    const struct enemy_type was = *type;
    type->attack_count = 0;
    for (int i = 0; i < was.attack_count; i++) {
        const struct attack *current = rulebook_attack_ever(new_rules, was.attacks[i]->name);
        own[i] = *was.attacks[i];
        type_add_attack(type, is_skill(current) && !is_skill(&own[i]) ? &own[i] : current);
    }
}

static bool rebind_attacks(struct rulebook *new_rules)
{
    struct rulebook *retired = new_rules->retired;
    retired->own_attacks =
        calloc(retired->type_count * MAX_ATTACKS + 1, sizeof *retired->own_attacks);
    for (size_t i = 0; retired->own_attacks && i < retired->type_count; i++)
        rebind_type(new_rules, &retired->types[i], &retired->own_attacks[i * MAX_ATTACKS]);
    return retired->own_attacks;
}

static size_t cell_count(const struct grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static bool copy_cells(struct rulebook *retired)
{
    bool copied = true;
    for (struct named_map *map = retired->maps; map < retired->maps + retired->map_count; map++) {
        uint8_t *cells = malloc(cell_count(&map->grid));
        map->grid.cells = cells ? memcpy(cells, map->grid.cells, cell_count(&map->grid)) : NULL;
        copied &= cells != NULL;
    }
    return copied;
}

bool rulebook_inherit(struct rulebook *new_rules, const struct rulebook *old)
{
    static const struct rulebook none = {0};
    const struct rulebook *before = old->retired ? old->retired : &none;
    struct rulebook *retired = new_rules->retired = calloc(1, sizeof *retired);
    return retired && RETIRE(stages, stage_count) && RETIRE(attacks, attack_count) &&
           RETIRE(types, type_count) && rebind_attacks(new_rules) && RETIRE(maps, map_count) &&
           copy_cells(retired);
}

/* All that can fail, so that it is done before anything changes. Gives the old cooldowns. */
static game_ms *make_room(struct encounter *encounter, const struct rulebook *rules)
{
    size_t attacks = 0;
    FOR_EACH_ENEMY (enemy, &encounter->stage) {
        const struct enemy_type *type = rulebook_type_ever(rules, enemy->type->name);
        attacks += (size_t)type->attack_count;
        if (!enemy->agent && type->brain.enabled && !encounter_give_agent(encounter, enemy))
            return NULL;
    }
    return stage_renew_cooldowns(&encounter->stage, attacks);
}

static void retype(struct stage *stage, struct enemy *enemy, const struct enemy_type *type,
                   const game_ms *old_cooldowns)
{
    bool brain_changes = type->brain.enabled != enemy->type->brain.enabled;
    stage_retype(stage, enemy, type, old_cooldowns);
    if (!brain_changes)
        return;
    enemy->agent->mind = mind_at_birth(type);
    enemy->wants_to_attack = enemy->has_post = false;
    enemy->quarry = NOBODY;
}

/* A clock is out while a ticket for its very skill is, and types may no longer share that. */
static void recount_skill_tickets(struct stage *stage, struct player *player)
{
    for (struct skill_clock *clock = player->clocks;
         clock && clock < player->clocks + player->clock_count; clock++) {
        bool held = false;
        FOR_EACH_ENEMY (enemy, stage)
            held |= enemy->ticket.claim != CLAIM_NONE &&
                    enemy->ticket.player == index_of(stage, player) &&
                    enemy->type->attacks[enemy->ticket.attack] == clock->skill;
        clock->ticket_out &= held;
    }
}

void encounter_adopt(struct encounter *encounter, struct rulebook *rules)
{
    struct stage *stage = &encounter->stage;
    game_ms *old_cooldowns = stage->enemy_count > 0 ? make_room(encounter, rules) : NULL;
    if (stage->enemy_count > 0 && !old_cooldowns)
        return;
    stage_reload(stage, rulebook_stage_ever(rules, stage->profile->name), encounter->policy);
    FOR_EACH_ENEMY (enemy, stage)
        retype(stage, enemy, rulebook_type_ever(rules, enemy->type->name), old_cooldowns);
    free(old_cooldowns);

    FOR_EACH_PLAYER (player, stage) {
        for (size_t i = 0; i < player->clock_count; i++)
            player->clocks[i].skill = rulebook_attack_ever(rules, player->clocks[i].skill->name);
        recount_skill_tickets(stage, player);
        const struct standing standing = {player->pinned, player->skill};
        stage_restart_capacities(
            player, encounter->fixed ? stage->profile->capacity
                                     : starting_capacities(rules, stage->profile, standing));
    }

    /* The walls stay where the game has them. */
    if (encounter->named_map && !encounter->map_rules)
        encounter->map_rules = encounter->rules;
    else
        rulebook_release(encounter->rules);
    encounter->rules = rulebook_retain(rules);
}

static bool same_map(const struct grid *a, const struct grid *b)
{
    return a->width == b->width && a->height == b->height && a->cell_m == b->cell_m &&
           vec2_equal(a->origin, b->origin) && memcmp(a->cells, b->cells, cell_count(a)) == 0;
}

bool encounter_is_outdated(const struct encounter *encounter)
{
    const struct rulebook *rules = encounter->rules;
    for (size_t i = 0; i < encounter->fought.kinds; i++)
        if (!rulebook_type(rules, encounter->fought.members[i].name))
            return true;
    const struct named_map *map = encounter->named_map;
    const struct grid *current = map ? rulebook_map(rules, map->name) : NULL;
    const struct stage_profile *profile = rulebook_stage(rules, encounter->stage.profile->name);
    return !profile || (!encounter->chose_policy && profile->policy != encounter->policy) ||
           (map && !(current && same_map(current, &map->grid)));
}
