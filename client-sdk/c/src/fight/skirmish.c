#include "fight/skirmish.h"

#include <math.h>

#include "base/names.h"

/* A player this near to someone who is hurt has a part in it. */
#define NEAR_M 15

/* An enemy that has only pursued for this long is stuck, or left behind. */
#define LONGEST_PURSUIT_MS 30000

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

static bool has_enemies_left(const rm_encounter *fight)
{
    for (size_t i = 0; i < fight->actor_count; i++) {
        const struct actor *actor = fight->actors[i];
        if (!actor->is_player && has_part_in_result(fight, actor) && is_standing(actor))
            return true;
    }
    return false;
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

/* Calm costs a result nothing, so the players start afresh at each calm step too. */
static void forget_skirmish(rm_encounter *fight)
{
    struct skirmish *skirmish = &fight->skirmish;
    FOR_EACH_ACTIVE (actor, fight)
        if (actor->is_player)
            start_afresh(actor, skirmish->under_way);
    if (!skirmish->under_way)
        return;
    skirmish->under_way = skirmish->is_won = skirmish->is_lost = false;
    skirmish->number++;
    for (size_t i = 0; i < skirmish->enemies.count; i++)
        skirmish->enemies.entries[i].value = 0;
    make_result_id(fight->client, fight->result_id);
}

rm_status end_skirmish(rm_encounter *fight, rm_outcome undecided)
{
    struct skirmish *skirmish = &fight->skirmish;
    if (!skirmish->under_way)
        return RM_OK;
    skirmish->is_lost |= is_wipe(fight);
    rm_outcome outcome = has_enemies_left(fight) ? undecided : RM_VICTORY;
    if (skirmish->is_lost)
        outcome = RM_DEFEAT;
    rm_status status =
        outcome == RM_ABANDONED ? RM_OK : fight->client->fights->queue_skirmish(fight, outcome);
    if (status == RM_OK)
        forget_skirmish(fight);
    return status;
}

/* One that is won waits only for what lingers. More enemies would be judged as if all had come
 * together, and the players would seem better than they are. So they begin another. */
static void note_fighting(rm_encounter *fight, const struct actor *enemy)
{
    struct skirmish *skirmish = &fight->skirmish;
    if (skirmish->is_won && enemy->skirmish != skirmish->number)
        end_skirmish(fight, RM_UNSTATED);
    if (!skirmish->under_way)
        skirmish->began_ms = fight->duration_ms;
    skirmish->under_way = true;
    skirmish->fought_ms = fight->duration_ms;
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
    skirmish->is_won = false; /* if there was no room to end it */
    ++*count_of_kind(fight->client, &skirmish->enemies, &actor->enemy);
}

static bool stands_near(const struct actor *actor, struct spot spot)
{
    return actor->is_player && is_standing(actor) &&
           hypotf(actor->spot.x - spot.x, actor->spot.y - spot.y) <= NEAR_M;
}

static bool has_player_near(const rm_encounter *fight, struct spot spot)
{
    FOR_EACH_ACTIVE (actor, fight)
        if (stands_near(actor, spot))
            return true;
    return false;
}

static void draw_in_players_near(rm_encounter *fight, struct spot spot)
{
    FOR_EACH_ACTIVE (actor, fight)
        if (stands_near(actor, spot))
            draw_in_player(fight, actor->id);
}

void note_blow(rm_encounter *fight, struct actor *enemy, const struct actor *player)
{
    if (!fight->continuous || !stood_at_last_step(enemy) || !stood_at_last_step(player))
        return;
    note_fighting(fight, enemy);
    draw_in_player(fight, player->id);
    draw_in_enemy(fight, enemy);
    enemy->enemy.pursues_since_ms = fight->now_ms;
}

/* An idle enemy that is hurt far from everyone has fallen off a cliff, or the like. */
void note_lost_health(rm_encounter *fight, struct actor *actor)
{
    if (!fight->continuous)
        return;
    if (actor->is_player) {
        if (fight->skirmish.under_way && has_part_in_result(fight, actor))
            draw_in_players_near(fight, actor->spot);
    } else if (is_engaged(actor) || has_player_near(fight, actor->spot)) {
        note_fighting(fight, actor);
        draw_in_enemy(fight, actor);
        draw_in_players_near(fight, actor->spot);
        draw_in_player(fight, is_engaged(actor) ? actor->enemy.order.target : 0);
        actor->enemy.pursues_since_ms = fight->now_ms;
    }
}

/* A player who leaves gets the result only if it is already decided. The last to leave takes the
 * skirmish with them. */
static void note_leaver(rm_encounter *fight, const struct actor *leaver)
{
    bool is_last = true;
    FOR_EACH_ACTIVE (actor, fight)
        is_last &= actor == leaver || !actor->is_player || !has_part_in_result(fight, actor);
    if (has_part_in_result(fight, leaver) &&
        (is_last || is_wipe(fight) || !has_enemies_left(fight)))
        end_skirmish(fight, RM_ABANDONED);
}

/* A game may remove what is killed without ever reporting its health. An enemy that it clears away
 * in mid-chase took no part. */
void note_removal(rm_encounter *fight, struct actor *actor)
{
    if (!fight->continuous)
        return;
    if (actor->is_player)
        note_leaver(fight, actor);
    else if (has_lost_health(actor) ||
             (is_engaged(actor) && actor->enemy.order.role != RM_ROLE_PURSUE))
        note_lost_health(fight, actor);
}

static bool is_fighting(const rm_encounter *fight, const struct actor *actor)
{
    if (actor->is_player || !is_engaged(actor))
        return false;
    const rm_order *order = &actor->enemy.order;
    bool is_kept_out =
        order->reason == RM_REASON_UNREACHABLE || order->reason == RM_REASON_OTHER_LEVEL ||
        order->reason == RM_REASON_OUT_OF_REACH ||
        (order->reason == RM_REASON_NO_SIGHT && order->role == RM_ROLE_WAIT); /* a turret */
    return !is_kept_out && (order->role != RM_ROLE_PURSUE ||
                            fight->now_ms - actor->enemy.pursues_since_ms < LONGEST_PURSUIT_MS);
}

/* Returns whether any enemy is fighting. One that is still on its way ends a skirmish that is won,
 * but begins none. */
static bool note_roles(rm_encounter *fight)
{
    bool any = false;
    FOR_EACH_ACTIVE (actor, fight) {
        if (!is_fighting(fight, actor))
            continue;
        any = true;
        if (actor->enemy.order.role != RM_ROLE_PURSUE ||
            actor->skirmish == fight->skirmish.number) {
            note_fighting(fight, actor);
            draw_in_player(fight, actor->enemy.order.target);
        }
    }
    return any;
}

/* A wipe ends it at once, since the game may raise the fallen sooner than calm would. */
rm_status step_skirmish(rm_encounter *fight)
{
    struct skirmish *skirmish = &fight->skirmish;
    bool any_fights = note_roles(fight);
    if (!skirmish->under_way) {
        forget_skirmish(fight);
        return RM_OK;
    }
    if (!any_fights && !skirmish->is_won && fight->opened) /* with no orders, nobody can tell */
        skirmish->is_won = !has_enemies_left(fight);
    bool is_over = skirmish->is_lost || is_wipe(fight) || (skirmish->is_won && any_fights) ||
                   fight->duration_ms - skirmish->fought_ms >= skirmish->calm_ms;
    return is_over ? end_skirmish(fight, RM_UNSTATED) : RM_OK;
}
