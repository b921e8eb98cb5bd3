/* What is in a recording, and a run of one encounter's frames. Requests take short turns at
 * replaying, so a large file holds up no other. One with a `patience`, in milliseconds, is answered
 * after that long with its progress; asked again, it goes on from there. */
#include "console/kept_replays.h"

#include <stdio.h>
#include <string.h>

#include "console/encounter_json.h"

#define NS_PER_MS 1000000
#define TURN_MS 20
#define MAX_FRAMES 600
#define ENOUGH_BYTES ((size_t)4 << 20) /* to send, or to read on for the rest of a run */

struct playback {
    struct inquiry inquiry;
    char name[MAX_FILE_NAME_BYTES + 2]; /* so that one too long stays too long */
    char known[STAMP_SIZE];             /* of the survey that the page has */
    uint64_t encounter;                 /* or 0 for all */
    struct moment from;
    size_t count;
    bool wants_timeline;
    uint64_t asked_ns, patience_ms;
    void (*answer)(struct playback *playback, struct kept_replay *kept);
};

static json_t *text_if(bool applies, const struct problem *problem)
{
    return applies ? lenient_string(problem->text) : json_null();
}

static void answer_with_survey(struct playback *playback, struct kept_replay *kept)
{
    const struct problem *difference = &kept->survey.difference;
    json_t *json = json_object();
    add_member(&json, "stamp", json_string(kept->file.stamp));
    add_member(&json, "id", json_integer((json_int_t)kept->file.id));
    add_member(&json, "bytes", json_integer((json_int_t)kept->file.bytes));
    add_member(&json, "release", json_string(replay_release(kept->replay)));
    add_member(&json, "ownRelease", json_string(RINGMASTER_VERSION));
    add_member(&json, "encounters", survey_describe_encounters(&kept->survey));
    add_member(&json, "total", json_integer((json_int_t)replay_encounters(kept->replay)));
    add_member(&json, "difference", text_if(*difference->text, difference));
    add_member(&json, "cut", text_if(kept->step == REPLAY_CUT, &kept->problem));
    add_member(&json, "fault", text_if(kept->step == REPLAY_FAILED, &kept->problem));
    inquiry_answer(&playback->inquiry, json);
}

/* Frames on their way to the page. They are written one at a time, since a tree of them all would
 * take far more memory. */
struct run {
    const struct timeline *timeline; /* or NULL */
    struct buffer *body;
    size_t first, count, written;
    const struct grid *map; /* the last that was sent */
    bool is_whole;
};

static void add_span(void *spans, const struct span *span)
{
    const struct attack *attack = span->attack;
    json_t *what = attack ? json_pack("{ss sb sb}", "attack", attack->name, "skill",
                                      is_skill(attack), "support", attack->aims_at != AIM_FOE)
                          : json_integer(span->role);
    add_item(spans, json_pack("[IsIIIo]", (json_int_t)span->enemy, span->type->name,
                              (json_int_t)span->frame, (json_int_t)span->from, (json_int_t)span->to,
                              what));
}

/* Enough for the timeline of every frame in the run that begins with this view. */
static json_t *describe_spans(const struct run *run, const struct encounter_view *view)
{
    json_t *spans = json_array();
    timeline_visit(run->timeline, view->now - TIMELINE_MS, view->frame + (uint32_t)run->count - 1,
                   add_span, &spans);
    return spans;
}

static bool write_frame(void *context, struct stored_frame frame)
{
    struct run *run = context;
    bool is_first = run->written++ == 0;
    json_t *json = describe_fight(frame.view);
    if (is_first && run->timeline) {
        add_member(&json, "index", json_integer((json_int_t)run->first));
        add_member(&json, "spans", describe_spans(run, frame.view));
    }
    if (frame.map && frame.map != run->map)
        add_member(&json, "map", describe_map(frame.map));
    if (frame.differs)
        add_member(&json, "differs", json_true());
    run->map = frame.map;
    bool is_apart = is_first || write_text(run->body, ",");
    run->is_whole = write_json(run->body, json) && is_apart;
    return run->is_whole && buffer_length(run->body) < ENOUGH_BYTES;
}

/* Plays on a little, if it must. Returns how many of the frames are there. */
static size_t gather_frames(struct kept_replay *kept, size_t first, size_t count)
{
    uint64_t far_enough = replay_offset(kept->replay) + ENOUGH_BYTES;
    size_t end;
    while ((end = frame_store_range(kept->frames).end) < first + count &&
           !kept_replay_has_ended(kept) && replay_offset(kept->replay) < far_enough)
        kept_replay_step(kept);
    if (end <= first)
        return 0;
    return end - first < count ? end - first : count;
}

