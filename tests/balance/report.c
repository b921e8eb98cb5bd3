#include "balance/report.h"

#include "engine/numbers.h"

json_t *parse_report(const char *text)
{
    static json_t *reports[64]; /* so that they are not leaked */
    static size_t count;
    ck_assert_uint_lt(count, COUNT_OF(reports));
    reports[count] = json_loads(text, 0, NULL);
    ck_assert_msg(reports[count], "not JSON: %.2000s", text);
    return reports[count++];
}

double number_in(const json_t *object, const char *key)
{
    ck_assert_msg(json_is_number(json_object_get(object, key)), "no number \"%s\"", key);
    return json_number_value(json_object_get(object, key));
}

const char *text_in(const json_t *object, const char *key)
{
    ck_assert_msg(json_is_string(json_object_get(object, key)), "no text \"%s\"", key);
    return json_string_value(json_object_get(object, key));
}

json_t *entry_for(const json_t *report, const char *list, const char *enemy)
{
    const json_t *entries = json_object_get(report, list);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(text_in(json_array_get(entries, i), "enemy"), enemy) == 0)
            return json_array_get(entries, i);
    ck_abort_msg("no \"%s\" among the %s", enemy, list);
    return NULL;
}

const char *verdict_on(const json_t *report, const char *enemy)
{
    return text_in(entry_for(report, "enemies", enemy), "verdict");
}

const char *mistuned_in(const json_t *report)
{
    const json_t *enemies = json_object_get(report, "enemies");
    const char *list = "";
    for (size_t i = 0; i < json_array_size(enemies); i++) {
        const char *verdict = text_in(json_array_get(enemies, i), "verdict");
        if (strcmp(verdict, "stronger") == 0 || strcmp(verdict, "weaker") == 0)
            list = format("%s%s %s;", list, text_in(json_array_get(enemies, i), "enemy"), verdict);
    }
    return list;
}

const char *starter_with(const char *file, const char *old, const char *replacement)
{
    const char *text =
        succeeded(run_command(ARGUMENTS("cat", project_path("examples/starter.yaml"))));
    const char *at = strstr(text, old);
    ck_assert_msg(at, "the starter has no \"%s\"", old);
    return scratch_file(file,
                        format("%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old)));
}
