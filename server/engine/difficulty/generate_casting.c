/* Chooses the few types that a climb works with. A climb over a whole bestiary would give a dozen
 * strangers; a designer picks one type, and one or two that go with it. */
#include <math.h>

#include "engine/difficulty/generator.h"
#include "engine/numbers.h"

#define COMPANIONS 2
#define DRAWS_PER_COMPANION 4
#define WORK_AT_LEADS_LEVEL 100

/* An enemy that is this many times weaker than another adds nothing beside it. */
#define WIDEST_STRENGTH_RATIO 16

/* So many take about as long as an estimate. */
#define APPLICANTS_PER_WORK 4
#define DRAWS_PER_WORK 4

/* Ranks of applicants for a template, beyond any that chance or strength gives. */
#define RANK_REQUIRED (-2e9)
#define RANK_LEAD (-1e9)
#define RANK_UNSUITED 1e9

/* By rarity, from a stretch of `usable`. Returns a place in that. */
static const uint16_t *draw_from(struct generator *generator, struct cast cast)
{
    size_t low = (size_t)(cast.members - generator->usable);
    size_t high = low + cast.count - 1;
    double drawn = random_between(&generator->random, low > 0 ? generator->odds[low - 1] : 0,
                                  generator->odds[high]);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (generator->odds[middle] <= drawn)
            low = middle + 1;
        else
            high = middle;
    }
    return &generator->usable[low];
}

static struct cast family_at(const struct generator *generator, const uint16_t *place)
{
    size_t low = 0;
    for (size_t high = generator->family_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (generator->families[middle].members <= place)
            low = middle;
        else
            high = middle;
    }
    return generator->families[low];
}

static void start_with(struct generator *generator, size_t lead, int level)
{
    lineup_restart(generator, level);
    if (generator->candidates[lead].count == 0)
        lineup_add(generator, lead);
}

/* Above 0 if one of it is too hard, and below 0 if a whole group of it is too easy. */
static int misfit_of(struct generator *generator, size_t lead, int level)
{
    double tolerance = generator->model->tolerance;
    start_with(generator, lead, level);
    if (lineup_excess(generator) > tolerance)
        return 1;
    while (generator->current.size < generator->request->most)
        lineup_add(generator, lead);
    return lineup_excess(generator) < -tolerance ? -1 : 0;
}

static int level_between(struct generator *generator, int low, int high)
{
    return low + (int)random_below(&generator->random, (uint32_t)(high - low + 1));
}

/* A random level at which the type could make a group of the target's difficulty. */
static bool find_level(struct generator *generator, size_t lead, int *level)
{
    const struct candidate *own = &generator->candidates[lead];
    int low = own->quota.level > 0 ? own->quota.level : own->type->level;
    int high = max_int(low, own->quota.top_level);
    /* Companions take the level of a lead whose own is fixed, unless that is not working out. */
    if (low == high && generator->work > WORK_AT_LEADS_LEVEL)
        low = high = level_between(generator, generator->lowest_level, generator->highest_level);
    while (low <= high) {
        *level = level_between(generator, low, high);
        int misfit = misfit_of(generator, lead, *level);
        if (misfit == 0)
            return true;
        if (misfit > 0)
            high = *level - 1;
        else
            low = *level + 1;
    }
    return false;
}

static bool is_a_match(double strength, double other)
{
    return strength * WIDEST_STRENGTH_RATIO >= other && other * WIDEST_STRENGTH_RATIO >= strength;
}

static bool enlist(struct generator *generator, size_t *count, size_t candidate)
{
    for (size_t i = 0; i < *count; i++)
        if (generator->drawn[i] == candidate)
            return false;
    generator->drawn[(*count)++] = (uint16_t)candidate;
    generator->candidates[candidate].cap = generator->candidates[candidate].quota.most;
    return true;
}

static void cast_companions(struct generator *generator, struct cast family, size_t lead, int level)
{
    size_t count = 0;
    start_with(generator, lead, level);
    enlist(generator, &count, lead);
    for (int i = 0; i < COMPANIONS * DRAWS_PER_COMPANION && count <= COMPANIONS; i++) {
        size_t drawn = *draw_from(generator, family);
        const struct candidate *companion = &generator->candidates[drawn];
        if (companion->type->menace != MENACE_SUPPORT &&
            !is_a_match(candidate_strength(companion, level), generator->candidates[lead].strength))
            continue;
        /* Drawing one again uses up its place, or a small family's rare type would always come. */
        if (!enlist(generator, &count, drawn))
            i += DRAWS_PER_COMPANION - 1;
    }
    set_cast(generator, (struct cast){generator->drawn, count});
}

/* Those that name it, and whose counts its quota allows. */
static part_set parts_open_to(const struct generator *generator, size_t candidate)
{
    const struct group_template *shape = generator->request->shape;
    struct quota quota = generator->candidates[candidate].quota;
    unsigned parts = shape->parts_of[candidate];
    for (int i = 0; i < shape->part_count; i++)
        if (quota.most < shape->parts[i].least || quota.least > shape->parts[i].most)
            parts &= ~(1U << i);
    return (part_set)parts;
}

