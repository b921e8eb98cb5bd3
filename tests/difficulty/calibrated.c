/* Estimates from a calibrated starter rulebook, against what the arena's fights really cost. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): asks libc for MAP_ANONYMOUS */

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "cli/tool.h"
#include "engine/numbers.h"
#include "engine/random.h"
#include "logs.h"

#define TOLERANCE 0.08
#define BEST_SKILL 0.8
#define GROWTH 1.1

enum {
    BASELINE_SIZE = 4096,
    SKILL_TIERS = 8,
    SEEDS_A_TIER = 8,
    WIPE_FIGHTS = 2000,
};

/* Each test is a process of its own, and they share one calibration through this. */
static char *calibration;

static const char *replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    ck_assert_msg(at, "no %s in the starter rulebook", old);
    return format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

/* With a second stage, levels, and an enemy that deals no damage. */
static const char *starter(void)
{
    static const char *const types[] = {"goblin", "archer", "orc", "shaman", "ogre"};
    const char *rules = contents_of(project_path("examples/starter.yaml"));
    for (size_t i = 0; i < COUNT_OF(types); i++)
        rules = replaced(
            rules, format("  %s:\n", types[i]),
            format("  %s:\n    per_level: {health: %g, damage: %g}\n", types[i], GROWTH, GROWTH));
    rules = replaced(rules, "stages:\n", "stages:\n  duel: {policy: kungfu}\n");
    return format("%s  dummy: {attacks: [{use: strike, damage: 0}]}\n", rules);
}

static const char *use_rules(const char *rules)
{
    if (!*calibration) {
        succeeded(
            ringmaster("calibrate", scratch_file("rules.yaml", starter()), "--fights", "8000"));
        snprintf(calibration, BASELINE_SIZE, "%s", contents_of("baseline.yaml"));
    }
    scratch_file("baseline.yaml", calibration);
    return scratch_file("rules.yaml", format("%sdifficulty: {baseline: baseline.yaml}\n", rules));
}

/* One of calibration's players, whose health and damage have each grown by this factor. */
static const char *player(int index, double skill, double growth, const char *keys)
{
    return format("{moves: hunt, x: %d, skill: %g, health: %g, damage: %g, blow_s: 0.5, party: %g,"
                  " %s},",
                  2 * index, skill, 20 * growth, 0.5 * growth, growth * growth, keys);
}

/* The caller frees the list of fights. */
static json_t *play(const char *server, const char *keys, const char *players, int first_seed,
                    int seeds)
{
    scratch_file("fight.yaml", format("{rules: rules.yaml, mortal: true, duration_s: 180, %s,"
                                      " players: [%s]}",
                                      keys, players));
    json_t *all =
        json_loads(succeeded(ringmaster("arena", "fight.yaml", "--json", "--fixed", "--server",
                                        server, "--first-seed", format("%d", first_seed), "--seeds",
                                        format("%d", seeds))),
                   0, NULL);
    json_t *fights = json_incref(json_object_get(all, "fights"));
    json_decref(all);
    ck_assert_int_eq(json_array_size(fights), seeds);
    return fights;
}

static double loss_of(const json_t *fight, size_t player)
{
    const json_t *players = json_object_get(fight, "players");
    return json_number_value(json_object_get(json_array_get(players, player), "loss"));
}

static bool was_wiped(const json_t *fight)
{
    return strcmp(json_string_value(json_object_get(fight, "outcome")), "defeat") == 0;
}

/* The mean loss of parties of strangers, in which each place has each skill once. */
static double cost_of(const char *keys, int party_size, double growth)
{
    static const int strides[] = {1, 3, 5, 7};
    double sum = 0;
    for (int tier = 0; tier < SKILL_TIERS; tier++) {
        const char *players = "";
        for (int i = 0; i < party_size; i++) {
            double skill = BEST_SKILL * ((tier * strides[i] + i) % SKILL_TIERS + 0.5) / SKILL_TIERS;
            players = format("%s%s", players, player(i, skill, growth, ""));
        }
        json_t *fights = play("in-process", keys, players, 1 + tier * SEEDS_A_TIER, SEEDS_A_TIER);
        for (size_t fight = 0; fight < SEEDS_A_TIER; fight++)
            for (int i = 0; i < party_size; i++)
                sum += loss_of(json_array_get(fights, fight), (size_t)i);
        json_decref(fights);
    }
    return sum / (SKILL_TIERS * SEEDS_A_TIER * party_size);
}