static void answer_with_frames(struct playback *playback, struct kept_replay *kept)
{
    size_t first = playback->from.index;
    if (first == THE_END.index)
        first = frame_store_index_at(kept->frames, playback->from.time);
    struct run run = {.timeline = playback->wants_timeline ? kept->timeline : NULL,
                      .body = &playback->inquiry.body,
                      .first = first,
                      .count = gather_frames(kept, first, playback->count),
                      .is_whole = true};
    if (!write_text(run.body, "[") ||
        !frame_store_visit(kept->frames, first, run.count, write_frame, &run) || !run.is_whole ||
        !write_text(run.body, "]"))
        playback->inquiry.task.failure = "out of memory";
}

static bool has_reached(const struct kept_replay *kept, struct moment moment)
{
    struct frame_range played = frame_store_range(kept->frames);
    return kept_replay_has_ended(kept) || played.end > moment.index || played.last_ms > moment.time;
}

static uint64_t ms_since(uint64_t ns)
{
    return (uv_hrtime() - ns) / NS_PER_MS;
}

static bool is_out_of_patience(const struct playback *playback)
{
    return playback->patience_ms > 0 && ms_since(playback->asked_ns) >= playback->patience_ms;
}

static void replay_a_while(struct playback *playback, struct kept_replay *kept)
{
    uint64_t began_ns = uv_hrtime();
    while (!has_reached(kept, playback->from) && ms_since(began_ns) < TURN_MS)
        kept_replay_step(kept);

    bool is_there = has_reached(kept, playback->from);
    if (is_there)
        playback->answer(playback, kept);
    else if (is_out_of_patience(playback))
        inquiry_answer(&playback->inquiry,
                       json_pack("{sf}", "progress",
                                 (double)replay_offset(kept->replay) / (double)kept->file.bytes));
    else
        playback->inquiry.task.wants_another_turn = true;
    kept_replay_put_back(playback->inquiry.task.console, kept, !is_there);
}

static void take_turn(struct task *task)
{
    struct playback *playback = (struct playback *)task;
    struct inquiry *inquiry = &playback->inquiry;
    struct recording_file file;
    struct kept_replay *kept;
    if (inquiry_is_abandoned(inquiry)) {
        task->failure = "the browser has left";
    } else if (!find_recording(task->console->host.recordings, playback->name, &file)) {
        inquiry_refuse(inquiry, MHD_HTTP_NOT_FOUND, "there is no such recording");
    } else if (strcmp(playback->known, file.stamp) == 0) {
        kept_replays_renew(task->console, &file, playback->encounter);
        inquiry_answer(inquiry, json_null());
    } else if ((kept = kept_replay_take(inquiry, &file, playback->encounter, playback->from))) {
        replay_a_while(playback, kept);
    }
}

static enum MHD_Result begin(struct http_request *request, struct playback asked)
{
    if (!number_parameter(request, "encounter", &asked.encounter) ||
        !number_parameter(request, "patience", &asked.patience_ms))
        return reply_text(request, MHD_HTTP_BAD_REQUEST,
                          "encounter and patience must be whole numbers");
    if (asked.answer == answer_with_frames && asked.encounter == 0)
        return reply_text(request, MHD_HTTP_BAD_REQUEST, "frames need an encounter's number");
    const struct task task = {.lane = LANE_RECORDINGS, .work = take_turn};
    struct playback *playback = kept_replays_prepare(request->console)
                                    ? inquiry_new(request, sizeof *playback, task)
                                    : NULL;
    if (!playback)
        return reply_busy(request);
    snprintf(asked.name, sizeof asked.name, "%s", parameter(request, "name"));
    asked.asked_ns = uv_hrtime();
    asked.inquiry = playback->inquiry;
    *playback = asked;
    return inquiry_begin(request);
}

/* The answer is null if the file still has the stamp that is `known`. */
enum MHD_Result serve_recording(struct http_request *request)
{
    struct playback asked = {.answer = answer_with_survey, .from = THE_END};
    snprintf(asked.known, sizeof asked.known, "%s", parameter(request, "known"));
    return begin(request, asked);
}

/* They begin with the index `from`, or with the last frame that is no later than `time`. With
 * `timeline`, the first also has its index, and the spans for them all. */
enum MHD_Result serve_frames(struct http_request *request)
{
    uint64_t from, time, count;
    if (!number_parameter(request, "from", &from) || !number_parameter(request, "time", &time) ||
        !number_parameter(request, "count", &count))
        return reply_text(request, MHD_HTTP_BAD_REQUEST,
                          "from, time and count must be whole numbers");
    struct playback asked = {.answer = answer_with_frames,
                             .from = THE_END,
                             .count = count < MAX_FRAMES ? count : MAX_FRAMES,
                             .wants_timeline = *parameter(request, "timeline")};
    if (*parameter(request, "time"))
        asked.from.time = (game_ms)time;
    else
        asked.from.index = from;
    return begin(request, asked);
}
