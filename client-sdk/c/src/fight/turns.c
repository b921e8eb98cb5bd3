/* The turns that the game has asked for. Each is kept until it is answered, so none is lost with
 * the link. Those that have been sent are always at the front of the queue. */
#include "fight/turns.h"

struct asked_turn {
    rm_id enemy;
    uint32_t frame; /* that carried it, or 0 */
    bool settled;   /* answered, refused, or of an enemy that has left */
};

/* A cancelled turn stays until its reply comes, which would else be taken for a later turn's. */
static void drop_settled(rm_encounter *fight)
{
    size_t kept = 0;
    struct asked_turn *turns = ITEMS(&fight->turns);
    for (size_t i = 0; i < ITEM_COUNT(&fight->turns, *turns); i++)
        if (!turns[i].settled || turns[i].frame != 0)
            turns[kept++] = turns[i];
    fight->turns.end -= (ITEM_COUNT(&fight->turns, *turns) - kept) * sizeof *turns;
}

rm_status rm_take_turn(rm_encounter *fight, rm_id enemy)
{
    if (!fight)
        return RM_ERROR_INVALID;
    rm_client *client = fight->client;
    if (!fight->turn_based)
        return fail(client, RM_ERROR_INVALID,
                    "turns need an encounter that was opened as turn_based, with a map");
    const struct actor *actor = need_enemy(fight, enemy);
    if (!actor)
        return missing_actor_status(fight);
    if (actor->refused)
        return fail(client, RM_ERROR_UNKNOWN_ACTOR, "the daemon refused enemy %u", enemy);

    struct asked_turn turn = {.enemy = enemy};
    if (ITEM_COUNT(&fight->turns, turn) == MAX_WAITING_TURNS)
        return fail(client, RM_ERROR_FULL, "%d turns are already waiting for an answer",
                    MAX_WAITING_TURNS);
    return buffer_append(&fight->turns, &turn, sizeof turn) ? RM_OK : fail_for_memory(client);
}

rm_id take_unsent_turn(rm_encounter *fight)
{
    struct asked_turn *turns = ITEMS(&fight->turns);
    for (size_t i = 0; i < ITEM_COUNT(&fight->turns, *turns); i++) {
        if (turns[i].frame == 0) {
            turns[i].frame = fight->frame + 1;
            return turns[i].enemy;
        }
    }
    return 0;
}

bool has_unsent_turn(const rm_encounter *fight)
{
    const struct asked_turn *turns = ITEMS(&fight->turns);
    size_t count = ITEM_COUNT(&fight->turns, *turns);
    return count > 0 && turns[count - 1].frame == 0;
}

void requeue_turns(rm_encounter *fight)
{
    struct asked_turn *turns = ITEMS(&fight->turns);
    for (size_t i = 0; i < ITEM_COUNT(&fight->turns, *turns); i++)
        turns[i].frame = 0;
    drop_settled(fight);
}

void cancel_turns(rm_encounter *fight, rm_id enemy)
{
    struct asked_turn *turns = ITEMS(&fight->turns);
    for (size_t i = 0; i < ITEM_COUNT(&fight->turns, *turns); i++)
        turns[i].settled |= turns[i].enemy == enemy;
    drop_settled(fight);
}

void drop_refused_turns(rm_encounter *fight, uint32_t frame)
{
    struct asked_turn *turns = ITEMS(&fight->turns);
    for (size_t i = 0; i < ITEM_COUNT(&fight->turns, *turns); i++)
        if (turns[i].frame != 0 && turns[i].frame <= frame)
            turns[i] = (struct asked_turn){.settled = true};
    drop_settled(fight);
}

static const rm_turn *keep_turn(const rm_client *client, struct arena *arena, const Pb__Turn *given,
                                float height)
{
    rm_turn *turn = arena_take(arena, sizeof *turn);
    rm_blow *blows = arena_take(arena, given->n_blows * sizeof *blows);
    const rm_blow **list = arena_take(arena, given->n_blows * sizeof(rm_blow *));
    if (!turn || !blows || !list)
        return NULL;
    for (size_t i = 0; i < given->n_blows; i++) {
        const Pb__Blow *blow = given->blows[i];
        blows[i] = (rm_blow){keep_text(arena, blow->attack), blow->target, blow->hit_chance,
                             blow->damage, (rm_aim)blow->aims_at};
        list[i] = &blows[i];
    }
    *turn = (rm_turn){
        .steps = keep_points(client, arena, given->steps, given->n_steps, height),
        .step_count = given->n_steps,
        .blows = list,
        .blow_count = given->n_blows,
        .points_left = given->points_left,
    };
    return turn;
}

/* False when out of memory. */
static bool announce_turn(rm_encounter *fight, const Pb__Turn *given)
{
    rm_client *client = fight->client;
    struct arena details = {.allocator = &client->allocator};
    float height = find_actor(fight, given->enemy)->spot.height;
    rm_event event = {.kind = RM_EVENT_TURN,
                      .encounter = fight,
                      .actor = given->enemy,
                      .turn = keep_turn(client, &details, given, height)};
    return push_event_with(client, event, details);
}

bool announce_turns(rm_encounter *fight, const Pb__Orders *orders)
{
    size_t answer = 0;
    struct asked_turn *turns = ITEMS(&fight->turns);
    for (size_t i = 0; i < ITEM_COUNT(&fight->turns, *turns) && answer < orders->n_turns; i++) {
        if (turns[i].frame != orders->frame || turns[i].enemy != orders->turns[answer]->enemy)
            continue;
        if (!turns[i].settled && !announce_turn(fight, orders->turns[answer]))
            return false;
        turns[i].settled = true;
        answer++;
    }
    return true;
}
