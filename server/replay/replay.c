#include "replay/replay.h"

#define HASH_NONFATAL_OOM 1
#include <inttypes.h>
#include <math.h>
#include <uthash.h>

#include "formats/rulebook_file.h"
#include "formats/sources.h"
#include "formats/yaml_file.h"
#include "replay/difference.h"
#include "replay/reader.h"
#include "replay/recorded.h"
#include "wire/framing.h"

/* A recorded encounter, on a connection of its own. */
struct track {
    uint64_t number;
    struct connection *connection;
    UT_hash_handle hh;
};

struct replay {
    struct reader reader;
    uint64_t only;
    struct service *service; /* NULL until the first rules */
    struct track *tracks;
    size_t encounters;
    char detail[512];            /* of the latest difference */
    struct recorded_fight fight; /* of `only` */
    struct frame_store *frames;  /* to add to; or NULL */
};

static bool fail(struct replay *replay, const char *cause)
{
    return problem_at(replay->reader.problem, replay->reader.path, WHOLE_FILE,
                      "%s, before byte %" PRIu64, cause, replay->reader.offset);
}

/* The token is just its holder's name, or empty for a server's. */
static const char *believe(void *unused, const char *token, struct credentials *credentials)
{
    (void)unused;
    *credentials = (struct credentials){.clearance = *token ? CLEARANCE_PLAYER : CLEARANCE_SERVER,
                                        .valid_for_ms = 1};
    name_copy(credentials->player, sizeof credentials->player, token);
    return NULL;
}

static const void *read_nothing(void *context, const char *path, size_t *size)
{
    (void)context, (void)path, (void)size;
    return NULL;
}

static struct rulebook *restore_rules(const Pb__Rules *recorded, struct problem *problem)
{
    struct sources sources = {.reader = {.read = read_nothing, .place = "the recording"}};
    for (size_t i = 0; i < recorded->n_files; i++) {
        const Pb__RulesFile *file = recorded->files[i];
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%.*s", (int)file->path.len,
                 file->path.len ? (const char *)file->path.data : "");
        if (!source_add(&sources, path, (const char *)file->text.data, file->text.len, problem)) {
            sources_free(&sources);
            return NULL;
        }
    }
    return rulebook_from_sources(sources, problem);
}

static bool change_rules(struct replay *replay, const Pb__Rules *recorded)
{
    if (recorded->n_files == 0)
        return fail(replay, "its rules are missing");
    struct problem cause;
    struct rulebook *rules = restore_rules(recorded, &cause);
    if (!rules)
        return problem_at(replay->reader.problem, replay->reader.path, WHOLE_FILE,
                          "its rulebook cannot be read (recorded by release %s, replayed "
                          "by " RINGMASTER_VERSION "): %s",
                          replay->reader.written_by, cause.text);
    struct service_settings settings = service_defaults();
    settings.max_connections = UINT32_MAX;
    settings.max_rate = 0;
    settings.verify = believe;
    bool changed = replay->service ? service_set_rules(replay->service, rules)
                                   : (replay->service = service_new(rules, &settings)) != NULL;
    rulebook_release(rules);
    return changed || fail(replay, "memory ran out");
}

static struct track *find_track(const struct replay *replay, uint64_t number)
{
    struct track *track;
    HASH_FIND(hh, replay->tracks, &number, sizeof number, track);
    return track;
}

static void free_track(struct track *track)
{
    if (track->connection)
        connection_drop(track->connection);
    free(track);
}

static void end_track(struct replay *replay, struct track *track)
{
    if (!track)
        return;
    HASH_DELETE(hh, replay->tracks, track);
    free_track(track);
}

static bool greet(struct connection *connection, const char *token_holder)
{
    Pb__Hello hello = PB__HELLO__INIT;
    hello.version = PROTOCOL_VERSION;
    hello.token = to_send(token_holder);
    Pb__ClientMessage message = PB__CLIENT_MESSAGE__INIT;
    message.body_case = PB__CLIENT_MESSAGE__BODY_HELLO;
    message.hello = &hello;

    struct buffer bytes = {0};
    bool made = framing_append(&bytes, &message.base);
    connection_receive(connection, buffer_front(&bytes), buffer_length(&bytes));
    buffer_free(&bytes);
    buffer_clear(connection_output(connection));
    return made;
}

static struct track *start_track(struct replay *replay, const Pb__Exchange *exchange)
{
    struct track *track = calloc(1, sizeof *track);
    if (track) {
        track->number = exchange->encounter;
        HASH_ADD(hh, replay->tracks, number, sizeof track->number, track);
    }
    if (!track || !track->hh.tbl) {
        free(track);
        return NULL;
    }
    replay->encounters++;
    track->connection = connection_accept(replay->service, track);
    return track->connection && greet(track->connection, exchange->token_holder) ? track : NULL;
}

/* A load from the store gives the recorded standings. No other job belongs in a recording. */
static void answer_as_recorded(struct job *job, const Pb__Exchange *exchange)
{
    job->failed = job->kind != JOB_LOAD || exchange->n_standings != job->fight.player_count;
    for (size_t i = 0; !job->failed && i < exchange->n_standings; i++) {
        job->standings[i] =
            (struct standing){exchange->standings[i]->pinned, exchange->standings[i]->skill};
        job->failed = !isfinite(job->standings[i].skill);
    }
}

static bool gives_recorded_reply(struct replay *replay, struct connection *connection,
                                 const Pb__Exchange *exchange)
{
    connection_receive(connection, exchange->request.data, exchange->request.len);
    for (struct job *jobs; (jobs = service_take_jobs(replay->service));) {
        for (struct job *job = jobs; job; job = job->next)
            answer_as_recorded(job, exchange);
        service_finish_jobs(replay->service, jobs);
        connection_receive(connection, NULL, 0);
    }
    struct buffer *output = connection_output(connection);
    ProtobufCBinaryData reply = {buffer_length(output), buffer_front(output)};
    bool same = replies_agree(exchange->reply, reply, replay->detail, sizeof replay->detail);
    buffer_clear(output);
    return same;
}

