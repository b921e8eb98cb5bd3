/* Breaks a fight from one seed, then calms it and demands that everyone gets to attack.
 * STORM_SEEDS sets how many seeds are tried. */
#include <stdlib.h>

#include "formats/rulebook_file.h"
#include "stage/game.h"
#include "stage/storm_rules.h"

enum {
    DEFAULT_SEEDS = 40,
    STORM_FRAMES = 800,
    CALM_FRAME_MS = 50,
    LONGEST_CALM_MS = 180000,
    FULL_HEALTH = 100,
    FIELD_M = 10, /* half its width */
};

static uint32_t roll(struct game *game, uint32_t sides)
{
    return random_below(&game->random, sides);
}

static struct vec2 somewhere(struct game *game, double within_m)
{
    float x = (float)random_between(&game->random, -within_m, within_m);
    return (struct vec2){x, (float)random_between(&game->random, -within_m, within_m)};
}

static game_ms soon(struct game *game)
{
    return game->stage.now + roll(game, 3000);
}

static void join(struct game *game, struct hero *hero)
{
    *hero = (struct hero){
        .id = ++game->last_id, .position = somewhere(game, FIELD_M), .attacked_at = LONG_AGO};
    struct entrant entrant = {
        .name = "",
        .id = hero->id,
        .max_health = FULL_HEALTH,
        .radius_m = 0.5F,
        .field_of_view = (float)roll(game, 3),
    };
    require(game,
            stage_add_player(&game->stage, &entrant, game->stage.profile->capacity) == ADMITTED);
}

static void leave(struct game *game, struct hero *hero)
{
    game_drop_rights_on(game, hero);
    stage_remove_target(&game->stage, stage_target(&game->stage, hero->id));
    hero->id = 0;
}

static void spawn(struct game *game, struct foe *foe)
{
    struct stage *stage = &game->stage;
    /* Ids out of order make the roster shuffle. */
    *foe = (struct foe){.id = ++game->last_id + (roll(game, 8) << 20), .swung_at = LONG_AGO};
    foe->type = rulebook_type(game->rules, storm_types[roll(game, COUNT_OF(storm_types))]);
    foe->position = somewhere(game, FIELD_M);
    require(game, stage_add_enemy(stage, foe->id, foe->type, foe->position, 0) == ADMITTED);
    stage_request(stage, stage_enemy(stage, foe->id), REQUEST_ATTACK, NULL);
}

static void despawn(struct game *game, struct foe *foe)
{
    stage_remove_enemy(&game->stage, stage_enemy(&game->stage, foe->id));
    foe->id = 0;
}

static void trouble_hero(struct game *game, struct hero *hero)
{
    struct target *player = stage_target(&game->stage, hero->id);
    switch (roll(game, 16)) {
    case 0:
        leave(game, hero);
        break;
    case 1:
        game_drop_rights_on(game, hero);
        stage_set_target_health(&game->stage, player, 0);
        break;
    case 2:
        hero->position = somewhere(game, 4 * FIELD_M);
        break;
    case 3:
        player->body.height = roll(game, 4) == 0 ? 3 : 0;
        break;
    case 4:
    case 5:
    case 6:
    case 7:
        stage_set_target_health(&game->stage, player, 1 + (float)roll(game, FULL_HEALTH));
        break;
    default:
        hero->velocity = vec2_sub(somewhere(game, 4), vec2_scale(hero->position, 0.2F));
        player->body.facing = (float)roll(game, 7);
    }
}

static void trouble_foe(struct game *game, struct foe *foe, const struct target *by)
{
    struct stage *stage = &game->stage;
    struct enemy *enemy = stage_enemy(stage, foe->id);
    switch (roll(game, by ? 14 : 11)) {
    case 0:
        despawn(game, foe);
        break;
    case 1:
        if (enemy->body.health > 0)
            game_disarm(game, foe);
        stage_set_enemy_health(stage, enemy, 0);
        break;
    case 2:
        game_disarm(game, foe);
        stage_stun(stage, enemy, soon(game));
        break;
    case 3:
        foe->position = somewhere(game, 2 * FIELD_M);
        break;
    case 4:
        if (foe->order.target != 0 && foe->order.slot != NO_SLOT)
            stage_slot_blocked(stage, enemy, foe->order.slot);
        break;
    case 5:
        stage_request(stage, enemy, (enum request)roll(game, REQUEST_WITHDRAW + 1), by);
        break;
    case 11:
        stage_taunt(stage, enemy, by, soon(game));
        break;
    case 12:
        stage_enemy_hurt(stage, enemy, by, (float)roll(game, 8));
        break;
    case 13:
        stage_target_unreachable(stage, enemy, by, soon(game));
        break;
    default:
        stage_set_enemy_health(stage, enemy, foe->type->health);
        stage_request(stage, enemy, REQUEST_ATTACK, NULL);
    }
}

