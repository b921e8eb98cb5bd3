#include <stdio.h>
#include <stdlib.h>

#include "admin/brawl.h"
#include "daemon/peer.h"
#include "engine/random.h"

#define WITH_CAPACITY(capacity) \
    "stages: {default: {dda: false, grid_capacity: " #capacity "}}\n" BRAWL_RULES

static struct brawl brawl;
static struct game *const game = &brawl.game;

static int grid_capacity(void)
{
    return rm_capacity_of(game->fight, HERO)->grid;
}

static void await_figure(const char *name, double value)
{
    while (status_of(game, name) < value)
        nap();
}

START_TEST(a_running_fight_takes_new_numbers_at_its_next_frame)
{
    brawl_start(&brawl, WITH_CAPACITY(2), 1);
    brawl_play(&brawl, 5);
    ck_assert_int_eq(grid_capacity(), 2);
    reload_with(game, WITH_CAPACITY(7));
    brawl_play(&brawl, 1);
    ck_assert_int_eq(grid_capacity(), 7);

    scratch_file("rules.yaml", WITH_CAPACITY(9));
    daemon_signal(&game->daemon, SIGHUP);
    await_figure("reloads_total", 2);
    brawl_play(&brawl, 1);
    ck_assert_int_eq(grid_capacity(), 9);
    ck_assert_int_eq(count_events(game, RM_EVENT_OPENED), 1);
    game_end(game);
}
END_TEST

START_TEST(a_bad_file_leaves_the_old_rules_and_says_why)
{
    brawl_start(&brawl, WITH_CAPACITY(2), 1);
    scratch_file("rules.yaml", "stages: {default: {grid_capacty: 7}}\n" BRAWL_RULES);
    const char *message = failed(administer(game, "reload"));
    ck_assert_contains(message, "the old rules stay in force");
    ck_assert_contains(message, "rules.yaml:1:20: ");
    remove(scratch_path("rules.yaml"));
    daemon_signal(&game->daemon, SIGHUP);
    await_figure("failed_reloads_total", 2);
    brawl_play(&brawl, 1);
    ck_assert_int_eq(grid_capacity(), 2);
    rm_disconnect(game->client);
    ck_assert_contains(daemon_stop(&game->daemon, SIGTERM), "rules.yaml: cannot be read");
}
END_TEST

START_TEST(a_running_fight_keeps_a_removed_type_and_a_new_one_is_refused_it)
{
    brawl_start(&brawl, BRAWL_RULES, 1);
    brawl_play(&brawl, 5);
    reload_with(game, "enemies: {grunt: }");
    reload_with(game, "enemies: {grunt: , imp: }");
    join(game, 50, "brute", 1, 1);
    join(game, 51, "imp", 1, 2);
    brawl_play(&brawl, 1);
    ck_assert_int_eq(order_of(game, 50)->grid_weight, 2);
    ck_assert_ok(rm_close(game->fight, RM_VICTORY));
    await_event(game, RM_EVENT_RECORDED);
    ck_assert_str_eq(stored("SELECT enemies FROM fight_history"), "brute:5+grunt:4+imp");

    open_fight(game, NULL);
    join(game, FIRST, "brute", 1, 1);
    play(game, FRAME_MS);
    ck_assert_int_eq(count_events(game, RM_EVENT_ERROR), 1);
    ck_assert_contains(rm_last_error(game->client), "no enemy type \"brute\"");
    game_end(game);
}
END_TEST

