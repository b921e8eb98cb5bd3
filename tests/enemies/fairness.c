/* Nothing that one enemy is or does may keep the others, or itself, from attacking. */
#include "enemies/field.h"

#define PET 100

#define ENEMIES                                                       \
    "attacks:\n"                                                      \
    "  punch: {above_health: 0.5}\n"                                  \
    "  rage: {weight: 6, below_health: 0.5}\n"                        \
    "  slam: {weight: 4, cooldown_s: 3}\n"                            \
    "  pool: {weight: 4, reach_m: 8, lingers_s: 10}\n"                \
    "  cry: {aims_at: self, cooldown_s: 1, duration_s: 0.5}\n"        \
    "  lob: {reach_m: 60, min_reach_m: 3}\n"                          \
    "enemies:\n"                                                      \
    "  grunt: {}\n"                                                   \
    "  sloth: {recovery_s: 10}\n"                                     \
    "  berserker: {attacks: [punch, rage]}\n"                         \
    "  slammer: {attacks: [slam, strike]}\n"                          \
    "  burner: {attacks: [pool, strike]}\n"                           \
    "  ballista: {movement: static, class: ranged, attacks: [lob]}\n" \
    "  sentry: {alert_m: 5, aggro_radius_m: 1}\n"
#define CRIER(attacks) "  crier: {attacks: [" attacks "]}\n"

static struct field *open_under(const char *policy, const char *stage, int round)
{
    return field_open((struct setting){.rules = ENEMIES CRIER("cry, strike"),
                                       .policy = policy,
                                       .stage = stage,
                                       .latency_ms = LATENCY(round)});
}

static void add_pet(struct field *field, float x)
{
    const rm_ally pet = {.size = sizeof pet, .owner = HERO, .max_health = 1};
    ck_assert_int_eq(rm_add_ally(field->fight, PET, &pet), RM_OK);
    ck_assert_int_eq(rm_set_actor(field->fight, PET, (rm_vec3){x, 0, 0}, 1), RM_OK);
}

/* It is left holding a ticket that it does not use. */
static struct enemy *send_in_reluctant(struct field *field, const char *type)
{
    struct enemy *enemy = send_in(field, type, 2, 0);
    enemy->refrains = true;
    play(field, 0.6);
    expect(field, order_of(field, enemy)->may_attack);
    return enemy;
}

START_TEST(those_left_with_only_a_skill_take_turns_at_it)
{
    struct field *field = open_under("lively", "", _i);
    for (int i = 0; i < 3; i++)
        send_in(field, "berserker", 2.5F * (float)(i - 1), 2)->health = 4;
    play(field, 60);
    for (int i = 0; i < 3; i++)
        expect(field, swings_of(field, &field->enemies[i], "rage") >= 6);
    field_close(field);
}
END_TEST

START_TEST(a_long_decline_does_not_hold_up_the_others)
{
    static const char *const stages[] = {"grid_capacity: 1", "attack_gap_s: 0.5"};
    struct field *field = open_under("steady", VARIANT(_i, stages), _i);
    struct enemy *decliner = send_in_reluctant(field, "grunt");
    ck_assert_int_eq(rm_decline_attack(field->fight, decliner->id, 60000), RM_OK);
    struct enemy *other = send_in(field, "grunt", -2, 0);
    play(field, 30);
    expect(field, swings_of(field, other, NULL) >= 5);
    field_close(field);
}
END_TEST

START_TEST(a_war_cry_does_not_lengthen_a_turn)
{
    struct field *field = open_under("kungfu", "", _i);
    struct enemy *crier = send_in(field, "crier", 2, 0);
    struct enemy *other = send_in(field, "grunt", -2.5F, 0);
    play(field, 40);
    expect(field, swings_of(field, other, NULL) >= 4 && swings_of(field, crier, "strike") >= 4);
    field_close(field);
}
END_TEST

START_TEST(an_unused_support_attack_does_not_keep_the_right)
{
    struct field *field = open_under("lively", "grid_capacity: 1", _i);
    struct enemy *crier = send_in_reluctant(field, "crier");
    expect(field, order_of(field, crier)->attack->aims_at == RM_AIM_SELF);
    struct enemy *other = send_in(field, "grunt", -2, 0);
    play(field, 30);
    expect(field, swings_of(field, other, NULL) >= 5);
    field_close(field);
}
END_TEST

