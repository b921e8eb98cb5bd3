#include "engine/squad/clonalg.h"

#include <assert.h>

struct population {
    const struct battle *battle;
    double affinities[MAX_UNITS];
    struct move interactions[MAX_MOVES];
    struct ranking *clones;
};

/* How near a unit is to being no threat: 1/3 when fresh, and 1 once destroyed. */
static double affinity(const struct unit *unit, struct condition now)
{
    if (now.durability <= 0)
        return 1;
    return 1 / (1 + now.durability / unit->full.durability + now.energy / unit->full.energy);
}

static void presentation(struct population *population)
{
    const struct unit *units = population->battle->units;
    FOR_EACH_UNIT (i, population->battle->alive)
        population->affinities[i] = affinity(&units[i], units[i].now);
}

/* Adaptive: one clone for each way in which the antibody can interact. */
static void cloning(struct population *population)
{
    population->clones->count = battle_moves(population->battle, population->interactions);
}

/* A mutation changes no stat: it gives each clone its own method and target. An attack scores the
 * affinity that it adds to foes, and a recovery scores the affinity that it takes from allies. */
static void mutation(struct population *population)
{
    const struct battle *battle = population->battle;
    for (int i = 0; i < population->clones->count; i++) {
        struct move move = population->interactions[i];
        double gain = 0;
        FOR_EACH_UNIT (target, move.targets)
            gain +=
                affinity(&battle->units[target], battle_effect(battle, move, target, MEAN_LUCK)) -
                population->affinities[target];
        population->clones->choices[i] =
            (struct choice){move, is_attack(move.method) ? gain : -gain};
    }
}

/* The elite among the clones that attack; NULL if none does. */
static struct choice *selection(struct population *population)
{
    struct ranking *clones = population->clones;
    struct choice *elite = NULL;
    for (struct choice *clone = clones->choices; clone < clones->choices + clones->count; clone++)
        if (is_attack(clone->move.method) && (!elite || clone->score > elite->score))
            elite = clone;
    return elite;
}

/* The elite gives way to a clone that does more for its own population. */
static struct choice *self_regulation(struct population *population, struct choice *elite)
{
    struct ranking *clones = population->clones;
    for (struct choice *clone = clones->choices; clone < clones->choices + clones->count; clone++)
        if (!is_attack(clone->move.method) && (!elite || clone->score > elite->score))
            elite = clone;
    return elite;
}

/* The response lasts while both antibodies and antigens do. */
static bool termination(const struct battle *battle)
{
    return !battle_survivors(battle, 0) || !battle_survivors(battle, 1);
}

/* NULL once the battle is over. */
static struct choice *respond(const struct battle *battle, struct ranking *clones)
{
    struct population population;
    population.battle = battle;
    population.clones = clones;
    if (termination(battle))
        return NULL;
    presentation(&population);
    cloning(&population);
    mutation(&population);
    return self_regulation(&population, selection(&population));
}

struct move clonalg_choose(const struct battle *battle)
{
    struct ranking clones;
    const struct choice *chosen = respond(battle, &clones);
    assert(chosen);
    return chosen->move;
}

void clonalg_rank(const struct battle *battle, struct ranking *ranking)
{
    struct choice *chosen = respond(battle, ranking);
    assert(chosen);
    struct choice first = *chosen;
    *chosen = ranking->choices[0];
    ranking->choices[0] = first;
    sort_choices(ranking->choices, ranking->count);
}
