#include "simulation/tour.h"

#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Enough for the stage to index their places. */
#define HORDE 36

static const uint8_t cells[6][12] = {
    {0, 0, 0, 0, 0, 1}, {0}, {0, 0, 2, 0, 0, 1, 0, 0, 2}, {0, 0, 0, 0, 0, 1, 1, 0, 2}, {0}, {0},
};

const rm_map tour_map = {.size = sizeof tour_map,
                         .cells = (const uint8_t *)cells,
                         .width = 12,
                         .height = 6,
                         .cell_size = 1};

static void note_failure(struct tour *tour, const char *message)
{
    if (strstr(message, "out of memory"))
        tour->shortages++;
    else if (tour->mishaps++ == 0)
        snprintf(tour->mishap, sizeof tour->mishap, "%s", message);
}

bool tour_must_retry(struct tour *tour, rm_status status)
{
    if (status != RM_OK)
        note_failure(tour, rm_last_error(tour->client));
    return status == RM_ERROR_NO_MEMORY;
}

rm_status tour_status_of(const struct tour *tour, const void *made)
{
    if (made)
        return RM_OK;
    return strstr(rm_last_error(tour->client), "memory") ? RM_ERROR_NO_MEMORY : RM_ERROR_INVALID;
}

static double read_points(const rm_vec3 *points, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += points[i].x;
    return sum;
}

static double read_texts(const char *const *texts, size_t count)
{
    size_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += strlen(texts[i]);
    return (double)sum;
}

static double read_details(const rm_event *event)
{
    const rm_group *group = event->group;
    const rm_profile *profile = event->profile;
    const rm_turn *turn = event->turn;
    double sum = read_texts(&event->message, 1) + rm_frames_behind(event->encounter);
    for (size_t i = 0; i < event->player_count; i++)
        sum += event->difficulties[i] + event->uncertainties[i];
    if (event->kind == RM_EVENT_GENERATED || event->kind == RM_EVENT_WAVE)
        sum += read_texts(&group->obstacle, 1) + read_texts(&group->enemies, 1) +
               read_texts(group->spawns, group->spawn_count) +
               read_points(group->points, group->point_count);
    if (event->kind == RM_EVENT_PROFILE) {
        sum += read_texts(&profile->player, 1);
        for (size_t i = 0; i < profile->edge_count; i++)
            sum += read_texts(&profile->enemies[i], 1) + profile->edges[i];
    }
    if (event->kind == RM_EVENT_TURN) {
        sum += read_points(turn->steps, turn->step_count);
        for (size_t i = 0; i < turn->blow_count; i++)
            sum += read_texts(&turn->blows[i]->attack, 1);
    }
    for (size_t i = 0; event->kind == RM_EVENT_DECISION && i < event->decision->action_count; i++) {
        const rm_action *action = event->decision->actions[i];
        sum += read_texts(&action->method, 1);
        for (size_t j = 0; j < action->effect_count; j++)
            sum += action->effects[j]->durability_lost;
    }
    return sum;
}

void tour_settle(struct tour *tour)
{
    if (rm_flush(tour->client, tour->patience_ms) != RM_OK && tour->mishaps++ == 0)
        snprintf(tour->mishap, sizeof tour->mishap, "stuck: %s", rm_last_error(tour->client));
    for (const rm_event *event; (event = rm_next_event(tour->client));) {
        tour->events[event->kind]++;
        tour->checksum += read_details(event);
        if (event->kind == RM_EVENT_ERROR)
            note_failure(tour, event->message);
    }
}

void tour_connect(struct tour *tour)
{
    tour->options.size = sizeof tour->options;
    tour->options.engine = (rm_engine *)tour->transport;
    tour->options.max_backoff_ms = 10;
    while (!(tour->client = rm_connect(RM_IN_PROCESS, &tour->options)))
        tour->shortages++;
}

void tour_play(struct tour *tour, enum leg leg)
{
    static const char *const policies[] = {"steady", "ibai", "bai", "kungfu"};
    static const char *const crowd[] = {"brute", "witch", "grunt", "brute", "boss", "witch"};
    static const char *const dwellers[] = {"ghoul", "bowman", "rat", "brute", "eel", "ghoul"};
    static const rm_map yard = {.size = sizeof yard, .name = "yard"};
    rm_encounter_options options = {.size = sizeof options, .seed = 7};

    tour->options.frame_interval_ms = leg == LEG_LIVELY || leg == LEG_NAMED_MAP ? 100 : 0;
    tour_connect(tour);
    if (leg <= LEG_KUNGFU) {
        options.policy = policies[leg];
        tour_fight(tour, &options, crowd, COUNT(crowd));
    } else if (leg <= LEG_TURNS) {
        options.map = leg == LEG_OWN_MAP ? &tour_map : &yard;
        options.turn_based = leg == LEG_TURNS;
        tour_fight(tour, &options, dwellers, COUNT(dwellers));
    } else if (leg == LEG_HORDE) {
        const char *horde[HORDE];
        for (size_t i = 0; i < HORDE; i++)
            horde[i] = crowd[i % COUNT(crowd)];
        tour_fight(tour, &options, horde, HORDE);
    } else if (leg == LEG_LIVELY) {
        static const char *const coven[] = {"priest", "pyro", "brute", "pyro"};
        options.policy = "lively";
        options.map = &tour_map;
        tour_fight(tour, &options, coven, COUNT(coven));
    } else if (leg == LEG_LEVEL) {
        tour_level(tour);
    } else {
        tour_ask(tour, leg);
    }
    rm_disconnect(tour->client);
}
