/* The list of live encounters, and the stream of one. */
#include "console/visitor.h"
#include "sdk/game.h"

#define FEW_WATCHERS 4
#define MOST_WATCHERS 16
#define HORDE 1024

static struct site site;
static struct peer game;

static void start(void)
{
    site = site_with("--max-encounters 10000");
    game = peer_greet(site.daemon.address);
}

static void stop(void)
{
    peer_close(&game);
    daemon_stop(&site.daemon, SIGTERM);
}

static void play_frame(uint32_t number)
{
    assert_reply(peer_call(&game, FRAME(.encounter = 1, .number = number, .time_ms = number)),
                 ORDERS);
}

static json_t *search(const char *query)
{
    return get_json(site, format("/api/encounters?%s", query));
}

START_TEST(ten_thousand_encounters_are_searched_and_paged)
{
    start();
    for (uint64_t id = 1; id <= 9999; id++)
        assert_reply(open_crowd(&game, id, id % 1000 == 0), ORDERS);
    peer_call(&game,
              OPEN(.encounter = 10000,
                   LIST(Player, players, PLAYER(.id = 1, .name = AWKWARD_NAME, .max_health = 1))));

    json_t *page = search("skip=9990");
    ck_assert_double_eq(number_at(page, "matches"), 10000);
    ck_assert_uint_eq(count_at(page, "encounters"), 10);
    ck_assert_double_eq(number_at(page, "encounters.0.number"), 9991);
    ck_assert_uint_eq(count_at(search(""), "encounters"), 25);
    ck_assert_double_eq(number_at(search("search=Default"), "matches"), 10000);
    ck_assert_double_eq(number_at(search("search=RUN"), "matches"), 9);
    ck_assert_double_eq(number_at(search("search=run&skip=8"), "encounters.0.number"), 9000);
    ck_assert_double_eq(number_at(search("search=4321"), "encounters.0.number"), 4321);
    ck_assert_str_eq(text_at(search("search=src%3Dx"), "encounters.0.players.0"), AWKWARD_NAME);
    ck_assert_double_eq(number_at(search("search=%FFdragon"), "matches"), 0);
    ck_assert_int_eq(get(site, "/api/encounters?skip=-1").status, 400);
    stop();
}
END_TEST

static void open_for(uint64_t id, char *name)
{
    assert_reply(peer_call(&game, OPEN(.encounter = id,
                                       LIST(Player, players,
                                            PLAYER(.id = 1, .name = name, .max_health = 1)))),
                 OPENED);
}

static double matches(const char *query)
{
    return number_at(search(query), "matches");
}

START_TEST(a_page_past_the_end_is_the_last_page)
{
    start();
    ck_assert_double_eq(number_at(search("skip=25"), "skip"), 0);
    for (uint64_t id = 1; id <= 50; id++)
        open_for(id, "alice");
    json_t *page = search("skip=50");
    ck_assert_double_eq(number_at(page, "skip"), 25);
    ck_assert_double_eq(number_at(page, "matches"), 50);
    ck_assert_uint_eq(count_at(page, "encounters"), 25);
    ck_assert_double_eq(number_at(page, "encounters.0.number"), 26);
    stop();
}
END_TEST

START_TEST(a_search_ignores_the_spaces_around_it)
{
    start();
    open_for(1, "Old Tom");
    open_for(2, "Tom");
    ck_assert_double_eq(matches("search=+tom+"), 2);
    ck_assert_double_eq(matches("search=d+t%09"), 1);
    ck_assert_double_eq(matches("search=+2+"), 1);
    ck_assert_double_eq(matches("search=+"), 2);
    ck_assert_double_eq(matches("player=Tom"), 1);
    stop();
}
END_TEST

