#include "formats/yaml_table.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "engine/names.h"
#include "formats/number.h"
#include "formats/spelling.h"

enum {
    WORD_LIST_SIZE = 800 /* room for all of a stage's keys */
};

static void list_word(char list[WORD_LIST_SIZE], const char *word)
{
    size_t used = strlen(list);
    snprintf(list + used, WORD_LIST_SIZE - used, "%s%s", used ? ", " : "", word);
}

static bool read_choice(struct yaml_file *file, const yaml_node_t *node, const char *key,
                        const char *const *choices, int *chosen)
{
    struct spelling spelling = {.typed = yaml_text(node)};
    char list[WORD_LIST_SIZE] = "";
    for (int i = 0; choices[i]; i++) {
        if (name_compare(choices[i], spelling.typed) == 0) {
            *chosen = i;
            return true;
        }
        spelling_offer(&spelling, choices[i]);
        list_word(list, choices[i]);
    }
    return yaml_refuse(file, node, "%s must be one of %s, not '%.80s'%s", key, list, spelling.typed,
                       spelling.hint);
}

static bool read_bool(struct yaml_file *file, const yaml_node_t *node, const char *key, bool *truth)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", NULL};
    int chosen = 0;
    if (!read_choice(file, node, key, words, &chosen))
        return false;
    *truth = chosen % 2 == 0;
    return true;
}

static bool read_string(struct yaml_file *file, const yaml_node_t *node, const struct field *field,
                        char *string)
{
    const char *text = yaml_text(node);
    if (strlen(text) >= field->size)
        return yaml_refuse(file, node, "%s is longer than %zu bytes", field->key, field->size - 1);
    name_copy(string, field->size, text);
    return true;
}

static bool read_number(struct yaml_file *file, const yaml_node_t *node, const struct field *field,
                        void *member)
{
    const char *text = yaml_text(node);
    double value = 0;
    if (!number_parse(text, PLAIN_NUMBER, &value))
        return yaml_refuse(file, node, "%s must be a number, not '%.80s'%s", field->key, text,
                           strchr(text, ',') ? "; write it with a decimal point and no commas"
                                             : "");
    if (field->kind == FIELD_INT && value != floor(value))
        return yaml_refuse(file, node, "%s must be a whole number, not %s", field->key, text);
    if (value < field->least || value > field->most)
        return yaml_refuse(file, node, "%s must be from %.10g to %.10g, not %s", field->key,
                           field->least, field->most, text);

    assert(field->size == (field->kind == FIELD_DOUBLE ? sizeof(double) : sizeof(int)));
    if (field->kind == FIELD_DOUBLE)
        *(double *)member = value;
    else if (field->kind == FIELD_FLOAT)
        *(float *)member = (float)value;
    else
        *(int *)member = (int)lround(field->kind == FIELD_SECONDS ? value * 1000 : value);
    return true;
}

bool yaml_read_value(struct yaml_file *file, const yaml_node_t *node, const struct field *field,
                     void *target)
{
    if (field->kind == FIELD_NESTED)
        return true;
    if (!yaml_expect_scalar(file, node, field->key))
        return false;

    void *member = (char *)target + field->offset;
    switch (field->kind) {
    case FIELD_BOOL:
        return read_bool(file, node, field->key, member);
    case FIELD_CHOICE:
        assert(field->size == sizeof(int));
        return read_choice(file, node, field->key, field->choices, member);
    case FIELD_STRING:
        return read_string(file, node, field, member);
    default:
        return read_number(file, node, field, member);
    }
}

const struct field *field_find(const struct field *fields, const char *key)
{
    for (; fields->key; fields++)
        if (name_compare(fields->key, key) == 0)
            return fields;
    return NULL;
}

static bool refuse_unknown(struct yaml_file *file, const yaml_node_t *key, const char *what,
                           const struct field *fields)
{
    struct spelling spelling = {.typed = yaml_text(key)};
    char list[WORD_LIST_SIZE] = "";
    for (; fields->key; fields++) {
        spelling_offer(&spelling, fields->key);
        list_word(list, fields->key);
    }

    /* Between braces, `damage: 2,5` makes a key of "5", and `damage:2` is a key as a whole. */
    double number = 0;
    const char *hint = spelling.hint;
    if (number_parse(spelling.typed, PLAIN_NUMBER, &number))
        hint = "; a comma ends a value, so write decimals with a point";
    else if (strchr(spelling.typed, ':'))
        hint = "; put a space after the colon";
    if (*hint)
        return yaml_refuse(file, key, "%s has no key '%.80s'%s", what, spelling.typed, hint);
    return yaml_refuse(file, key, "%s has no key '%.80s'; its keys are %s", what, spelling.typed,
                       list);
}

static bool check_first_use(struct yaml_file *file, const yaml_node_t *mapping, size_t index)
{
    const yaml_node_t *key = yaml_key_at(file, mapping, index);
    for (size_t i = 0; i < index; i++) {
        const yaml_node_t *earlier = yaml_key_at(file, mapping, i);
        if (name_compare(yaml_text(earlier), yaml_text(key)) == 0)
            return yaml_refuse(file, key, "'%s' is already set on line %zu", yaml_text(key),
                               earlier->start_mark.line + 1);
    }
    return true;
}

bool yaml_read_fields(struct yaml_file *file, const yaml_node_t *mapping, const char *what,
                      const struct field *fields, void *target)
{
    if (!yaml_expect_mapping(file, mapping, what))
        return false;
    for (size_t i = 0; i < yaml_count(mapping); i++) {
        const yaml_node_t *key = yaml_key_at(file, mapping, i);
        const struct field *field = field_find(fields, yaml_text(key));
        if (!field)
            return refuse_unknown(file, key, what, fields);
        if (!check_first_use(file, mapping, i) ||
            !yaml_read_value(file, yaml_value_at(file, mapping, i), field, target))
            return false;
    }
    return true;
}