START_TEST(a_fight_that_resumes_keeps_a_removed_type_and_stage)
{
    const char *rules = scratch_file("rules.yaml", "stages: {pit: }\n" BRAWL_RULES);
    *game = game_start_under(rules, patient_options());
    open_fight(game, "pit");
    join(game, FIRST, "brute", 1, 1);
    join(game, SECOND, "grunt", 1, 2);
    play(game, FRAME_MS);
    ck_assert_ok(rm_remove(game->fight, SECOND));
    play(game, FRAME_MS);
    reload_with(game, "enemies: {imp: }");
    cut_link(game);
    relay_mend(game->relay);
    play(game, FRAME_MS);
    ck_assert_int_eq(count_events(game, RM_EVENT_ERROR), 0);
    ck_assert_int_eq(order_of(game, FIRST)->role, RM_ROLE_ATTACK);
    ck_assert_ok(rm_close(game->fight, RM_VICTORY));
    await_event(game, RM_EVENT_RECORDED);
    ck_assert_str_eq(stored("SELECT enemies FROM fight_history"), "brute+grunt");
    game_end(game);
}
END_TEST

#define LICH(damage)                                    \
    "attacks: {bolt: {reach_m: 9, min_reach_m: 1}}\n"   \
    "enemies:\n"                                        \
    "  mage: {class: ranged, per_level: {damage: 2}}\n" \
    "  lich: {extends: mage, attacks: [{use: bolt, damage: " #damage "}]}"

static float damage_of_next_attack(void)
{
    const rm_attack *attack = NULL;
    for (int frame = 0; frame < 100 && !attack; frame++) {
        play(game, 100);
        attack = rm_begin_attack(game->fight, FIRST);
    }
    ck_assert_msg(attack, "%s", explanation(game, FIRST));
    ck_assert_str_eq(attack->name, "bolt");
    float damage = attack->damage;
    ck_assert_ok(rm_end_attack(game->fight, FIRST));
    return damage;
}

START_TEST(a_variant_keeps_its_level_and_its_own_attack_through_reloads)
{
    *game = game_start_under(scratch_file("rules.yaml", LICH(5)), patient_options());
    open_fight(game, NULL);
    ck_assert_ok(rm_spawn_at_level(game->fight, FIRST, "lich", (rm_vec3){5, 0, 0}, 3));
    ck_assert_ok(rm_request_attack(game->fight, FIRST));
    ck_assert_float_eq(damage_of_next_attack(), 20);
    reload_with(game, LICH(6));
    ck_assert_float_eq(damage_of_next_attack(), 24);
    reload_with(game, "attacks: {bolt: {aims_at: self}}\nenemies: {imp: }");
    ck_assert_float_eq(damage_of_next_attack(), 24);
    reload_with(game, "enemies: {imp: }");
    ck_assert_float_eq(damage_of_next_attack(), 24);
    ck_assert_ok(rm_close(game->fight, RM_VICTORY));
    await_event(game, RM_EVENT_RECORDED);
    ck_assert_str_eq(stored("SELECT enemies FROM fight_history"), "lich:1@3");
    game_end(game);
}
END_TEST

static int count_holders(void)
{
    int holders = 0;
    for (rm_id id = FIRST; id < FIRST + BRAWLERS; id++)
        holders += order_of(game, id)->role == RM_ROLE_ATTACK;
    return holders;
}

START_TEST(a_lowered_limit_holds_even_if_the_fight_then_resumes)
{
    static const char *const limits[] = {"party_grid_capacity: 1", "max_attackers: 1",
                                         "grid_capacity: 1"};
    static const char rules[] =
        "stages: {default: {turn_s: 0, unused_s: 0, %s}}\nenemies: {grunt: , brute: }";
    brawl_start(&brawl, format(rules, "grid_capacity: 8"), 1);
    brawl_play(&brawl, 3);
    ck_assert_int_gt(count_holders(), 4);
    reload_with(game, format(rules, limits[_i]));
    succeeded(administer(game, "record", "start"));
    brawl_play(&brawl, 40);
    ck_assert_int_eq(count_holders(), 1);
    game_end(game);
}
END_TEST

