/* rm_step, and whose turn it is to send. An Open, or a frame that is due, goes at once if the link
 * has room. If not, the fight waits in a line, and its frame takes in the steps that are made
 * meanwhile. */
#include <inttypes.h>

#include "fight/columns.h"
#include "fight/encounter.h"
#include "fight/events.h"
#include "fight/frames.h"
#include "fight/harm.h"
#include "fight/skirmish.h"
#include "fight/totals.h"
#include "fight/turns.h"

#define MAX_TIME_MS (INT64_C(1) << 53)

/* An unanswered Open holds up the running fights' frames, and it waits for its players' records
 * in a space of the daemon's that holds 4 MiB. */
#define MAX_OPENING 256
#define MAX_OPENING_BYTES ((size_t)1 << 20)

/* Past this a resume says the same in less, and the daemon's limit on arrivals draws near. */
#define MAX_MERGED_EVENTS 1024

static rm_encounter *first_in(const struct list *line)
{
    return ITEM_OF(line->first, rm_encounter, in_line);
}

/* Those that a resume itself repeats do not count, since another resume would repeat them too. */
static bool has_too_many_events(const rm_encounter *fight)
{
    size_t most = MAX_MERGED_EVENTS + (fight->frame == 0 ? fight->repeated_events : 0);
    return fight->unsent_steps > 0 && ITEM_COUNT(&fight->events, Pb__Event *) > most;
}

static bool may_send_frame(const rm_encounter *fight)
{
    const struct fight_table *fights = fight->client->fights;
    if (!link_has_room(fight->client->link))
        return false;
    return fight->frame == 0 ||
           (!fights->to_step.first && (fight->opened || fights->opening_bytes < MAX_OPENING_BYTES));
}

/* While game time stands still the interval would never pass, so nothing waits for it. The daemon
 * is told once that it has stopped, since it too may have put something off. */
static bool is_regular_frame_due(const rm_encounter *fight, int64_t elapsed_ms)
{
    int64_t waited_ms = fight->now_ms - fight->regular_at_ms;
    return waited_ms >= fight->client->options.frame_interval_ms || fight->frame == 0 ||
           has_unsent_turn(fight) ||
           (elapsed_ms == 0 && (!fight->was_paused || has_unsent_rows(fight)));
}

static void offer_step(rm_encounter *fight, int64_t elapsed_ms)
{
    if (is_regular_frame_due(fight, elapsed_ms))
        hurry(fight, URGENCY_REGULAR);
    fight->was_paused = elapsed_ms == 0;
    if (fight->urgency == URGENCY_NONE)
        return;
    if (has_too_many_events(fight)) {
        reopen_encounter(fight);
        return;
    }
    fight->merged_steps |= fight->unsent_steps++ > 0;
    if (may_send_frame(fight))
        send_frame(fight);
    else
        wait_to_step(fight);
}

bool send_next_frame(rm_client *client)
{
    rm_encounter *fight = first_in(&client->fights->to_step);
    if (!fight)
        return false;
    keep_totals(fight, 0);
    if (has_too_many_events(fight))
        reopen_encounter(fight);
    if (fight->wire_id != 0)
        send_frame(fight);
    return true;
}

/* A first opening and a resumption are the same thing: all that we know, then a full frame. */
static bool open_on_wire(rm_encounter *fight)
{
    keep_totals(fight, 0);
    list_leave(&fight->in_line);
    fight->wire_id = ++fight->client->fights->opens * MAX_ENCOUNTERS + fight->index;
    clear_events(fight);
    if (!send_open(fight))
        return false;
    mark_all_unsent(fight);
    for (size_t i = 0; i < fight->actor_count; i++) {
        fight->actors[i]->arrived_in = fight->actors[i]->stale_before = 0;
        if (!fight->actors[i]->is_player)
            fight->actors[i]->enemy.reported_in = 0;
    }
    repeat_events(fight);
    fight->repeated_events = ITEM_COUNT(&fight->events, Pb__Event *);
    if (fight->wire_id != 0)
        offer_step(fight, 0);
    return fight->wire_id != 0;
}

bool open_next_encounter(rm_client *client)
{
    const struct fight_table *fights = client->fights;
    if (fights->opening == MAX_OPENING || fights->opening_bytes >= MAX_OPENING_BYTES)
        return false;
    rm_encounter *fight =
        client->link->now_ms >= fights->reopen_at_ms ? first_in(&fights->turned_away) : NULL;
    if (!fight)
        fight = first_in(&fights->to_open);
    return fight && open_on_wire(fight);
}

/* Stuns, taunts and reports given before the first step run from that step. */
static void start_clock(rm_encounter *fight, int64_t game_time_ms)
{
    for (size_t i = 0; i < fight->actor_count; i++) {
        if (fight->actors[i]->is_player)
            continue;
        struct enemy *enemy = &fight->actors[i]->enemy;
        enemy->stunned_until_ms += game_time_ms;
        enemy->taunt.until_ms += game_time_ms;
        enemy->swing_started_ms = game_time_ms;
        for (size_t k = 0; k < enemy->reported.count; k++)
            enemy->reported.entries[k].value = game_time_ms;
    }
    fight->now_ms = game_time_ms;
    fight->started = true;
    list_join(&fight->client->fights->to_open, &fight->in_line);
}

rm_status rm_step(rm_encounter *fight, int64_t game_time_ms)
{
    if (!fight)
        return RM_ERROR_INVALID;
    rm_client *client = fight->client;
    const struct link *link = client->link;
    if (game_time_ms < fight->now_ms || game_time_ms > MAX_TIME_MS)
        return fail(client, RM_ERROR_INVALID, "game time cannot go from %" PRId64 " to %" PRId64,
                    fight->now_ms, game_time_ms);
    if (!fight->started)
        start_clock(fight, game_time_ms);

    int64_t elapsed_ms = game_time_ms - fight->now_ms;
    fight->now_ms = game_time_ms;
    fight->duration_ms += elapsed_ms;
    fight->played_offline |= link->outage_reported && link->state != LINK_UP;
    keep_totals(fight, elapsed_ms);
    blame_falls(fight);
    rm_status status = fight->continuous ? step_skirmish(fight) : RM_OK;

    if (link->state == LINK_UP && fight->wire_id != 0) {
        offer_step(fight, elapsed_ms);
        return status;
    }
    clear_events(fight);
    if (fight == first_in(&client->fights->to_open) && link_has_room(link))
        open_next_encounter(client);
    return fight->refusal == RM_OK ? status : fight->refusal;
}
