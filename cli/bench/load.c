#include "cli/bench/load.h"

#include <errno.h>
#include <ringmaster.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "cli/bench/lane.h"
#include "cli/command.h"
#include "engine/numbers.h"

#define NS_PER_S INT64_C(1000000000)
#define PATIENCE_MS 30000
#define REPORTING_PLAYERS 1000

/* A beat is one lane's batch. The lanes take turns, evenly spread over each frame's time. */
struct generator {
    const struct load *load;
    struct lane *lanes;
    int poller, timer;
    size_t unanswered; /* batches */

    bool timing;
    int64_t started_ns;
    double *latency_ms, *lag_ms; /* by beat */

    rm_client *reporter;
    size_t reported, recorded;
};

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}

static int64_t due_ns(const struct generator *generator, size_t beat)
{
    int64_t beats_per_second = (int64_t)generator->load->connections * FRAMES_PER_SECOND;
    return generator->started_ns + (int64_t)beat * NS_PER_S / beats_per_second;
}

static double ms_since_due(const struct generator *generator, size_t beat)
{
    return (double)(now_ns() - due_ns(generator, beat)) / 1e6;
}

static size_t warm_up_of(const struct load *load, size_t lane)
{
    return load->warm_up_frames + lane % STAGGER_FRAMES;
}

static bool send_batch(struct generator *generator, struct lane *lane)
{
    generator->unanswered++;
    lane->due++;
    return lane_send(lane);
}

static bool take_replies(struct generator *generator, struct lane *lane)
{
    size_t index = (size_t)(lane - generator->lanes);
    size_t batch = lane->answered.batches;
    if (!lane_receive(lane))
        return false;
    generator->unanswered -= lane->answered.batches - batch;
    for (; generator->timing && batch < lane->answered.batches; batch++) {
        const struct load *load = generator->load;
        size_t beat = (batch - warm_up_of(load, index)) * load->connections + index;
        generator->latency_ms[beat] = ms_since_due(generator, beat);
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
        lane->first_fight = i % (RECORDED_FIGHTS - lane->fights + 1);
        if (!lane_open(lane, address) || !watch(generator, lane->socket, lane))
            return false;
    }
    return true;
}

static bool warm_up(struct generator *generator)
{
    const struct load *load = generator->load;
    for (size_t frame = 0; frame < load->warm_up_frames + STAGGER_FRAMES; frame++) {
        for (size_t i = 0; i < load->connections; i++)
            if (frame < warm_up_of(load, i) && !send_batch(generator, &generator->lanes[i]))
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
    for (size_t beat = 0; beat < load->frames * load->connections; beat++) {
        if (!(load->lock_step ? await_all_replies(generator)
                              : await_time(generator, due_ns(generator, beat))))
            return false;
        generator->lag_ms[beat] = ms_since_due(generator, beat);
        if (!send_batch(generator, &generator->lanes[beat % load->connections]) ||
            !report_if_due(generator, beat))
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
    size_t beats = generator->load->frames * generator->load->connections;
    qsort(generator->latency_ms, beats, sizeof(double), compare_doubles);
    qsort(generator->lag_ms, beats, sizeof(double), compare_doubles);
    measurement->p50_ms = generator->latency_ms[beats / 2];
    measurement->p99_ms = generator->latency_ms[beats * 99 / 100];
    measurement->worst_ms = generator->latency_ms[beats - 1];
    measurement->lag_p99_ms = generator->lag_ms[beats * 99 / 100];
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
    if (!subject_usage(subject, &warm) || !play(generator) || !subject_usage(subject, &done))
        return false;

    size_t frames = load->frames * load->encounters;
    *measurement = (struct measurement){
        .frames = frames,
        .results = generator->recorded,
        .allocations = (size_t)(done.allocations - warm.allocations),
        .cpu_us_per_frame = (double)(done.cpu_ns - warm.cpu_ns) / 1e3 / (double)frames,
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
    struct generator generator = {
        .load = load,
        .lanes = calloc(load->connections, sizeof(struct lane)),
        .latency_ms = calloc(load->frames * load->connections, sizeof(double)),
        .lag_ms = calloc(load->frames * load->connections, sizeof(double)),
        .poller = epoll_create1(0),
        .timer = timerfd_create(CLOCK_MONOTONIC, 0),
    };
    bool driven = generator.lanes && generator.latency_ms && generator.lag_ms
                      ? drive(&generator, subject, measurement)
                      : complain("out of memory");

    for (size_t i = 0; generator.lanes && i < load->connections; i++)
        if (generator.lanes[i].traffic && generator.lanes[i].socket >= 0)
            close(generator.lanes[i].socket);
    rm_disconnect(generator.reporter);
    close(generator.poller);
    close(generator.timer);
    free(generator.lanes);
    free(generator.latency_ms);
    free(generator.lag_ms);
    return driven;
}

bool measure(const struct load *load, struct measurement *measurement)
{
    struct subject subject;
    bool measured = subject_start(&subject, load->subject) && generate(load, &subject, measurement);
    return subject_stop(&subject) && measured;
}
