/* A staged fight's result, at rm_close, or one skirmish's. */
#include <float.h>
#include <math.h>

#include "base/names.h"
#include "fight/columns.h"
#include "fight/encounter.h"
#include "fight/harm.h"
#include "fight/map.h"
#include "fight/skirmish.h"
#include "requests/members.h"
#include "requests/requests.h"

rm_status check_difficulty(rm_client *client, double difficulty)
{
    if (difficulty >= 0 && difficulty <= 1)
        return RM_OK;
    return fail(client, RM_ERROR_INVALID, "difficulty is %g, and must be from 0 to 1", difficulty);
}

rm_status rm_set_difficulty(rm_encounter *fight, rm_id player, double difficulty)
{
    struct actor *actor = need_player(fight, player);
    if (!actor)
        return missing_actor_status(fight);
    if (is_ally(actor))
        return fail(fight->client, RM_ERROR_INVALID, "%u is an ally, and has no result", player);
    if (check_difficulty(fight->client, difficulty) != RM_OK)
        return RM_ERROR_INVALID;
    actor->player.has_difficulty = true;
    actor->player.difficulty = difficulty;
    return RM_OK;
}

static Pb__PlayerResult result_of(struct player *player, rm_outcome outcome)
{
    Pb__PlayerResult result = PB__PLAYER_RESULT__INIT;
    result.name = player->name;
    if (player->has_difficulty)
        result.difficulty = player->difficulty;
    else
        result.difficulty = outcome == RM_DEFEAT
                                ? 1
                                : fmin(1, (double)player->damage_taken / player->traits.max_health);
    if (player->counted_ms > 0) {
        result.grid_capacity = player->grid_total / (double)player->counted_ms;
        result.attack_capacity = player->attack_total / (double)player->counted_ms;
        result.tempo = player->tempo_total / (double)player->counted_ms;
    }
    return result;
}

static void add_details(struct arena *arena, const struct actor *actor, Pb__PlayerResult *result)
{
    const struct player *player = &actor->player;
    const rm_member member = {
        .strength = player->traits.party,
        .start_health = player->start_health,
        .context = player->context,
        .context_count = player->traits.context_count,
    };
    result->member = describe_member(arena, &member);
    describe_harm(arena, player, result);
    if (actor->placed) {
        result->measured_case = PB__PLAYER_RESULT__MEASURED_DAMAGE;
        result->damage = share_of_health(player, player->damage_taken);
    }
}

/* With no players, this Open costs the daemon no more than looking up the names. Its duration lets
 * it use a stage or map that a reload has removed, as the fight's own could. */
static rm_status queue_on_trial(rm_encounter *fight, const Pb__ClientMessage *report,
                                rm_request_id *queued)
{
    Pb__Resume resume = PB__RESUME__INIT;
    resume.time_ms = fight->now_ms;
    resume.duration_ms = fight->duration_ms;
    Pb__Open trial = PB__OPEN__INIT;
    trial.encounter = TRIAL_ENCOUNTER;
    trial.stage = fight->stage;
    trial.policy = fight->policy;
    trial.resume = &resume;
    if (fight->map && !fight->map->cells &&
        !(trial.map = map_to_message(&fight->client->encoding, fight->map)))
        return fail_for_memory(fight->client);
    rm_status status = queue_request(fight->client, report, &trial, queued);
    if (status == RM_OK)
        request_at(fight->client->requests->records.requests.last)->opening = fight->wire_id;
    return status;
}

/* A staged fight's Report. It points into the fight and the client's arena for encoding. */
struct staged_result {
    Pb__Report report;
    Pb__PlayerResult players[MAX_PLAYERS], *list[MAX_PLAYERS];
    rm_id ids[MAX_PLAYERS];
};

/* 0 would mean unknown, so a player whom nobody attacked gets the least share that there is. */
static double attention_of(const rm_encounter *fight, const struct player *player)
{
    double total = 0;
    for (size_t i = 0; i < fight->actor_count; i++)
        if (fight->actors[i]->is_player && counts_in_result(fight->actors[i]))
            total += fight->actors[i]->player.damage_aimed;
    return total > 0 && total <= DBL_MAX ? fmax(player->damage_aimed / total, DBL_MIN) : 0;
}

/* False when out of memory. */
static bool describe_result(rm_encounter *fight, rm_outcome outcome, struct staged_result *result)
{
    struct arena *arena = &fight->client->encoding;
    Pb__Report *report = &result->report;
    arena_reset(arena);
    pb__report__init(report);
    report->result_id = fight->result_id;
    report->enemies = describe_opponents(fight);
    report->skip_unknown_enemies = true;
    report->players = result->list;
    report->outcome = (Pb__Outcome)outcome;
    report->duration_ms = fight->continuous ? fight->skirmish.fought_ms - fight->skirmish.began_ms
                                            : fight->duration_ms;
    report->stage = fight->stage;
    report->label = fight->label;
    /* A fight that was played offline counts even if no daemon could have found its map. */
    if (fight->map && !fight->map->cells && !text_fault(fight->map->name, NAME_SIZE))
        report->map = fight->map->name;

    for (size_t i = 0; i < fight->actor_count; i++) {
        struct actor *actor = fight->actors[i];
        if (!actor->is_player || is_ally(actor) || !has_part_in_result(fight, actor))
            continue;
        report->party += actor->player.traits.party;
        report->party_size++;
        if (!*actor->player.name)
            continue;
        size_t at = report->n_players++;
        result->players[at] = result_of(&actor->player, outcome);
        add_details(arena, actor, &result->players[at]);
        result->players[at].attention = attention_of(fight, &actor->player);
        result->list[at] = &result->players[at];
        result->ids[at] = actor->id;
    }
    return arena->failure == ARENA_FINE;
}

