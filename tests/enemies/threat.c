/* Whom an enemy goes for, when threat is a table. */
#include "enemies/field.h"
#include "enemies/released.h"

#define RULES                                           \
    "attacks: {club: {duration_s: 1, cooldown_s: 1}}\n" \
    "enemies:\n"                                        \
    "  ogre: {attacks: [club], aggro_radius_m: 12}\n"   \
    "  troll: {attacks: [club], brain: {patrol_m: 0, retreat_ratio: 0, hurt_below: 0}}\n"

enum {
    MINDS = 2,
    PARTY = 15, /* beside the hero */
};

static const char *const minds[MINDS] = {"ogre", "troll"};

/* An enemy that has been fighting the hero for a while, with a friend 2 m behind it. */
struct duel {
    struct field *field;
    struct enemy *enemy;
    struct companion *friend;
};

static struct duel open_duel(struct setting setting, const char *type)
{
    setting.rules = RULES;
    struct duel duel = {.field = field_open(setting)};
    duel.enemy = post(duel.field, type, setting.hero.x + 1.8F, setting.hero.y);
    duel.friend = add_hero(duel.field, setting.hero.x + 4.8F, setting.hero.y);
    play(duel.field, 4);
    expect(duel.field, swings_at(duel.field, HERO) > 0);
    return duel;
}

/* Its rounds are those of `add_with_cuts`, for each mind. */
static struct duel duel_for(int round, const char *stage)
{
    return open_duel(for_client((struct setting){.stage = stage}, round / MINDS),
                     minds[round % MINDS]);
}

/* A released client has no memories, and no rm_adjust_threat. */
static struct duel sdk_duel_for(int round, struct setting setting)
{
    int link = round / MINDS;
    return open_duel(for_client(setting, link % 2 + link / 2 * CLIENT_ROUNDS),
                     minds[round % MINDS]);
}

#define add_for_each_mind(tests, test) tcase_add_loop_test(tests, test, 0, MINDS *CLIENT_ROUNDS)

/* Once it has had time to turn, it swings at this target and no other. */
static bool fights(struct field *field, rm_id target)
{
    play(field, 3);
    clear_log(field);
    play(field, 4);
    return field->swing_count >= 2 && swings_at(field, target) == field->swing_count;
}

START_TEST(it_turns_on_the_one_who_hurts_it)
{
    struct duel duel = duel_for(_i, "");
    shoot_as(duel.field, duel.friend->id, duel.enemy, 8);
    expect(duel.field, fights(duel.field, duel.friend->id));
    field_close(duel.field);
}
END_TEST

START_TEST(with_no_table_it_never_turns)
{
    struct duel duel = duel_for(_i, "threat_table: false");
    shoot_as(duel.field, duel.friend->id, duel.enemy, 8);
    expect(duel.field, fights(duel.field, HERO));
    field_close(duel.field);
}
END_TEST

START_TEST(it_turns_only_between_swings)
{
    for (int frames = 0; frames < 24; frames += 3) {
        struct duel duel = duel_for(_i, "");
        struct field *field = duel.field;
        play(field, frames * FRAME_MS / 1000.0);
        shoot_as(field, duel.friend->id, duel.enemy, 8);
        for (int frame = 0; frame < 60; frame++) {
            play(field, FRAME_MS / 1000.0);
            const struct swing *last = &field->swings[field->swing_count - 1];
            if (field->now_ms < duel.enemy->swing_ends_at)
                expect(field, order_of(field, duel.enemy)->target == last->attack.target);
        }
        expect(field, order_of(field, duel.enemy)->target == duel.friend->id);
        field_close(field);
    }
}
END_TEST

static void both_strike(struct duel duel, float heros, float friends)
{
    shoot(duel.field, duel.enemy, heros);
    shoot_as(duel.field, duel.friend->id, duel.enemy, friends);
}

