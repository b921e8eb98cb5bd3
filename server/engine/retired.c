/* What a reloaded rulebook keeps of the old one, for the fights that are still using it. */
#include <stdlib.h>
#include <string.h>

#include "engine/rulebook.h"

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

/* Whether a type could be left with no normal attack, or with none to use at full health. */
static bool changes_its_use(const struct attack *was, const struct attack *now)
{
    return now->aims_at != was->aims_at || (is_skill(now) && !is_skill(was)) ||
           (suits_health(was, 1) && !suits_health(now, 1));
}

/* A type follows the new rulebook's attacks, but keeps those to which it gave numbers of its own,
 * and those that it could no longer use as before. */
static void rebind_type(struct rulebook *new_rules, struct enemy_type *type)
{
    struct rulebook *retired = new_rules->retired;
    const struct enemy_type before = *type;
    type->attack_count = 0;
    for (int i = 0; i < before.attack_count; i++) {
        const struct attack *was = before.attacks[i];
        const struct attack *now = rulebook_attack_ever(new_rules, was->name);
        if (was->original || changes_its_use(was, now)) {
            struct attack *copy = &retired->own_attacks[retired->own_attack_count++];
            *copy = *was;
            copy->original = now;
            now = copy;
        }
        type_add_attack(type, now);
    }
}

static bool rebind_attacks(struct rulebook *new_rules)
{
    struct rulebook *retired = new_rules->retired;
    retired->own_attacks =
        calloc(retired->type_count * MAX_ATTACKS + 1, sizeof *retired->own_attacks);
    for (size_t i = 0; retired->own_attacks && i < retired->type_count; i++)
        rebind_type(new_rules, &retired->types[i]);
    return retired->own_attacks;
}

/* Maps are large, so a retired one outlasts the next reload only while a fight stands on it. */
static void hold_retired_maps(struct rulebook *retired, const struct rulebook *old)
{
    size_t kept = 0;
    for (size_t i = 0; i < retired->map_count; i++) {
        const struct named_map map = retired->maps[i];
        if (map.users->fights > 0 || rulebook_map(old, map.name)) {
            map.users->rulebooks++;
            retired->maps[kept++] = map;
        }
    }
    retired->map_count = kept;
}

static void share_unchanged_maps(struct rulebook *new_rules, const struct rulebook *old)
{
    for (size_t i = 0; i < new_rules->map_count; i++) {
        struct named_map *map = &new_rules->maps[i];
        const struct named_map *was = rulebook_map_ever(old, map->name);
        if (!was || was->fingerprint != map->fingerprint)
            continue;
        was->users->rulebooks++;
        map->users->rulebooks--;
        named_map_free_if_unused(map);
        map->grid = was->grid;
        map->landmarks = was->landmarks;
        map->users = was->users;
    }
}

bool rulebook_inherit(struct rulebook *new_rules, const struct rulebook *old)
{
    static const struct rulebook none = {0};
    const struct rulebook *before = old->retired ? old->retired : &none;
    struct rulebook *retired = new_rules->retired = calloc(1, sizeof *retired);
    if (!retired || !RETIRE(stages, stage_count) || !RETIRE(attacks, attack_count) ||
        !RETIRE(types, type_count) || !rebind_attacks(new_rules) || !RETIRE(maps, map_count))
        return false;
    hold_retired_maps(retired, old);
    share_unchanged_maps(new_rules, old);
    return true;
}
