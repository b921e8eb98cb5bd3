#include "engine/squad/bots.h"

#include "engine/numbers.h"
#include "engine/squad/clonalg.h"
#include "engine/squad/lookahead.h"

/* The logits of difficulty from strength 0 to 1. An error here only changes how fast the bot's
 * strength settles, since results correct a player's skill until battles cost what is expected. */
#define LOGITS_SPANNED 4

const char *const bot_names[BOT_COUNT] = {
    [BOT_RANDOM] = "random",
    [BOT_CLONALG] = "clonalg",
    [BOT_LOOKAHEAD] = "lookahead",
};

static void rank_at_random(const struct battle *battle, struct random *random,
                           struct ranking *ranking)
{
    struct move moves[MAX_MOVES];
    ranking->count = battle_moves(battle, moves);
    for (int i = 0; i < ranking->count; i++)
        ranking->choices[i] = (struct choice){moves[i], random_between(random, 0, 1)};
    sort_choices(ranking->choices, ranking->count);
}

void bots_decide(const struct battle *battle, double strength, uint64_t seed,
                 struct decision *decision)
{
    /* With the turn and the mover mixed in, one seed serves a whole battle. */
    struct random random = {seed};
    random.state =
        random_bits(&random) + (uint64_t)battle->turn * MAX_UNITS + (uint64_t)battle->mover;

    int bot = (int)(strength * BOT_LOOKAHEAD + random_between(&random, 0, 1));
    decision->bot = (enum bot)min_int(bot, BOT_LOOKAHEAD);
    if (decision->bot == BOT_RANDOM)
        rank_at_random(battle, &random, &decision->ranking);
    else if (decision->bot == BOT_CLONALG)
        clonalg_rank(battle, &decision->ranking);
    else
        lookahead_rank(battle, &random, &decision->ranking);
}

double bots_pressure(double strength)
{
    return LOGITS_SPANNED * (strength - strength_of_bot(BOT_CLONALG));
}

double bots_strength_for(double skill)
{
    return clamp_double(strength_of_bot(BOT_CLONALG) + skill / LOGITS_SPANNED, 0, 1);
}
