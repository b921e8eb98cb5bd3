/* The files that make up a rulebook. Their text is kept, so that a recording can carry it. */
#pragma once

#include "engine/rulebook.h"
#include "formats/problem.h"

/* For a level, the largest kind of file. The reader of each other kind has a lower limit. */
#define SOURCE_LIMIT_MIB 48

/* On failure both return NULL and fill in the problem. A source lasts until the next is added, but
 * its path and text last as long as the sources. */
const struct source *source_add(struct sources *sources, const char *path, const char *bytes,
                                size_t size, struct problem *problem);

/* A source that was added earlier, or else what their reader or the disk has. */
const struct source *source_fetch(struct sources *sources, const char *path,
                                  struct problem *problem);

/* False if they have a reader. */
bool is_missing_from_disk(const struct sources *sources, const char *path);

/* Of the decoded text alone, so paths, encodings and line endings do not count. Stores keep
 * digests, so the same text must give the same one in every release. */
void sources_digest(const struct sources *sources, char digest[static DIGEST_SIZE]);