START_TEST(a_right_that_a_reload_takes_back_stays_counted)
{
    static const char rules[] =
        "stages: {default: {grid_capacity: 1, dda: false}}\nenemies: {grunt: {class: %s}, brute: }";
    brawl_start(&brawl, format(rules, "melee"), 0);
    open_fight(game, NULL);
    join(game, FIRST, "grunt", 1, 0);
    play(game, FRAME_MS);
    join(game, SECOND, "brute", -1, 0);
    play(game, FRAME_MS);
    reload_with(game, format(rules, "ranged"));
    step(game, FRAME_MS);
    ck_assert_ptr_nonnull(rm_begin_attack(game->fight, FIRST));
    settle(game);
    ck_assert(!order_of(game, SECOND)->may_attack);
    game_end(game);
}
END_TEST

START_TEST(a_removed_type_keeps_the_global_cooldown_of_a_changed_skill)
{
    static const char rules[] = "attacks: {slam: {weight: %d, cooldown_s: 0, power: 30}}\nenemies: "
                                "{%s: {attacks: [strike, slam]}}";
    brawl_start(&brawl, format(rules, 2, "brute"), 0);
    open_fight(game, NULL);
    join(game, FIRST, "brute", 1, 0);
    int slams = 0;
    for (int second = 0; second < 20; second++) {
        play(game, 1000);
        const rm_attack *attack =
            order_of(game, FIRST)->may_attack ? rm_begin_attack(game->fight, FIRST) : NULL;
        if (attack)
            rm_end_attack(game->fight, FIRST);
        if (attack && strcmp(attack->name, "slam") == 0 && ++slams == 1) {
            play(game, 0);
            reload_with(game, format(rules, 3, "imp"));
        }
    }
    ck_assert_int_eq(slams, 1);
    game_end(game);
}
END_TEST

START_TEST(estimates_and_views_follow_the_new_strengths)
{
    brawl_start(&brawl, BRAWL_RULES, 0);
    ck_assert_ok(report(game, "first", NULL));
    await_event(game, RM_EVENT_RECORDED);
    const char *before = stored("SELECT baseline FROM player_matrix");
    reload_with(game, "enemies: {grunt: {health: 50}}");
    double after = figure(succeeded(administer(game, "predict", "grunt", "--json")), "baseline");
    ck_assert_double_gt(after, strtod(before, NULL) + 0.1);
    ck_assert_double_eq_tol(strtod(stored("SELECT baseline FROM player_matrix"), NULL), after,
                            1e-9);
    game_end(game);
}
END_TEST

START_TEST(a_reload_reads_the_secrets_again)
{
    const char *path = scratch_file("secret", "the first secret, of 32 bytes or more");
    game->daemon =
        daemon_start_as(ARGUMENTS(RINGMASTERD, "--listen", "127.0.0.1:0", "--secret-file", path));
    const char *line = succeeded(ringmaster("token", "admin", "--secret-file", path));
    setenv("RINGMASTER_TOKEN", format("%.*s", (int)strcspn(line, "\n"), line), 1);
    scratch_file("secret", "");
    ck_assert_contains(failed(administer(game, "reload")), "holds no secret");
    scratch_file("secret", "the second secret, of 32 bytes or more");
    succeeded(administer(game, "reload"));
    ck_assert_contains(failed(administer(game, "status")), "RINGMASTER_TOKEN");
    daemon_stop(&game->daemon, SIGTERM);
}
END_TEST

#define ONE_OF(random, ...) \
    ((const char *[]){__VA_ARGS__})[random_below(random, COUNT(((const char *[]){__VA_ARGS__})))]

static const char *random_type(struct random *random, const char *name)
{
    if (random_below(random, 5) == 0)
        return "";
    const char *kind = ONE_OF(random, "melee", "melee", "ranged");
    const char *attacks =
        ONE_OF(random, "strike", "shot", "strike, slam", "jab, slam, sweep, strike");
    const char *extra = ONE_OF(random, "grid_weight: 3", "radius_m: 1.1", "brain: true",
                               "outside_budget: true", "health: 2");
    return format("%s: {class: %s, attacks: [%s], %s}, ", name, kind, attacks, extra);
}

