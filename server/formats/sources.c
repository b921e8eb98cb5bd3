#include "formats/sources.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/array.h"
#include "formats/system.h"

static const struct source *keep(struct sources *sources, const char *path, struct text *text,
                                 struct problem *problem)
{
    char *name = strdup(path);
    if (!name || !ARRAY_RESERVE(sources->list, sources->capacity, sources->count + 1)) {
        free(name);
        text_free(text);
        problem_out_of_memory(problem, path);
        return NULL;
    }
    sources->list[sources->count] = (struct source){name, text->bytes, text->length};
    return &sources->list[sources->count++];
}

const struct source *source_add(struct sources *sources, const char *path, const char *bytes,
                                size_t size, struct problem *problem)
{
    struct text text;
    return text_decode(&text, path, bytes, size, SOURCE_LIMIT_MIB, problem)
               ? keep(sources, path, &text, problem)
               : NULL;
}

const struct source *source_fetch(struct sources *sources, const char *path,
                                  struct problem *problem)
{
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->list[i].path, path) == 0)
            return &sources->list[i];
    if (sources->reader.read) {
        size_t size = 0;
        const void *bytes = sources->reader.read(sources->reader.context, path, &size);
        if (bytes)
            return source_add(sources, path, bytes, size, problem);
        problem_at(problem, path, WHOLE_FILE, "is missing from %s", sources->reader.place);
        return NULL;
    }
    struct text text;
    return text_load(&text, path, SOURCE_LIMIT_MIB, problem) ? keep(sources, path, &text, problem)
                                                             : NULL;
}

bool is_missing_from_disk(const struct sources *sources, const char *path)
{
    if (sources->reader.read)
        return false;
    FILE *stream = open_to_read(path);
    if (!stream)
        return errno == ENOENT;
    fclose(stream);
    return false;
}

void sources_digest(const struct sources *sources, char digest[static DIGEST_SIZE])
{
    uint64_t hash = 0;
    for (size_t i = 0; i < sources->count; i++)
        hash = XXH3_64bits_withSeed(sources->list[i].text, sources->list[i].size, hash);
    snprintf(digest, DIGEST_SIZE, "%08" PRIx32, (uint32_t)(hash >> 32));
}
