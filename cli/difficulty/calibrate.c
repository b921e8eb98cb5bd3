/* Makes a baseline before any person has played: scripted players fight sampled groups. */
#include <stdlib.h>

#include "cli/command.h"
#include "cli/difficulty/fitting.h"
#include "cli/difficulty/sparring.h"
#include "cli/output_file.h"
#include "engine/orders.h"

#define PAPERS_FIGHTS 83572

struct calibration {
    struct sparring sparring;
    struct sparring_result *results;
};

static bool recall(void *context, size_t number, struct sample *fight)
{
    const struct calibration *calibration = context;
    fight->difficulty = calibration->results[number].difficulty;
    fight->wiped = calibration->results[number].wiped;
    bool drawn = sparring_draw(&calibration->sparring, number, fight);
    /* A baseline of one stage stands for whichever the game names. */
    if (calibration->sparring.stage)
        fight->stage = NULL;
    return drawn;
}

static bool calibrate(struct calibration *calibration, struct rulebook *rules, const char *path,
                      const char *out)
{
    struct sparring *sparring = &calibration->sparring;
    struct output_file file;
    sparring->rules = rules;
    if (!sparring_begin(sparring) || !output_spares(out, path) || !output_file_open(&file, out))
        return false;
    const struct samples samples = {(size_t)sparring->fights, recall, calibration, &sparring->rough,
                                    .are_scripted = true};
    calibration->results = sparring_play(sparring, rules, path);
    struct fitted fitted = {0};
    bool written = calibration->results && fit_and_measure(&fitted, &samples) &&
                   write_fitted(&fitted, file.stream, out);
    baseline_free(&fitted.baseline);
    return output_file_close(&file, written);
}

static int run(const struct command *command, int argc, char **argv)
{
    struct calibration calibration = {.sparring = sparring_defaults()};
    const char *out = DEFAULT_BASELINE;
    calibration.sparring.fights = PAPERS_FIGHTS;
    const struct flag flags[] = {
        OUT_FLAG(out),
        {"fights", "N", "how many to play (default: 83572)", .number = &calibration.sparring.fights,
         .least = 1, .most = 1e6},
        SPARRING_FLAGS(calibration.sparring),
        {0},
    };
    const char *path = command_parse(command, flags, argc, argv);
    struct rulebook *rules = NULL;
    bool calibrated =
        load_rules_if_named(&rules, path) && calibrate(&calibration, rules, path, out);
    free(calibration.results);
    sparring_end(&calibration.sparring);
    rulebook_release(rules);
    return calibrated ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command calibrate_command = {
    "calibrate", "RULEBOOK", "Fits a baseline to fights that scripted players play", run};
