/* The rulebook's `enemies`, each read once and after the one that it extends. */
#include "formats/rulebook_enemies.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMED_IN_A_CIRCLE = 8
};

struct entry {
    char name[NAME_SIZE];
    const yaml_node_t *node;
    struct entry *parent; /* the one that it extends, or NULL */
    struct entry *child;  /* the one that waits for it to be read, or NULL */
    enum {
        UNREAD,
        WAITING,
        READ
    } state;
    struct written_type written;
};

struct entries {
    struct entry *list; /* sorted by name */
    size_t count;
};

static bool note_entry(struct yaml_file *file, const yaml_node_t *node, const char *name,
                       const void *context, void *item)
{
    (void)name, (void)context;
    struct entry *entry = item;
    entry->node = node;
    return rulebook_check_enemy_keys(file, node);
}

static bool find_parent(struct yaml_file *file, struct entries entries, struct entry *entry)
{
    const yaml_node_t *extends = yaml_find(file, entry->node, "extends");
    if (!extends)
        return true;
    const struct entry *parent =
        rulebook_refer(file, extends, "enemy", entries.list, entries.count, sizeof *parent);
    if (parent)
        entry->parent = &entries.list[parent - entries.list];
    return parent != NULL;
}

static bool refuse_circle(struct yaml_file *file, const struct entry *first)
{
    char circle[MOST_NAMED_IN_A_CIRCLE * (NAME_SIZE + sizeof " -> ")] = "";
    const struct entry *entry = first;
    int named = 0;
    do {
        size_t used = strlen(circle);
        snprintf(circle + used, sizeof circle - used, "%s -> ", entry->name);
        entry = entry->parent;
    } while (entry && entry != first && ++named < MOST_NAMED_IN_A_CIRCLE);
    return yaml_refuse(file, yaml_find(file, first->node, "extends"), "'%s' extends itself: %s%s%s",
                       first->name, circle, entry == first ? "" : "... -> ", first->name);
}

/* Climbs to the furthest ancestor that is still unread, and reads from there down. */
static bool read_lineage(struct yaml_file *file, struct entries entries, struct entry *entry,
                         struct rulebook *rules)
{
    for (;; entry = entry->parent) {
        entry->state = WAITING;
        if (!find_parent(file, entries, entry))
            return false;
        if (!entry->parent || entry->parent->state == READ)
            break;
        if (entry->parent->state == WAITING)
            return refuse_circle(file, entry->parent);
        entry->parent->child = entry;
    }
    for (; entry; entry = entry->child) {
        entry->written = entry->parent ? entry->parent->written : default_enemy_type();
        if (!rulebook_read_enemy(file, entry->node, entry->name, rules, &entry->written))
            return false;
        rules->types[rules->type_count++] = entry->written.type;
        entry->state = READ;
    }
    return true;
}

/* In the file's order, so that an earlier mistake is reported before a later one. */
static bool read_entries(struct yaml_file *file, const yaml_node_t *mapping, struct entries entries,
                         struct rulebook *rules)
{
    for (size_t i = 0; i < entries.count; i++) {
        struct entry *entry = named_find(entries.list, entries.count, sizeof *entry,
                                         yaml_text(yaml_key_at(file, mapping, i)));
        if (entry->state == UNREAD && !read_lineage(file, entries, entry, rules))
            return false;
    }
    return true;
}

static bool add_units(struct yaml_file *file, struct rulebook *rules)
{
    for (size_t i = 0; i < rules->squads.type_count; i++) {
        const struct unit_type *unit = &rules->squads.types[i];
        struct written_type written = default_enemy_type();
        written.type.unit_cost = unit->cost;
        if (!rulebook_read_enemy(file, NULL, unit->name, rules, &written))
            return false;
        rules->types[rules->type_count++] = written.type;
    }
    return true;
}

/* Types point at their copies of attacks, so the room for those is made once. */
static bool make_room(struct yaml_file *file, struct entries entries, struct rulebook *rules)
{
    size_t copies = 0;
    for (size_t i = 0; i < entries.count; i++) {
        const yaml_node_t *list = yaml_find(file, entries.list[i].node, "attacks");
        for (size_t j = 0; j < yaml_count(list) && j < MAX_ATTACKS; j++)
            copies += yaml_is_mapping(yaml_value_at(file, list, j));
    }
    rules->own_attacks = calloc(copies + 1, sizeof *rules->own_attacks);
    rules->types = calloc(entries.count + rules->squads.type_count + 1, sizeof *rules->types);
    return (rules->own_attacks && rules->types) || problem_out_of_memory(file->problem, file->path);
}

bool rulebook_read_enemies(struct yaml_file *file, struct rulebook *rules)
{
    static const struct section section = {
        .key = "enemies",
        .item_size = sizeof(struct entry),
        .name_fault = type_name_fault,
        .read = note_entry,
    };
    const yaml_node_t *mapping = yaml_find(file, file->root, section.key);
    struct entries entries = {0};
    entries.list = rulebook_read_section(file, &section, NULL, &entries.count);
    bool read = entries.list && make_room(file, entries, rules) &&
                read_entries(file, mapping, entries, rules) && add_units(file, rules);
    free(entries.list);
    if (!read)
        return false;
    named_sort(rules->types, rules->type_count, sizeof *rules->types);
    return rules->type_count > 0 ||
           yaml_refuse(file, mapping,
                       "a rulebook needs at least one entry under 'enemies', or a squad's units");
}
