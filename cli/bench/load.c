#include "cli/bench/load.h"

#include <errno.h>
#include <ringmaster.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "cli/bench/callgrind.h"
#include "cli/bench/lane.h"
#include "cli/command.h"
#include "engine/numbers.h"

#define NS_PER_S INT64_C(1000000000)
#define PATIENCE_MS 30000
#define REPORTING_PLAYERS 1000

struct times {
    double *ms; /* with room for every beat */
    size_t count;
};

/* A beat is one lane's batch. The lanes take turns, evenly spread over each step's time. */
struct generator {
    const struct load *load;
    struct lane *lanes;
    int poller, timer;
    size_t unanswered; /* batches, not counting empty ones */

    bool timing;
    int64_t started_ns;
    struct times latencies, lags;

    rm_client *reporter;
    size_t reported, recorded;
};

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}

static size_t beats_per_second_of(const struct load *load)
{
    return load->connections * load->traffic->steps_per_second;
}

static int64_t due_ns(const struct generator *generator, size_t beat)
{
    int64_t beats_per_second = (int64_t)beats_per_second_of(generator->load);
    return generator->started_ns + (int64_t)beat * NS_PER_S / beats_per_second;
}

static void note_lateness(const struct generator *generator, size_t beat, struct times *times)
{
    times->ms[times->count++] = (double)(now_ns() - due_ns(generator, beat)) / 1e6;
}

/* In steps. */
static size_t warm_up_of(const struct load *load, size_t lane)
{
    size_t rate = load->traffic->steps_per_second;
    return load->warm_up_seconds * rate + lane % (STAGGER_S * rate);
}

static bool send_batch(struct generator *generator, struct lane *lane)
{
    generator->unanswered += !lane_is_silent_in(lane, lane->due++);
    return lane_send(lane);
}

static bool take_replies(struct generator *generator, struct lane *lane)
{
    size_t index = (size_t)(lane - generator->lanes);
    size_t batch = lane->answered.batches;
    if (!lane_receive(lane))
        return false;
    for (; batch < lane->answered.batches; batch++) {
        if (lane_is_silent_in(lane, batch))
            continue;
        generator->unanswered--;
        const struct load *load = generator->load;
        if (generator->timing)
            note_lateness(generator, (batch - warm_up_of(load, index)) * load->connections + index,
                          &generator->latencies);
    }
    return lane_send(lane); /* the rest of a batch that met a full socket */
}

/* Returns once some replies have arrived or the timer has fired. */
static bool await_events(struct generator *generator)
{
    struct epoll_event events[64];
    int count = epoll_wait(generator->poller, events, COUNT_OF(events), PATIENCE_MS);
    if (count == 0)
        return complain("the server has stopped answering");
    for (int i = 0; i < count; i++)
        if (events[i].data.ptr && !take_replies(generator, events[i].data.ptr))
            return false;
    return true;
}

static bool await_all_replies(struct generator *generator)
{
    while (generator->unanswered > 0)
        if (!await_events(generator))
            return false;
    return true;
}

static bool await_time(struct generator *generator, int64_t time_ns)
{
    struct itimerspec alarm = {.it_value = {time_ns / NS_PER_S, time_ns % NS_PER_S}};
    if (now_ns() < time_ns)
        timerfd_settime(generator->timer, TFD_TIMER_ABSTIME, &alarm, NULL);
    while (now_ns() < time_ns)
        if (!await_events(generator))
            return false;
    return true;
}

static bool watch(const struct generator *generator, int descriptor, struct lane *lane)
{
    struct epoll_event event = {.events = lane ? EPOLLIN : EPOLLIN | EPOLLET, .data.ptr = lane};
    return epoll_ctl(generator->poller, EPOLL_CTL_ADD, descriptor, &event) == 0 ||
           complain("cannot watch a connection: %s", strerror(errno));
}

static bool open_lanes(struct generator *generator, const char *address)
{
    const struct load *load = generator->load;
    for (size_t i = 0; i < load->connections; i++) {
        struct lane *lane = &generator->lanes[i];
        lane->traffic = load->traffic;
        lane->fights = (load->encounters + i) / load->connections;
        lane->first_fight = i % (load->traffic->fights - lane->fights + 1);
        if (!lane_open(lane, address) || !watch(generator, lane->socket, lane))
            return false;
    }
    return true;
}

static bool warm_up(struct generator *generator)
{
    const struct load *load = generator->load;
    size_t steps = (load->warm_up_seconds + STAGGER_S) * load->traffic->steps_per_second;
    for (size_t step = 0; step < steps; step++) {
        for (size_t i = 0; i < load->connections; i++)
            if (step < warm_up_of(load, i) && !send_batch(generator, &generator->lanes[i]))
                return false;
        if (!await_all_replies(generator))
            return false;
    }
    return true;
}

static bool count_recorded(struct generator *generator)
{
    for (const rm_event *event; (event = rm_next_event(generator->reporter));) {
        if (event->status != RM_OK)
            return complain("a result was not recorded: %s", event->message);
        generator->recorded += event->kind == RM_EVENT_RECORDED;
    }
    return true;
}

static bool report_if_due(struct generator *generator, size_t beat)
{
    double seconds = (double)(due_ns(generator, beat) - generator->started_ns) / NS_PER_S;
    if ((double)generator->reported >= seconds * generator->load->results_per_second)
        return true;
    char player[32];
    snprintf(player, sizeof player, "veteran-%zu", generator->reported % REPORTING_PLAYERS);
    rm_result result = RM_INIT(rm_result);
    result.player = player;
    result.enemies = "archer:2+goblin:6+ogre:2+orc:4+shaman:2";
    result.difficulty = (double)(generator->reported++ % 7) / 7;
    if (rm_report(generator->reporter, &result, NULL) != RM_OK)
        return complain("%s", rm_last_error(generator->reporter));
    rm_pump(generator->reporter);
    return count_recorded(generator);
}

