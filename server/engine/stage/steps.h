/* The steps of an allocation, and what they share. For the stage's own files only. */
#pragma once

#include <string.h>

#include "engine/numbers.h"
#include "engine/stage/pass.h"

/* alerts.c */
void prepare_alert(struct stage *stage, struct enemy *enemy, target_index target);
void raise_alert(struct stage *stage, struct enemy *caller);
void raise_alerts(struct stage *stage);

/* engagement.c: who is in the fight */
void track_enemies(struct stage *stage);
void leave_fight(struct stage *stage, struct enemy *enemy, enum reason reason);
void give_up(struct stage *stage, struct enemy *enemy, enum reason reason);
float gap_between(const struct enemy *enemy, const struct target *target);
bool is_leashed(const struct stage *stage, const struct enemy *enemy, const struct target *target);
bool is_on_other_level(const struct stage *stage, const struct enemy *enemy);

/* roster.c. Gives the enemy its type's stats, and a cooldown for each of its attacks. */
void resolve_type(struct stage *stage, struct enemy *enemy, const struct enemy_type *type);

/* targets.c */
target_index choose_target(const struct stage *stage, const struct enemy *enemy);
void set_target(struct stage *stage, struct enemy *enemy, target_index target);

/* dda.c */
void adjust_capacities(struct stage *stage);

/* claims.c: rights, tickets and swings, and what they weigh */
void list_attackers(struct stage *stage);
void settle_hand_overs(struct stage *stage);
void count_loads(struct stage *stage);
void give_right(struct stage *stage, struct enemy *enemy);
void recall_right(struct stage *stage, struct enemy *enemy);
void recall_ticket(struct stage *stage, struct enemy *enemy);
void drop_right(struct stage *stage, struct enemy *enemy);
void drop_ticket(struct stage *stage, struct enemy *enemy);
void keep_swing(struct enemy *enemy, struct swing swing);
void record_swing(struct stage *stage, struct enemy *enemy, struct swing swing,
                  int global_cooldown_ms);
void let_swing_linger(struct stage *stage, const struct enemy *enemy);
void stop_swing(struct enemy *enemy);
int counted_attack_weight(const struct stage *stage, const struct enemy *enemy,
                          const struct budget *budget);

/* rotation.c: when a right ends */
void release_lapsed_rights(struct stage *stage);
void reopen_rights(struct stage *stage);

/* line.c: when a right begins */
void rank_requests(struct stage *stage);
void grant_rights(struct stage *stage);
void make_wait(struct stage *stage, struct enemy *enemy, enum reason reason);

/* stance.c */
void watch_motion(const struct stage *stage, struct enemy *enemy);
void weigh_attacks(struct stage *stage, struct enemy *enemy);
void take_stance(struct stage *stage, struct enemy *enemy, struct pass *pass);
bool has_attack_for_gap(const struct stage *stage, const struct enemy *enemy, float gap_m);
bool has_room_to_stand(struct stage *stage, const struct enemy *enemy);
bool is_comfortable(const struct enemy *enemy, float gap_m);
float slot_distance(const struct stage *stage, const struct enemy *enemy, int ring);

/* slots.c */
int find_slot(struct stage *stage, const struct enemy *enemy, int ring, float within_m);
bool treads_on_ally(struct stage *stage, const struct enemy *enemy, struct vec2 position);
struct vec2 position_at(const struct stage *stage, const struct enemy *enemy, int slot);
bool nudge_slot(struct stage *stage, struct enemy *enemy);
bool slot_is_clear(struct stage *stage, const struct enemy *enemy);
bool slot_fits_map(const struct stage *stage, const struct enemy *enemy);
void take_slot(struct stage *stage, struct enemy *enemy, int slot);
void leave_slot(struct stage *stage, struct enemy *enemy);
void block_slot(struct stage *stage, struct enemy *enemy, int slot);
void forget_blocked_slots(const struct stage *stage, struct target *target);

/* seating.c */
void assign_slots(struct stage *stage);
void seat_the_unseated(struct stage *stage);

/* budget.c. A clock is NULL when out of memory, or while too many other skills are cooling down. */
struct skill_clock *skill_clock(const struct stage *stage, struct budget *budget,
                                const struct attack *skill);
void add_lingering(struct budget *budget, struct lingering added);
void end_lingering(const struct stage *stage, struct budget *budget);

/* thresholds.c */
bool is_starved(const struct stage *stage, const struct enemy *enemy);
void set_thresholds(struct stage *stage, struct budget *budget);
bool is_within_threshold(const struct stage *stage, const struct enemy *enemy, int attack);
int count_casters(struct stage *stage, const struct budget *budget, const struct attack *skill);

/* offers.c */
enum {
    NO_ATTACK = -1,
    LOOK_AHEAD_MS = 1000, /* a choice by distance is made no earlier than this before it is due */
};
struct offer {
    int attack; /* or NO_ATTACK */
    attack_set rivals;
    game_ms ready_at;   /* as far as the enemy and the skill go */
    game_ms not_before; /* with the player's warning, and the gap between attacks */
};
struct offer best_offer(const struct stage *stage, const struct enemy *enemy);
bool is_still_best(const struct stage *stage, const struct enemy *enemy);
bool could_attack_by(const struct stage *stage, const struct enemy *enemy, game_ms time);

bool is_scarce(const struct stage *stage, const struct attack *attack);
game_ms gap_ends_at(const struct stage *stage, const struct budget *budget);
void drop_needless_support(struct stage *stage);

