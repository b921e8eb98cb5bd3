/* Enemies that leash, and those that can reach nobody. */
#include "enemies/field.h"

#define BRAIN "brain: {sight_m: 20, patrol_m: 0, retreat_ratio: 0, rage_chance: 0, hurt_below: 0}"
#define RULES                                                                                  \
    "attacks: {spear: {reach_m: 9}, arrow: {reach_m: 6}}\n"                                    \
    "enemies:\n"                                                                               \
    "  grunt: {}\n"                                                                            \
    "  guard: {aggro_radius_m: 6}\n"                                                           \
    "  wolf: {" BRAIN "}\n"                                                                    \
    "  mole: {brain: {sight_m: 2, patrol_m: 0, retreat_ratio: 0, rage_chance: 0, hurt_below: " \
    "0}}\n"                                                                                    \
    "  sentry: {alert_m: 5}\n"                                                                 \
    "  spearman: {attacks: [spear, strike]}\n"                                                 \
    "  archer: {class: ranged, attacks: [arrow]}\n"

enum {
    MINDS = 3,
    LINKS = CLIENT_ROUNDS + 2, /* only the SDK has the memories to get through a cut */
    PATIENCE_MS = 8000,
};

static const char *const minds[MINDS] = {"grunt", "guard", "wolf"};

#define add_for_each_mind(tests, test) tcase_add_loop_test(tests, test, 0, MINDS *LINKS)
#define add_for_each_link(tests, test) tcase_add_loop_test(tests, test, 0, LINKS)

/* clang-format off */
static const char *const moat[] = {
    "..............~~~~..............",
    "..............~~~~..............",
    "..............~~~~..............",
    "..............~~~~..............",
    "..............~~~~..............",
    NULL,
};
static const char *const bridged[] = {
    "................................",
    "..............~~~~..............",
    "..............~~~~..............",
    "..............~~~~..............",
    "..............~~~~..............",
    NULL,
};
/* clang-format on */

static const struct setting on_a_ledge = {.rules = RULES, .hero_height = 3};
static const struct setting across_a_moat = {.rules = RULES, .map = moat, .hero = {12.5F, 2.5F}};

static struct field *open_with(struct setting setting, const char *stage, int link)
{
    setting.stage = stage;
    return field_open(for_client(setting, link % LINKS));
}

/* The grunt has a standing request, and the others decide for themselves. */
static struct enemy *bring(struct field *field, int round, float x, float y)
{
    const char *type = minds[round / LINKS];
    return (round < LINKS ? send_in : post)(field, type, x, y);
}

static bool has_left(struct field *field, const struct enemy *enemy)
{
    const rm_order *order = order_of(field, enemy);
    return order->role == RM_ROLE_RETURN && order->reason == RM_REASON_UNREACHABLE;
}

struct siege {
    int departures, comebacks;
    int64_t left_after_ms;
};

/* The hero shoots the first enemy once a second, while another is watched. */
static struct siege besiege(struct field *field, const struct enemy *watched, int seconds)
{
    struct siege siege = {0};
    for (int ms = 0; ms < seconds * 1000; ms += FRAME_MS) {
        bool had_left = has_left(field, watched);
        if (ms % 1000 == 0)
            shoot(field, &field->enemies[0], 0.01F);
        play(field, FRAME_MS / 1000.0);
        if (!had_left && has_left(field, watched) && siege.departures++ == 0)
            siege.left_after_ms = ms;
        siege.comebacks += had_left && !has_left(field, watched);
    }
    return siege;
}

static void expect_it_to_leave(struct field *field, const struct enemy *enemy, struct vec2 home)
{
    struct siege siege = besiege(field, enemy, 30);
    expect(field, siege.departures == 1 && siege.comebacks == 0);
    ck_assert_int_ge(siege.left_after_ms, PATIENCE_MS);
    ck_assert_int_le(siege.left_after_ms, PATIENCE_MS + 3500);
    expect(field, vec2_within(enemy->position, home, 1));
}

static bool fights(struct field *field, const struct enemy *enemy)
{
    clear_log(field);
    play(field, 10);
    return swings_of(field, enemy, NULL) > 0;
}

START_TEST(it_leaves_a_hero_on_a_ledge_and_comes_back_when_they_jump_down)
{
    struct field *field = open_with(on_a_ledge, "", _i);
    struct enemy *enemy = bring(field, _i, 14, 0);
    expect_it_to_leave(field, enemy, enemy->position);
    field->hero_height = 0;
    expect(field, fights(field, enemy));
    field_close(field);
}
END_TEST

