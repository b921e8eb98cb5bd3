/* Opening an encounter, and freeing it. */
#include <stdlib.h>

#include "engine/encounter/state.h"

static const struct stage_profile *find_stage(const struct input *input,
                                              const struct rulebook *rules, const char *name)
{
    if (!check_name_if_given(input->refusal, "stage", name, NAME_SIZE))
        return NULL;
    const struct stage_profile *profile =
        (input->resuming ? rulebook_stage_ever : rulebook_stage)(rules, name);
    if (!profile)
        REFUSE(input->refusal, UNKNOWN_NAME, "stage", "the rulebook has no stage \"%s\"", name);
    return profile;
}

/* An empty name leaves `policy` as it is. */
static bool find_policy(struct refusal *refusal, const char *name, enum policy *policy)
{
    if (!check_name_if_given(refusal, "policy", name, NAME_SIZE))
        return false;
    for (enum policy known = 0; known < POLICY_COUNT; known++) {
        if (name_compare(name, policy_names[known]) == 0) {
            *policy = known;
            return true;
        }
    }
    return !*name ||
           REFUSE(refusal, UNKNOWN_NAME, "policy",
                  "there is no policy \"%s\"; try lively, steady, ibai, bai or kungfu", name);
}

static bool lay_map(struct input *input, const struct map_source *map)
{
    struct encounter *encounter = input->encounter;
    if (!map)
        return !encounter->turn_based ||
               REFUSE(input->refusal, INVALID, "turn_based", "a turn-based encounter needs a map");
    encounter->navigator = calloc(1, sizeof *encounter->navigator);
    if (!encounter->navigator)
        return refuse_for_memory(input->refusal);
    struct terrain *terrain = input->stage->terrain = &encounter->navigator->terrain;
    terrain->work = &input->stage->work;
    if (!check_map(input->refusal, map, encounter->rules, input->resuming, &terrain->grid))
        return false;
    terrain->owns_cells = map->kind == MAP_PACKED;
    if (map->kind == MAP_NAMED) {
        encounter->navigator->source = *rulebook_map_ever(encounter->rules, map->name);
        encounter->navigator->source.users->fights++;
    }
    return true;
}

static bool make_level(struct input *input)
{
    struct encounter *encounter = input->encounter;
    encounter->beds = calloc(1, sizeof *encounter->beds);
    encounter->curve = calloc(1, sizeof *encounter->curve);
    if (!encounter->beds || !encounter->curve)
        return refuse_for_memory(input->refusal);
    encounter->beds->navigator = encounter->navigator;
    return true;
}

static bool apply_definition(struct input *input, const struct definition *definition)
{
    if (!check_range(input->refusal, "target", definition->target, 0, 1) ||
        !lay_map(input, definition->map))
        return false;
    if (definition->continuous && definition->turn_based)
        return REFUSE(input->refusal, INVALID, "continuous",
                      "a turn-based encounter cannot be continuous");
    if (definition->continuous && !make_level(input))
        return false;
    for (size_t i = 0; i < definition->players.count; i++)
        if (!apply_join(input, &definition->players.items[i]))
            return refuse_within(input->refusal, "players", i);
    return !definition->resume || apply_resume(input, definition->resume);
}

struct encounter *encounter_open(struct rulebook *rules, const struct definition *definition,
                                 struct skipped *skipped, struct refusal *refusal)
{
    struct input input = {.refusal = refusal,
                          .skipped = skipped,
                          .resuming = definition->resume && definition->resume->duration_ms > 0};
    skipped->count = 0;
    const struct stage_profile *profile = find_stage(&input, rules, definition->stage);
    enum policy policy = profile ? profile->policy : POLICY_STEADY;
    if (!profile || !find_policy(refusal, definition->policy, &policy))
        return NULL;
    struct encounter *encounter = input.encounter = malloc(sizeof *encounter);
    if (!encounter) {
        refuse_for_memory(refusal);
        return NULL;
    }
    *encounter = (struct encounter){
        .rules = rulebook_hold_for_fight(rules),
        .policy = policy,
        .chose_policy = *definition->policy,
        .fixed = definition->fixed,
        .turn_based = definition->turn_based,
        .director = {.phase_ends_at = LONG_AGO, .next_wave_at = LONG_AGO},
        .brains.random.state = definition->seed,
    };
    input.stage = &encounter->stage;
    stage_init(input.stage, profile, policy);
    input.stage->withholds_tickets = encounter->turn_based;
    input.stage->continuous = definition->continuous;
    input.stage->target = definition->target;
    input.stage->seed = definition->seed;
    input.stage->revision = definition->revision;
    if (apply_definition(&input, definition))
        return encounter;
    encounter_free(encounter);
    return NULL;
}

void encounter_free(struct encounter *encounter)
{
    FOR_EACH_ENEMY (enemy, &encounter->stage)
        free_agent(enemy->agent);
    if (encounter->beds)
        beds_free(encounter->beds);
    if (encounter->navigator)
        navigator_free(encounter->navigator);
    free(encounter->curve);
    group_free(&encounter->fought);
    stage_free(&encounter->stage);
    rulebook_release_from_fight(encounter->rules);
    free(encounter);
}
