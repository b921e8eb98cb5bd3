#include "engine/squad/lookahead.h"

#include "engine/numbers.h"
#include "engine/squad/clonalg.h"

/* Long enough to finish most battles. */
#define LONGEST_PLAYOUT 80

/* Playouts stray from Clonalg this often, so that no plan hangs on foreseeing the foe. */
#define STRAY_CHANCE 0.05

/* How much of a score is for the win itself; the rest is for its margin. */
#define WORTH_OF_WINNING 0.25

struct search {
    const struct battle *battle;
    int horizon;
    int steps;
};

static double share_standing(const struct battle *battle, int side)
{
    double left = 0;
    double full = 0;
    FOR_EACH_UNIT (i, battle->sides[side]) {
        left += battle->units[i].now.durability;
        full += battle->units[i].full.durability;
    }
    return left / full;
}

static double worth_for(const struct battle *battle, int side)
{
    int won = !battle_survivors(battle, !side) - !battle_survivors(battle, side);
    double margin = share_standing(battle, side) - share_standing(battle, !side);
    return WORTH_OF_WINNING * won + (1 - WORTH_OF_WINNING) * margin;
}

static struct move likely_move(const struct battle *battle, struct random *random)
{
    struct move moves[MAX_MOVES];
    if (random_between(random, 0, 1) >= STRAY_CHANCE)
        return clonalg_choose(battle);
    return moves[random_below(random, (uint32_t)battle_moves(battle, moves))];
}

static double play_out(struct search *search, struct move first, struct random random)
{
    struct battle battle = *search->battle;
    int side = battle.units[battle.mover].side;
    int start = battle.turn;
    battle_play(&battle, first, draw_luck(&random));
    while (battle.turn - start < search->horizon && battle_verdict(&battle) == UNDECIDED) {
        struct move move = likely_move(&battle, &random);
        battle_play(&battle, move, draw_luck(&random));
    }
    search->steps += battle.turn - start;
    /* An immediate win scores highest, or the bot would heal first to widen its margin. */
    bool wins_at_once = battle.turn == start + 1 && !battle_survivors(&battle, !side);
    return wins_at_once ? 1 : worth_for(&battle, side);
}

/* Rival moves get the same random draws, so that their scores differ only by the move. */
static void play_round(struct search *search, struct choice *rivals, int count, int round,
                       struct random luck)
{
    for (struct choice *rival = rivals; rival < rivals + count; rival++)
        rival->score += (play_out(search, rival->move, luck) - rival->score) / round;
    sort_choices(rivals, count);
}

static int heats_for(int rivals)
{
    int heats = 1;
    for (; rivals > 2; rivals = (rivals + 1) / 2)
        heats++;
    return heats;
}

/* A move that dropped out early has a rougher score, so cap it at those of the moves above it. */
static void level_scores(struct ranking *ranking)
{
    for (int i = 1; i < ranking->count; i++)
        ranking->choices[i].score =
            clamp_double(ranking->choices[i].score, -1, ranking->choices[i - 1].score);
}

/* Successive halving: each heat has an equal part of the steps left, and drops the worse half. */
int lookahead_rank(const struct battle *battle, struct random *random, struct ranking *ranking)
{
    clonalg_rank(battle, ranking);
    int budget = battle->rules->lookahead_steps;
    int rivals = ranking->count;
    struct search search = {battle, min_int(LONGEST_PLAYOUT, budget / (2 * rivals)), 0};

    int heat_ends = budget / heats_for(rivals);
    for (int round = 1; search.steps + rivals * search.horizon <= budget; round++) {
        play_round(&search, ranking->choices, rivals, round, (struct random){random_bits(random)});
        if (rivals == 1)
            break;
        if (search.steps >= heat_ends && rivals > 2) {
            rivals = (rivals + 1) / 2;
            heat_ends = search.steps + (budget - search.steps) / heats_for(rivals);
        }
    }
    level_scores(ranking);
    return search.steps;
}