START_TEST(a_search_ignores_letter_case_and_unicode_form)
{
    start();
    open_for(1, "\u00C9mile");
    open_for(2, "E\u0301lodie");
    open_for(3, "Stra\u00DFe");
    open_for(4, "\u0416\u0435\u043D\u044F");
    ck_assert_double_eq(matches("search=%C3%A9"), 2);
    ck_assert_double_eq(matches("search=e%CC%81MILE%C2%A0"), 1);
    ck_assert_double_eq(matches("search=%C3%89LO"), 1);
    ck_assert_double_eq(matches("search=STRASSE"), 1);
    ck_assert_double_eq(matches("search=%D0%B6%D0%95"), 1);
    ck_assert_double_eq(matches(format("search=%02000d", 1)), 0);
    stop();
}
END_TEST

START_TEST(it_explains_each_enemy_as_the_sdk_does)
{
    start();
    rm_options options = patient_options();
    struct game played = {.client = rm_connect(site.daemon.address, &options)};
    open_fight(&played, NULL);
    for (rm_id i = 0; i < 20; i++)
        join(&played, FIRST + i, "grunt", 1 + (float)i / 2, 1);
    play(&played, FRAME_MS);
    ck_assert_ptr_nonnull(rm_begin_attack(played.fight, FIRST));
    play(&played, FRAME_MS);

    FILE *stream = watch(site, 1);
    json_t *fight = next_snapshot(stream);
    for (rm_id i = 0; i < 20; i++)
        ck_assert_str_eq(text_at(fight, format("enemies.%u.why", i)),
                         explanation(&played, FIRST + i));
    ck_assert_contains(text_at(fight, "enemies.0.why"), "attacking: swinging");
    ck_assert_contains(text_at(fight, "enemies.12.why"), "waiting: ");
    ck_assert_double_eq_tol(number_at(fight, "enemies.12.place.0"),
                            order_of(&played, FIRST + 12)->place.x, 1e-5);
    ck_assert_double_eq(number_at(fight, "players.0.grid.used"),
                        rm_capacity_of(played.fight, HERO)->grid -
                            rm_capacity_of(played.fight, HERO)->grid_free);

    rm_disconnect(played.client);
    await_ending(stream, "over");
    stop();
}
END_TEST

START_TEST(the_map_is_sent_first_and_then_only_when_it_changes)
{
    start();
    uint8_t cells[] = {1 << 2 | 2 << 4};
    Pb__Grid *grid =
        MESSAGE(Grid, grid, .width = 4, .height = 1, .cell_size = 1, .cells = {1, cells});
    assert_reply(peer_call(&game, OPEN(.encounter = 1,
                                       .map = MESSAGE(Map, map, .source_case = PB__MAP__SOURCE_GRID,
                                                      .grid = grid))),
                 OPENED);
    FILE *stream = watch(site, 1);
    ck_assert_str_eq(text_at(next_snapshot(stream), "map.cells"), "0120");
    play_frame(1);
    ck_assert_ptr_null(json_object_get(next_snapshot(stream), "map"));

    Pb__CellChanged *door = MESSAGE(CellChanged, cell_changed, .x = 1.5F, .y = 0.5F);
    peer_call(&game, FRAME(.encounter = 1, .number = 2, .time_ms = 2,
                           LIST(Event, events, EVENT(CELL_CHANGED, cell_changed, door))));
    ck_assert_str_eq(text_at(next_snapshot(stream), "map.cells"), "0020");
    fclose(stream);
    stop();
}
END_TEST

/* One snapshot of the horde is more than the sockets between us hold. */
START_TEST(a_stalled_watcher_holds_up_nobody_and_is_owed_no_backlog)
{
    start();
    open_crowd(&game, 1, HORDE);
    FILE *stalled = watch(site, 1);
    FILE *keen = watch(site, 1);
    uint32_t frame = 1;
    for (; frame < 30; play_frame(++frame))
        ck_assert_double_eq(number_at(next_snapshot(keen), "frame"), frame);

    int stale = 0;
    while (number_at(next_snapshot(stalled), "frame") < frame)
        stale++;
    ck_assert_int_le(stale, 3);
    fclose(stalled);
    fclose(keen);
    stop();
}
END_TEST