static bool await_results(struct generator *generator)
{
    if (generator->reporter && rm_flush(generator->reporter, PATIENCE_MS) != RM_OK)
        return complain("%s", rm_last_error(generator->reporter));
    return count_recorded(generator);
}

static bool play(struct generator *generator)
{
    const struct load *load = generator->load;
    generator->timing = true;
    generator->started_ns = now_ns();
    for (size_t beat = 0; beat < load->seconds * beats_per_second_of(load); beat++) {
        struct lane *lane = &generator->lanes[beat % load->connections];
        if (lane_is_silent_in(lane, lane->due)) {
            lane->due++;
            continue;
        }
        if (!(load->lock_step ? await_all_replies(generator)
                              : await_time(generator, due_ns(generator, beat))))
            return false;
        note_lateness(generator, beat, &generator->lags);
        if (!send_batch(generator, lane) || !report_if_due(generator, beat))
            return false;
    }
    return await_all_replies(generator) && await_results(generator);
}

static int compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static void rank_times(const struct generator *generator, struct measurement *measurement)
{
    const struct times *latencies = &generator->latencies, *lags = &generator->lags;
    qsort(latencies->ms, latencies->count, sizeof(double), compare_doubles);
    qsort(lags->ms, lags->count, sizeof(double), compare_doubles);
    measurement->p50_ms = latencies->ms[latencies->count / 2];
    measurement->p99_ms = latencies->ms[latencies->count * 99 / 100];
    measurement->worst_ms = latencies->ms[latencies->count - 1];
    measurement->lag_p99_ms = lags->ms[lags->count * 99 / 100];
}

static size_t count_timed_frames(const struct generator *generator)
{
    size_t frames = 0;
    for (size_t i = 0; i < generator->load->connections; i++) {
        const struct lane *lane = &generator->lanes[i];
        for (size_t batch = warm_up_of(generator->load, i); batch < lane->due; batch++)
            frames += lane_frames_in(lane, batch);
    }
    return frames;
}

/* A daemon under callgrind takes a new connection as the mark, and then welcomes it. */
static bool mark_profile(const struct load *load, const struct subject *subject)
{
    if (load->subject != SUBJECT_COUNTED_DAEMON)
        return true;
    struct lane lane = {.traffic = load->traffic};
    bool welcomed = lane_open(&lane, subject->process.address);
    if (lane.socket >= 0)
        close(lane.socket);
    return welcomed;
}

static bool drive(struct generator *generator, const struct subject *subject,
                  struct measurement *measurement)
{
    const struct load *load = generator->load;
    struct usage idle;
    struct usage warm;
    struct usage done;
    if (!watch(generator, generator->timer, NULL) || !subject_usage(subject, &idle) ||
        !open_lanes(generator, subject->process.address) || !warm_up(generator))
        return false;
    if (load->results_per_second > 0)
        generator->reporter = rm_connect(subject->process.address, NULL);
    if (!mark_profile(load, subject) || !subject_usage(subject, &warm) || !play(generator) ||
        !subject_usage(subject, &done) || !mark_profile(load, subject))
        return false;

    *measurement = (struct measurement){
        .fight_seconds = load->seconds * load->encounters,
        .frames = count_timed_frames(generator),
        .results = generator->recorded,
        .allocations = (size_t)(done.allocations - warm.allocations),
        .cpu_us = (double)(done.cpu_ns - warm.cpu_ns) / 1e3,
        .bytes_when_warm =
            (double)(warm.resident_bytes - idle.resident_bytes) / (double)load->encounters,
        .bytes_per_encounter =
            (double)(done.resident_bytes - idle.resident_bytes) / (double)load->encounters,
    };
    if (!load->lock_step)
        rank_times(generator, measurement);
    return true;
}

static bool generate(const struct load *load, const struct subject *subject,
                     struct measurement *measurement)
{
    size_t beats = load->seconds * beats_per_second_of(load);
    struct generator generator = {
        .load = load,
        .lanes = calloc(load->connections, sizeof(struct lane)),
        .latencies.ms = calloc(beats, sizeof(double)),
        .lags.ms = calloc(beats, sizeof(double)),
        .poller = epoll_create1(0),
        .timer = timerfd_create(CLOCK_MONOTONIC, 0),
    };
    bool driven = generator.lanes && generator.latencies.ms && generator.lags.ms
                      ? drive(&generator, subject, measurement)
                      : complain("out of memory");

    for (size_t i = 0; generator.lanes && i < load->connections; i++)
        if (generator.lanes[i].traffic && generator.lanes[i].socket >= 0)
            close(generator.lanes[i].socket);
    rm_disconnect(generator.reporter);
    close(generator.poller);
    close(generator.timer);
    free(generator.lanes);
    free(generator.latencies.ms);
    free(generator.lags.ms);
    return driven;
}

bool measure(const struct load *load, const struct subject_files *files,
             struct measurement *measurement)
{
    struct subject subject;
    bool measured =
        subject_start(&subject, load->subject, files) && generate(load, &subject, measurement);
    if (!subject_stop(&subject) || !measured)
        return false;
    struct instructions counted = {0};
    if (load->subject == SUBJECT_COUNTED_DAEMON && !callgrind_collect(files->profile, &counted))
        return false;
    measurement->instructions = counted.all;
    return true;
}
