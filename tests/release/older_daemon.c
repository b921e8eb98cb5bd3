/* Today's calls against the 0.1.0 daemon at $OLDER_DAEMON. `compatibility` builds and runs both. */
#include <stdio.h>
#include <stdlib.h>

#include "sdk/troupe.h"

static struct daemon start_older_daemon(void)
{
    const char *program = getenv("OLDER_DAEMON");
    ck_assert_msg(program, "set OLDER_DAEMON to the path of 0.1.0's ringmasterd");
    const char *rules = scratch_file(
        "older.yaml",
        "stages: {default: {grid_capacity: 2, attack_capacity: 3, dda: false}}\n"
        "attacks:\n"
        "  jab: {reach_m: 2, duration_s: 0.5, cooldown_s: 1}\n"
        "  riposte: {weight: 3, reach_m: 2, duration_s: 1, cooldown_s: 2}\n"
        "enemies: {grunt: {attacks: [jab]}, wolf: {attacks: [jab]}, healer: {attacks: [jab]},\n"
        "          duellist: {attacks: [jab, riposte]}}\n");
    return daemon_start_as(ARGUMENTS(program, "--rules", rules, "--store", scratch_path("older.db"),
                                     "--listen", "127.0.0.1:0", "--silence", "0"));
}

/* Today's daemon runs as well, for a fight to move to. */
static struct daemon older;

static void move_to(struct troupe *troupe, const struct daemon *daemon)
{
    lose_link(troupe);
    troupe->game.relay->daemon_port = port_of(daemon->address);
    regain_link(troupe);
}

static struct troupe *on_older_daemon(enum link_quality quality,
                                      const rm_encounter_options *options)
{
    older = start_older_daemon(); /* first, or it would inherit the relay's sockets */
    struct troupe *troupe = troupe_start(quality, options);
    troupe->notices = "";
    move_to(troupe, &older);
    return troupe;
}

static const char *notice(const struct troupe *troupe, const char *what, const char *instead)
{
    return format("%s needs a daemon newer than 0.1.0; on %s, %s\n", what,
                  troupe->game.relay->address, instead);
}

static void end_both(struct troupe *troupe)
{
    troupe_end(troupe);
    daemon_stop(&older, SIGTERM);
}

START_TEST(a_pet_is_spared_until_the_fight_moves_to_a_newer_daemon)
{
    struct troupe *troupe = on_older_daemon(_i, NULL);
    add_pet(troupe, DOG, 5, 0);
    enter(troupe, FIRST, "grunt", 7, 0);
    ck_assert_ok(rm_set_target(troupe->fight, FIRST, DOG));
    ck_assert_ok(rm_taunt(troupe->fight, FIRST, DOG, 1000));
    ck_assert_ok(rm_enemy_hurt(troupe->fight, FIRST, DOG, 1));
    perform(troupe, 3000);
    ck_assert(count_swings_at(troupe, HERO) > 0 && count_swings_at(troupe, DOG) == 0);

    move_to(troupe, &troupe->game.daemon);
    perform(troupe, 3000);
    ck_assert_int_gt(count_swings_at(troupe, DOG), 0);

    await_offer(troupe, FIRST, "jab");
    move_to(troupe, &older);
    await_offer(troupe, FIRST, "jab");
    ck_assert_uint_eq(rm_order_for(troupe->fight, FIRST)->attack->target, HERO);
    leave(troupe, DOG);
    perform(troupe, 500);
    ck_assert_str_eq(troupe->notices,
                     notice(troupe, "rm_add_ally", "enemies go for the ally's owner instead"));
    end_both(troupe);
}
END_TEST

START_TEST(a_heal_is_dropped_when_the_fight_moves_to_the_older_daemon)
{
    struct troupe *troupe = on_older_daemon(_i, NULL);
    move_to(troupe, &troupe->game.daemon);
    enter(troupe, FIRST, "healer", 2, 0);
    enter(troupe, SECOND, "grunt", -2, 0);
    troupe->bodies[SECOND].health = 1;
    await_offer(troupe, FIRST, "mend");
    move_to(troupe, &older);
    await_offer(troupe, FIRST, "jab");
    ck_assert_str_eq(troupe->notices, "");
    end_both(troupe);
}
END_TEST

