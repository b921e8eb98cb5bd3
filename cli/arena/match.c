#include "cli/arena/match.h"

#include <stdlib.h>
#include <string.h>

#include "cli/arena/crowd.h"
#include "cli/arena/film.h"
#include "cli/arena/looks.h"
#include "cli/arena/meter.h"
#include "cli/arena/svg.h"
#include "cli/arena/view.h"
#include "cli/arena/wish.h"
#include "cli/command.h"
#include "engine/numbers.h"

#define PATIENCE_MS 10000

struct match {
    struct world world;
    struct group enemies;
    struct match_estimate estimate;
    rm_client *client;
    struct relay *relay; /* NULL on a perfect link */
    bool ever_connected;
    int opens;
};

static bool connect_client(struct match *match, const struct match_settings *settings)
{
    if (settings->faults.latency_ms > 0 || settings->faults.cut_every_ms > 0) {
        match->relay = relay_start(settings->address, settings->faults);
        if (!match->relay)
            return false;
    }
    /* Game time runs far ahead of the wall clock, so a real back-off would only slow the run. */
    rm_options options = client_options();
    options.engine = settings->engine;
    options.timeout_ms = PATIENCE_MS;
    options.max_backoff_ms = 1;
    match->client =
        rm_connect(match->relay ? relay_address(match->relay) : settings->address, &options);
    return match->client || complain("out of memory");
}

static bool make_room_for_enemies(struct match *match)
{
    struct world *world = &match->world;
    world->monster_count = group_size(&match->enemies);
    world->monsters = calloc(world->monster_count, sizeof *world->monsters);
    world->meter = meter_new(world);
    world->looks = looks_new(world);
    return (world->monsters && world->meter && world->looks) || complain("out of memory");
}

/* The daemon refuses a name that is no policy's. */
static enum policy policy_of(const struct world *world, const struct match_settings *settings)
{
    for (int policy = 0; settings->policy && policy < POLICY_COUNT; policy++)
        if (name_compare(settings->policy, policy_names[policy]) == 0)
            return (enum policy)policy;
    return world->stage->policy;
}

/* The older policies' figures are those of enemies that run all the way to their places, and
 * through each other. */
static void choose_physics(struct world *world, enum policy policy)
{
    const struct scenario *scenario = world->scenario;
    world->policy = policy;
    world->heeds_gait = policy == POLICY_LIVELY;
    world->solid =
        scenario->states_solid ? scenario->solid : policy == POLICY_LIVELY && !scenario->turn_based;
    world->real_widths = policy_settings_for(world->stage, policy)->real_widths;
}

static bool set_up(struct match *match, const struct match_settings *settings, uint64_t seed)
{
    struct world *world = &match->world;
    const rm_map map = {.size = sizeof map, .name = world->scenario->map};
    const rm_encounter_options options = {
        .size = sizeof options,
        .stage = settings->stage,
        .policy = settings->policy,
        .fixed = settings->fixed,
        .turn_based = world->scenario->turn_based,
        .map = world->scenario->grid ? &map : NULL,
        .seed = seed,
        .label = world->scenario->label,
        .target = world->scenario->enemies.kinds == 0 ? world->scenario->target : 0,
    };
    choose_physics(world, policy_of(world, settings));
    world->fight = rm_open(match->client, &options);
    if (!world->fight || !bring_on_cast(world, &match->enemies))
        return complain("%s", rm_last_error(match->client));
    world->crowd = crowd_new(world);
    world->film = settings->svg ? film_new(world) : NULL;
    return (world->crowd && (world->film || !settings->svg)) || complain("out of memory");
}

static bool adopt_generated(struct match *match, const rm_event *event)
{
    const rm_group *group = event->group;
    match->estimate = (struct match_estimate){event->difficulty, event->wipe_chance};
    const char *fault = group_parse(&match->enemies, group->enemies, strlen(group->enemies));
    if (fault)
        return complain("the generated group %s", fault);
    const char *unknown = rulebook_adopt_group(match->world.scenario->rules, &match->enemies);
    return !unknown ||
           complain("the daemon generated \"%s\", which the scenario's rulebook lacks", unknown);
}

