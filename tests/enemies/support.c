/* Heals, buffs and summons. */
#include "enemies/field.h"

#define RULES                                                           \
    "attacks:\n"                                                        \
    "  mend: {aims_at: ally, damage: 3, reach_m: 12}\n"                 \
    "  bless: {aims_at: ally, damage: 0, reach_m: 12, cooldown_s: 5}\n" \
    "  drink: {aims_at: self, damage: 4, below_health: 0.5}\n"          \
    "  summon: {aims_at: self, damage: 0, cooldown_s: 4}\n"             \
    "enemies:\n"                                                        \
    "  brute: {}\n"                                                     \
    "  priest: {class: ranged, attacks: [shot, mend]}\n"                \
    "  nurse: {class: ranged, attacks: [mend]}\n"                       \
    "  bard: {class: ranged, attacks: [shot, bless]}\n"                 \
    "  drunkard: {attacks: [strike, drink]}\n"                          \
    "  necromancer: {class: ranged, attacks: [shot, summon]}\n"

static struct field *open_with(const char *stage, int round)
{
    static const char *const policies[] = {"lively", "steady"};
    return field_open((struct setting){.rules = RULES,
                                       .policy = VARIANT(round, policies),
                                       .stage = stage,
                                       .latency_ms = LATENCY(round)});
}

START_TEST(a_priest_heals_the_most_hurt_first_and_shoots_when_all_are_well)
{
    struct field *field = open_with(NULL, _i);
    struct enemy *scratched = send_in(field, "brute", 2.5F, 0);
    struct enemy *maimed = send_in(field, "brute", 0, 2.5F);
    struct enemy *priest = send_in(field, "priest", 4, 4);
    play(field, 6);
    expect(field, swings_of(field, priest, "mend") == 0 && swings_of(field, priest, "shot") >= 3);

    shoot(field, scratched, 2);
    shoot(field, maimed, 6);
    while (swings_of(field, priest, "mend") == 0 && field->now_ms < 9000)
        play(field, 0.1);
    expect(field, maimed->health == 7 && scratched->health == 8);
    play(field, 10);
    expect(field, maimed->health == FULL_HEALTH && scratched->health == FULL_HEALTH);
    expect(field, swings_of(field, priest, "mend") == 3);
    field_close(field);
}
END_TEST

START_TEST(a_healer_needs_no_right_and_takes_none)
{
    struct field *field = open_with("grid_capacity: 1", _i);
    struct enemy *nurse = send_in(field, "nurse", 5, 0);
    struct enemy *brute = send_in(field, "brute", 2.5F, 0);
    shoot(field, brute, 9);
    for (int second = 0; second < 20; second++) {
        play(field, 1);
        expect(field, order_of(field, nurse)->role != RM_ROLE_ATTACK);
    }
    expect(field, swings_of(field, nurse, "mend") == 3 && swings_of(field, brute, NULL) == 10);
    field_close(field);
}
END_TEST

START_TEST(a_healer_from_afar_heals_once_it_has_joined_the_fight)
{
    struct field *field = open_with(NULL, _i);
    struct enemy *brute = send_in(field, "brute", 2.5F, 0);
    send_in(field, "nurse", -25, 0);
    shoot(field, brute, 6);
    play(field, 12);
    expect(field, brute->health == FULL_HEALTH);
    field_close(field);
}
END_TEST

START_TEST(a_buff_needs_an_ally_but_no_wound)
{
    struct field *field = open_with(NULL, _i);
    struct enemy *bard = send_in(field, "bard", 5, 0);
    play(field, 6);
    expect(field, swings_of(field, bard, "bless") == 0);

    struct enemy *brute = send_in(field, "brute", 2.5F, 0);
    play(field, 14);
    expect(field, swings_of(field, bard, "bless") == 3 && swings_of(field, bard, "shot") >= 7);
    FOR_EACH_SWING (swing, field)
        expect(field,
               swing->attack.target == (swing->attack.aims_at == RM_AIM_ALLY ? brute->id : HERO));
    field_close(field);
}
END_TEST

START_TEST(an_enemy_heals_itself_only_within_the_band)
{
    struct field *field = open_with(NULL, _i);
    struct enemy *drunkard = send_in(field, "drunkard", 2.5F, 0);
    shoot(field, drunkard, 4);
    play(field, 6);
    expect(field, swings_of(field, drunkard, "drink") == 0);

    shoot(field, drunkard, 5);
    play(field, 10);
    expect(field, swings_of(field, drunkard, "drink") == 2 && drunkard->health == 9);
    field_close(field);
}
END_TEST

START_TEST(a_necromancer_at_its_cap_shoots_until_it_may_summon_again)
{
    struct field *field = open_with(NULL, _i);
    struct enemy *necromancer = send_in(field, "necromancer", 5, 0);
    play(field, 8);
    expect(field, swings_of(field, necromancer, "summon") == 2);

    rm_enable_attack(field->fight, necromancer->id, "summon", false);
    clear_log(field);
    play(field, 10);
    expect(field, swings_of(field, necromancer, "summon") == 0 && field->swing_count == 5);

    rm_enable_attack(field->fight, necromancer->id, "summon", true);
    play(field, 3);
    expect(field, swings_of(field, necromancer, "summon") == 1);
    field_close(field);
}
END_TEST

void add_tests(TCase *tests)
{
    add_on_both_links(tests, a_priest_heals_the_most_hurt_first_and_shoots_when_all_are_well, 2);
    add_on_both_links(tests, a_healer_needs_no_right_and_takes_none, 2);
    add_on_both_links(tests, a_healer_from_afar_heals_once_it_has_joined_the_fight, 2);
    add_on_both_links(tests, a_buff_needs_an_ally_but_no_wound, 2);
    add_on_both_links(tests, an_enemy_heals_itself_only_within_the_band, 2);
    add_on_both_links(tests, a_necromancer_at_its_cap_shoots_until_it_may_summon_again, 2);
}
