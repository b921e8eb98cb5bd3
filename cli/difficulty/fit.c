#include <stdlib.h>

#include "cli/command.h"
#include "cli/difficulty/fitting.h"
#include "cli/output_file.h"

static bool fit(const char *path, const struct rulebook *rules, const char *out)
{
    struct fight_log log;
    struct output_file file;
    if (!load_fights(&log, path))
        return false;
    struct logged_samples from = {.log = &log};
    const struct samples samples = samples_in(&from, rules);
    struct fitted fitted = {0};
    bool opened = check_levels(&log, path, rules) && output_file_open(&file, out);
    bool made = opened && fit_and_measure(&fitted, &samples);
    fight_log_free(&log); /* writing many types takes as much memory again */
    bool written =
        opened && output_file_close(&file, made && write_fitted(&fitted, file.stream, out));
    baseline_free(&fitted.baseline);
    return written;
}

static int run(const struct command *command, int argc, char **argv)
{
    const char *out = DEFAULT_BASELINE;
    const char *rules_path = NULL;
    const struct flag flags[] = {OUT_FLAG(out), RULES_FLAG(rules_path), {0}};
    const char *path = command_parse(command, flags, argc, argv);
    struct rulebook *rules = NULL;
    bool written = output_spares(out, path) && (!rules_path || output_spares(out, rules_path)) &&
                   load_rules_if_named(&rules, rules_path) && fit(path, rules, out);
    rulebook_release(rules);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command fit_command = {"fit", "LOG.csv", "Fits a baseline to a log of real fights",
                                    run};
