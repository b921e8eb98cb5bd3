/* What a Generate asks of its group, and where it wants it placed. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/array.h"
#include "service/state.h"

#define DEFAULT_MAX_ENEMIES 12
#define MAX_BAND_M 1000
#define TYPES_PER_EFFORT 16

static bool refuse_target(struct call *call, const struct difficulty_model *model, const char *name)
{
    char known[128] = "";
    for (size_t i = 0, used = 0; i < model->target_count && used < sizeof known; i++)
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "",
                                 model->targets[i].name);
    return REFUSE(&call->refusal, UNKNOWN_NAME, "target_name",
                  "the rulebook has no target \"%s\", only %s", name, known);
}

static bool read_target(struct call *call, const Pb__Generate *generate, double *target)
{
    const struct difficulty_model *model = &call->service->rules->difficulty;
    if (generate->wanted_case == PB__GENERATE__WANTED_TARGET) {
        *target = generate->target;
        return check_range(&call->refusal, "target", *target, 0, 1);
    }
    if (generate->wanted_case != PB__GENERATE__WANTED_TARGET_NAME)
        return REFUSE(&call->refusal, INVALID, "target", "the target is missing");
    if (!check_name(&call->refusal, "target_name", generate->target_name, NAME_SIZE))
        return false;
    const struct named_target *named =
        named_find(model->targets, model->target_count, sizeof *named, generate->target_name);
    if (!named)
        return refuse_target(call, model, generate->target_name);
    *target = named->difficulty;
    return true;
}

static struct quota *quota_for(const struct call *call, const struct generate_request *request,
                               const char *name)
{
    const struct rulebook *rules = call->service->rules;
    const struct enemy_type *type = rulebook_type(rules, name);
    return type ? &request->quotas[type - rules->types] : NULL;
}

struct allowed_tag {
    const char *name;
    bool is_known;
};

static int compare_tags(const void *a, const void *b)
{
    return name_compare(((const struct allowed_tag *)a)->name,
                        ((const struct allowed_tag *)b)->name);
}

/* The tags are sorted, so that the work does not grow as their number times the types'. */
static bool allow_tagged(struct call *call, struct allowed_tag *tags, size_t count,
                         struct generate_request *request)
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
            const struct allowed_tag key = {.name = rules->types[type].tags[i]};
            struct allowed_tag *tag = bsearch(&key, tags, distinct, sizeof key, compare_tags);
            if (tag) {
                tag->is_known = true;
                request->quotas[type].most = MAX_GENERATED;
            }
        }
    }
    for (size_t i = 0; i < distinct; i++)
        if (!tags[i].is_known)
            return REFUSE(&call->refusal, UNKNOWN_NAME, "allowed",
                          "the rulebook has no enemy type \"%s\", and no such tag", tags[i].name);
    return true;
}

static bool read_allowed(struct call *call, const Pb__Generate *generate,
                         struct generate_request *request)
{
    const struct rulebook *rules = call->service->rules;
    for (size_t i = 0; generate->n_allowed == 0 && i < rules->type_count; i++)
        request->quotas[i].most = rulebook_draws_on(rules, &rules->types[i]) ? MAX_GENERATED : 0;
    struct allowed_tag *tags = NULL;
    size_t tag_count = 0;
    size_t tag_capacity = 0;
    bool fine = true;
    for (size_t i = 0; fine && i < generate->n_allowed; i++) {
        const char *name = generate->allowed[i];
        struct quota *quota = quota_for(call, request, name);
        if (quota)
            quota->most = MAX_GENERATED;
        else if (!check_name(&call->refusal, "allowed", name, NAME_SIZE))
            fine = false;
        else if (ARRAY_RESERVE(tags, tag_capacity, tag_count + 1))
            tags[tag_count++] = (struct allowed_tag){.name = name};
        else
            fine = refuse_for_memory(&call->refusal);
    }
    fine = fine && (tag_count == 0 || allow_tagged(call, tags, tag_count, request));
    free(tags);
    return fine;
}

/* The reply's `spawns` name only types, so each type has one level. */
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

