#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "admin/brawl.h"
#include "replay/replay.h"
#include "service/record_header.h"

#define RECORDING "recordings/fights.rmrec"
#define record(...) succeeded(administer(game, "record", "start", "--name", "fights", __VA_ARGS__))

static struct brawl brawl;
static struct game *const game = &brawl.game;

static long size_of_recording(void)
{
    struct stat status;
    ck_assert_int_eq(stat(scratch_path(RECORDING), &status), 0);
    return status.st_size;
}

static long frames_replayed(struct finished run)
{
    return strtol(succeeded(run), NULL, 10);
}

static void record_one_fight(int frames)
{
    brawl_start(&brawl, "stages: {default: {grid_capacity: 3}}\n" BRAWL_RULES, 1);
    record("--max-size", "1");
    await_event(game, RM_EVENT_CONNECTED);
    brawl_play(&brawl, frames);
    ck_assert_contains(succeeded(administer(game, "record", "stop")), "it was stopped");
    game_end(game);
}

/* Overwrites the first or the last occurrence of some bytes, and mends the checksums. */
static void tamper(const char *old, const char *new, bool last)
{
    static char bytes[1 << 23];
    FILE *file = fopen(scratch_path(RECORDING), "r+b");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    long found = -1;
    for (size_t at = 0; at + strlen(old) <= size && (last || found < 0); at++)
        if (memcmp(bytes + at, old, strlen(old)) == 0)
            found = (long)at;
    ck_assert_int_ge(found, 0);
    memmove(bytes + found, new, strlen(old));
    for (size_t at = RECORDING_MAGIC_SIZE; at < size;) {
        struct record_header *header = (struct record_header *)(bytes + at);
        *header = record_header_for((const uint8_t *)(header + 1), record_size(header));
        at += sizeof *header + record_size(header);
    }
    rewind(file);
    fwrite(bytes, 1, size, file);
    fclose(file);
}

START_TEST(a_recording_needs_neither_the_rules_nor_the_map_nor_the_store)
{
    succeeded(run_command(ARGUMENTS("cp", "-r", project_path("examples/dungeon"), ".")));
    game->daemon = daemon_start((struct daemon_options){.rules = "dungeon/rules.yaml"});
    record("--max-size", "50");
    succeeded(administer(game, "arena", "dungeon/raid.yaml", "--seeds", "2", "--latency", "100"));
    succeeded(administer(game, "arena", "dungeon/turns.yaml"));
    double frames = status_of(game, "frames_total");
    daemon_stop(&game->daemon, SIGTERM);
    succeeded(run_command(ARGUMENTS("rm", "-r", "dungeon", "store.db")));
    ck_assert_double_gt(frames, 100);
    ck_assert_double_eq(frames_replayed(ringmaster("replay", RECORDING)), frames);
}
END_TEST

START_TEST(it_names_the_first_frame_that_differs)
{
    record_one_fight(60);
    ck_assert_int_eq(frames_replayed(ringmaster("replay", RECORDING)), 60);
    tamper("strike", "strife", true);
    struct finished run = ringmaster("replay", RECORDING);
    long good = strtol(run.output, NULL, 10);
    ck_assert_int_gt(good, 10);
    ck_assert_contains(failed(run), format("encounter 1 differs at frame %ld,", good + 1));
    ck_assert_contains(run.errors, "as recorded: ATTACK (GRANTED), target 1");
    ck_assert_contains(run.errors, "attack strife\n");
    ck_assert_contains(run.errors, "as replayed: ATTACK (GRANTED), target 1");
    ck_assert_contains(run.errors, "attack strike\n");

    tamper("grid_capacity: 3", "grid_capacity: 4", false);
    ck_assert_contains(failed(ringmaster("replay", RECORDING)), "encounter 1 differs at frame 1,");
}
END_TEST

START_TEST(a_memory_that_another_release_wrote_is_no_difference)
{
    brawl_start(&brawl, BRAWL_RULES, 1);
    record("--max-size", "1");
    await_event(game, RM_EVENT_CONNECTED);
    brawl_play(&brawl, 5);
    rm_enemy_hurt(game->fight, FIRST, HERO, 3.14159F);
    brawl_play(&brawl, 5);
    succeeded(administer(game, "record", "stop"));
    game_end(game);
    const float share = 3.14159F / 10;
    tamper(format("%.4s", (const char *)&share), "????", true);
    ck_assert_int_eq(frames_replayed(ringmaster("replay", RECORDING)), 10);
}
END_TEST

