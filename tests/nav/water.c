/* Water, flyers, and attacking a target that there is no way to. */
#include "field.h"

static const char stream[] = "........................WWWW........\n"
                             "........................WWWW........\n"
                             "........................WWWW........\n"
                             "........................WWWW....n...\n"
                             "........................WWWW........\n"
                             "........................WWWW........\n"
                             "..f..................a..WWWW.H.....z\n"
                             "........................WWWW........\n"
                             "........................WWWW........\n"
                             "........................WWWW........\n"
                             "........................WWWW........\n"
                             "........................WWWW........\n"
                             "........................WWWW.s......\n";

static const char islet[] = "......WWWWWWWWWWW\n"
                            "......WWWWWWWWWWW\n"
                            "......WWWWWWWWWWW\n"
                            "a.....WWWWWHWWWWW\n"
                            "......WWWWWWWWWWW\n"
                            "......WWWWWWWWWWW\n"
                            "......WWWWWWWWWWW\n";

static bool waits_as_unreachable(const struct fighter *fighter)
{
    return fighter->order.reason == REASON_UNREACHABLE && fighter->order.directions.halt;
}

START_TEST(a_flyer_over_water_attacks)
{
    open_field((struct setting){islet, .lag_ms = LAG_MS, .policy = _i < 2 ? "lively" : "steady"});
    struct fighter *wyvern = send_in("wyvern", vec2_add(mark('H'), (struct vec2){3, 0}));
    play_for(10000);
    assert_on_field(wyvern->blows >= 6 && wyvern->first_blow_at <= 1500);
    ck_assert_int_eq(ground_under(wyvern->position), GROUND_WATER);
}
END_TEST

START_TEST(a_flyer_crosses_water_and_low_cover_but_no_wall)
{
    open_field((struct setting){"a.@....L..\n"
                                "..@....L..\n"
                                "..@....L.H\n"
                                "..W....L..\n",
                                .lag_ms = LAG_MS});
    struct fighter *bat = send_in("bat", mark('a'));
    struct fighter *rat = send_in("rat", mark('a'));
    play_for(6000);
    assert_on_field(bat->blows > 0 && waits_as_unreachable(rat));
}
END_TEST

START_TEST(an_archer_shoots_across_a_stream)
{
    open_field((struct setting){stream, .lag_ms = LAG_MS});
    struct fighter *archer = send_in("archer", mark('a'));
    play_for(10000);
    assert_on_field(archer->blows >= 4 && archer->first_blow_at <= 1000 && archer->walked_m < 1);
}
END_TEST

START_TEST(from_afar_it_comes_to_the_bank)
{
    static const char *const shooters[] = {"archer", "spearman", "mortar"};
    open_field((struct setting){stream, .lag_ms = LAG_MS});
    struct fighter *shooter = send_in(shooters[_i / 2], mark('f'));
    play_for(16000);
    assert_on_field(shooter->blows >= 4 && shooter->first_blow_at <= 6500 &&
                    shooter->walked_m < 23);
    ck_assert_int_lt(shooter->orders, 40);
}
END_TEST

START_TEST(a_target_with_no_room_for_slots_is_shot_at)
{
    open_field((struct setting){islet, .lag_ms = LAG_MS});
    struct fighter *archer = send_in("archer", mark('a'));
    play_for(10000);
    assert_on_field(archer->blows >= 4);
}
END_TEST

START_TEST(so_is_one_who_wades)
{
    open_field((struct setting){islet, .lag_ms = LAG_MS});
    set_ground(mark('H'), GROUND_WATER);
    struct fighter *archer = send_in("archer", mark('a'));
    play_for(10000);
    assert_on_field(archer->blows >= 4);
}
END_TEST

START_TEST(it_walks_round_to_the_only_window)
{
    open_field((struct setting){"...........@@@@@@@\n"
                                ".@@@@@@@@..@.....@\n"
                                ".@......@..L..H..@\n"
                                ".@..a...@@@@.....@\n"
                                "...........@@@@@@@\n",
                                .lag_ms = LAG_MS});
    struct fighter *archer = send_in("archer", mark('a'));
    play_for(12000);
    assert_on_field(archer->blows >= 2);
}
END_TEST

