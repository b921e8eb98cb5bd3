/* Fills a struct from a YAML mapping, strictly, by a table of its fields:
 *
 *     static const struct field wave_fields[] = {
 *         INT_FIELD("count", struct wave, count, 1, 100),
 *         SECONDS_FIELD("delay_s", struct wave, delay_ms, 0, 60),
 *         NESTED_FIELD("enemies"),
 *         END_OF_FIELDS,
 *     };
 *
 * A rulebook's tables also make its JSON Schema, so their rows say more:
 *
 *         INT_FIELD("count", struct wave, count, 1, 100, HELP("How many come")),
 *         SHAPED_FIELD("enemies", LIST_OF(A_NAME, 1, 8), REQUIRED, HELP("Who comes")),
 */
#pragma once

#include "formats/yaml_file.h"
#include "formats/yaml_shape.h"

enum field_kind {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_SECONDS, /* into an int of milliseconds; the range is in seconds */
    FIELD_CHOICE,  /* into an enum, as the index of the word */
    FIELD_STRING,  /* into a char array */
    FIELD_NESTED,  /* a key that is allowed, and that the caller reads through yaml_find */
};

struct field {
    const char *key;
    enum field_kind kind;
    bool required; /* for the schema; the caller checks it, and words the refusal */
    size_t offset, size;
    double least, most;         /* inclusive */
    const char *const *choices; /* ended by NULL */
    const struct shape *shape;  /* what a nested key takes, or NULL */
    const char *help;           /* one line for an editor to show, or NULL */
};

/* These may end a row of any kind but NESTED_FIELD. */
#define REQUIRED .required = true
#ifdef WITHOUT_HELP
#define HELP(text) .help = NULL
#else
#define HELP(text) .help = (text)
#endif

#define MEMBER_FIELD(name, field_kind, type, member, ...)                  \
    {                                                                      \
        .key = name, .kind = field_kind, .offset = offsetof(type, member), \
        .size = sizeof(((type *)0)->member), __VA_ARGS__                   \
    }
#define RANGED_FIELD(key, kind, type, member, low, ...) \
    MEMBER_FIELD(key, kind, type, member, .least = (low), .most = __VA_ARGS__)

/* The four kinds of number take: key, type, member, least, most. */
#define INT_FIELD(key, ...) RANGED_FIELD(key, FIELD_INT, __VA_ARGS__)
#define FLOAT_FIELD(key, ...) RANGED_FIELD(key, FIELD_FLOAT, __VA_ARGS__)
#define DOUBLE_FIELD(key, ...) RANGED_FIELD(key, FIELD_DOUBLE, __VA_ARGS__)
#define SECONDS_FIELD(key, ...) RANGED_FIELD(key, FIELD_SECONDS, __VA_ARGS__)

/* These take: key, type, member. A choice then takes its words. */
#define BOOL_FIELD(key, ...) MEMBER_FIELD(key, FIELD_BOOL, __VA_ARGS__, )
#define STRING_FIELD(key, ...) MEMBER_FIELD(key, FIELD_STRING, __VA_ARGS__, )
#define CHOICE_FIELD(key, type, member, ...) \
    MEMBER_FIELD(key, FIELD_CHOICE, type, member, .choices = __VA_ARGS__)

/* The caller reads these. A shaped one takes: key, shape. */
#define NESTED_FIELD(name)                \
    {                                     \
        .key = name, .kind = FIELD_NESTED \
    }
#define SHAPED_FIELD(name, ...)                                 \
    {                                                           \
        .key = name, .kind = FIELD_NESTED, .shape = __VA_ARGS__ \
    }
#define END_OF_FIELDS \
    {                 \
        .key = NULL   \
    }

/* The row of a key, in any letter case, or NULL. */
const struct field *field_find(const struct field *fields, const char *key);

/* Sets the members whose keys the mapping has, and leaves the rest. An unknown or repeated key is
 * refused. `what` names the mapping in problems, as in "a stage". */
bool yaml_read_fields(struct yaml_file *file, const yaml_node_t *mapping, const char *what,
                      const struct field *fields, void *target);

/* Reads one scalar, such as an item of a list, into the field's member of the target. */
bool yaml_read_value(struct yaml_file *file, const yaml_node_t *node, const struct field *field,
                     void *target);