static size_t list_applicants(struct generator *generator, struct cast family, int level)
{
    generator->work += family.count / APPLICANTS_PER_WORK;
    for (size_t i = 0; i < family.count; i++) {
        size_t type = family.members[i];
        const struct candidate *candidate = &generator->candidates[type];
        generator->applicants[i] = (struct applicant){
            type, parts_open_to(generator, type), candidate_strength(candidate, level),
            .rank = (candidate->quota.least > 0 ? RANK_REQUIRED : 0) +
                    (candidate->type->menace == MENACE_DAMAGE ? 0 : RANK_UNSUITED)};
    }
    return family.count;
}

/* Starts the lineup with the fewest of each part. */
static bool cast_parts(struct generator *generator, size_t applicants, double ceiling, int level)
{
    const struct generate_request *request = generator->request;
    int chosen[MAX_TEMPLATE_PARTS];
    if (!template_fill(request->shape, generator->applicants, applicants, ceiling, chosen))
        return false;
    lineup_restart(generator, level);
    size_t count = 0;
    for (int i = 0; i < request->shape->part_count; i++) {
        if (chosen[i] == NO_APPLICANT)
            continue;
        const struct template_part *part = &request->shape->parts[i];
        size_t type = generator->applicants[chosen[i]].type;
        struct candidate *candidate = &generator->candidates[type];
        enlist(generator, &count, type);
        candidate->cap = (uint16_t)min_int(candidate->cap, part->most);
        while (candidate->count < part->least) {
            if (generator->current.size == request->most || !lineup_may_add(generator, type)) {
                generator->template_broke |= generator->current.size == request->most
                                                 ? CONDITION_MAX_ENEMIES
                                                 : CONDITION_MAX_KINDS;
                return false;
            }
            lineup_add(generator, type);
        }
    }
    set_cast(generator, (struct cast){generator->drawn, count});
    return true;
}

static bool may_lead(const struct generator *generator, size_t candidate)
{
    const struct group_template *shape = generator->request->shape;
    int leader = shape ? template_leader(shape) : -1;
    return generator->candidates[candidate].type->menace == MENACE_DAMAGE &&
           (leader < 0 || parts_open_to(generator, candidate) >> leader & 1);
}

/* So that a required chief leads, and does not follow a greater one. 0 if none could lead. */
static double strength_of_required_leader(const struct generator *generator, int level)
{
    double strongest = 0;
    for (size_t i = 0; i < generator->required; i++) {
        size_t pick = generator->current.picks[i];
        if (may_lead(generator, pick))
            strongest = fmax(strongest, candidate_strength(&generator->candidates[pick], level));
    }
    return strongest;
}

static bool cast_parts_around(struct generator *generator, struct cast family, size_t lead,
                              int level)
{
    double strength = candidate_strength(&generator->candidates[lead], level);
    size_t count = list_applicants(generator, family, level);
    for (struct applicant *applicant = generator->applicants;
         applicant < generator->applicants + count; applicant++) {
        /* The least of such waits falls to each in proportion to 1 / rarity. */
        double wait = -log(1 - random_between(&generator->random, 0, 1));
        applicant->rank += wait * rarity_of(generator->candidates[applicant->type].type) +
                           (applicant->type == lead ? RANK_LEAD : 0) +
                           (is_a_match(applicant->strength, strength) ? 0 : RANK_UNSUITED);
    }
    double required = strength_of_required_leader(generator, level);
    return (required > 0 && cast_parts(generator, count, required, level)) ||
           cast_parts(generator, count, strength, level);
}

/* With a template that has a leader, it draws several times, since few types may be leaders. */
static const uint16_t *draw_lead(struct generator *generator)
{
    const struct cast all = {generator->usable, generator->usable_count};
    const uint16_t *place = draw_from(generator, all);
    for (int i = 1; i < DRAWS_PER_WORK && !may_lead(generator, *place); i++)
        place = draw_from(generator, all);
    generator->work++;
    return may_lead(generator, *place) ? place : NULL;
}

bool cast_at_random(struct generator *generator)
{
    const uint16_t *lead = draw_lead(generator);
    int level = 0;
    if (!lead || !find_level(generator, *lead, &level))
        return false;
    if (generator->request->shape)
        return cast_parts_around(generator, family_at(generator, lead), *lead, level);
    cast_companions(generator, family_at(generator, lead), *lead, level);
    return true;
}

bool cast_family(struct generator *generator, struct cast family, int level,
                 enum preference preference)
{
    if (generator->request->shape) {
        size_t count = list_applicants(generator, family, level);
        for (size_t i = 0; i < count; i++)
            generator->applicants[i].rank +=
                log(generator->applicants[i].strength) * (preference == PREFER_WEAK ? 1 : -1);
        return cast_parts(generator, count, INFINITY, level);
    }
    lineup_restart(generator, level);
    for (size_t i = 0; i < family.count; i++)
        generator->candidates[family.members[i]].cap =
            generator->candidates[family.members[i]].quota.most;
    set_cast(generator, family);
    return true;
}