static void make_trouble(struct game *game, uint32_t heroes)
{
    struct hero *hero = &game->heroes[roll(game, heroes)];
    struct foe *foe = &game->foes[roll(game, MOST_FOES)];
    bool for_hero = roll(game, 5) == 0;
    if (for_hero && hero->id == 0)
        join(game, hero);
    else if (for_hero)
        trouble_hero(game, hero);
    else if (foe->id == 0)
        spawn(game, foe);
    else
        trouble_foe(game, foe, stage_target(&game->stage, hero->id));
}

static void storm(struct game *game)
{
    uint32_t heroes = 1 + roll(game, MOST_HEROES);
    for (int frame = 0; frame < STORM_FRAMES; frame++) {
        game_begin_frame(game, 16 * (int)roll(game, 6)); /* 0 is a pause */
        while (roll(game, 3) == 0)
            make_trouble(game, heroes);
        game_end_frame(game);
    }
}

static void heal_everyone(struct game *game)
{
    struct stage *stage = &game->stage;
    if (game->heroes[0].id == 0)
        join(game, &game->heroes[0]);
    FOR_EACH_HERO (hero, game) {
        hero->position = somewhere(game, FIELD_M);
        hero->velocity = (struct vec2){0};
        stage_target(stage, hero->id)->body.height = 0;
        stage_set_target_health(stage, stage_target(stage, hero->id), FULL_HEALTH);
    }
    FOR_EACH_ENEMY (enemy, stage) {
        stage_set_enemy_health(stage, enemy, enemy->stats.max_health);
        stage_request(stage, enemy, REQUEST_ATTACK, NULL);
    }
}

/* Bosses never give way, so those that fill a ring rightly keep out the rest. */
static void keep_one_boss(struct game *game)
{
    int bosses = 0;
    FOR_EACH_FOE (foe, game)
        if (foe->type->outside_budget && ++bosses > 1)
            despawn(game, foe);
}

static bool all_have_swung_since(struct game *game, game_ms since)
{
    FOR_EACH_FOE (foe, game)
        if (foe->swung_at < since)
            return false;
    return true;
}

static void calm(struct game *game)
{
    game_begin_frame(game, CALM_FRAME_MS);
    keep_one_boss(game);
    heal_everyone(game);
    game_end_frame(game);
    game_ms calm_since = game->stage.now;
    while (!all_have_swung_since(game, calm_since)) {
        require(game, game->stage.now - calm_since < LONGEST_CALM_MS);
        game_begin_frame(game, CALM_FRAME_MS);
        game_end_frame(game);
    }
}

/* The frame's audit finds whatever else is left over. */
static void clear_the_stage(struct game *game)
{
    game_begin_frame(game, CALM_FRAME_MS);
    FOR_EACH_FOE (foe, game)
        despawn(game, foe);
    game_end_frame(game);
    FOR_EACH_TARGET (player, &game->stage) {
        require(game, player->player->order.free.grid == player->player->starting.grid);
        require(game, player->player->order.free.attack == player->player->starting.attack);
    }
    require(game, game->stage.party_load.grid == 0 && game->stage.party_load.attack == 0);
}

static void play(uint32_t seed, enum policy policy)
{
    static struct game game;
    struct problem problem;
    game = (struct game){.seed = seed, .random = {seed}};
    game.rules = rulebook_parse("storm", storm_rules, strlen(storm_rules), &problem);
    ck_assert_msg(game.rules, "%s", problem.text);
    ck_assert_uint_le(game.rules->attack_count, MOST_SKILLS);
    game.longest_delay_ms = 200 * (int)roll(&game, 4);
    stage_init(&game.stage, rulebook_stage(game.rules, storm_stages[seed % COUNT_OF(storm_stages)]),
               policy);

    storm(&game);
    if (policy == POLICY_STEADY)
        calm(&game);
    clear_the_stage(&game);
    stage_free(&game.stage);
    rulebook_release(game.rules);
}

START_TEST(steady_keeps_every_limit_and_starves_nobody)
{
    play(_i, POLICY_STEADY);
}
END_TEST

START_TEST(the_other_policies_keep_their_books)
{
    play(_i, POLICY_IBAI + _i % (POLICY_LIVELY - POLICY_IBAI));
}
END_TEST

void add_tests(TCase *tests)
{
    const char *wanted = getenv("STORM_SEEDS");
    int seeds = wanted ? (int)strtol(wanted, NULL, 10) : DEFAULT_SEEDS;
    tcase_add_loop_test(tests, steady_keeps_every_limit_and_starves_nobody, 0, seeds);
    tcase_add_loop_test(tests, the_other_policies_keep_their_books, 0, seeds);
}
