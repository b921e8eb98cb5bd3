/* What walls do to rights, slots and paths, for enemies with a brain and without. */
#include "brain/level.h"

static const char *const melee_types[] = {"grunt", "orc"};

static void send_in(uint32_t id, const char *type, struct vec2 position)
{
    spawn(id, type, position);
    if (!enemy(id)->type->brain.enabled)
        request(id, REQUEST_ATTACK);
}

static const char gallery[] = "...........\n"
                              "1.w..H....2\n"
                              "...........\n";

START_TEST(a_holder_behind_a_wall_gives_way_within_a_second)
{
    const char *type = _i ? "sniper" : "archer";
    open_level((struct level){.drawing = gallery, .settings = "grid_capacity: 1"});
    send_in(FIRST, type, mark('1'));
    stand_for(THOUGHT_MS);
    send_in(SECOND, type, mark('2'));
    stand_for(THOUGHT_MS);
    assert_order(FIRST, ATTACK, GRANTED);
    assert_order(SECOND, WAIT, GRID_FULL);

    set_ground(mark('w'), GROUND_WALL);
    stand_for(1000);
    assert_order(FIRST, PURSUE, NO_SIGHT);
    assert_order(SECOND, ATTACK, GRANTED);
}
END_TEST

static void assert_places_in_the_open(void)
{
    FOR_EACH_ENEMY (each, &fight->stage) {
        if (each->sent.order.slot == NO_SLOT)
            continue;
        ck_assert(grid_fits(map_of_level(), place(each->id), each->stats.radius_m));
        ck_assert(can_walk(map_of_level(), position(HERO), place(each->id), 0));
        for (const struct enemy *other = fight->stage.enemies; other < each; other++)
            if (other->sent.order.slot != NO_SLOT)
                ck_assert_float_ge(vec2_distance(place(each->id), place(other->id)), 0.999F);
    }
}

static void assert_the_surplus_queues(void)
{
    int holders = 0;
    FOR_EACH_ENEMY (each, &fight->stage) {
        assert_near(each->body.position, place(each->id), 1);
        if (each->sent.order.role == ROLE_ATTACK) {
            holders++;
        } else {
            ck_assert_int_eq(each->sent.order.role, ROLE_WAIT);
            ck_assert_int_gt(each->sent.order.in_line, 0);
        }
    }
    ck_assert_int_gt(holders, 0);
    ck_assert_int_lt(holders, fight->stage.enemy_count);
}

static const char hall_and_corridor[] = "..........................................\n"
                                        ".##############...........................\n"
                                        ".#H...........#...........................\n"
                                        ".#............#...........................\n"
                                        ".#............###########################.\n"
                                        ".#......................................#.\n"
                                        ".#......e..................c............#.\n"
                                        ".#......................................#.\n"
                                        ".#............###########################.\n"
                                        ".#............#...........................\n"
                                        ".##############...........................\n";

START_TEST(in_a_corner_and_a_corridor_no_place_is_in_or_behind_a_wall)
{
    open_level((struct level){.drawing = hall_and_corridor,
                              .brain = "sight_m: 30",
                              .settings = "turn_s: 0, unused_s: 0"});
    for (uint32_t id = FIRST; id <= 8; id++)
        send_in(id, melee_types[_i], mark('e'));
    for (const char *stop = "Hc"; *stop; stop++) {
        move(HERO, mark(*stop));
        for (int frame = 0; frame < 300; frame++) {
            play_for(FRAME_MS);
            assert_places_in_the_open();
        }
        assert_the_surplus_queues();
    }
}
END_TEST

static const char vault[] = "..........\n"
                            "....#####.\n"
                            ".e..d.H.#.\n"
                            "....#####.\n"
                            "..........\n";

static void assert_no_path(uint32_t id)
{
    assert_order(id, WAIT, UNREACHABLE);
    ck_assert(enemy(id)->agent->path->halts);
    ck_assert_int_eq(enemy(id)->agent->path->route.count, 0);
}

START_TEST(from_outside_a_sealed_room_or_off_the_map_there_is_no_path)
{
    open_level((struct level){.drawing = vault, .turn_based = _i});
    set_ground(mark('d'), GROUND_WALL);
    const struct vec2 starts[] = {mark('e'), {-3, 2.5F}, {6.5F, 25}};
    for (uint32_t id = FIRST; id <= THIRD; id++)
        send_in(id, "grunt", starts[id - FIRST]);
    play_for(THOUGHT_MS);
    for (int frame = 0; frame < 200; frame++) {
        play_for(FRAME_MS);
        for (uint32_t id = FIRST; id <= THIRD; id++) {
            assert_no_path(id);
            assert_near(position(id), starts[id - FIRST], 0);
        }
    }
    if (fight->turn_based) {
        ck_assert_int_eq(turn_of(FIRST).blow_count, 0);
        ck_assert_int_eq(turn_of(SECOND).points_left, 8);
        ck_assert_int_eq(cover_from_hero(position(FIRST)), COVER_FULL);
    }
}
END_TEST

START_TEST(opening_the_room_lets_in_only_those_on_the_map)
{
    open_level((struct level){.drawing = vault});
    set_ground(mark('d'), GROUND_WALL);
    send_in(FIRST, "grunt", mark('e'));
    send_in(SECOND, "grunt", (struct vec2){-3, 2.5F});
    play_for(1000);
    set_ground(mark('d'), GROUND_FLOOR);
    play_for(3000);
    assert_order(FIRST, ATTACK, GRANTED);
    assert_no_path(SECOND);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_holder_behind_a_wall_gives_way_within_a_second, 0, 2);
    tcase_add_loop_test(tests, in_a_corner_and_a_corridor_no_place_is_in_or_behind_a_wall, 0, 2);
    tcase_add_loop_test(tests, from_outside_a_sealed_room_or_off_the_map_there_is_no_path, 0, 2);
    tcase_add_test(tests, opening_the_room_lets_in_only_those_on_the_map);
}
