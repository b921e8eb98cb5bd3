/* How the console shows allies and what real games' enemies do, live and from a recording. */
#include "console/visitor.h"
#include "sdk/game.h"

#define RULES                                                                      \
    "stages: {default: {policy: lively, dda: false}}\n"                            \
    "attacks:\n"                                                                   \
    "  mend: {aims_at: ally, damage: 2, reach_m: 30, cooldown_s: 9}\n"             \
    "  fire: {weight: 3, reach_m: 20, min_reach_m: 2, lingers_s: 3, power: 2}\n"   \
    "  riposte: {weight: 2, cooldown_s: 4, power: 1, below_health: 0.5}\n"         \
    "  stab: {cooldown_s: 1}\n"                                                    \
    "enemies:\n"                                                                   \
    "  priest: {class: ranged, attacks: [mend]}\n"                                 \
    "  turret: {class: ranged, movement: static, attacks: [shot, fire]}\n"         \
    "  bat: {movement: fly, per_level: {health: 2}, attacks: [strike, riposte]}\n" \
    "  fencer: {recovery_s: 0.5, attacks: [stab, riposte]}\n"

enum {
    PRIEST = FIRST,
    TURRET,
    BAT,
    FENCER,
    ENEMIES = 4,
    FRAMES = 16,
};

#define administer(...) succeeded(ringmaster(__VA_ARGS__, "--server", site.daemon.address))

static struct site site;
static struct game game;

static void start(void)
{
    const rm_options options = patient_options();
    site = site_with("");
    scratch_file("rules.yaml", RULES);
    administer("reload");
    game = (struct game){.client = rm_connect(site.daemon.address, &options)};
}

static void stop(void)
{
    rm_disconnect(game.client);
    daemon_stop(&site.daemon, SIGTERM);
}

/* The bat, which is wounded, goes for the pet. */
static void bring_on_cast(void)
{
    const rm_ally pet = {.size = sizeof pet, .owner = HERO, .max_health = 8};
    const rm_vec3 perch = {0, 9, 0};
    open_fight(&game, NULL);
    ck_assert_ok(rm_add_ally(game.fight, ALLY, &pet));
    rm_set_actor(game.fight, ALLY, (rm_vec3){0, 8, 0}, 5);
    join(&game, PRIEST, "priest", 5, 0);
    join(&game, TURRET, "turret", -12, 0);
    ck_assert_ok(rm_spawn_at_level(game.fight, BAT, "bat", perch, 3));
    rm_set_actor(game.fight, BAT, perch, 30);
    rm_request_attack(game.fight, BAT);
    join(&game, FENCER, "fencer", 0, -1.5F);
    ck_assert_ok(rm_enable_attack(game.fight, TURRET, "shot", false));
    play(&game, FRAME_MS);
}

static void begin_attacks(void)
{
    ck_assert_ptr_nonnull(rm_begin_attack(game.fight, PRIEST));
    ck_assert_ptr_nonnull(rm_begin_attack(game.fight, TURRET));
    ck_assert_ptr_nonnull(rm_begin_attack(game.fight, FENCER));
    play(&game, FRAME_MS);
}

static json_t *snapshot(void)
{
    FILE *stream = watch(site, 1);
    json_t *fight = next_snapshot(stream);
    fclose(stream);
    json_object_del(fight, "source"); /* which a recording has no use for */
    return fight;
}

static void assert_explained_as_by_the_sdk(json_t *fight)
{
    for (rm_id i = 0; i < ENEMIES; i++)
        ck_assert_str_eq(text_at(fight, format("enemies.%u.why", i)),
                         explanation(&game, FIRST + i));
}

START_TEST(it_shows_allies_and_kinds_of_enemy)
{
    start();
    bring_on_cast();
    json_t *fight = snapshot();
    assert_explained_as_by_the_sdk(fight);
    ck_assert_uint_eq(count_at(fight, "players"), 1);
    ck_assert_double_eq(number_at(fight, "allies.0.id"), ALLY);
    ck_assert_double_eq(number_at(fight, "allies.0.owner"), HERO);
    ck_assert_double_eq(number_at(fight, "allies.0.health"), 5);

    ck_assert_str_eq(text_at(fight, "enemies.1.movement"), "static");
    ck_assert(json_is_true(at(fight, "enemies.1.stands")));
    ck_assert_str_eq(text_at(fight, "enemies.1.cooldowns.1.barred"), "disabled");
    ck_assert_contains(text_at(fight, "enemies.1.why"), "shot is disabled; holding its ground");

    ck_assert_str_eq(text_at(fight, "enemies.2.movement"), "fly");
    ck_assert(json_is_false(at(fight, "enemies.2.stands")));
    ck_assert_double_eq(number_at(fight, "enemies.2.level"), 3);
    ck_assert_double_eq(number_at(fight, "enemies.2.maxHealth"), 40);
    ck_assert_str_eq(text_at(fight, "enemies.2.cooldowns.0.barred"), "other phase");
    ck_assert_double_eq(number_at(fight, "enemies.2.target"), ALLY);
    ck_assert_double_eq_tol(number_at(fight, "enemies.2.place.1"),
                            order_of(&game, BAT)->destination.y, 1e-5);
    stop();
}
END_TEST

