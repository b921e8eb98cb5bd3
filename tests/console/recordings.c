/* The recordings' folder, and what is in its files. */
#include "console/visitor.h"

#define FRAMES 40
#define MORE_THAN_IT_TAKES 40

static struct site site;
static struct peer game;

#define shell(line) succeeded(run_command(ARGUMENTS("sh", "-ec", line)))
#define administer(...) succeeded(ringmaster(__VA_ARGS__, "--server", site.daemon.address))

/* Two fights in fights.rmrec. In the second, the one grunt comes on in the tenth frame. */
static void start_and_record(uint32_t grunts)
{
    site = site_with("");
    game = peer_greet(site.daemon.address);
    administer("record", "start", "--name", "fights");
    open_crowd(&game, 1, grunts);
    open_crowd(&game, 2, 0);
    Pb__Event *latecomer = SPAWN(.id = 2, .type = "grunt", .x = 2);
    for (uint32_t frame = 2; frame <= FRAMES; frame++) {
        peer_call(&game, FRAME(.encounter = 1, .number = frame, .time_ms = frame));
        peer_call(&game, FRAME(.encounter = 2, .number = frame, .time_ms = frame,
                               .events = &latecomer, .n_events = frame == 10));
    }
    administer("record", "stop");
}

static void stop(void)
{
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}

START_TEST(a_recording_lists_its_encounters_and_gives_any_run_of_frames)
{
    start_and_record(3);
    ck_assert_str_eq(text_at(get_json(site, "/api/recordings"), "files.0.name"), "fights.rmrec");
    json_t *survey = get_json(site, "/api/recording?name=fights.rmrec");
    ck_assert_uint_eq(count_at(survey, "encounters"), 2);
    ck_assert_double_eq(number_at(survey, "encounters.0.frames"), FRAMES);
    ck_assert_double_eq(number_at(survey, "encounters.0.enemyCount"), 3);
    ck_assert_str_eq(text_at(survey, "encounters.1.kinds.0.0"), "grunt");
    ck_assert(json_is_null(at(survey, "difference")) && json_is_null(at(survey, "cut")));

    json_t *frames = get_json(site, "/api/frames?name=fights.rmrec&encounter=2&from=8&count=2");
    ck_assert_uint_eq(json_array_size(frames), 2);
    ck_assert_double_eq(number_at(frames, "0.frame"), 9);
    ck_assert_uint_eq(count_at(frames, "0.enemies"), 0);
    ck_assert_contains(text_at(frames, "1.enemies.0.why"), "attacking");
    frames = get_json(site, "/api/frames?name=fights.rmrec&encounter=2&from=39&count=9");
    ck_assert_uint_eq(json_array_size(frames), 1);
    ck_assert_int_eq(get(site, "/api/frames?name=fights.rmrec&count=1").status, 400);
    ck_assert_int_eq(get(site, "/api/frames?name=fights.rmrec&encounter=2&from=x").status, 400);
    stop();
}
END_TEST

/* A recording of no fight is just rules, which can take the place of another's of equal length. */
START_TEST(it_shows_where_a_recording_differs_or_is_cut)
{
    start_and_record(3);
    shell("sed -i s/500/001/ rules.yaml");
    administer("reload");
    peer_close(&game);
    game = peer_greet(site.daemon.address);
    administer("record", "start", "--name", "other");
    administer("record", "stop");
    shell(
        "cd recordings; cp fights.rmrec mixed.rmrec; dd if=other.rmrec of=mixed.rmrec conv=notrunc;"
        "head -c -3 fights.rmrec >cut.rmrec; echo text >text.rmrec");

    json_t *survey = get_json(site, "/api/recording?name=mixed.rmrec&encounter=2");
    ck_assert_contains(text_at(survey, "difference"), "encounter 2 differs at frame 10,");
    ck_assert_double_eq(number_at(survey, "encounters.0.firstDifference"), 9);
    json_t *frames = get_json(site, "/api/frames?name=mixed.rmrec&encounter=2&from=8&count=2");
    ck_assert_ptr_null(json_object_get(at(frames, "0"), "differs"));
    ck_assert(json_is_true(at(frames, "1.differs")));

    survey = get_json(site, "/api/recording?name=cut.rmrec");
    ck_assert_contains(text_at(survey, "cut"), "is cut short");
    ck_assert_double_eq(number_at(survey, "encounters.1.frames"), FRAMES - 1);
    ck_assert_contains(get(site, "/api/recording?name=text.rmrec").body,
                       "not a Ringmaster recording");
    stop();
}
END_TEST

static json_t *turns_in(const char *name)
{
    json_t *frames = get_json(site, format("/api/frames?name=%s&encounter=1&count=600", name));
    json_t *turns = json_array();
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *enemies = at(json_array_get(frames, i), "enemies");
        for (size_t n = 0; n < json_array_size(enemies); n++)
            json_array_append(turns, at(json_array_get(enemies, n), "turn"));
    }
    return turns;
}

