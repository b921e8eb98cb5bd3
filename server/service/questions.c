/* Predict, Generate and Profile: asking after what the store knows. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/array.h"
#include "engine/difficulty/pressure.h"
#include "service/state.h"

#define DEFAULT_MAX_ENEMIES 12
#define MAX_BAND_M 1000
#define TYPES_PER_EFFORT 16

static bool read_party(struct call *call, struct fight_result *fight, char *const *players,
                       size_t count, double party)
{
    for (size_t i = 0; i < count; i++)
        if (!add_player(call, fight, players[i]) || !check_reach(call, "", players[i]))
            return refuse_within(&call->refusal, "players", i);
    return check_party(&call->refusal, party, &fight->party);
}

bool handle_predict(struct call *call, const Pb__Predict *predict)
{
    struct pending_job *pending = pending_new(call, JOB_PREDICT);
    if (!pending)
        return false;
    struct fight_result *fight = &pending->job.fight;
    return pending_send_if(
        call,
        read_party(call, fight, predict->players, predict->n_players, predict->party) &&
            check_group(&call->refusal, "enemies", predict->enemies, call->service->rules,
                        &fight->enemies),
        pending);
}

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
    request->most = generate->max_enemies ? generate->max_enemies : DEFAULT_MAX_ENEMIES;
    request->quotas = calloc(call->service->rules->type_count, sizeof *request->quotas);
    if (!request->quotas)
        return refuse_for_memory(&call->refusal);

    struct group required = {0};
    struct group limits = {0};
    bool fine = read_target(call, generate, &request->target) &&
                check_range(&call->refusal, "max_enemies", request->most, 1, MAX_GENERATED) &&
                read_allowed(call, generate, request) &&
                check_group_if_given(call, "required", generate->required, &required) &&
                check_group_if_given(call, "limits", generate->limits, &limits) &&
                set_levels(call, "required", &required, request) &&
                set_levels(call, "limits", &limits, request) && require(call, &required, request) &&
                limit(call, &limits, request);
    group_free(&required);
    group_free(&limits);
    return fine;
}

static bool read_placement(struct call *call, const Pb__Placement *given, struct job *job)
{
    struct refusal *refusal = &call->refusal;
    struct placement *placement = &job->placement;
    struct map_source map = decode_map(given->map);
    placement->band = (struct spawn_band){decode_point(given->party_position), given->nearest,
                                          given->furthest, job->request.seed};
    if (!check_point(refusal, "party_position", placement->band.centre) ||
        !check_range(refusal, "nearest", given->nearest, 0, MAX_BAND_M) ||
        !check_range(refusal, "furthest", given->furthest, given->nearest, MAX_BAND_M) ||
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

bool handle_generate(struct call *call, const Pb__Generate *generate)
{
    struct pending_job *pending = pending_new(call, JOB_GENERATE);
    return pending &&
           pending_send_if(call,
                           read_party(call, &pending->job.fight, generate->players,
                                      generate->n_players, generate->party) &&
                               read_request(call, generate, &pending->job.request) &&
                               (!generate->placement ||
                                read_placement(call, generate->placement, &pending->job)),
                           pending);
}

bool handle_profile(struct call *call, const Pb__Profile *profile)
{
    static const enum clearance needed[] = {
        [PROFILE_READ] = CLEARANCE_PLAYER,  [PROFILE_PIN] = CLEARANCE_SERVER,
        [PROFILE_UNPIN] = CLEARANCE_SERVER, [PROFILE_RESET] = CLEARANCE_ADMIN,
        [PROFILE_ERASE] = CLEARANCE_ADMIN,
    };
    if (!check_range(&call->refusal, "action", (int)profile->action, PROFILE_READ, PROFILE_ERASE) ||
        !check_name(&call->refusal, "player", profile->player, LABEL_SIZE) ||
        !require_clearance(call, needed[profile->action], "action") ||
        !check_reach(call, "player", profile->player))
        return false;
    struct pending_job *pending = pending_new(call, JOB_PROFILE);
    if (!pending)
        return false;
    pending->job.action = (enum profile_action)profile->action;
    return pending_send_if(call, add_player(call, &pending->job.fight, profile->player), pending);
}

static Pb__Estimate encode_estimate(const struct estimate *estimate)
{
    Pb__Estimate encoded = PB__ESTIMATE__INIT;
    encoded.difficulty = estimate->difficulty;
    encoded.uncertainty = estimate->uncertainty;
    encoded.baseline = estimate->baseline;
    encoded.fights = estimate->fights;
    return encoded;
}

bool send_estimate(const struct pending_job *pending)
{
    Pb__Estimate estimate = encode_estimate(&pending->job.estimate);
    send_reply(pending->connection, pending->request_id, &REPLY(ESTIMATE, estimate, &estimate));
    return true;
}

bool send_generated(const struct pending_job *pending)
{
    const struct job *job = &pending->job;
    const struct group *group = &job->fight.enemies;
    char *spawns[MAX_GENERATED];
    Pb__Estimate estimate = encode_estimate(&job->estimate);
    Pb__Generated generated = PB__GENERATED__INIT;
    generated.enemies = group_text(group);
    if (!generated.enemies)
        return false;
    generated.spawns = spawns;
    generated.estimate = &estimate;
    generated.target = job->request.target;
    generated.on_target =
        fabs(estimate.difficulty - generated.target) <= job->rules->difficulty.tolerance;
    for (size_t i = 0; i < group->kinds; i++)
        for (uint32_t n = 0; n < group->members[i].count; n++)
            spawns[generated.n_spawns++] = group->members[i].name;

    Pb__Point points[MAX_GENERATED];
    Pb__Point *list[MAX_GENERATED];
    generated.points = list;
    for (size_t i = 0; i < job->placement.point_count; i++) {
        pb__point__init(list[generated.n_points++] = &points[i]);
        points[i].x = job->placement.points[i].x;
        points[i].y = job->placement.points[i].y;
    }
    send_reply(pending->connection, pending->request_id, &REPLY(GENERATED, generated, &generated));
    free(generated.enemies);
    return true;
}

bool send_profile(const struct pending_job *pending)
{
    const struct job *job = &pending->job;
    const struct knowledge *knowledge = &job->knowledge;
    const struct standing standing = {knowledge->pinned, knowledge->ability.skill};
    struct capacities capacity =
        starting_capacities(job->rules, rulebook_stage(job->rules, DEFAULT_STAGE), standing);

    Pb__PlayerProfile profile = PB__PLAYER_PROFILE__INIT;
    profile.player = job->fight.players[0].name;
    profile.known = job->player_known;
    profile.pinned = knowledge->pinned;
    profile.fights = knowledge->fights;
    profile.skill = knowledge->ability.skill;
    profile.skill_uncertainty = sqrt(knowledge->ability.skill_variance);
    profile.form = knowledge->ability.form;
    profile.grid_capacity = (uint32_t)capacity.grid;
    profile.attack_capacity = (uint32_t)capacity.attack;
    profile.bot_strength =
        bots_strength_for(job->rules->difficulty.learner == LEARNER_STATIC ? 0 : standing.skill);

    struct arena arena = {0};
    profile.edges = arena_take(&arena, knowledge->edge_count * sizeof(Pb__Edge *));
    for (size_t i = 0; i < knowledge->edge_count && arena.failure == ARENA_FINE; i++) {
        Pb__Edge *edge = profile.edges[profile.n_edges++] =
            arena_message(&arena, &pb__edge__descriptor);
        if (edge) {
            edge->enemy = knowledge->edges[i].name;
            edge->edge = knowledge->edges[i].mean;
        }
    }
    bool whole = arena.failure == ARENA_FINE;
    if (whole)
        send_reply(pending->connection, pending->request_id, &REPLY(PROFILE, profile, &profile));
    arena_free(&arena);
    return whole;
}