/* It has never left its home, so its role is all that the game has to go by. */
START_TEST(it_leaves_a_hero_across_a_moat_and_comes_back_over_a_bridge)
{
    struct field *field = open_with(across_a_moat, "", _i);
    struct enemy *enemy = bring(field, _i, 19.5F, 2.5F);
    expect_it_to_leave(field, enemy, enemy->position);
    redraw(field, bridged);
    expect(field, fights(field, enemy));
    field_close(field);
}
END_TEST

START_TEST(with_the_setting_off_it_stands_and_is_shot)
{
    for (int i = 0; i < 2; i++) {
        struct field *field = open_with(i ? across_a_moat : on_a_ledge, "unreachable_s: 0", _i);
        struct enemy *enemy = bring(field, _i, 19.5F, 2.5F);
        expect(field, besiege(field, enemy, 30).departures == 0);
        expect(field, order_of(field, enemy)->target == HERO && field->swing_count == 0);
        field_close(field);
    }
}
END_TEST

static void pace_the_bank(struct field *field)
{
    walk_hero(field, (struct vec2){field->now_ms / 2500 % 2 ? 12.5F : 6.5F, 2.5F}, 3);
}

START_TEST(a_hero_who_paces_about_changes_nothing)
{
    for (int i = 0; i < 2; i++) {
        struct setting setting = i ? across_a_moat : on_a_ledge;
        setting.hero.x = 12.5F;
        setting.hero_moves = pace_the_bank;
        struct field *field = open_with(setting, "", _i);
        struct enemy *enemy = bring(field, _i, 19.5F, 2.5F);
        expect_it_to_leave(field, enemy, enemy->position);
        field_close(field);
    }
}
END_TEST

START_TEST(a_brain_leaves_a_shooter_whom_it_cannot_even_see)
{
    struct setting setting = across_a_moat;
    setting.hero_moves = pace_the_bank;
    struct field *field = open_with(setting, "", _i);
    struct enemy *mole = post(field, "mole", 19.5F, 2.5F);
    expect_it_to_leave(field, mole, mole->position);
    field_close(field);
}
END_TEST

START_TEST(it_works_with_every_other_setting_off)
{
    for (int i = 0; i < 2; i++) {
        struct setting setting = i ? across_a_moat : on_a_ledge;
        setting.policy = "steady";
        struct field *field = open_with(setting, "unreachable_s: 8", _i);
        struct enemy *enemy = bring(field, _i, i ? 19.5F : 14, 2.5F);
        expect_it_to_leave(field, enemy, enemy->position);
        field->hero_height = 0;
        if (i)
            redraw(field, bridged);
        expect(field, fights(field, enemy));
        field_close(field);
    }
}
END_TEST

START_TEST(once_the_shooting_stops_it_rests_at_home)
{
    struct field *field = open_with(across_a_moat, "", _i);
    struct enemy *enemy = bring(field, _i, 21.5F, 2.5F);
    besiege(field, enemy, 12);
    play(field, 6);
    for (int second = 0; second < 20; second++) {
        expect(field, order_of(field, enemy)->role == RM_ROLE_IDLE);
        play(field, 1);
    }
    field_close(field);
}
END_TEST

START_TEST(a_pack_leaves_together_and_stays_away)
{
    struct field *field = open_with(across_a_moat, "", _i);
    post(field, "sentry", 19.5F, 1.5F);
    struct enemy *bystander = post(field, "sentry", 19.5F, 3.5F);
    expect_it_to_leave(field, bystander, bystander->position);
    field_close(field);
}
END_TEST

START_TEST(a_whole_party_across_a_wide_moat_is_left)
{
    enum {
        SIDE = 200
    };
    static char cells[SIDE][SIDE + 1];
    static const char *rows[SIDE + 1];
    for (int y = 0; y < SIDE; y++) {
        rows[y] = memset(cells[y], '.', SIDE);
        memset(&cells[y][SIDE / 2], '~', 4);
    }
    const struct setting setting = {.rules = RULES, .map = rows, .hero = {98.5F, 100.5F}};
    struct field *field = open_with(setting, "", _i);
    struct enemy *grunt = send_in(field, "grunt", 106.5F, 100.5F);
    add_hero(field, 98.5F, 104.5F);
    struct companion *swimmer = add_hero(field, 98.5F, 96.5F);
    struct siege siege = besiege(field, grunt, 30);
    expect(field, siege.departures == 1 && siege.comebacks == 0);
    swimmer->position.x = 110.5F;
    expect(field, fights(field, grunt) && swings_at(field, swimmer->id) > 0);
    field_close(field);
}
END_TEST

