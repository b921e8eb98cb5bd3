/* What must hold after every frame, counted afresh. */
#include "engine/numbers.h"
#include "stage/game.h"

#define ROUNDING_M 0.001F

static bool belongs_to(struct game *game, uint32_t id, const struct hero *player)
{
    const struct hero *hero = game_hero(game, id);
    return hero && hero->owner == player;
}

/* What the game did by itself may pass any limit, so it is left out. */
static struct capacities load_of(struct game *game, const struct foe *foe,
                                 const struct hero *player)
{
    bool holds = foe->order.role == ROLE_ATTACK && belongs_to(game, foe->order.target, player);
    bool swings = foe->swing_ticket != 0 && !foe->swing_was_reported &&
                  belongs_to(game, foe->swing_target, player);
    if (foe->type->outside_budget || !(holds || swings))
        return (struct capacities){0};

    int attack = swings && foe->swing->lingers_ms == 0 ? foe->swing->weight : 0;
    if (holds && offered_attack(foe))
        attack = max_int(attack, offered_attack(foe)->weight);
    return (struct capacities){foe->type->grid_weight, attack};
}

static struct capacities load_on(struct game *game, const struct hero *player)
{
    struct capacities load = {0};
    FOR_EACH_FOE (foe, game) {
        load.grid += load_of(game, foe, player).grid;
        load.attack += load_of(game, foe, player).attack;
        require(game, foe->order.stop == 0);
    }
    for (const struct fire *fire = player->fires; fire < player->fires + MOST_FIRES; fire++)
        if (fire->scheduled && game->stage.now < fire->lingering.ends_ms)
            load.attack += (int)fire->lingering.weight;
    return load;
}

void audit_loads(struct game *game)
{
    struct capacities party = {0};
    FOR_EACH_HERO (hero, game) {
        if (!is_player(hero))
            continue;
        struct capacities load = load_on(game, hero);
        require(game, load.grid <= hero->order.capacity.grid);
        require(game, load.attack <= hero->order.capacity.attack);
        party.grid += load.grid;
        party.attack += load.attack;
    }
    struct capacities limit = game->stage.profile->party_capacity;
    require(game, limit.grid == 0 || party.grid <= limit.grid);
    require(game, limit.attack == 0 || party.attack <= limit.attack);
}

static bool has_ticket_on(const struct stage *stage, const struct enemy *enemy, target_index player)
{
    return enemy->ticket.claim != CLAIM_NONE && enemy->ticket.target != NOBODY &&
           stage->targets[enemy->ticket.target].owner == player;
}

static void audit_clock(const struct game *game, target_index player,
                        const struct skill_clock *clock)
{
    int tickets = 0;
    FOR_EACH_ENEMY (enemy, &game->stage)
        tickets += has_ticket_on(&game->stage, enemy, player) &&
                   original_of(enemy->type->attacks[enemy->ticket.attack]) == clock->skill;
    require(game, tickets == clock->ticket_out);
}

static void audit_player(const struct game *game, const struct target *player)
{
    target_index index = index_of(&game->stage, player);
    struct slot_set taken = {0};
    int followers = 0;
    int tickets_out = 0;
    FOR_EACH_ENEMY (enemy, &game->stage) {
        followers += enemy->given.target == index;
        tickets_out += has_ticket_on(&game->stage, enemy, index);
        if (enemy->given.target != index || enemy->given.slot == NO_SLOT)
            continue;
        uint64_t slot = UINT64_C(1) << enemy->given.slot % 64;
        require(game, (taken.bits[enemy->given.slot / 64] & slot) == 0);
        taken.bits[enemy->given.slot / 64] |= slot;
    }
    require(game, followers == player->followers);
    require(game, tickets_out == player->budget.tickets_out);
    require(game, memcmp(&taken, &player->slots.taken, sizeof taken) == 0);
    for (size_t i = 0; i < player->budget.clock_count; i++)
        audit_clock(game, index, &player->budget.clocks[i]);
}

static struct vec2 place_of(const struct stage *stage, const struct enemy *enemy)
{
    return vec2_add(stage->targets[enemy->given.target].body.position, enemy->sent.order.position);
}

static bool follows_slot(const struct enemy *enemy)
{
    const struct order *order = &enemy->sent.order;
    return order->slot != NO_SLOT && !order->stands && !order->has_post;
}

static void audit_spacing(const struct game *game, const struct enemy *enemy)
{
    const struct stage *stage = &game->stage;
    if (stage->due != DUE_SURVEY)
        return; /* slots drift with their targets until the next */
    for (const struct enemy *other = stage->enemies; other < enemy; other++) {
        float apart_m =
            max_float(stage->settings->spacing_m, enemy->stats.radius_m + other->stats.radius_m);
        require(game,
                !follows_slot(other) || !vec2_within(place_of(stage, enemy), place_of(stage, other),
                                                     apart_m - ROUNDING_M));
    }
}

/* It is for an attack that the enemy may use, and that is not too near to land. */
static void audit_ticket(const struct game *game, const struct enemy *enemy)
{
    const struct attack *attack = enemy->type->attacks[enemy->ticket.attack];
    const struct enemy *ally = stage_enemy(&game->stage, enemy->ticket.beneficiary);
    require(game, !set_has(enemy->reported.disabled, enemy->ticket.attack));
    require(game, suits_health(attack, enemy->body.health / enemy->stats.max_health));
    require(game, enemy->body.health > 0 && game->stage.now >= enemy->reported.stunned_until);
    if (attack->aims_at == AIM_FOE) {
        require(game, enemy->sent.order.role == ROLE_ATTACK);
        require(game, attack->min_reach_m == 0 || enemy->tracked.gap_m >= attack->min_reach_m);
    } else if (attack->aims_at == AIM_ALLY) {
        require(game, ally && ally != enemy && ally->body.health > 0);
        require(game, ally->body.health < ally->stats.max_health);
    } else {
        require(game, ally == enemy);
    }
}

static void audit_enemy(const struct game *game, const struct enemy *enemy)
{
    const struct stage *stage = &game->stage;
    const struct order *order = &enemy->sent.order;
    bool holds = order->role == ROLE_ATTACK;
    int ring = layout_ring_of(&stage->profile->layout, order->slot);

    require(game, holds == (enemy->right.claim == CLAIM_HELD));
    bool may_stay = holds && stage->settings->stay_in_reach;
    if (order->stands || order->has_post)
        require(game, ring == RING_NONE || (may_stay && ring < RING_BUFFER));
    else
        require(game, holds == (ring == RING_MELEE || ring == RING_RANGED));
    require(game, !order->has_post || stage->settings->prowl_ms > 0);
    require(game,
            order->stands || enemy->type->movement != MOBILITY_STATIC || order->role == ROLE_IDLE);
    if (order->ticket != 0)
        audit_ticket(game, enemy);
    require(game,
            !holds || (enemy->body.health > 0 && stage->now >= enemy->reported.stunned_until));
    require(game, order->target == 0 || stage_target(stage, order->target)->body.health > 0);
    require(game,
            order->role != ROLE_WAIT || order->slot != NO_SLOT || order->stands || order->has_post);
    if (follows_slot(enemy) && stage->settings->spacing_m > 0)
        audit_spacing(game, enemy);
}

void audit_stage(const struct game *game)
{
    FOR_EACH_TARGET (player, &game->stage)
        audit_player(game, player);
    FOR_EACH_ENEMY (enemy, &game->stage)
        audit_enemy(game, enemy);
}
