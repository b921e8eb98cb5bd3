/* Close and Report: a fight's result on its way to the store. */
#include "engine/difficulty/pressure.h"
#include "engine/difficulty/setting.h"
#include "service/state.h"

static void send_recorded(struct connection *connection, uint64_t request_id,
                          Pb__ResultStatus status)
{
    Pb__Recorded recorded = PB__RECORDED__INIT;
    recorded.status = status;
    send_reply(connection, request_id, &REPLY(RECORDED, recorded, &recorded));
}

static bool read_result_id(struct call *call, struct fight_result *fight, const char *id)
{
    name_copy(fight->id, sizeof fight->id, id);
    return check_name(&call->refusal, "result_id", id, LABEL_SIZE);
}

bool add_player(struct call *call, struct fight_result *fight, const char *name)
{
    if (fight->player_count == MAX_PLAYERS)
        return REFUSE(&call->refusal, FULL, "", "a fight has at most %d players", MAX_PLAYERS);
    if (!check_name(&call->refusal, "name", name, LABEL_SIZE))
        return false;
    for (size_t i = 0; i < fight->player_count; i++)
        if (strcmp(fight->players[i].name, name) == 0)
            return REFUSE(&call->refusal, INVALID, "name", "\"%s\" is listed twice", name);
    name_copy(fight->players[fight->player_count++].name, LABEL_SIZE, name);
    return true;
}

static bool copy_result(struct call *call, struct fight_result *to, const struct fight_result *from)
{
    struct player_result *players = to->players;
    *to = *from;
    to->players = memcpy(players, from->players, from->player_count * sizeof *players);
    to->enemies = (struct group){0};
    return group_copy(&to->enemies, &from->enemies) || refuse_for_memory(&call->refusal);
}

bool handle_close(struct call *call, const Pb__Close *close)
{
    struct session *session = open_session_for(call, close->encounter);
    struct ending ending = decode_ending(fresh_scratch(call->service), close);
    struct player_result players[MAX_PLAYERS];
    struct fight_result result = {.players = players};
    if (!session || !check_scratch(call) ||
        !encounter_result(session->encounter, &ending, &result, &call->refusal))
        return false;
    if (result.player_count == 0) {
        end_session(call->connection, session);
        send_recorded(call->connection, call->id, PB__RESULT_STATUS__RESULT_STATUS_NOTHING);
        return true;
    }

    struct pending_job *pending = pending_new(call, JOB_RECORD);
    if (!pending)
        return false;
    pending->closes = session->id;
    struct fight_result *fight = &pending->job.fight;
    bool well_formed = read_result_id(call, &result, close->result_id) &&
                       copy_result(call, fight, &result) && read_staged_details(call, fight, close);
    fight->ignores_setting = session->revision == 0 && close->n_details == 0;
    if (well_formed) {
        allow_for_setting(&call->service->rules->difficulty.baseline, fight);
        allow_for_steering(fight);
    }
    session->closing = pending_send_if(call, well_formed, pending);
    call->connection->closing_sessions += session->closing;
    return session->closing;
}

static bool read_player_result(struct call *call, struct fight_result *fight,
                               const Pb__PlayerResult *given)
{
    struct refusal *refusal = &call->refusal;
    if (!add_player(call, fight, given->name))
        return false;
    struct player_result *result = &fight->players[fight->player_count - 1];
    result->difficulty = given->difficulty;
    result->grid_capacity = given->grid_capacity;
    result->attack_capacity = given->attack_capacity;
    result->tempo = given->tempo;
    return check_range(refusal, "difficulty", given->difficulty, 0, 1) &&
           check_range(refusal, "tempo", given->tempo, 0, MAX_CAPACITY) &&
           check_range(refusal, "grid_capacity", given->grid_capacity, 0, MAX_CAPACITY) &&
           check_range(refusal, "attack_capacity", given->attack_capacity, 0, MAX_CAPACITY) &&
           read_reported_player_details(call, result, given);
}

static bool read_enemies(struct call *call, struct fight_result *fight, const Pb__Report *report)
{
    const struct rulebook *rules = call->service->rules;
    if (report->skip_unknown_enemies &&
        !check_known_enemies(&call->refusal, "enemies", report->enemies, rules, &fight->enemies))
        return false;
    return fight->enemies.kinds > 0 ||
           check_group(&call->refusal, "enemies", report->enemies, rules, &fight->enemies);
}

