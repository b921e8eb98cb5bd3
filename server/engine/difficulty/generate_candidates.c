/* Which types a search may draw, and in which families. */
#include <stdlib.h>

#include "engine/difficulty/generator.h"
#include "engine/numbers.h"

uint16_t candidate_level(const struct candidate *candidate, int level)
{
    struct quota quota = candidate->quota;
    if (quota.top_level <= quota.level)
        return quota.level;
    level = clamp_int(level, quota.level, quota.top_level);
    return (uint16_t)(level == candidate->type->level ? 0 : level);
}

double candidate_strength(const struct candidate *candidate, int level)
{
    return candidate->type->strength *
           level_worth(candidate->type, candidate_level(candidate, level));
}

/* An enemy that is harmless, or that the stage keeps from attacking, would only pad a group. A
 * template may want a harmless one, such as a standard-bearer. */
static bool is_padding(const struct generator *generator, const struct type_strength *type)
{
    if (type->menace == MENACE_NONE)
        return !generator->request->shape;
    return type->menace == MENACE_DAMAGE && !generator->party->fight->ignores_setting &&
           !can_attack_on(type, generator->stage);
}

static bool allows_only_padding(const struct generator *generator)
{
    const struct baseline *baseline = &generator->model->baseline;
    for (size_t type = 0; type < baseline->type_count; type++)
        if (generator->request->quotas[type].most > 0 &&
            !is_padding(generator, &baseline->types[type]))
            return false;
    return true;
}

static void hold_to_required(struct candidate *candidate, enum wish_condition condition)
{
    if (candidate->quota.most > candidate->quota.least) {
        candidate->quota.most = candidate->quota.least;
        candidate->quota.held_by = (uint16_t)condition;
    }
}

/* Padding comes only if it is required or there is nothing else. */
static void admit(struct generator *generator, size_t index, bool may_pad)
{
    const struct type_strength *type = &generator->model->baseline.types[index];
    const struct group_template *shape = generator->request->shape;
    struct candidate *candidate = &generator->candidates[index];
    *candidate = (struct candidate){type, .quota = generator->request->quotas[index]};
    if (shape && !shape->parts_of[index])
        hold_to_required(candidate, CONDITION_TEMPLATE);
    if (!may_pad && is_padding(generator, type))
        hold_to_required(candidate, CONDITION_STAGE);
    if (candidate->quota.most == 0)
        return;
    for (size_t player = 0; player < generator->party_size; player++)
        generator->edges[index * generator->party_size + player] =
            knowledge_edge(&generator->party->players[player], type->name).mean;
    if (candidate->quota.top_level > candidate->quota.level) {
        generator->lowest_level = candidate->quota.level;
        generator->highest_level = candidate->quota.top_level;
    }
    for (int n = 0; n < candidate->quota.least; n++)
        lineup_add(generator, index);
}

/* If the required enemies leave no place for another type, it is not worth drawing one. */
static void hold_all_if_full(struct generator *generator)
{
    const struct generate_request *request = generator->request;
    bool is_full = generator->required == request->most;
    if (!is_full && (request->max_kinds == 0 || generator->kinds < request->max_kinds))
        return;
    for (size_t i = 0; i < generator->model->baseline.type_count; i++)
        if (generator->candidates[i].count == 0)
            hold_to_required(&generator->candidates[i],
                             is_full ? CONDITION_MAX_ENEMIES : CONDITION_MAX_KINDS);
}

/* The rest of a group is of its required enemies' families, if those have anyone to add. `marks`
 * has a zero for each family. */
static bool keep_to_required_families(struct generator *generator, size_t *marks)
{
    struct candidate *candidates = generator->candidates;
    size_t types = generator->model->baseline.type_count;
    for (size_t i = 0; i < generator->required; i++)
        marks[candidates[generator->current.picks[i]].type->family] = 1;
    marks[UNTAGGED] = 0;
    bool has_more = false;
    for (size_t i = 0; i < types; i++)
        has_more |=
            marks[candidates[i].type->family] && candidates[i].quota.most > candidates[i].count;
    for (size_t i = 0; has_more && i < types; i++)
        if (!marks[candidates[i].type->family])
            hold_to_required(&candidates[i], CONDITION_FAMILY);
    for (size_t i = 0; i < generator->required; i++)
        marks[candidates[generator->current.picks[i]].type->family] = 0;
    return has_more;
}

/* A counting sort. `places` has a zero for each family. */
static void list_by_family(struct generator *generator, size_t *places, bool as_one)
{
    const struct candidate *candidates = generator->candidates;
    size_t types = generator->model->baseline.type_count;
    for (size_t i = 0; i < types; i++)
        places[as_one ? 0 : candidates[i].type->family] += candidates[i].quota.most > 0;
    for (size_t family = 0; family <= types; family++) {
        size_t size = places[family];
        places[family] = generator->usable_count;
        if (size > 0)
            generator->families[generator->family_count++] =
                (struct cast){generator->usable + generator->usable_count, size};
        generator->usable_count += size;
    }
    for (size_t i = 0; i < types; i++)
        if (candidates[i].quota.most > 0)
            generator->usable[places[as_one ? 0 : candidates[i].type->family]++] = (uint16_t)i;

    double sum = 0;
    for (size_t i = 0; i < generator->usable_count; i++)
        generator->odds[i] = sum += 1 / rarity_of(candidates[generator->usable[i]].type);
}

bool gather_candidates(struct generator *generator)
{
    const struct generate_request *request = generator->request;
    size_t types = generator->model->baseline.type_count;
    generator->candidates = calloc(types, sizeof *generator->candidates);
    generator->edges = calloc(types * generator->party_size, sizeof *generator->edges);
    generator->usable = calloc(types, sizeof *generator->usable);
    generator->odds = calloc(types, sizeof *generator->odds);
    generator->families = calloc(types, sizeof *generator->families);
    generator->applicants = calloc(request->shape ? types : 1, sizeof *generator->applicants);
    size_t *by_family = calloc(types + 1, sizeof *by_family);
    bool fine = generator->candidates && generator->edges && generator->usable && generator->odds &&
                generator->families && generator->applicants && by_family;
    if (fine) {
        bool may_pad = allows_only_padding(generator);
        for (size_t i = 0; i < types; i++)
            admit(generator, i, may_pad);
        generator->required = generator->current.size;
        hold_all_if_full(generator);
        bool mixes = request->mix_families || (request->shape && request->shape->mixes_families);
        list_by_family(generator, by_family,
                       mixes || keep_to_required_families(generator, by_family));
    }
    free(by_family);
    return fine;
}

void free_candidates(struct generator *generator)
{
    free(generator->candidates);
    free(generator->edges);
    free(generator->usable);
    free(generator->odds);
    free(generator->families);
    free(generator->applicants);
}