static void assert_same_enemy(const struct enemy_view *a, const struct enemy_view *b, game_ms now)
{
    const struct enemy_order *x = &a->order, *y = &b->order;
    ck_assert(x->id == y->id && x->role == y->role && x->reason == y->reason &&
              x->target == y->target && x->since == y->since && x->in_line == y->in_line);
    ck_assert(vec2_equal(a->position, b->position) && vec2_equal(x->position, y->position));
    ck_assert(x->directions.state == y->directions.state &&
              x->directions.route_length == y->directions.route_length);
    ck_assert_uint_eq(x->attack.ticket, y->attack.ticket);
    ck_assert_str_eq(a->swing.attack ? a->swing.attack->name : "",
                     b->swing.attack ? b->swing.attack->name : "");
    for (int i = 0; i < a->type->attack_count; i++)
        ck_assert_int_eq(later_of(a->ready_at[i], now), later_of(b->ready_at[i], now));
}

static void assert_same_view(const struct encounter_view *a, const struct encounter_view *b)
{
    ck_assert(a->enemy_count == b->enemy_count && a->player_count == b->player_count);
    for (size_t i = 0; i < a->enemy_count; i++)
        assert_same_enemy(&a->enemies[i], &b->enemies[i], a->now);
    for (size_t i = 0; i < a->player_count; i++) {
        ck_assert_mem_eq(&a->players[i].order, &b->players[i].order, sizeof a->players[i].order);
        for (size_t n = 0; n < a->players[i].global_cooldowns.count; n++)
            ck_assert_int_eq(a->players[i].global_cooldowns.items[n].ends_ms,
                             b->players[i].global_cooldowns.items[n].ends_ms);
    }
}

/* Other rules stand in for another release's engine. The untouched file says what happened. */
START_TEST(a_fight_is_shown_as_recorded_whatever_the_engine_now_decides)
{
    succeeded(run_command(ARGUMENTS("cp", "-r", project_path("examples/dungeon"), ".")));
    game->daemon = daemon_start((struct daemon_options){.rules = "dungeon/rules.yaml"});
    record("--max-size", "7");
    succeeded(administer(game, "arena", _i ? "dungeon/turns.yaml" : "dungeon/raid.yaml"));
    daemon_stop(&game->daemon, SIGTERM);
    succeeded(run_command(ARGUMENTS("cp", RECORDING, "true.rmrec")));
    tamper("{retreat_ratio: 0,", "{sight_m: 0.2,    ", false);

    struct problem problem;
    struct replay *truth = replay_open(scratch_path("true.rmrec"), 1, &problem);
    struct replay *changed = replay_open(scratch_path(RECORDING), 1, &problem);
    struct listed_encounter real, other;
    int frames = 0, differences = 0;
    for (; replay_next(truth, &real) == REPLAY_SAME; frames++) {
        differences += replay_next(changed, &other) == REPLAY_DIFFERS;
        struct encounter_view *happened = encounter_view(real.encounter);
        assert_same_view(happened, replay_view(changed));
        encounter_view_free(happened);
    }
    ck_assert_int_gt(differences, 2);
    replay_close(truth);
    replay_close(changed);
}
END_TEST

START_TEST(a_truncated_file_replays_up_to_the_cut)
{
    record_one_fight(20);
    long frames = 20;
    for (long size = size_of_recording() - 1; frames > 0; size -= 61) {
        ck_assert_int_eq(truncate(scratch_path(RECORDING), size), 0);
        struct finished run = ringmaster("replay", RECORDING);
        ck_assert_int_le(frames - frames_replayed(run), 2);
        ck_assert(frames < 20 || strstr(run.errors, "is cut short"));
        frames = frames_replayed(run);
    }
}
END_TEST

static void overwrite(long at, int byte, long count)
{
    FILE *file = fopen(scratch_path(RECORDING), "r+b");
    fseek(file, at, SEEK_SET);
    while (count-- > 0)
        fputc(byte, file);
    fclose(file);
}

START_TEST(damage_is_told_apart_from_a_cut_and_from_a_difference)
{
    record_one_fight(20);
    overwrite(size_of_recording() - 300, 0, 300);
    struct finished run = ringmaster("replay", RECORDING);
    ck_assert_int_gt(frames_replayed(run), 10);
    ck_assert_contains(run.errors, "is cut short");
    for (long at = size_of_recording() - 700; at > 100; at -= 97) {
        overwrite(at, at % 2 ? 0 : 0x7f, 5);
        ck_assert_contains(failed(ringmaster("replay", RECORDING)), "is damaged at byte");
    }
}
END_TEST

