/* Turns the daemon's answers to requests into events for the game. */
#include "requests/requests.h"

static const rm_effect *keep_effect(struct arena *arena, const Pb__Effect *given)
{
    rm_effect *effect = arena_take(arena, sizeof *effect);
    if (effect)
        *effect = (rm_effect){
            .unit = given->unit,
            .destroyed = given->destroyed,
            .durability_change = given->durability_change,
            .energy_change = given->energy_change,
            .durability_lost = given->durability_lost,
            .energy_lost = given->energy_lost,
        };
    return effect;
}

static const rm_action *keep_action(struct arena *arena, const Pb__Action *given)
{
    rm_action *action = arena_take(arena, sizeof *action);
    const rm_effect **effects = arena_take(arena, given->n_effects * sizeof(rm_effect *));
    if (!action || !effects)
        return NULL;
    for (size_t i = 0; i < given->n_effects; i++)
        effects[i] = keep_effect(arena, given->effects[i]);
    *action = (rm_action){
        .method = keep_text(arena, given->method),
        .target = given->target,
        .next_mover = given->next_mover,
        .score = given->score,
        .experience = given->experience,
        .effects = effects,
        .effect_count = given->n_effects,
    };
    return action;
}

static const rm_sheet *keep_sheet(struct arena *arena, const Pb__Sheet *given)
{
    static const Pb__Stats none = PB__STATS__INIT;
    const Pb__Stats *stats = given->stats ? given->stats : &none;
    rm_sheet *sheet = arena_take(arena, sizeof *sheet);
    if (sheet)
        *sheet = (rm_sheet){given->unit,   given->cost,    stats->durability, stats->energy,
                            stats->attack, stats->defence, stats->speed,      stats->recovery};
    return sheet;
}

static const rm_decision *keep_decision(struct arena *arena, const Pb__Decision *given)
{
    rm_decision *decision = arena_take(arena, sizeof *decision);
    const rm_action **actions = arena_take(arena, given->n_actions * sizeof(rm_action *));
    const rm_sheet **sheets = arena_take(arena, given->n_sheets * sizeof(rm_sheet *));
    if (!decision || !actions || !sheets)
        return NULL;
    for (size_t i = 0; i < given->n_sheets; i++)
        sheets[i] = keep_sheet(arena, given->sheets[i]);
    for (size_t i = 0; i < given->n_actions; i++)
        actions[i] = keep_action(arena, given->actions[i]);
    *decision = (rm_decision){
        .actions = actions,
        .action_count = given->n_actions,
        .bot = (rm_bot)given->bot,
        .draw = given->draw,
        .mover = given->mover,
        .sheets = sheets,
        .sheet_count = given->n_sheets,
    };
    return decision;
}

static void keep_estimate(struct arena *arena, rm_event *event, const Pb__Estimate *estimate)
{
    event->difficulty = estimate->difficulty;
    event->uncertainty = estimate->uncertainty;
    event->baseline = estimate->baseline;
    event->fights = estimate->fights;
    event->wipe_chance = estimate->wipe_chance;

    size_t count = estimate->n_players;
    double *figures = count ? arena_take(arena, 2 * count * sizeof *figures) : NULL;
    if (!figures)
        return;
    for (size_t i = 0; i < count; i++) {
        figures[i] = estimate->players[i]->difficulty;
        figures[count + i] = estimate->players[i]->uncertainty;
    }
    event->difficulties = figures;
    event->uncertainties = figures + count;
    event->player_count = count;
}

static const rm_group *keep_group(const rm_client *client, struct arena *arena,
                                  const Pb__Generated *generated, float height)
{
    rm_group *group = arena_take(arena, sizeof *group);
    const char **spawns = arena_take(arena, generated->n_spawns * sizeof *spawns);
    uint32_t *levels = arena_take(arena, generated->n_spawns * sizeof *levels);
    if (!group || !spawns || !levels)
        return NULL;
    for (size_t i = 0; i < generated->n_spawns; i++) {
        spawns[i] = keep_text(arena, generated->spawns[i]);
        levels[i] = i < generated->n_levels ? generated->levels[i] : 0;
    }
    *group = (rm_group){
        .enemies = keep_text(arena, generated->enemies),
        .spawns = spawns,
        .spawn_count = generated->n_spawns,
        .target = generated->target,
        .on_target = generated->on_target,
        .points = keep_points(client, arena, generated->points, generated->n_points, height),
        .point_count = generated->n_points,
        .levels = levels,
        .obstacle = keep_text(arena, generated->obstacle),
    };
    return group;
}

static const rm_profile *keep_profile(struct arena *arena, const Pb__PlayerProfile *given)
{
    rm_profile *profile = arena_take(arena, sizeof *profile);
    const char **enemies = arena_take(arena, given->n_edges * sizeof *enemies);
    double *edges = arena_take(arena, given->n_edges * sizeof *edges);
    if (!profile || !enemies || !edges)
        return NULL;
    for (size_t i = 0; i < given->n_edges; i++) {
        enemies[i] = keep_text(arena, given->edges[i]->enemy);
        edges[i] = given->edges[i]->edge;
    }
    *profile = (rm_profile){
        .player = keep_text(arena, given->player),
        .known = given->known,
        .pinned = given->pinned,
        .fights = given->fights,
        .skill = given->skill,
        .skill_uncertainty = given->skill_uncertainty,
        .form = given->form,
        .enemies = enemies,
        .edges = edges,
        .edge_count = given->n_edges,
        .grid_capacity = (int32_t)given->grid_capacity,
        .attack_capacity = (int32_t)given->attack_capacity,
        .bot_strength = given->bot_strength,
    };
    return profile;
}

bool announce_answer(rm_client *client, const struct request *request,
                     const Pb__ServerMessage *reply)
{
    rm_encounter *fight = request->wave_for ? encounter_wanting_wave(client, request) : NULL;
    if (request->wave_for && !fight)
        return true;
    rm_event event = {.encounter = fight, .request = fight ? 0 : request->id};
    if (reply->body_case == PB__SERVER_MESSAGE__BODY_ERROR)
        return report_error(client, reply->error, fight, event.request);
    struct arena details = {.allocator = &client->allocator};
    if (reply->body_case == PB__SERVER_MESSAGE__BODY_ESTIMATE) {
        event.kind = RM_EVENT_ESTIMATE;
        keep_estimate(&details, &event, reply->estimate);
    } else if (reply->body_case == PB__SERVER_MESSAGE__BODY_GENERATED) {
        event.kind = fight ? RM_EVENT_WAVE : RM_EVENT_GENERATED;
        float height = fight ? height_of_wave(fight, reply->generated) : request->height;
        event.group = keep_group(client, &details, reply->generated, height);
        if (reply->generated->estimate)
            keep_estimate(&details, &event, reply->generated->estimate);
    } else if (reply->body_case == PB__SERVER_MESSAGE__BODY_PROFILE) {
        event.kind = RM_EVENT_PROFILE;
        event.profile = keep_profile(&details, reply->profile);
    } else if (reply->body_case == PB__SERVER_MESSAGE__BODY_DECISION) {
        event.kind = RM_EVENT_DECISION;
        event.decision = keep_decision(&details, reply->decision);
    } else {
        event.kind = RM_EVENT_RECORDED;
        event.already_known =
            reply->recorded->status == PB__RESULT_STATUS__RESULT_STATUS_ALREADY_KNOWN;
    }
    return push_event_with(client, event, details);
}
