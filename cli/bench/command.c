/* ringmaster bench: the runs, and the figures that follow from them. See docs/performance.md. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "cli/bench/load.h"
#include "cli/bench/recording.h"
#include "cli/command.h"
#include "engine/numbers.h"

#define ENEMIES 16
#define GROWTH 10
#define WARM_UP_S 5
#define QUICK_WARM_UP_S 2
#define QUICK_SHRINKAGE 8
#define SECONDS_PER_RESULT 30 /* for each encounter */

enum run_id {
    RUN_BATCHED,
    RUN_REDIS,
    RUN_CROWDS,
    RUN_SINGLE,
    RUN_ECHO,
    RUN_LATENCY,
    RUN_HALF_LOAD,
    RUN_LOCK_STEP,
    RUN_COUNT,
};

static const struct run {
    const char *name;
    enum subject_kind subject;
    size_t connections, encounters;
} runs[RUN_COUNT] = {
    [RUN_BATCHED] = {"batched", SUBJECT_DAEMON, 80, 5120},
    [RUN_REDIS] = {"redis", SUBJECT_REDIS, 80, 5120},
    [RUN_CROWDS] = {"crowds", SUBJECT_DAEMON, 8, 512},
    [RUN_SINGLE] = {"single", SUBJECT_DAEMON, 1000, 1000},
    [RUN_ECHO] = {"echo", SUBJECT_ECHO, 1000, 1000},
    [RUN_LATENCY] = {"latency", SUBJECT_DAEMON, 80, 5000},
    [RUN_HALF_LOAD] = {"half_load", SUBJECT_DAEMON, 40, 2500},
    [RUN_LOCK_STEP] = {"lock_step", SUBJECT_DAEMON, 8, 512},
};

struct bench {
    bool quick;
    int seconds;
    const char *only;
    struct recording fights;
    struct measurement measured[RUN_COUNT]; /* with 0 frames for a skipped run */
};

static size_t warm_up_frames(const struct bench *bench)
{
    return (size_t)(bench->quick ? QUICK_WARM_UP_S : WARM_UP_S) * FRAMES_PER_SECOND;
}

static size_t recorded_frames(const struct bench *bench)
{
    return warm_up_frames(bench) + STAGGER_FRAMES + (size_t)bench->seconds * FRAMES_PER_SECOND;
}

/* Returns the traffic for a run, which may be made in `spare`; or NULL after saying why. */
static const struct traffic *traffic_for(const struct bench *bench, enum run_id id,
                                         struct recording *spare)
{
    const struct traffic *fights = &bench->fights.traffic;
    if (id == RUN_CROWDS)
        return record_fights(spare, (size_t)ENEMIES * GROWTH, recorded_frames(bench))
                   ? &spare->traffic
                   : NULL;
    if (runs[id].subject == SUBJECT_DAEMON)
        return fights;
    if ((id == RUN_ECHO ? traffic_for_echo : traffic_for_redis)(&spare->traffic, fights))
        return &spare->traffic;
    complain("out of memory");
    return NULL;
}

static bool take_run(struct bench *bench, enum run_id id)
{
    const struct run *run = &runs[id];
    if (id == RUN_REDIS && !redis_is_installed()) {
        complain("skipping the comparison with Redis: redis-server is not installed");
        return true;
    }
    size_t shrinkage = bench->quick ? QUICK_SHRINKAGE : 1;
    struct recording spare = {0};
    struct load load = {
        .subject = run->subject,
        .traffic = traffic_for(bench, id, &spare),
        .connections = run->connections / shrinkage,
        .encounters = run->encounters / shrinkage,
        .warm_up_frames = warm_up_frames(bench),
        .frames = (size_t)bench->seconds * FRAMES_PER_SECOND,
        .lock_step = id == RUN_LOCK_STEP,
    };
    if (id == RUN_LATENCY || id == RUN_HALF_LOAD)
        load.results_per_second = (double)load.encounters / SECONDS_PER_RESULT;
    bool measured = load.traffic && measure(&load, &bench->measured[id]);
    traffic_free(&spare.traffic);
    return measured || complain("the run \"%s\" failed", run->name);
}

static bool is_wanted(const struct bench *bench, enum run_id id)
{
    return !bench->only || strcmp(bench->only, runs[id].name) == 0;
}

static bool take_runs(struct bench *bench)
{
    /* A thousand connections come near the usual limit on open files. The servers inherit ours. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    bool fine = record_fights(&bench->fights, ENEMIES, recorded_frames(bench));
    for (enum run_id id = 0; fine && id < RUN_COUNT; id++)
        fine = !is_wanted(bench, id) || take_run(bench, id);
    return fine;
}

static double if_run(const struct measurement *measured, double value)
{
    return measured->frames > 0 ? value : NAN;
}

static double cpu_us(const struct bench *bench, enum run_id id)
{
    return if_run(&bench->measured[id], bench->measured[id].cpu_us_per_frame);
}

static double mean_size(const struct track *track)
{
    return (double)buffer_length(&track->bytes) / (double)track_length(track);
}

struct figure {
    const char *key;
    double value; /* NaN if the figure needs a run that was skipped */
    const char *meaning;
};

