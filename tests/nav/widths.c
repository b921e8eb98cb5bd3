/* Bodies of their real width, in a game where walls are solid. */
#include "engine/numbers.h"
#include "engine/random.h"
#include "field.h"
static const char gap_and_gate[] = "........@.........\n"
                                   "........@.........\n"
                                   "........@.........\n"
                                   "..a.....g.....H...\n"
                                   "........@.........\n"
                                   "........@.........\n"
                                   "........@.........\n"
                                   "........@.........\n"
                                   "........1.........\n"
                                   "........2.........\n"
                                   "........3.........\n"
                                   "........4.........\n"
                                   "........@.........\n";

static void set_all(const char *marks, enum ground ground)
{
    for (; *marks; marks++)
        set_ground(mark(*marks), ground);
}

START_TEST(an_ogre_takes_the_gate_and_a_rat_the_gap)
{
    open_field((struct setting){gap_and_gate, .lag_ms = LAG_MS});
    struct fighter *ogre = send_in(_i < 2 ? "ogre" : "blind_ogre", mark('a'));
    struct fighter *rat = send_in("rat", mark('a'));
    play_for(_i < 2 ? 7000 : 40000);
    assert_on_field(ogre->blows > 0 && rat->blows > 0);
    assert_on_field(rat->first_blow_at < 4000);
}
END_TEST

START_TEST(under_a_released_policy_it_is_sent_at_the_gap)
{
    open_field((struct setting){gap_and_gate, .policy = "steady"});
    struct fighter *ogre = send_in("ogre", mark('a'));
    play_for(10000);
    assert_on_field(ogre->blows == 0 && vec2_within(ogre->position, mark('g'), 1.5F));
}
END_TEST

START_TEST(a_gate_must_be_as_wide_as_the_body)
{
    open_field((struct setting){gap_and_gate, .lag_ms = LAG_MS});
    set_all("1234", GROUND_WALL);
    struct fighter *ogre = send_in("ogre", mark('a'));
    struct fighter *giant = send_in("giant", mark('a'));
    play_for(3000);
    assert_on_field(ogre->order.reason == REASON_UNREACHABLE);

    set_all("12", GROUND_FLOOR);
    play_for(8000);
    assert_on_field(ogre->blows > 0 && giant->order.reason == REASON_UNREACHABLE);

    set_all("3", GROUND_FLOOR);
    play_for(8000);
    assert_on_field(giant->blows > 0);
}
END_TEST

START_TEST(it_turns_to_a_player_whom_it_can_reach)
{
    open_field((struct setting){"...............@....\n"
                                "...............@....\n"
                                "P............a....H.\n"
                                "...............@....\n"
                                "...............@....\n",
                                .lag_ms = LAG_MS});
    struct fighter *ogre = send_in("ogre", mark('a'));
    play_for(12000);
    assert_on_field(ogre->order.target == PARTNER && ogre->blows >= 5);
}
END_TEST

START_TEST(it_reaches_into_a_niche_but_not_down_a_passage)
{
    open_field((struct setting){".......@@@@@\n"
                                ".a.....@@@@@\n"
                                ".......@@@@@\n"
                                ".......H...d\n"
                                ".......@@@@@\n"
                                ".......@@@@@\n",
                                .lag_ms = LAG_MS});
    struct fighter *ogre = send_in("ogre", mark('a'));
    play_for(5000);
    assert_on_field(ogre->blows > 0);
    move_player(HERO, mark('d'));
    play_for(2000);
    assert_on_field(ogre->order.reason == REASON_UNREACHABLE);
}
END_TEST

START_TEST(with_no_room_for_a_slot_it_attacks_from_where_it_can)
{
    open_field((struct setting){"@@@@@@@@@@@@\n"
                                "......@@@@@@\n"
                                ".a.........H\n"
                                "......@@@@@@\n",
                                .lag_ms = LAG_MS});
    struct fighter *catapult = send_in("catapult", mark('a'));
    play_for(30000);
    assert_on_field(catapult->blows >= 13);
}
END_TEST

