/* How many of each type a Generate lets its group have, and at which levels. */
#include <stdlib.h>

#include "engine/array.h"
#include "service/wishes.h"

#define TYPES_PER_EFFORT 16

static struct quota *quota_for(const struct call *call, const struct generate_request *request,
                               const char *name)
{
    const struct rulebook *rules = call->service->rules;
    const struct enemy_type *type = rulebook_type(rules, name);
    return type ? &request->quotas[type - rules->types] : NULL;
}

/* A list of types and tags, and what it does to the quota of each type that it names. */
struct name_list {
    const char *field;
    char *const *names;
    size_t count;
    void (*apply)(struct quota *quota);
};

static void allow(struct quota *quota)
{
    quota->most = MAX_GENERATED;
    quota->held_by = 0;
}

static void bar(struct quota *quota, enum wish_condition condition)
{
    if (quota->most > 0)
        quota->held_by = (uint16_t)condition;
    quota->most = 0;
}

static void exclude(struct quota *quota)
{
    bar(quota, CONDITION_EXCLUDED);
}

struct listed_tag {
    const char *name;
    bool is_known;
};

static int compare_tags(const void *a, const void *b)
{
    return name_compare(((const struct listed_tag *)a)->name, ((const struct listed_tag *)b)->name);
}

/* The tags are sorted, so that the work does not grow as their number times the types'. */
static bool apply_to_tagged(struct call *call, struct name_list list, struct listed_tag *tags,
                            size_t count, struct generate_request *request)
{
    const struct rulebook *rules = call->service->rules;
    call->effort += rules->type_count;
    qsort(tags, count, sizeof *tags, compare_tags);
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_tags(&tags[i], &tags[distinct - 1]) != 0)
            tags[distinct++] = tags[i];
    for (size_t type = 0; type < rules->type_count; type++) {
        for (int i = 0; i < rules->types[type].tag_count; i++) {
            const struct listed_tag key = {.name = rules->types[type].tags[i]};
            struct listed_tag *tag = bsearch(&key, tags, distinct, sizeof key, compare_tags);
            if (tag) {
                tag->is_known = true;
                list.apply(&request->quotas[type]);
            }
        }
    }
    for (size_t i = 0; i < distinct; i++)
        if (!tags[i].is_known)
            return REFUSE(&call->refusal, UNKNOWN_NAME, list.field,
                          "the rulebook has no enemy type \"%s\", and no such tag", tags[i].name);
    return true;
}

static bool apply_to_named(struct call *call, struct name_list list,
                           struct generate_request *request)
{
    struct listed_tag *tags = NULL;
    size_t tag_count = 0;
    size_t tag_capacity = 0;
    bool fine = true;
    for (size_t i = 0; fine && i < list.count; i++) {
        const char *name = list.names[i];
        struct quota *quota = quota_for(call, request, name);
        if (quota)
            list.apply(quota);
        else if (!check_name(&call->refusal, list.field, name, NAME_SIZE))
            fine = false;
        else if (ARRAY_RESERVE(tags, tag_capacity, tag_count + 1))
            tags[tag_count++] = (struct listed_tag){.name = name};
        else
            fine = refuse_for_memory(&call->refusal);
    }
    fine = fine && (tag_count == 0 || apply_to_tagged(call, list, tags, tag_count, request));
    free(tags);
    return fine;
}

static bool read_allowed(struct call *call, const Pb__Generate *generate,
                         struct generate_request *request)
{
    const struct rulebook *rules = call->service->rules;
    for (size_t i = 0; i < rules->type_count; i++) {
        if (rulebook_draws_on(rules, &rules->types[i]))
            allow(&request->quotas[i]);
        if (generate->n_allowed > 0)
            bar(&request->quotas[i], CONDITION_ALLOWED);
    }
    const struct name_list allowed = {"allowed", generate->allowed, generate->n_allowed, allow};
    const struct name_list excluded = {"excluded", generate->excluded, generate->n_excluded,
                                       exclude};
    return apply_to_named(call, allowed, request) && apply_to_named(call, excluded, request);
}

/* A generated group has one level for each type. */
static bool set_levels(struct call *call, const char *field, const struct group *group,
                       struct generate_request *request)
{
    for (size_t i = 0; i < group->kinds; i++) {
        const struct group_member *member = &group->members[i];
        struct quota *quota = quota_for(call, request, member->name);
        if (group_end_of_type(group, i) > i + 1 ||
            (member->level > 0 && quota->level > 0 && member->level != quota->level))
            return REFUSE(&call->refusal, INVALID, field,
                          "\"%s\" is given two levels, and a generated group has one for each type",
                          member->name);
        if (member->level > 0)
            quota->level = (uint16_t)member->level;
    }
    return true;
}

