/* Records that wait to be written. A rulebook's files may come to many megabytes, so a batch only
 * notes where they belong, and the thread that writes it packs them. */
#pragma once

#include "engine/rulebook.h"
#include "recording.pb-c.h"
#include "wire/buffer.h"

#define RECORD(CASE, member, value)                               \
    (Pb__Record)                                                  \
    {                                                             \
        .base = PROTOBUF_C_MESSAGE_INIT(&pb__record__descriptor), \
        .kind_case = PB__RECORD__KIND_##CASE, .member = (value)   \
    }

/* Zeroed is empty. */
struct recording_batch {
    struct buffer bytes;
    struct rules_place {
        size_t offset; /* in `bytes`, of the record that follows these rules */
        struct rulebook *rules;
    } * places;
    size_t place_count, place_capacity;
};

/* These count references to rulebooks, so they are for the service's own thread. */
bool batch_add_rules(struct recording_batch *batch, struct rulebook *rules);
void batch_clear(struct recording_batch *batch);
void batch_free(struct recording_batch *batch);

/* These are for any thread. Each adds one record with its header, or fails for want of memory. */
bool pack_record(struct buffer *bytes, const Pb__Record *record, size_t packed_size);
bool pack_rules(struct buffer *bytes, const struct rulebook *rules);

/* At least the size of the rules' record, without its header. */
size_t rules_record_size(const struct rulebook *rules);
