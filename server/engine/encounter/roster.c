/* Players and enemies arriving and leaving. */
#include <stdlib.h>
#include <string.h>

#include "engine/difficulty/pressure.h"
#include "engine/encounter/state.h"

#define LEAST_MAX_HEALTH 1e-6
#define MAX_RADIUS_M 50

bool excuse_absence(struct refusal *refusal, const struct stage *stage, const char *field,
                    uint32_t id, const char *kind)
{
    refusal->actor = id;
    return stage_just_left(stage, id) ||
           REFUSE(refusal, UNKNOWN_ACTOR, field, "the encounter has no %s %u", kind, id);
}

static bool check_id(struct refusal *refusal, uint32_t id)
{
    refusal->actor = id;
    return id != 0 || REFUSE(refusal, INVALID, "id", "an actor's id must be above 0");
}

static bool check_admission(struct refusal *refusal, enum admission admission, int most,
                            const char *kinds)
{
    switch (admission) {
    case ADMITTED:
        return true;
    case ADMISSION_ID_IN_USE:
        return REFUSE(refusal, ID_IN_USE, "id", "actor %u is here already", refusal->actor);
    case ADMISSION_FULL:
        return REFUSE(refusal, FULL, "", "an encounter holds at most %d %s", most, kinds);
    default:
        return refuse_for_memory(refusal);
    }
}

bool apply_join(struct input *input, const struct entrant *entrant)
{
    const struct encounter *encounter = input->encounter;
    const struct stage_profile *profile = input->stage->profile;
    struct refusal *refusal = input->refusal;
    struct entrant checked = *entrant;
    if (!check_id(refusal, entrant->id) ||
        !check_name_if_given(refusal, "name", entrant->name, LABEL_SIZE) ||
        !check_range(refusal, "max_health", entrant->max_health, LEAST_MAX_HEALTH, MOST_HEALTH) ||
        !check_range(refusal, "standing.skill", entrant->standing.skill, -MAX_SKILL, MAX_SKILL) ||
        !check_party(refusal, entrant->party, &checked.party) ||
        !check_range(refusal, "radius", entrant->radius_m, 0, MAX_RADIUS_M) ||
        !check_range(refusal, "dodge", entrant->dodge, -1, 1) ||
        !check_range(refusal, "field_of_view", entrant->field_of_view, 0, (float)TURN_RADIANS))
        return false;
    FOR_EACH_PLAYER (target, input->stage)
        if (*entrant->name && strcmp(target->player->name, entrant->name) == 0)
            return REFUSE(refusal, ID_IN_USE, "name", "\"%s\" is here already", entrant->name);

    if (find_sleeper(encounter, entrant->id))
        return check_admission(refusal, ADMISSION_ID_IN_USE, MAX_PLAYERS, "players");

    struct capacities capacity = profile->capacity;
    if (entrant->plays_as_guest)
        checked.name = "";
    if (encounter->fixed)
        checked.standing = (struct standing){.pinned = true};
    else
        capacity = starting_capacities(encounter->rules, profile, entrant->standing);
    return check_admission(refusal, stage_add_player(input->stage, &checked, capacity), MAX_PLAYERS,
                           "players");
}

bool apply_ally(struct input *input, const struct event *event)
{
    struct stage *stage = input->stage;
    struct refusal *refusal = input->refusal;
    const struct entrant ally = {.id = event->actor,
                                 .max_health = event->ally.max_health,
                                 .radius_m = event->ally.radius_m,
                                 .dodge = event->ally.dodge};
    const struct target *owner = stage_target(stage, event->player);
    if (!check_id(refusal, ally.id) ||
        !check_range(refusal, "max_health", ally.max_health, LEAST_MAX_HEALTH, MOST_HEALTH) ||
        !check_range(refusal, "radius", ally.radius_m, 0, MAX_RADIUS_M) ||
        !check_range(refusal, "dodge", ally.dodge, -1, 1))
        return false;
    if (!owner || !owner->player)
        return REFUSE(refusal, UNKNOWN_ACTOR, "owner", "the encounter has no player %u",
                      event->player);
    return check_admission(refusal, stage_add_ally(stage, &ally, index_of(stage, owner)),
                           MAX_ALLIES, "allies");
}

void free_agent(struct agent *agent)
{
    if (agent && agent->path)
        hunter_free(&agent->path->hunter);
    free(agent);
}