START_TEST(it_goes_for_a_friend_whom_it_can_reach_instead)
{
    for (int i = 0; i < 2; i++) {
        struct field *field = open_with(i ? across_a_moat : on_a_ledge, "", _i);
        struct enemy *enemy = bring(field, _i, 19.5F, 2.5F);
        struct companion *friend = add_hero(field, 30.5F, 2.5F);
        expect(field, besiege(field, enemy, 20).departures == 0);
        expect(field, swings_at(field, friend->id) >= 5);
        field_close(field);
    }
}
END_TEST

START_TEST(one_whose_missile_lands_stays)
{
    for (int i = 0; i < 2; i++) {
        struct field *field = open_with(i ? across_a_moat : on_a_ledge, "", _i);
        struct enemy *spearman = send_in(field, "spearman", 25.5F, 2.5F);
        expect(field, besiege(field, spearman, 30).departures == 0);
        expect(field, swings_of(field, spearman, "spear") >= 10);
        field_close(field);
    }
}
END_TEST

START_TEST(an_archer_comes_back_when_the_hero_is_in_bowshot_of_its_bank)
{
    struct field *field = open_with(across_a_moat, "", _i);
    struct enemy *archer = send_in(field, "archer", 28.5F, 2.5F);
    field->hero.x = 4.5F;
    expect_it_to_leave(field, archer, archer->position);
    field->hero.x = 13.5F;
    expect(field, fights(field, archer));
    field_close(field);
}
END_TEST

START_TEST(those_who_only_wait_their_turn_stay)
{
    static const char *const passage[] = {"##############################",
                                          "..............................",
                                          "##############################", NULL};
    const struct setting setting = {
        .rules = RULES, .map = passage, .hero = {0.5F, 1.5F}, .solid = true};
    struct field *field = open_with(setting, "grid_capacity: 2", _i);
    for (int i = 0; i < 12; i++)
        send_in(field, "grunt", 3.5F + 2 * (float)i, 1.5F);
    for (int second = 0; second < 30; second++) {
        play(field, 1);
        for (int i = 0; i < field->enemy_count; i++)
            expect(field, !has_left(field, &field->enemies[i]));
    }
    field_close(field);
}
END_TEST

START_TEST(a_long_walk_to_a_hill_is_no_reason_to_leave)
{
    struct field *field = open_with(on_a_ledge, "leash_m: 0", _i);
    struct enemy *grunt = send_in(field, "grunt", 70, 0);
    expect(field, besiege(field, grunt, 18).departures == 0);
    field_close(field);
}
END_TEST

/* As a game's own pathfinder would, whenever the enemy is sent after someone. */
static void report_no_way(struct field *field)
{
    const struct enemy *enemy = &field->enemies[0];
    if (enemy->held && order_of(field, enemy)->reason != RM_REASON_UNREACHABLE)
        rm_target_unreachable(field->fight, enemy->id, 2000);
}

START_TEST(it_takes_the_games_word_until_the_hero_moves)
{
    const struct setting setting = {.rules = RULES, .hero_moves = report_no_way};
    struct field *field = open_with(setting, "", _i);
    struct enemy *enemy = bring(field, _i, 5, 0);
    enemy->held = true;
    expect_it_to_leave(field, enemy, enemy->position);
    enemy->held = false;
    field->hero.y = 3;
    expect(field, fights(field, enemy));
    field_close(field);
}
END_TEST

START_TEST(it_comes_back_when_one_long_report_runs_out)
{
    struct field *field = open_with((struct setting){.rules = RULES}, "", _i);
    struct enemy *enemy = bring(field, _i, 5, 0);
    enemy->held = true;
    play(field, 1);
    rm_target_unreachable(field->fight, enemy->id, 20000);
    struct siege siege = besiege(field, enemy, 19);
    expect(field, siege.departures == 1 && siege.comebacks == 0);
    enemy->held = false;
    expect(field, fights(field, enemy));
    field_close(field);
}
END_TEST

