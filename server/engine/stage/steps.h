/* The steps of an allocation, and what they share. For the stage's own files only. */
#pragma once

#include "engine/numbers.h"
#include "engine/stage/stage.h"

/* engagement.c: who is in the fight */
void track_enemies(struct stage *stage);
void leave_fight(struct stage *stage, struct enemy *enemy, enum reason reason);
void give_up(struct stage *stage, struct enemy *enemy, enum reason reason);
bool is_leashed(const struct stage *stage, const struct enemy *enemy, const struct player *player);

/* roster.c. Gives the index of the first. */
uint16_t add_cooldowns(struct stage *stage, const struct enemy_type *type);

/* targets.c */
player_index choose_target(const struct stage *stage, const struct enemy *enemy);
void set_target(struct stage *stage, struct enemy *enemy, player_index target);

/* dda.c */
void adjust_capacities(struct stage *stage);

/* claims.c: rights, tickets and swings, and what they weigh */
void settle_hand_overs(struct stage *stage);
void count_loads(struct stage *stage);
void give_right(struct stage *stage, struct enemy *enemy);
void recall_right(struct stage *stage, struct enemy *enemy);
void recall_ticket(struct stage *stage, struct enemy *enemy);
void drop_right(struct stage *stage, struct enemy *enemy);
void drop_ticket(struct stage *stage, struct enemy *enemy);
void stop_swing(struct enemy *enemy);
int counted_attack_weight(const struct stage *stage, const struct enemy *enemy,
                          player_index player);

/* rotation.c: when a right ends */
void release_lapsed_rights(struct stage *stage);
void reopen_rights(struct stage *stage);

/* line.c: when a right begins */
void rank_requests(struct stage *stage);
void grant_rights(struct stage *stage);

/* position_map.c: only for a policy that spaces places */
struct place_query {
    const struct enemy *enemy; /* who would stand there */
    struct vec2 place;
    int ring;
    /* NULL if every overlap counts. */
    bool (*counts)(const struct stage *stage, const struct place_query *query,
                   const struct enemy *seated);
};
void map_places(struct stage *stage);
void pin_place(struct stage *stage, struct enemy *enemy);
struct enemy *find_overlap(const struct stage *stage, const struct place_query *query);

/* slots.c */
int find_slot(const struct stage *stage, const struct enemy *enemy, int ring);
void take_slot(struct stage *stage, struct enemy *enemy, int slot);
void leave_slot(struct stage *stage, struct enemy *enemy);
void block_slot(struct stage *stage, struct enemy *enemy, int slot);
void seat_enemies(struct stage *stage);

/* attacks.c */
void select_attacks(struct stage *stage);
struct skill_clock *skill_clock(struct player *player, const struct attack *skill);

/* orders.c */
void write_orders(struct stage *stage);

static inline struct enemy *in_line_at(const struct stage *stage, size_t place)
{
    return &stage->enemies[stage->line[place]];
}

static inline struct player *target_of(const struct stage *stage, const struct enemy *enemy)
{
    return &stage->players[enemy->target];
}

static inline struct vec2 place_of(const struct stage *stage, const struct enemy *enemy)
{
    return vec2_add(target_of(stage, enemy)->body.position, enemy->offset);
}

/* By the index of the attack in the enemy's type. */
static inline game_ms *cooldowns_of(const struct stage *stage, const struct enemy *enemy)
{
    return &stage->cooldowns[enemy->first_cooldown];
}

static inline bool is_down(const struct body *body)
{
    return body->health <= 0;
}

static inline bool holds_right(const struct enemy *enemy)
{
    return enemy->right.claim == CLAIM_HELD;
}

static inline bool is_swinging(const struct enemy *enemy)
{
    return enemy->swing.ticket != 0;
}

static inline bool has_swung_this_turn(const struct enemy *enemy)
{
    return enemy->swing.started_at >= enemy->right.granted_at;
}

static inline bool in_reach(const struct enemy *enemy)
{
    return enemy->gap_m <= enemy->type->shortest_reach_m;
}

static inline bool feels_threat(const struct stage *stage, const struct enemy *enemy)
{
    return stage->now - enemy->threat.hurt_at < stage->settings->threat_ms;
}

static inline bool is_in_force(const struct stage *stage, struct timed_target timed_target,
                               player_index player)
{
    return timed_target.player == player && stage->now < timed_target.until;
}

static inline bool has_global_cooldown(const struct stage *stage, const struct attack *attack)
{
    return stage->settings->varies_attacks && is_skill(attack);
}

static inline int attack_weight(const struct enemy *enemy, int attack)
{
    return enemy->type->outside_budget ? 0 : enemy->type->attacks[attack]->weight;
}

static inline int attack_ring(const struct enemy *enemy)
{
    return enemy->type->attack_class == CLASS_MELEE ? RING_MELEE : RING_RANGED;
}

static inline bool slot_set_has(const struct slot_set *set, int slot)
{
    return set->bits[slot / 64] >> (slot % 64) & 1;
}
