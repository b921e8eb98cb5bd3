/* Adds up an encounter's memory, so that a connection can be held to a limit. */
#include "engine/encounter.h"

static size_t search_bytes(const struct search *search)
{
    return search->marks.bytes + search->frontier_capacity * sizeof *search->frontier;
}

static size_t terrain_bytes(const struct terrain *terrain)
{
    size_t bytes = sizeof *terrain + search_bytes(&terrain->navigator.to_posts.search);
    for (int i = 0; i < MAX_PLAYERS; i++)
        bytes += search_bytes(&terrain->navigator.chases[i].search);
    return bytes +
           (terrain->owns_cells ? (size_t)terrain->grid.width * (size_t)terrain->grid.height : 0);
}

static size_t agents_bytes(const struct encounter *encounter)
{
    size_t bytes = search_bytes(&encounter->brains.scouting);
    FOR_EACH_ENEMY (enemy, &encounter->stage)
        if (enemy->agent)
            bytes += sizeof *enemy->agent + enemy->agent->hunter.tabu.bytes;
    return bytes;
}

static size_t stage_bytes(const struct stage *stage)
{
    size_t bytes = stage->player_capacity * sizeof *stage->players +
                   stage->enemy_capacity * sizeof *stage->enemies +
                   stage->line_capacity * sizeof *stage->line +
                   stage->cooldown_capacity * sizeof *stage->cooldowns +
                   stage->map.list_capacity * sizeof *stage->map.lists +
                   stage->departure_capacity * sizeof *stage->departures;
    FOR_EACH_PLAYER (player, stage)
        bytes += player->clock_capacity * sizeof *player->clocks;
    return bytes;
}

size_t encounter_bytes(const struct encounter *encounter)
{
    return stage_bytes(&encounter->stage) +
           encounter->participant_capacity * (sizeof *encounter->participants + LABEL_SIZE) +
           encounter->fought.kinds * sizeof *encounter->fought.members +
           (encounter->terrain ? terrain_bytes(encounter->terrain) : 0) +
           (encounter->has_agents ? agents_bytes(encounter) : 0);
}
