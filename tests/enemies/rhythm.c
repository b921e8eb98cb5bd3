/* What spaces attacks out: the stage's gap, an enemy's recovery, and weight that lingers. */
#include "enemies/field.h"

static const char *const policies[] = {"lively", "steady"};

/* Start to start, among the swings with this attack, or among all. */
static int64_t least_gap_ms(const struct field *field, const char *attack)
{
    int64_t least_ms = INT64_MAX;
    const struct swing *last = NULL;
    FOR_EACH_SWING (swing, field) {
        if (attack && strcmp(swing->attack.name, attack) != 0)
            continue;
        if (last && swing->at_ms - last->at_ms < least_ms)
            least_ms = swing->at_ms - last->at_ms;
        last = swing;
    }
    return least_ms;
}

START_TEST(a_slow_enemy_does_not_hold_up_a_quick_one)
{
    static const char *const clubs[] = {"[club]", "[club, smash]"};
    struct field *field =
        field_open((struct setting){.rules = format("attacks:\n"
                                                    "  bite: {duration_s: 0.5, cooldown_s: 1}\n"
                                                    "  club: {cooldown_s: 20}\n"
                                                    "  smash: {cooldown_s: 20, weight: 4}\n"
                                                    "enemies:\n"
                                                    "  rat: {attacks: [bite]}\n"
                                                    "  ogre: {attack_priority: 4, attacks: %s}",
                                                    VARIANT(_i, clubs)),
                                    .stage = "attack_gap_s: 0.5",
                                    .latency_ms = LATENCY(_i)});
    struct enemy *ogre = send_in(field, "ogre", -2.5F, 0);
    struct enemy *rat = send_in(field, "rat", 2.5F, 0);
    play(field, 60);
    expect(field, swings_of(field, rat, NULL) >= 40);
    expect(field, swings_of(field, ogre, "club") == 3);
    expect(field, least_gap_ms(field, NULL) >= 500);
    field_close(field);
}
END_TEST

START_TEST(a_gap_is_filled_and_shared_by_a_crowd)
{
    struct field *field = field_open(
        (struct setting){.rules = "attacks:\n"
                                  "  bite: {duration_s: 0.5, cooldown_s: 1}\n"
                                  "  club: {cooldown_s: 20}\n"
                                  "enemies: {rat: {attacks: [bite]}, ogre: {attacks: [club]}}",
                         .stage = "attack_gap_s: 0.5",
                         .latency_ms = LATENCY(_i)});
    for (int i = 0; i < 6; i++)
        send_in(field, i < 3 ? "ogre" : "rat", 4, (float)i - 3);
    play(field, 60);
    for (int i = 0; i < 6; i++)
        expect(field, swings_of(field, &field->enemies[i], NULL) >= (i < 3 ? 3 : 30));
    expect(field, least_gap_ms(field, NULL) >= 500);
    field_close(field);
}
END_TEST

START_TEST(an_enemy_rests_between_any_two_attacks)
{
    struct field *field = field_open(
        (struct setting){.rules = "attacks:\n"
                                  "  left: {duration_s: 0.5, cooldown_s: 0.5}\n"
                                  "  right: {duration_s: 0.5, cooldown_s: 0.5, weight: 1}\n"
                                  "enemies: {boxer: {recovery_s: 1.5, attacks: [left, right]}}",
                         .policy = VARIANT(_i, policies),
                         .latency_ms = LATENCY(_i)});
    send_in(field, "boxer", 2.5F, 0);
    play(field, 20);
    expect(field, least_gap_ms(field, NULL) == 2000);
    expect(field, field->swing_count == 10);
    field_close(field);
}
END_TEST

