#include "cli/arena/match.h"

#include <stdlib.h>
#include <string.h>

#include "cli/arena/film.h"
#include "cli/arena/link.h"
#include "cli/arena/looks.h"
#include "cli/arena/meter.h"
#include "cli/arena/svg.h"
#include "cli/arena/view.h"
#include "cli/arena/wish.h"
#include "cli/command.h"
#include "engine/numbers.h"

struct match {
    struct world world;
    struct group enemies;
    struct match_estimate estimate;
    struct link link;
};

static bool make_room_for_enemies(struct match *match)
{
    struct world *world = &match->world;
    world->monster_count = group_size(&match->enemies);
    world->monsters = calloc(world->monster_count, sizeof *world->monsters);
    world->meter = meter_new(world);
    world->looks = looks_new(world);
    return (world->monsters && world->meter && world->looks) || complain("out of memory");
}

static bool set_up(struct match *match, const struct match_settings *settings, uint64_t seed)
{
    struct world *world = &match->world;
    if (!world_open(world, match->link.client, settings, seed))
        return false;
    if (!bring_on_enemies(world, &match->enemies))
        return complain("%s", rm_last_error(match->link.client));
    world->film = settings->svg ? film_new(world) : NULL;
    return world->film || !settings->svg || complain("out of memory");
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
        return complain("the map has room for %zu of %zu enemies from %g to %g m away; %s",
                        group->point_count, world->monster_count, world->scenario->spawn_distance_m,
                        world->scenario->spawn_distance_m + world->scenario->spawn_band_m,
                        landmark_find(world->scenario->landmarks, LANDMARK_SPAWN)
                            ? "it needs more spawn points there, with a way to the players, or a "
                              "wider spawn_band_m"
                            : "widen spawn_band_m");
    for (size_t i = 0; i < world->monster_count; i++)
        world->monsters[i].position = in_plane(group->points[i]);
    return true;
}

static bool take_event(void *context, const rm_event *event)
{
    struct match *match = context;
    if (event->kind == RM_EVENT_TURN)
        turns_play(&match->world, event->actor, event->turn);
    return event->kind != RM_EVENT_GENERATED || take_group(match, event);
}

static bool exchange(struct match *match)
{
    return link_exchange(&match->link, match->world.fight, match->world.now);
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
    return wish_for_enemies(match->link.client, scenario, settings->stage, seed) && exchange(match);
}

/* RM_UNSTATED while both sides stand. Pets do not fight on alone. */
static rm_outcome outcome_of(const struct world *world)
{
    bool monsters_stand = false;
    for (size_t i = 0; i < world->monster_count; i++)
        monsters_stand |= world->monsters[i].health > 0;
    if (!has_standing_player(world))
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
        world_report_bodies(world);
        rm_step(world->fight, world->now);
        if (!exchange(match))
            return false;
        if (settings->watch)
            view_show(world, frame);
        if (frame % FRAMES_PER_SAMPLE == 0)
            film_sample(world);
        world_move_bodies(world, !settings->skips_figures);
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
    scores->resumes = max_int(match->link.opens - 1, 0);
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
    for (size_t i = 0; i < world->hero_count; i++)
        result->health_left[i] =
            max_float(world->heroes[i].health, 0) / world->heroes[i].script->health;

    world_report_bodies(world);
    if (rm_close(world->fight, result->outcome) != RM_OK)
        return complain("%s", rm_last_error(match->link.client));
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
    struct match match = {.world = world_for(scenario, settings, seed)};
    *result = (struct match_result){0};
    bool played = link_connect(&match.link, settings, take_event, &match) &&
                  choose_enemies(&match, settings, seed) && set_up(&match, settings, seed) &&
                  fight(&match, settings, &result->outcome) &&
                  (settings->skips_figures || take_figures(&match, &result->scores)) &&
                  conclude(&match, result);
    if (played && settings->svg)
        draw(&match.world, settings->svg, seed);
    link_close(&match.link);
    world_free(&match.world);
    if (played && settings->enemies)
        *settings->enemies = match.enemies;
    else
        group_free(&match.enemies);
    return played;
}
