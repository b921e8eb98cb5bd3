/* rm_close and rm_report. */
#include <math.h>

#include "fight/encounter.h"
#include "fight/map.h"
#include "requests/requests.h"
#include "wire/sized.h"

static rm_status check_difficulty(rm_client *client, double difficulty)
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
    }
    return result;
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

/* Queues nothing if the fight had no named player or no enemy. */
static rm_status queue_result(rm_encounter *fight, rm_outcome outcome, rm_request_id *queued)
{
    Pb__PlayerResult results[MAX_PLAYERS];
    Pb__PlayerResult *list[MAX_PLAYERS];
    Pb__Report report = PB__REPORT__INIT;
    arena_reset(&fight->client->encoding);
    report.result_id = fight->result_id;
    report.enemies = describe_all_enemies(fight);
    report.skip_unknown_enemies = true;
    report.players = list;
    report.outcome = (Pb__Outcome)outcome;
    report.duration_ms = fight->duration_ms;
    report.stage = fight->stage;
    if (!report.enemies)
        return fail_for_memory(fight->client);

    for (size_t i = 0; i < fight->actor_count; i++) {
        struct actor *actor = fight->actors[i];
        if (!actor->is_player || is_ally(actor) || !counts_in_result(actor))
            continue;
        report.party += actor->player.traits.party;
        if (!*actor->player.name)
            continue;
        results[report.n_players] = result_of(&actor->player, outcome);
        list[report.n_players] = &results[report.n_players];
        report.n_players++;
    }
    if (report.n_players == 0 || !*report.enemies)
        return RM_OK;
    const Pb__ClientMessage message = REQUEST(0, REPORT, report, &report);
    return fight->was_opened || fight->played_offline
               ? queue_request(fight->client, &message, NULL, queued)
               : queue_on_trial(fight, &message, queued);
}

/* The Report stays in the queue, and is sent only if this Close is lost or refused. */
static void send_close(rm_encounter *fight, rm_outcome outcome, struct request *request)
{
    Pb__PlayerDifficulty given[MAX_PLAYERS];
    Pb__PlayerDifficulty *list[MAX_PLAYERS];
    Pb__Close close = PB__CLOSE__INIT;
    close.encounter = fight->wire_id;
    close.outcome = (Pb__Outcome)outcome;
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
    mark_sent(fight->client, request);
    request->closes = fight->wire_id;
    link_send(fight->client->link, &REQUEST(request->id, CLOSE, close, &close));
}

static bool daemon_saw_every_step(const rm_encounter *fight)
{
    return fight->wire_id != 0 && fight->unsent_steps == 0 && !fight->merged_steps;
}

rm_status rm_close(rm_encounter *fight, rm_outcome outcome)
{
    if (!fight)
        return RM_ERROR_INVALID;
    rm_client *client = fight->client;
    if ((unsigned)outcome > RM_ABANDONED)
        return fail(client, RM_ERROR_INVALID, "the outcome is not an rm_outcome");

    rm_request_id queued = 0;
    if (outcome != RM_ABANDONED && (fight->was_opened || !fight->was_refused)) {
        rm_step(fight, fight->now_ms); /* the last blow may have come since the last step */
        while (link_has_room(client->link) && send_next_request(client))
            continue; /* so that a Close overtakes no earlier result */
        rm_status status = queue_result(fight, outcome, &queued);
        if (status != RM_OK)
            return status;
    }
    struct request *result = request_at(client->requests->records.requests.last);
    if (queued != 0 && daemon_saw_every_step(fight) && may_close_at_once(client, result))
        send_close(fight, outcome, result);
    else
        abandon_on_wire(client, fight->wire_id);
    free_encounter(fight);
    return RM_OK;
}

rm_status rm_report(rm_client *client, const rm_result *given, rm_request_id *request)
{
    rm_result result;
    if (!client)
        return RM_ERROR_INVALID;
    if (!read_sized(&result, sizeof result, given) || !result.player || !result.enemies)
        return fail(client, RM_ERROR_INVALID, "an rm_result needs RM_INIT, a player and enemies");
    if (check_difficulty(client, result.difficulty) != RM_OK)
        return RM_ERROR_INVALID;

    char made_id[RESULT_ID_SIZE];
    make_result_id(client, made_id);
    Pb__PlayerResult player = PB__PLAYER_RESULT__INIT;
    player.name = to_send(result.player);
    player.difficulty = result.difficulty;

    Pb__PlayerResult *players[] = {&player};
    Pb__Report report = PB__REPORT__INIT;
    report.result_id = result.id ? to_send(result.id) : made_id;
    report.enemies = to_send(result.enemies);
    report.players = players;
    report.n_players = 1;
    report.party = result.party;
    report.outcome = (Pb__Outcome)result.outcome;
    if (result.against_bot || result.bot_strength != 0) {
        report.opponent_case = PB__REPORT__OPPONENT_BOT_STRENGTH;
        report.bot_strength = result.bot_strength;
    }
    return queue_request(client, &REQUEST(0, REPORT, report, &report), NULL, request);
}
