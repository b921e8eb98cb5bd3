/* The rules of a two-row battle: who may do what to whom, and what comes of it. */
#pragma once

#include "engine/random.h"
#include "engine/squad/unit_type.h"

enum {
    MAX_UNITS = 2 * PLACES,
    MAX_MOVES = MAX_METHODS * PLACES,
};

/* A recovery is multiplied by a draw between these. */
#define LEAST_LUCK 1.1
#define MOST_LUCK 1.25
#define MEAN_LUCK ((LEAST_LUCK + MOST_LUCK) / 2)

/* A bit for each index into a battle's units. */
typedef unsigned unit_set;

#define FOR_EACH_UNIT(index, set)                                                 \
    for (int index##_left = (int)(set), index = 0;                                \
         index##_left && ((index = __builtin_ctz((unsigned)index##_left)), true); \
         index##_left &= index##_left - 1)

struct condition {
    double durability; /* 0 once destroyed */
    double energy;     /* above 0 */
};

struct unit {
    uint32_t id;
    int side; /* 0 or 1 */
    int place;
    const struct unit_type *type;
    struct stats full;
    struct condition now;
};

/* Start with only `rules` set, and enlist the units. A battle may be copied by assignment. */
struct battle {
    const struct squad_rules *rules;
    struct unit units[MAX_UNITS]; /* in the order of their turns */
    int count;
    int mover;
    int turn; /* how many actions have been taken */
    unit_set alive, sides[2], front, back;
};

struct move {
    const struct method *method;
    unit_set targets;
};

/* The first two values equal the winning side's number. */
enum verdict {
    FIRST_SIDE_WINS,
    SECOND_SIDE_WINS,
    DRAW,
    UNDECIDED,
};

/* An unhurt unit, with its faction's and its level's bonuses. */
struct unit unit_from(const struct squad_rules *rules, const struct recruit *recruit);

/* 0 if no more than a rounding error would be left. */
double durability_after(const struct unit *unit, double damage);

/* The unit that already fills a place which `newcomer` needs, or NULL. */
const struct unit *battle_occupant(const struct battle *battle, const struct unit *newcomer);

/* The unit's places must be free. Faster units move first, and equals in the order enlisted. */
void battle_enlist(struct battle *battle, const struct unit *unit);

enum verdict battle_verdict(const struct battle *battle);

/* What each unit of the winning side, fallen or not, has earned. */
double battle_experience(const struct battle *battle, int winner);

static inline unit_set battle_survivors(const struct battle *battle, int side)
{
    return battle->alive & battle->sides[side];
}

static inline int count_units(unit_set set)
{
    int count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

/* The functions below need an undecided battle. */

/* Every legal move of the mover. There is at least one, since no unit may pass. */
int battle_moves(const struct battle *battle, struct move moves[MAX_MOVES]);

/* How the move would leave one of its targets. */
struct condition battle_effect(const struct battle *battle, struct move move, int target,
                               double luck);

/* Makes the move, and gives the turn to the next unit that stands. */
void battle_play(struct battle *battle, struct move move, double luck);

static inline double draw_luck(struct random *random)
{
    return random_between(random, LEAST_LUCK, MOST_LUCK);
}