START_TEST(the_margin_is_a_tenth_in_melee_and_three_at_range)
{
    static const struct {
        float x, damage;
        bool turns;
    } tries[] = {{4.8F, 1.08F, false}, {4.8F, 1.12F, true}, {10, 1.28F, false}, {10, 1.32F, true}};
    for (int i = 0; i < 4; i++) {
        struct duel duel = sdk_duel_for(_i, (struct setting){0});
        duel.friend->position.x = tries[i].x;
        both_strike(duel, 1, tries[i].damage);
        expect(duel.field, fights(duel.field, tries[i].turns ? duel.friend->id : HERO));
        field_close(duel.field);
    }
}
END_TEST

START_TEST(threat_fades)
{
    struct duel duel = sdk_duel_for(_i, (struct setting){0});
    both_strike(duel, 4, 0.1F);
    shoot_as(duel.field, duel.friend->id, duel.enemy, 1.5F);
    expect(duel.field, fights(duel.field, HERO));
    play(duel.field, 40);
    shoot_as(duel.field, duel.friend->id, duel.enemy, 1);
    expect(duel.field, fights(duel.field, duel.friend->id));
    field_close(duel.field);
}
END_TEST

START_TEST(a_healer_draws_it_and_loses_it_by_vanishing)
{
    struct duel duel = sdk_duel_for(_i, (struct setting){0});
    shoot(duel.field, duel.enemy, 1);
    rm_adjust_threat(duel.field->fight, 0, duel.friend->id, 1, 3);
    expect(duel.field, fights(duel.field, duel.friend->id));
    rm_adjust_threat(duel.field->fight, 0, duel.friend->id, 0, 0);
    expect(duel.field, fights(duel.field, HERO));
    field_close(duel.field);
}
END_TEST

START_TEST(a_taunt_comes_first_while_it_lasts)
{
    struct duel duel = duel_for(_i, "");
    shoot_as(duel.field, duel.friend->id, duel.enemy, 5);
    rm_taunt(duel.field->fight, duel.enemy->id, HERO, 7000);
    expect(duel.field, fights(duel.field, HERO));
    expect(duel.field, fights(duel.field, duel.friend->id));
    field_close(duel.field);
}
END_TEST

START_TEST(the_games_own_choice_comes_first)
{
    struct duel duel = duel_for(_i, "");
    rm_request_attack(duel.field->fight, duel.enemy->id);
    rm_set_target(duel.field->fight, duel.enemy->id, HERO);
    shoot_as(duel.field, duel.friend->id, duel.enemy, 5);
    expect(duel.field, fights(duel.field, HERO));
    field_close(duel.field);
}
END_TEST

START_TEST(the_fallen_rise_with_no_threat)
{
    struct duel duel = duel_for(_i, "");
    both_strike(duel, 1, 5);
    expect(duel.field, fights(duel.field, duel.friend->id));
    duel.friend->health = 0;
    play(duel.field, 1);
    duel.friend->health = FULL_HEALTH;
    expect(duel.field, fights(duel.field, HERO));
    field_close(duel.field);
}
END_TEST

START_TEST(a_pet_holds_it_and_a_new_pet_inherits_nothing)
{
    struct duel duel = sdk_duel_for(_i, (struct setting){0});
    struct companion *pet = add_ally(duel.field, 2, 3);
    shoot(duel.field, duel.enemy, 1);
    shoot_as(duel.field, pet->id, duel.enemy, 5);
    expect(duel.field, fights(duel.field, pet->id));
    pet->removed = rm_remove(duel.field->fight, pet->id) == RM_OK;
    add_ally(duel.field, 2, 3);
    expect(duel.field, fights(duel.field, HERO));
    field_close(duel.field);
}
END_TEST

/* Returns how often the enemy changed its target. The friend deals five times as much. */
static int trade_blows(struct duel duel, int seconds)
{
    int turns = 0;
    rm_id target = order_of(duel.field, duel.enemy)->target;
    for (int frame = 0; frame < seconds * 1000 / FRAME_MS; frame++) {
        if (frame % 20 == 0)
            both_strike(duel, 0.02F, 0.1F);
        play(duel.field, FRAME_MS / 1000.0);
        turns += order_of(duel.field, duel.enemy)->target != target;
        target = order_of(duel.field, duel.enemy)->target;
    }
    return turns;
}