/* Queues nothing if the fight had no named player or no enemy. */
static rm_status queue_result(rm_encounter *fight, Pb__Report *report, rm_request_id *queued)
{
    if (report->n_players == 0 || !*report->enemies)
        return RM_OK;
    const Pb__ClientMessage message = REQUEST(0, REPORT, report, report);
    return fight->was_opened || fight->played_offline
               ? queue_request(fight->client, &message, NULL, queued)
               : queue_on_trial(fight, &message, queued);
}

/* The Report stays in the queue, and is sent only if this Close is lost or refused. */
static void send_close(rm_encounter *fight, const struct staged_result *result,
                       struct request *request)
{
    Pb__PlayerDifficulty given[MAX_PLAYERS];
    Pb__PlayerDifficulty *list[MAX_PLAYERS];
    Pb__Close close = PB__CLOSE__INIT;
    close.encounter = fight->wire_id;
    close.outcome = result->report.outcome;
    close.label = fight->label;
    close.result_id = fight->result_id;
    close.difficulties = list;
    for (size_t i = 0; i < fight->actor_count; i++) {
        const struct actor *actor = fight->actors[i];
        if (!actor->is_player || !actor->player.has_difficulty)
            continue;
        Pb__PlayerDifficulty *entry = &given[close.n_difficulties];
        pb__player_difficulty__init(entry);
        entry->player = actor->id;
        entry->difficulty = actor->player.difficulty;
        list[close.n_difficulties++] = entry;
    }

    Pb__PlayerDetails details[MAX_PLAYERS];
    Pb__PlayerDetails *details_list[MAX_PLAYERS];
    close.details = details_list;
    close.n_details = result->report.n_players;
    for (size_t i = 0; i < close.n_details; i++) {
        pb__player_details__init(&details[i]);
        details[i].player = result->ids[i];
        details[i].member = result->players[i].member;
        details[i].harm = result->players[i].harm;
        details[i].n_harm = result->players[i].n_harm;
        details[i].attention = result->players[i].attention;
        details_list[i] = &details[i];
    }
    tell_of_ignored_details(fight->client->link, &result->report);
    mark_sent(fight->client, request);
    request->closes = fight->wire_id;
    link_send(fight->client->link, &REQUEST(request->id, CLOSE, close, &close));
}

static bool daemon_has_our_totals(const rm_encounter *fight)
{
    return fight->wire_id != 0 && fight->unsent_steps == 0 &&
           (has_interval(fight) ? daemon_has_all_damage(fight) : !fight->merged_steps);
}

rm_status queue_skirmish(rm_encounter *fight, rm_outcome outcome)
{
    struct staged_result result;
    if (fight->was_refused && !fight->was_opened)
        return RM_OK;
    return describe_result(fight, outcome, &result) ? queue_result(fight, &result.report, NULL)
                                                    : fail_for_memory(fight->client);
}

static rm_status close_level(rm_encounter *fight, rm_outcome outcome)
{
    if (fight->started)
        rm_step(fight, fight->now_ms);
    rm_status status = end_skirmish(fight, outcome);
    if (status != RM_OK && outcome != RM_ABANDONED)
        return status;
    abandon_on_wire(fight->client, fight->wire_id);
    free_encounter(fight);
    return RM_OK;
}

rm_status rm_close(rm_encounter *fight, rm_outcome outcome)
{
    if (!fight)
        return RM_ERROR_INVALID;
    rm_client *client = fight->client;
    if ((unsigned)outcome > RM_ABANDONED)
        return fail(client, RM_ERROR_INVALID, "the outcome is not an rm_outcome");
    if (fight->continuous)
        return close_level(fight, outcome);

    struct staged_result result;
    rm_request_id queued = 0;
    if (outcome != RM_ABANDONED && (fight->was_opened || !fight->was_refused)) {
        rm_step(fight, fight->now_ms); /* the last blow may have come since the last step */
        while (link_has_room(client->link) && send_next_request(client))
            continue; /* so that a Close overtakes no earlier result */
        if (!describe_result(fight, outcome, &result))
            return fail_for_memory(client);
        rm_status status = queue_result(fight, &result.report, &queued);
        if (status != RM_OK)
            return status;
    }
    struct request *request = request_at(client->requests->records.requests.last);
    if (queued != 0 && daemon_has_our_totals(fight) && may_close_at_once(client, request))
        send_close(fight, &result, request);
    else
        abandon_on_wire(client, fight->wire_id);
    free_encounter(fight);
    return RM_OK;
}