static bool require(struct call *call, const struct group *required,
                    struct generate_request *request)
{
    if (group_size(required) > request->most)
        return REFUSE(&call->refusal, INVALID, "required",
                      "%u enemies are required, but at most %u are allowed", group_size(required),
                      request->most);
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
        if (member->count < quota->most)
            quota->most = (uint16_t)member->count;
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
    bool is_armed = job->fight.ignores_setting;
    for (size_t i = 0; !is_armed && i < baseline->type_count; i++)
        is_armed = job->request.quotas[i].most > 0 && baseline->types[i].menace == MENACE_DAMAGE;
    return is_armed || REFUSE(&call->refusal, INVALID, "allowed",
                              "none of the allowed enemy types deals damage, by the rulebook");
}

static bool check_group_if_given(struct call *call, const char *field, const char *text,
                                 struct group *group)
{
    return !*text || check_group(&call->refusal, field, text, call->service->rules, group);
}

static bool read_request(struct call *call, const Pb__Generate *generate,
                         struct generate_request *request)
{
    call->effort += call->service->rules->type_count / TYPES_PER_EFFORT;
    request->seed = generate->seed;
    request->for_weakest = generate->for_weakest;
    request->max_wipe_chance = generate->max_wipe_chance;
    request->most = generate->max_enemies ? generate->max_enemies : DEFAULT_MAX_ENEMIES;
    request->quotas = calloc(call->service->rules->type_count, sizeof *request->quotas);
    if (!request->quotas)
        return refuse_for_memory(&call->refusal);

    struct group required = {0};
    struct group limits = {0};
    bool fine = read_target(call, generate, &request->target) &&
                check_range(&call->refusal, "max_wipe_chance", request->max_wipe_chance, 0, 1) &&
                check_range(&call->refusal, "max_enemies", request->most, 1, MAX_GENERATED) &&
                read_allowed(call, generate, request) &&
                check_group_if_given(call, "required", generate->required, &required) &&
                check_group_if_given(call, "limits", generate->limits, &limits) &&
                set_levels(call, "required", &required, request) &&
                set_levels(call, "limits", &limits, request) && require(call, &required, request) &&
                limit(call, &limits, request);
    if (fine)
        ration_support(&call->service->rules->difficulty.baseline, &limits, request->quotas);
    group_free(&required);
    group_free(&limits);
    return fine;
}

static bool read_watchers(struct refusal *refusal, const Pb__Placement *given,
                          struct spawn_band *band)
{
    if (given->n_hidden_from > MAX_WATCHERS)
        return REFUSE(refusal, INVALID, "hidden_from", "it has %zu positions, and the most is %d",
                      given->n_hidden_from, MAX_WATCHERS);
    for (size_t i = 0; i < given->n_hidden_from; i++) {
        band->watchers[band->watcher_count++] = decode_point(given->hidden_from[i]);
        if (!check_point(refusal, "hidden_from", band->watchers[i]))
            return false;
    }
    return true;
}

static bool read_placement(struct call *call, const Pb__Placement *given, struct job *job)
{
    struct refusal *refusal = &call->refusal;
    struct placement *placement = &job->placement;
    struct map_source map = decode_map(given->map);
    placement->band = (struct spawn_band){.centre = decode_point(given->party_position),
                                          .nearest_m = given->nearest,
                                          .furthest_m = given->furthest,
                                          .seed = job->request.seed,
                                          .pack_m = given->pack_radius};
    if (!check_point(refusal, "party_position", placement->band.centre) ||
        !check_range(refusal, "nearest", given->nearest, 0, MAX_BAND_M) ||
        !check_range(refusal, "furthest", given->furthest, given->nearest, MAX_BAND_M) ||
        !check_range(refusal, "pack_radius", given->pack_radius, 0, MAX_BAND_M) ||
        !read_watchers(refusal, given, &placement->band) ||
        !check_map(refusal, &map, call->service->rules, false, &placement->grid))
        return false;
    placement->owns_cells = map.kind == MAP_PACKED;
    if (cell_equal(
            grid_footing(&placement->grid, placement->band.centre, PARTY_FOOTING_M, TRAVEL_ON_FOOT),
            NO_CELL))
        return REFUSE(refusal, INVALID, "party", "the party is in a wall or off the map");
    placement->points = calloc(job->request.most, sizeof *placement->points);
    return placement->points || refuse_for_memory(refusal);
}

bool read_wish(struct call *call, const Pb__Generate *generate, struct job *job)
{
    return read_request(call, generate, &job->request) && check_armed(call, job) &&
           (!generate->placement || read_placement(call, generate->placement, job));
}
