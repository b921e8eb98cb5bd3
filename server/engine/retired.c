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

static bool copy_cells(struct rulebook *retired)
{
    bool copied = true;
    for (struct named_map *map = retired->maps; map < retired->maps + retired->map_count; map++) {
        const struct grid old = map->grid;
        map->grid.cells = NULL; /* never the old rulebook's, which it will free */
        copied &= grid_copy(&map->grid, &old);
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