/* Resuming would give it the new map or policy, or none at all. */
START_TEST(a_fight_on_outdated_rules_is_left_out_and_left_alone)
{
    static const char *const new_rules[] = {
        BRAWL_RULES,
        "maps: {hall: {file: hall.map, cell_m: 2}}\n" BRAWL_RULES,
        "maps: {hall: {file: hall.map}}\nstages: {default: {policy: kungfu}}\n" BRAWL_RULES,
        "maps: {hall: {file: hall.map}}\nenemies: {grunt: }",
    };
    scratch_file("hall.map", "height 2\nwidth 4\nmap\n....\n....\n");
    *game =
        game_start_under(scratch_file("rules.yaml", "maps: {hall: {file: hall.map}}\n" BRAWL_RULES),
                         patient_options());
    rm_map map = {.size = sizeof map, .name = "hall"};
    game->fight =
        rm_open(game->client, &(rm_encounter_options){sizeof(rm_encounter_options), .map = &map});
    ck_assert_ok(rm_add_player(game->fight, HERO, NULL, 1));
    join(game, FIRST, "brute", 1, 1);
    play(game, FRAME_MS);
    reload_with(game, new_rules[_i]);
    record("--max-size", "1");
    play(game, FRAME_MS);
    play(game, FRAME_MS);
    ck_assert_int_eq(count_events(game, RM_EVENT_OPENED), 1);
    ck_assert_contains(succeeded(administer(game, "record", "stop")),
                       "encounters: 0, left out for their old rules: 1");
    ck_assert_contains(failed(ringmaster("replay", RECORDING)), "holds no frame");

    cut_link(game);
    relay_mend(game->relay);
    play(game, FRAME_MS);
    ck_assert_int_eq(count_events(game, RM_EVENT_ERROR), 0);
    game_end(game);
}
END_TEST

START_TEST(another_file_or_a_later_format_is_refused)
{
    record_one_fight(1);
    ck_assert_contains(failed(ringmaster("replay", "rules.yaml")), "is not a Ringmaster recording");
    ck_assert_contains(failed(ringmaster("replay", "lost.rmrec")), "cannot be read");
    tamper("\x08\x01\x12", "\x08\x02\x12", false);
    ck_assert_contains(failed(ringmaster("replay", RECORDING)), "is in format 2");
}
END_TEST

START_TEST(fights_under_way_are_recorded_from_their_next_frame)
{
    static const char *const scopes[][3] = {
        {"--max-size", "1", "of 3 encounters"},
        {"--player", "player 2", "of 1 encounter "},
        {"--encounter", "3", "of 1 encounter "},
    };
    brawl_start(&brawl, BRAWL_RULES, 3);
    brawl_play(&brawl, 20);
    record(scopes[_i][0], scopes[_i][1]);
    brawl_play(&brawl, 20);
    ck_assert_int_eq(count_events(game, RM_EVENT_ERROR), 0);
    game_end(game);
    struct finished run = ringmaster("replay", RECORDING);
    ck_assert_contains(succeeded(run), scopes[_i][2]);
    ck_assert_int_eq(frames_replayed(run), _i == 0 ? 60 : 20);
}
END_TEST

START_TEST(it_stops_at_its_cap_and_never_replaces_a_file)
{
    brawl_start(&brawl, BRAWL_RULES, 2);
    record("--max-size", "0.02");
    ck_assert_contains(failed(administer(game, "record", "start")), "stop that first");
    brawl_play(&brawl, 200);
    ck_assert_double_eq(status_of(game, "recording"), 0);
    const char *refusal;
    while (strstr(refusal = failed(administer(game, "record", "start", "--name", "fights")),
                  "stop that first"))
        nap();
    ck_assert_contains(refusal, "File exists");
    ck_assert_contains(failed(administer(game, "record", "start", "--name", "../out")),
                       "only letters");
    ck_assert_contains(failed(administer(game, "record", "start", "--encounter", "99")),
                       "no open encounter");
    ck_assert_contains(failed(administer(game, "record", "stop")), "no recording is running");
    game_end(game);
    ck_assert(size_of_recording() > 19000 && size_of_recording() <= 0.02 * (1 << 20));
    ck_assert_str_eq(ringmaster("replay", RECORDING).errors, "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fight_on_outdated_rules_is_left_out_and_left_alone, 0, 4);
    tcase_add_loop_test(tests, fights_under_way_are_recorded_from_their_next_frame, 0, 3);
    tcase_add_test(tests, a_recording_needs_neither_the_rules_nor_the_map_nor_the_store);
    tcase_add_test(tests, it_names_the_first_frame_that_differs);
    tcase_add_test(tests, a_memory_that_another_release_wrote_is_no_difference);
    tcase_add_loop_test(tests, a_fight_is_shown_as_recorded_whatever_the_engine_now_decides, 0, 2);
    tcase_add_test(tests, a_truncated_file_replays_up_to_the_cut);
    tcase_add_test(tests, another_file_or_a_later_format_is_refused);
    tcase_add_test(tests, it_stops_at_its_cap_and_never_replaces_a_file);
    tcase_add_test(tests, damage_is_told_apart_from_a_cut_and_from_a_difference);
}
