#include "cli/bench/runs.h"

#include <string.h>
#include <sys/resource.h>

#include "cli/bench/callgrind.h"
#include "cli/bench/folder.h"
#include "cli/bench/game.h"
#include "cli/bench/hall.h"
#include "cli/command.h"

#define FOES 16
#define CROWD_FOES ((size_t)FOES * GROWTH)
#define INTERVAL_MS 100
#define RECORDED_FIGHTS 64 /* which is the most that a connection can replay */
#define WARM_UP_S 5
#define QUICK_WARM_UP_S 2
#define QUICK_SHRINKAGE 8
#define SECONDS_PER_RESULT 30 /* for each encounter */

static const struct fight_plan main_fight = {FIGHT_ALONE, FOES, STEPS_PER_SECOND, INTERVAL_MS};
static const struct fight_plan at_30_hz = {FIGHT_ALONE, FOES, 30, INTERVAL_MS};
static const struct fight_plan at_144_hz = {FIGHT_ALONE, FOES, 144, INTERVAL_MS};
static const struct fight_plan unpaced = {FIGHT_ALONE, FOES, STEPS_PER_SECOND, 0};
static const struct fight_plan crowds = {FIGHT_ALONE, CROWD_FOES, STEPS_PER_SECOND, INTERVAL_MS};
static const struct fight_plan coop = {FIGHT_COOP, FOES, STEPS_PER_SECOND, INTERVAL_MS};
static const struct fight_plan hall = {FIGHT_IN_HALL, FOES, STEPS_PER_SECOND, INTERVAL_MS};

static const struct run {
    const char *name; /* Two runs that give one figure may share it. */
    enum subject_kind subject;
    size_t connections, encounters;
    const struct fight_plan *plan; /* NULL for the main fight */
} runs[RUN_COUNT] = {
    [RUN_BATCHED] = {"batched", SUBJECT_DAEMON, 80, 5120, NULL},
    [RUN_REDIS] = {"redis", SUBJECT_REDIS, 80, 5120, NULL},
    [RUN_CROWDS] = {"crowds", SUBJECT_DAEMON, 2, 128, &crowds},
    [RUN_COOP] = {"coop", SUBJECT_DAEMON, 16, 1024, &coop},
    [RUN_MAP] = {"map", SUBJECT_DAEMON, 8, 512, &hall},
    [RUN_UNPACED] = {"unpaced", SUBJECT_DAEMON, 16, 1024, &unpaced},
    [RUN_SINGLE] = {"single", SUBJECT_DAEMON, 1000, 1000, NULL},
    [RUN_ECHO] = {"echo", SUBJECT_ECHO, 1000, 1000, NULL},
    [RUN_LATENCY] = {"latency", SUBJECT_DAEMON, 80, 5000, NULL},
    [RUN_HALF_LOAD] = {"half_load", SUBJECT_DAEMON, 40, 2500, NULL},
    [RUN_LOCK_STEP] = {"lock_step", SUBJECT_DAEMON, 8, 512, NULL},
    [RUN_INSTRUCTIONS] = {"instructions", SUBJECT_COUNTED_DAEMON, 1, 64, NULL},
    [RUN_COOP_INSTRUCTIONS] = {"coop_instructions", SUBJECT_COUNTED_DAEMON, 1, 16, &coop},
    [RUN_MAP_INSTRUCTIONS] = {"map_instructions", SUBJECT_COUNTED_DAEMON, 1, 16, &hall},
    [RUN_AT_30_HZ] = {"rates", SUBJECT_COUNTED_DAEMON, 1, 64, &at_30_hz},
    [RUN_AT_144_HZ] = {"rates", SUBJECT_COUNTED_DAEMON, 1, 64, &at_144_hz},
    [RUN_SDK] = {"sdk", SUBJECT_DAEMON, 1, 1, NULL},
};

bool is_run_name(const char *name)
{
    for (enum run_id id = 0; id < RUN_COUNT; id++)
        if (strcmp(name, runs[id].name) == 0)
            return true;
    return false;
}

size_t warm_up_seconds(const struct bench *bench)
{
    return bench->quick ? QUICK_WARM_UP_S : WARM_UP_S;
}

static bool needs_callgrind(enum run_id id)
{
    return runs[id].subject == SUBJECT_COUNTED_DAEMON || id == RUN_SDK;
}

/* The other fights get half as long, and so does callgrind, which is slow but has no noise to
 * average out. The SDK's run has only one fight, so it needs longer to see as much. */
static size_t measured_seconds(const struct bench *bench, enum run_id id)
{
    size_t seconds = (size_t)bench->seconds;
    if (id == RUN_SDK)
        return seconds * 2;
    return runs[id].plan || needs_callgrind(id) ? (seconds + 1) / 2 : seconds;
}

static size_t recorded_seconds(const struct bench *bench, enum run_id id)
{
    return warm_up_seconds(bench) + STAGGER_S + measured_seconds(bench, id);
}

static size_t shrunk(const struct bench *bench, size_t count)
{
    return bench->quick && count >= QUICK_SHRINKAGE ? count / QUICK_SHRINKAGE : count;
}