START_TEST(a_long_recovery_does_not_slow_the_others)
{
    struct field *field = open_under("steady", "attack_gap_s: 0.5", _i);
    send_in(field, "sloth", 2, 0);
    struct enemy *other = send_in(field, "grunt", -2, 0);
    play(field, 40);
    expect(field, swings_of(field, other, NULL) >= 17);
    field_close(field);
}
END_TEST

START_TEST(a_reported_attack_takes_back_a_skill_that_no_longer_fits)
{
    struct field *field = open_under("steady", "attack_capacity: 4", _i);
    struct enemy *slammer = send_in_reluctant(field, "slammer");
    struct enemy *burner = post(field, "burner", -4, 0);
    expect(field, order_of(field, slammer)->attack->weight == 4);
    ck_assert_int_eq(rm_report_attack(field->fight, burner->id, "pool", HERO), RM_OK);
    play(field, 0.6);
    slammer->refrains = false;
    play(field, 8);
    expect(field, swings_of(field, slammer, "slam") == 0 && swings_of(field, slammer, NULL) > 0);
    field_close(field);
}
END_TEST

START_TEST(a_pet_at_its_foot_does_not_silence_a_turret)
{
    struct field *field = open_under("lively", "", _i);
    struct enemy *ballista = send_in(field, "ballista", 12, 0);
    add_pet(field, 11);
    play(field, 10);
    expect(field, swings_of(field, ballista, NULL) >= 4);
    field_close(field);
}
END_TEST

START_TEST(a_turret_has_no_leash_within_its_reach)
{
    struct field *field = open_under("lively", "", _i);
    struct enemy *near = send_in(field, "ballista", 50, 0);
    struct enemy *far = send_in(field, "ballista", -70, 0);
    play(field, 10);
    expect(field, swings_of(field, near, NULL) >= 4);
    expect(field, order_of(field, far)->reason == RM_REASON_LEASHED);
    field_close(field);
}
END_TEST

START_TEST(a_pack_that_a_pet_has_roused_turns_on_its_owner)
{
    struct field *field = open_under("lively", "", _i);
    post(field, "sentry", 15, 0);
    struct enemy *called = post(field, "grunt", 18, 0);
    add_pet(field, 14);
    play(field, 0.6);
    expect(field, order_of(field, called)->target == PET);
    ck_assert_int_eq(rm_remove(field->fight, PET), RM_OK);
    clear_log(field);
    play(field, 10);
    expect(field, swings_of(field, called, NULL) > 0);
    field_close(field);
}
END_TEST

START_TEST(a_reload_may_take_away_the_support_attack_that_is_on_offer)
{
    struct field *field = open_under("steady", "attack_gap_s: 0.5", _i);
    struct enemy *crier = send_in_reluctant(field, "crier");
    expect(field, order_of(field, crier)->attack->aims_at == RM_AIM_SELF);
    send_in(field, "grunt", -7, 0)->held = true;
    play(field, 0.6);
    reload(field, ENEMIES CRIER("strike"));
    play(field, 0.6);
    crier->refrains = false;
    play(field, 5);
    expect(field, swings_of(field, crier, "strike") >= 2 && swings_of(field, crier, "cry") == 0);
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    add_on_both_links(tests, those_left_with_only_a_skill_take_turns_at_it, 1);
    add_on_both_links(tests, a_long_decline_does_not_hold_up_the_others, 2);
    add_on_both_links(tests, a_war_cry_does_not_lengthen_a_turn, 1);
    add_on_both_links(tests, an_unused_support_attack_does_not_keep_the_right, 1);
    add_on_both_links(tests, a_long_recovery_does_not_slow_the_others, 1);
    add_on_both_links(tests, a_reported_attack_takes_back_a_skill_that_no_longer_fits, 1);
    add_on_both_links(tests, a_pet_at_its_foot_does_not_silence_a_turret, 1);
    add_on_both_links(tests, a_turret_has_no_leash_within_its_reach, 1);
    add_on_both_links(tests, a_pack_that_a_pet_has_roused_turns_on_its_owner, 1);
    add_on_both_links(tests, a_reload_may_take_away_the_support_attack_that_is_on_offer, 1);
}