/* It leaves alone the types whose level is already stated. */
static bool apply_window(struct call *call, const Pb__Generate *generate, struct quota *quotas)
{
    const struct baseline *baseline = &call->service->rules->difficulty.baseline;
    if (generate->min_level == 0 && generate->max_level == 0)
        return true;
    uint32_t low = generate->min_level > 0 ? generate->min_level : 1;
    uint32_t high = generate->max_level > 0 ? generate->max_level : MAX_ENEMY_LEVEL;
    if (!check_range(&call->refusal, "min_level", low, 1, MAX_ENEMY_LEVEL) ||
        !check_range(&call->refusal, "max_level", high, low, MAX_ENEMY_LEVEL))
        return false;
    for (size_t i = 0; i < baseline->type_count; i++) {
        const struct type_strength *type = &baseline->types[i];
        if (quotas[i].level > 0)
            continue;
        if (type->log_growth > 0) {
            quotas[i].level = (uint16_t)low;
            quotas[i].top_level = (uint16_t)high;
        } else if (type->level < (int)low || type->level > (int)high) {
            bar(&quotas[i], CONDITION_LEVELS);
        }
    }
    return true;
}

static bool require(struct call *call, const struct group *required,
                    struct generate_request *request)
{
    if (group_size(required) > request->most)
        return REFUSE(&call->refusal, INVALID, "required",
                      "%u enemies are required, but at most %u are allowed", group_size(required),
                      request->most);
    if (request->max_kinds > 0 && required->kinds > request->max_kinds)
        return REFUSE(&call->refusal, INVALID, "max_kinds",
                      "%zu kinds of enemy are required, but at most %u are allowed",
                      required->kinds, request->max_kinds);
    for (size_t i = 0; i < required->kinds; i++) {
        struct quota *quota = quota_for(call, request, required->members[i].name);
        quota->least = (uint16_t)required->members[i].count;
        if (quota->most == 0)
            quota->most = quota->least;
    }
    return true;
}

static bool limit(struct call *call, const struct group *limits, struct generate_request *request)
{
    for (const struct group_member *member = limits->members;
         member && member < limits->members + limits->kinds; member++) {
        struct quota *quota = quota_for(call, request, member->name);
        if (member->count < quota->least)
            return REFUSE(&call->refusal, INVALID, "limits",
                          "%u of \"%s\" are required, but its limit is %u", quota->least,
                          member->name, member->count);
        if (member->count < quota->most) {
            quota->most = (uint16_t)member->count;
            quota->held_by = CONDITION_LIMITS;
        }
    }
    return true;
}

/* Healers' worth does not add up: two may outheal a party that one hardly delays. */
static void ration_support(const struct baseline *baseline, const struct group *limits,
                           struct quota *quotas)
{
    for (size_t i = 0; i < baseline->type_count; i++)
        if (baseline->types[i].menace == MENACE_SUPPORT && quotas[i].most > 0 &&
            !group_has(limits, baseline->types[i].name))
            quotas[i].most = quotas[i].least > 0 ? quotas[i].least : 1;
}

/* A client of 0.1.0 may have left out its enemies' damage, and still gets a group. */
static bool check_armed(struct call *call, const struct job *job)
{
    const struct baseline *baseline = &call->service->rules->difficulty.baseline;
    unsigned barred_by = 0;
    for (size_t i = 0; i < baseline->type_count; i++) {
        if (!job->fight.ignores_setting && baseline->types[i].menace != MENACE_DAMAGE)
            continue;
        if (job->request.quotas[i].most > 0)
            return true;
        barred_by |= job->request.quotas[i].held_by;
    }
    if (barred_by & CONDITION_LEVELS)
        return REFUSE(
            &call->refusal, INVALID, "min_level",
            "no allowed enemy type that deals damage can come within the window of levels");
    if (barred_by & CONDITION_EXCLUDED)
        return REFUSE(&call->refusal, INVALID, "excluded",
                      "every allowed enemy type that deals damage is excluded");
    return REFUSE(&call->refusal, INVALID, "allowed",
                  "none of the allowed enemy types deals damage, by the rulebook");
}

static bool check_group_if_given(struct call *call, const char *field, const char *text,
                                 struct group *group)
{
    return !*text || check_group(&call->refusal, field, text, call->service->rules, group);
}

bool read_quotas(struct call *call, const Pb__Generate *generate, struct job *job)
{
    const struct rulebook *rules = call->service->rules;
    struct generate_request *request = &job->request;
    call->effort += rules->type_count / TYPES_PER_EFFORT;
    request->quotas = calloc(rules->type_count, sizeof *request->quotas);
    if (!request->quotas)
        return refuse_for_memory(&call->refusal);

    struct group required = {0};
    struct group limits = {0};
    bool fine = read_allowed(call, generate, request) &&
                check_group_if_given(call, "required", generate->required, &required) &&
                check_group_if_given(call, "limits", generate->limits, &limits) &&
                set_levels(call, "required", &required, request) &&
                set_levels(call, "limits", &limits, request) &&
                apply_window(call, generate, request->quotas) &&
                require(call, &required, request) && limit(call, &limits, request);
    /* A template says for itself how many healers it wants. */
    if (fine && !request->shape)
        ration_support(&rules->difficulty.baseline, &limits, request->quotas);
    group_free(&required);
    group_free(&limits);
    return fine && check_armed(call, job);
}