/* Two fires would weigh 12, so each waits until the last has burnt out. */
START_TEST(burning_ground_keeps_its_weight_counted)
{
    struct field *field = field_open(
        (struct setting){.rules = "attacks:\n"
                                  "  fire: {weight: 6, reach_m: 6, duration_s: 1, lingers_s: 4}\n"
                                  "enemies: {mage: {class: ranged, attacks: [shot, fire]}}",
                         .policy = VARIANT(_i, policies),
                         .latency_ms = LATENCY(_i)});
    send_in(field, "mage", 5, 0);
    send_in(field, "mage", -5, 0);
    play(field, 30);
    expect(field, least_gap_ms(field, "fire") >= 5000);
    expect(field, swings_of(field, NULL, "fire") >= 4);
    expect(field, swings_of(field, NULL, "shot") >= 15);
    field_close(field);
}
END_TEST

START_TEST(a_fire_outlasts_whoever_lit_it)
{
    struct field *field = field_open(
        (struct setting){.rules = "attacks:\n"
                                  "  fire: {weight: 6, reach_m: 6, duration_s: 1, lingers_s: 6}\n"
                                  "enemies: {mage: {class: ranged, attacks: [shot, fire]}}",
                         .policy = VARIANT(_i, policies),
                         .latency_ms = LATENCY(_i)});
    struct enemy *mage = send_in(field, "mage", 5, 0);
    play(field, 2);
    expect(field, swings_of(field, mage, "fire") == 1);
    shoot(field, mage, FULL_HEALTH);
    play(field, 1);
    expect(field, rm_capacity_of(field->fight, HERO)->attack_free == 4);

    struct enemy *avenger = send_in(field, "mage", -5, 0);
    play(field, 8);
    expect(field, swings_of(field, avenger, "fire") == 1 && least_gap_ms(field, "fire") >= 7000);
    field_close(field);
}
END_TEST

#define CASTERS                                                           \
    "attacks: {bolt: {weight: 1, reach_m: 6, duration_s: 1, power: 3}}\n" \
    "enemies:\n"                                                          \
    "  apprentice: {class: ranged, attacks: [shot, bolt]}\n"              \
    "  master: {extends: apprentice, attacks: [shot, {use: bolt, damage: 9}]}"

START_TEST(the_copies_of_an_attack_share_one_global_cooldown)
{
    struct field *field = field_open((struct setting){
        .rules = CASTERS, .policy = VARIANT(_i, policies), .latency_ms = LATENCY(_i)});
    struct enemy *apprentice = send_in(field, "apprentice", 5, 0);
    play(field, 1);
    shoot(field, apprentice, FULL_HEALTH);
    struct enemy *master = send_in(field, "master", -5, 0);
    play(field, 7);
    expect(field, swings_of(field, apprentice, "bolt") == 1);
    expect(field, swings_of(field, master, "bolt") == 1 && least_gap_ms(field, "bolt") >= 4000);
    FOR_EACH_SWING (swing, field)
        if (swing->attack.weight > 0)
            ck_assert_float_eq(swing->attack.damage, swing->enemy == master ? 9 : 1);
    field_close(field);
}
END_TEST

START_TEST(two_casters_both_get_to_use_a_shared_attack)
{
    struct field *field = field_open((struct setting){.rules = CASTERS, .latency_ms = LATENCY(_i)});
    struct enemy *apprentice = send_in(field, "apprentice", 5, 0);
    struct enemy *master = send_in(field, "master", -5, 0);
    play(field, 40);
    expect(field, least_gap_ms(field, "bolt") >= 4000);
    expect(field, swings_of(field, apprentice, "bolt") > 0 && swings_of(field, master, "bolt") > 0);
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    add_on_both_links(tests, a_slow_enemy_does_not_hold_up_a_quick_one, 2);
    add_on_both_links(tests, a_gap_is_filled_and_shared_by_a_crowd, 1);
    add_on_both_links(tests, an_enemy_rests_between_any_two_attacks, 2);
    add_on_both_links(tests, burning_ground_keeps_its_weight_counted, 2);
    add_on_both_links(tests, a_fire_outlasts_whoever_lit_it, 2);
    add_on_both_links(tests, the_copies_of_an_attack_share_one_global_cooldown, 2);
    add_on_both_links(tests, two_casters_both_get_to_use_a_shared_attack, 1);
}
