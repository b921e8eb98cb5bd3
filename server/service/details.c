/* What a result says beyond who fought what, and at what cost. A name that the rulebook lacks is
 * kept as it came, since a result may arrive long after a reload. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "service/state.h"

#define LATEST_PLAYED_AT_S 253402300799 /* the end of the year 9999, where SQLite's dates stop */

static bool read_harm(struct call *call, const Pb__Harm *given, struct harm *harm)
{
    struct refusal *refusal = &call->refusal;
    const struct enemy_type *type = rulebook_type_ever(call->service->rules, given->enemy);
    const struct attack *attack = rulebook_attack_ever(call->service->rules, given->attack);
    *harm = (struct harm){.damage = given->damage, .fatal = given->fatal};
    name_copy(harm->enemy, sizeof harm->enemy, type ? type->name : given->enemy);
    name_copy(harm->attack, sizeof harm->attack, attack ? attack->name : given->attack);
    return check_name_if_given(refusal, "enemy", given->enemy, NAME_SIZE) &&
           check_name_if_given(refusal, "attack", given->attack, NAME_SIZE) &&
           check_range(refusal, "damage", given->damage, 0, MAX_DAMAGE);
}

/* Adds the harm to the one of the same enemy and attack, or else to the end. */
static void tally_harm(struct harm *harms, size_t *count, const struct harm *harm)
{
    for (struct harm *known = harms; known < harms + *count; known++) {
        if (name_compare(known->enemy, harm->enemy) == 0 &&
            name_compare(known->attack, harm->attack) == 0) {
            known->damage += harm->damage;
            known->fatal |= harm->fatal;
            return;
        }
    }
    harms[(*count)++] = *harm;
}

static bool read_harms(struct call *call, Pb__Harm *const *given, size_t given_count,
                       struct player_result *player)
{
    if (given_count == 0)
        return true;
    if (given_count > MAX_HARMS)
        return REFUSE(&call->refusal, FULL, "harm", "a player has at most %d kinds of harm",
                      MAX_HARMS);
    struct harm harms[MAX_HARMS];
    size_t count = 0;
    for (size_t i = 0; i < given_count; i++) {
        struct harm harm;
        if (!read_harm(call, given[i], &harm))
            return refuse_within(&call->refusal, "harm", i);
        tally_harm(harms, &count, &harm);
    }
    player->harms = malloc(count * sizeof *harms);
    if (!player->harms)
        return refuse_for_memory(&call->refusal);
    memcpy(player->harms, harms, count * sizeof *harms);
    player->harm_count = count;
    return true;
}

static bool read_own_member(struct refusal *refusal, const Pb__Member *given,
                            struct player_result *player)
{
    if (read_member(refusal, given, player))
        return true;
    char field[sizeof "member." + sizeof refusal->field];
    snprintf(field, sizeof field, "member%s%s", *refusal->field ? "." : "", refusal->field);
    name_copy(refusal->field, sizeof refusal->field, field);
    return false;
}

static bool read_label(struct call *call, struct fight_result *fight, const char *label)
{
    name_copy(fight->label, sizeof fight->label, label);
    return check_name_if_given(&call->refusal, "label", label, LABEL_SIZE);
}

bool read_reported_player_details(struct call *call, struct player_result *player,
                                  const Pb__PlayerResult *given)
{
    player->has_damage = given->measured_case == PB__PLAYER_RESULT__MEASURED_DAMAGE;
    player->damage = player->has_damage ? given->damage : 0;
    player->attention = given->attention;
    return check_range(&call->refusal, "attention", given->attention, 0, 1) &&
           check_range(&call->refusal, "damage", player->damage, 0, MAX_DAMAGE) &&
           read_own_member(&call->refusal, given->member, player) &&
           read_harms(call, given->harm, given->n_harm, player);
}

bool read_reported_details(struct call *call, struct fight_result *fight, const Pb__Report *report)
{
    struct refusal *refusal = &call->refusal;
    const struct rulebook *rules = call->service->rules;
    const char *stage_name = *report->stage ? report->stage : DEFAULT_STAGE;
    const struct stage_profile *stage = rulebook_stage_ever(rules, stage_name);
    const struct named_map *map = rulebook_map_ever(rules, report->map);
    name_copy(fight->stage, sizeof fight->stage, stage ? stage->name : stage_name);
    name_copy(fight->map, sizeof fight->map, map ? map->name : report->map);
    fight->party_size =
        report->party_size > report->n_players ? report->party_size : report->n_players;
    fight->played_at_s = report->played_at_s;
    /* A fight from the past was not played under today's rules. */
    if (report->played_at_s == 0)
        name_copy(fight->rulebook, sizeof fight->rulebook, rules->digest);

    if (report->played_at_s < 0 || report->played_at_s > LATEST_PLAYED_AT_S)
        return REFUSE(refusal, INVALID, "played_at_s",
                      "played_at_s is %lld, and must be Unix time in seconds, from 1970 to 9999",
                      (long long)report->played_at_s);
    return check_range(refusal, "party_size", report->party_size, 0, MAX_PLAYERS) &&
           check_name(refusal, "stage", stage_name, NAME_SIZE) &&
           check_name_if_given(refusal, "map", report->map, NAME_SIZE) &&
           read_label(call, fight, report->label);
}

static bool read_staged_player_details(struct call *call, struct player_result *player,
                                       const Pb__PlayerDetails *given)
{
    Pb__Member member = given->member ? *given->member : (Pb__Member)PB__MEMBER__INIT;
    member.strength = player->strength;
    player->attention = given->attention;
    return check_range(&call->refusal, "attention", given->attention, 0, 1) &&
           read_own_member(&call->refusal, &member, player) &&
           read_harms(call, given->harm, given->n_harm, player);
}

/* Nothing is recorded of guests or of those who have left, so their details are not read. */
bool read_staged_details(struct call *call, struct fight_result *fight, const Pb__Close *close)
{
    bool was_listed[MAX_PLAYERS] = {0};
    for (size_t i = 0; i < close->n_details; i++) {
        const Pb__PlayerDetails *given = close->details[i];
        size_t at = 0;
        while (at < fight->player_count && fight->players[at].id != given->player)
            at++;
        if (at == fight->player_count)
            continue;
        bool read = was_listed[at] ? REFUSE(&call->refusal, INVALID, "player",
                                            "player %u is listed twice", given->player)
                                   : read_staged_player_details(call, &fight->players[at], given);
        if (!read)
            return refuse_within(&call->refusal, "details", i);
        was_listed[at] = true;
    }
    return read_label(call, fight, close->label);
}
