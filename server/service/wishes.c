/* What a Generate asks of its group, and where it wants it placed. */
#include <stdio.h>
#include <stdlib.h>

#include "service/wishes.h"

#define DEFAULT_MAX_ENEMIES 12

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

static bool read_template(struct call *call, const char *name, struct generate_request *request)
{
    const struct difficulty_model *model = &call->service->rules->difficulty;
    if (!*name)
        return true;
    if (!check_name(&call->refusal, "template_name", name, NAME_SIZE))
        return false;
    request->shape =
        named_find(model->templates, model->template_count, sizeof *request->shape, name);
    return request->shape || REFUSE(&call->refusal, UNKNOWN_NAME, "template_name",
                                    "the rulebook has no template \"%s\"", name);
}

static bool read_request(struct call *call, const Pb__Generate *generate,
                         struct generate_request *request)
{
    request->seed = generate->seed;
    request->for_weakest = generate->for_weakest;
    request->max_wipe_chance = generate->max_wipe_chance;
    request->most = generate->max_enemies ? generate->max_enemies : DEFAULT_MAX_ENEMIES;
    request->max_kinds = generate->max_kinds;
    request->mix_families = generate->mix_families;
    return read_target(call, generate, &request->target) &&
           check_range(&call->refusal, "max_wipe_chance", request->max_wipe_chance, 0, 1) &&
           check_range(&call->refusal, "max_enemies", request->most, 1, MAX_GENERATED) &&
           read_template(call, generate->template_name, request);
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

/* A wish belongs to no encounter, so no door has been left shut. */
static void use_landmarks(const struct named_map *map, struct placement *placement)
{
    placement->grid = with_doors_open(&map->grid, map->landmarks);
    spawn_band_mark(&placement->band, &map->grid, map->landmarks);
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
    if (map.kind == MAP_NAMED)
        use_landmarks(rulebook_map_ever(call->service->rules, map.name), placement);
    if (cell_equal(
            grid_footing(&placement->grid, placement->band.centre, PARTY_FOOTING_M, TRAVEL_ON_FOOT),
            NO_CELL))
        return REFUSE(refusal, INVALID, "party", "the party is in a wall or off the map");
    placement->points = calloc(job->request.most, sizeof *placement->points);
    return placement->points || refuse_for_memory(refusal);
}

bool read_wish(struct call *call, const Pb__Generate *generate, struct job *job)
{
    return read_request(call, generate, &job->request) && read_quotas(call, generate, job) &&
           (!generate->placement || read_placement(call, generate->placement, job));
}