/* Rules of equal length, under which ghouls cannot move, stand in for another release's engine. */
START_TEST(turns_are_shown_as_recorded_whatever_the_engine_now_decides)
{
    site = site_with("");
    shell(format("cp '%s'/* .", project_path("examples/dungeon")));
    administer("reload");
    administer("record", "start", "--name", "true");
    administer("arena", "turns.yaml");
    administer("record", "stop");
    shell("sed -i 's/health: 16/movement: static/; s/^# A crypt/# A/' rules.yaml");
    administer("reload");
    administer("record", "start", "--name", "other");
    administer("record", "stop");
    shell(
        "cd recordings; cp true.rmrec mixed.rmrec; dd if=other.rmrec of=mixed.rmrec conv=notrunc");

    json_t *survey = get_json(site, "/api/recording?name=mixed.rmrec");
    ck_assert_double_gt(number_at(survey, "encounters.0.differences"), 0);
    json_t *happened = turns_in("true.rmrec"), *shown = turns_in("mixed.rmrec");
    ck_assert_double_gt(number_at(json_array_get(happened, json_array_size(happened) - 1), "frame"),
                        0);
    ck_assert(json_equal(happened, shown));
    json_decref(happened);
    json_decref(shown);
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

#define FRAMES_OF_FIRST "/api/frames?name=fights.rmrec&encounter=1&timeline=1"

START_TEST(a_time_gives_the_last_frame_that_is_no_later)
{
    start_and_record(1);
    ck_assert_double_eq(number_at(get_json(site, FRAMES_OF_FIRST "&count=1&time=7"), "0.index"), 6);
    ck_assert_double_eq(number_at(get_json(site, FRAMES_OF_FIRST "&count=1&time=0"), "0.index"), 0);
    ck_assert_double_eq(number_at(get_json(site, FRAMES_OF_FIRST "&count=1&time=99"), "0.frame"),
                        FRAMES);
    ck_assert_uint_eq(json_array_size(get_json(site, FRAMES_OF_FIRST "&count=1&from=40")), 0);
    ck_assert_int_eq(get(site, FRAMES_OF_FIRST "&time=-1").status, 400);
    stop();
}
END_TEST

static double frames_in(const char *name)
{
    return number_at(get_json(site, format("/api/recording?name=%s&encounter=1", name)),
                     "encounters.0.frames");
}

START_TEST(a_kept_replay_follows_its_file_as_it_grows_or_is_replaced)
{
    start_and_record(3);
    peer_close(&game);
    game = peer_greet(site.daemon.address);
    administer("record", "start", "--name", "other");
    open_crowd(&game, 1, 1024);
    administer("record", "stop");

    shell("cd recordings; head -c 2000 fights.rmrec >changing.rmrec");
    ck_assert_double_lt(frames_in("changing.rmrec"), FRAMES);
    shell("cd recordings; tail -c +2001 fights.rmrec >>changing.rmrec");
    ck_assert_double_eq(frames_in("changing.rmrec"), FRAMES);
    json_t *survey = get_json(site, "/api/recording?name=changing.rmrec");
    ck_assert(json_is_null(at(survey, "cut")) && json_is_null(at(survey, "difference")));

    const char *if_changed =
        format("/api/recording?name=changing.rmrec&known=%s", text_at(survey, "stamp"));
    ck_assert_str_eq(get(site, if_changed).body, "null");
    shell("cd recordings; cat other.rmrec >changing.rmrec"); /* larger, so it seems to have grown */
    survey = get_json(site, if_changed);
    ck_assert_uint_eq(count_at(survey, "encounters"), 1);
    ck_assert_double_eq(number_at(survey, "encounters.0.enemyCount"), 1024);
    shell("rm recordings/changing.rmrec");
    ck_assert_int_eq(get(site, if_changed).status, 404);
    stop();
}
END_TEST

#define MAP_SIDE 1024
#define WALLS 150 /* Each makes another copy of the map, and they do not all fit in memory. */

static void assert_walls_in_frame(int index)
{
    json_t *frame = at(get_json(site, format(FRAMES_OF_FIRST "&count=1&from=%d", index)), "0");
    ck_assert_double_eq(number_at(frame, "frame"), index + 1);
    ck_assert_uint_eq(strspn(text_at(frame, "map.cells"), "1"), (size_t)index + 1);
}

START_TEST(frames_that_were_forgotten_for_room_are_played_again)
{
    static uint8_t floor[MAP_SIDE * MAP_SIDE / 4]; /* four cells to a byte */
    Pb__Grid *grid = MESSAGE(Grid, grid, .width = MAP_SIDE, .height = MAP_SIDE, .cell_size = 1,
                             .cells = {sizeof floor, floor});
    site = site_with("");
    game = peer_greet(site.daemon.address);
    administer("record", "start", "--name", "fights");
    peer_call(&game, OPEN(.encounter = 1, .map = MESSAGE(Map, map, .grid = grid,
                                                         .source_case = PB__MAP__SOURCE_GRID)));
    for (uint32_t frame = 1; frame <= WALLS; frame++) {
        Pb__Event *wall = EVENT(CELL_CHANGED, cell_changed,
                                MESSAGE(CellChanged, cell_changed, .x = (float)frame - 0.5F,
                                        .y = 0.5F, .ground = PB__GROUND__GROUND_WALL));
        peer_call(&game, FRAME(.encounter = 1, .number = frame, .time_ms = frame, .events = &wall,
                               .n_events = 1));
    }
    administer("record", "stop");

    const int indices[] = {WALLS - 1, 0, 100, 5, WALLS - 2};
    for (size_t i = 0; i < COUNT(indices); i++)
        assert_walls_in_frame(indices[i]);
    ck_assert_double_eq(number_at(get_json(site, FRAMES_OF_FIRST "&count=1&time=3"), "0.frame"), 3);
    stop();
}
END_TEST

START_TEST(no_name_leads_out_of_the_folder)
{
    start_and_record(1);
    shell("cp recordings/fights.rmrec outside.rmrec; cd recordings; mkdir below folder.rmrec;"
          "cp fights.rmrec below; cp fights.rmrec plain; ln -s ../outside.rmrec link.rmrec;"
          "mkfifo pipe.rmrec; cp -p fights.rmrec 'with <b> & space.rmrec'");
    const char *const names[] = {
        "../outside.rmrec",
        "..%2Foutside.rmrec",
        scratch_path("outside.rmrec"),
        "below/fights.rmrec",
        "link.rmrec",
        "pipe.rmrec",
        "folder.rmrec",
        "plain",
        "plain%00.rmrec",
        "",
        format("%0300d.rmrec", 0),
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        ck_assert_int_eq(get(site, format("/api/recording?name=%s", names[i])).status, 404);
        ck_assert_int_eq(get(site, format("/api/frames?encounter=1&name=%s", names[i])).status,
                         404);
    }
    ck_assert_int_eq(get(site, "/../rules.yaml").status, 404);
    ck_assert_uint_eq(count_at(get_json(site, "/api/recordings"), "files"), 2);
    get_json(site, "/api/recording?name=with+%3Cb%3E+%26+space.rmrec");
    stop();
}
END_TEST

START_TEST(a_missing_folder_is_empty_and_a_full_one_gives_its_newest)
{
    site = site_with("");
    ck_assert_uint_eq(count_at(get_json(site, "/api/recordings"), "files"), 0);
    shell("touch recordings");
    ck_assert_contains(get(site, "/api/recordings").body, "recordings: cannot be read");

    shell("rm recordings; mkdir recordings; cd recordings;"
          "touch -t 202001010000 $(seq -f %g.rmrec 1100); touch 555.rmrec");
    json_t *folder = get_json(site, "/api/recordings");
    ck_assert_double_eq(number_at(folder, "total"), 1100);
    ck_assert_uint_eq(count_at(folder, "files"), 1000);
    ck_assert_str_eq(text_at(folder, "files.0.name"), "555.rmrec");
    daemon_stop(&site.daemon, SIGTERM);
}
END_TEST

#define HORDE_FRAMES "/api/frames?name=fights.rmrec&encounter=1&count=600"

START_TEST(a_run_of_large_frames_is_cut_to_size)
{
    start_and_record(1024);
    size_t frames = json_array_size(get_json(site, HORDE_FRAMES));
    ck_assert_uint_gt(frames, 0);
    ck_assert_uint_lt(frames, FRAMES);
    stop();
}
END_TEST

START_TEST(it_stops_cleanly_with_replays_and_queries_under_way)
{
    start_and_record(1024);
    const char *const paths[] = {"/api/player?name=alice", HORDE_FRAMES, HORDE_FRAMES,
                                 "/api/encounters"};
    FILE *asked[MORE_THAN_IT_TAKES];
    for (size_t i = 0; i < MORE_THAN_IT_TAKES; i++)
        asked[i] = send_request(site, format("GET %s", paths[i % COUNT(paths)]));
    ck_assert_int_eq(get(site, "/healthz").status, 200);
    fclose(asked[1]);
    stop();

    int refused = 0;
    for (size_t i = 2; i < MORE_THAN_IT_TAKES; i++)
        refused += read_page(asked[i]).status == 503;
    ck_assert_int_gt(refused, 0);
    fclose(asked[0]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_recording_lists_its_encounters_and_gives_any_run_of_frames);
    tcase_add_test(tests, it_shows_where_a_recording_differs_or_is_cut);
    tcase_add_test(tests, turns_are_shown_as_recorded_whatever_the_engine_now_decides);
    tcase_add_test(tests, a_time_gives_the_last_frame_that_is_no_later);
    tcase_add_test(tests, a_kept_replay_follows_its_file_as_it_grows_or_is_replaced);
    tcase_add_test(tests, frames_that_were_forgotten_for_room_are_played_again);
    tcase_add_test(tests, no_name_leads_out_of_the_folder);
    tcase_add_test(tests, a_missing_folder_is_empty_and_a_full_one_gives_its_newest);
    tcase_add_test(tests, a_run_of_large_frames_is_cut_to_size);
    tcase_add_test(tests, it_stops_cleanly_with_replays_and_queries_under_way);
}
