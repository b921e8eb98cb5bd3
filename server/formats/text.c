#include "formats/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/names.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    MIB = 1 << 20,
    READ_SIZE = 1 << 16,
    SNIFF_SIZE = 256,
};

struct text_position text_advance(struct text_position position, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n')
            position = (struct text_position){position.line + 1, 1};
        else if ((bytes[i] & 0xc0) != 0x80)
            position.column++;
    }
    return position;
}

/* The kind of UTF-16, or NULL. With no byte-order mark, ASCII characters' zero bytes reveal it. */
static const char *wide_encoding(const char *bytes, size_t size)
{
    if (size >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0)
        return "UTF-16LE";
    if (size >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0)
        return "UTF-16BE";

    size_t sniffed = size < SNIFF_SIZE ? size : SNIFF_SIZE;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < sniffed; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (zeros[0] + zeros[1] <= sniffed / 8)
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/* False if the conversion stopped early. `text` then holds what was converted before that. */
static bool convert(struct text *text, size_t room, const char *encoding, const char *bytes,
                    size_t size)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *in = (char *)bytes;
    char *out = text->bytes;
    bool converted = iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    text->length = (size_t)(out - text->bytes);
    return converted;
}

static bool skip(const char **next, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(*next, word, length) != 0)
        return false;
    *next += length;
    return true;
}

static void normalise(struct text *text)
{
    const char *from = text->bytes;
    const char *end = from + text->length;
    char *to = text->bytes;
    text->bytes[text->length] = '\0';
    while (skip(&from, BYTE_ORDER_MARK))
        continue;
    while (from < end) {
        if (skip(&from, "\r\n") || skip(&from, "\r"))
            *to++ = '\n';
        else if (skip(&from, NO_BREAK_SPACE))
            *to++ = ' ';
        else
            *to++ = *from++;
    }
    *to = '\0';
    text->length = (size_t)(to - text->bytes);
}

bool text_decode(struct text *text, const char *path, const char *bytes, size_t size,
                 size_t limit_mib, struct problem *problem)
{
    *text = (struct text){0};
    if (size > limit_mib * MIB)
        return problem_at(problem, path, WHOLE_FILE, "is larger than %zu MiB", limit_mib);

    const char *encoding = wide_encoding(bytes, size);
    size_t room = encoding ? size / 2 * 3 : size;
    text->bytes = calloc(room + 1, 1);
    if (!text->bytes)
        return problem_out_of_memory(problem, path);

    bool converted = true;
    if (encoding) {
        converted = convert(text, room, encoding, bytes, size);
    } else if (size > 0) {
        memcpy(text->bytes, bytes, size);
        text->length = size;
    }
    normalise(text);

    size_t valid = utf8_valid_length(text->bytes, text->length);
    if (converted && valid == text->length)
        return true;
    problem_at(problem, path, text_advance(TEXT_START, text->bytes, valid),
               "this is not %s text; save the file as UTF-8", encoding ? "UTF-16" : "UTF-8");
    text_free(text);
    return false;
}

/* Stops once past the limit, so that an endless pipe ends too. Returns 0 or an errno. */
static int read_stream(FILE *stream, size_t limit, char **bytes, size_t *size)
{
    size_t capacity = 0;
    while (*size <= limit && !feof(stream)) {
        if (!ARRAY_RESERVE(*bytes, capacity, *size + READ_SIZE))
            return ENOMEM;
        *size += fread(*bytes + *size, 1, READ_SIZE, stream);
        if (ferror(stream))
            return errno;
    }
    return 0;
}

static bool refuse_unreadable(struct problem *problem, const char *path, int error)
{
    if (error == EISDIR)
        return problem_at(problem, path, WHOLE_FILE, "is a folder, not a file");
    char reason[128] = "";
    strerror_r(error, reason, sizeof reason);
    return problem_at(problem, path, WHOLE_FILE, "cannot be read: %s", reason);
}

bool text_load(struct text *text, const char *path, size_t limit_mib, struct problem *problem)
{
    *text = (struct text){0};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return refuse_unreadable(problem, path, errno);

    char *bytes = NULL;
    size_t size = 0;
    int error = read_stream(stream, limit_mib * MIB, &bytes, &size);
    fclose(stream);
    bool loaded = error ? refuse_unreadable(problem, path, error)
                        : text_decode(text, path, bytes, size, limit_mib, problem);
    free(bytes);
    return loaded;
}

void text_free(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}
