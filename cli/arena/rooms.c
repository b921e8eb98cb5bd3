#include "cli/arena/rooms.h"

#include <stdlib.h>

#include "cli/arena/json_output.h"
#include "cli/arena/outcomes.h"
#include "cli/arena/world.h"
#include "cli/command.h"

enum {
    MAX_HEROES = MAX_PLAYERS + MAX_ALLIES
};

struct run {
    const struct scenario *scenario;
    struct match_settings settings;
    struct random seeds;
    float health[MAX_HEROES]; /* as a share: the scenario's players, and then its pets */
    json_t *rooms;            /* NULL for text */
};

/* One room, as a fight of its own for those who still stand. */
struct visit {
    const struct room *room;
    struct scenario fight;     /* it borrows all that it points to */
    size_t heroes[MAX_HEROES]; /* for each of the fight's heroes, an index into the run's */
    struct group enemies;
    struct match_result result;
};

static void gather_party(const struct run *run, struct visit *visit)
{
    const struct scenario *scenario = run->scenario;
    struct scenario *fight = &visit->fight;
    size_t places[MAX_PLAYERS]; /* for each of the run's players, an index into the fight's */
    fight->player_count = fight->pet_count = 0;
    for (size_t i = 0; i < scenario->player_count; i++) {
        places[i] = fight->player_count;
        if (run->health[i] == 0)
            continue;
        visit->heroes[fight->player_count] = i;
        fight->players[fight->player_count] = scenario->players[i];
        fight->players[fight->player_count++].start_health = run->health[i];
    }
    for (size_t i = 0; i < scenario->pet_count; i++) {
        struct scripted_player pet = scenario->pets[i];
        pet.start_health = run->health[scenario->player_count + i];
        if (pet.start_health == 0 || run->health[pet.owner] == 0)
            continue;
        pet.owner = places[pet.owner];
        visit->heroes[fight->player_count + fight->pet_count] = scenario->player_count + i;
        fight->pets[fight->pet_count++] = pet;
    }
}

static void enter_room(struct run *run, const struct room *room, struct visit *visit)
{
    for (size_t i = 0; i < MAX_HEROES; i++)
        run->health[i] = min_float(run->health[i] + room->heal, 1);
    *visit = (struct visit){.room = room, .fight = *run->scenario};
    struct scenario *fight = &visit->fight;
    name_copy(fight->label, sizeof fight->label, room->label);
    fight->enemies = room->enemies;
    fight->target = room->target;
    fight->steers_fixed_group = room->has_target;
    if (room->enemies.kinds > 0) /* a fixed group has levels of its own */
        fight->enemy_level = 0;
    gather_party(run, visit);
}

static double mean_health(const struct run *run)
{
    double sum = 0;
    for (size_t i = 0; i < run->scenario->player_count; i++)
        sum += run->health[i];
    return sum / (double)run->scenario->player_count;
}

static bool print_room(const struct run *run, const struct visit *visit)
{
    const struct room *room = visit->room;
    char target[8] = "-";
    char *group = group_text(&visit->enemies);
    if (!group)
        return complain("out of memory");
    if (room->has_target)
        snprintf(target, sizeof target, "%.2f", room->target);
    printf("%4td  %6s  %4.2f  %4.2f  %-9s  %s%s%s\n", room - run->scenario->rooms + 1, target,
           visit->result.health_lost, mean_health(run), outcome_name(visit->result.outcome),
           room->label, *room->label ? ": " : "", group);
    free(group);
    return true;
}

static bool keep_room(const struct run *run, const struct visit *visit)
{
    const struct room *room = visit->room;
    json_t *figures =
        json_pack("{s:s?, s:o, s:f, s:f}", "label", *room->label ? room->label : NULL, "target",
                  room->has_target ? json_real(room->target) : json_null(), "cost",
                  rounded(visit->result.health_lost), "health_left", rounded(mean_health(run)));
    json_t *fight = outcome_as_json(&visit->fight, &visit->enemies, &visit->result);
    return json_array_append_new(run->rooms, merged(figures, fight)) == 0 ||
           complain("out of memory");
}

static bool play_room(struct run *run, const struct room *room, rm_outcome *outcome)
{
    struct visit visit;
    struct match_settings settings = run->settings;
    enter_room(run, room, &visit);
    settings.skips_figures = true;
    settings.enemies = &visit.enemies;
    if (room != run->scenario->rooms)
        settings.svg = NULL;
    if (!match_play(&visit.fight, &settings, random_bits(&run->seeds), &visit.result))
        return false;

    for (size_t i = 0; i < visit.fight.player_count + visit.fight.pet_count; i++)
        run->health[visit.heroes[i]] = visit.result.health_left[i];
    *outcome = visit.result.outcome;
    bool told = run->rooms ? keep_room(run, &visit) : print_room(run, &visit);
    group_free(&visit.enemies);
    return told;
}

bool rooms_play(const struct scenario *scenario, const struct match_settings *settings, int seed,
                json_t **json)
{
    struct run run = {scenario, *settings, .seeds = {(uint64_t)seed}};
    for (size_t i = 0; i < scenario->player_count; i++)
        run.health[i] = health_at_start(&scenario->players[i]) / scenario->players[i].health;
    for (size_t i = 0; i < scenario->pet_count; i++)
        run.health[scenario->player_count + i] = 1;
    if (json && !(run.rooms = json_array()))
        return complain("out of memory");
    if (!json)
        puts("room  target  cost  left  outcome    enemies");

    rm_outcome outcome = RM_VICTORY;
    size_t entered = 0;
    while (outcome == RM_VICTORY && entered < scenario->room_count) {
        if (!play_room(&run, &scenario->rooms[entered++], &outcome)) {
            json_decref(run.rooms);
            return false;
        }
    }
    if (json)
        *json = json_pack("{s:s, s:o}", "outcome", outcome_name(outcome), "rooms", run.rooms);
    else
        printf("run %d: %s in room %zu of %zu\n", seed, outcome_name(outcome), entered,
               scenario->room_count);
    return true;
}
