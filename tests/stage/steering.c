/* A fight with a target: how DDA leans on it, and what a slow tempo does to the enemies. */
#include "engine/numbers.h"
#include "stage/scene.h"

#define SLOWEST 0.4F
#define CROWD 16

static float tempo_of(uint32_t id)
{
    return player(id)->player->order.tempo;
}

static int grid_of(uint32_t id)
{
    return player(id)->budget.capacity.grid;
}

static void set_health(uint32_t id, float health)
{
    stage_set_target_health(&stage, player(id), health);
}

static void hurt(uint32_t id, float damage)
{
    set_health(id, player(id)->body.health - damage);
}

static void send_in(uint32_t first, int count)
{
    for (int i = 0; i < count; i++)
        attacker(first + i, "grunt", 5 * cosf((float)i), 5 * sinf((float)i));
}

static void begin_fight(const char *settings, double target, int grunts)
{
    set_stage_with_dda(settings);
    stage.target = target;
    set_health(HERO, 100);
    send_in(FIRST, grunts);
    step();
}

/* One falls each second, and costs the hero this much. */
static void kill_grunts(uint32_t first, int count, float cost)
{
    for (int i = 0; i < count; i++) {
        stage_set_enemy_health(&stage, enemy(first + i), 0);
        hurt(HERO, cost);
        stand_for(1000);
    }
}

START_TEST(the_same_loss_brings_help_early_in_a_fight_and_none_late)
{
    begin_fight("", 0.5, CROWD);
    kill_grunts(FIRST, 3, 10);
    ck_assert_float_lt(tempo_of(HERO), 0.6F);
    ck_assert_int_lt(grid_of(HERO), 8);

    begin_fight("", 0.5, CROWD);
    kill_grunts(FIRST, 12, 2.5F);
    ck_assert_float_ge(tempo_of(HERO), 1);
    ck_assert_int_ge(grid_of(HERO), 10);
}
END_TEST

START_TEST(a_player_who_wins_unhurt_is_pressed_as_far_as_the_bounds)
{
    begin_fight("dda: {most_tempo: 2.5}", 0.5, 40);
    kill_grunts(FIRST, 8, 0);
    ck_assert_int_eq(grid_of(HERO), 20);
    ck_assert_float_eq(tempo_of(HERO), 2.5F);
}
END_TEST

START_TEST(help_comes_in_small_steps_and_stops_at_the_bounds)
{
    begin_fight("dda: {least_grid: 7, least_attack: 8, least_tempo: 0.62}", 0.2, CROWD);
    hurt(HERO, 50);
    int changes = 0;
    for (int frame = 0; frame < 200; frame++) {
        float before = tempo_of(HERO);
        step();
        ck_assert_float_le(before - tempo_of(HERO), 0.11F);
        changes += tempo_of(HERO) != before;
    }
    ck_assert_int_eq(changes, 5);
    ck_assert_float_eq(tempo_of(HERO), 0.62F);
    ck_assert_int_eq(grid_of(HERO), 7);
    ck_assert_int_eq(player(HERO)->budget.capacity.attack, 8);
}
END_TEST

START_TEST(an_enemy_that_is_removed_in_full_health_is_progress_too)
{
    begin_fight("", 0.5, 40);
    for (uint32_t id = FIRST; id < FIRST + 8; id++) {
        stage_remove_enemy(&stage, enemy(id));
        stand_for(1000);
    }
    ck_assert_int_eq(grid_of(HERO), 20);
}
END_TEST

START_TEST(reinforcements_and_healing_bring_help_to_one_who_was_on_target)
{
    begin_fight("", 0.5, 8);
    kill_grunts(FIRST, 6, 7);
    stand_for(5000);
    ck_assert_float_gt(tempo_of(HERO), 0.8F);
    if (_i == 0)
        send_in(FIRST + 8, 8);
    else
        stage_set_enemy_health(&stage, enemy(FIRST + 7), 20 * enemy(FIRST + 7)->body.health);
    stand_for(5000);
    ck_assert_float_eq(tempo_of(HERO), SLOWEST);
}
END_TEST

