/* ringmaster bench. See docs/performance.md. */
#include <stdlib.h>

#include "cli/bench/figures.h"
#include "cli/bench/game.h"
#include "cli/command.h"

static int run(const struct command *command, int argc, char **argv)
{
    struct bench bench = {0};
    bool as_json = false;
    const struct flag flags[] = {
        {"json", .help = "print the figures as one JSON object", .on = &as_json},
        {"quick", .help = "an eighth of the load, for 1 s: a check, not a measure",
         .on = &bench.quick},
        {"seconds", "N", "how long each main run is timed (default: 10)", .number = &bench.seconds,
         .least = 1, .most = 60},
        {"only", "RUN", "one run, to profile: " RUN_NAMES, .text = &bench.only},
        {0},
    };
    command_parse(command, flags, argc, argv);
    if (bench.seconds == 0)
        bench.seconds = bench.quick ? 1 : 10;
    if (bench.only && !is_run_name(bench.only)) {
        complain("--only takes " RUN_NAMES ", not \"%s\"", bench.only);
        return EXIT_USAGE;
    }

    const char *address = getenv(GAME_VARIABLE);
    bool fine = address ? play_sdk_run(&bench, address)
                        : take_runs(&bench) && print_bench_figures(&bench, as_json);
    recording_free(&bench.fights);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command bench_command = {"bench", NULL,
                                      "Measures a daemon of its own under real fights", run};
