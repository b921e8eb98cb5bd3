#include "fight/skirmish.h"

#include <math.h>

#include "base/names.h"

/* A player this near to someone who is hurt has a part in it. */
#define NEAR_M 15

static void stir(rm_encounter *fight)
{
    struct skirmish *skirmish = &fight->skirmish;
    if (!skirmish->under_way)
        skirmish->began_ms = fight->duration_ms;
    skirmish->under_way = true;
    skirmish->stirred_ms = fight->duration_ms;
}

/* Blows may still land on the dead, who have no part in a new skirmish. */
static bool stood_at_last_step(const struct actor *actor)
{
    return actor && (!actor->health_stepped || actor->stepped_health > 0);
}

static void draw_in_player(rm_encounter *fight, rm_id id)
{
    struct actor *owner = find_owner(fight, id);
    if (stood_at_last_step(owner))
        owner->skirmish = fight->skirmish.number;
}

bool make_room_in_skirmishes(rm_encounter *fight, const struct actor *newcomer)
{
    return !fight->continuous || newcomer->is_player ||
           count_of_kind(fight->client, &fight->skirmish.enemies, &newcomer->enemy);
}

/* A daemon refuses the spawn of a type with a bad name, and must not refuse the result for it. */
static void draw_in_enemy(rm_encounter *fight, struct actor *actor)
{
    struct skirmish *skirmish = &fight->skirmish;
    if (actor->skirmish == skirmish->number || !counts_in_result(actor) ||
        text_fault(actor->enemy.type, NAME_SIZE))
        return;
    actor->skirmish = skirmish->number;
    skirmish->is_won = false;
    ++*count_of_kind(fight->client, &skirmish->enemies, &actor->enemy);
}

/* Returns whether there were any. The fallen only look on. */
static bool draw_in_players_near(rm_encounter *fight, struct spot spot)
{
    bool any = false;
    FOR_EACH_ACTIVE (actor, fight) {
        if (actor->is_player && is_standing(actor) &&
            hypotf(actor->spot.x - spot.x, actor->spot.y - spot.y) <= NEAR_M) {
            draw_in_player(fight, actor->id);
            any = true;
        }
    }
    return any;
}

void note_blow(rm_encounter *fight, struct actor *enemy, const struct actor *player)
{
    if (!fight->continuous || !stood_at_last_step(enemy) || !stood_at_last_step(player))
        return;
    stir(fight);
    draw_in_player(fight, player->id);
    draw_in_enemy(fight, enemy);
}

/* An idle enemy that is hurt far from everyone has fallen off a cliff, or the like. */
void note_lost_health(rm_encounter *fight, struct actor *actor)
{
    if (!fight->continuous || (actor->is_player && !fight->skirmish.under_way))
        return;
    if (actor->is_player) {
        if (has_part_in_result(fight, actor))
            draw_in_players_near(fight, actor->spot);
    } else if (draw_in_players_near(fight, actor->spot) || is_engaged(actor)) {
        stir(fight);
        draw_in_enemy(fight, actor);
        draw_in_player(fight, is_engaged(actor) ? actor->enemy.order.target : 0);
    }
}

/* A game may remove what is killed without ever reporting its health. One that it clears away from
 * afar, in mid-chase, took no part. */
void note_removal(rm_encounter *fight, struct actor *enemy)
{
    if (has_lost_health(enemy) || (is_engaged(enemy) && enemy->enemy.order.role != RM_ROLE_PURSUE))
        note_lost_health(fight, enemy);
}

static bool can_get_there(const rm_order *order)
{
    return order->reason != RM_REASON_UNREACHABLE && order->reason != RM_REASON_OTHER_LEVEL;
}

/* One that is still on its way begins no skirmish, and keeps none going. */
void note_roles(rm_encounter *fight)
{
    struct skirmish *skirmish = &fight->skirmish;
    skirmish->has_comers = false;
    FOR_EACH_ACTIVE (actor, fight) {
        if (actor->is_player || !is_engaged(actor) || !can_get_there(&actor->enemy.order))
            continue;
        skirmish->has_comers = true;
        if (!skirmish->is_won &&
            (actor->enemy.order.role != RM_ROLE_PURSUE || actor->skirmish == skirmish->number)) {
            stir(fight);
            draw_in_player(fight, actor->enemy.order.target);
        }
    }
    if (skirmish->under_way && !skirmish->has_comers && !skirmish->is_won)
        skirmish->is_won = skirmish_outcome(fight) == RM_VICTORY;
}

/* Whether some players took part, and all of them are down. */
static bool is_wipe(const rm_encounter *fight)
{
    bool any = false;
    FOR_EACH_ACTIVE (actor, fight) {
        if (!actor->is_player || !has_part_in_result(fight, actor))
            continue;
        if (is_standing(actor))
            return false;
        any = true;
    }
    return any;
}

/* A wipe ends it at once, since the game may raise the fallen sooner than calm would. One that is
 * won waits only for what lingers, and takes in no more enemies: they would be judged as if all had
 * come together, and the players would seem better than they are. */
bool is_skirmish_over(const rm_encounter *fight)
{
    const struct skirmish *skirmish = &fight->skirmish;
    return skirmish->under_way && (fight->duration_ms - skirmish->stirred_ms >= skirmish->calm_ms ||
                                   (skirmish->is_won && skirmish->has_comers) || is_wipe(fight));
}

rm_outcome skirmish_outcome(const rm_encounter *fight)
{
    if (is_wipe(fight))
        return RM_DEFEAT;
    for (size_t i = 0; i < fight->actor_count; i++) {
        const struct actor *actor = fight->actors[i];
        if (!actor->is_player && has_part_in_result(fight, actor) && is_standing(actor))
            return RM_UNSTATED;
    }
    return RM_VICTORY;
}

static void start_afresh(struct actor *actor, bool was_under_way)
{
    struct player *player = &actor->player;
    player->earlier_damage += player->damage_taken;
    player->damage_taken = 0;
    player->damage_aimed = player->grid_total = player->attack_total = player->tempo_total = 0;
    player->counted_ms = 0;
    player->has_difficulty &= !was_under_way;
    if (actor->placed)
        player->start_health = fmin(fmax((double)actor->health / player->traits.max_health, 0), 1);
    buffer_clear(&player->injuries.harms);
    player->injuries.suspect = player->injuries.fatal = 0;
}

void forget_skirmish(rm_encounter *fight)
{
    struct skirmish *skirmish = &fight->skirmish;
    FOR_EACH_ACTIVE (actor, fight)
        if (actor->is_player)
            start_afresh(actor, skirmish->under_way);
    if (!skirmish->under_way)
        return;
    skirmish->under_way = skirmish->is_won = false;
    skirmish->number++;
    for (size_t i = 0; i < skirmish->enemies.count; i++)
        skirmish->enemies.entries[i].value = 0;
    make_result_id(fight->client, fight->result_id);
}