static bool take_group(struct match *match, const rm_event *event)
{
    struct world *world = &match->world;
    const rm_group *group = event->group;
    if (world->scenario->enemies.kinds == 0 && !adopt_generated(match, event))
        return false;
    if (!make_room_for_enemies(match))
        return false;
    if (!world->scenario->grid)
        return true;
    if (group->point_count < world->monster_count)
        return complain(
            "the map has room for %zu of %zu enemies at that distance; widen spawn_band_m",
            group->point_count, world->monster_count);
    for (size_t i = 0; i < world->monster_count; i++)
        world->monsters[i].position = in_plane(group->points[i]);
    return true;
}

/* A 0.1.0 daemon ignores these. The arena sends them unasked, and can play without them. */
static bool is_harmless(const rm_event *error)
{
    static const char *const notices[] = {"rm_player_hurt needs", "rm_member needs", "a stage, in",
                                          "rm_encounter_options.target needs"};
    for (size_t i = 0; i < COUNT_OF(notices); i++)
        if (strncmp(error->message, notices[i], strlen(notices[i])) == 0)
            return true;
    return false;
}

static bool take_events(struct match *match)
{
    for (const rm_event *event; (event = rm_next_event(match->client));) {
        match->ever_connected |= event->kind == RM_EVENT_CONNECTED;
        match->opens += event->kind == RM_EVENT_OPENED;
        if (event->kind == RM_EVENT_GENERATED && !take_group(match, event))
            return false;
        if (event->kind == RM_EVENT_TURN)
            turns_play(&match->world, event->actor, event->turn);
        if (event->kind == RM_EVENT_ERROR && !is_harmless(event))
            return complain("%s%s", match->ever_connected ? "the daemon says: " : "",
                            event->message);
        if (event->kind == RM_EVENT_DISCONNECTED && !match->ever_connected)
            return complain("%s", event->message);
    }
    return true;
}

/* The game waits for each frame's answer, so a seed plays the same on any machine. */
static bool exchange(struct match *match)
{
    if (match->relay)
        return relay_exchange(match->relay, match->client, match->world.fight, match->world.now) &&
               take_events(match);
    rm_pump(match->client);
    if (!take_events(match))
        return false;
    bool answered = rm_flush(match->client, PATIENCE_MS) == RM_OK;
    return take_events(match) && (answered || complain("%s", rm_last_error(match->client)));
}

/* On a map even a fixed group goes through rm_generate, to get its spawn points. */
static bool choose_enemies(struct match *match, const struct match_settings *settings,
                           uint64_t seed)
{
    const struct scenario *scenario = match->world.scenario;
    bool is_fixed = scenario->enemies.kinds > 0;
    if (is_fixed && !group_copy(&match->enemies, &scenario->enemies))
        return complain("out of memory");
    if (is_fixed && !scenario->grid)
        return make_room_for_enemies(match);
    return wish_for_enemies(match->client, scenario, settings->stage, seed) && exchange(match);
}

static void report_bodies(const struct world *world)
{
    for (const struct hero *hero = world->heroes; hero < world->heroes + world->hero_count; hero++)
        rm_set_actor(world->fight, hero->id, on_ground(hero->position), hero->health);
    for (size_t i = 0; i < world->monster_count; i++) {
        const struct monster *monster = &world->monsters[i];
        if (monster->health > 0)
            rm_set_actor(world->fight, monster->id, on_ground(monster->position), monster->health);
    }
}

static void move_bodies(struct world *world, bool measures)
{
    bool in_turns = world->scenario->turn_based;
    if (in_turns)
        turns_advance(world);
    for (size_t i = 0; !in_turns && i < world->monster_count; i++)
        if (world->monsters[i].health > 0)
            monster_act(world, &world->monsters[i]);
    if (measures) {
        meter_frame(world);
        looks_frame(world);
    }
    for (size_t i = 0; !in_turns && i < world->hero_count; i++)
        if (world->heroes[i].health > 0)
            hero_act(world, &world->heroes[i]);
}