static enum replay_step describe_difference(struct replay *replay,
                                            const struct listed_encounter *listed)
{
    struct encounter_summary summary =
        listed->encounter ? encounter_summarize(listed->encounter) : (struct encounter_summary){0};
    problem_at(replay->reader.problem, replay->reader.path, WHOLE_FILE,
               "encounter %" PRIu64 " differs at frame %u, at %.3f s of game time (recorded by "
               "release %s, replayed by " RINGMASTER_VERSION ")",
               listed->number, summary.frame, (double)summary.now / 1000,
               replay->reader.written_by);
    return REPLAY_DIFFERS;
}

static bool update_view(struct replay *replay, const struct encounter *encounter,
                        const Pb__Exchange *exchange, bool differs)
{
    struct recorded_fight *fight = &replay->fight;
    if (!show_as_recorded(fight, encounter, exchange))
        return false;
    struct stored_frame frame = {fight->view, encounter_summarize(encounter).map, differs};
    return !replay->frames || fight->view->frame == 0 ||
           frame_store_add(replay->frames, frame, fight->cells_changed);
}

static enum replay_step give_up(struct replay *replay, const char *cause)
{
    fail(replay, cause);
    return REPLAY_FAILED;
}

static enum replay_step play(struct replay *replay, const Pb__Exchange *exchange,
                             struct listed_encounter *listed)
{
    struct framed framed;
    if (!replay->service ||
        framing_peek(exchange->request.data, exchange->request.len, MAX_MESSAGE_BYTES, &framed) !=
            FRAMING_WHOLE ||
        framed.size != exchange->request.len)
        return give_up(replay, "it is damaged");
    struct track *track = find_track(replay, exchange->encounter);
    if (!track && !(track = start_track(replay, exchange)))
        return give_up(replay, "memory ran out");
    bool same = gives_recorded_reply(replay, track->connection, exchange);
    *listed = (struct listed_encounter){track->number,
                                        connection_first_encounter(track->connection), true};
    if (replay->only != 0 && listed->encounter &&
        !update_view(replay, listed->encounter, exchange, !same))
        return give_up(replay, "memory ran out");
    return same && listed->encounter ? REPLAY_SAME : describe_difference(replay, listed);
}

enum replay_step replay_record(struct replay *replay, struct listed_encounter *listed)
{
    const Pb__Record *record;
    enum reading reading = reader_next(&replay->reader, &record);
    if (reading == READ_END)
        return REPLAY_END;
    if (reading != READ_RECORD)
        return reading == READ_CUT ? REPLAY_CUT : REPLAY_FAILED;
    if (record->kind_case == PB__RECORD__KIND_RULES && !change_rules(replay, record->rules))
        return REPLAY_FAILED;
    if (record->kind_case == PB__RECORD__KIND_ENDED)
        end_track(replay, find_track(replay, record->ended));
    if (record->kind_case != PB__RECORD__KIND_EXCHANGE ||
        (replay->only != 0 && record->exchange->encounter != replay->only))
        return REPLAY_PASSED;
    enum replay_step step = play(replay, record->exchange, listed);
    return step == REPLAY_SAME && encounter_summarize(listed->encounter).frame == 0 ? REPLAY_PASSED
                                                                                    : step;
}

enum replay_step replay_next(struct replay *replay, struct listed_encounter *listed)
{
    enum replay_step step;
    do
        step = replay_record(replay, listed);
    while (step == REPLAY_PASSED);
    return step;
}

void replay_pause(struct replay *replay)
{
    reader_pause(&replay->reader);
}

bool replay_resume(struct replay *replay)
{
    return reader_resume(&replay->reader);
}

void replay_keep(struct replay *replay, struct frame_store *frames, struct timeline *timeline)
{
    replay->frames = frames;
    replay->fight.timeline = timeline;
}

struct replay *replay_open(const char *path, uint64_t only, struct problem *problem)
{
    struct replay *replay = calloc(1, sizeof *replay);
    if (!replay) {
        problem_out_of_memory(problem, path);
        return NULL;
    }
    replay->only = only;
    if (reader_open(&replay->reader, path, problem))
        return replay;
    replay_close(replay);
    return NULL;
}

void replay_close(struct replay *replay)
{
    if (!replay)
        return;
    struct track *track = replay->tracks;
    HASH_CLEAR(hh, replay->tracks);
    for (struct track *next; track; track = next) {
        next = track->hh.next;
        free_track(track);
    }
    recorded_fight_free(&replay->fight);
    service_free(replay->service);
    reader_close(&replay->reader);
    free(replay);
}

const struct encounter_view *replay_view(const struct replay *replay)
{
    return replay->fight.view;
}

const char *replay_detail(const struct replay *replay)
{
    return replay->detail;
}

size_t replay_encounters(const struct replay *replay)
{
    return replay->encounters;
}

uint64_t replay_offset(const struct replay *replay)
{
    return replay->reader.offset;
}

static void add_footprint(void *bytes, struct listed_encounter listed)
{
    *(size_t *)bytes += encounter_bytes(listed.encounter);
}

size_t replay_bytes(const struct replay *replay)
{
    size_t bytes = sizeof(struct orders);
    if (replay->service)
        service_visit(replay->service, add_footprint, &bytes);
    return bytes;
}

const char *replay_release(const struct replay *replay)
{
    return replay->reader.written_by;
}
