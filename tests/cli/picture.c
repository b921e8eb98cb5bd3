/* `arena --svg`, as an XML parser reads it. */
#include <stdlib.h>
#include <sys/stat.h>

#include "tool.h"

/* Prints a Python expression, in which `bodies(kind)` lists the groups of a class, and
 * `keys(element, attribute)` the (second, value) keyframes of an animation within the element. */
static const char *ask(const char *expression)
{
    static const char prelude[] =
        "import xml.etree.ElementTree as tree\n"
        "svg = tree.parse('fight.svg').getroot()\n"
        "def bodies(kind): return svg.findall('.//*[@class=\"%s\"][@transform]' % kind)\n"
        "def text(element): return ''.join(element.itertext()).strip()\n"
        "def keys(element, attribute):\n"
        "    it = element.find('.//*[@attributeName=\"%s\"]' % attribute)\n"
        "    times = [float(t) * float(it.get('dur')[:-1]) for t in "
        "it.get('keyTimes').split(';')]\n"
        "    values = it.get('values').split(';')\n"
        "    assert len(times) == len(values) and times == sorted(times)\n"
        "    return [(round(t, 1), value) for t, value in zip(times, values)]\n";
    return succeeded(run_command(
        ARGUMENTS("python3", "-c", format("%sprint(%s, end='')", prelude, expression))));
}

static struct finished draw(const char *scenario)
{
    scratch_file("rules.yaml", "stages: {default: {policy: steady}}\n"
                               "enemies:\n"
                               "  'a<b&c': {radius_m: 0.9, health: 2}\n"
                               "  turret: {class: ranged, movement: static}\n"
                               "  imp: {radius_m: 0.4}");
    scratch_file("fight.yaml", format("{rules: rules.yaml, warm_up_s: 0, spawn_distance_m: 0, "
                                      "spawn_band_m: 0, %s}",
                                      scenario));
    return ringmaster("arena", "fight.yaml", "--server", "in-process", "--svg", "fight.svg");
}

static long picture_bytes(void)
{
    struct stat status;
    ck_assert_int_eq(stat(scratch_path("fight.svg"), &status), 0);
    return status.st_size;
}

START_TEST(an_enemy_comes_swings_and_falls)
{
    succeeded(draw("enemies: 'a<b&c', spawn_around: {x: 12}, mortal: true, "
                   "players: [{name: '</text>&]]>'}]"));
    ck_assert_str_eq(ask("text(bodies('hero')[0]), text(bodies('enemy')[0])"), "</text>&]]> a<b&c");
    ck_assert_str_eq(ask("bodies('enemy')[0].find('{*}circle').get('r')"), "90");
    ck_assert_str_eq(ask("keys(bodies('enemy')[0], 'transform')[0]"), "(0.0, '1200 0')");
    ck_assert_double_lt(strtod(ask("keys(bodies('enemy')[0], 'transform')[-1][1]"), NULL), 310);
    ck_assert_contains(ask("keys(bodies('enemy')[0], 'fill')"), "#d93025");
    ck_assert_contains(ask("keys(bodies('enemy')[0].find('*[@class=\"swing\"]'), 'd')"), "L-");
    ck_assert_contains(ask("keys(bodies('hero')[0], 'd')"), "L");
    ck_assert_str_eq(ask("keys(bodies('enemy')[0], 'opacity')[-1][1]"), "0.2");
}
END_TEST

/* It shoots at once and then every 2 s, for 0.8 s. Nobody moves, so nothing else has keyframes. */
START_TEST(shots_are_shown_when_they_happen)
{
    succeeded(draw("enemies: turret, spawn_around: {y: 5}, duration_s: 4, players: [{}]"));
    ck_assert_str_eq(ask("keys(bodies('enemy')[0].find('*[@class=\"shot\"]'), 'd')"),
                     "[(0.0, 'M0 0'), (0.1, 'M0 0L0 -500'), (0.9, 'M0 0'), "
                     "(2.1, 'M0 0L0 -500'), (2.9, 'M0 0')]");
    ck_assert_str_eq(ask("len(svg.findall('.//{*}animateTransform'))"), "1");
    ck_assert_str_eq(ask("text(svg.find('.//*[@id=\"clock\"]'))"), "0 s1 s2 s3 s4 s");
}
END_TEST