/* False when out of memory. */
bool give_agent(struct encounter *encounter, struct enemy *enemy)
{
    encounter->has_agents = true;
    struct agent_and_path *both = calloc(1, sizeof *both);
    if (!both)
        return false;
    enemy->agent = &both->agent;
    enemy->agent->path = encounter->navigator ? &both->path : NULL;
    brain_restart(enemy);
    return true;
}

static void despawn(struct encounter *encounter, struct enemy *enemy)
{
    if (encounter->beds) {
        wake_within_earshot(encounter, enemy);
        beds_remove(encounter->beds, enemy->id);
    }
    free_agent(enemy->agent);
    stage_remove_enemy(&encounter->stage, enemy);
}

static void dismiss(struct encounter *encounter, struct target *target)
{
    if (encounter->beds)
        wake_those_who_know(encounter, target);
    stage_remove_target(&encounter->stage, target);
}

/* A sleeper with this id has been woken by the spawn's event, so the stage would have it. */
static enum admission reserve_bed(struct beds *beds, struct stage *stage, uint32_t id)
{
    if (stage_enemy(stage, id) || stage_target(stage, id))
        return ADMISSION_ID_IN_USE;
    if (beds->count == MAX_ENEMIES)
        return ADMISSION_FULL;
    return beds_reserve_one(beds, stage) ? ADMITTED : ADMISSION_NO_MEMORY;
}

static enum admission spawn(struct encounter *encounter, const struct event *event,
                            const struct enemy_type *type)
{
    struct stage *stage = &encounter->stage;
    struct beds *beds = encounter->beds;
    enum admission admission = beds ? reserve_bed(beds, stage, event->actor) : ADMITTED;
    if (admission == ADMITTED)
        admission =
            stage_add_enemy(stage, event->actor, type, event->spawn.position, event->spawn.height);
    if (admission != ADMITTED)
        return admission;
    if (beds)
        beds_add(beds, event->actor);
    struct enemy *enemy = stage_enemy(stage, event->actor);
    if (event->spawn.level > 0)
        stage_set_level(stage, enemy, (int)event->spawn.level);
    bool needs_agent = stage->terrain || type->brain.enabled;
    if ((!needs_agent || give_agent(encounter, enemy)) &&
        !group_tally(&encounter->fought, type->name, 1, event->spawn.level))
        return ADMITTED;
    despawn(encounter, enemy);
    return ADMISSION_NO_MEMORY;
}

/* A fight keeps the types that it has met, whatever the rulebook has since lost. With too many to
 * list, it may have met any. */
static const struct enemy_type *find_type(const struct input *input, const char *name)
{
    const struct group *fought = &input->encounter->fought;
    const struct enemy_type *type = rulebook_type(input->encounter->rules, name);
    if (type)
        return type;
    bool met = input->resuming || fought->kinds == MAX_GROUP_KINDS ||
               named_find(fought->members, fought->kinds, sizeof *fought->members, name);
    return met ? rulebook_type_ever(input->encounter->rules, name) : NULL;
}

bool apply_spawn(struct input *input, const struct event *event)
{
    struct refusal *refusal = input->refusal;
    const char *name = event->spawn.type;
    if (!check_id(refusal, event->actor) || !check_name(refusal, "type", name, NAME_SIZE) ||
        !check_coordinate(refusal, "x", event->spawn.position.x) ||
        !check_coordinate(refusal, "y", event->spawn.position.y) ||
        !check_coordinate(refusal, "height", event->spawn.height) ||
        !check_range(refusal, "level", event->spawn.level, 0, MAX_ENEMY_LEVEL))
        return false;
    const struct enemy_type *type = find_type(input, name);
    if (!type)
        return REFUSE(refusal, UNKNOWN_NAME, "type", "the rulebook has no enemy type \"%s\"", name);
    return check_admission(refusal, spawn(input->encounter, event, type), MAX_ENEMIES, "enemies");
}

bool apply_remove(struct input *input, uint32_t id, struct enemy *enemy)
{
    struct target *target = stage_target(input->stage, id);
    if (enemy && enemy->tracked.engaged)
        feel_kill(input->stage, enemy);
    if (enemy)
        despawn(input->encounter, enemy);
    else if (target)
        dismiss(input->encounter, target);
    else
        return excuse_absence(input->refusal, input->stage, "id", id, "player or enemy");
    return true;
}