START_TEST(a_reload_that_turns_it_off_brings_it_back)
{
    struct field *field = open_with(on_a_ledge, "", _i);
    struct enemy *enemy = bring(field, _i, 14, 0);
    besiege(field, enemy, 12);
    expect(field, has_left(field, enemy));
    field->setting.stage = "unreachable_s: 0";
    reload(field, RULES);
    besiege(field, enemy, 2);
    expect(field, order_of(field, enemy)->target == HERO);
    field_close(field);
}
END_TEST

/* The hero draws it out past its leash, and then steps back inside. */
static struct enemy *lure(struct field *field, int round)
{
    struct enemy *enemy = bring(field, round, 0, 0);
    while (order_of(field, enemy)->role != RM_ROLE_RETURN) {
        walk_hero(field, (struct vec2){40, 0}, 2);
        play(field, FRAME_MS / 1000.0);
        expect(field, field->now_ms < 30000);
    }
    expect(field, enemy->position.x > 20);
    field->hero = (struct vec2){18, 2};
    return enemy;
}

static const struct setting in_the_open = {.rules = RULES, .hero = {3, 0}};

static float nearest_to_home_before_it_fights(struct field *field, struct enemy *enemy)
{
    shoot(field, enemy, 0.01F);
    while (order_of(field, enemy)->target == 0) {
        shoot(field, enemy, 0.01F);
        play(field, FRAME_MS / 1000.0);
        expect(field, field->now_ms < 30000);
    }
    return vec2_length(enemy->position);
}

START_TEST(a_leashed_enemy_goes_all_the_way_home_though_it_is_hit)
{
    struct field *field = open_with(in_the_open, "leash_m: 30", _i);
    struct enemy *enemy = lure(field, _i);
    expect(field, nearest_to_home_before_it_fights(field, enemy) < 1.3F);
    expect(field, fights(field, enemy));
    field_close(field);
}
END_TEST

START_TEST(without_home_first_it_turns_back_at_once)
{
    struct field *field = open_with(in_the_open, "leash_m: 30, home_first: false", _i);
    struct enemy *enemy = lure(field, _i);
    expect(field, nearest_to_home_before_it_fights(field, enemy) > 15);
    field_close(field);
}
END_TEST

START_TEST(one_that_cannot_get_home_fights_again)
{
    struct field *field = open_with(in_the_open, "leash_m: 30", _i);
    struct enemy *enemy = lure(field, _i);
    int64_t held_at = field->now_ms;
    enemy->held = true;
    expect(field, nearest_to_home_before_it_fights(field, enemy) > 15);
    expect(field, field->now_ms - held_at > 2000 && field->now_ms - held_at < 8000);
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    add_for_each_mind(tests, it_leaves_a_hero_on_a_ledge_and_comes_back_when_they_jump_down);
    add_for_each_mind(tests, it_leaves_a_hero_across_a_moat_and_comes_back_over_a_bridge);
    add_for_each_mind(tests, with_the_setting_off_it_stands_and_is_shot);
    add_for_each_mind(tests, a_hero_who_paces_about_changes_nothing);
    add_for_each_link(tests, a_brain_leaves_a_shooter_whom_it_cannot_even_see);
    add_for_each_mind(tests, it_works_with_every_other_setting_off);
    add_for_each_mind(tests, once_the_shooting_stops_it_rests_at_home);
    add_for_each_link(tests, a_pack_leaves_together_and_stays_away);
    add_for_each_link(tests, a_whole_party_across_a_wide_moat_is_left);
    add_for_each_mind(tests, it_goes_for_a_friend_whom_it_can_reach_instead);
    add_for_each_link(tests, one_whose_missile_lands_stays);
    add_for_each_link(tests, an_archer_comes_back_when_the_hero_is_in_bowshot_of_its_bank);
    add_for_each_link(tests, those_who_only_wait_their_turn_stay);
    add_for_each_link(tests, a_long_walk_to_a_hill_is_no_reason_to_leave);
    add_for_each_mind(tests, it_takes_the_games_word_until_the_hero_moves);
    add_for_each_mind(tests, it_comes_back_when_one_long_report_runs_out);
    add_for_each_mind(tests, a_reload_that_turns_it_off_brings_it_back);
    add_for_each_mind(tests, a_leashed_enemy_goes_all_the_way_home_though_it_is_hit);
    add_for_each_mind(tests, without_home_first_it_turns_back_at_once);
    add_for_each_mind(tests, one_that_cannot_get_home_fights_again);
}