START_TEST(a_volley_spreads_along_the_bank)
{
    open_field((struct setting){stream, .lag_ms = LAG_MS});
    for (int i = 0; i < 6; i++)
        send_in("archer", mark('f'));
    play_for(20000);
    for (int id = 1; id <= 6; id++) {
        assert_on_field(fighters[id].blows > 0);
        for (int other = 1; other < id; other++)
            assert_on_field(!vec2_within(fighters[id].position, fighters[other].position, 0.75F));
    }
}
END_TEST

START_TEST(it_follows_its_target_and_gives_up_on_one_out_of_range)
{
    open_field((struct setting){stream, .lag_ms = LAG_MS});
    struct fighter *archer = send_in("archer", mark('a'));
    for (const char *stop = "nsznH"; *stop; stop++) {
        move_player(HERO, mark(*stop));
        play_for(3000);
        int blows = archer->blows;
        play_for(4000);
        assert_on_field(*stop == 'z' || *stop == 'n'
                            ? archer->order.reason == REASON_UNREACHABLE && archer->blows == blows
                            : archer->blows > blows);
    }
}
END_TEST

START_TEST(a_bridge_is_taken_and_its_loss_noticed)
{
    open_field((struct setting){stream, .lag_ms = LAG_MS});
    struct fighter *rat = send_in("rat", mark('a'));
    play_for(1000);
    assert_on_field(waits_as_unreachable(rat));
    for (int x = 24; x < 28; x++)
        set_ground((struct vec2){(float)x + 0.5F, 0.5F}, GROUND_FLOOR);
    play_for(7000);
    assert_on_field(rat->blows > 0);
    set_ground((struct vec2){25.5F, 0.5F}, GROUND_WATER);
    move_player(HERO, mark('a'));
    play_for(1000);
    assert_on_field(waits_as_unreachable(rat));
}
END_TEST

START_TEST(a_party_across_the_stream_is_shot_at)
{
    open_field((struct setting){"..............WWW...\n"
                                "..............WWW.H.\n"
                                "a.............WWW...\n"
                                "..............WWW.P.\n",
                                .lag_ms = LAG_MS});
    struct fighter *archer = send_in("archer", mark('a'));
    play_for(10000);
    assert_on_field(archer->blows >= 3);
}
END_TEST

START_TEST(two_players_out_of_reach_do_not_hide_a_third)
{
    open_field((struct setting){"....................WWW...\n"
                                "....................WWW.H.\n"
                                "Q.................a.WWW...\n"
                                "....................WWW.P.\n",
                                .lag_ms = LAG_MS});
    struct fighter *rat = send_in("rat", mark('a'));
    play_for(15000);
    assert_on_field(rat->order.target == THIRD_PLAYER && rat->blows >= 5);

    int orders = rat->orders;
    move_player(THIRD_PLAYER, (struct vec2){25.5F, 2.5F});
    play_for(20000);
    assert_on_field(rat->orders - orders < 60);
}
END_TEST

START_TEST(it_comes_near_enough_for_its_shorter_missile)
{
    open_field((struct setting){"..............WWW...\n"
                                "a.............WWWH..\n"
                                "..............WWW...\n",
                                .lag_ms = LAG_MS});
    struct fighter *hunter = send_in("hunter", mark('a'));
    play_for(8000);
    assert_on_field(vec2_within(hunter->position, mark('H'), 5.8F) &&
                    hunter->order.pace == PACE_STAND);
}
END_TEST

START_TEST(a_mortar_in_a_corridor_needs_no_slot)
{
    open_field((struct setting){"H.L..L..\n"
                                "...a....\n",
                                .lag_ms = LAG_MS});
    struct fighter *mortar = send_in("mortar", mark('a'));
    play_for(20000);
    assert_on_field(mortar->blows >= 8 && mortar->orders < 35);
}
END_TEST

START_TEST(a_wall_closes_in_on_a_mortar_but_not_past_its_minimum)
{
    open_field((struct setting){"@@@@@@@@@@@@@@\n"
                                "@............@\n"
                                "@..a.........@\n"
                                "@..H.........@\n"
                                "@............@\n"
                                "@@@@@@@@@@@@@@\n",
                                .lag_ms = LAG_MS});
    struct fighter *mortar = send_in("mortar", mark('a'));
    play_for(8000);
    assert_on_field(mortar->blows >= 2);
}
END_TEST

