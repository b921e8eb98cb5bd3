/* What a fight that ends has to teach about its players. */
#include "engine/difficulty/pressure.h"
#include "engine/encounter/state.h"
#include "engine/numbers.h"

static struct player_result result_of(const struct target *target, const struct ending *ending)
{
    const struct player *player = target->player;
    double share = (double)player->damage_taken / target->max_health;
    struct player_result result = {
        .difficulty = ending->outcome == OUTCOME_DEFEAT ? 1 : clamp_double(share, 0, 1),
        .strength = player->party,
        .id = target->id,
        .has_damage = player->health_known || share > 0,
        .damage = clamp_double(share, 0, MAX_DAMAGE),
    };
    name_copy(result.name, sizeof result.name, player->name);
    if (player->counted_ms > 0) {
        result.grid_capacity = player->grid_total / (double)player->counted_ms;
        result.attack_capacity = player->attack_total / (double)player->counted_ms;
        result.tempo = player->tempo_total / (double)player->counted_ms;
    }
    for (size_t i = 0; i < ending->difficulties.count; i++) {
        if (ending->difficulties.items[i].player == target->id) {
            result.difficulty = ending->difficulties.items[i].difficulty;
            result.has_damage = false; /* the game does not stand by its telemetry */
        }
    }
    return result;
}

static bool check_player(struct refusal *refusal, const struct stage *stage, uint32_t id)
{
    return stage_target(stage, id) || excuse_absence(refusal, stage, "player", id, "player");
}

static bool check_ending(struct refusal *refusal, const struct stage *stage,
                         const struct ending *ending)
{
    if (!check_outcome(refusal, ending->outcome))
        return false;
    for (size_t i = 0; i < ending->difficulties.count; i++) {
        const struct stated_difficulty *stated = &ending->difficulties.items[i];
        if (!check_player(refusal, stage, stated->player) ||
            !check_range(refusal, "difficulty", stated->difficulty, 0, 1))
            return refuse_within(refusal, "difficulties", i);
    }
    for (size_t i = 0; i < ending->detailed.count; i++)
        if (!check_player(refusal, stage, ending->detailed.items[i]))
            return refuse_within(refusal, "details", i);
    return true;
}

bool encounter_result(const struct encounter *encounter, const struct ending *ending,
                      struct fight_result *fight, struct refusal *refusal)
{
    const struct stage *stage = &encounter->stage;
    if (!check_ending(refusal, stage, ending))
        return false;
    *fight = (struct fight_result){.outcome = ending->outcome,
                                   .enemies = encounter->fought,
                                   .duration_ms = encounter->duration_ms,
                                   .players = fight->players};
    name_copy(fight->stage, sizeof fight->stage, stage->profile->name);
    name_copy(fight->rulebook, sizeof fight->rulebook, encounter->rules->digest);
    if (encounter->navigator)
        name_copy(fight->map, sizeof fight->map, encounter->navigator->source.name);
    if (ending->outcome == OUTCOME_ABANDONED || encounter->fought.kinds == 0 || stage->continuous)
        return true;
    FOR_EACH_PLAYER (target, stage) {
        fight->party += target->player->party;
        fight->party_size++;
        if (*target->player->name)
            fight->players[fight->player_count++] = result_of(target, ending);
    }
    for (size_t i = 0; i < fight->player_count; i++)
        fight->players[i].pressure = fight_pressure(encounter->rules, stage->profile, fight, i);
    return true;
}