START_TEST(it_passes_over_a_sniper_on_a_ledge)
{
    struct duel duel = sdk_duel_for(_i, (struct setting){0});
    duel.friend->height = 3;
    expect(duel.field, trade_blows(duel, 20) == 0);
    duel.friend->height = 0;
    expect(duel.field, fights(duel.field, duel.friend->id));
    field_close(duel.field);
}
END_TEST

START_TEST(a_jump_does_not_lose_it)
{
    struct duel duel = duel_for(_i, "");
    both_strike(duel, 1, 1.05F);
    play(duel.field, 1);
    duel.field->hero_height = 2.5F;
    play(duel.field, 0.6);
    duel.field->hero_height = 0;
    expect(duel.field, fights(duel.field, HERO));
    field_close(duel.field);
}
END_TEST

START_TEST(it_passes_over_a_sniper_across_a_moat_until_there_is_a_bridge)
{
    static const char *const moat[] = {".......~~~....", ".......~~~....", ".......~~~....", NULL};
    struct duel duel = sdk_duel_for(_i, (struct setting){.map = moat, .hero = {1.5F, 1.5F}});
    duel.friend->position.x = 11.5F;
    trade_blows(duel, 4);
    clear_log(duel.field);
    expect(duel.field, trade_blows(duel, 20) == 0 && swings_at(duel.field, HERO) >= 10);
    static const char *const bridged[] = {".......~~~....", "..............", ".......~~~....",
                                          NULL};
    redraw(duel.field, bridged);
    play(duel.field, 3);
    expect(duel.field, fights(duel.field, duel.friend->id));
    field_close(duel.field);
}
END_TEST

START_TEST(it_lets_go_of_one_who_has_run_beyond_the_leash)
{
    struct duel duel = sdk_duel_for(_i, (struct setting){.stage = "leash_m: 10"});
    both_strike(duel, 0.1F, 5);
    duel.enemy->held = true;
    duel.friend->position.x = 13;
    for (int second = 0; second < 7; second++) {
        shoot(duel.field, duel.enemy, 0.01F);
        play(duel.field, 1);
    }
    duel.enemy->held = false;
    expect(duel.field, order_of(duel.field, duel.enemy)->target == HERO);
    field_close(duel.field);
}
END_TEST

/* All sixteen strike in turn, each once in 0.8 s. Returns how often it changed its target. */
static int whittle(struct duel duel, rm_id keenest, int seconds)
{
    int turns = 0;
    for (int frame = 0; frame < seconds * 1000 / FRAME_MS; frame++) {
        int turn = (int)(duel.field->now_ms / FRAME_MS % (PARTY + 1));
        rm_id striker = turn == PARTY ? HERO : duel.field->companions[turn].id;
        rm_id target = order_of(duel.field, duel.enemy)->target;
        shoot_as(duel.field, striker, duel.enemy, striker == keenest ? 0.003F : 0.002F);
        play(duel.field, FRAME_MS / 1000.0);
        turns += order_of(duel.field, duel.enemy)->target != target;
    }
    return turns;
}

START_TEST(among_sixteen_it_keeps_to_one_until_another_tries_harder)
{
    struct duel duel = sdk_duel_for(_i, (struct setting){0});
    for (int i = 1; i < PARTY; i++) {
        struct vec2 spot = vec2_scale(vec2_heading(TURN_RADIANS * i / PARTY), 3);
        add_hero(duel.field, 1.8F + spot.x, spot.y);
    }
    whittle(duel, 0, 10); /* until one blow is less than the margin */
    clear_log(duel.field);
    expect(duel.field, whittle(duel, 0, 20) == 0 && duel.field->swing_count >= 15);
    const struct companion *keenest = &duel.field->companions[PARTY / 2];
    if (order_of(duel.field, duel.enemy)->target == keenest->id)
        keenest++;
    if (!duel.field->setting.cut_every_ms) { /* which only the leading few entries survive */
        expect(duel.field, whittle(duel, keenest->id, 40) == 1);
        expect(duel.field, order_of(duel.field, duel.enemy)->target == keenest->id);
    }
    field_close(duel.field);
}
END_TEST