/* Under the sanitizers, this would show a snapshot that outlived what it points to. */
START_TEST(fights_and_rules_may_go_while_snapshots_are_being_described)
{
    start();
    FILE *streams[FEW_WATCHERS];
    for (int fight = 1; fight <= 3; fight++) {
        open_crowd(&game, 1, HORDE);
        for (size_t i = 0; i < FEW_WATCHERS; i++)
            streams[i] = watch(site, fight);
        ck_assert_int_eq(fgetc(streams[0]), 'd');
        assert_reply(peer_call(&game, ADMIN(RELOAD, Reload, reload, )), ADMINISTERED);
        peer_call(&game, CLOSE(.encounter = 1, .outcome = OUTCOME(ABANDONED)));
        for (size_t i = 0; i < FEW_WATCHERS; i++)
            await_ending(streams[i], "over");
    }
    stop();
}
END_TEST

START_TEST(watchers_are_limited_and_one_that_leaves_a_paused_fight_makes_room)
{
    start();
    open_crowd(&game, 1, 1);
    FILE *streams[MOST_WATCHERS];
    for (size_t i = 0; i < MOST_WATCHERS; i++)
        next_snapshot(streams[i] = watch(site, 1));
    struct page refusal = get(site, "/api/fight?number=2");
    ck_assert_int_eq(refusal.status, 503);
    ck_assert_contains(refusal.body, "too many fights are being watched");

    for (size_t i = 0; i < MOST_WATCHERS; i++)
        fclose(streams[i]);
    while (get(site, "/api/fight?number=2").status != 200)
        nap();
    stop();
}
END_TEST

/* A browser has few connections, and a window that names the next frame will ask again. */
START_TEST(beside_two_streams_a_window_gets_one_event_at_a_time)
{
    start();
    open_crowd(&game, 1, 1);
    FILE *streams[] = {watch(site, 1), watch(site, 1)};
    ck_assert_contains(get(site, "/api/fight?number=1&next=0").body, "\"frame\":1,");
    ck_assert_str_eq(get(site, "/api/fight?number=1&next=2").body, ":\n\n");
    ck_assert_contains(get(site, "/api/fight?number=1&run=1").body, "restarted");
    fclose(streams[0]);
    fclose(streams[1]);
    stop();
}
END_TEST

/* A second signal stops it at once, with the fight still open. */
START_TEST(it_stops_cleanly_with_streams_waiting_stalled_and_being_described)
{
    start();
    open_crowd(&game, 1, HORDE);
    FILE *streams[MOST_WATCHERS];
    next_snapshot(streams[0] = watch(site, 1));
    for (size_t i = 1; i < MOST_WATCHERS; i++)
        streams[i] = watch(site, 1);
    ck_assert_int_eq(fgetc(streams[1]), 'd');
    daemon_signal(&site.daemon, SIGINT);
    daemon_stop(&site.daemon, SIGTERM);
    for (size_t i = 0; i < MOST_WATCHERS; i++)
        fclose(streams[i]);
    peer_close(&game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, ten_thousand_encounters_are_searched_and_paged);
    tcase_add_test(tests, a_page_past_the_end_is_the_last_page);
    tcase_add_test(tests, a_search_ignores_the_spaces_around_it);
    tcase_add_test(tests, a_search_ignores_letter_case_and_unicode_form);
    tcase_add_test(tests, it_explains_each_enemy_as_the_sdk_does);
    tcase_add_test(tests, the_map_is_sent_first_and_then_only_when_it_changes);
    tcase_add_test(tests, a_stalled_watcher_holds_up_nobody_and_is_owed_no_backlog);
    tcase_add_test(tests, fights_and_rules_may_go_while_snapshots_are_being_described);
    tcase_add_test(tests, watchers_are_limited_and_one_that_leaves_a_paused_fight_makes_room);
    tcase_add_test(tests, beside_two_streams_a_window_gets_one_event_at_a_time);
    tcase_add_test(tests, it_stops_cleanly_with_streams_waiting_stalled_and_being_described);
}
