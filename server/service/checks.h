/* Validation at the edge. protobuf-c lets NaN, bad UTF-8 and unknown enum values through.
 * Each check returns false with the refusal filled in, so they chain with &&. */
#pragma once

#include <math.h>

#include "engine/rulebook.h"
#include "wire/framing.h"

#define MAX_COORDINATE_M 1e6F
#define MAX_AMOUNT 1e12F

struct refusal {
    Pb__ErrorCode code;
    uint32_t actor;
    char field[64];
    char message[256];
};

/* Always false. */
__attribute__((format(printf, 4, 5))) bool refuse(struct refusal *refusal, Pb__ErrorCode code,
                                                  const char *field, const char *format, ...);
#define REFUSE(refusal, code, ...) refuse(refusal, PB__ERROR_CODE__ERROR_CODE_##code, __VA_ARGS__)

bool refuse_for_memory(struct refusal *refusal);

/* Makes the field's name say where it is, as in `players[2].name`. Always false. */
bool refuse_within(struct refusal *refusal, const char *list, size_t index);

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

/* Gives 1 for 0. */
bool check_party(struct refusal *refusal, double party, double *strength);

bool check_name(struct refusal *refusal, const char *field, const char *text, size_t size);
bool check_name_if_given(struct refusal *refusal, const char *field, const char *text, size_t size);

/* Adds the text's enemies to `group`, spelt as the rulebook has them. */
bool check_group(struct refusal *refusal, const char *field, const char *text,
                 const struct rulebook *rules, struct group *group);

/* Like check_group, but leaves out the types that no rulebook of ours has had. The text may be
 * empty. */
bool check_known_enemies(struct refusal *refusal, const char *field, const char *text,
                         const struct rulebook *rules, struct group *group);
