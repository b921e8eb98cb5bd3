/* Why the best group that a search found is not on target. A condition is blamed if it kept out an
 * enemy that would have moved that group the right way. */
#include <math.h>

#include "engine/difficulty/generator.h"

/* What a newcomer must be like to help the best group. */
struct need {
    bool harder, easier;
    bool has_room;
    double weakest; /* of the armed enemies that are not required; infinite if there is none */
    int family;     /* of those; -1 if there is none */
};

static struct need need_of(const struct generator *generator, bool harder, bool easier)
{
    const struct lineup *best = &generator->current;
    struct need need = {harder, easier, best->size < generator->request->most, INFINITY, -1};
    for (size_t i = generator->required; i < best->size; i++) {
        const struct candidate *pick = &generator->candidates[best->picks[i]];
        need.family = pick->type->family;
        if (pick->type->menace == MENACE_DAMAGE)
            need.weakest = fmin(need.weakest, pick->strength);
    }
    return need;
}

static bool would_help(const struct generator *generator, const struct candidate *candidate,
                       struct need need)
{
    double strength = candidate_strength(candidate, generator->current.level);
    return candidate->type->menace == MENACE_DAMAGE &&
           ((need.harder && (need.has_room || strength > need.weakest)) ||
            (need.easier && need.family >= 0 && strength < need.weakest));
}

static unsigned what_kept_out(const struct generator *generator, const struct candidate *candidate,
                              struct need need)
{
    uint32_t max_kinds = generator->request->max_kinds;
    if (candidate->count == candidate->quota.most)
        return candidate->quota.held_by;
    /* The easiest and the hardest groups of every family were tried, so only a mix is left. */
    if (!need.harder || candidate->count > 0)
        return 0;
    if (generator->family_count > 1 && candidate->type->family != need.family)
        return need.has_room || need.easier ? CONDITION_FAMILY : 0;
    return generator->kinds == max_kinds ? CONDITION_MAX_KINDS : 0;
}

static unsigned conditions_against(const struct generator *generator, struct need need)
{
    unsigned conditions = generator->request->shape ? CONDITION_TEMPLATE : 0;
    if (!need.harder && generator->required > 0)
        conditions |= CONDITION_REQUIRED;
    if (!need.easier && !need.has_room)
        conditions |= CONDITION_MAX_ENEMIES;
    for (size_t i = 0; i < generator->model->baseline.type_count; i++) {
        const struct candidate *candidate = &generator->candidates[i];
        if (would_help(generator, candidate, need))
            conditions |= what_kept_out(generator, candidate, need);
        int level = candidate->level > 0 ? candidate->level : candidate->type->level;
        if (candidate->count > 0 && candidate->quota.top_level > 0 &&
            ((!need.easier && level < MAX_ENEMY_LEVEL) || (!need.harder && level > 1)))
            conditions |= CONDITION_LEVELS;
    }
    return conditions;
}

static unsigned conditions_against_template(const struct generator *generator)
{
    if (generator->template_broke)
        return generator->template_broke | (generator->required > 0 ? CONDITION_REQUIRED : 0);
    const part_set *parts_of = generator->request->shape->parts_of;
    unsigned conditions = 0;
    unsigned parts_met = 0;
    for (size_t i = 0; i < generator->model->baseline.type_count; i++) {
        struct quota quota = generator->candidates[i].quota;
        if (!parts_of[i])
            continue;
        conditions |= quota.held_by | (quota.least > 0 ? CONDITION_REQUIRED : 0) |
                      (quota.most > 0 && quota.level > 0 ? CONDITION_LEVELS : 0);
        parts_met |= quota.most > 0 ? parts_of[i] : 0;
    }
    bool each_part_has_someone = parts_met + 1 == 1U << generator->request->shape->part_count;
    return conditions |
           (each_part_has_someone && generator->family_count > 1 ? CONDITION_FAMILY : 0);
}

struct shortfall shortfall_of(struct generator *generator)
{
    const struct lineup *best = &generator->best;
    if (best->size == 0)
        return (struct shortfall){SHORTFALL_NO_GROUP, conditions_against_template(generator)};
    if (generator_is_done(generator))
        return (struct shortfall){SHORTFALL_NONE, 0};
    if (generator->met_repeat_on_target)
        return (struct shortfall){SHORTFALL_REPEAT, 0};

    lineup_restart(generator, best->level);
    for (size_t i = generator->required; i < best->size; i++)
        lineup_add(generator, best->picks[i]);
    if (lineup_excess(generator) == INFINITY)
        return (struct shortfall){SHORTFALL_OVER_CAP,
                                  conditions_against(generator, need_of(generator, false, true))};
    if (generator->deadly_miss < fabs(generator->best_excess))
        return (struct shortfall){SHORTFALL_UNDER_CAP, 0};
    bool harder = generator->met_too_easy || !generator->met_too_hard;
    bool easier = generator->met_too_hard;
    struct shortfall shortfall = {
        SHORTFALL_BETWEEN, conditions_against(generator, need_of(generator, harder, easier))};
    if (harder != easier)
        shortfall.kind = harder ? SHORTFALL_TOO_EASY : SHORTFALL_TOO_HARD;
    return shortfall;
}
