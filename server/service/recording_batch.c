#include "service/recording_batch.h"

#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "service/record_header.h"
#include "wire/arena.h"

/* The most that protobuf spends on a field's tag and length. */
#define FIELD_BYTES ((size_t)6)

bool batch_add_rules(struct recording_batch *batch, struct rulebook *rules)
{
    if (!ARRAY_RESERVE(batch->places, batch->place_capacity, batch->place_count + 1))
        return false;
    batch->places[batch->place_count++] =
        (struct rules_place){buffer_length(&batch->bytes), rulebook_retain(rules)};
    return true;
}

void batch_clear(struct recording_batch *batch)
{
    buffer_clear(&batch->bytes);
    while (batch->place_count > 0)
        rulebook_release(batch->places[--batch->place_count].rules);
}

void batch_free(struct recording_batch *batch)
{
    batch_clear(batch);
    buffer_free(&batch->bytes);
    free(batch->places);
    *batch = (struct recording_batch){0};
}

bool pack_record(struct buffer *bytes, const Pb__Record *record, size_t packed_size)
{
    uint8_t *room = buffer_reserve(bytes, sizeof(struct record_header) + packed_size);
    if (!room)
        return false;
    uint8_t *body = room + sizeof(struct record_header);
    struct record_header header = record_header_for(body, pb__record__pack(record, body));
    memcpy(room, &header, sizeof header);
    buffer_commit(bytes, body + packed_size);
    return true;
}

bool pack_rules(struct buffer *bytes, const struct rulebook *rules)
{
    const struct sources *sources = &rules->sources;
    struct arena arena = {0};
    Pb__Rules message = PB__RULES__INIT;
    message.files = arena_take(&arena, sources->count * sizeof(Pb__RulesFile *));
    for (size_t i = 0; i < sources->count && arena.failure == ARENA_FINE; i++) {
        const struct source *source = &sources->list[i];
        Pb__RulesFile *file = message.files[message.n_files++] =
            arena_message(&arena, &pb__rules_file__descriptor);
        if (file) {
            file->path = (ProtobufCBinaryData){strlen(source->path), (uint8_t *)source->path};
            file->text = (ProtobufCBinaryData){source->size, (uint8_t *)source->text};
        }
    }
    const Pb__Record record = RECORD(RULES, rules, &message);
    bool packed = arena.failure == ARENA_FINE &&
                  pack_record(bytes, &record, pb__record__get_packed_size(&record));
    arena_free(&arena);
    return packed;
}

size_t rules_record_size(const struct rulebook *rules)
{
    size_t size = FIELD_BYTES;
    for (size_t i = 0; i < rules->sources.count; i++)
        size += 3 * FIELD_BYTES + strlen(rules->sources.list[i].path) + rules->sources.list[i].size;
    return size;
}
