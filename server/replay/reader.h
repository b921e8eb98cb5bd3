/* Reads a recording file a record at a time. */
#pragma once

#include <stdio.h>

#include "formats/problem.h"
#include "recording.pb-c.h"
#include "wire/arena.h"
#include "wire/buffer.h"

struct reader {
    const char *path;
    struct problem *problem;
    FILE *file;
    uint64_t offset; /* of the next record */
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

/* The record lasts until the next. */
enum reading reader_next(struct reader *reader, const Pb__Record **record);

/* An exchange's request or reply, with its length prefix. NULL if it is malformed. */
void *decode_recorded(struct arena *arena, const ProtobufCMessageDescriptor *type,
                      ProtobufCBinaryData bytes);
