/* When a right begins: the order in which requests are heard, and the answer to each. */
#include "engine/stage/lively.h"

#define MAKES_ROOM_FOR_MS 2000
#define BEFORE_ALL_OTHERS (4 * LONG_AGO)

/* Capacity kept for those ahead in line, during one pass. */
struct reservations {
    int on_target[MAX_TARGETS];
    int on_party;
    int16_t waiters[MAX_TARGETS];

    /* Someone found no slot: by target, and by whether it is melee. */
    bool wants_room[MAX_TARGETS][2];
};

/* The Belgian AI paper's Table 1: higher goes first. */
static int grid_priority(const struct enemy *enemy)
{
    if (!in_reach(enemy))
        return 1;
    return enemy->stats.melee ? 3 : 2;
}

static game_ms seniority(const struct stage *stage, const struct enemy *enemy)
{
    if (holds_right(enemy))
        return enemy->right.granted_at;
    return enemy->given.waiting_since -
           (enemy->tracked.in_view ? stage->settings->head_start_ms : 0);
}

/* Equals keep their places, or each step that they took would change everyone's order. */
static int last_place_in_line(const struct enemy *enemy)
{
    return enemy->given.in_line > 0 ? enemy->given.in_line : MAX_ENEMIES + 1;
}

static inline bool goes_before(const struct stage *stage, const struct enemy *a,
                               const struct enemy *b)
{
    if (a->given.rank != b->given.rank)
        return a->given.rank < b->given.rank;
    if (a->given.in_line != b->given.in_line && has_lively_steps(stage))
        return last_place_in_line(a) < last_place_in_line(b);
    if (grid_priority(a) != grid_priority(b))
        return grid_priority(a) > grid_priority(b);
    return wins_tie(a, b);
}

void rank_requests(struct stage *stage)
{
    bool is_lively = has_lively_steps(stage);
    FOR_EACH_ENEMY (enemy, stage)
        enemy->given.rank = (stage->settings->deals_again ? 0 : seniority(stage, enemy)) +
                            (is_lively && goes_out_of_turn(stage, enemy) ? BEFORE_ALL_OTHERS : 0);
    sort_indexes(stage, stage->line, stage->enemy_count, goes_before);
}

/* Case A of the Belgian AI paper's Table 2: an enemy that is already close may overload the grid.
 */
static int grid_limit(const struct stage *stage, const struct enemy *enemy)
{
    int overload = enemy->tracked.area <= AREA_RANGED ? stage->settings->overload : 0;
    return budget_of(stage, enemy->given.target)->capacity.grid + overload;
}

static bool is_too_heavy(const struct stage *stage, const struct enemy *enemy)
{
    int party_limit = stage->profile->party_capacity.grid;
    return enemy->stats.grid_weight > grid_limit(stage, enemy) ||
           (party_limit > 0 && enemy->stats.grid_weight > party_limit);
}

/* REASON_GRANTED if capacity allows it a right. */
static enum reason weigh_request(const struct stage *stage, const struct enemy *enemy,
                                 const struct reservations *reserved)
{
    const struct budget *budget = budget_of(stage, enemy->given.target);
    int party_limit = stage->profile->party_capacity.grid;
    int max_attackers = stage->settings->max_attackers;
    int weight = enemy->stats.grid_weight;

    if (enemy->stats.outside_budget)
        return REASON_GRANTED;
    if (max_attackers > 0 && budget->attackers >= max_attackers)
        return REASON_ATTACKERS_FULL;
    if (budget->load.grid + weight > grid_limit(stage, enemy))
        return REASON_GRID_FULL;
    if (budget->load.grid + reserved->on_target[payer_of(stage, enemy)] + weight >
        grid_limit(stage, enemy))
        return REASON_BEHIND_IN_LINE;
    if (party_limit > 0 && stage->party_load.grid + reserved->on_party + weight > party_limit)
        return REASON_PARTY_FULL;
    return REASON_GRANTED;
}

