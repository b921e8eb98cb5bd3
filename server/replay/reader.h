/* Reads a recording file a record at a time. */
#pragma once

#include <stdio.h>

#include "formats/problem.h"
#include "recording.pb-c.h"
#include "service/record_header.h"
#include "wire/arena.h"
#include "wire/buffer.h"

struct reader {
    const char *path;
    struct problem *problem;
    FILE *file;
    uint64_t offset;           /* of the next record */
    struct record_header last; /* of the record before that */
    struct buffer input;
    struct arena record;
    char written_by[32];
};

enum reading {
    READ_RECORD,
    READ_END,
    READ_CUT,
    READ_FAILED,
};

/* Checks the header. Close it even after a failure. */
bool reader_open(struct reader *reader, const char *path, struct problem *problem);
void reader_close(struct reader *reader);

/* Between these two the file is closed. The second is false if the path no longer leads to the
 * file that was being read. Reading goes on after the last whole record, so the file may grow. */
void reader_pause(struct reader *reader);
bool reader_resume(struct reader *reader);

/* The record lasts until the next. */
enum reading reader_next(struct reader *reader, const Pb__Record **record);

/* An exchange's request or reply, with its length prefix. NULL if it is malformed. */
void *decode_recorded(struct arena *arena, const ProtobufCMessageDescriptor *type,
                      ProtobufCBinaryData bytes);
