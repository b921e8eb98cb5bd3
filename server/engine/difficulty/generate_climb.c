/* The ways to search among the groups that one cast can make. */
#include "engine/difficulty/generator.h"

/* Passing over this many of a cast takes about as long as trying a group. */
#define PASSED_OVER_PER_GROUP 64

void set_cast(struct generator *generator, struct cast cast)
{
    generator->cast = cast;
    generator->room = generator->fixed = generator->current.size;
    for (size_t i = 0; i < cast.count; i++) {
        const struct candidate *member = &generator->candidates[cast.members[i]];
        generator->room += (size_t)(member->cap - member->count);
    }
    if (generator->room > generator->request->most)
        generator->room = generator->request->most;
}

static size_t draw(struct generator *generator, size_t least, size_t bound)
{
    return least + random_below(&generator->random, (uint32_t)(bound - least));
}

static double strength_of(const struct generator *generator, size_t candidate)
{
    return candidate_strength(&generator->candidates[candidate], generator->current.level);
}

/* In a small cast it goes by rarity, so that a rare type is also few in its group. A large one is a
 * last resort, and not worth a pass for each step. */
static size_t draw_newcomer(struct generator *generator)
{
    const struct cast cast = generator->cast;
    if (cast.count > MAX_TEMPLATE_PARTS)
        return cast.members[draw(generator, 0, cast.count)];
    size_t drawn = cast.members[0];
    double sum = 0;
    for (size_t i = 0; i < cast.count; i++) {
        if (!lineup_may_add(generator, cast.members[i]))
            continue;
        double odds = 1 / rarity_of(generator->candidates[cast.members[i]].type);
        sum += odds;
        if (random_between(&generator->random, 0, sum) < odds)
            drawn = cast.members[i];
    }
    return drawn;
}

/* Adds a random enemy. The encounter-generation paper has no limit on a group's size; at our limit,
 * the new enemy replaces a weaker one. */
static void strengthen(struct generator *generator)
{
    const struct lineup *current = &generator->current;
    size_t newcomer = draw_newcomer(generator);
    if (!lineup_may_add(generator, newcomer))
        return;
    if (current->size == generator->room) {
        size_t at = draw(generator, generator->fixed, current->size);
        if (strength_of(generator, newcomer) <= strength_of(generator, current->picks[at]))
            return;
        lineup_remove(generator, at);
    }
    lineup_add(generator, newcomer);
}

/* The encounter-generation paper's Figure 3, with its swapped branches put right. */
void climb(struct generator *generator, size_t steps, size_t most_overshoots)
{
    const struct lineup *current = &generator->current;
    for (size_t overshoots = 0; steps > 0 && overshoots < most_overshoots; steps--) {
        bool is_too_hard = lineup_consider(generator);
        if (generator_is_done(generator) || generator->fixed == generator->room)
            return;
        overshoots += is_too_hard;
        if (is_too_hard && current->size > generator->fixed)
            lineup_remove(generator, draw(generator, generator->fixed, current->size));
        else
            strengthen(generator);
    }
}

/* Considers the current group plus one enemy, of each of the cast in turn. */
static void try_additions(struct generator *generator)
{
    lineup_consider(generator);
    for (size_t i = 0; i < generator->cast.count && generator->current.size < generator->room;
         i++) {
        if (!lineup_may_add(generator, generator->cast.members[i]))
            continue;
        lineup_add(generator, generator->cast.members[i]);
        lineup_consider(generator);
        lineup_remove(generator, generator->current.size - 1);
    }
}

void try_weakest(struct generator *generator)
{
    lineup_cut_to(generator, generator->fixed);
    try_additions(generator);
}

/* False if nobody may be added. */
static bool find_strongest(const struct generator *generator, size_t *found)
{
    double most = 0;
    for (size_t i = 0; i < generator->cast.count; i++) {
        size_t member = generator->cast.members[i];
        if (lineup_may_add(generator, member) && strength_of(generator, member) > most) {
            most = strength_of(generator, member);
            *found = member;
        }
    }
    return most > 0;
}

/* Its last enemy is varied, in case the very strongest group is a repeat. */
void try_strongest(struct generator *generator)
{
    const struct lineup *current = &generator->current;
    lineup_cut_to(generator, generator->fixed);
    size_t strongest = 0;
    while (current->size + 1 < generator->room && find_strongest(generator, &strongest))
        while (current->size + 1 < generator->room && lineup_may_add(generator, strongest))
            lineup_add(generator, strongest);
    try_additions(generator);
}

/* A climb stays at an end of the range even when every group there is a repeat. Listing groups in
 * order finds a fresh group, and the very nearest to the target if there are few groups. */
void try_in_order(struct generator *generator, size_t groups)
{
    const struct lineup *current = &generator->current;
    const struct cast cast = generator->cast;
    uint16_t places[MAX_GENERATED] = {0}; /* in the cast, of each enemy that was added */
    size_t next = 0;
    lineup_cut_to(generator, generator->fixed);
    while (groups > 0 && !generator_is_done(generator)) {
        if (next == cast.count || current->size == generator->room) {
            if (current->size == generator->fixed)
                return;
            next = places[current->size - 1] + 1U;
            lineup_remove(generator, current->size - 1);
        } else if (lineup_may_add(generator, cast.members[next])) {
            places[current->size] = (uint16_t)next;
            lineup_add(generator, cast.members[next]);
            lineup_consider(generator);
            groups--;
        } else {
            /* At the cap on kinds, a long cast is mostly passed over. */
            groups -= ++next % PASSED_OVER_PER_GROUP == 0;
        }
    }
}
