#include "cli/bench/figures.h"

#include <math.h>

#include "cli/command.h"
#include "engine/numbers.h"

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
                printf("%-25s %9.*f  %s\n", figures[i].key, figures[i].value < 100 ? 2 : 0,
                       figures[i].value, figures[i].meaning);
        return true;
    }
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(object, figures[i].key,
                            isnan(figures[i].value) ? json_null() : json_real(figures[i].value));
    return print_json(object);
}

static double if_run(const struct measurement *measured, double value)
{
    return measured->fight_seconds > 0 ? value : NAN;
}

static double per_frame(const struct measurement *measured, double total)
{
    return measured->frames > 0 ? total / (double)measured->frames : NAN;
}

static double per_fight_second(const struct measurement *measured, double total)
{
    return measured->fight_seconds > 0 ? total / (double)measured->fight_seconds : NAN;
}

static double frame_us(const struct bench *bench, enum run_id id)
{
    return per_frame(&bench->measured[id], bench->measured[id].cpu_us);
}

static double second_us(const struct bench *bench, enum run_id id)
{
    return per_fight_second(&bench->measured[id], bench->measured[id].cpu_us);
}

static double instructions(const struct bench *bench, enum run_id id)
{
    return per_fight_second(&bench->measured[id], (double)bench->measured[id].instructions);
}

static double mean_size(const struct track *track)
{
    return (double)buffer_length(&track->bytes) / (double)track_length(track);
}

/* For one second of one of the main fights. */
struct flow {
    double messages, bytes;
};

static struct flow flow_when_warm(const struct bench *bench, const struct track *track)
{
    size_t first = warm_up_seconds(bench) * STEPS_PER_SECOND * bench->fights.traffic.fights;
    size_t steps = track_length(track) - first;
    double fight_seconds = (double)steps / STEPS_PER_SECOND;
    return (struct flow){(double)track_count_sent(track, first, steps) / fight_seconds,
                         (double)track_slice(track, first, steps).size / fight_seconds};
}

bool print_bench_figures(const struct bench *bench, bool as_json)
{
    const struct measurement *batched = &bench->measured[RUN_BATCHED];
    const struct measurement *latency = &bench->measured[RUN_LATENCY];
    const struct measurement *half_load = &bench->measured[RUN_HALF_LOAD];
    const struct measurement *steady = &bench->measured[RUN_LOCK_STEP];
    const struct recording *fights = &bench->fights;
    struct flow in = flow_when_warm(bench, &fights->traffic.requests);
    struct flow out = flow_when_warm(bench, &fights->traffic.replies);
    double fight_seconds = (double)track_length(&fights->traffic.requests) / STEPS_PER_SECOND;
    const struct figure figures[] = {
        {"step_vs_redis",
         second_us(bench, RUN_BATCHED) / STEPS_PER_SECOND / frame_us(bench, RUN_REDIS),
         "CPU per step at 60 Hz, over redis_us"},
        {"second_us", second_us(bench, RUN_BATCHED),
         "CPU per fight-second, 64 encounters a connection"},
        {"coop_second_us", second_us(bench, RUN_COOP), "the same with four players who hit back"},
        {"map_second_us", second_us(bench, RUN_MAP), "the same with a map and brains"},
        {"unpaced_second_us", second_us(bench, RUN_UNPACED), "the same when every step is sent"},
        {"encounters_per_core", 1e6 / second_us(bench, RUN_BATCHED), "at 60 Hz, from second_us"},
        {"instructions", instructions(bench, RUN_INSTRUCTIONS), "the daemon's, per fight-second"},
        {"coop_instructions", instructions(bench, RUN_COOP_INSTRUCTIONS),
         "the same with four players who hit back"},
        {"map_instructions", instructions(bench, RUN_MAP_INSTRUCTIONS),
         "the same with a map and brains"},
        {"instructions_144_vs_30",
         instructions(bench, RUN_AT_144_HZ) / instructions(bench, RUN_AT_30_HZ),
         "instructions at 144 Hz, over those at 30 Hz"},
        {"sdk_instructions_per_step", instructions(bench, RUN_SDK) / STEPS_PER_SECOND,
         "in all of a game's calls, over TCP"},
        {"bytes_per_second", in.bytes + out.bytes, "for each fight, both ways"},
        {"bytes_in_per_second", in.bytes, "to the daemon"},
        {"bytes_out_per_second", out.bytes, "from the daemon"},
        {"frames_per_second", in.messages, "for each fight, regular and interim"},
        {"cpu_vs_redis", frame_us(bench, RUN_BATCHED) / frame_us(bench, RUN_REDIS),
         "batched_us over redis_us"},
        {"cpu_vs_echo", frame_us(bench, RUN_SINGLE) / frame_us(bench, RUN_ECHO),
         "single_us over echo_us"},
        {"growth_10x", second_us(bench, RUN_CROWDS) / GROWTH / second_us(bench, RUN_BATCHED),
         "CPU per enemy at 160 enemies, over that at 16"},
        {"bytes_per_encounter", if_run(batched, batched->bytes_per_encounter),
         "growth of the daemon's resident memory"},
        {"p99_ms", if_run(latency, latency->p99_ms),
         "reply latency from when a step was due, while results are written"},
        {"lag_p99_ms", if_run(latency, latency->lag_p99_ms),
         "how late the load generator itself sent frames"},
        {"allocations_per_frame", per_frame(steady, (double)steady->allocations),
         "in the whole daemon"},
        {"batched_us", frame_us(bench, RUN_BATCHED), "CPU per frame, 64 encounters a connection"},
        {"redis_us", frame_us(bench, RUN_REDIS), "CPU per Redis SET, 64 deep"},
        {"single_us", frame_us(bench, RUN_SINGLE), "CPU per frame, one encounter a connection"},
        {"echo_us", frame_us(bench, RUN_ECHO), "CPU per frame of a bare libuv echo"},
        {"crowds_us", frame_us(bench, RUN_CROWDS), "CPU per frame of 160 enemies"},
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
        {"frame_bytes", mean_size(&fights->regular_frames), "mean size of a regular frame"},
        {"orders_bytes", mean_size(&fights->regular_replies), "mean size of its reply"},
        {"swings_per_second", (double)fights->swings / fight_seconds, "in each fight"},
    };
    return print_figures(figures, COUNT_OF(figures), as_json);
}