static double estimate_of(const struct daemon *daemon, const char *enemies, const char *stage)
{
    return figure(succeeded(ringmaster("predict", enemies, "--stage", stage, "--json", "--server",
                                       daemon->address)),
                  "difficulty");
}

static double estimate_for(const struct daemon *daemon, const char *name, const char *enemies)
{
    return figure(succeeded(ringmaster("predict", enemies, "--player", name, "--json", "--server",
                                       daemon->address)),
                  "difficulty");
}

static double skill_of(const char *name)
{
    return strtod(query(format("SELECT skill FROM player_summary WHERE player = '%s'", name)),
                  NULL);
}

START_TEST(a_party_of_any_size_loses_what_it_asked_for)
{
    /* For one player no group is within reach of 0.45, and the two nearest all but tie. */
    static const double targets[] = {0.25, 0.475, 0.6};
    double target = targets[_i % 3];
    int level = _i < 3 ? 1 : 20;
    use_rules(starter());
    printf("level %d, target %.3f:", level, target);
    for (int size = 1; size <= 4; size++) {
        double cost = cost_of(format("generate: {target: %g, level: %d}", target, level), size,
                              pow(GROWTH, level - 1));
        printf(" %.3f", cost);
        ck_assert_double_eq_tol(cost, target, TOLERANCE);
    }
    putchar('\n');
}
END_TEST