START_TEST(a_disabled_attack_is_still_withheld)
{
    struct troupe *troupe = on_older_daemon(_i, NULL);
    enter(troupe, FIRST, "duellist", 2, 0);
    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "riposte", false));
    perform(troupe, 6000);
    ck_assert_int_eq(count_swings(troupe, FIRST, "riposte", 0), 0);
    ck_assert_int_ge(count_swings(troupe, FIRST, "jab", 0), 2);
    ck_assert_ok(rm_enable_attack(troupe->fight, FIRST, "riposte", true));
    await_offer(troupe, FIRST, "riposte");
    ck_assert_str_eq(
        troupe->notices,
        notice(troupe, "rm_enable_attack", "a disabled attack is skipped as if it had been used"));
    end_both(troupe);
}
END_TEST

START_TEST(a_declined_attack_still_waits_out_its_pause)
{
    struct troupe *troupe = on_older_daemon(_i, NULL);
    enter(troupe, FIRST, "grunt", 2, 0);
    await_offer(troupe, FIRST, "jab");
    int64_t declined_ms = time_of(troupe);
    ck_assert_ok(rm_decline_attack(troupe->fight, FIRST, 3000));
    troupe->bodies[FIRST].refrains = false;
    perform(troupe, 5000);
    ck_assert_int_ge(first_swing(troupe, FIRST, "jab", 0)->at_ms, declined_ms + 3000);
    ck_assert_str_eq(troupe->notices, notice(troupe, "rm_decline_attack",
                                             "the attack is skipped as if it had been used"));
    end_both(troupe);
}
END_TEST

START_TEST(an_enemy_fights_on_after_a_reported_attack)
{
    struct troupe *troupe = on_older_daemon(_i, NULL);
    enter(troupe, FIRST, "duellist", 2, 0);
    await_offer(troupe, FIRST, "riposte");
    int64_t ends_ms = time_of(troupe) + 1000;
    ck_assert_ok(rm_report_attack(troupe->fight, FIRST, "riposte", HERO));
    troupe->bodies[FIRST].swing_ends_ms = ends_ms;
    troupe->bodies[FIRST].refrains = false;
    perform(troupe, 4000);
    ck_assert_int_ge(first_swing(troupe, FIRST, NULL, 0)->at_ms, ends_ms);
    ck_assert_str_eq(troupe->notices,
                     notice(troupe, "rm_report_attack", "the attack counts against no budget"));
    end_both(troupe);
}
END_TEST

START_TEST(levels_threat_and_dodge_are_left_out_and_the_fight_is_recorded)
{
    const rm_player rogue = {.size = sizeof rogue, .max_health = 9, .dodge = 0.25};
    struct troupe *troupe = on_older_daemon(_i, NULL);
    enter_at_level(troupe, FIRST, "wolf", (rm_vec3){2, 0, 0}, 5);
    enter_at_level(troupe, SECOND, "wolf", (rm_vec3){-2, 0, 0}, 6);
    ck_assert_ok(rm_adjust_threat(troupe->fight, 0, HERO, 0, 0));
    ck_assert_ok(rm_add_player_with(troupe->fight, FRIEND, &rogue));
    leave(troupe, FRIEND);
    leave(troupe, SECOND);
    perform(troupe, 2000);
    ck_assert_float_eq(first_swing(troupe, FIRST, "jab", 0)->attack.damage, 1);
    ck_assert_str_eq(troupe->notices,
                     format("%s%s%s",
                            notice(troupe, "a level, in rm_spawn_at_level or a group,",
                                   "enemies have their types' own"),
                            notice(troupe, "rm_adjust_threat", "it is ignored"),
                            notice(troupe, "rm_player.dodge", "it is ignored")));

    if (_i == BROKEN)
        lose_link(troupe);
    ck_assert_ok(rm_close(troupe->fight, RM_VICTORY));
    relay_mend(troupe->game.relay);
    await_event(&troupe->game, RM_EVENT_RECORDED);
    const char *query = "SELECT enemies FROM fight_history";
    ck_assert_str_eq(run_command(ARGUMENTS("sqlite3", "older.db", query)).output, "wolf:2\n");
    end_both(troupe);
}
END_TEST

