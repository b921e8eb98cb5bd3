/* Makes a baseline before any person has played: scripted players fight sampled groups. */
#include <math.h>
#include <pthread.h>
#include <ringmaster_engine.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/arena/match.h"
#include "cli/command.h"
#include "cli/difficulty/fitting.h"
#include "cli/difficulty/progress.h"
#include "cli/output_file.h"
#include "engine/numbers.h"
#include "engine/random.h"
#include "formats/rulebook_file.h"

#define PAPERS_FIGHTS 83572
#define MAX_THREADS 64
#define MAX_KINDS 4
#define BEST_SKILL 0.8
#define LOGIT_SPREAD 3
#define BLOW_MS 500
#define LONGEST_FIGHT_MS 180000

struct calibration {
    const char *rules_path, *stage;
    struct rulebook *rules;
    struct baseline rough; /* from stats alone */
    double health, damage;
    int max_enemies, seed;
    size_t fights;
    double *difficulties; /* all that is kept of a fight, since its seed gives the rest */
    atomic_size_t started, finished;
    atomic_bool failed;
};

/* A few kinds at a time, as designers use them, with small groups as likely as large ones. */
static bool sample_group(const struct calibration *calibration, struct random *random,
                         struct group *group)
{
    const struct rulebook *rules = calibration->rules;
    uint32_t kinds[MAX_KINDS] = {0};
    uint32_t kind_count = 1 + random_below(random, MAX_KINDS);
    for (uint32_t i = 0; i < kind_count; i++)
        do
            kinds[i] = random_below(random, (uint32_t)rules->type_count);
        while (rules->types[kinds[i]].unit_cost > 0);
    for (int left = (int)pow(calibration->max_enemies + 1, random_between(random, 0, 1)); left > 0;
         left--)
        if (group_add(group, rules->types[kinds[random_below(random, kind_count)]].name, 1))
            return false;
    return true;
}

/* A party strength near an even match for the group, since a one-sided fight teaches little. */
static double sample_party(const struct calibration *calibration, struct random *random,
                           const struct group *group)
{
    const struct baseline *rough = &calibration->rough;
    return exp(baseline_logit(rough, baseline_matchup(rough, group, 1)) +
               random_between(random, -LOGIT_SPREAD, LOGIT_SPREAD));
}

/* Each fight has a seed of its own, so the result does not depend on the threads. */
static bool set_up(const struct calibration *calibration, size_t number, struct random *random,
                   struct sample *fight)
{
    *random = (struct random){(uint64_t)calibration->seed << 32 | number};
    if (!sample_group(calibration, random, &fight->enemies))
        return false;
    fight->party = sample_party(calibration, random, &fight->enemies);
    return true;
}

static bool recall(void *context, size_t number, struct sample *fight)
{
    const struct calibration *calibration = context;
    struct random random;
    fight->difficulty = calibration->difficulties[number];
    return set_up(calibration, number, &random, fight);
}

static bool play(struct calibration *calibration, rm_engine *engine, size_t number)
{
    struct random random;
    struct sample fight = {0};
    if (!set_up(calibration, number, &random, &fight)) {
        group_free(&fight.enemies);
        return complain("out of memory");
    }

    struct scenario scenario = scenario_defaults();
    scenario.rules = calibration->rules;
    scenario.enemies = fight.enemies;
    scenario.mortal = true;
    scenario.duration_ms = LONGEST_FIGHT_MS;
    scenario.players[scenario.player_count++] = (struct scripted_player){
        .moves = MOVES_HUNT,
        .health = (float)clamp_double(calibration->health * sqrt(fight.party), 1e-3, 1e11),
        .damage =
            (float)clamp_double(calibration->damage * sqrt(fight.party) * BLOW_MS / 1000, 0, 1e11),
        .blow_ms = BLOW_MS,
        .skill = (float)random_between(&random, 0, BEST_SKILL),
    };
    const struct match_settings settings = {
        .address = RM_IN_PROCESS, .engine = engine, .stage = calibration->stage, .fixed = true};
    struct match_result result = {0};
    bool played = match_play(&scenario, &settings, random_bits(&random), &result);
    calibration->difficulties[number] = result.health_lost;
    group_free(&fight.enemies);
    return played;
}