START_TEST(a_player_who_starts_hurt_is_not_steered_to_their_death)
{
    set_stage_with_dda("");
    stage.target = 0.8;
    set_health(HERO, 12);
    send_in(FIRST, CROWD);
    stand_for(5000);
    ck_assert_float_eq(tempo_of(HERO), SLOWEST);
}
END_TEST

START_TEST(a_player_whose_health_is_never_told_is_not_pressed)
{
    set_stage_with_dda("");
    stage.target = 0.5;
    send_in(FIRST, 40);
    for (uint32_t id = FIRST; id < FIRST + 8; id++) {
        stage_set_enemy_health(&stage, enemy(id), 0);
        stand_for(1000);
    }
    ck_assert_int_eq(grid_of(HERO), 10);
}
END_TEST

START_TEST(each_player_is_steered_alone_and_a_pinned_one_not_at_all)
{
    begin_fight("", 0.3, 40);
    for (uint32_t id = ALLY; id <= ALLY + 1; id++) {
        join(id, 1, 1);
        set_health(id, 100);
    }
    player(ALLY + 1)->player->pinned = true;
    hurt(ALLY + 1, 80);
    kill_grunts(FIRST, 8, 5);
    ck_assert_float_eq(tempo_of(HERO), SLOWEST);
    ck_assert_int_gt(grid_of(ALLY), 10);
    ck_assert_float_eq(tempo_of(ALLY + 1), 0);
    ck_assert_int_eq(grid_of(ALLY + 1), 10);
}
END_TEST

START_TEST(a_late_joiner_owes_only_the_rest_of_the_target)
{
    begin_fight("", 0.5, CROWD);
    kill_grunts(FIRST, 12, 3);
    join(ALLY, 1, 1);
    set_health(ALLY, 100);
    step();
    hurt(ALLY, 15);
    stand_for(5000);
    ck_assert_float_eq(tempo_of(ALLY), SLOWEST);
}
END_TEST

START_TEST(a_target_does_nothing_without_dda_or_in_turns)
{
    begin_fight(_i == 0 ? "dda: false" : "", 0.2, CROWD);
    stage.withholds_tickets = _i == 1;
    hurt(HERO, 50);
    stand_for(5000);
    ck_assert_float_eq(tempo_of(HERO), 0);
    ck_assert_int_eq(grid_of(HERO), 10);
}
END_TEST

START_TEST(idle_enemies_are_still_to_come_in_a_fight_but_not_in_a_level)
{
    begin_fight("", 0.5, 8);
    stage.continuous = _i;
    for (int i = 0; i < 80; i++)
        spawn(FIRST + 8 + i, "grunt", 100, (float)i);
    kill_grunts(FIRST, 6, 6);
    ck_assert_int_eq(tempo_of(HERO) >= 1, stage.continuous);
}
END_TEST

START_TEST(a_level_is_steered_afresh_once_a_skirmish_is_won_or_calm_has_lasted)
{
    bool is_won = _i;
    begin_fight("calm_s: 4", 0.2, 4);
    stage.continuous = true;
    kill_grunts(FIRST, 3, 10);
    ck_assert_float_eq(tempo_of(HERO), SLOWEST);
    if (is_won)
        stage_set_enemy_health(&stage, enemy(FIRST + 3), 0);
    else
        stage_request(&stage, enemy(FIRST + 3), REQUEST_WITHDRAW, NULL);
    stand_for(3000);
    ck_assert_float_eq(tempo_of(HERO), is_won ? 1 : SLOWEST);

    stand_for(1500);
    hurt(HERO, 20); /* a fall, between skirmishes */
    step();
    send_in(FIRST + 8, 4);
    step();
    kill_grunts(FIRST + 8, 3, 1);
    ck_assert_float_ge(tempo_of(HERO), 1);
}
END_TEST

/* The global cooldown that a knight is given against a player who is being pressed. */
static int global_cooldown_at(double most_tempo, int *duration_ms)
{
    begin_fight(format("dda: {most_tempo: %g}", most_tempo), 0.5, 8);
    kill_grunts(FIRST, 7, 0);
    attacker(FIRST + 8, "knight", 2, 0);
    step();
    const struct enemy *knight = enemy(FIRST + 8);
    *duration_ms = knight->type->attacks[knight->ticket.attack]->duration_ms;
    return knight->ticket.global_cooldown_ms;
}

