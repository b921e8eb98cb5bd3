/* Checks what a game knows of a fight, and puts it back. A bad actor is skipped. */
#include "engine/encounter/state.h"

#define MAX_TOTAL 1e21
#define MAX_SPAN_MS 1e9

static bool check_cooldowns(struct refusal *refusal, const struct cooldown *cooldowns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!check_time(refusal, "ends_ms", cooldowns[i].ends_ms))
            return false;
    return true;
}

/* The casts quote a value as the wire had it. */
static bool check_capacities(struct refusal *refusal, struct capacities all, struct capacities part)
{
    return check_range(refusal, "grid_capacity", (uint32_t)all.grid, 1, MAX_CAPACITY) &&
           check_range(refusal, "attack_capacity", (uint32_t)all.attack, 0, MAX_CAPACITY) &&
           check_range(refusal, "grid_draining", (uint32_t)part.grid, 0, all.grid - 1) &&
           check_range(refusal, "attack_draining", (uint32_t)part.attack, 0, all.attack);
}

static bool check_lingering(struct refusal *refusal, const struct resumed_player *known)
{
    for (size_t i = 0; i < known->lingering.count; i++)
        if (!check_range(refusal, "weight", known->lingering.items[i].weight, 0, MAX_CAPACITY) ||
            !check_time(refusal, "ends_ms", known->lingering.items[i].ends_ms))
            return false;
    return true;
}

static bool check_player(struct refusal *refusal, const struct resumed_player *known)
{
    double most_total = MAX_CAPACITY * (double)known->counted_ms;
    return check_range(refusal, "damage_taken", known->damage_taken, 0, MAX_TOTAL) &&
           check_time(refusal, "counted_ms", known->counted_ms) &&
           check_range(refusal, "grid_total", known->grid_total, 0, most_total) &&
           check_range(refusal, "attack_total", known->attack_total, 0, most_total) &&
           check_range(refusal, "tempo_total", known->tempo_total, 0, most_total) &&
           check_cooldowns(refusal, known->global_cooldowns.items, known->global_cooldowns.count) &&
           check_lingering(refusal, known) &&
           (!known->order ||
            check_capacities(refusal, known->order->capacity, known->order->draining));
}

static bool resume_player(struct input *input, const struct resumed_player *known)
{
    struct target *target = stage_target(input->stage, known->id);
    if (!target)
        return excuse_absence(input->refusal, input->stage, "id", known->id, "player");
    input->refusal->actor = known->id;
    if (!target->player)
        return REFUSE(input->refusal, INVALID, "id", "actor %u is an ally", known->id);
    if (!check_player(input->refusal, known))
        return false;
    stage_resume_player(input->stage, target, known, input->encounter->rules);
    return true;
}

static bool check_past(const struct input *input, const char *field, game_ms time_ms)
{
    return check_range(input->refusal, field, (double)time_ms, 0, (double)input->stage->now);
}

static bool check_ticket(const struct input *input, const struct attack_order *attack)
{
    struct refusal *refusal = input->refusal;
    return check_range(refusal, "ticket.id", attack->ticket, 1, input->stage->last_ticket) &&
           check_time(refusal, "not_before_ms", attack->not_before) &&
           check_range(refusal, "global_cooldown_ms", attack->global_cooldown_ms, 0, MAX_SPAN_MS) &&
           check_range(refusal, "warning_ms", attack->warning_ms, 0, MAX_SPAN_MS);
}

static bool check_enemy(const struct input *input, const struct resumed_enemy *known)
{
    struct refusal *refusal = input->refusal;
    const struct enemy_order *order = known->order;
    const struct resumed_swing *swing = known->last_swing;
    if (known->request && known->request->actor != known->spawn->actor)
        return REFUSE(refusal, INVALID, "request.enemy", "the request is for another enemy");
    return check_time(refusal, "stunned_until_ms", known->stunned_until_ms) &&
           check_cooldowns(refusal, known->cooldowns.items, known->cooldowns.count) &&
           (!order || check_past(input, "since_ms", order->since)) &&
           (!order || !order->directions.has_post ||
            (check_coordinate(refusal, "post", order->directions.post.x) &&
             check_coordinate(refusal, "post", order->directions.post.y))) &&
           (!order || !order->attack.name || check_ticket(input, &order->attack)) &&
           (!swing || (check_past(input, "started_ms", swing->started_ms) &&
                       (swing->ticket == NO_TICKET_NEEDED ||
                        check_range(refusal, "last_swing.ticket", swing->ticket, 0,
                                    input->stage->last_ticket))));
}

static bool resume_enemy(struct input *input, const struct resumed_enemy *known)
{
    struct stage *stage = input->stage;
    input->refusal->actor = known->spawn ? known->spawn->actor : 0;
    if (!known->spawn)
        return REFUSE(input->refusal, INVALID, "spawn", "spawn is missing");
    if (!check_enemy(input, known) || !apply_spawn(input, known->spawn))
        return false;

    struct enemy *enemy = stage_enemy(stage, known->spawn->actor);
    stage_resume_enemy(stage, enemy, known);
    if (known->order)
        brain_resume(stage, enemy, known->order->directions.state);
    return !known->request || apply_event(input, known->request);
}

bool apply_resume(struct input *input, const struct resume *resume)
{
    struct encounter *encounter = input->encounter;
    struct refusal *refusal = input->refusal;
    refusal->actor = 0;
    if (!check_time(refusal, "resume.time_ms", resume->time_ms) ||
        !check_time(refusal, "resume.duration_ms", resume->duration_ms) ||
        !check_range(refusal, "resume.last_ticket", resume->last_ticket, 0, INT32_MAX) ||
        !check_known_enemies(refusal, "resume.departed", resume->departed, encounter->rules,
                             &encounter->fought))
        return false;
    encounter->duration_ms = encounter->resumed_after_ms = resume->duration_ms;
    encounter->stage.now = encounter->resumed_at = resume->time_ms;
    encounter->stage.last_ticket = resume->last_ticket;

    for (size_t i = 0; i < resume->cells.count; i++)
        if (!apply_event(input, &resume->cells.items[i]))
            skip_part(input->skipped, refusal, "resume.cells", i);
    for (size_t i = 0; i < resume->allies.count; i++)
        if (!apply_event(input, &resume->allies.items[i]))
            skip_part(input->skipped, refusal, "resume.allies", i);
    for (size_t i = 0; i < resume->players.count; i++)
        if (!resume_player(input, &resume->players.items[i]))
            skip_part(input->skipped, refusal, "resume.players", i);
    for (size_t i = 0; i < resume->enemies.count; i++)
        if (!resume_enemy(input, &resume->enemies.items[i]))
            skip_part(input->skipped, refusal, "resume.enemies", i);
    for (size_t i = 0; i < resume->memories.count; i++)
        if (!apply_memory(input, &resume->memories.items[i]))
            skip_part(input->skipped, refusal, "resume.memories", i);
    refusal->unheard = false;
    stage_order_enemies(input->stage);
    return true;
}
