/* Each function gives a new reference, or NULL if memory runs out. Jansson refuses a NULL part and
 * frees the others, so one failure empties the whole. */
#include "cli/project/schema.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/project/commands.h"
#include "formats/rulebook_section.h"

#define MERGE_KEY "<<"
#define LARGEST_EXACT 1e15

static json_t *describe_shape(const struct shape *shape, bool may_be_null);

static json_t *with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *number(double value)
{
    bool is_whole = value == floor(value) && fabs(value) <= LARGEST_EXACT;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *type_named(const char *name, bool may_be_null)
{
    return may_be_null ? json_pack("[ss]", name, "null") : json_string(name);
}

static json_t *describe_choice(const char *const *choices)
{
    json_t *words = json_array();
    for (; *choices; choices++)
        words = append(words, json_string(*choices));
    return json_pack("{ss so}", "type", "string", "enum", words);
}

static json_t *describe_value(const struct field *field)
{
    switch (field->kind) {
    case FIELD_NESTED:
        return field->shape ? describe_shape(field->shape, true) : json_object();
    case FIELD_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case FIELD_CHOICE:
        return describe_choice(field->choices);
    case FIELD_STRING:
        return json_pack("{ss si}", "type", "string", "maxLength", (int)field->size - 1);
    default:
        return json_pack("{ss so so}", "type", field->kind == FIELD_INT ? "integer" : "number",
                         "minimum", number(field->least), "maximum", number(field->most));
    }
}

/* With no type, since to an editor a key such as 404 is a number. */
static json_t *describe_name(void)
{
    return json_pack("{si si}", "minLength", 1, "maxLength", NAME_SIZE - 1);
}

/* Some editors check a file without applying its merges. As a pattern, the key is allowed without
 * being offered among the completions. */
static json_t *allow_merges(json_t *schema)
{
    return with(schema, "patternProperties",
                json_pack("{s{s[sss]}}", "^" MERGE_KEY "$", "type", "object", "array", "null"));
}

static json_t *describe_mapping(const struct field *fields, bool may_be_null)
{
    json_t *properties = json_object();
    json_t *required = json_array();
    bool needs_keys = false;
    for (const struct field *field = fields; field->key; field++) {
        json_t *value = describe_value(field);
        if (field->help)
            value = with(value, "description", json_string(field->help));
        properties = with(properties, field->key, value);
        if (field->required)
            required = append(required, json_string(field->key));
        needs_keys |= field->required;
    }

    json_t *schema = allow_merges(
        json_pack("{so so sb}", "type", type_named("object", may_be_null && !needs_keys),
                  "properties", properties, "additionalProperties", false));
    if (!needs_keys) {
        json_decref(required);
        return schema;
    }
    /* A merge may bring the keys that are required. */
    schema = with(schema, "if", json_pack("{s[s]}", "required", MERGE_KEY));
    return with(schema, "else", json_pack("{so}", "required", required));
}

static json_t *add_types(json_t *types, const json_t *form)
{
    json_t *type = json_object_get(form, "type");
    if (!json_is_array(type))
        return append(types, json_incref(type));
    for (size_t i = 0; i < json_array_size(type); i++)
        types = append(types, json_incref(json_array_get(type, i)));
    return types;
}

/* A keyword such as `minimum` or `items` bears on one type only, so two forms can share a schema.
 * Under `anyOf`, editors would say of a misspelt key in `brain` that they expected a boolean. */
static json_t *describe_either(const struct shape *shape)
{
    json_t *first = describe_shape(shape->item, false);
    json_t *second = describe_shape(shape->other, false);
    json_t *types = add_types(add_types(json_array(), first), second);
    if (json_object_update_new(first, second) != 0) {
        json_decref(first);
        first = NULL;
    }
    return with(first, "type", types);
}

static json_t *describe_shape(const struct shape *shape, bool may_be_null)
{
    switch (shape->kind) {
    case SHAPE_VALUE:
        return describe_value(shape->fields);
    case SHAPE_NAME:
        return with(describe_name(), "type", json_string("string"));
    case SHAPE_TEXT:
        return json_pack("{s[ss]}", "type", "string", "number");
    case SHAPE_PATH:
        return json_pack("{ss si}", "type", "string", "minLength", 1);
    case SHAPE_MAPPING:
        return describe_mapping(shape->fields, may_be_null);
    case SHAPE_NAMES:
        return allow_merges(json_pack("{so si so so}", "type", type_named("object", may_be_null),
                                      "maxProperties", shape->most, "propertyNames",
                                      describe_name(), "additionalProperties",
                                      describe_shape(shape->item, true)));
    case SHAPE_LIST:
        return json_pack("{so si si so}", "type",
                         type_named("array", may_be_null && shape->least == 0), "minItems",
                         shape->least, "maxItems", shape->most, "items",
                         describe_shape(shape->item, true));
    default:
        return describe_either(shape);
    }
}

char *schema_text(void)
{
    json_t *schema =
        json_pack("{ss ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                  "Ringmaster rulebook", "$comment",
                  "Written by Ringmaster " RINGMASTER_VERSION ". Renew it with: ringmaster schema");
    char *text = json_object_update_new(schema, describe_mapping(rulebook_fields, false)) == 0
                     ? json_dumps(schema, JSON_INDENT(2) | JSON_REAL_PRECISION(12))
                     : NULL;
    json_decref(schema);

    size_t length = text ? strlen(text) : 0;
    char *lines = text ? realloc(text, length + sizeof "\n") : NULL;
    if (lines)
        memcpy(lines + length, "\n", sizeof "\n");
    else
        free(text);
    return lines;
}

static int run(const struct command *command, int argc, char **argv)
{
    const struct flag flags[] = {{0}};
    command_parse(command, flags, argc, argv);
    char *text = schema_text();
    if (!text) {
        complain("out of memory");
        return EXIT_FAILURE;
    }
    fputs(text, stdout);
    free(text);
    return EXIT_SUCCESS;
}

const struct command schema_command = {"schema", NULL,
                                       "Prints the JSON Schema of a rulebook, for editors", run};