START_TEST(a_quick_tempo_shortens_a_global_cooldown_down_to_the_skills_duration)
{
    int duration_ms;
    int usual_ms = global_cooldown_at(1, &duration_ms);
    ck_assert_int_gt(usual_ms, 1.25 * duration_ms);
    ck_assert_int_eq(global_cooldown_at(1.25, &duration_ms), (int)(usual_ms / 1.25));
    int shortest_ms = global_cooldown_at(10, &duration_ms);
    ck_assert_int_eq(shortest_ms, duration_ms);
}
END_TEST

struct minute {
    int swings, grants;
};

/* The capacities stay as they are, so that only the tempo differs. */
static struct minute play_a_minute(const char *settings, double tempo)
{
    begin_fight(
        format("%s, grid_capacity: 3, dda: {least_grid: 3, least_tempo: %g}", settings, tempo), 0.1,
        6);
    stage.settings = &stage.profile->settings;
    hurt(HERO, 50);
    stand_for(5000);
    struct minute minute = {0};
    for (int frame = 0; frame < 60000 / FRAME_MS; frame++) {
        play_for(FRAME_MS);
        FOR_EACH_ENEMY (each, &stage)
            minute.grants += holds_right(each) && each->right.granted_at == stage.now - FRAME_MS;
    }
    FOR_EACH_ENEMY (each, &stage)
        minute.swings += actors[each->id].swings;
    return minute;
}

static const char *const ways[] = {
    "policy: steady", "policy: lively", "policy: ibai, interrupts: nobody",
    "policy: bai",    "policy: kungfu", "policy: steady, attack_gap_s: 2",
};

START_TEST(a_slow_tempo_thins_the_attacks_and_does_not_churn_the_rights)
{
    const struct minute usual = play_a_minute(ways[_i], 1);
    const struct minute slow = play_a_minute(ways[_i], SLOWEST);
    ck_assert_double_eq_tol((double)slow.swings / usual.swings, SLOWEST, 0.15);
    ck_assert_int_le(slow.grants, usual.grants + 3);
    ck_assert_int_le(slow.grants, slow.swings + 3);
}
END_TEST

START_TEST(no_tempo_adds_over_four_seconds_to_a_wait)
{
    begin_fight("dda: {least_tempo: 0.1}", 0.1, 1);
    hurt(HERO, 50);
    play_for(10000);
    while (!is_swinging(enemy(FIRST)))
        play_for(FRAME_MS);
    ck_assert_int_eq(enemy(FIRST)->ticket.not_before - enemy(FIRST)->swing.started_at,
                     enemy(FIRST)->type->attacks[0]->cooldown_ms + 4000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_same_loss_brings_help_early_in_a_fight_and_none_late);
    tcase_add_test(tests, a_player_who_wins_unhurt_is_pressed_as_far_as_the_bounds);
    tcase_add_test(tests, help_comes_in_small_steps_and_stops_at_the_bounds);
    tcase_add_test(tests, an_enemy_that_is_removed_in_full_health_is_progress_too);
    tcase_add_loop_test(tests, reinforcements_and_healing_bring_help_to_one_who_was_on_target, 0,
                        2);
    tcase_add_test(tests, a_player_who_starts_hurt_is_not_steered_to_their_death);
    tcase_add_test(tests, a_player_whose_health_is_never_told_is_not_pressed);
    tcase_add_test(tests, each_player_is_steered_alone_and_a_pinned_one_not_at_all);
    tcase_add_test(tests, a_late_joiner_owes_only_the_rest_of_the_target);
    tcase_add_loop_test(tests, a_target_does_nothing_without_dda_or_in_turns, 0, 2);
    tcase_add_loop_test(tests, idle_enemies_are_still_to_come_in_a_fight_but_not_in_a_level, 0, 2);
    tcase_add_loop_test(tests, a_level_is_steered_afresh_once_a_skirmish_is_won_or_calm_has_lasted,
                        0, 2);
    tcase_add_test(tests, a_quick_tempo_shortens_a_global_cooldown_down_to_the_skills_duration);
    tcase_add_loop_test(tests, a_slow_tempo_thins_the_attacks_and_does_not_churn_the_rights, 0,
                        COUNT_OF(ways));
    tcase_add_test(tests, no_tempo_adds_over_four_seconds_to_a_wait);
}
