/* A Generate for a wave, which the encounter's director fills in. */
#include "service/state.h"

/* The search runs on another thread, while the encounter's doors may open and shut. */
static bool place_on_copy(struct call *call, const struct wave *wave, struct job *job)
{
    struct placement *placement = &job->placement;
    call->effort += grid_cell_count(wave->map) / BYTES_GROWN_PER_EFFORT;
    *placement = (struct placement){.owns_cells = true, .band = wave->band};
    placement->points = calloc(job->request.most, sizeof *placement->points);
    return (placement->points && grid_copy(&placement->grid, wave->map)) ||
           refuse_for_memory(&call->refusal);
}

struct wave_party {
    char *names[MAX_PLAYERS];
    Pb__Member *members[MAX_PLAYERS];
};

/* To a player's token the others are strangers, as they are guests in the encounter. Strangers come
 * after the names. A party that is too large is left to be refused. */
static void make_strangers_of_others(const struct call *call, const Pb__Generate *given,
                                     struct wave_party *party, Pb__Generate *wish)
{
    static const Pb__Member usual = PB__MEMBER__INIT;
    size_t size = given->n_players > given->n_members ? given->n_players : given->n_members;
    if (size > MAX_PLAYERS)
        return;
    wish->players = party->names;
    wish->members = party->members;
    wish->n_players = 0;
    wish->n_members = size;
    for (size_t i = 0, strangers = 0; i < size; i++) {
        bool is_named = i < given->n_players && may_reach(call, given->players[i]);
        size_t at = is_named ? wish->n_players++ : size - ++strangers;
        party->names[at] = is_named ? given->players[i] : NULL;
        party->members[at] = i < given->n_members ? given->members[i] : (Pb__Member *)&usual;
    }
}

/* What cannot move could never come out of hiding. */
static bool exclude_static_types(struct call *call, const Pb__Generate *given, Pb__Generate *wish)
{
    const struct rulebook *rules = call->service->rules;
    wish->excluded = arena_take(fresh_scratch(call->service),
                                (given->n_excluded + rules->type_count) * sizeof(char *));
    if (!check_scratch(call))
        return false;
    for (size_t i = 0; i < given->n_excluded; i++)
        wish->excluded[i] = given->excluded[i];
    for (size_t i = 0; i < rules->type_count; i++)
        if (rules->types[i].movement == MOBILITY_STATIC)
            wish->excluded[wish->n_excluded++] = to_send(rules->types[i].name);
    return true;
}

/* Each part of the theme is the client's, if it gave one. */
static void add_theme(const struct director_settings *director, char *allowed[MAX_WAVE_NAMES],
                      Pb__Generate *wish)
{
    if (wish->n_allowed == 0) {
        wish->allowed = allowed;
        for (int i = 0; i < director->allowed_count; i++)
            allowed[wish->n_allowed++] = to_send(director->allowed[i]);
    }
    if (wish->min_level == 0 && wish->max_level == 0) {
        wish->min_level = (uint32_t)director->min_level;
        wish->max_level = (uint32_t)director->max_level;
    }
    if (!*wish->template_name)
        wish->template_name = to_send(director->template_name);
}

bool handle_wave(struct call *call, const Pb__Generate *given)
{
    const struct session *session = open_session_for(call, given->wave_for);
    struct wave wave;
    Pb__Generate wish = *given;
    if (!session || !encounter_wave(session->encounter, &wave, &call->refusal) ||
        !exclude_static_types(call, given, &wish))
        return false;

    const struct director_settings *director = &wave.stage->director;
    struct wave_party party;
    char *allowed[MAX_WAVE_NAMES];
    make_strangers_of_others(call, given, &party, &wish);
    add_theme(director, allowed, &wish);
    wish.wanted_case = PB__GENERATE__WANTED_TARGET;
    wish.target = director->wave_target;
    wish.seed = wave.band.seed;
    wish.max_enemies = (uint32_t)director->max_enemies;
    wish.placement = NULL;
    bool is_retired = !rulebook_stage(call->service->rules, wave.stage->name);
    wish.stage = to_send(is_retired ? "" : wave.stage->name);

    struct pending_job *pending = pending_new(call, JOB_GENERATE);
    return pending && pending_send_if(call,
                                      read_generate(call, &wish, pending) &&
                                          (!wave.map || place_on_copy(call, &wave, &pending->job)),
                                      pending);
}