START_TEST(a_turret_makes_no_trip)
{
    open_field((struct setting){stream, .lag_ms = LAG_MS});
    struct fighter *far = send_in("turret", mark('f'));
    struct fighter *near = send_in("turret", mark('a'));
    play_for(5000);
    assert_on_field(far->order.reason == REASON_OUT_OF_REACH && near->blows > 0);
    ck_assert(far->walked_m == 0 && near->walked_m == 0);
}
END_TEST

START_TEST(a_turret_passes_over_a_nearer_player_whom_it_cannot_see)
{
    open_field((struct setting){"...@..........\n"
                                ".H.@.a......P.\n"
                                "...@..........\n",
                                .lag_ms = LAG_MS});
    struct fighter *turret = send_in("turret", mark('a'));
    play_for(10000);
    assert_on_field(turret->order.target == PARTNER && turret->blows >= 4);
}
END_TEST

/* To show that there is no bridge, a search must cover half a million cells. */
static void open_by_a_long_river(int lag_ms, bool has_partner)
{
    static uint8_t cells[1024][1024];
    for (int y = 0; y < 1024; y++)
        memset(&cells[y][510], GROUND_WATER, 4);
    open_field((struct setting){.grid = &(struct grid){1024, 1024, 1, {0, 0}, &cells[0][0]},
                                .lag_ms = lag_ms,
                                .has_partner = has_partner});
    move_player(HERO, (struct vec2){516, 500});
}

START_TEST(a_rat_turns_to_a_player_on_its_own_bank_while_the_river_is_searched)
{
    open_by_a_long_river(LAG_MS, true);
    move_player(PARTNER, (struct vec2){485, 500});
    struct fighter *rat = send_in("rat", (struct vec2){507, 500});
    play_for(12000);
    ck_assert(rat->order.target == PARTNER && rat->blows > 0);
}
END_TEST

START_TEST(an_archer_does_not_wait_for_a_long_river_to_be_searched)
{
    open_by_a_long_river(LAG_MS, false);
    struct fighter *archer = send_in("archer", (struct vec2){495, 500});
    play_for(6000);
    ck_assert_int_gt(archer->blows, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_flyer_over_water_attacks, 0, 4);
    tcase_add_loop_test(tests, a_flyer_crosses_water_and_low_cover_but_no_wall, 0, 2);
    tcase_add_loop_test(tests, an_archer_shoots_across_a_stream, 0, 2);
    tcase_add_loop_test(tests, from_afar_it_comes_to_the_bank, 0, 6);
    tcase_add_loop_test(tests, a_target_with_no_room_for_slots_is_shot_at, 0, 2);
    tcase_add_loop_test(tests, so_is_one_who_wades, 0, 2);
    tcase_add_loop_test(tests, it_walks_round_to_the_only_window, 0, 2);
    tcase_add_loop_test(tests, a_volley_spreads_along_the_bank, 0, 2);
    tcase_add_loop_test(tests, it_follows_its_target_and_gives_up_on_one_out_of_range, 0, 2);
    tcase_add_loop_test(tests, a_bridge_is_taken_and_its_loss_noticed, 0, 2);
    tcase_add_loop_test(tests, a_party_across_the_stream_is_shot_at, 0, 2);
    tcase_add_loop_test(tests, a_wall_closes_in_on_a_mortar_but_not_past_its_minimum, 0, 2);
    tcase_add_loop_test(tests, two_players_out_of_reach_do_not_hide_a_third, 0, 2);
    tcase_add_loop_test(tests, it_comes_near_enough_for_its_shorter_missile, 0, 2);
    tcase_add_loop_test(tests, a_mortar_in_a_corridor_needs_no_slot, 0, 2);
    tcase_add_loop_test(tests, a_turret_makes_no_trip, 0, 2);
    tcase_add_loop_test(tests, a_turret_passes_over_a_nearer_player_whom_it_cannot_see, 0, 2);
    tcase_add_loop_test(tests, a_rat_turns_to_a_player_on_its_own_bank_while_the_river_is_searched,
                        0, 2);
    tcase_add_loop_test(tests, an_archer_does_not_wait_for_a_long_river_to_be_searched, 0, 2);
}
