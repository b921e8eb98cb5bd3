/* Which of its usable attacks an enemy takes next. */
#include "enemies/field.h"

static const char *const policies[] = {"lively", "steady"};

/* Each of the four is ready again as soon as it ends, so only the choice decides. */
static const char *four_attacks(const char *a, const char *b, const char *c, const char *d)
{
    return format("attacks:\n"
                  "  a: {duration_s: 1, cooldown_s: 1, %s}\n"
                  "  b: {duration_s: 1, cooldown_s: 1, %s}\n"
                  "  c: {duration_s: 1, cooldown_s: 1, %s}\n"
                  "  d: {duration_s: 1, cooldown_s: 1, %s}\n"
                  "enemies: {boss: {attacks: [a, b, c, d]}}",
                  a, b, c, d);
}

static bool has_share(const struct field *field, const char *attack, double share)
{
    return fabs(swings_of(field, NULL, attack) - share * field->swing_count) <= 1;
}

START_TEST(four_like_attacks_are_used_evenly)
{
    static const char *const weights[][4] = {
        {"", "", "", ""},
        {"", "weight: 1", "weight: 2", "weight: 3"},
    };
    const char *const *keys = VARIANT(_i, weights);
    struct field *field = field_open((struct setting){
        .rules = four_attacks(keys[0], keys[1], keys[2], keys[3]), .latency_ms = LATENCY(_i)});
    send_in(field, "boss", 2.5F, 0);
    play(field, 41);
    expect(field, field->swing_count >= 38);
    expect(field, has_share(field, "a", 0.25) && has_share(field, "b", 0.25) &&
                      has_share(field, "c", 0.25) && has_share(field, "d", 0.25));
    for (int i = 1; i < field->swing_count; i++)
        expect(field, strcmp(field->swings[i].attack.name, field->swings[i - 1].attack.name) != 0);
    field_close(field);
}
END_TEST

START_TEST(unequal_frequencies_give_their_shares)
{
    struct field *field = field_open((struct setting){
        .rules = four_attacks("frequency: 0.5", "", "frequency: 1.5", "frequency: 7"),
        .policy = VARIANT(_i, policies),
        .latency_ms = LATENCY(_i)});
    send_in(field, "boss", 2.5F, 0);
    play(field, 61);
    expect(field, field->swing_count >= 57);
    expect(field, has_share(field, "a", 0.05) && has_share(field, "b", 0.1) &&
                      has_share(field, "c", 0.15) && has_share(field, "d", 0.7));
    field_close(field);
}
END_TEST

/* With a cut every other swing, a boss that forgot its turns would use only its commonest. */
START_TEST(rare_attacks_get_their_turn_across_resumes)
{
    struct field *field = field_open((struct setting){
        .rules = four_attacks("frequency: 0.5", "", "frequency: 1.5", "frequency: 7"),
        .latency_ms = LATENCY(_i),
        .cut_every_ms = 2300});
    send_in(field, "boss", 2.5F, 0);
    play(field, 61);
    expect(field, swings_of(field, NULL, "a") >= 2 && swings_of(field, NULL, "b") >= 4);
    expect(field, swings_of(field, NULL, "d") > field->swing_count / 2);
    field_close(field);
}
END_TEST

START_TEST(shares_are_among_the_attacks_that_could_land)
{
    struct field *field = field_open(
        (struct setting){.rules = four_attacks("frequency: 50", "frequency: 3, reach_m: 6",
                                               "reach_m: 6", "reach_m: 9, min_reach_m: 7"),
                         .policy = VARIANT(_i, policies),
                         .latency_ms = LATENCY(_i)});
    send_in(field, "boss", 6, 0)->held = true;
    play(field, 25);
    expect(field, field->swing_count >= 22);
    expect(field, has_share(field, "b", 0.75) && has_share(field, "c", 0.25));
    field_close(field);
}
END_TEST

START_TEST(a_boss_changes_its_attacks_with_its_health)
{
    struct field *field = field_open((struct setting){
        .rules = four_attacks("", "above_health: 0.5", "below_health: 0.5, above_health: 0.2",
                              "below_health: 0.2"),
        .policy = VARIANT(_i, policies),
        .latency_ms = LATENCY(_i)});
    struct enemy *boss = send_in(field, "boss", 2.5F, 0);
    static const struct {
        float health;
        const char *attack;
    } phases[] = {{10, "b"}, {5, "c"}, {1, "d"}, {6, "b"}};
    for (int i = 0; i < 4; i++) {
        boss->health = phases[i].health;
        play(field, 0.5); /* for the news to go there and back */
        clear_log(field);
        play(field, 8);
        expect(field, field->swing_count >= 7);
        expect(field, has_share(field, "a", 0.5) && has_share(field, phases[i].attack, 0.5));
        expect(field, swings_of(field, boss, "a") + swings_of(field, boss, phases[i].attack) ==
                          field->swing_count);
    }
    field_close(field);
}
END_TEST

#define RECRUITS                                 \
    "attacks:\n"                                 \
    "  jab: {damage: 2}\n"                       \
    "  frenzy: {damage: 3, below_health: 0.5}\n" \
    "enemies:\n"                                 \
    "  soldier: {level: 3, per_level: {health: 2, damage: 1.5}, attacks: [jab, frenzy]}\n"

/* The game gives each 10 health, which is a quarter of a veteran's. */
START_TEST(a_level_scales_damage_and_the_health_that_phases_go_by)
{
    struct field *field = field_open((struct setting){
        .rules = RECRUITS, .policy = VARIANT(_i, policies), .latency_ms = LATENCY(_i)});
    struct enemy *recruit = send_at_level(field, "soldier", 3, 0, 2);
    struct enemy *soldier = send_in(field, "soldier", -3, 0);
    struct enemy *veteran = send_at_level(field, "soldier", 0, 3, 5);
    play(field, 8);
    ck_assert_float_eq_tol(nth_swing(field, recruit, 0)->attack.damage, 2 / 1.5, 1e-4);
    ck_assert_float_eq(nth_swing(field, soldier, 0)->attack.damage, 2);
    FOR_EACH_SWING (swing, field)
        if (swing->enemy == veteran)
            ck_assert_float_eq(swing->attack.damage, *swing->attack.name == 'j' ? 4.5 : 6.75);
    expect(field, swings_of(field, veteran, "frenzy") >= 3);
    expect(field, swings_of(field, NULL, "frenzy") == swings_of(field, veteran, "frenzy"));
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    add_on_both_links(tests, four_like_attacks_are_used_evenly, 2);
    add_on_both_links(tests, unequal_frequencies_give_their_shares, 2);
    add_on_both_links(tests, rare_attacks_get_their_turn_across_resumes, 1);
    add_on_both_links(tests, shares_are_among_the_attacks_that_could_land, 2);
    add_on_both_links(tests, a_boss_changes_its_attacks_with_its_health, 2);
    add_on_both_links(tests, a_level_scales_damage_and_the_health_that_phases_go_by, 2);
}
