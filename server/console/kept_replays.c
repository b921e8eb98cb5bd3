#include "console/kept_replays.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#define MAX_KEPT 16
#define MAX_KEPT_BYTES ((size_t)128 << 20)
#define KEPT_FOR_MS 120000
#define AWAITED_FOR_MS 2000 /* after which its window must have gone */
#define SWEEP_EVERY_MS 200  /* also the longest that stopping waits for a sweep */

/* It exists while any is kept. */
struct kept_replays {
    struct task sweep;
    bool is_sweeping;
    uv_timer_t sweep_due;
    struct kept_replay *list;
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

static uint64_t idle_ms(const struct kept_replay *kept)
{
    return now_ms() - kept->used_ms;
}

static bool is_in_use(const struct kept_replay *kept)
{
    return kept->is_awaited && idle_ms(kept) < AWAITED_FOR_MS;
}

static void drop(struct kept_replays *all, struct kept_replay *kept)
{
    DL_DELETE(all->list, kept);
    frame_store_free(kept->frames);
    timeline_free(kept->timeline);
    survey_free(&kept->survey);
    replay_close(kept->replay);
    free(kept);
}

static void drop_idle(struct task *task)
{
    struct kept_replays *all = (struct kept_replays *)task;
    struct kept_replay *kept, *next;
    DL_FOREACH_SAFE (all->list, kept, next)
        if (idle_ms(kept) > KEPT_FOR_MS)
            drop(all, kept);
}

static void on_closed(uv_handle_t *timer)
{
    free(timer->data);
}

static void on_swept(struct task *task)
{
    struct kept_replays *all = (struct kept_replays *)task;
    struct console *console = task->console;
    all->is_sweeping = false;
    if (console->lanes[LANE_RECORDINGS] || (all->list && !console->closing))
        return;
    while (all->list)
        drop(all, all->list);
    console->kept_replays = NULL;
    uv_close((uv_handle_t *)&all->sweep_due, on_closed);
}

static void on_sweep_due(uv_timer_t *timer)
{
    struct kept_replays *all = timer->data;
    if (!all->is_sweeping)
        task_submit(all->sweep.console, &all->sweep);
    all->is_sweeping = true;
}

bool kept_replays_prepare(struct console *console)
{
    if (console->kept_replays)
        return true;
    struct kept_replays *all = console->kept_replays = calloc(1, sizeof *all);
    if (!all)
        return false;
    all->sweep = (struct task){
        .lane = LANE_RECORDINGS, .work = drop_idle, .finish = on_swept, .console = console};
    uv_timer_init(console->host.loop, &all->sweep_due);
    all->sweep_due.data = all;
    uv_timer_start(&all->sweep_due, on_sweep_due, SWEEP_EVERY_MS, SWEEP_EVERY_MS);
    return true;
}

bool kept_replay_has_ended(const struct kept_replay *kept)
{
    return kept->step == REPLAY_END || kept->step == REPLAY_CUT || kept->step == REPLAY_FAILED;
}

void kept_replay_step(struct kept_replay *kept)
{
    struct listed_encounter listed;
    kept->step = replay_record(kept->replay, &listed);
    if (kept->step == REPLAY_SAME || kept->step == REPLAY_DIFFERS)
        survey_note(&kept->survey, listed, kept->step == REPLAY_DIFFERS ? &kept->problem : NULL);
}

static bool is_of(const struct kept_replay *kept, const struct recording_file *file,
                  uint64_t encounter)
{
    return kept->encounter == encounter && strcmp(kept->file.path, file->path) == 0;
}

/* False unless the file is as it was, or has only grown. */
static bool follow(struct kept_replay *kept, const struct recording_file *file)
{
    if (strcmp(file->stamp, kept->file.stamp) == 0)
        return true;
    if (file->id != kept->file.id || file->bytes <= kept->file.bytes || kept->step == REPLAY_FAILED)
        return false;
    kept->file = *file;
    kept->step = REPLAY_PASSED;
    bool is_same = replay_resume(kept->replay);
    replay_pause(kept->replay);
    return is_same;
}

static bool remembers(const struct kept_replay *kept, struct moment moment)
{
    struct frame_range range = frame_store_range(kept->frames);
    return range.first == 0 || (range.first <= moment.index && range.first_ms <= moment.time);
}

static struct kept_replay *find(struct kept_replays *all, const struct recording_file *file,
                                uint64_t encounter, struct moment wanted)
{
    struct kept_replay *best = NULL, *kept, *next;
    DL_FOREACH_SAFE (all->list, kept, next) {
        if (!is_of(kept, file, encounter))
            continue;
        if (!follow(kept, file))
            drop(all, kept);
        else if (remembers(kept, wanted) &&
                 (!best || replay_offset(kept->replay) > replay_offset(best->replay)))
            best = kept;
    }
    return best;
}

/* The one that has been idle longest, of those that nobody awaits; or NULL. */
static struct kept_replay *least_needed(const struct kept_replays *all)
{
    struct kept_replay *least = NULL, *kept;
    DL_FOREACH (all->list, kept)
        if (!is_in_use(kept) && (!least || kept->used_ms < least->used_ms))
            least = kept;
    return least;
}

static bool make_room(struct kept_replays *all)
{
    size_t count;
    struct kept_replay *kept;
    DL_COUNT(all->list, kept, count);
    if (count < MAX_KEPT)
        return true;
    if (!(kept = least_needed(all)))
        return false;
    drop(all, kept);
    return true;
}

static struct kept_replay *start(struct inquiry *inquiry, const struct recording_file *file,
                                 uint64_t encounter)
{
    struct kept_replays *all = inquiry->task.console->kept_replays;
    if (!make_room(all)) {
        inquiry->task.failure = "too many recordings are being replayed; try again";
        return NULL;
    }
    struct kept_replay *kept = calloc(1, sizeof *kept);
    if (!kept) {
        inquiry->task.failure = "out of memory";
        return NULL;
    }
    kept->file = *file;
    kept->encounter = encounter;
    kept->step = REPLAY_PASSED;
    DL_APPEND(all->list, kept);
    if (!(kept->frames = frame_store_new()) || !(kept->timeline = timeline_new())) {
        inquiry->task.failure = "out of memory";
    } else if (!(kept->replay = replay_open(kept->file.path, encounter, &kept->problem))) {
        inquiry_refuse(inquiry, MHD_HTTP_UNPROCESSABLE_CONTENT, kept->problem.text);
    } else {
        replay_keep(kept->replay, kept->frames, kept->timeline);
        return kept;
    }
    drop(all, kept);
    return NULL;
}

struct kept_replay *kept_replay_take(struct inquiry *inquiry, const struct recording_file *file,
                                     uint64_t encounter, struct moment wanted)
{
    struct kept_replays *all = inquiry->task.console->kept_replays;
    struct kept_replay *kept = find(all, file, encounter, wanted);
    if (kept && (kept_replay_has_ended(kept) || replay_resume(kept->replay)))
        return kept;
    if (kept)
        drop(all, kept);
    return start(inquiry, file, encounter);
}

static void weigh(struct kept_replay *kept)
{
    kept->bytes = replay_bytes(kept->replay) + survey_bytes(&kept->survey) +
                  frame_store_bytes(kept->frames) + timeline_bytes(kept->timeline);
}

static void shed_frames(struct kept_replay *kept)
{
    frame_store_shed(kept->frames);
    struct frame_range left = frame_store_range(kept->frames);
    timeline_forget_before(kept->timeline, left.first_ms - TIMELINE_MS, (uint32_t)left.first);
    weigh(kept);
}

/* The larger it is, and the longer it has been idle, the sooner its frames go. */
static uint64_t burden(const struct kept_replay *kept)
{
    return kept->bytes * (1 + idle_ms(kept) / AWAITED_FOR_MS);
}

/* False if they fit, or if nothing more can go. */
static bool lighten(struct kept_replays *all, const struct kept_replay *just_used)
{
    size_t bytes = 0;
    struct kept_replay *heaviest = NULL, *kept;
    DL_FOREACH (all->list, kept) {
        bytes += kept->bytes;
        if (frame_store_can_shed(kept->frames) && (!heaviest || burden(kept) > burden(heaviest)))
            heaviest = kept;
    }
    if (bytes <= MAX_KEPT_BYTES)
        return false;
    if (heaviest)
        shed_frames(heaviest);
    else if ((kept = least_needed(all)) && kept != just_used)
        drop(all, kept);
    else
        return false;
    return true;
}

void kept_replay_put_back(struct console *console, struct kept_replay *kept, bool is_awaited)
{
    replay_pause(kept->replay);
    kept->used_ms = now_ms();
    kept->is_awaited = is_awaited;
    weigh(kept);
    while (lighten(console->kept_replays, kept))
        continue;
}

void kept_replays_renew(struct console *console, const struct recording_file *file,
                        uint64_t encounter)
{
    struct kept_replay *kept;
    DL_FOREACH (console->kept_replays->list, kept) {
        if (is_of(kept, file, encounter) && !is_in_use(kept)) {
            kept->used_ms = now_ms();
            kept->is_awaited = false;
        }
    }
}
