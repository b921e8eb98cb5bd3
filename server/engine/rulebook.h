/* A loaded rulebook. It never changes, so any thread may read it; one thread counts references. */
#pragma once

#include "engine/difficulty/model.h"
#include "engine/enemy_type.h"
#include "engine/nav/landmarks.h"
#include "engine/squad/unit_type.h"
#include "engine/stage/profile.h"

/* Each rulebook in which it is unchanged shares its cells and landmarks with the fights on it. */
struct named_map {
    char name[NAME_SIZE];
    struct grid grid;
    struct landmarks landmarks;
    uint64_t fingerprint; /* of both, since comparing large maps would hold up a reload */
    struct map_users {
        unsigned rulebooks, fights;
    } * users;
};

/* The text of the files that a rulebook was read from, the rulebook's own first. */
struct sources {
    struct source {
        char *path, *text;
        size_t size;
    } * list;
    size_t count, capacity;

    /* Where other files come from while the rulebook is read; the disk, if `read` is NULL. */
    struct file_reader {
        const void *(*read)(void *context, const char *path, size_t *size); /* NULL if missing */
        void *context;
        const char *place; /* such as "the recording" */
    } reader;
};

/* Each list is sorted by name_compare. The baseline has the same types, in the same order. */
struct rulebook {
    unsigned references, fights;
    struct stage_profile *stages;
    size_t stage_count;
    bool policy_unstated; /* some stage is on steady only because nothing names its policy */
    struct attack *attacks;
    size_t attack_count;
    struct enemy_type *types;
    size_t type_count;
    struct named_map *maps;
    size_t map_count;
    struct squad_rules squads;
    struct difficulty_model difficulty;
    struct sources sources;
    char digest[DIGEST_SIZE]; /* of the sources' text, in hex */

    struct attack *own_attacks; /* the types' copies of attacks, in no order */
    size_t own_attack_count;
    struct rulebook *retired; /* what earlier rulebooks had and this one lacks; or NULL */
};

void sources_free(struct sources *sources);

struct rulebook *rulebook_retain(struct rulebook *rules);
void rulebook_release(struct rulebook *rules);

/* A fight that gets no frames may outlast many reloads. So its hold keeps only the stages, attacks
 * and enemy types, and it holds its one map apart. */
struct rulebook *rulebook_hold_for_fight(struct rulebook *rules);
void rulebook_release_from_fight(struct rulebook *rules);

/* Call it after lowering a count of the map's users. */
void named_map_free_if_unused(const struct named_map *map);

/* Before `new_rules` are put to use: gives them, as retired, each stage, attack, map and enemy type
 * that only the old rulebook has, and shares the maps that are unchanged. False when out of memory.
 */
bool rulebook_inherit(struct rulebook *new_rules, const struct rulebook *old);

/* Look-ups ignore letter case, and give NULL for an unknown name. */
const struct stage_profile *rulebook_stage(const struct rulebook *rules, const char *name);
const struct attack *rulebook_attack(const struct rulebook *rules, const char *name);
const struct grid *rulebook_map(const struct rulebook *rules, const char *name);
const struct enemy_type *rulebook_type(const struct rulebook *rules, const char *name);
const struct unit_type *rulebook_unit(const struct rulebook *rules, const char *name);
const struct faction *rulebook_faction(const struct rulebook *rules, const char *name);

/* These also find what a reload has retired, for the fights that were using it. */
const struct stage_profile *rulebook_stage_ever(const struct rulebook *rules, const char *name);
const struct attack *rulebook_attack_ever(const struct rulebook *rules, const char *name);
const struct named_map *rulebook_map_ever(const struct rulebook *rules, const char *name);
const struct enemy_type *rulebook_type_ever(const struct rulebook *rules, const char *name);

/* Whether a group may have this type unasked. Units and other enemies do not mix. */
bool rulebook_draws_on(const struct rulebook *rules, const struct enemy_type *type);

/* Respells the group's names as the rulebook has them. Returns the first unknown one, or NULL. */
const char *rulebook_adopt_group(const struct rulebook *rules, struct group *group);