static bool print_figures(const struct figure *figures, size_t count, bool as_json)
{
    if (!as_json) {
        for (size_t i = 0; i < count; i++)
            if (!isnan(figures[i].value))
                printf("%-22s %9.*f  %s\n", figures[i].key, figures[i].value < 100 ? 2 : 0,
                       figures[i].value, figures[i].meaning);
        return true;
    }
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(object, figures[i].key,
                            isnan(figures[i].value) ? json_null() : json_real(figures[i].value));
    return print_json(object);
}

static bool report(const struct bench *bench, bool as_json)
{
    const struct measurement *batched = &bench->measured[RUN_BATCHED];
    const struct measurement *latency = &bench->measured[RUN_LATENCY];
    const struct measurement *half_load = &bench->measured[RUN_HALF_LOAD];
    const struct measurement *steady = &bench->measured[RUN_LOCK_STEP];
    double fight_seconds = (double)(recorded_frames(bench) * RECORDED_FIGHTS) / FRAMES_PER_SECOND;
    const struct figure figures[] = {
        {"cpu_vs_redis", cpu_us(bench, RUN_BATCHED) / cpu_us(bench, RUN_REDIS),
         "batched_us over redis_us"},
        {"cpu_vs_echo", cpu_us(bench, RUN_SINGLE) / cpu_us(bench, RUN_ECHO),
         "single_us over echo_us"},
        {"growth_10x", cpu_us(bench, RUN_CROWDS) / GROWTH / cpu_us(bench, RUN_BATCHED),
         "CPU per enemy at 160 enemies, over that at 16"},
        {"bytes_per_encounter", if_run(batched, batched->bytes_per_encounter),
         "growth of the daemon's resident memory"},
        {"p99_ms", if_run(latency, latency->p99_ms),
         "reply latency from when a frame was due, while results are written"},
        {"lag_p99_ms", if_run(latency, latency->lag_p99_ms),
         "how late the load generator itself sent frames"},
        {"allocations_per_frame",
         if_run(steady, (double)steady->allocations / fmax((double)steady->frames, 1)),
         "in the whole daemon"},
        {"batched_us", cpu_us(bench, RUN_BATCHED), "CPU per frame, 64 encounters a connection"},
        {"redis_us", cpu_us(bench, RUN_REDIS), "CPU per Redis SET, 64 deep"},
        {"single_us", cpu_us(bench, RUN_SINGLE), "CPU per frame, one encounter a connection"},
        {"echo_us", cpu_us(bench, RUN_ECHO), "CPU per frame of a bare libuv echo"},
        {"crowds_us", cpu_us(bench, RUN_CROWDS), "CPU per frame of 160 enemies"},
        {"encounters_per_core", 1e6 / FRAMES_PER_SECOND / cpu_us(bench, RUN_BATCHED),
         "at 30 Hz, from batched_us"},
        {"bytes_when_warm", if_run(batched, batched->bytes_when_warm),
         "per encounter, before any backlog could grow the buffers"},
        {"half_load_p99_ms", if_run(half_load, half_load->p99_ms),
         "p99_ms with half the encounters"},
        {"p50_ms", if_run(latency, latency->p50_ms), "median reply latency"},
        {"worst_ms", if_run(latency, latency->worst_ms), "longest reply latency"},
        {"results_recorded", if_run(latency, (double)latency->results), "while latency was timed"},
        {"allocations", if_run(steady, (double)steady->allocations),
         "behind allocations_per_frame"},
        {"allocation_frames", if_run(steady, (double)steady->frames), "in which they were counted"},
        {"frame_bytes", mean_size(&bench->fights.traffic.requests), "mean size of a frame"},
        {"orders_bytes", mean_size(&bench->fights.traffic.replies), "mean size of its reply"},
        {"swings_per_second", (double)bench->fights.swings / fight_seconds, "in each fight"},
    };
    return print_figures(figures, COUNT_OF(figures), as_json);
}

#define RUN_NAMES "batched, redis, crowds, single, echo, latency, half_load or lock_step"

static int run(const struct command *command, int argc, char **argv)
{
    struct bench bench = {0};
    bool as_json = false;
    const struct flag flags[] = {
        {"json", .help = "print the figures as one JSON object", .on = &as_json},
        {"quick", .help = "an eighth of the load, for 1 s: a check, not a measure",
         .on = &bench.quick},
        {"seconds", "N", "how long each run is timed (default: 10)", .number = &bench.seconds,
         .least = 1, .most = 60},
        {"only", "RUN", "one run, to profile: " RUN_NAMES, .text = &bench.only},
        {0},
    };
    command_parse(command, flags, argc, argv);
    if (bench.seconds == 0)
        bench.seconds = bench.quick ? 1 : 10;
    bool any_wanted = false;
    for (enum run_id id = 0; id < RUN_COUNT; id++)
        any_wanted |= is_wanted(&bench, id);
    if (!any_wanted) {
        complain("--only takes " RUN_NAMES ", not \"%s\"", bench.only);
        return EXIT_USAGE;
    }

    bool fine = take_runs(&bench) && report(&bench, as_json);
    traffic_free(&bench.fights.traffic);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command bench_command = {"bench", NULL,
                                      "Measures a daemon of its own under real fights", run};
