/* The arena's game: bodies that move, swing, take damage and die. It knows Ringmaster only through
 * the SDK, and its own copy of the rulebook's numbers. */
#pragma once

#include <ringmaster.h>

#include "cli/arena/scenario.h"
#include "engine/nav/search.h"
#include "engine/nav/sight.h"
#include "engine/numbers.h"
#include "engine/random.h"

enum {
    FRAMES_PER_SECOND = 30,
    FIRST_MONSTER_ID = MAX_PLAYERS + 1,
    FIRST_PET_ID = FIRST_MONSTER_ID + MAX_ENEMIES,
};

#define HERO_REACH_M 2.2F

/* A player or a pet. */
struct hero {
    const struct scripted_player *script;
    const struct hero *owner; /* a player is their own */
    rm_id id;
    struct vec2 position;
    float health;
    double health_lost; /* in all, whatever has come back since */
    game_ms next_blow_at;

    struct vec2 heading; /* of a strafe, a roll or a kiting run */
    float turn_at_m;
    double angle;
    game_ms next_roll_at, rolling_until;
    struct monster *prey, *last_struck;
};

struct monster {
    const struct enemy_type *type;
    rm_id id;
    struct vec2 position;
    float health, max_health;
    float strength; /* the factor on its damage and healing, for its level */

    const struct attack *swing;  /* NULL between swings */
    struct hero *victim;         /* NULL in a support attack, */
    struct monster *beneficiary; /* which is for this one */
    game_ms swing_started_at;
    bool has_struck;
    float damage_factor;
    game_ms next_brawl_at; /* the next blow at another enemy */

    /* In a level. */
    bool is_placed;  /* it was there from the start */
    bool was_seen;   /* by a player, from nearby */
    bool is_ignored; /* the players do not go for it */
};

struct turns {
    size_t next; /* the monster whose turn is next */
    game_ms next_at;
    bool awaited;
};

struct world {
    const struct scenario *scenario;
    const struct stage_profile *stage;
    rm_encounter *fight;
    struct meter *meter; /* these two are NULL in a level */
    struct looks *looks;
    struct crowd *crowd;
    struct film *film; /* NULL unless the fight is to be drawn */
    struct random random;
    game_ms now;
    enum policy policy;
    bool heeds_gait; /* enemies keep to their orders' pace and arrival radius */
    bool solid;
    bool real_widths; /* the policy's routes allow for bodies that are wider than a cell */
    struct hero heroes[MAX_PLAYERS + MAX_ALLIES]; /* the players, and then the pets */
    size_t player_count, hero_count;
    struct monster *monsters;
    size_t monster_count;
    struct turns turns;
    struct vec2 waypoint;    /* in a level: where hunters with no prey are heading */
    struct search wayfinder; /* finds the players' paths */
};

static inline struct hero *hero_with_id(struct world *world, rm_id id)
{
    size_t index = id >= FIRST_PET_ID ? world->player_count + id - FIRST_PET_ID : id - 1;
    return index < world->hero_count && world->heroes[index].id == id ? &world->heroes[index]
                                                                      : NULL;
}

static inline struct monster *monster_with_id(struct world *world, rm_id id)
{
    return id >= FIRST_MONSTER_ID && id - FIRST_MONSTER_ID < world->monster_count
               ? &world->monsters[id - FIRST_MONSTER_ID]
               : NULL;
}

static inline bool has_standing_player(const struct world *world)
{
    for (size_t i = 0; i < world->player_count; i++)
        if (world->heroes[i].health > 0)
            return true;
    return false;
}

static inline rm_vec3 on_ground(struct vec2 position)
{
    return (rm_vec3){position.x, position.y, 0};
}

static inline struct vec2 in_plane(rm_vec3 position)
{
    return (struct vec2){position.x, position.y};
}

static inline float health_at_start(const struct scripted_player *script)
{
    return script->start_health > 0 ? script->start_health * script->health : script->health;
}

static inline bool is_clear(const struct world *world, struct vec2 from, struct vec2 to)
{
    return !world->scenario->grid || can_walk(world->scenario->grid, from, to, 0);
}

static inline float gap_to(const struct monster *monster, const struct hero *hero)
{
    return vec2_distance(monster->position, hero->position) - monster->type->radius_m;
}

static inline float speed_of_monster(const struct world *world, const struct monster *monster)
{
    return monster->type->speed_mps > 0 ? monster->type->speed_mps : world->scenario->enemy_speed;
}

static inline bool is_shot(const struct world *world, const struct attack *attack)
{
    return attack->reach_m > world->stage->radii.melee_m;
}

static inline bool is_warm(const struct world *world)
{
    return world->now > world->scenario->warm_up_ms;
}

/* The time since the warm-up, to divide by. */
static inline double warm_s(const struct world *world)
{
    return (double)later_of(world->now - world->scenario->warm_up_ms, 1) / 1000;
}

/* The type's own copy, which may have numbers of its own; or NULL. */
static inline const struct attack *attack_named(const struct monster *monster, const char *name)
{
    int index = type_attack_index(monster->type, name);
    return index < 0 ? NULL : monster->type->attacks[index];
}

/* One frame's walk. */
static inline struct vec2 step_towards(struct vec2 from, struct vec2 to, float speed)
{
    float stride = speed / FRAMES_PER_SECOND;
    float distance = vec2_distance(from, to);
    return distance <= stride ? to
                              : vec2_add(from, vec2_scale(vec2_sub(to, from), stride / distance));
}

/* world.c. Opening brings on the players and pets, and prints the cause of a failure. */
struct match_settings;
struct world world_for(const struct scenario *scenario, const struct match_settings *settings,
                       uint64_t seed);
bool world_open(struct world *world, rm_client *client, const struct match_settings *settings,
                uint64_t seed);
void world_free(struct world *world);
void world_report_bodies(const struct world *world);
void world_move_bodies(struct world *world, bool measures);

/* cast.c. A monster must have its position already, but for a group on open ground. The SDK has
 * the cause of a failure. */
bool bring_on_heroes(struct world *world);
bool bring_on_monster(struct world *world, struct monster *monster, const struct enemy_type *type,
                      uint32_t level);
bool bring_on_enemies(struct world *world, const struct group *group);
void describe_context(const struct scripted_player *script, rm_fact facts[MAX_FACTS]);

/* players.c */
void hero_enter(struct world *world, struct hero *hero);
void hero_act(struct world *world, struct hero *hero);
void hit_hero(struct world *world, struct hero *hero, const struct monster *monster,
              const char *attack, float damage);

/* enemies.c */
void monster_act(struct world *world, struct monster *monster);
void monster_step(struct world *world, struct monster *monster, struct vec2 to);
void monster_rest(struct world *world, struct monster *monster, float seconds);
void hit_monster(struct world *world, struct monster *monster, float damage);
void heal_monster(struct monster *monster, float health);

/* turns.c */
void turns_advance(struct world *world);
void turns_play(struct world *world, rm_id enemy, const rm_turn *turn);