START_TEST(a_map_and_pets_are_drawn_and_the_figures_stay_the_same)
{
    const char *ford = example_scenario("ford");
    ck_assert_str_eq(
        succeeded(ringmaster("arena", ford, "--json", "--seeds", "2", "--svg", "fight.svg")),
        succeeded(ringmaster("arena", ford, "--json", "--seeds", "2")));
    ck_assert_str_eq(ask("len(bodies('hero')), len(bodies('enemy'))"), "4 10");
    ck_assert_contains(ask("svg.find('.//*[@fill=\"#b5d8ee\"][@d]').get('d')"), "h-4v1h4z");
    ck_assert_contains(ask("text(svg)"), "lively, seed 1");
    ck_assert_str_eq(ask("svg.find('.//{*}script')"), "None");
}
END_TEST

START_TEST(blows_in_turns_are_shown)
{
    succeeded(
        ringmaster("arena", project_path("examples/dungeon/turns.yaml"), "--svg", "fight.svg"));
    ck_assert_str_eq(ask("any(it.findall('*[@class=\"swing\"]') for it in bodies('enemy'))"),
                     "True");
}
END_TEST

START_TEST(a_long_or_large_fight_is_cut_short)
{
    static const char *const fights[][2] = {
        {"enemies: 'imp:3', duration_s: 900, players: [{moves: dodge}]", "the first 300 s"},
        {"enemies: 'imp:1024', duration_s: 8, players: [{moves: circle}]", "the first 5 s"},
    };
    struct finished run = draw(fights[_i][0]);
    succeeded(run);
    ck_assert_contains(run.errors, fights[_i][1]);
    ck_assert_contains(ask("text(svg.find('{*}text'))"), fights[_i][1]);
    ck_assert_int_lt(picture_bytes(), 2000000);
}
END_TEST

START_TEST(a_bad_path_is_refused_before_the_fight)
{
    static const char *const paths[][2] = {
        {"missing/fight.svg", "cannot write missing/fight.svg"},
        {".", "cannot write ."},
        {"", "--svg needs"},
        {"fight.yaml", "would replace the input fight.yaml"},
        {"rules.yaml", "would replace the input"},
    };
    scratch_file("rules.yaml", "enemies: {imp: }");
    scratch_file("fight.yaml", "{rules: rules.yaml, enemies: imp, players: [{}]}");
    struct finished run = ringmaster("arena", "fight.yaml", "--watch", "--svg", paths[_i][0]);
    ck_assert_contains(failed(run), paths[_i][1]);
    ck_assert_str_eq(run.output, "");
}
END_TEST

START_TEST(a_failed_fight_leaves_no_file)
{
    failed(
        ringmaster("arena", example_scenario("still"), "--policy", "judo", "--svg", "fight.svg"));
    ck_assert_ptr_null(strstr(succeeded(run_command(ARGUMENTS("ls"))), "fight.svg"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_enemy_comes_swings_and_falls);
    tcase_add_test(tests, shots_are_shown_when_they_happen);
    tcase_add_test(tests, a_map_and_pets_are_drawn_and_the_figures_stay_the_same);
    tcase_add_test(tests, blows_in_turns_are_shown);
    tcase_add_loop_test(tests, a_long_or_large_fight_is_cut_short, 0, 2);
    tcase_add_loop_test(tests, a_bad_path_is_refused_before_the_fight, 0, 5);
    tcase_add_test(tests, a_failed_fight_leaves_no_file);
}