/* Returns the traffic for a run, which may be made in `spare`; or NULL after saying why. */
static const struct traffic *traffic_for(const struct bench *bench, enum run_id id,
                                         const char *rules, struct recording *spare)
{
    const struct run *run = &runs[id];
    size_t seconds = recorded_seconds(bench, id);
    size_t fights = run->encounters < RECORDED_FIGHTS ? run->encounters : RECORDED_FIGHTS;
    bool made;
    if (run->plan)
        made = record_traffic(spare, run->plan, rules, shrunk(bench, fights), seconds);
    else if (run->subject == SUBJECT_ECHO)
        made =
            traffic_for_echo(&spare->traffic, &bench->fights.traffic) || complain("out of memory");
    else if (run->subject == SUBJECT_REDIS)
        made = traffic_for_redis(&spare->traffic, fights, seconds, &bench->fights.regular_frames) ||
               complain("out of memory");
    else
        return &bench->fights.traffic;
    return made ? &spare->traffic : NULL;
}

static struct load load_for(const struct bench *bench, enum run_id id,
                            const struct traffic *traffic)
{
    const struct run *run = &runs[id];
    bool times_replies = id == RUN_LATENCY || id == RUN_HALF_LOAD;
    struct load load = {
        .subject = run->subject,
        .traffic = traffic,
        .connections = shrunk(bench, run->connections),
        .encounters = shrunk(bench, run->encounters),
        .warm_up_seconds = warm_up_seconds(bench),
        .seconds = measured_seconds(bench, id),
        .lock_step = id == RUN_LOCK_STEP || needs_callgrind(id) || (bench->quick && !times_replies),
    };
    if (load.encounters > load.connections * traffic->fights)
        load.encounters = load.connections * traffic->fights;
    if (times_replies)
        load.results_per_second = (double)load.encounters / SECONDS_PER_RESULT;
    return load;
}

static bool replay_fights(struct bench *bench, enum run_id id, const struct subject_files *files)
{
    struct recording spare = {0};
    const struct traffic *traffic = traffic_for(bench, id, files->rules, &spare);
    bool measured = false;
    if (traffic) {
        struct load load = load_for(bench, id, traffic);
        measured = measure(&load, files, &bench->measured[id]);
    }
    recording_free(&spare);
    return measured;
}

static bool count_sdk(struct bench *bench, const struct subject_files *files)
{
    char seconds[16];
    snprintf(seconds, sizeof seconds, "%d", bench->seconds);
    const char *arguments[] = {"bench", "--seconds", seconds, bench->quick ? "--quick" : NULL,
                               NULL};
    struct measurement *measured = &bench->measured[RUN_SDK];
    measured->fight_seconds = measured_seconds(bench, RUN_SDK);
    return game_count(files, arguments, &measured->instructions);
}

bool play_sdk_run(const struct bench *bench, const char *address)
{
    return game_play(address, &main_fight, warm_up_seconds(bench),
                     measured_seconds(bench, RUN_SDK));
}

static bool keep_profile_if_alone(const struct bench *bench, enum run_id id, const char *profile)
{
    char path[64];
    snprintf(path, sizeof path, "callgrind.out.%s", runs[id].name);
    return !bench->only || !needs_callgrind(id) || callgrind_keep(profile, path);
}

static bool take_run(struct bench *bench, enum run_id id)
{
    const struct run *run = &runs[id];
    char folder[FOLDER_SIZE], rules[PATH_SIZE], profile[PATH_SIZE];
    if (!folder_make(folder))
        return false;
    snprintf(rules, sizeof rules, "%s/rules.yaml", folder);
    snprintf(profile, sizeof profile, "%s/callgrind.out", folder);
    const struct subject_files files = {
        .folder = folder,
        .rules = run->plan && run->plan->kind == FIGHT_IN_HALL ? rules : NULL,
        .profile = profile,
    };
    bool measured = (!files.rules || hall_write_rules(rules)) &&
                    (id == RUN_SDK ? count_sdk(bench, &files) : replay_fights(bench, id, &files)) &&
                    keep_profile_if_alone(bench, id, profile);
    folder_remove(folder);
    return measured || complain("the run \"%s\" failed", run->name);
}

static bool is_wanted(const struct bench *bench, enum run_id id)
{
    if (bench->only)
        return strcmp(bench->only, runs[id].name) == 0;
    return !bench->quick || !needs_callgrind(id);
}

static bool can_compare_with_redis(void)
{
    return is_installed(REDIS) ||
           complain("skipping the comparison with Redis: " REDIS " is not installed");
}

static bool can_count_instructions(void)
{
#ifdef __SANITIZE_ADDRESS__
    return complain("skipping the counts of instructions: valgrind cannot run a sanitized build");
#else
    return is_installed("valgrind") ||
           complain("skipping the counts of instructions: valgrind is not installed");
#endif
}

bool take_runs(struct bench *bench)
{
    /* A thousand connections come near the usual limit on open files. The servers inherit ours. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    if (!record_traffic(&bench->fights, &main_fight, NULL, RECORDED_FIGHTS,
                        recorded_seconds(bench, RUN_BATCHED)))
        return false;
    for (enum run_id id = 0; id < RUN_COUNT; id++) {
        if (!is_wanted(bench, id) || (id == RUN_REDIS && !can_compare_with_redis()))
            continue;
        if (needs_callgrind(id) && !can_count_instructions())
            break; /* Those runs come last. */
        if (!take_run(bench, id))
            return false;
    }
    return true;
}
