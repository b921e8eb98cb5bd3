/* rm_close and rm_report. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "encounter.h"
#include "wire/sized.h"

void make_result_id(rm_client *client, char id[RESULT_ID_SIZE])
{
    snprintf(id, RESULT_ID_SIZE, "%016" PRIx64 "%08" PRIx32 "-%" PRIx64, client->identity[0],
             (uint32_t)client->identity[1], ++client->result_ids_made);
}

/* The daemon sorts the names and adds up repeats. */
char *describe_enemy_group(rm_encounter *fight, bool present)
{
    const struct tally *departed = &fight->departed;
    size_t size = (departed->count + (present ? fight->actor_count : 0)) * (NAME_SIZE + 24) + 1;
    char *text = arena_take(&fight->client->encoding, size);
    if (!text)
        return NULL;

    size_t length = 0;
    for (size_t i = 0; i < departed->count; i++)
        length += (size_t)snprintf(text + length, size - length, "%s:%" PRId64 "+",
                                   departed->entries[i].name, departed->entries[i].value);
    for (size_t i = 0; present && i < fight->actor_count; i++)
        if (!fight->actors[i]->is_player && counts_in_result(fight->actors[i]))
            length +=
                (size_t)snprintf(text + length, size - length, "%s+", fight->actors[i]->enemy.type);
    text[length ? length - 1 : 0] = '\0';
    return text;
}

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

/* Leaves `queued` alone if the fight has nothing to teach. */
static rm_status queue_result(rm_encounter *fight, rm_outcome outcome, struct request **queued)
{
    Pb__PlayerResult results[MAX_PLAYERS];
    Pb__PlayerResult *list[MAX_PLAYERS];
    Pb__Report report = PB__REPORT__INIT;
    arena_reset(&fight->client->encoding);
    report.result_id = fight->result_id;
    report.enemies = describe_enemy_group(fight, true);
    report.skip_unknown_enemies = true;
    report.players = list;
    report.outcome = (Pb__Outcome)outcome;
    report.duration_ms = fight->duration_ms;
    report.stage = fight->stage;
    if (!report.enemies)
        return fail_for_memory(fight->client);

    for (size_t i = 0; i < fight->actor_count; i++) {
        struct actor *actor = fight->actors[i];
        if (!actor->is_player || !counts_in_result(actor))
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
    return queue_request(fight->client, &REQUEST(0, REPORT, report, &report), queued);
}

/* The queued Report stays behind it, and goes only if this Close is lost or refused. */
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
    request->sent = true;
    request->closes = fight->wire_id;
    fight->client->unsent_requests--;
    link_send(fight->client, &REQUEST(request->id, CLOSE, close, &close));
}

rm_status rm_close(rm_encounter *fight, rm_outcome outcome)
{
    if (!fight)
        return RM_ERROR_INVALID;
    rm_client *client = fight->client;
    if ((unsigned)outcome > RM_ABANDONED)
        return fail(client, RM_ERROR_INVALID, "the outcome is not an rm_outcome");

    struct request *request = NULL;
    if (outcome != RM_ABANDONED) {
        rm_step(fight, fight->now_ms); /* the last blow may have come since the last step */
        rm_status status = queue_result(fight, outcome, &request);
        if (status != RM_OK)
            return status;
    }
    if (request && fight->wire_id != 0 && rm_is_connected(client))
        send_close(fight, outcome, request);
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
    return ask(client, &REQUEST(0, REPORT, report, &report), request);
}
