/* The rulebook's maps, and its settings for pursuit and brains. */
#include "engine/numbers.h"
#include "formats/rulebook_file.h"
#include "support/suite.h"

#define AN_ENEMY "\nenemies: {orc: }"

static struct rulebook *load(const char *text, struct problem *problem)
{
    scratch_file("hall.map", "height 1\nwidth 3\nmap\n.L@\n");
    scratch_file("torn.map", "height 1\nwidth 3\nmap\n.L\n");
    return rulebook_load(scratch_file("rules.yaml", text), problem);
}

static struct rulebook *rules_from(const char *text)
{
    struct problem problem;
    struct rulebook *rules = load(text, &problem);
    ck_assert_msg(rules, "%s", problem.text);
    return rules;
}

START_TEST(maps_are_found_beside_the_rulebook)
{
    struct rulebook *rules =
        rules_from("maps:\n  wide: {file: hall.map, cell_m: 2, origin_x_m: -3, origin_y_m: 4}\n"
                   "  hall: {file: hall.map}" AN_ENEMY);
    const struct grid *wide = rulebook_map(rules, "Wide");
    ck_assert(wide->width == 3 && wide->cell_m == 2 && wide->origin.x == -3 && wide->origin.y == 4);
    ck_assert_float_eq(rulebook_map(rules, "hall")->cell_m, 1);
    ck_assert_ptr_null(rulebook_map(rules, "cellar"));
    rulebook_release(rules);
}
END_TEST

static const char *digest_of(const char *name, const char *text, const char *map)
{
    struct problem problem;
    scratch_file("hall.map", map);
    struct rulebook *rules = rulebook_load(scratch_file(name, text), &problem);
    ck_assert_msg(rules, "%s", problem.text);
    const char *digest = format("%s", rules->digest);
    rulebook_release(rules);
    return digest;
}

START_TEST(the_digest_follows_the_text_of_every_file_but_not_how_it_was_saved)
{
    const char *text = "maps: {hall: {file: hall.map}}" AN_ENEMY;
    const char *map = "height 1\nwidth 1\nmap\n.\n";
    const char *digest = "eefe49c1"; /* stores keep it, so no release may change it */
    ck_assert_str_eq(digest_of("rules.yaml", text, map), digest);
    ck_assert_str_eq(digest_of("copy.yaml",
                               "\xef\xbb\xbfmaps: {hall: {file: hall.map}}\r\nenemies: {orc: }",
                               "height 1\r\nwidth 1\r\nmap\r\n.\r\n"),
                     digest);
    ck_assert_str_ne(digest_of("rules.yaml", format("policy: lively\n%s", text), map), digest);
    ck_assert_str_ne(digest_of("rules.yaml", text, "height 1\nwidth 1\nmap\n@\n"), digest);
}
END_TEST

START_TEST(a_brain_is_a_switch_or_a_mapping)
{
    struct rulebook *rules =
        rules_from("enemies:\n  plain:\n  bright: {brain: true}\n"
                   "  keen: {brain: {memory_s: 2}, pursuit: river}\n"
                   "  pawn: {brain: {enabled: false, action_points: 3, attack_cost: 3}}");
    const struct enemy_type *plain = rulebook_type(rules, "plain");
    const struct enemy_type *keen = rulebook_type(rules, "keen");
    const struct enemy_type *pawn = rulebook_type(rules, "pawn");
    ck_assert(!plain->brain.enabled && plain->pursuit == PURSUIT_ASTAR);
    ck_assert_int_eq(plain->brain.action_points, DEFAULT_BRAIN_SETTINGS.action_points);
    ck_assert(rulebook_type(rules, "bright")->brain.enabled);
    ck_assert(keen->brain.enabled && keen->brain.memory_ms == 2000);
    ck_assert_int_eq(keen->pursuit, PURSUIT_RIVER);
    ck_assert(!pawn->brain.enabled && pawn->brain.action_points == 3);
    rulebook_release(rules);
}
END_TEST

START_TEST(a_stage_sets_its_budget_and_its_river)
{
    struct rulebook *rules = rules_from("stages: {default: {search_steps: 500, river_x_m: 1, "
                                        "river_y_m: -2, river_degrees: 90}}" AN_ENEMY);
    const struct nav_settings *nav = &rules->stages[0].nav;
    ck_assert_int_eq(nav->search_steps, 500);
    ck_assert(nav->river.through.x == 1 && nav->river.through.y == -2 && nav->river.degrees == 90);
    rulebook_release(rules);
}
END_TEST

static const char *const faults[][2] = {
    {"maps: {a: {file: hall.map}, b: {file: torn.map}}" AN_ENEMY, "torn.map:4:3: "},
    {"maps: {a: {file: lost.map}}" AN_ENEMY, "lost.map: cannot be read"},
    {"maps: {a: {cell_m: 2}}" AN_ENEMY, "rules.yaml:1:11: the map 'a' needs a 'file'"},
    {"maps: {a: {file: hall.map, cell_m: 0}}" AN_ENEMY, "rules.yaml:1:36: "},
    {"maps: [hall.map]" AN_ENEMY, "rules.yaml:1:7: "},
    {"enemies: {orc: {brain: {sight: 3}}}", "sight_m"},
    {"enemies: {orc: {brain: {attack_cost: 0}}}", "rules.yaml:1:38: "},
    {"enemies: {orc: {pursuit: manhatan}}", "manhattan"},
};

START_TEST(a_fault_is_refused_with_its_place)
{
    struct problem problem;
    ck_assert_ptr_null(load(faults[_i][0], &problem));
    ck_assert_contains(problem.text, faults[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, maps_are_found_beside_the_rulebook);
    tcase_add_test(tests, the_digest_follows_the_text_of_every_file_but_not_how_it_was_saved);
    tcase_add_test(tests, a_brain_is_a_switch_or_a_mapping);
    tcase_add_test(tests, a_stage_sets_its_budget_and_its_river);
    tcase_add_loop_test(tests, a_fault_is_refused_with_its_place, 0, COUNT_OF(faults));
}