static const char *random_rules(struct random *random)
{
    const char *stage =
        ONE_OF(random, "grid_capacity: 3", "attack_capacity: 2", "melee_ring_m: 1.5",
               "policy: kungfu", "party_grid_capacity: 4", "buffer_ring_m: 12", "dda: false");
    const char *slam = ONE_OF(random, "weight: 2", "weight: 5, power: 2", "weight: 2, reach_m: 4");
    const char *grunt = random_type(random, "grunt");
    const char *brute = random_type(random, "brute");
    return format(
        "stages: {default: {%s}}\nattacks: {slam: {%s}, sweep: {weight: 1}, jab: {weight: 3}}\n"
        "enemies: {%s%simp: }",
        stage, slam, grunt, brute);
}

static bool all_have_swung(void)
{
    for (int i = 0; i < brawl.fight_count; i++)
        for (int k = 0; k < BRAWLERS; k++)
            if (brawl.brawlers[i][k].swings == 0)
                return false;
    return true;
}

/* Frames keep going out while each reload is under way. The recording shows them all again. */
START_TEST(reloads_under_load_drop_no_frame)
{
    enum {
        RELOADS = 25
    };
    struct random random = {_i};
    brawl_start(&brawl, BRAWL_RULES, MOST_FIGHTS);
    succeeded(administer(game, "record", "start", "--name", "storm"));
    await_event(game, RM_EVENT_CONNECTED);
    brawl_play(&brawl, 1);
    for (int i = 0; i < RELOADS; i++) {
        scratch_file("rules.yaml", random_rules(&random));
        struct process reload =
            process_start(ARGUMENTS(RINGMASTER, "reload", "--server", game->daemon.address));
        brawl_play(&brawl, 10);
        for (int frame = 0; frame < 5; frame++)
            brawl_step(&brawl);
        succeeded(process_wait(&reload));
    }

    reload_with(game, BRAWL_RULES);
    for (int i = 0; i < MOST_FIGHTS; i++)
        for (int k = 0; k < BRAWLERS; k++)
            brawl.brawlers[i][k].swings = 0;
    for (int64_t calm_ms = game->now_ms; !all_have_swung(); brawl_play(&brawl, 1))
        ck_assert_msg(game->now_ms - calm_ms < 60000, "with seed %d, an enemy never attacks again",
                      _i);

    int frames = MOST_FIGHTS * (int)(game->now_ms / FRAME_MS);
    ck_assert_double_eq(status_of(game, "frames_total"), frames);
    ck_assert_double_eq(status_of(game, "refusals_total") + status_of(game, "skipped_parts_total"),
                        0);
    ck_assert_int_eq(count_events(game, RM_EVENT_OPENED), MOST_FIGHTS);
    game_end(game);
    ck_assert_contains(succeeded(ringmaster("replay", "recordings/storm.rmrec")),
                       format("%d frames of 16 encounters", frames));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_lowered_limit_holds_even_if_the_fight_then_resumes, 0, 3);
    const char *seeds = getenv("SEEDS");
    tcase_add_loop_test(tests, reloads_under_load_drop_no_frame, 0,
                        seeds ? (int)strtol(seeds, NULL, 10) : 2);
    tcase_add_test(tests, a_running_fight_takes_new_numbers_at_its_next_frame);
    tcase_add_test(tests, a_bad_file_leaves_the_old_rules_and_says_why);
    tcase_add_test(tests, a_running_fight_keeps_a_removed_type_and_a_new_one_is_refused_it);
    tcase_add_test(tests, a_variant_keeps_its_level_and_its_own_attack_through_reloads);
    tcase_add_test(tests, a_fight_that_resumes_keeps_a_removed_type_and_stage);
    tcase_add_test(tests, estimates_and_views_follow_the_new_strengths);
    tcase_add_test(tests, a_reload_reads_the_secrets_again);
    tcase_add_test(tests, a_right_that_a_reload_takes_back_stays_counted);
    tcase_add_test(tests, a_removed_type_keeps_the_global_cooldown_of_a_changed_skill);
}