/* How much a ticket for this attack would add to what the enemy is counted for already. */
int added_weight(const struct stage *stage, const struct enemy *enemy, int attack);

/* tempo.c. What a slow tempo adds to a wait, and until when it keeps a holder from an attack. */
game_ms tempo_delay(const struct budget *budget, int wait_ms);
game_ms slowed_until(const struct stage *stage, const struct enemy *enemy, int index);
int hastened_cooldown_ms(const struct budget *budget, const struct attack *skill, int casters);

/* attacks.c */
void select_attacks(struct stage *stage);

/* orders.c */
void write_orders(struct stage *stage);

static inline struct enemy *in_line_at(const struct stage *stage, size_t rank)
{
    return &stage->enemies[stage->line[rank]];
}

static inline struct target *target_of(const struct stage *stage, const struct enemy *enemy)
{
    return &stage->targets[enemy->given.target];
}

#define UNSEEN_SPEED_MPS 4.0F /* until it has been seen to move */

static inline float speed_of(const struct enemy *enemy)
{
    if (enemy->type->speed_mps > 0)
        return enemy->type->speed_mps;
    return enemy->stance.motion.speed_mps > 0 ? enemy->stance.motion.speed_mps : UNSEEN_SPEED_MPS;
}

static inline bool is_slowed(const struct budget *budget)
{
    return budget->tempo > 0 && budget->tempo < 1;
}

static inline bool wins_tie(const struct enemy *a, const struct enemy *b)
{
    if (a->tracked.gap_m != b->tracked.gap_m)
        return a->tracked.gap_m < b->tracked.gap_m;
    if (a->given.waiting_since != b->given.waiting_since)
        return a->given.waiting_since < b->given.waiting_since;
    return a->id < b->id;
}

static inline int ring_of(const struct stage *stage, int slot)
{
    return layout_ring_of(&stage->profile->layout, slot);
}

typedef bool precedence(const struct stage *stage, const struct enemy *a, const struct enemy *b);

/* Sorts enemies' indexes. It inserts, since an order barely changes from one frame to the next. */
static inline void sort_indexes(const struct stage *stage, uint16_t *indexes, size_t count,
                                precedence *goes_before)
{
    for (size_t i = 1; i < count; i++) {
        uint16_t index = indexes[i];
        if (!goes_before(stage, &stage->enemies[index], &stage->enemies[indexes[i - 1]]))
            continue;
        size_t at = 0;
        for (size_t end = i - 1; at < end;) {
            size_t probe = (at + end) / 2;
            if (goes_before(stage, &stage->enemies[index], &stage->enemies[indexes[probe]]))
                end = probe;
            else
                at = probe + 1;
        }
        memmove(&indexes[at + 1], &indexes[at], (i - at) * sizeof *indexes);
        indexes[at] = index;
    }
}

/* When it last used a ticket on a foe, or let one go by. */
static inline game_ms last_chance(const struct enemy *enemy)
{
    return later_of(enemy->swung_at_foe_at, enemy->right.let_ticket_expire_at);
}

static inline bool is_swinging_at_foe(const struct enemy *enemy)
{
    return is_swinging(enemy) && enemy->type->attacks[enemy->swing.attack]->aims_at == AIM_FOE;
}

static inline bool has_swung_this_turn(const struct enemy *enemy)
{
    return enemy->swung_at_foe_at >= enemy->right.granted_at;
}

static inline bool holds_right_in(const struct stage *stage, const struct enemy *enemy,
                                  const struct budget *budget)
{
    return holds_right(enemy) && budget_of(stage, enemy->given.target) == budget;
}

/* Whose budget the enemy draws on, as an index for tallies by player. */
static inline target_index payer_of(const struct stage *stage, const struct enemy *enemy)
{
    return target_of(stage, enemy)->owner;
}

/* It falls as the enemy walks in to its reach, or backs out to its minimum. */
static inline float way_to_go(const struct enemy *enemy)
{
    float nearest_m = enemy->stance.nearest_m;
    float gap_m = enemy->tracked.gap_m;
    return nearest_m > 0 && gap_m < nearest_m ? 2 * nearest_m - gap_m : gap_m;
}

static inline bool is_in_force(const struct stage *stage, struct timed_target timed_target,
                               target_index target)
{
    return timed_target.target == target && stage->now < timed_target.until;
}

static inline bool is_missile(const struct stage *stage, const struct attack *attack)
{
    return attack->reach_m > stage->profile->radii.melee_m;
}

/* Of its latest swing, and the rest after it. */
static inline game_ms recovery_ends_at(const struct enemy *enemy)
{
    return enemy->swing.started_at + enemy->type->attacks[enemy->swing.attack]->duration_ms +
           enemy->type->recovery_ms;
}

static inline bool has_global_cooldown(const struct stage *stage, const struct attack *attack)
{
    return stage->settings->varies_attacks && is_skill(attack);
}

/* The Belgian AI paper's Equation 3: n T + P + m, where n holders could use the skill. */
static inline int global_cooldown_ms(const struct attack *skill, int casters)
{
    return max_int(casters, 1) * skill->duration_ms + skill->power_ms + skill->margin_ms;
}

static inline int attack_weight(const struct enemy *enemy, int attack)
{
    return enemy->stats.outside_budget ? 0 : enemy->type->attacks[attack]->weight;
}

static inline int attack_ring(const struct enemy *enemy)
{
    return enemy->stats.melee ? RING_MELEE : RING_RANGED;
}