START_TEST(a_mixed_crowd_follows_a_party_through_doors)
{
    static const char *const types[] = {"rat",  "ogre",   "bat",      "archer",
                                        "boar", "wyvern", "spearman", "giant"};
    open_field((struct setting){"..........@.........WW........\n"
                                "..........1.........WW........\n"
                                "..........2.........WW........\n"
                                "..........3.........WW....q...\n"
                                "...a......@....H....WW........\n"
                                "..........@.........WW........\n"
                                "..........g....P....WW....r...\n"
                                "..........@.........WW........\n"
                                "..........@.........4x........\n"
                                "..........@.........5y........\n"
                                "..........@.........6z........\n",
                                .lag_ms = LAG_MS});
    set_all("123", GROUND_WALL);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        send_in(types[i], mark('a'));
    play_for(25000);
    for (size_t id = 1; id <= COUNT_OF(types); id++)
        assert_on_field((fighters[id].blows > 0) == (fighters[id].type->radius_m < 0.5F));

    set_all("123", GROUND_FLOOR);
    set_all("456", GROUND_WATER);
    move_player(HERO, mark('q'));
    move_player(PARTNER, mark('r'));
    for (size_t id = 1; id <= COUNT_OF(types); id++)
        fighters[id].blows = 0;
    play_for(25000);
    for (size_t id = 1; id <= COUNT_OF(types); id++) {
        const struct enemy_type *type = fighters[id].type;
        bool can_hit = type->movement == MOBILITY_FLY || type->attacks[0]->reach_m > 2 ||
                       type->attack_count > 1;
        assert_on_field((fighters[id].blows > 0) == can_hit);
    }

    set_all("456", GROUND_FLOOR);
    play_for(30000);
    for (size_t id = 1; id <= COUNT_OF(types); id++)
        assert_on_field(fighters[id].blows > 0);
}
END_TEST

enum {
    SIDE = 28
};

static struct vec2 random_stand(struct random *random, const struct fighter *body, float cell_m)
{
    for (;;) {
        struct vec2 point = {(float)random_between(random, 0, SIDE * cell_m),
                             (float)random_between(random, 0, SIDE * cell_m)};
        if (overlap_at(body, point) == 0)
            return point;
    }
}

/* Each enemy either lands a blow or is told that it cannot, and none is sent into a wall. */
START_TEST(nobody_is_left_stuck_among_rocks_and_ponds)
{
    static const char *const types[] = {"rat",    "boar",     "ogre",     "giant",  "wyvern",
                                        "archer", "spearman", "catapult", "mortar", "bat"};
    static const float cells_m[] = {1, 0.5F, 1.5F};
    int attackers = 0;
    enum {
        FIGHTS = 70
    };
    for (int seed = _i * FIGHTS; seed < (_i + 1) * FIGHTS; seed++) {
        struct random random = {seed};
        uint8_t cells[SIDE][SIDE] = {0};
        for (int block = 0; block < 22; block++) {
            uint32_t x = random_below(&random, SIDE - 4);
            uint32_t y = random_below(&random, SIDE - 4);
            uint32_t width = 1 + random_below(&random, 5);
            for (uint32_t rows = 1 + random_below(&random, 5); rows-- > 0;)
                memset(&cells[y + rows][x], block % 3 ? GROUND_WALL : GROUND_WATER, width);
        }
        float cell_m = cells_m[seed % 3];
        open_field((struct setting){
            .grid = &(struct grid){SIDE, SIDE, cell_m, {0, 0}, &cells[0][0]}, .lag_ms = LAG_MS});
        static const struct enemy_type hero = {.radius_m = 0.4F};
        move_player(HERO, random_stand(&random, &(struct fighter){.type = &hero}, cell_m));
        struct fighter *enemy = send_in(types[seed % COUNT_OF(types)], (struct vec2){0, 0});
        enemy->position = random_stand(&random, enemy, cell_m);
        for (int seconds = 0; seconds < 40 && enemy->blows == 0; seconds++)
            play_for(1000);

        bool is_stuck = enemy->blows == 0 && enemy->order.reason != REASON_UNREACHABLE;
        if (is_stuck)
            draw_field();
        ck_assert_msg(!is_stuck, "seed %d", seed);
        if (enemy->order.ring != 0)
            ck_assert_float_le(
                overlap_at(enemy, vec2_add(player_position(HERO), enemy->order.position)), 0.01F);
        attackers += enemy->blows > 0;
    }
    ck_assert_int_gt(attackers, FIGHTS / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_ogre_takes_the_gate_and_a_rat_the_gap, 0, 4);
    tcase_add_test(tests, under_a_released_policy_it_is_sent_at_the_gap);
    tcase_add_loop_test(tests, a_gate_must_be_as_wide_as_the_body, 0, 2);
    tcase_add_loop_test(tests, it_turns_to_a_player_whom_it_can_reach, 0, 2);
    tcase_add_loop_test(tests, it_reaches_into_a_niche_but_not_down_a_passage, 0, 2);
    tcase_add_loop_test(tests, with_no_room_for_a_slot_it_attacks_from_where_it_can, 0, 2);
    tcase_add_loop_test(tests, a_mixed_crowd_follows_a_party_through_doors, 0, 2);
    tcase_add_loop_test(tests, nobody_is_left_stuck_among_rocks_and_ponds, 0, 6);
}