START_TEST(a_reload_turns_the_table_on_keeps_it_and_turns_it_off)
{
    struct duel duel = duel_for(_i, "threat_table: false");
    struct field *field = duel.field;
    shoot_as(field, duel.friend->id, duel.enemy, 4);
    play(field, 1);
    field->setting.stage = "";
    reload(field, RULES);
    expect(field, fights(field, duel.friend->id));

    reload(field, RULES "  rat: {}\n");
    shoot(field, duel.enemy, 1);
    expect(field, fights(field, duel.friend->id));

    field->setting.stage = "threat_table: false";
    reload(field, RULES);
    shoot(field, duel.enemy, 4);
    expect(field, fights(field, duel.friend->id));
    field_close(field);
}
END_TEST

/* Each has its own table, whoever comes and goes. */
START_TEST(tables_stay_with_their_enemies)
{
    struct duel duel = sdk_duel_for(_i, (struct setting){0});
    struct field *field = duel.field;
    struct enemy *second = post(field, "ogre", 2, 2);
    struct enemy *third = post(field, "ogre", 2, -2);
    shoot(field, second, 5);
    shoot_as(field, duel.friend->id, third, 5);
    play(field, 1);
    duel.enemy->health = 0;
    duel.enemy->removed = rm_remove(field->fight, duel.enemy->id) == RM_OK;
    rm_id newcomer = add_hero(field, 2, 0)->id;
    shoot_as(field, newcomer, second, 1);
    shoot_as(field, newcomer, third, 1);
    play(field, 3);
    expect(field, order_of(field, second)->target == HERO);
    expect(field, order_of(field, third)->target == duel.friend->id);
    field_close(field);
}
END_TEST

START_TEST(fading_sends_no_memories)
{
    struct duel duel = open_duel((struct setting){0}, "ogre");
    duel.enemy->refrains = true;
    both_strike(duel, 2, 1);
    play(duel.field, 2);
    int memories = sdk_memories_heard();
    play(duel.field, 70);
    ck_assert_int_gt(memories, 0);
    ck_assert_int_le(sdk_memories_heard(), memories + 1);
    field_close(duel.field);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_turns_on_the_one_who_hurts_it, 0, MINDS * (CLIENT_ROUNDS + 2));
    add_for_each_mind(tests, with_no_table_it_never_turns);
    add_for_each_mind(tests, it_turns_only_between_swings);
    add_for_each_mind(tests, the_margin_is_a_tenth_in_melee_and_three_at_range);
    add_for_each_mind(tests, threat_fades);
    add_for_each_mind(tests, a_healer_draws_it_and_loses_it_by_vanishing);
    add_for_each_mind(tests, a_taunt_comes_first_while_it_lasts);
    add_for_each_mind(tests, the_games_own_choice_comes_first);
    add_for_each_mind(tests, the_fallen_rise_with_no_threat);
    add_for_each_mind(tests, a_pet_holds_it_and_a_new_pet_inherits_nothing);
    add_for_each_mind(tests, it_passes_over_a_sniper_on_a_ledge);
    add_for_each_mind(tests, a_jump_does_not_lose_it);
    add_for_each_mind(tests, it_passes_over_a_sniper_across_a_moat_until_there_is_a_bridge);
    add_for_each_mind(tests, it_lets_go_of_one_who_has_run_beyond_the_leash);
    add_for_each_mind(tests, among_sixteen_it_keeps_to_one_until_another_tries_harder);
    add_for_each_mind(tests, a_reload_turns_the_table_on_keeps_it_and_turns_it_off);
    add_for_each_mind(tests, tables_stay_with_their_enemies);
    tcase_add_test(tests, fading_sends_no_memories);
}
