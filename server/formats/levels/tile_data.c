#include "formats/levels/tile_data.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <b64/cdecode.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "engine/numbers.h"

#define BLANKS " \t\n\r"
#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

enum {
    VALUE_BYTES = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
    BLOCK_WORK = 200,
    LONGEST_SPARSE_TILE = 4096, /* bytes of JSON */
};

struct walk {
    struct document *document;
    const struct layer *layer;
    const struct block *block;
    tile_visitor *visit;
    void *context;
    const char *text, *end;
    size_t count; /* of the block's tiles */
};

static bool refuse(const struct walk *walk, const char *fault)
{
    return document_refuse(walk->document, walk->block->node, "the layer '%s' %s",
                           walk->layer->name, fault);
}

static bool refuse_count(const struct walk *walk, bool too_many)
{
    return document_refuse(walk->document, walk->block->node,
                           "the layer '%s' has too %s data for %d x %d tiles", walk->layer->name,
                           too_many ? "much" : "little", walk->block->width, walk->block->height);
}

static int column_of(const struct block *block, size_t index)
{
    return block->x + (int)index % block->width;
}

static int row_of(const struct block *block, size_t index)
{
    return block->y + (int)index / block->width;
}

static bool take_value(const struct walk *walk, size_t index, uint32_t value)
{
    return !(value & MAX_TILE_ID) || walk->visit(walk->context, column_of(walk->block, index),
                                                 row_of(walk->block, index), value);
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'))
        at++;
    return at;
}

static bool walk_csv(const struct walk *walk)
{
    size_t index = 0;
    for (const char *at = walk->text; (at = skip_blanks(at, walk->end)) < walk->end; index++) {
        if (index == walk->count)
            return refuse_count(walk, true);
        const char *start = at;
        uint64_t value = 0;
        for (; at < walk->end && *at >= '0' && *at <= '9' && value <= UINT32_MAX; at++)
            value = 10 * value + (uint64_t)(*at - '0');
        bool is_number = at > start && value <= UINT32_MAX;
        if (at + 1 < walk->end && at[0] == '.' && at[1] == '0') /* as scripts write JSON */
            at += 2;
        at = skip_blanks(at, walk->end);
        if (!is_number || (at < walk->end && *at++ != ','))
            return document_refuse(walk->document, walk->block->node,
                                   "the layer '%s' has '%.*s' at %d,%d, not a tile's number",
                                   walk->layer->name, min_int((int)strcspn(start, ",]"), 20), start,
                                   column_of(walk->block, index), row_of(walk->block, index));
        if (!take_value(walk, index, (uint32_t)value))
            return false;
    }
    return index == walk->count || refuse_count(walk, false);
}

struct bytes {
    unsigned char *start;
    size_t count;
};

/* The two below fill `plain` no further than its count, and then set that. */
static bool inflate_zlib(const struct walk *walk, struct bytes packed, struct bytes *plain)
{
    z_stream stream = {.next_in = packed.start,
                       .avail_in = (uInt)packed.count,
                       .next_out = plain->start,
                       .avail_out = (uInt)plain->count};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return document_out_of_memory(walk->document);
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    plain->count -= stream.avail_out;
    if (status == Z_MEM_ERROR)
        return document_out_of_memory(walk->document);
    return stream.avail_out == 0 || (status == Z_STREAM_END && stream.avail_in == 0) ||
           refuse(walk, "has damaged zlib or gzip data");
}

static bool inflate_zstd(const struct walk *walk, struct bytes packed, struct bytes *plain)
{
    size_t result = ZSTD_decompress(plain->start, plain->count, packed.start, packed.count);
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error:
        plain->count = result;
        return true;
    case ZSTD_error_dstSize_tooSmall:
        return true;
    case ZSTD_error_memory_allocation:
        return document_out_of_memory(walk->document);
    default:
        return refuse(walk, "has damaged zstd data");
    }
}

static bool walk_bytes(const struct walk *walk, struct bytes bytes)
{
    if (bytes.count != walk->count * VALUE_BYTES)
        return refuse_count(walk, bytes.count > walk->count * VALUE_BYTES);
    for (size_t i = 0; i < walk->count; i++) {
        const unsigned char *at = bytes.start + i * VALUE_BYTES;
        if (!take_value(walk, i,
                        at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 |
                            (uint32_t)at[3] << 24))
            return false;
    }
    return true;
}