/* RM_UNSTATED while both sides stand. Pets do not fight on alone. */
static rm_outcome outcome_of(const struct world *world)
{
    bool monsters_stand = false;
    bool players_stand = false;
    for (size_t i = 0; i < world->player_count; i++)
        players_stand |= world->heroes[i].health > 0;
    for (size_t i = 0; i < world->monster_count; i++)
        monsters_stand |= world->monsters[i].health > 0;
    if (!players_stand)
        return RM_DEFEAT;
    return monsters_stand ? RM_UNSTATED : RM_VICTORY;
}

static bool fight(struct match *match, const struct match_settings *settings, rm_outcome *outcome)
{
    struct world *world = &match->world;
    game_ms end_ms = world->scenario->warm_up_ms + world->scenario->duration_ms;
    *outcome = RM_UNSTATED;
    for (int64_t frame = 0; *outcome == RM_UNSTATED; frame++) {
        world->now = frame * 1000 / FRAMES_PER_SECOND;
        report_bodies(world);
        rm_step(world->fight, world->now);
        if (!exchange(match))
            return false;
        if (settings->watch)
            view_show(world, frame);
        if (frame % FRAMES_PER_SAMPLE == 0)
            film_sample(world);
        move_bodies(world, !settings->skips_figures);
        *outcome = outcome_of(world);
        if (*outcome == RM_UNSTATED && world->now >= end_ms)
            *outcome = RM_ABANDONED;
    }
    if (*outcome != RM_ABANDONED)
        film_sample(world); /* to show the last one fall */
    return true;
}

static bool take_figures(const struct match *match, struct scores *scores)
{
    if (!meter_scores(&match->world, scores))
        return complain("out of memory");
    looks_scores(&match->world, scores);
    scores->resumes = max_int(match->opens - 1, 0);
    return true;
}

static double loss_of(const struct hero *hero)
{
    float maximum = hero->script->health;
    return health_at_start(hero->script) / maximum - max_float(hero->health, 0) / maximum;
}

static bool conclude(struct match *match, struct match_result *result)
{
    struct world *world = &match->world;
    result->estimate = match->estimate;
    result->length_ms = world->now;
    result->enemies = group_size(&match->enemies);
    for (size_t i = 0; i < world->player_count; i++) {
        result->losses[i] = loss_of(&world->heroes[i]);
        result->health_lost += result->losses[i] / (double)world->player_count;
    }

    report_bodies(world);
    if (rm_close(world->fight, result->outcome) != RM_OK)
        return complain("%s", rm_last_error(match->client));
    world->fight = NULL;
    return exchange(match);
}

static void draw(const struct world *world, FILE *out, uint64_t seed)
{
    svg_write(out, world, seed);
    if (world->film->is_cut_short)
        fprintf(stderr, "To keep it small, the picture shows only the first %zu s of this fight\n",
                world->film->length / SAMPLES_PER_SECOND);
}

bool match_play(const struct scenario *scenario, const struct match_settings *settings,
                uint64_t seed, struct match_result *result)
{
    struct match match = {.world = {
                              .scenario = scenario,
                              .stage = rulebook_stage(scenario->rules, settings->stage),
                              .random = {seed},
                              .player_count = scenario->player_count,
                          }};
    *result = (struct match_result){0};
    bool played = connect_client(&match, settings) && choose_enemies(&match, settings, seed) &&
                  set_up(&match, settings, seed) && fight(&match, settings, &result->outcome) &&
                  (settings->skips_figures || take_figures(&match, &result->scores)) &&
                  conclude(&match, result);
    if (played && settings->svg)
        draw(&match.world, settings->svg, seed);
    rm_disconnect(match.client);
    relay_stop(match.relay);
    meter_free(match.world.meter);
    looks_free(match.world.looks);
    crowd_free(match.world.crowd);
    film_free(match.world.film);
    search_free(&match.world.wayfinder);
    free(match.world.monsters);
    if (played && settings->enemies)
        *settings->enemies = match.enemies;
    else
        group_free(&match.enemies);
    return played;
}
