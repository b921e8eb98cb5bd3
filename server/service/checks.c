#include "service/checks.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/game_time.h"
#include "wire/arena.h"

#define LEAST_PARTY 1e-6
#define MOST_PARTY 1e12

bool refuse(struct refusal *refusal, Pb__ErrorCode code, const char *field, const char *format, ...)
{
    refusal->code = code;
    name_copy(refusal->field, sizeof refusal->field, field);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal->message, sizeof refusal->message, format, arguments);
    va_end(arguments);
    /* Other languages refuse a string that was cut inside a character. */
    refusal->message[utf8_valid_length(refusal->message, strlen(refusal->message))] = '\0';
    return false;
}

bool refuse_for_memory(struct refusal *refusal)
{
    return REFUSE(refusal, BUSY, "", "the server is out of memory");
}

bool refuse_within(struct refusal *refusal, const char *list, size_t index)
{
    char field[2 * sizeof refusal->field];
    snprintf(field, sizeof field, "%s[%zu]%s%s", list, index, *refusal->field ? "." : "",
             refusal->field);
    name_copy(refusal->field, sizeof refusal->field, field);
    return false;
}

bool check_range(struct refusal *refusal, const char *field, double value, double least,
                 double most)
{
    if (value >= least && value <= most)
        return true;
    return REFUSE(refusal, INVALID, field, "%s is %g, and must be from %g to %g", field, value,
                  least, most);
}

bool check_time(struct refusal *refusal, const char *field, int64_t time_ms)
{
    if (time_ms >= 0 && time_ms <= GAME_MS_MAX)
        return true;
    return REFUSE(refusal, INVALID, field, "%s is %lld, and must be from 0 to 2^53", field,
                  (long long)time_ms);
}

bool check_party(struct refusal *refusal, double party, double *strength)
{
    *strength = party == 0 ? 1 : party;
    return check_range(refusal, "party", *strength, LEAST_PARTY, MOST_PARTY);
}

bool check_name(struct refusal *refusal, const char *field, const char *text, size_t size)
{
    const char *fault = name_fault(text, strlen(text), size);
    return !fault || REFUSE(refusal, INVALID, field, "%s %s", field, fault);
}

bool check_name_if_given(struct refusal *refusal, const char *field, const char *text, size_t size)
{
    return !*text || check_name(refusal, field, text, size);
}

static bool check_group_fault(struct refusal *refusal, const char *field, const char *fault)
{
    if (fault == group_out_of_memory)
        return refuse_for_memory(refusal);
    return !fault ||
           REFUSE(refusal, INVALID, field, "the group %s; write it like brute:2+sniper", fault);
}

bool check_group(struct refusal *refusal, const char *field, const char *text,
                 const struct rulebook *rules, struct group *group)
{
    if (!check_group_fault(refusal, field, group_parse(group, text, strlen(text))))
        return false;
    const char *unknown = rulebook_adopt_group(rules, group);
    return !unknown ||
           REFUSE(refusal, UNKNOWN_NAME, field, "the rulebook has no enemy type \"%s\"", unknown);
}

bool check_known_enemies(struct refusal *refusal, const char *field, const char *text,
                         const struct rulebook *rules, struct group *group)
{
    struct group given = {0};
    size_t length = strlen(text);
    const char *fault = length > 0 ? group_parse(&given, text, length) : NULL;
    for (size_t i = 0; !fault && i < given.kinds; i++) {
        const struct enemy_type *type = rulebook_type_ever(rules, given.members[i].name);
        if (type)
            fault = group_add(group, type->name, given.members[i].count);
    }
    group_free(&given);
    return check_group_fault(refusal, field, fault);
}