static void *work(void *argument)
{
    struct calibration *calibration = argument;
    const rm_engine_options options = {.size = sizeof options, .rules = calibration->rules_path};
    char error[1024];
    rm_engine *engine = rm_engine_start(&options, error, sizeof error);
    bool fine = engine || complain("%s", error);
    for (size_t number;
         fine && !calibration->failed && (number = calibration->started++) < calibration->fights;) {
        fine = play(calibration, engine, number);
        progress_of_fights(++calibration->finished, calibration->fights, true);
    }
    if (!fine)
        calibration->failed = true;
    rm_engine_stop(engine);
    return NULL;
}

static bool play_all(struct calibration *calibration, int fights, int threads)
{
    const struct rulebook *rules = calibration->rules;
    calibration->difficulties = calloc((size_t)fights, sizeof *calibration->difficulties);
    if (!calibration->difficulties ||
        !baseline_from_stats(&calibration->rough, rules->types, rules->type_count,
                             calibration->health * calibration->damage))
        return complain("out of memory");
    calibration->fights = (size_t)fights;

    pthread_t helpers[MAX_THREADS];
    int helping = 0;
    while (helping < threads - 1 && pthread_create(&helpers[helping], NULL, work, calibration) == 0)
        helping++;
    work(calibration);
    while (helping > 0)
        pthread_join(helpers[--helping], NULL);
    return !calibration->failed;
}

static bool calibrate(struct calibration *calibration, int fights, int threads, const char *out)
{
    struct output_file file;
    if (calibration->rules->type_count == calibration->rules->squads.type_count)
        return complain(
            "the arena cannot play a squad's units; fit a log of their battles instead");
    if (!rulebook_stage(calibration->rules, calibration->stage))
        return complain("the rulebook has no stage \"%s\"", calibration->stage);
    if (!output_spares(out, calibration->rules_path) || !output_file_open(&file, out))
        return false;
    const struct samples samples = {(size_t)fights, recall, calibration, NULL};
    return output_file_close(&file, play_all(calibration, fights, threads) &&
                                        write_fitted_baseline(&samples, file.stream, out));
}

static int run(const struct command *command, int argc, char **argv)
{
    struct calibration calibration = {
        .stage = DEFAULT_STAGE, .health = 20, .damage = 1, .max_enemies = 12, .seed = 1};
    const char *out = DEFAULT_BASELINE;
    int fights = PAPERS_FIGHTS;
    int threads = clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, MAX_THREADS);
    const struct flag flags[] = {
        OUT_FLAG(out),
        {"health", "N", "of a party whose strength is 1 (default: 20)", .real = &calibration.health,
         .least = 1e-3, .most = 1e9},
        {"damage", "N", "that it deals each second (default: 1)", .real = &calibration.damage,
         .least = 1e-3, .most = 1e9},
        {"stage", "NAME", "the stage profile to fight on", .text = &calibration.stage},
        {"max-enemies", "N", "in one fight (default: 12)", .number = &calibration.max_enemies,
         .least = 1, .most = MAX_ENEMIES},
        {"fights", "N", "how many to play (default: 83572)", .number = &fights, .least = 1,
         .most = 1e6},
        {"seed", "N", "(default: 1)", .number = &calibration.seed, .most = 2e9},
        {"threads", "N", "(default: one for each core)", .number = &threads, .least = 1,
         .most = MAX_THREADS},
        {0},
    };
    struct problem problem;
    calibration.rules_path = command_parse(command, flags, argc, argv);
    calibration.rules = rulebook_load(calibration.rules_path, &problem);
    if (!calibration.rules) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_FAILURE;
    }
    bool calibrated = calibrate(&calibration, fights, threads, out);
    free(calibration.difficulties);
    baseline_free(&calibration.rough);
    rulebook_release(calibration.rules);
    return calibrated ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command calibrate_command = {
    "calibrate", "RULEBOOK", "Fits a baseline to fights that scripted players play", run};
