/* Breaks a fight from one seed, then calms it and demands that everyone gets to attack.
 * STORM_SEEDS sets how many seeds are tried. */
#include <stdlib.h>

#include "formats/rulebook_file.h"
#include "stage/bestiary_rules.h"
#include "stage/game.h"
#include "stage/storm_rules.h"

enum {
    DEFAULT_SEEDS = 40,
    STORM_FRAMES = 800,
    CALM_FRAME_MS = 50,
    LONGEST_CALM_MS = 180000,
    FRAMES_PER_RESUME = 60,
    SLOW_LINK_MS = 250,
};

static void storm(struct game *game)
{
    uint32_t players = 1 + roll(game, MOST_PLAYERS);
    for (int frame = 0; frame < STORM_FRAMES; frame++) {
        if (game->makes_every_call && roll(game, FRAMES_PER_RESUME) == 0)
            game_resume(game);
        game_begin_frame(game, 16 * (int)roll(game, 6)); /* 0 is a pause */
        while (roll(game, 3) == 0)
            make_trouble(game, players);
        game_end_frame(game);
    }
}

static void heal_everyone(struct game *game)
{
    struct stage *stage = &game->stage;
    place_hero(game, &game->heroes[0]);
    FOR_EACH_HERO (hero, game) {
        place_hero(game, hero);
        stage_target(stage, hero->id)->body.height = 0;
        stage_set_target_health(stage, stage_target(stage, hero->id), FULL_HEALTH);
    }
    FOR_EACH_FOE (foe, game) {
        struct enemy *enemy = stage_enemy(stage, foe->id);
        foe->disabled = 0;
        for (int i = 0; i < foe->type->attack_count; i++)
            stage_enable_attack(enemy, i, true);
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
    FOR_EACH_FOE (foe, game) {
        bool only_supports = foe->type->shortest_reach_m == 0;
        if ((only_supports ? foe->scheduled_at : foe->struck_at) < since)
            return false;
    }
    return true;
}

static void calm(struct game *game)
{
    game_begin_frame(game, CALM_FRAME_MS);
    make_due(&game->stage, DUE_SURVEY);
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
    make_due(&game->stage, DUE_SURVEY);
    game->stage.target = 0; /* or the capacities would stay as steering left them */
    FOR_EACH_FOE (foe, game)
        despawn(game, foe);
    game_end_frame(game);
    game_begin_frame(game, LONGEST_CALM_MS); /* so that nothing lingers */
    make_due(&game->stage, DUE_SURVEY);
    game_end_frame(game);
    FOR_EACH_PLAYER (player, &game->stage) {
        require(game, player->player->order.free.grid == player->player->starting.grid);
        require(game, player->player->order.free.attack == player->player->starting.attack);
    }
    require(game, game->stage.party_load.grid == 0 && game->stage.party_load.attack == 0);
}

/* `keys` are for a stage to play on, in place of one of the rules' own; or NULL. */
static void play(struct game *game, const char *rules, const char *keys)
{
    if (keys)
        rules = format("stages:\n  own: {%s}%s", keys, strchr(rules, '\n'));
    struct problem problem;
    game->random = (struct random){game->seed};
    game->rules = rulebook_parse("storm", rules, strlen(rules), &problem);
    ck_assert_msg(game->rules, "%s", problem.text);
    ck_assert_uint_le(game->rules->attack_count, MOST_SKILLS);
    uint32_t link = roll(game, 5);
    game->shortest_delay_ms = link == 4 ? SLOW_LINK_MS : 0;
    game->longest_delay_ms = link == 4 ? SLOW_LINK_MS : 200 * (int)link;
    const char *stage = keys ? "own" : storm_stages[game->seed % COUNT_OF(storm_stages)];
    stage_init(&game->stage, rulebook_stage(game->rules, stage), game->policy);
    game->stage.revision = NEWEST_REVISION;
    game->stage.target = game->target;

    storm(game);
    if (game->stage.settings->hands_over_safely)
        calm(game);
    clear_the_stage(game);
    stage_free(&game->stage);
    rulebook_release(game->rules);
}

static void play_plain_enemies(uint32_t seed, enum policy policy, const char *keys)
{
    static struct game game;
    game = (struct game){
        .seed = seed, .policy = policy, .types = storm_types, .type_count = COUNT_OF(storm_types)};
    play(&game, storm_rules, keys);
}

static void play_steered_bestiary(uint32_t seed, enum policy policy, const char *keys,
                                  double target)
{
    static struct game game;
    game = (struct game){.seed = seed,
                         .policy = policy,
                         .target = target,
                         .types = bestiary_types,
                         .type_count = COUNT_OF(bestiary_types),
                         .makes_every_call = true};
    play(&game, bestiary_rules, keys);
}

static void play_bestiary(uint32_t seed, enum policy policy, const char *keys)
{
    play_steered_bestiary(seed, policy, keys, 0);
}

static enum policy a_papers_policy(int seed)
{
    return POLICY_IBAI + seed % (POLICY_LIVELY - POLICY_IBAI);
}

START_TEST(steady_keeps_every_limit_and_starves_nobody)
{
    play_plain_enemies(_i, POLICY_STEADY, NULL);
    play_bestiary(_i, POLICY_STEADY, NULL);
}
END_TEST

START_TEST(lively_keeps_every_limit_and_starves_nobody)
{
    play_plain_enemies(_i, POLICY_LIVELY, NULL);
    play_bestiary(_i, POLICY_LIVELY, NULL);
}
END_TEST

/* No storm strands an enemy for as long as `lively` waits. */
START_TEST(enemies_that_give_up_at_once_all_come_back)
{
    const char *keys = "threat_table: true, home_first: true, unreachable_s: 0.2, leash_m: 30";
    play_plain_enemies(_i, POLICY_STEADY, keys);
    play_bestiary(_i, POLICY_STEADY, keys);
}
END_TEST

START_TEST(the_other_policies_keep_their_books)
{
    play_plain_enemies(_i, a_papers_policy(_i), NULL);
    play_bestiary(_i, a_papers_policy(_i), NULL);
}
END_TEST

/* So low a target soon has every player at the slowest tempo. */
START_TEST(steering_keeps_every_limit_and_starves_nobody)
{
    play_steered_bestiary(_i, _i % POLICY_COUNT, "dda: true", 0.05);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *wanted = getenv("STORM_SEEDS");
    int seeds = wanted ? (int)strtol(wanted, NULL, 10) : DEFAULT_SEEDS;
    tcase_add_loop_test(tests, steady_keeps_every_limit_and_starves_nobody, 0, seeds);
    tcase_add_loop_test(tests, lively_keeps_every_limit_and_starves_nobody, 0, seeds);
    tcase_add_loop_test(tests, enemies_that_give_up_at_once_all_come_back, 0, seeds);
    tcase_add_loop_test(tests, steering_keeps_every_limit_and_starves_nobody, 0, seeds);
    tcase_add_loop_test(tests, the_other_policies_keep_their_books, 0, seeds);
}
