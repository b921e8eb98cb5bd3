/* An encounter's life, and its place in the client's table. */
#include "fight/encounter.h"

#include "base/names.h"
#include "fight/map.h"
#include "wire/sized.h"

/* Until a daemon gives the stage's own. */
#define USUAL_CALM_MS 5000

void forget_stand_ins_refusals(rm_client *client)
{
    for (size_t i = 0; i < client->fights->capacity; i++) {
        const rm_encounter *fight = client->fights->encounters[i];
        for (size_t k = 0; fight && k < fight->actor_count; k++) {
            fight->actors[k]->refused &= !fight->actors[k]->only_for_now;
            fight->actors[k]->only_for_now = false;
        }
    }
}

static rm_status find_free_index(rm_client *client, size_t *index)
{
    size_t capacity = client->fights->capacity;
    for (*index = 0; *index < capacity; ++*index)
        if (!client->fights->encounters[*index])
            return RM_OK;
    if (capacity == MAX_ENCOUNTERS)
        return fail(client, RM_ERROR_FULL, "a client holds at most %d encounters", MAX_ENCOUNTERS);

    size_t larger = capacity ? capacity * 2 : 4;
    rm_encounter **table = memory_resize(&client->allocator, client->fights->encounters,
                                         larger * sizeof(rm_encounter *));
    if (!table)
        return fail_for_memory(client);
    for (size_t i = capacity; i < larger; i++)
        table[i] = NULL;
    client->fights->encounters = table;
    client->fights->capacity = larger;
    return RM_OK;
}

static rm_status set_up(rm_client *client, rm_encounter *fight, const rm_encounter_options *given)
{
    rm_encounter_options options;
    if (!read_sized(&options, sizeof options, given))
        return fail(client, RM_ERROR_INVALID, "set up rm_encounter_options with RM_INIT");
    if (options.turn_based && !options.map)
        return fail(client, RM_ERROR_INVALID, "a turn-based encounter needs a map");
    if (options.turn_based && options.continuous)
        return fail(client, RM_ERROR_INVALID, "a turn-based encounter cannot be continuous");
    if (!(options.target >= 0 && options.target <= 1))
        return fail(client, RM_ERROR_INVALID, "target is %g, and must be from 0 to 1",
                    options.target);
    fight->client = client;
    fight->continuous = options.continuous;
    fight->skirmish = (struct skirmish){.number = 1, .calm_ms = USUAL_CALM_MS};
    fight->target = options.target;
    fight->fixed = options.fixed;
    fight->turn_based = options.turn_based;
    fight->seed = options.seed;
    rm_status status =
        copy_text(client, fight->stage, NAME_SIZE, options.stage, "the stage's name");
    if (status == RM_OK)
        status = copy_text(client, fight->policy, NAME_SIZE, options.policy, "the policy's name");
    if (status == RM_OK)
        status = copy_text(client, fight->label, LABEL_SIZE, options.label, "the label");
    if (status == RM_OK)
        status = check_text(client, fight->label, LABEL_SIZE, "the label");
    if (status == RM_OK)
        status = find_free_index(client, &fight->index);
    if (status == RM_OK && options.map)
        fight->map = map_copy(client, options.map, &status);
    return status;
}

/* One pump can bring an event for its opening, and one for each turn that it is owed. */
static size_t room_for_events(const rm_encounter *fight)
{
    return 1 + (fight->turn_based ? MAX_WAITING_TURNS : 0);
}

rm_encounter *rm_open(rm_client *client, const rm_encounter_options *options)
{
    if (!client)
        return NULL;
    rm_encounter *fight = memory_zeroed(&client->allocator, sizeof *fight);
    rm_status status = fight ? set_up(client, fight, options) : fail_for_memory(client);
    if (!fight || status != RM_OK) {
        memory_free(&client->allocator, fight);
        return NULL;
    }
    fight->events.allocator = fight->event_arena.allocator = &client->allocator;
    fight->hits.allocator = fight->turns.allocator = fight->memory.allocator = &client->allocator;
    fight->removed.allocator = &client->allocator;
    make_result_id(client, fight->result_id);
    client->fights->encounters[fight->index] = fight;
    client->encounters_events += room_for_events(fight);
    return fight;
}

void free_encounter(rm_encounter *fight)
{
    rm_client *client = fight->client;
    client->fights->encounters[fight->index] = NULL;
    client->encounters_events -= room_for_events(fight);
    forget_encounter_in_events(fight);
    list_leave(&fight->in_line);
    end_opening(fight);
    for (size_t i = 0; i < fight->actor_count; i++)
        free_actor(client, fight->actors[i]);
    memory_free(&client->allocator, fight->actors);
    memory_free(&client->allocator, fight->active);
    memory_free(&client->allocator, fight->departed.entries);
    memory_free(&client->allocator, fight->skirmish.enemies.entries);
    arena_free(&fight->event_arena);
    buffer_free(&fight->events);
    buffer_free(&fight->removed);
    buffer_free(&fight->hits);
    buffer_free(&fight->turns);
    buffer_free(&fight->memory);
    map_free(client, fight->map);
    memory_free(&client->allocator, fight);
}

uint32_t rm_frames_behind(const rm_encounter *fight)
{
    if (!fight)
        return 0;
    bool awaits_room = fight->client->link->state == LINK_UP && fight->in_line.list;
    return fight->frame - fight->answered + awaits_room;
}