START_TEST(it_shows_a_heal_a_rest_and_what_lingers)
{
    start();
    bring_on_cast();
    begin_attacks();
    json_t *fight = snapshot();
    assert_explained_as_by_the_sdk(fight);
    ck_assert_double_eq(number_at(fight, "enemies.0.swing.beneficiary"), BAT);
    ck_assert_ptr_null(json_object_get(at(fight, "enemies.1.swing"), "beneficiary"));

    for (rm_id id = FIRST; id < FIRST + ENEMIES; id++)
        rm_end_attack(game.fight, id);
    play(&game, 1100);
    fight = snapshot();
    ck_assert_str_eq(text_at(fight, "enemies.3.why"), explanation(&game, FENCER));
    ck_assert_contains(text_at(fight, "enemies.3.why"), "resting after stab");
    ck_assert_double_eq(number_at(fight, "players.0.lingering"), 3);

    play(&game, 3000);
    ck_assert_double_eq(number_at(snapshot(), "players.0.lingering"), 0);
    stop();
}
END_TEST

static void play_scene(int frame)
{
    if (frame == 0)
        ck_assert_ok(rm_decline_attack(game.fight, BAT, 3000));
    if (frame == 2)
        ck_assert_ok(rm_report_attack(game.fight, BAT, "riposte", ALLY));
    if (frame == 3)
        ck_assert_ok(rm_adjust_threat(game.fight, 0, ALLY, 1, 50));
    if (frame == 5)
        for (rm_id id = FIRST; id < FIRST + ENEMIES; id++)
            rm_end_attack(game.fight, id);
    if (frame == 8)
        ck_assert_ok(rm_enable_attack(game.fight, TURRET, "shot", true));
    if (frame == 12)
        ck_assert_ok(rm_remove(game.fight, ALLY));
    play(&game, 250);
}

START_TEST(a_recording_replays_and_shows_what_was_seen_live)
{
    json_t *live = json_array();
    start();
    administer("record", "start", "--name", "fight");
    bring_on_cast();
    begin_attacks();
    for (int frame = 0; frame < FRAMES; frame++) {
        play_scene(frame);
        json_array_append(live, snapshot());
    }
    administer("record", "stop");
    ck_assert_int_eq(count_events(&game, RM_EVENT_ERROR), 0);
    succeeded(ringmaster("replay", "recordings/fight.rmrec"));

    json_t *recorded = get_json(site, "/api/frames?name=fight.rmrec&encounter=1&from=2&count=99");
    ck_assert_uint_eq(json_array_size(recorded), FRAMES);
    ck_assert_str_eq(text_at(recorded, "2.enemies.2.swing.attack"), "riposte");
    ck_assert_double_gt(number_at(recorded, "0.enemies.2.cooldowns.1.left"), 2000);
    for (size_t i = 0; i < FRAMES; i++) {
        json_t *was = json_array_get(live, i), *is = json_array_get(recorded, i);
        ck_assert_msg(json_equal(was, is), "frame %zu\nlive: %s\nrecorded: %s", i,
                      json_dumps(json_object_get(was, "enemies"), 0),
                      json_dumps(json_object_get(is, "enemies"), 0));
    }
    json_decref(live);
    stop();
}
END_TEST

START_TEST(a_recording_that_begins_in_mid_fight_has_it_all)
{
    start();
    bring_on_cast();
    begin_attacks();
    administer("record", "start", "--name", "fight");
    for (int frame = 0; frame < 6; frame++)
        play_scene(frame);
    administer("record", "stop");
    succeeded(ringmaster("replay", "recordings/fight.rmrec"));

    json_t *survey = get_json(site, "/api/recording?name=fight.rmrec");
    json_t *fight = at(get_json(site, format("/api/frames?name=fight.rmrec&encounter=%.0f&count=1",
                                             number_at(survey, "encounters.0.number"))),
                       "0");
    ck_assert_double_eq(number_at(fight, "allies.0.owner"), HERO);
    ck_assert_double_eq(number_at(fight, "players.0.lingering"), 3);
    ck_assert_double_eq(number_at(fight, "enemies.2.level"), 3);
    ck_assert_str_eq(text_at(fight, "enemies.1.cooldowns.1.barred"), "disabled");
    stop();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_shows_allies_and_kinds_of_enemy);
    tcase_add_test(tests, it_shows_a_heal_a_rest_and_what_lingers);
    tcase_add_test(tests, a_recording_replays_and_shows_what_was_seen_live);
    tcase_add_test(tests, a_recording_that_begins_in_mid_fight_has_it_all);
}
