/* rm_report: the result of a fight that was not staged here. */
#include "base/names.h"
#include "fight/state.h"
#include "link/link.h"
#include "requests/members.h"
#include "requests/requests.h"
#include "wire/sized.h"

#define LAST_DATE_S INT64_C(253402300799) /* the end of the year 9999 */

static rm_status check_details(rm_client *client, const rm_result *result)
{
    if (result->party_size > MAX_PLAYERS)
        return fail(client, RM_ERROR_INVALID, "party_size is %u, and a party has at most %d",
                    result->party_size, MAX_PLAYERS);
    if (result->played_at_s < 0 || result->played_at_s > LAST_DATE_S)
        return fail(client, RM_ERROR_INVALID,
                    "played_at_s is %lld, and must be in seconds, from the year 1970 to 9999",
                    (long long)result->played_at_s);
    rm_status status = check_text(client, result->stage, NAME_SIZE, "the stage's name");
    return status == RM_OK ? check_text(client, result->label, LABEL_SIZE, "the label") : status;
}

/* As in a question, a member's strength stands for `party`, with 1 for each of the others. */
static double party_of(const rm_result *result, const Pb__Member *member)
{
    if (result->party != 0 || !member || member->strength == 0)
        return result->party;
    return member->strength + (result->party_size > 1 ? result->party_size - 1 : 0);
}

rm_status rm_report(rm_client *client, const rm_result *given, rm_request_id *request)
{
    rm_result result;
    if (!client)
        return RM_ERROR_INVALID;
    if (!read_sized(&result, sizeof result, given) || !result.player || !result.enemies)
        return fail(client, RM_ERROR_INVALID, "an rm_result needs RM_INIT, a player and enemies");
    if (check_difficulty(client, result.difficulty) != RM_OK ||
        check_details(client, &result) != RM_OK)
        return RM_ERROR_INVALID;

    char made_id[RESULT_ID_SIZE];
    make_result_id(client, made_id);
    Pb__PlayerResult player = PB__PLAYER_RESULT__INIT;
    player.name = to_send(result.player);
    player.difficulty = result.difficulty;
    arena_reset(&client->encoding);
    rm_status status =
        result.member ? read_member_given(client, "member.", result.member, &player.member) : RM_OK;
    if (status != RM_OK)
        return status;

    Pb__PlayerResult *players[] = {&player};
    Pb__Report report = PB__REPORT__INIT;
    report.result_id = result.id ? to_send(result.id) : made_id;
    report.enemies = to_send(result.enemies);
    report.players = players;
    report.n_players = 1;
    report.party = party_of(&result, player.member);
    report.party_size = result.party_size > 0 ? result.party_size : 1;
    report.stage = to_send(result.stage);
    report.label = to_send(result.label);
    report.played_at_s = result.played_at_s;
    report.outcome = (Pb__Outcome)result.outcome;
    if (result.against_bot || result.bot_strength != 0) {
        report.opponent_case = PB__REPORT__OPPONENT_BOT_STRENGTH;
        report.bot_strength = result.bot_strength;
    }
    return queue_request(client, &REQUEST(0, REPORT, report, &report), NULL, request);
}