START_TEST(water_is_still_not_walked)
{
    const uint8_t cells[9] = {[4] = RM_WATER, RM_WATER};
    const rm_map map = {.size = sizeof map,
                        .cells = cells,
                        .width = 9,
                        .height = 1,
                        .cell_size = 1,
                        .origin = {-0.5F, -0.5F, 0}};
    const rm_encounter_options options = {.size = sizeof options, .map = &map};
    struct troupe *troupe = on_older_daemon(_i, &options);
    enter(troupe, FIRST, "grunt", 7, 0);
    ck_assert_ok(rm_set_ground(troupe->fight, (rm_vec3){3, 0, 0}, RM_WATER));
    perform(troupe, 2000);
    ck_assert_float_gt(troupe->bodies[FIRST].position.x, 5.5F);
    for (int x = 3; x <= 5; x++)
        ck_assert_ok(rm_set_ground(troupe->fight, (rm_vec3){(float)x, 0, 0}, RM_FLOOR));
    await_offer(troupe, FIRST, "jab");
    ck_assert_str_eq(troupe->notices, notice(troupe, "RM_WATER", "water counts as low cover"));
    end_both(troupe);
}
END_TEST

START_TEST(details_that_the_sdk_adds_by_itself_are_dropped_in_silence)
{
    struct troupe *troupe = on_older_daemon(_i, NULL);
    const char *const alice = "alice";
    const rm_question question = {sizeof question, &alice, 1, "grunt", .stage = "default"};
    ck_assert_ok(rm_add_player(troupe->fight, FRIEND, "bob", 9));
    enter(troupe, FIRST, "grunt", 2, 0);
    perform(troupe, 500);
    if (_i == BROKEN)
        lose_link(troupe);
    ck_assert_ok(rm_close(troupe->fight, RM_VICTORY));
    relay_mend(troupe->game.relay);
    await_event(&troupe->game, RM_EVENT_RECORDED);
    ck_assert_ok(rm_predict(troupe->game.client, &question, NULL));
    ck_assert_uint_eq(await_event(&troupe->game, RM_EVENT_ESTIMATE)->player_count, 0);
    ck_assert_str_eq(troupe->notices, "");
    end_both(troupe);
}
END_TEST

/* What each notice names, a line each, up to the answer of this kind. */
static const char *notices_before(struct game *game, rm_event_kind kind, double *difficulty)
{
    for (const char *names = "";; pump(game)) {
        for (const rm_event *event; (event = rm_next_event(game->client));) {
            *difficulty = event->difficulty;
            if (event->kind == kind)
                return names;
            if (event->kind != RM_EVENT_ERROR)
                continue;
            const char *end = strstr(event->message, " needs a daemon newer than 0.1.0");
            ck_assert_msg(end, "refused: %s", event->message);
            names = format("%s%.*s\n", names, (int)(end - event->message), event->message);
        }
    }
}

START_TEST(a_levels_skirmishes_are_recorded_though_no_wave_comes)
{
    const rm_encounter_options options = {
        .size = sizeof options, .target = 0.3, .continuous = true};
    struct troupe *troupe = on_older_daemon(_i, &options);
    enter(troupe, FIRST, "grunt", 2, 0);
    perform(troupe, 1000);
    leave(troupe, FIRST);
    perform(troupe, 4000);
    ck_assert_contains(troupe->notices, "a continuous encounter needs");
    ck_assert_contains(troupe->notices, "rm_encounter_options.target needs");
    troupe->game.relay->holds_replies = false;
    step(&troupe->game, 2000);
    ck_assert(!await_event(&troupe->game, RM_EVENT_RECORDED)->already_known);
    end_both(troupe);
}
END_TEST

START_TEST(details_that_the_game_gave_are_named_and_the_fight_is_recorded)
{
    const rm_fact class = {"class", "mage", 0};
    const rm_player bob = {sizeof bob, "bob", 1, 9, .context = &class, .context_count = 1};
    const rm_encounter_options options = {.size = sizeof options, .label = "gatehouse"};
    struct troupe *troupe = on_older_daemon(_i, &options);
    double unused;
    ck_assert_ok(rm_add_player_with(troupe->fight, FRIEND, &bob));
    enter(troupe, FIRST, "grunt", 2, 0);
    ck_assert_ok(rm_player_hurt(troupe->fight, FRIEND, FIRST, "jab", 1));
    perform(troupe, 500);
    if (_i == BROKEN)
        lose_link(troupe);
    ck_assert_ok(rm_close(troupe->fight, RM_VICTORY));
    relay_mend(troupe->game.relay);
    ck_assert_str_eq(notices_before(&troupe->game, RM_EVENT_RECORDED, &unused),
                     "a label\nrm_player.context\nrm_player_hurt\n");

    const rm_result result = {
        sizeof result,   NULL, "bob", "grunt", .label = "told already", .party_size = 2,
        .played_at_s = 1};
    ck_assert_ok(rm_report(troupe->game.client, &result, NULL));
    ck_assert_str_eq(notices_before(&troupe->game, RM_EVENT_RECORDED, &unused),
                     "rm_result.party_size\nrm_result.played_at_s\n");
    end_both(troupe);
}
END_TEST

