/* A continuous encounter under level.yaml, for the tests of skirmishes and waves. */
#pragma once

#include "sdk/game.h"

enum {
    FRIEND = 50,
    CALM_MS = 2000,
};

#define LEVEL_RULES project_path("tests/sdk/level.yaml")

static inline void open_level(struct game *game, const char *stage, const char *map_name)
{
    const rm_map map = {.size = sizeof map, .name = map_name};
    game->fight = rm_open(game->client, &(rm_encounter_options){sizeof(rm_encounter_options),
                                                                .stage = stage, .continuous = true,
                                                                .map = map_name ? &map : NULL});
    ck_assert_ok(rm_add_player(game->fight, HERO, "alice", HERO_HEALTH));
    ck_assert_ok(rm_set_actor(game->fight, HERO, ORIGIN, HERO_HEALTH));
}

static inline void put(struct game *game, rm_id actor, float x, float y, float health)
{
    ck_assert_ok(rm_set_actor(game->fight, actor, (rm_vec3){x, y, 0}, health));
}
