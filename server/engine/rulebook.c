#include "engine/rulebook.h"

#include <stdlib.h>

struct rulebook *rulebook_retain(struct rulebook *rules)
{
    rules->references++;
    return rules;
}

void sources_free(struct sources *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        free(sources->list[i].path);
        free(sources->list[i].text);
    }
    free(sources->list);
}

struct rulebook *rulebook_hold_for_fight(struct rulebook *rules)
{
    rules->fights++;
    return rules;
}

void named_map_free_if_unused(const struct named_map *map)
{
    if (map->users->rulebooks > 0 || map->users->fights > 0)
        return;
    free(map->grid.cells);
    landmarks_free(&map->landmarks);
    free(map->users);
}

static void free_what_fights_do_not_need(struct rulebook *rules)
{
    sources_free(&rules->sources);
    rules->sources = (struct sources){0};
    baseline_free(&rules->difficulty.baseline);
    while (rules->difficulty.template_count > 0)
        free(rules->difficulty.templates[--rules->difficulty.template_count].parts_of);
    for (; rules->map_count > 0; rules->map_count--) {
        rules->maps[rules->map_count - 1].users->rulebooks--;
        named_map_free_if_unused(&rules->maps[rules->map_count - 1]);
    }
}

static void free_the_rest(struct rulebook *rules)
{
    free(rules->own_attacks);
    free(rules->difficulty.targets);
    free(rules->difficulty.templates);
    free(rules->maps);
    free(rules->squads.methods);
    free(rules->squads.types);
    free(rules->squads.factions);
    free(rules->squads.teams);
    free(rules->stages);
    free(rules->attacks);
    free(rules->types);
    free(rules);
}

static void free_what_is_unused(struct rulebook *rules)
{
    if (rules->references > 0)
        return;
    if (rules->retired)
        free_what_fights_do_not_need(rules->retired);
    free_what_fights_do_not_need(rules);
    if (rules->fights > 0)
        return;
    if (rules->retired)
        free_the_rest(rules->retired);
    free_the_rest(rules);
}

void rulebook_release(struct rulebook *rules)
{
    if (!rules)
        return;
    rules->references--;
    free_what_is_unused(rules);
}

void rulebook_release_from_fight(struct rulebook *rules)
{
    rules->fights--;
    free_what_is_unused(rules);
}

const struct stage_profile *rulebook_stage(const struct rulebook *rules, const char *name)
{
    return named_find(rules->stages, rules->stage_count, sizeof *rules->stages,
                      *name ? name : DEFAULT_STAGE);
}

const struct attack *rulebook_attack(const struct rulebook *rules, const char *name)
{
    return named_find(rules->attacks, rules->attack_count, sizeof *rules->attacks, name);
}

const struct grid *rulebook_map(const struct rulebook *rules, const char *name)
{
    const struct named_map *map = named_find(rules->maps, rules->map_count, sizeof *map, name);
    return map ? &map->grid : NULL;
}

const struct enemy_type *rulebook_type(const struct rulebook *rules, const char *name)
{
    return named_find(rules->types, rules->type_count, sizeof *rules->types, name);
}

const struct unit_type *rulebook_unit(const struct rulebook *rules, const char *name)
{
    const struct squad_rules *squads = &rules->squads;
    return named_find(squads->types, squads->type_count, sizeof *squads->types, name);
}

const struct faction *rulebook_faction(const struct rulebook *rules, const char *name)
{
    const struct squad_rules *squads = &rules->squads;
    return named_find(squads->factions, squads->faction_count, sizeof *squads->factions, name);
}

const struct stage_profile *rulebook_stage_ever(const struct rulebook *rules, const char *name)
{
    const struct stage_profile *found = rulebook_stage(rules, name);
    return found || !rules->retired ? found : rulebook_stage(rules->retired, name);
}

const struct attack *rulebook_attack_ever(const struct rulebook *rules, const char *name)
{
    const struct attack *found = rulebook_attack(rules, name);
    return found || !rules->retired ? found : rulebook_attack(rules->retired, name);
}

const struct named_map *rulebook_map_ever(const struct rulebook *rules, const char *name)
{
    const struct rulebook *holder =
        rulebook_map(rules, name) || !rules->retired ? rules : rules->retired;
    return named_find(holder->maps, holder->map_count, sizeof *holder->maps, name);
}

const struct enemy_type *rulebook_type_ever(const struct rulebook *rules, const char *name)
{
    const struct enemy_type *found = rulebook_type(rules, name);
    return found || !rules->retired ? found : rulebook_type(rules->retired, name);
}

bool rulebook_draws_on(const struct rulebook *rules, const struct enemy_type *type)
{
    return type->unit_cost == 0 || rules->squads.type_count == rules->type_count;
}

const char *rulebook_adopt_group(const struct rulebook *rules, struct group *group)
{
    for (size_t i = 0; i < group->kinds; i++) {
        char *name = group->members[i].name;
        const struct enemy_type *type = rulebook_type(rules, name);
        if (!type)
            return name;
        name_copy(name, NAME_SIZE, type->name);
    }
    return NULL;
}