START_TEST(average_players_who_fight_together_are_rated_average)
{
    struct daemon daemon = daemon_start((struct daemon_options){.rules = use_rules(starter())});
    const char *players = "";
    for (int i = 0; i < 4; i++)
        players = format("%s%s", players, player(i, BEST_SKILL / 2, 1, format("name: p%d", i)));
    json_decref(play(daemon.address, "generate: {target: 0.45}", players, 1, 30));
    double mean = 0;
    for (int i = 0; i < 4; i++) {
        double skill = skill_of(format("p%d", i));
        printf("an average player of four: %+.2f\n", skill);
        ck_assert_double_eq_tol(skill, 0, 0.3); /* 30 fights leave about 0.1 of chance */
        mean += skill / 4;
    }
    ck_assert_double_eq_tol(mean, 0, 0.15);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

struct rating {
    double skill, estimate;
};

/* Of a weak player, after 30 fights. That leaves much to chance, so it is the mean of four such. */
static struct rating rate_weak(const struct daemon *daemon, const char *name, int veterans_growth)
{
    struct rating mean = {0};
    for (int run = 0; run < 4; run++) {
        const char *own = format("%s%d", name, run);
        const char *players = player(0, 0, 1, format("name: %s", own));
        if (veterans_growth > 0)
            players =
                format("%s%s", players,
                       player(1, BEST_SKILL, veterans_growth, format("name: veteran%d", run)));
        json_decref(play(daemon->address, "generate: {target: 0.45}", players, 1 + 100 * run, 30));
        mean.skill += skill_of(own) / 4;
        mean.estimate += estimate_for(daemon, own, "orc+goblin:2") / 4;
    }
    return mean;
}

/* The veteran evades more, and in the second run has four times the strength as well. */
START_TEST(a_weak_player_is_rated_alike_beside_a_veteran_and_can_be_aimed_at)
{
    struct daemon daemon = daemon_start((struct daemon_options){.rules = use_rules(starter())});
    const struct rating alone = rate_weak(&daemon, "alone", 0);
    const struct rating paired = rate_weak(&daemon, "paired", 1 + _i);
    printf("a weak player: %+.2f alone, %+.2f beside a veteran\n", alone.skill, paired.skill);
    printf("by themselves against orc+goblin:2: %.3f and %.3f\n", alone.estimate, paired.estimate);
    ck_assert_double_gt(alone.estimate, estimate_for(&daemon, "stranger", "orc+goblin:2") + 0.15);
    ck_assert_double_eq_tol(paired.estimate, alone.estimate, 0.15);
    if (_i == 0) /* beside the stronger one they nearly always fall, which says less */
        ck_assert_double_eq_tol(paired.skill, alone.skill, 0.2);

    const char *pair = format("%s%s", player(0, 0, 1, "name: paired0"),
                              player(1, BEST_SKILL, 1 + _i, "name: veteran0"));
    json_t *fights =
        play(daemon.address, "generate: {target: 0.45, for_weakest: true}", pair, 31, 30);
    double loss = 0;
    int falls = 0;
    for (size_t i = 0; i < 30; i++) {
        loss += loss_of(json_array_get(fights, i), 0) / 30;
        falls += loss_of(json_array_get(fights, i), 0) == 1;
    }
    printf("aimed at, they lose %.3f, and fall %d times in 30\n", loss, falls);
    ck_assert_double_eq_tol(loss, 0.45, TOLERANCE);
    ck_assert_int_le(falls, 1);
    json_decref(fights);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

static const struct {
    const char *old, *new, *enemies, *warning;
} patches[] = {
    {"health: 6", "health: 18", "orc+goblin", "stale: orc's health times damage per second"},
    {"damage: 2\n", "damage: 6\n", "orc:2", "stale: orc's health times damage per second"},
    {"grid_capacity: 10", "grid_capacity: 2", "orc:3", NULL},
};

START_TEST(an_estimate_follows_a_patch)
{
    const char *enemies = patches[_i].enemies;
    struct daemon daemon = daemon_start((struct daemon_options){.rules = use_rules(starter())});
    ck_assert_ptr_null(strstr(succeeded(ringmaster("check", "rules.yaml")), "stale"));
    double before = estimate_of(&daemon, enemies, "default");

    use_rules(replaced(starter(), patches[_i].old, patches[_i].new));
    daemon_reload(&daemon);
    double after = estimate_of(&daemon, enemies, "default");
    double cost = cost_of(format("enemies: '%s'", enemies), 1, 1);
    printf("%s goes from %.3f to %.3f, and costs %.3f\n", enemies, before, after, cost);
    ck_assert_double_gt(fabs(after - before), 1.5 * TOLERANCE);
    ck_assert_double_eq_tol(after, cost, TOLERANCE);
    if (patches[_i].warning)
        ck_assert_contains(succeeded(ringmaster("check", "rules.yaml")), patches[_i].warning);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(harmless_enemies_cost_nothing_and_are_not_generated)
{
    struct daemon daemon = daemon_start((struct daemon_options){.rules = use_rules(starter())});
    ck_assert_double_lt(estimate_of(&daemon, "dummy:3", "default"), 0.001);
    ck_assert_double_eq_tol(estimate_of(&daemon, "dummy:3+orc", "default"),
                            estimate_of(&daemon, "orc", "default"), 0.001);
    for (int seed = 0; seed < 10; seed++)
        ck_assert_ptr_null(
            strstr(succeeded(ringmaster("generate", "0", "--seed", format("%d", seed), "--server",
                                        daemon.address)),
                   "dummy"));
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

START_TEST(each_stage_has_its_own_estimate)
{
    struct daemon daemon = daemon_start((struct daemon_options){.rules = use_rules(starter())});
    const char *stage = _i ? "duel" : "default";
    double estimate = estimate_of(&daemon, "goblin:5", stage);
    double cost = cost_of(format("enemies: 'goblin:5', stage: %s", stage), 1, 1);
    printf("goblin:5 on %s: %.3f, and costs %.3f\n", stage, estimate, cost);
    ck_assert_double_eq_tol(estimate, cost, TOLERANCE);
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

struct forecast {
    double chance;
    bool wiped;
};

static int by_chance(const void *a, const void *b)
{
    double first = ((const struct forecast *)a)->chance;
    double second = ((const struct forecast *)b)->chance;
    return (first > second) - (first < second);
}

static void note_forecasts(struct forecast *to, json_t *fights)
{
    for (size_t i = 0; i < json_array_size(fights); i++) {
        const json_t *fight = json_array_get(fights, i);
        const json_t *chance = json_object_get(json_object_get(fight, "estimate"), "wipe_chance");
        to[i] = (struct forecast){json_number_value(chance), was_wiped(fight)};
    }
    json_decref(fights);
}

static void check_fifths(struct forecast *forecasts, const char *who)
{
    enum {
        FIFTH = WIPE_FIGHTS / 5
    };
    qsort(forecasts, WIPE_FIGHTS, sizeof *forecasts, by_chance);
    double actual = 0;
    for (int first = 0; first < WIPE_FIGHTS; first += FIFTH) {
        double predicted = actual = 0;
        for (int i = first; i < first + FIFTH; i++) {
            predicted += forecasts[i].chance / FIFTH;
            actual += (double)forecasts[i].wiped / FIFTH;
        }
        printf("wipes of %s: %.3f predicted, %.3f actual\n", who, predicted, actual);
        ck_assert_double_eq_tol(predicted, actual, TOLERANCE);
    }
    ck_assert_double_gt(actual, 0.5); /* or the fights were too easy to tell */
}

static const char *draw_fight(struct random *random)
{
    return format("generate: {target: %g}, stage: %s", random_between(random, 0.3, 0.97),
                  random_below(random, 4) ? "default" : "duel");
}

static const char *draw_health(struct random *random, bool is_hurt)
{
    return format("start_health: %g", is_hurt ? random_between(random, 0.3, 1) : 1);
}

START_TEST(strangers_are_wiped_as_often_as_predicted)
{
    static struct forecast forecasts[WIPE_FIGHTS];
    struct random random = {1};
    use_rules(starter());
    for (int done = 0; done < WIPE_FIGHTS; done += 2) {
        const char *players = "";
        bool are_hurt = random_below(&random, 2);
        for (int i = 0, size = 1 + (int)random_below(&random, 4); i < size; i++) {
            double skill = random_between(&random, 0, BEST_SKILL);
            players = format("%s%s", players, player(i, skill, 1, draw_health(&random, are_hurt)));
        }
        note_forecasts(&forecasts[done], play("in-process", draw_fight(&random), players, done, 2));
    }
    check_fifths(forecasts, "strangers");
}
END_TEST

START_TEST(known_players_are_wiped_as_often_as_predicted)
{
    static struct forecast forecasts[WIPE_FIGHTS];
    struct random random = {1};
    struct daemon daemon = daemon_start((struct daemon_options){.rules = use_rules(starter())});
    for (int done = 0; done < WIPE_FIGHTS; done += 2) {
        const char *players = "";
        bool are_hurt = random_below(&random, 2);
        int tier = (int)random_below(&random, SKILL_TIERS);
        for (int i = 0, size = 1 + (int)random_below(&random, 4); i < size; i++) {
            tier = (tier + 1 + (int)random_below(&random, 2)) % SKILL_TIERS;
            players = format("%s%s", players,
                             player(i, BEST_SKILL * (tier + 0.5) / SKILL_TIERS, 1,
                                    format("name: p%d, %s", tier, draw_health(&random, are_hurt))));
        }
        note_forecasts(&forecasts[done],
                       play(daemon.address, draw_fight(&random), players, done, 2));
    }
    check_fifths(forecasts, "known players");
    daemon_stop(&daemon, SIGTERM);
}
END_TEST

void add_tests(TCase *tests)
{
    calibration =
        mmap(NULL, BASELINE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (calibration == MAP_FAILED)
        abort();
    setbuf(stdout, NULL);
    tcase_set_timeout(tests, 900); /* the first test calibrates, which sanitizers make slow */
    tcase_add_loop_test(tests, a_party_of_any_size_loses_what_it_asked_for, 0, 6);
    tcase_add_test(tests, average_players_who_fight_together_are_rated_average);
    tcase_add_loop_test(tests, a_weak_player_is_rated_alike_beside_a_veteran_and_can_be_aimed_at, 0,
                        2);
    tcase_add_loop_test(tests, an_estimate_follows_a_patch, 0, COUNT_OF(patches));
    tcase_add_test(tests, harmless_enemies_cost_nothing_and_are_not_generated);
    tcase_add_loop_test(tests, each_stage_has_its_own_estimate, 0, 2);
    tcase_add_test(tests, strangers_are_wiped_as_often_as_predicted);
    tcase_add_test(tests, known_players_are_wiped_as_often_as_predicted);
}