START_TEST(of_a_party_only_the_sum_of_the_strengths_counts)
{
    older = start_older_daemon();
    const rm_options options = patient_options();
    struct game game = {.client = rm_connect(older.address, &options)};
    const rm_member members[] = {{sizeof *members, .strength = 4}, {.size = sizeof *members}};
    const rm_question plain = {.size = sizeof plain, .enemies = "grunt:9", .party = 5};
    const rm_question party = {.size = sizeof party,
                               .enemies = "grunt:9",
                               .stage = "narrow",
                               .members = members,
                               .member_count = 2};
    const rm_wish wish = {.size = sizeof wish, .for_weakest = true, .max_wipe_chance = 0.1};
    double expected;
    double difficulty;
    ck_assert_ok(rm_predict(game.client, &plain, NULL));
    ck_assert_str_eq(notices_before(&game, RM_EVENT_ESTIMATE, &expected), "");
    ck_assert_ok(rm_predict(game.client, &party, NULL));
    ck_assert_str_eq(notices_before(&game, RM_EVENT_ESTIMATE, &difficulty),
                     "a stage, in rm_question or rm_wish,\nrm_member\n");
    ck_assert_double_eq(difficulty, expected);
    ck_assert_ok(rm_generate(game.client, &wish, NULL));
    ck_assert_str_eq(notices_before(&game, RM_EVENT_GENERATED, &difficulty),
                     "rm_wish.for_weakest\nrm_wish.max_wipe_chance\n");
    rm_disconnect(game.client);
    daemon_stop(&older, SIGTERM);
}
END_TEST

START_TEST(under_a_frame_interval_healing_hides_no_damage)
{
    older = start_older_daemon();
    rm_options options = patient_options();
    options.frame_interval_ms = 100;
    struct game game = {.client = rm_connect(older.address, &options)};
    open_fight(&game, NULL);
    join(&game, FIRST, "grunt", 1, 0);
    for (int i = 0; i < 30; i++) {
        ck_assert_ok(rm_set_actor(game.fight, HERO, ORIGIN, (float)(HERO_HEALTH - i % 2)));
        rm_begin_attack(game.fight, FIRST);
        play(&game, 20);
    }
    ck_assert_ok(rm_close(game.fight, RM_VICTORY));
    await_event(&game, RM_EVENT_RECORDED);
    rm_disconnect(game.client);
    daemon_stop(&older, SIGTERM);
    ck_assert_int_eq(rename(scratch_path("older.db"), scratch_path("store.db")), 0);
    ck_assert_str_eq(stored("SELECT difficulty FROM fight_history"), "0.75");
}
END_TEST

void add_tests(TCase *tests)
{
    add_story(tests, a_pet_is_spared_until_the_fight_moves_to_a_newer_daemon);
    add_story(tests, a_heal_is_dropped_when_the_fight_moves_to_the_older_daemon);
    add_story(tests, a_disabled_attack_is_still_withheld);
    add_story(tests, a_declined_attack_still_waits_out_its_pause);
    add_story(tests, an_enemy_fights_on_after_a_reported_attack);
    add_story(tests, levels_threat_and_dodge_are_left_out_and_the_fight_is_recorded);
    add_story(tests, water_is_still_not_walked);
    add_story(tests, details_that_the_sdk_adds_by_itself_are_dropped_in_silence);
    add_story(tests, details_that_the_game_gave_are_named_and_the_fight_is_recorded);
    add_story(tests, a_levels_skirmishes_are_recorded_though_no_wave_comes);
    tcase_add_test(tests, of_a_party_only_the_sum_of_the_strengths_counts);
    tcase_add_test(tests, under_a_frame_interval_healing_hides_no_damage);
}
