#include "scale/open_level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/rulebook_file.h"
#include "scale/worst.h"

#define CENTRE_M 512.0F
#define PARTY_STRIDE_M 0.1F /* in a frame */
#define ENEMY_STRIDE_M 0.16F

enum {
    FIGHTERS = 16,
    SETTLING_FRAMES = 90,
};

static const char rulebook[] = "stages:\n"
                               "  default: {policy: steady, leash_m: 0}\n"
                               "  lively: {policy: lively, leash_m: 0}\n"
                               "enemies:\n"
                               "  grunt: {}\n"
                               "  archer: {class: ranged}\n"
                               "  guard: {aggro_radius_m: 8}\n"
                               "  orc: {brain: {sight_m: 12}}\n";

struct game {
    struct open_level level;
    struct horde *horde;
    struct vec2 party[MOST_PLAYERS], enemies[MOST_ENEMIES + 1];
};

static float road_radius_m(const struct game *game)
{
    return game->level.side_m / 4;
}

static bool is_pillar(int x, int y)
{
    return x % 8 == 0 && y % 8 == 0;
}

static void move_party(struct game *game)
{
    float road_m = road_radius_m(game);
    for (uint32_t i = 0; i < game->level.players; i++) {
        float along_m = (float)game->horde->frame * PARTY_STRIDE_M - 3 * (float)i;
        struct vec2 at = vec2_scale(vec2_heading(along_m / road_m), road_m + (float)(i % 2));
        game->party[i] = vec2_add(at, (struct vec2){CENTRE_M, CENTRE_M});
        horde_move(game->horde, FIRST_PLAYER + i, game->party[i].x, game->party[i].y);
    }
}

static void move_fighter(struct game *game, uint32_t id)
{
    const struct last_order *order = &game->horde->orders[id];
    struct vec2 *at = &game->enemies[id];
    struct vec2 to = order->has_post ? (struct vec2){order->post_x, order->post_y}
                                     : vec2_add(game->party[order->target - FIRST_PLAYER],
                                                (struct vec2){order->x, order->y});
    float share = fminf(ENEMY_STRIDE_M / fmaxf(vec2_distance(*at, to), 1e-6F), 1);
    *at = vec2_add(*at, vec2_scale(vec2_sub(to, *at), share));
    horde_move(game->horde, id, at->x, at->y);
}

static bool is_corpse(uint32_t id)
{
    return id > FIGHTERS && id % 4 == 0;
}

static struct vec2 idle_position(const struct game *game, uint32_t id)
{
    const char *type = game->level.idle_type;
    float clear_m = strcmp(type, "orc") == 0 ? 13.5F : strcmp(type, "guard") == 0 ? 10.5F : 0;
    for (uint32_t seed = id;; seed += MOST_ENEMIES) {
        struct vec2 at = vec2_scale((struct vec2){scatter(seed) - 0.5F, scatter(~seed) - 0.5F},
                                    game->level.side_m);
        if (is_corpse(id) || fabsf(vec2_length(at) - road_radius_m(game)) >= clear_m)
            return vec2_add(at, (struct vec2){CENTRE_M, CENTRE_M});
    }
}

static void populate(struct game *game)
{
    struct horde *horde = game->horde;
    for (uint32_t id = 1; id <= FIGHTERS + game->level.idle; id++) {
        struct vec2 *at = &game->enemies[id];
        if (id <= FIGHTERS) {
            *at = (struct vec2){CENTRE_M + road_radius_m(game) + 5, CENTRE_M + (float)id - 8};
            horde_attack(horde, id, id % 4 ? "grunt" : "archer", at->x, at->y);
        } else {
            *at = idle_position(game, id);
            horde_spawn(horde, id, game->level.idle_type, at->x, at->y);
        }
    }
    for (uint32_t id = 1; id <= FIGHTERS + game->level.idle; id++)
        if (is_corpse(id))
            horde_move(horde, id, game->enemies[id].x, game->enemies[id].y);
    horde->kills_rows = true;
    horde_step(horde);
    horde->kills_rows = false;
}

static void play(struct game *game, int frames)
{
    struct horde *horde = game->horde;
    for (int frame = 0; frame < frames; frame++) {
        move_party(game);
        for (uint32_t id = 1; id <= FIGHTERS + game->level.idle; id++) {
            struct vec2 at = game->enemies[id];
            if ((horde->orders[id].target != 0) != (id <= FIGHTERS)) {
                fprintf(stderr, "enemy %u has joined or left the fight\n", id);
                exit(EXIT_FAILURE);
            }
            if (id <= FIGHTERS)
                move_fighter(game, id);
            else if (id <= FIGHTERS + game->level.moved)
                horde_move(horde, id, at.x + (float)(frame % 2) / 16, at.y);
        }
        horde_step(horde);
    }
}

struct cost play_open_level(struct open_level level, int frames)
{
    struct problem problem;
    struct rulebook *rules = rulebook_parse("level", rulebook, strlen(rulebook), &problem);
    if (!rules)
        abort();
    struct bare_link link = bare_link_open(rules);
    struct game game = {.level = level, .horde = horde_new(bare_link_call, &link)};
    game.level.side_m = level.side_m > 0 ? level.side_m : 256;
    INSIST_ON(OPENED, horde_open(game.horde, (struct battlefield){
                                                 .stage = level.is_lively ? "lively" : "default",
                                                 .players = level.players,
                                                 .is_wall = level.has_map ? is_pillar : NULL,
                                                 .continuous = true}));
    populate(&game);
    play(&game, SETTLING_FRAMES);
    link.total_ms = 0;
    link.total_effort = 0;
    play(&game, frames);
    struct cost cost = {link.total_ms, link.total_effort};
    horde_free(game.horde);
    bare_link_close(&link);
    rulebook_release(rules);
    return cost;
}
