#include "cli/arena/wish.h"

#include <stdlib.h>

#include "cli/command.h"

struct party {
    const char *names[MAX_PLAYERS];
    rm_member members[MAX_PLAYERS];
    rm_fact facts[MAX_PLAYERS][MAX_FACTS];
    size_t name_count, member_count;
};

static double strength_of(const struct scripted_player *script)
{
    return script->party > 0 ? script->party : 1;
}

static void join(struct party *party, const struct scripted_player *script)
{
    size_t at = party->member_count++;
    describe_context(script, party->facts[at]);
    party->members[at] = (rm_member){
        .size = sizeof(rm_member),
        .strength = strength_of(script),
        .start_health = health_at_start(script) / script->health,
        .context = party->facts[at],
        .context_count = script->fact_count,
    };
    if (*script->name)
        party->names[party->name_count++] = script->name;
}

/* Guests come last, since the members beyond the names are the strangers. */
static void gather(struct party *party, const struct scenario *scenario)
{
    for (size_t i = 0; i < scenario->player_count; i++)
        if (*scenario->players[i].name)
            join(party, &scenario->players[i]);
    for (size_t i = 0; i < scenario->player_count; i++)
        if (!*scenario->players[i].name)
            join(party, &scenario->players[i]);
}

/* A wish takes one level for each type, and a fixed group may have more. Its places need none. */
static const char *require_without_levels(struct group *required, const struct group *enemies)
{
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < enemies->kinds; i++)
        fault = group_add(required, enemies->members[i].name, enemies->members[i].count);
    return fault;
}

/* Limits that no group can reach, which serve only to give every type the level. */
static const char *limit_to_level(struct group *limits, const struct rulebook *rules, int level)
{
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < rules->type_count; i++) {
        struct group_member member = {.count = MAX_ENEMIES, .level = (uint32_t)level};
        name_copy(member.name, sizeof member.name, rules->types[i].name);
        if (rulebook_draws_on(rules, &rules->types[i]))
            fault = group_add_member(limits, &member);
    }
    return fault;
}

/* The wish's `required` or its `limits`, for the caller to free; or NULL after a complaint. */
static char *write_group(const struct scenario *scenario)
{
    struct group group = {0};
    const char *fault = scenario->enemy_level > 0
                            ? limit_to_level(&group, scenario->rules, scenario->enemy_level)
                            : require_without_levels(&group, &scenario->enemies);
    char *text = fault ? NULL : group_text(&group);
    group_free(&group);
    if (!text)
        complain("the group to ask for %s", fault ? fault : group_out_of_memory);
    return text;
}

bool wish_for_timed_group(rm_client *client, struct world *world, struct vec2 around)
{
    const struct director_settings *director = &world->stage->director;
    const char *allowed[MAX_WAVE_NAMES];
    for (int i = 0; i < director->allowed_count; i++)
        allowed[i] = director->allowed[i];
    rm_member strangers[MAX_PLAYERS];
    for (size_t i = 0; i < world->player_count; i++)
        strangers[i] = (rm_member){.size = sizeof(rm_member),
                                   .strength = strength_of(world->heroes[i].script)};
    const rm_map map = {.size = sizeof map, .name = world->scenario->map};
    const rm_wish wish = {
        .size = sizeof wish,
        .members = strangers,
        .member_count = world->player_count,
        .stage = world->stage->name,
        .target = director->wave_target,
        .seed = random_bits(&world->random),
        .allowed = allowed,
        .allowed_count = (size_t)director->allowed_count,
        .max_enemies = (uint32_t)director->max_enemies,
        .map = &map,
        .party_position = on_ground(around),
        .nearest = director->nearest_m,
        .furthest = director->furthest_m,
    };
    return rm_generate(client, &wish, NULL) == RM_OK || complain("%s", rm_last_error(client));
}

bool wish_for_enemies(rm_client *client, const struct scenario *scenario, const char *stage,
                      uint64_t seed)
{
    char *group = write_group(scenario);
    if (!group)
        return false;
    struct party party = {0};
    gather(&party, scenario);
    bool is_fixed = scenario->enemies.kinds > 0;
    const rm_map map = {.size = sizeof map, .name = scenario->map};
    const rm_wish wish = {
        .size = sizeof wish,
        .players = party.names,
        .player_count = party.name_count,
        .members = party.members,
        .member_count = party.member_count,
        .stage = stage,
        .target = scenario->target,
        .for_weakest = scenario->for_weakest,
        .max_wipe_chance = scenario->max_wipe_chance,
        .seed = seed,
        .required = is_fixed ? group : NULL,
        .limits = is_fixed ? NULL : group,
        .max_enemies = is_fixed ? group_size(&scenario->enemies) : (uint32_t)scenario->max_enemies,
        .map = scenario->grid ? &map : NULL,
        .party_position = on_ground(scenario->spawn_centre),
        .nearest = scenario->spawn_distance_m,
        .furthest = scenario->spawn_distance_m + scenario->spawn_band_m,
    };
    rm_status status = rm_generate(client, &wish, NULL);
    free(group);
    return status == RM_OK || complain("%s", rm_last_error(client));
}
