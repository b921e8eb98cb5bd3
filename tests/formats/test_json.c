/* Rulebooks and baselines in JSON. */
#include <jansson.h>
#include <stdlib.h>

#include "engine/numbers.h"
#include "engine/random.h"
#include "formats/rulebook_file.h"
#include "formats/yaml_file.h"
#include "support/baselines.h"
#include "support/suite.h"

#define DRAGON "\xf0\x9f\x90\x89"

static struct problem problem;

static void check_enemy(struct rulebook *rules, const char *name, float health)
{
    ck_assert_msg(rules, "%s", problem.text);
    ck_assert_str_eq(rules->types[0].name, name);
    ck_assert_float_eq(rules->types[0].health, health);
    rulebook_release(rules);
}

static struct rulebook *parse(const char *path, const char *text)
{
    return rulebook_parse(path, text, strlen(text), &problem);
}

static const char *refusal(const char *path, const char *text)
{
    ck_assert_ptr_null(parse(path, text));
    return format("%s", problem.text);
}

START_TEST(json_that_yaml_refuses_is_read_under_any_name)
{
    const char *const cases[][2] = {
        {"{\"enemies\": {\"\\ud83d\\uDC09\": {\"health\": 3}}}", DRAGON},
        {"\t{\"enemies\": {\"orc\": {\"health\": 3}}}\n\t", "orc"},
        {"{\"enemies\"\n:\n{\"orc\"\r\n\t: {\"health\":30E-1}}}", "orc"},
        {format("{\"enemies\"%2000s: {\"orc\": {\"health\": 3}}}", ""), "orc"},
        {"{\"enemies\": {\"a\xef\xbf\xbf\": {\"health\": 3}}}", "a\xef\xbf\xbf"},
        {"\xef\xbb\xbf\t{\"enemies\": {\"a\\/\\\"]}\\\\\": {\"health\": 3}}}", "a/\"]}\\"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_enemy(parse("rules.json", cases[i][0]), cases[i][1], 3);
        check_enemy(parse("rules", cases[i][0]), cases[i][1], 3);
    }
}
END_TEST

START_TEST(utf16_is_read_too)
{
    const char *text = "\t{\"enemies\": {\"\\ud83d\\udc09\": {\"health\": 3}}}";
    char wide[256] = "\xff\xfe";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    check_enemy(rulebook_parse("rules.json", wide, 2 + 2 * strlen(text), &problem), DRAGON, 3);
}
END_TEST

START_TEST(a_baseline_may_be_json)
{
    scratch_file("fitted.json",
                 "\t{\"intercept\"\n: 0.5, \"strength_slope\": 1, \"party_slope\": -1,"
                 "\"count_slope\": 0, \"strengths\": {\"\\ud83d\\udc09\": 7}}");
    struct rulebook *rules =
        rulebook_load(scratch_file("rules.yaml", "enemies: {" DRAGON
                                                 ": {}}\ndifficulty: {baseline: fitted.json}"),
                      &problem);
    ck_assert_msg(rules, "%s", problem.text);
    ck_assert_double_eq(baseline_strength(&rules->difficulty.baseline, DRAGON), 7);
    rulebook_release(rules);
}
END_TEST

START_TEST(a_json_file_that_is_only_yaml_still_loads)
{
    static const char *const texts[] = {
        "{\"enemies\": {\"orc\": {\"health\": 3,},},}",
        "# Ours\n{\"enemies\": {'orc': {health: +3.}}}",
        "enemies:\n  orc:\n    health: 3\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        check_enemy(parse("rules.json", texts[i]), "orc", 3);
}
END_TEST

START_TEST(a_slip_in_json_does_not_become_part_of_a_name)
{
    static const char *const names[] = {
        "// \"troll\"", "/* hard */ \"troll\"", "troll\"", "\u201ctroll\u201d", "// troll",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = format("{\"enemies\": {\n%s: {}, \"orc\": {}}}", names[i]);
        ck_assert_contains(refusal("rules.json", text), "rules.json:2:1: this is not valid JSON");
    }
}
END_TEST

/* A comment at the end makes the same text go through libyaml. */
START_TEST(mistakes_are_reported_as_in_yaml)
{
    const char *const texts[] = {
        "{\"enemies\": {\n\"\xc3\xa9\": {\"helth\": 3}}}",
        "{\"enemies\": {\"orc\": {\"health\": 3,\n \"health\": 4}}}",
        "{\"enemies\": {\"orc\": {},\n\n \"Orc\": {}}}",
        "{\"enemies\": {\"orc\": {\"health\": -1.50}}}",
        "{\"enemies\": {\"orc\": {\"grid_weight\": 99999999999999999999}}}",
        "{\"enemies\": {\"orc\": {\"health\": null}}}",
        "{\"enemies\": {\"orc\": {\"class\": \"a\\u0000\"}}}",
        "{\"enemies\": {\"orc\": {\"attacks\": [\"null\"]}}}",
        "{\"enemies\": [true]}",
        "7",
        "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_str_eq(refusal("f", texts[i]), refusal("f", format("%s # YAML", texts[i])));
    ck_assert_contains(refusal("f.json", "\t{\"enemies\"\n: {\"\\ud83d\\udc09\": {\"helth\": 3}}}"),
                       "f.json:2:21: an enemy has no key 'helth'");
}
END_TEST

START_TEST(broken_json_is_refused_as_json)
{
    ck_assert_contains(refusal("f.JSON", "\t{\"enemies\": {\n\"orc\": {}\n\"imp\": {}}}"),
                       "f.JSON:3:5: this is not valid JSON: '}' expected");
    ck_assert_contains(refusal("f.json", "{\"enemies\":\n{\"\\ud83d\": {}}}"),
                       "f.json:2:9: this is not valid JSON: invalid Unicode");
    ck_assert_contains(refusal("f.json", "{\nours: \"enemies\"}"),
                       "read as YAML, since line 2 is not JSON");
    ck_assert_ptr_null(strstr(refusal("f.yaml", "enemies: [}"), "JSON"));
}
END_TEST

static json_t *random_value(struct random *random, int depth)
{
    static const char *const texts[] = {"", DRAGON, "\"", "\\", "a,b: [}", "\t\n", "null", "\x7f"};
    uint32_t kind = random_below(random, depth > 0 ? 6 : 3);
    if (kind == 0)
        return json_string(texts[random_below(random, COUNT_OF(texts))]);
    if (kind < 3)
        return kind == 1 ? json_integer(random_below(random, 1000)) : json_null();
    json_t *value = kind == 3 ? json_array() : json_object();
    for (uint32_t left = random_below(random, 5); left > 0; left--) {
        json_t *item = random_value(random, depth - 1);
        if (kind == 3)
            json_array_append_new(value, item);
        else
            json_object_set_new(value, texts[random_below(random, COUNT_OF(texts))], item);
    }
    return value;
}

static void check_same(struct yaml_file *file, const yaml_node_t *node, const json_t *value)
{
    ck_assert_int_eq(yaml_is_null(node), json_is_null(value));
    ck_assert_int_eq(yaml_is_mapping(node), json_is_object(value));
    ck_assert_uint_eq(yaml_count(node), json_array_size(value) + json_object_size(value));
    if (json_is_string(value))
        ck_assert_str_eq(yaml_text(node), json_string_value(value));
    if (json_is_integer(value))
        ck_assert_str_eq(yaml_text(node), format("%d", (int)json_integer_value(value)));
    for (size_t i = 0; i < yaml_count(node); i++)
        check_same(file, yaml_value_at(file, node, i),
                   json_is_array(value)
                       ? json_array_get(value, i)
                       : json_object_get(value, yaml_text(yaml_key_at(file, node, i))));
}

START_TEST(whatever_jansson_writes_is_read_back)
{
    static const size_t styles[] = {JSON_COMPACT, JSON_INDENT(2), JSON_ENSURE_ASCII};
    struct random random = {1};
    for (size_t i = 0; i < 300; i++) {
        json_t *value = random_value(&random, 4);
        char *text = json_dumps(value, JSON_ENCODE_ANY | styles[i % COUNT_OF(styles)]);
        struct yaml_file file;
        ck_assert_msg(yaml_file_parse(&file, "f", text, strlen(text), &problem), "%.500s", text);
        check_same(&file, file.root, value);
        yaml_file_close(&file);
        free(text);
        json_decref(value);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, json_that_yaml_refuses_is_read_under_any_name);
    tcase_add_test(tests, utf16_is_read_too);
    tcase_add_test(tests, a_baseline_may_be_json);
    tcase_add_test(tests, a_json_file_that_is_only_yaml_still_loads);
    tcase_add_test(tests, a_slip_in_json_does_not_become_part_of_a_name);
    tcase_add_test(tests, mistakes_are_reported_as_in_yaml);
    tcase_add_test(tests, broken_json_is_refused_as_json);
    tcase_add_test(tests, whatever_jansson_writes_is_read_back);
}
