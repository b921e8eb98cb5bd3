/* A Generate for a wave, which the encounter's director fills in. */
#include "service/state.h"

/* The search runs on another thread, while the encounter's doors may open and shut. */
static bool place_on_copy(struct call *call, const struct wave *wave, struct job *job)
{
    struct placement *placement = &job->placement;
    size_t size = grid_cell_count(wave->map);
    call->effort += size / BYTES_GROWN_PER_EFFORT;
    *placement = (struct placement){.grid = *wave->map, .owns_cells = true, .band = wave->band};
    placement->grid.cells = malloc(size);
    placement->points = calloc(job->request.most, sizeof *placement->points);
    if (!placement->grid.cells || !placement->points)
        return refuse_for_memory(&call->refusal);
    memcpy(placement->grid.cells, wave->map->cells, size);
    return true;
}

bool handle_wave(struct call *call, const Pb__Generate *given)
{
    const struct session *session = open_session_for(call, given->wave_for);
    struct wave wave;
    if (!session || !encounter_wave(session->encounter, &wave, &call->refusal))
        return false;

    const struct director_settings *director = &wave.stage->director;
    Pb__Generate wish = *given;
    wish.wanted_case = PB__GENERATE__WANTED_TARGET;
    wish.target = director->wave_target;
    wish.seed = wave.band.seed;
    wish.max_enemies = (uint32_t)director->max_enemies;
    wish.placement = NULL;
    bool is_retired = !rulebook_stage(call->service->rules, wave.stage->name);
    wish.stage = to_send(is_retired ? "" : wave.stage->name);
    char *allowed[MAX_WAVE_NAMES];
    if (given->n_allowed == 0 && !is_retired) {
        wish.allowed = allowed;
        for (int i = 0; i < director->allowed_count; i++)
            allowed[wish.n_allowed++] = to_send(director->allowed[i]);
    }

    struct pending_job *pending = pending_new(call, JOB_GENERATE);
    return pending && pending_send_if(call,
                                      read_generate(call, &wish, pending) &&
                                          (!wave.map || place_on_copy(call, &wave, &pending->job)),
                                      pending);
}
