#include "replay/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "engine/names.h"
#include "formats/system.h"
#include "wire/framing.h"

static enum reading give_up(struct reader *reader, enum reading how, const char *cause)
{
    problem_at(reader->problem, reader->path, WHOLE_FILE, "%s at byte %" PRIu64, cause,
               reader->offset);
    return how;
}

/* A crash can leave zeros where the last writes should be. */
static enum reading judge_damage(struct reader *reader, uint8_t last_read)
{
    static const uint8_t zeros[4096];
    uint8_t block[sizeof zeros];
    bool is_blank = last_read == 0;
    for (size_t seen = 0, count; is_blank && seen < MAX_RECORD_BYTES &&
                                 (count = fread(block, 1, sizeof block, reader->file)) > 0;
         seen += count)
        is_blank = memcmp(block, zeros, count) == 0;
    return is_blank ? give_up(reader, READ_CUT, "is cut short")
                    : give_up(reader, READ_FAILED, "is damaged");
}

static enum reading judge_short_read(struct reader *reader)
{
    return ferror(reader->file) ? give_up(reader, READ_FAILED, "cannot be read")
                                : give_up(reader, READ_CUT, "is cut short");
}

enum reading reader_next(struct reader *reader, const Pb__Record **record)
{
    struct record_header header;
    size_t count = fread(&header, 1, sizeof header, reader->file);
    if (count < sizeof header)
        return count == 0 && feof(reader->file) ? READ_END : judge_short_read(reader);
    size_t size = record_size(&header);
    if (XXH32_hashFromCanonical(&header.own_check) != own_check_of(&header) || size == 0 ||
        size > MAX_RECORD_BYTES)
        return judge_damage(reader, ((const uint8_t *)&header)[sizeof header - 1]);

    uint8_t *body = buffer_reserve(&reader->input, size);
    if (!body)
        return give_up(reader, READ_FAILED, "memory ran out");
    if (fread(body, 1, size, reader->file) < size)
        return judge_short_read(reader);
    const struct record_header expected = record_header_for(body, size);
    if (memcmp(&header, &expected, sizeof header) != 0)
        return judge_damage(reader, body[size - 1]);
    *record = arena_decode(&reader->record, &pb__record__descriptor, body, size);
    if (!*record)
        return give_up(reader, READ_FAILED, "is damaged");
    reader->offset += sizeof header + size;
    reader->last = header;
    return READ_RECORD;
}

static bool read_magic(struct reader *reader)
{
    char magic[RECORDING_MAGIC_SIZE];
    size_t count = fread(magic, 1, sizeof magic, reader->file);
    reader->offset = count;
    if (count == 0 && feof(reader->file))
        return problem_at(reader->problem, reader->path, WHOLE_FILE, "is empty");
    if (memcmp(magic, RECORDING_MAGIC, count) != 0) {
        bool has_name = count == sizeof magic &&
                        memcmp(magic, RECORDING_MAGIC, strcspn(RECORDING_MAGIC, "\r")) == 0;
        return problem_at(reader->problem, reader->path, WHOLE_FILE, "%s",
                          has_name ? "is damaged at its start, as by being copied as text"
                                   : "is not a Ringmaster recording");
    }
    if (count < sizeof magic)
        judge_short_read(reader);
    return count == sizeof magic;
}

static const Pb__Header *read_header(struct reader *reader)
{
    const Pb__Record *first;
    enum reading reading = reader_next(reader, &first);
    if (reading == READ_RECORD && first->kind_case == PB__RECORD__KIND_HEADER)
        return first->header;
    if (reading == READ_END)
        judge_short_read(reader);
    else if (reading == READ_RECORD)
        problem_at(reader->problem, reader->path, WHOLE_FILE, "is damaged: it has no header");
    return NULL;
}

bool reader_open(struct reader *reader, const char *path, struct problem *problem)
{
    *reader = (struct reader){.path = path,
                              .problem = problem,
                              .file = open_to_read(path),
                              .record.limit = 2 * MAX_RECORD_BYTES};
    if (!reader->file)
        return problem_at(problem, path, WHOLE_FILE, "cannot be read: %s",
                          describe_error(errno).text);
    const Pb__Header *header = read_magic(reader) ? read_header(reader) : NULL;
    if (!header)
        return false;

    const char *release = header->server_version;
    name_copy(reader->written_by, sizeof reader->written_by,
              name_fault(release, strlen(release), sizeof reader->written_by) ? "unknown"
                                                                              : release);
    return header->version <= RECORDING_VERSION ||
           problem_at(problem, path, WHOLE_FILE,
                      "is in format %u, from release %s; this release reads up to %d",
                      header->version, reader->written_by, RECORDING_VERSION);
}

void reader_pause(struct reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    reader->file = NULL;
    buffer_free(&reader->input);
    arena_free(&reader->record);
}

bool reader_resume(struct reader *reader)
{
    struct record_header found;
    uint64_t last_at = reader->offset - record_size(&reader->last) - sizeof found;
    reader->file = open_to_read(reader->path);
    return reader->file && fseeko(reader->file, (off_t)last_at, SEEK_SET) == 0 &&
           fread(&found, sizeof found, 1, reader->file) == 1 &&
           memcmp(&found, &reader->last, sizeof found) == 0 &&
           fseeko(reader->file, (off_t)reader->offset, SEEK_SET) == 0;
}

void reader_close(struct reader *reader)
{
    reader_pause(reader);
}

void *decode_recorded(struct arena *arena, const ProtobufCMessageDescriptor *type,
                      ProtobufCBinaryData bytes)
{
    struct framed framed;
    return framing_peek(bytes.data, bytes.len, MAX_MESSAGE_BYTES, &framed) == FRAMING_WHOLE
               ? arena_decode(arena, type, framed.body, framed.body_size)
               : NULL;
}
