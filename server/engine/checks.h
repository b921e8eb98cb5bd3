/* Checking input, and saying why it is refused. Each check returns false with the refusal filled
 * in, so they chain with &&. */
#pragma once

#include <math.h>

#include "engine/difficulty/result.h"
#include "engine/rulebook.h"

#define MAX_COORDINATE_M 1e6F
#define MAX_AMOUNT 1e12F
#define MOST_HEALTH 1e12
#define MAX_SKILL 1e6
#define LEAST_PARTY 1e-6
#define MOST_PARTY 1e12

/* The values are the protocol's. */
enum refusal_code {
    REFUSED_MALFORMED = 1,
    REFUSED_TOO_LARGE,
    REFUSED_OUT_OF_ORDER,
    REFUSED_VERSION,
    REFUSED_INVALID,
    REFUSED_UNKNOWN_NAME,
    REFUSED_UNKNOWN_ENCOUNTER,
    REFUSED_UNKNOWN_ACTOR,
    REFUSED_ID_IN_USE,
    REFUSED_FULL,
    REFUSED_BUSY,
    REFUSED_STORE,
    REFUSED_TIMEOUT,
    REFUSED_UNAUTHENTICATED,
    REFUSED_FORBIDDEN,
    REFUSED_FAILED,
};

struct refusal {
    enum refusal_code code;
    uint32_t actor;
    bool unheard; /* nobody will read it, so it is not put into words */
    char field[64];
    char message[256];
};

enum {
    MAX_SKIPPED = 32
};

/* The bad parts of a frame or a resumed fight, which were left out while the rest applied. */
struct skipped {
    size_t count; /* of all, though only the first MAX_SKIPPED are listed */
    struct refusal first[MAX_SKIPPED];
};

/* One of the rulebook's maps, or a grid with its cells packed as map.proto says. */
struct map_source {
    enum {
        MAP_MISSING,
        MAP_NAMED,
        MAP_PACKED,
    } kind;
    const char *name;
    uint32_t width, height;
    float cell_m;
    struct vec2 origin;
    const uint8_t *cells;
    size_t cell_bytes;
};

/* Always false. */
__attribute__((format(printf, 4, 5))) bool refuse(struct refusal *refusal, enum refusal_code code,
                                                  const char *field, const char *format, ...);
#define REFUSE(refusal, code, ...) refuse(refusal, REFUSED_##code, __VA_ARGS__)

bool refuse_for_memory(struct refusal *refusal);

/* Makes the field's name say where it is, as in `players[2].name`. Always false. */
bool refuse_within(struct refusal *refusal, const char *list, size_t index);

/* Moves the refusal, which concerns that item of that list, to the skipped parts. Once they
 * are full, it leaves the refusal `unheard`. */
void skip_part(struct skipped *skipped, struct refusal *refusal, const char *list, size_t index);

bool check_range(struct refusal *refusal, const char *field, double value, double least,
                 double most);
bool check_time(struct refusal *refusal, const char *field, int64_t time_ms);

/* Every actor in every frame passes through these two, so a good value costs no call. */
static inline bool check_coordinate(struct refusal *refusal, const char *field, float metres)
{
    return fabsf(metres) <= MAX_COORDINATE_M ||
           check_range(refusal, field, metres, -MAX_COORDINATE_M, MAX_COORDINATE_M);
}

static inline bool check_amount(struct refusal *refusal, const char *field, float amount)
{
    return fabsf(amount) <= MAX_AMOUNT ||
           check_range(refusal, field, amount, -MAX_AMOUNT, MAX_AMOUNT);
}

bool check_point(struct refusal *refusal, const char *field, struct vec2 point);
bool check_outcome(struct refusal *refusal, enum outcome outcome);

/* A party of 0 has a strength of 1. */
bool check_party(struct refusal *refusal, double party, double *strength);

bool check_name(struct refusal *refusal, const char *field, const char *text, size_t size);
bool check_name_if_given(struct refusal *refusal, const char *field, const char *text, size_t size);

/* Adds the text's enemies to `group`, spelt as the rulebook has them. */
bool check_group(struct refusal *refusal, const char *field, const char *text,
                 const struct rulebook *rules, struct group *group);

/* For a fight that has taken place: adds as group_tally does, and leaves out the types that no
 * rulebook of ours has had. The text may be empty. */
bool check_known_enemies(struct refusal *refusal, const char *field, const char *text,
                         const struct rulebook *rules, struct group *group);

/* A packed map's cells are the caller's to free, and a named one's stay the rulebook's. */
bool check_map(struct refusal *refusal, const struct map_source *map, const struct rulebook *rules,
               bool may_be_retired, struct grid *grid);
