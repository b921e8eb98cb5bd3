/* The parts of a rulebook that map names to definitions, such as stages, attacks and enemies. */
#pragma once

#include "engine/rulebook.h"
#include "formats/yaml_table.h"

enum {
    MAX_NAMES = 4096 /* in one section */
};

/* Generous limits, but small enough that sums of such values stay far from overflow. */
#define LONGEST_S 3600
#define FARTHEST_M 10000

/* The largest coordinate. At this distance a float still tells centimetres apart. */
#define WORLD_EDGE_M 100000

#define HARDEST 1 /* a difficulty is the share of its health that a party loses */

/* The tables of keys. The JSON Schema is made from all that `rulebook_fields` leads to, so each of
 * their rows needs HELP, and a nested one needs a shape. */
extern const struct field rulebook_fields[];
extern const struct field stage_fields[], director_fields[], director_switch, fallback_policy;
extern const struct field enemy_fields[], use_fields[], power_weight_fields[];
extern const struct field difficulty_fields[], map_fields[], squad_fields[];

/* An attack's own definition has every key but `use`, which comes first. */
#define ATTACK_FIELDS (use_fields + 1)

struct section {
    const char *within; /* the top-level key above the section, or NULL */
    const char *key;
    size_t item_size;             /* of a struct that begins with its name */
    const char *const *built_ins; /* names that exist even if left out; ended by NULL */
    const char *(*name_fault)(const char *name, size_t length); /* NULL if any name will do */

    /* Fills in one item. `node` is NULL for a built-in that was left out. */
    bool (*read)(struct yaml_file *file, const yaml_node_t *node, const char *name,
                 const void *context, void *item);

    /* Frees what an item owns, when a later item fails to read. NULL if items own nothing. */
    void (*discard)(void *item);
};

/* The section's items sorted by name, for the caller to free, or NULL on failure. */
void *rulebook_read_section(struct yaml_file *file, const struct section *section,
                            const void *context, size_t *count);

/* The item that a scalar names in a sorted list; or NULL, with a likely name in the problem. */
const void *rulebook_refer(struct yaml_file *file, const yaml_node_t *node, const char *kind,
                           const void *items, size_t count, size_t item_size);

/* For a scalar that names no enemy type and no tag. It suggests one, and returns false. */
bool rulebook_refuse_type_or_tag(struct yaml_file *file, const yaml_node_t *node,
                                 const struct rulebook *rules);

/* A difficulty, as a number or one of the rulebook's targets. Without the key, `target` stays. */
bool rulebook_read_target(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                          const struct rulebook *rules, double *target);

/* The node to blame when two settings clash: whichever was written, since one may be a default. */
const yaml_node_t *rulebook_blame(struct yaml_file *file, const yaml_node_t *mapping,
                                  const char *preferred, const char *other);

/* Adds the sheets' rows to the document's `enemies` and `attacks`, so it comes before the rest. */
#define MAX_SHEETS 32
extern const struct field sheet_fields[];
bool rulebook_read_sheets(struct yaml_file *file);

bool rulebook_read_squads(struct yaml_file *file, struct rulebook *rules);
bool rulebook_read_stages(struct yaml_file *file, struct rulebook *rules);
bool rulebook_read_maps(struct yaml_file *file, struct rulebook *rules);
bool rulebook_read_attacks(struct yaml_file *file, struct rulebook *rules);

/* The attacks and squads must have been read. */
bool rulebook_read_enemies(struct yaml_file *file, struct rulebook *rules);

/* The enemies must have been read. */
bool rulebook_read_difficulty(struct yaml_file *file, struct rulebook *rules);
bool rulebook_read_directors(struct yaml_file *file, struct rulebook *rules);