/* A report may name a stage that the rulebook has since lost, and is recorded all the same. */
static void weigh_capacities(struct call *call, struct fight_result *fight)
{
    const struct rulebook *rules = call->service->rules;
    const struct stage_profile *stage = rulebook_stage(rules, fight->stage);
    for (size_t i = 0; stage && i < fight->player_count; i++)
        fight->players[i].pressure = fight_pressure(rules, stage, fight, i);
}

static bool weigh_bot(struct call *call, struct fight_result *fight, const Pb__Report *report)
{
    if (report->opponent_case != PB__REPORT__OPPONENT_BOT_STRENGTH)
        return true;
    for (size_t i = 0; i < fight->player_count; i++)
        fight->players[i].pressure += bots_pressure(report->bot_strength);
    return check_range(&call->refusal, "bot_strength", report->bot_strength, 0, 1);
}

/* To a player's token the others are guests, as they are in a staged fight. */
static bool leave_out_guests(struct call *call, struct fight_result *fight)
{
    size_t kept = 0;
    for (size_t i = 0; i < fight->player_count; i++) {
        struct player_result player = fight->players[i];
        if (!may_reach(call, player.name)) {
            player_result_free(&fight->players[i]);
            continue;
        }
        fight->players[i] = (struct player_result){0}; /* or its lists would have two owners */
        fight->players[kept++] = player;
    }
    fight->player_count = kept;
    return check_reach(call, "players", fight->players[0].name);
}

static double party_in(const struct fight_result *fight, const Pb__Report *report)
{
    double sum = 0;
    size_t stated = 0;
    for (size_t i = 0; i < fight->player_count; i++) {
        sum += fight->players[i].strength;
        stated += fight->players[i].strength > 0;
    }
    size_t size = report->party_size > report->n_players ? report->party_size : report->n_players;
    return report->party == 0 && stated > 0 ? sum + (double)(size - stated) : report->party;
}

static bool read_report(struct call *call, struct fight_result *fight, const Pb__Report *report)
{
    struct refusal *refusal = &call->refusal;
    if (report->n_players == 0)
        return REFUSE(refusal, INVALID, "players", "a report needs at least one player");
    fight->ignores_setting = report->party_size == 0;
    for (size_t i = 0; i < report->n_players; i++) {
        if (!read_player_result(call, fight, report->players[i]))
            return refuse_within(refusal, "players", i);
        fight->ignores_setting &= !report->players[i]->member;
    }
    double party = party_in(fight, report);
    fight->outcome = (enum outcome)report->outcome;
    fight->duration_ms = report->duration_ms;
    if (!leave_out_guests(call, fight) || !read_result_id(call, fight, report->result_id) ||
        !check_time(refusal, "duration_ms", report->duration_ms) ||
        !check_party(refusal, party, &fight->party) || !read_enemies(call, fight, report) ||
        !read_reported_details(call, fight, report))
        return false;
    weigh_capacities(call, fight);
    allow_for_setting(&call->service->rules->difficulty.baseline, fight);
    allow_for_steering(fight);
    return weigh_bot(call, fight, report);
}

bool handle_report(struct call *call, const Pb__Report *report)
{
    if (!check_outcome(&call->refusal, (enum outcome)report->outcome))
        return false;
    if (report->outcome == PB__OUTCOME__OUTCOME_ABANDONED) {
        send_recorded(call->connection, call->id, PB__RESULT_STATUS__RESULT_STATUS_NOTHING);
        return true;
    }
    struct pending_job *pending = pending_new(call, JOB_RECORD);
    return pending &&
           pending_send_if(call, read_report(call, &pending->job.fight, report), pending);
}

/* A Close that failed leaves its encounter open. */
void finish_recording(const struct pending_job *pending)
{
    const struct job *job = &pending->job;
    struct session *session = find_session(pending->connection, pending->closes);
    pending->connection->closing_sessions -= session != NULL;
    if (session && job->failed)
        session->closing = false;
    else if (session)
        end_session(pending->connection, session);
    pending->connection->service->counts.results += !job->failed && !job->already_known;
    if (!job->failed)
        send_recorded(pending->connection, pending->request_id,
                      job->already_known ? PB__RESULT_STATUS__RESULT_STATUS_ALREADY_KNOWN
                                         : PB__RESULT_STATUS__RESULT_STATUS_NEW);
}