void make_wait(struct stage *stage, struct enemy *enemy, enum reason reason)
{
    recall_right(stage, enemy);
    enemy->given.role = ROLE_WAIT;
    enemy->given.reason = reason;
}

/* Without a reservation, lighter enemies would slip in ahead of a heavy one for ever. */
static void keep_in_line(struct stage *stage, struct enemy *enemy, enum reason reason,
                         struct reservations *reserved)
{
    make_wait(stage, enemy, reason);
    enemy->given.in_line = ++reserved->waiters[payer_of(stage, enemy)];
    if (!stage->settings->holds_back)
        return;
    reserved->on_target[payer_of(stage, enemy)] += enemy->stats.grid_weight;
    if (reason == REASON_PARTY_FULL)
        reserved->on_party += enemy->stats.grid_weight;
}

/* A slot is free as soon as it is left, but a body takes a moment to be sent away. Or else it would
 * get its right straight back, while keeping the waiters from any slot. */
static bool must_make_room(const struct stage *stage, const struct enemy *enemy,
                           const struct reservations *reserved)
{
    return reserved->wants_room[enemy->given.target][enemy->stats.melee] && !enemy->stance.stands &&
           can_prowl(stage, enemy) && stage->now - enemy->given.waiting_since < MAKES_ROOM_FOR_MS &&
           enemy->swung_at_foe_at != LONG_AGO && !goes_out_of_turn(stage, enemy);
}

/* The Belgian AI paper's Algorithm 3. */
static void hear_request(struct stage *stage, size_t rank, struct reservations *reserved,
                         struct pass *pass)
{
    struct enemy *enemy = in_line_at(stage, rank);
    enum reason reason = weigh_request(stage, enemy, reserved);
    if (reason != REASON_GRANTED) {
        keep_in_line(stage, enemy, reason, reserved);
        return;
    }
    bool stands = enemy->stance.stands;
    bool looks = !stands && !must_make_room(stage, enemy, reserved) && pass_admits(pass, rank);
    int slot = looks ? find_slot(stage, enemy, attack_ring(enemy), INFINITY) : NO_SLOT;
    if (slot == NO_SLOT && !stands && !(looks && could_stay(stage, enemy))) {
        /* The enemy lacks a slot and not capacity, so it reserves none. */
        make_wait(stage, enemy, REASON_RING_FULL);
        reserved->wants_room[enemy->given.target][enemy->stats.melee] |= !enemy->bearing.shut_out;
        enemy->given.in_line = ++reserved->waiters[payer_of(stage, enemy)];
        return;
    }
    give_right(stage, enemy);
    if (slot != NO_SLOT)
        take_slot(stage, enemy, slot);
    else if (!stands)
        stay(stage, enemy);
    const struct budget *budget = budget_of(stage, enemy->given.target);
    bool overloads = enemy->stats.grid_weight > 0 && budget->load.grid > budget->capacity.grid;
    enemy->given.role = ROLE_ATTACK;
    enemy->given.reason = overloads ? REASON_OVERLOAD : REASON_GRANTED;
}

void grant_rights(struct stage *stage)
{
    struct reservations reserved = {0};
    struct pass pass = begin_pass(stage, PASS_RIGHTS, 2 * WORK_PER_PASS);
    count_loads(stage);
    for (size_t i = 0; i < stage->enemy_count; i++) {
        struct enemy *enemy = in_line_at(stage, i);
        enemy->given.in_line = 0;
        if (!enemy->tracked.wants_right)
            recall_right(stage, enemy);
        else if (enemy->right.claim == CLAIM_RECALLED)
            make_wait(stage, enemy, REASON_HANDING_OVER);
        else if (holds_right(enemy))
            continue;
        else if (is_too_heavy(stage, enemy))
            make_wait(stage, enemy, REASON_TOO_HEAVY);
        else
            hear_request(stage, i, &reserved, &pass);
    }
}
