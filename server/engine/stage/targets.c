/* Which player each enemy goes for. */
#include "engine/stage/steps.h"

static bool is_standing(const struct stage *stage, player_index player)
{
    return player != NOBODY && !is_down(&stage->players[player].body);
}

static bool is_reachable(const struct stage *stage, const struct enemy *enemy, player_index player)
{
    return is_standing(stage, player) && !is_in_force(stage, enemy->unreachable, player);
}

/* In metres: how far away the player seems, so lower is better. */
static float seeming_distance(const struct stage *stage, const struct enemy *enemy,
                              const struct player *player)
{
    const struct policy_settings *settings = stage->settings;
    player_index index = index_of(stage, player);
    int rivals = player->followers - (enemy->target == index);
    float distance = vec2_distance(enemy->body.position, player->body.position);

    if (is_leashed(stage, enemy, player))
        return INFINITY;
    distance += settings->crowding_m * (float)rivals;
    if (enemy->threat.player == index && feels_threat(stage, enemy))
        distance -= settings->threat_m * clamp_float(enemy->threat.share, 0, 1);
    return distance;
}

static const struct player *best_target(const struct stage *stage, const struct enemy *enemy)
{
    const struct player *best = NULL;
    float best_distance = 0;
    FOR_EACH_PLAYER (player, stage) {
        if (!is_reachable(stage, enemy, index_of(stage, player)))
            continue;
        float distance = seeming_distance(stage, enemy, player);
        if (!best || distance < best_distance ||
            (distance == best_distance && player->id < best->id)) {
            best = player;
            best_distance = distance;
        }
    }
    return best;
}

static bool is_committed(const struct stage *stage, const struct enemy *enemy)
{
    int hold_ms = stage->settings->target_hold_ms;
    if (hold_ms == 0 || is_leashed(stage, enemy, target_of(stage, enemy)))
        return false;
    return enemy->right.claim != CLAIM_NONE || stage->now - enemy->targeted_at < hold_ms;
}

player_index choose_target(const struct stage *stage, const struct enemy *enemy)
{
    if (stage->now < enemy->taunt.until && is_standing(stage, enemy->taunt.player))
        return enemy->taunt.player;
    if (is_standing(stage, enemy->requested_target))
        return enemy->requested_target;
    if (enemy->wants_to_attack && is_reachable(stage, enemy, enemy->quarry))
        return enemy->quarry;

    bool may_stay = is_reachable(stage, enemy, enemy->target);
    if (may_stay && (stage->player_count == 1 || is_committed(stage, enemy)))
        return enemy->target;

    const struct player *best = best_target(stage, enemy);
    if (!best) {
        /* Nobody can be reached: it keeps watch on the one it had. */
        if (is_standing(stage, enemy->unreachable.player))
            return enemy->unreachable.player;
        return NOBODY;
    }
    if (may_stay && seeming_distance(stage, enemy, best) + stage->settings->target_loyalty_m >=
                        seeming_distance(stage, enemy, target_of(stage, enemy)))
        return enemy->target;
    return index_of(stage, best);
}

void set_target(struct stage *stage, struct enemy *enemy, player_index target)
{
    if (target == enemy->target)
        return;
    if (enemy->target != NOBODY) {
        recall_right(stage, enemy);
        leave_slot(stage, enemy);
        target_of(stage, enemy)->followers--;
    }
    enemy->target = target;
    enemy->targeted_at = stage->now;
    if (target != NOBODY) {
        target_of(stage, enemy)->followers++;
        target_of(stage, enemy)->changed = true;
    }
}
