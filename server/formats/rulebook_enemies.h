/* What the readers of a rulebook's attacks and enemies share. */
#pragma once

#include "formats/rulebook_section.h"

#define MELEE_ATTACK "strike"
#define RANGED_ATTACK "shot"
#define MAX_AMOUNT 1e9 /* of health or damage */

/* Reads `{use: bolt, damage: 9}` into a copy of that attack. */
bool rulebook_read_use(struct yaml_file *file, const yaml_node_t *node,
                       const struct rulebook *rules, struct attack *copy);

/* A type, with what the types that extend it must know of how it was written. */
struct written_type {
    struct enemy_type type;
    bool has_attacks, has_brain; /* it, or a type that it extends, gave that key */
};

struct written_type default_enemy_type(void);

/* Refuses unknown keys and bad plain values, which do not depend on what an enemy extends. */
bool rulebook_check_enemy_keys(struct yaml_file *file, const yaml_node_t *node);

/* Changes the keys that the node gives. Copies of attacks are added to `rules->own_attacks`, which
 * must have room. */
bool rulebook_read_enemy(struct yaml_file *file, const yaml_node_t *node, const char *name,
                         struct rulebook *rules, struct written_type *written);
