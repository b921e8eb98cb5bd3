#include "engine/difficulty/generate.h"

#include <math.h>

#include "engine/difficulty/generator.h"

/* Limits on each step's work, in estimates. Those that climb also get STEPS_PER_PLACE for each
 * enemy that a group may have. */
#define WORK_ON_CASTS 450
#define STEPS_PER_CAST 8
#define OVERSHOOTS_PER_CAST 5
#define STEPS_IN_FAMILIES 150
#define GROUPS_IN_ORDER 300
#define STEPS_PER_PLACE 2

/* Nearly every search ends here, within a few casts. */
static void try_casts(struct generator *generator)
{
    size_t steps_to_fill = (size_t)STEPS_PER_PLACE * generator->request->most;
    size_t last_work = generator->work + WORK_ON_CASTS + steps_to_fill;
    while (!generator_is_done(generator) && generator->work < last_work)
        if (cast_at_random(generator))
            climb(generator, STEPS_PER_CAST + steps_to_fill, OVERSHOOTS_PER_CAST);
}

/* The weakest and strongest groups are the best for a target out of reach, and rarely found by a
 * climb. An end is passed over once a group on that side of the target is known. */
static void try_extremes(struct generator *generator)
{
    bool is_stuck = generator->best_miss >= REPEAT_PENALTY;
    bool wants_weakest = is_stuck || !generator->met_too_easy;
    bool wants_strongest = is_stuck || !generator->met_too_hard;
    for (size_t i = 0; i < generator->family_count && !generator_is_done(generator); i++) {
        struct cast family = generator->families[i];
        if (wants_weakest && cast_family(generator, family, generator->lowest_level, PREFER_WEAK))
            try_weakest(generator);
        if (wants_strongest &&
            cast_family(generator, family, generator->highest_level, PREFER_STRONG))
            try_strongest(generator);
    }
}

/* For a target that takes more kinds than a cast has, or an odd mix. The families share the work.
 */
static void try_whole_families(struct generator *generator)
{
    size_t steps = STEPS_IN_FAMILIES + (size_t)STEPS_PER_PLACE * generator->request->most;
    int level = generator->best.size > 0 ? generator->best.level : generator->lowest_level;
    enum preference preference = generator->met_too_hard ? PREFER_WEAK : PREFER_STRONG;
    size_t first = random_below(&generator->random, (uint32_t)generator->family_count);
    for (size_t i = 0; i < generator->family_count && !generator_is_done(generator); i++) {
        struct cast family = generator->families[(first + i) % generator->family_count];
        if (!cast_family(generator, family, level, preference))
            continue;
        climb(generator, steps * family.count / generator->usable_count, SIZE_MAX);
        size_t repeats =
            generator->best_miss >= REPEAT_PENALTY ? generator->party->recent_count : 0;
        try_in_order(generator, GROUPS_IN_ORDER / generator->family_count + repeats + 1);
    }
}

/* The one hardest group under a cap would come for every seed, and is the likeliest of all to have
 * been underestimated. So any will do that is nearly as hard. */
static void vary_under_cap(struct generator *generator)
{
    double tolerance = generator->model->tolerance;
    generator->target += generator->best_excess - tolerance;
    generator->best_miss = nextafter(tolerance, INFINITY);
    try_casts(generator);
}

static struct shortfall search(struct generator *generator)
{
    if (generator->required > 0 && !generator->request->shape) {
        lineup_restart(generator, generator->lowest_level);
        lineup_consider(generator);
    }
    if (generator->usable_count > 0) {
        try_casts(generator);
        try_extremes(generator);
        try_whole_families(generator);
    }
    struct shortfall shortfall = shortfall_of(generator);
    if (shortfall.kind == SHORTFALL_UNDER_CAP && generator->best_miss < REPEAT_PENALTY)
        vary_under_cap(generator);
    return shortfall;
}

static void gather_players(struct generator *generator)
{
    const struct party *party = generator->party;
    for (size_t i = 0; i < generator->party_size; i++) {
        generator->allowances[i] = own_allowance(&generator->model->baseline, party->fight, i);
        generator->word_edges[i] =
            knowledge_edge_with(&party->players[i], &party->fight->players[i].context).mean;
    }
}

bool generate_group(struct group *group, struct shortfall *shortfall,
                    const struct difficulty_model *model, const struct generate_request *request,
                    const struct party *party)
{
    struct generator generator = {
        .model = model,
        .request = request,
        .party = party,
        .stage = judged_stage(&model->baseline, party->fight),
        .party_size = party_size_of(party->fight),
        .random = {request->seed},
        .target = request->target,
        .best_miss = INFINITY,
        .deadly_miss = INFINITY,
    };
    bool fine = gather_candidates(&generator);
    if (fine) {
        gather_players(&generator);
        *shortfall = search(&generator);
    }
    for (size_t i = 0; fine && i < generator.best.size; i++) {
        const struct candidate *picked = &generator.candidates[generator.best.picks[i]];
        fine = !group_tally(group, picked->type->name, 1,
                            candidate_level(picked, generator.best.level));
    }
    free_candidates(&generator);
    return fine;
}