static bool walk_packed(const struct walk *walk, struct bytes packed, const char *compression)
{
    bool is_zstd = strcmp(compression, "zstd") == 0;
    if (!is_zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
        return document_refuse(walk->document, walk->layer->node,
                               "the compression '%s' is not supported; use zlib, gzip or zstd",
                               compression);
    /* One byte to spare shows that there is too much, however much more there is. */
    struct bytes plain = {.count = walk->count * VALUE_BYTES + 1};
    plain.start = calloc(plain.count, 1);
    if (!plain.start)
        return document_out_of_memory(walk->document);
    bool walked =
        (is_zstd ? inflate_zstd : inflate_zlib)(walk, packed, &plain) && walk_bytes(walk, plain);
    free(plain.start);
    return walked;
}

static bool walk_base64(const struct walk *walk)
{
    const char *compression = text_in(walk->layer->node, "compression");
    size_t length = (size_t)(walk->end - walk->text);
    /* libb64 would skip anything else, and padding too. */
    const char *padding = walk->text + strspn(walk->text, BASE64_DIGITS BLANKS);
    if (padding + strspn(padding, "=" BLANKS) != walk->end)
        return refuse(walk, "has data that is not base64");
    struct bytes bytes = {.start = malloc(length + 1)};
    if (!bytes.start)
        return document_out_of_memory(walk->document);
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.count = (size_t)base64_decode_block(walk->text, (int)length, (char *)bytes.start, &state);
    bool walked = *compression ? walk_packed(walk, bytes, compression) : walk_bytes(walk, bytes);
    free(bytes.start);
    return walked;
}

/* A rule may nudge a tile off the grid. It then counts where its middle is. */
static int sparse_place(const struct walk *walk, const json_t *tile, size_t axis)
{
    double pixel = json_number_value(json_array_get(json_object_get(tile, "px"), axis));
    return (int)clamp_double(floor(pixel / walk->layer->tile_size + 0.5), INT_MIN, INT_MAX);
}

static bool take_sparse_tile(const struct walk *walk, const json_t *tile)
{
    const json_t *id = json_object_get(tile, "t");
    if (json_array_size(json_object_get(tile, "px")) != 2 || !json_is_integer(id) ||
        json_integer_value(id) < 0 || json_integer_value(id) >= MAX_TILE_ID)
        return refuse(walk, "has a tile that is not a JSON object with 'px' and 't'");
    return walk->visit(walk->context, sparse_place(walk, tile, 0), sparse_place(walk, tile, 1),
                       (uint32_t)json_integer_value(id) + 1);
}

static bool walk_sparse(const struct walk *walk)
{
    for (const char *at = walk->text; (at += strspn(at, BLANKS ",")) < walk->end;) {
        json_error_t read; /* jansson says how far it read even when nothing is wrong */
        json_t *tile = json_loadb(at, (size_t)min_int((int)(walk->end - at), LONGEST_SPARSE_TILE),
                                  JSON_DISABLE_EOF_CHECK, &read);
        bool taken = take_sparse_tile(walk, tile);
        json_decref(tile);
        if (!taken)
            return false;
        at += read.position;
    }
    return true;
}

static bool walk_block(struct walk *walk)
{
    const json_t *data = walk->block->data;
    size_t length;
    const char *list = unparsed_list(walk->document, data, &length);
    walk->count = (size_t)walk->block->width * (size_t)walk->block->height;
    if (list) {
        walk->text = list + 1;
        walk->end = list + length - 1;
        return walk->layer->is_sparse ? walk_sparse(walk) : walk_csv(walk);
    }
    if (!json_is_string(data) || walk->layer->is_sparse)
        return refuse(walk, "has no data");
    walk->text = json_string_value(data);
    walk->end = walk->text + json_string_length(data);
    const char *encoding = text_in(walk->layer->node, "encoding");
    if (strcmp(encoding, "base64") == 0)
        return walk_base64(walk);
    if (!*encoding || strcmp(encoding, "csv") == 0)
        return walk_csv(walk);
    return document_refuse(walk->document, walk->layer->node,
                           "the encoding '%s' is not supported; use csv or base64", encoding);
}

size_t layer_work(const struct level *level, const struct layer *layer)
{
    uint64_t work = 0;
    for (size_t i = 0; i < layer->block_count; i++) {
        const struct block *block = &layer->blocks[i];
        size_t length = json_string_length(block->data);
        unparsed_list(level->document, block->data, &length);
        work += BLOCK_WORK + (uint64_t)block->width * (uint64_t)block->height +
                (layer->is_sparse ? 2 * length : length / 8);
    }
    return work < SIZE_MAX ? (size_t)work : SIZE_MAX;
}

bool layer_walk(struct level *level, const struct layer *layer, tile_visitor *visit, void *context)
{
    for (size_t i = 0; i < layer->block_count; i++) {
        struct walk walk = {level->document, layer, &layer->blocks[i], visit, .context = context};
        if (!walk_block(&walk))
            return false;
    }
    return true;
}
