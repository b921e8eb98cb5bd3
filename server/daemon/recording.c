/* Writes the service's batches of records to a file. All disk access runs on libuv's threads. */
#include <stdlib.h>

#include "daemon/admin_commands.h"
#include "daemon/disk.h"
#include "service/record_header.h"
#include "service/recording_batch.h"

#define MIB 1048576.0

struct recording {
    uv_work_t work;
    struct server *server;
    struct job *asker; /* the admin command that awaits the start or the end, or NULL */
    char path[2048];
    bool busy, closing;

    /* Only the writing thread may touch these while `busy` is set. */
    struct recording_batch writing;
    uint64_t bytes;
    uv_file file;
    int error; /* libuv's */
};

static void create_file(uv_work_t *work)
{
    struct recording *recording = work->data;
    int status = disk_make_folder(recording->server->options->recordings);
    recording->file = status < 0 ? status : disk_create(recording->path);
    recording->error = recording->file < 0 ? recording->file : 0;
}

static void write_bytes(struct recording *recording, struct buffer *bytes, size_t length)
{
    while (!recording->error && length > 0) {
        int count = disk_write(recording->file, buffer_front(bytes), length);
        if (count < 0) {
            recording->error = count;
        } else {
            buffer_consume(bytes, (size_t)count);
            length -= (size_t)count;
            recording->bytes += (uint64_t)count;
        }
    }
}

static void write_rules(struct recording *recording, const struct rulebook *rules)
{
    struct buffer packed = {0};
    if (!recording->error && !pack_rules(&packed, rules))
        recording->error = UV_ENOMEM;
    write_bytes(recording, &packed, buffer_length(&packed));
    buffer_free(&packed);
}

static void write_out(uv_work_t *work)
{
    struct recording *recording = work->data;
    struct recording_batch *batch = &recording->writing;
    for (size_t i = 0, written = 0; i < batch->place_count; written = batch->places[i++].offset) {
        write_bytes(recording, &batch->bytes, batch->places[i].offset - written);
        write_rules(recording, batch->places[i].rules);
    }
    write_bytes(recording, &batch->bytes, buffer_length(&batch->bytes));
    int closed = recording->closing || recording->error ? disk_close(recording->file) : 0;
    if (!recording->error)
        recording->error = closed;
}

static void discard(struct recording *recording)
{
    recording->server->recording = NULL;
    batch_free(service_recording_batch(recording->server->service));
    batch_free(&recording->writing);
    free(recording);
}

static void on_written(uv_work_t *work, int status)
{
    (void)status;
    struct recording *recording = work->data;
    struct server *server = recording->server;
    recording->busy = false;
    batch_clear(&recording->writing);
    if (!recording->closing && !recording->error)
        return;
    service_stop_recording(server->service, "it could not be written");
    struct recording_tally tally = service_recording_tally(server->service);
    admin_command_end(
        server, recording->asker, !recording->error,
        "the recording %s has ended (%s); encounters: %zu, left out for their old rules: "
        "%zu, bytes: %ju",
        recording->path,
        recording->error ? system_describe(recording->error)
                         : service_recording_ended(server->service),
        tally.encounters, tally.left_out, (uintmax_t)recording->bytes);
    discard(recording);
}

/* False if there is nothing to do. */
static bool take_recording(struct recording *recording)
{
    struct service *service = recording->server->service;
    struct recording_batch spare = recording->writing;
    recording->writing = *service_recording_batch(service);
    *service_recording_batch(service) = spare;
    recording->closing = service_recording_ended(service);
    return recording->closing || buffer_length(&recording->writing.bytes) > 0 ||
           recording->writing.place_count > 0;
}

void recording_flush(struct server *server)
{
    struct recording *recording = server->recording;
    if (!recording || recording->busy || !take_recording(recording))
        return;
    recording->busy = true;
    uv_queue_work(&server->loop, &recording->work, write_out, on_written);
}

static void on_created(uv_work_t *work, int status)
{
    (void)status;
    struct recording *recording = work->data;
    struct server *server = recording->server;
    struct job *asker = recording->asker;
    recording->asker = NULL;
    recording->busy = false;
    if (recording->error) {
        admin_command_end(server, asker, false, "cannot create %s: %s", recording->path,
                          system_describe(recording->error));
        discard(recording);
        return;
    }
    service_start_recording(server->service, &asker->command->scope);
    admin_command_end(server, asker, true, "recording to %s", recording->path);
}

/* A recording begins with the rulebook's files. If they cannot fit, this ends the command. */
static bool check_room_for_rules(struct server *server, struct job *job)
{
    size_t size = rules_record_size(service_rules(server->service));
    if (size <= MAX_RECORD_BYTES && size < job->command->scope.max_bytes)
        return true;
    bool is_too_large = size > MAX_RECORD_BYTES;
    admin_command_end(server, job, false,
                      "cannot record: the rulebook's files come to %.4g MiB, and %s is %.4g; %s",
                      (double)size / MIB, is_too_large ? "the most for a recording" : "--max-size",
                      (double)(is_too_large ? MAX_RECORD_BYTES : job->command->scope.max_bytes) /
                          MIB,
                      is_too_large ? "save large levels compressed" : "raise that");
    return false;
}

void recording_begin(struct server *server, struct job *job)
{
    if (server->recording) {
        admin_command_end(server, job, false, "%s is being recorded; stop that first",
                          server->recording->path);
        return;
    }
    if (!check_room_for_rules(server, job))
        return;
    struct recording *recording = server->recording = calloc(1, sizeof *recording);
    if (!recording) {
        admin_command_end(server, job, false, "cannot record: out of memory");
        return;
    }
    *recording = (struct recording){
        .work.data = recording, .server = server, .asker = job, .busy = true, .file = -1};
    snprintf(recording->path, sizeof recording->path, "%.1900s/%.64s" RECORDING_SUFFIX,
             server->options->recordings, job->command->name);
    uv_queue_work(&server->loop, &recording->work, create_file, on_created);
}

void recording_stop(struct server *server, struct job *job)
{
    if (!server->recording || server->recording->asker) {
        admin_command_end(server, job, false, "no recording is running");
        return;
    }
    server->recording->asker = job;
    service_stop_recording(server->service, "it was stopped");
}
