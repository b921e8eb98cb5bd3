#include "cli/arena/level.h"

#include <stdlib.h>

#include "cli/arena/link.h"
#include "cli/arena/view.h"
#include "cli/arena/wish.h"
#include "cli/command.h"

#define GET_UP_MS 5000 /* of calm */

struct level {
    struct world world;
    struct link link;
    struct floor floor;
    struct level_result *result;
    game_ms fought_at, next_timer_at;
    bool is_down[MAX_PLAYERS];
};

static bool is_timed(const struct level *level)
{
    return level->world.scenario->level.timer_ms > 0;
}

static bool take_event(void *context, const rm_event *event)
{
    struct level *level = context;
    struct world *world = &level->world;
    level->result->skirmishes += event->kind == RM_EVENT_RECORDED;
    if (event->kind != (is_timed(level) ? RM_EVENT_GENERATED : RM_EVENT_WAVE) || !world->fight ||
        !has_standing_player(world))
        return true;
    return spawn_wave(world, level->link.client, event->group, &level->result->spawns);
}

static bool set_up(struct level *level, const struct match_settings *settings, uint64_t seed)
{
    struct world *world = &level->world;
    level->result->pacing.least_rest_ms = world->stage->director.rest_ms / 2;
    world->monsters = calloc(MAX_ENEMIES, sizeof *world->monsters);
    if (!world->monsters || !floor_explore(&level->floor, world->scenario) ||
        !curve_start(&level->result->curve, world->scenario->duration_ms))
        return complain("out of memory");
    return world_open(world, level->link.client, settings, seed) &&
           place_enemies(world, level->link.client, &level->floor);
}

static bool run_timer(struct level *level)
{
    struct world *world = &level->world;
    if (!is_timed(level) || world->now < level->next_timer_at)
        return true;
    level->next_timer_at += world->scenario->level.timer_ms;
    for (size_t i = 0; i < world->player_count; i++)
        if (world->heroes[i].health > 0)
            return wish_for_timed_group(level->link.client, world, world->heroes[i].position);
    return true;
}

static void recover(struct level *level)
{
    struct world *world = &level->world;
    float share = world->scenario->level.heal_per_s / FRAMES_PER_SECOND;
    for (struct hero *hero = world->heroes; hero < world->heroes + world->hero_count; hero++) {
        float maximum = hero->script->health;
        if (hero->health > 0)
            hero->health = min_float(hero->health + share * maximum, maximum);
        else if (world->now - level->fought_at >= GET_UP_MS)
            hero->health = maximum;
    }
}

static void measure(struct level *level, bool is_calm, int spawned)
{
    const struct world *world = &level->world;
    struct level_result *result = level->result;
    struct moment moment = {
        .now = world->now,
        .is_calm = is_calm,
        .phase = is_timed(level) ? RM_PHASE_NONE : rm_phase_of(world->fight),
    };
    for (size_t i = 0; i < world->player_count; i++) {
        const struct hero *hero = &world->heroes[i];
        moment.intensity =
            max_float(moment.intensity, rm_capacity_of(world->fight, hero->id)->intensity);
        moment.losses[i] = hero->health_lost / hero->script->health;
        result->falls[i] += hero->health <= 0 && !level->is_down[i];
        level->is_down[i] = hero->health <= 0;
    }
    pacing_watch(&result->pacing, &moment);
    curve_add(&result->curve, &moment, spawned);
}

static bool play_frame(struct level *level, int64_t frame, bool watch)
{
    struct world *world = &level->world;
    int spawned_before = level->result->spawns.enemies;
    world->now = frame * 1000 / FRAMES_PER_SECOND;
    world_report_bodies(world);
    if (rm_step(world->fight, world->now) != RM_OK)
        return complain("%s", rm_last_error(level->link.client));
    if (!run_timer(level) || !link_exchange(&level->link, world->fight, world->now))
        return false;
    if (watch)
        view_show(world, frame);

    bool is_calm = !tend_enemies(world);
    if (is_calm)
        recover(level);
    else
        level->fought_at = world->now;
    roam(world, &level->floor);
    world_move_bodies(world, false);
    measure(level, is_calm, level->result->spawns.enemies - spawned_before);
    return true;
}

/* A skirmish that is still undecided goes unrecorded. */
static bool conclude(struct level *level)
{
    struct world *world = &level->world;
    level->result->most_alive = (int)world->monster_count;
    level->result->resumes = max_int(level->link.opens - 1, 0);
    world_report_bodies(world);
    rm_close(world->fight, RM_ABANDONED);
    world->fight = NULL;
    return link_exchange(&level->link, NULL, world->now);
}

bool level_play(const struct scenario *scenario, const struct match_settings *settings,
                uint64_t seed, struct level_result *result)
{
    struct level level = {.world = world_for(scenario, settings, seed), .result = result};
    *result = (struct level_result){0};
    bool played =
        link_connect(&level.link, settings, take_event, &level) && set_up(&level, settings, seed);
    for (int64_t frame = 0; played && frame * 1000 / FRAMES_PER_SECOND < scenario->duration_ms;
         frame++)
        played = play_frame(&level, frame, settings->watch);
    played = played && conclude(&level);
    link_close(&level.link);
    floor_free(&level.floor);
    world_free(&level.world);
    return played;
}
