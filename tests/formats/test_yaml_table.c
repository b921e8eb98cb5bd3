#include "engine/numbers.h"
#include "formats/yaml_table.h"
#include "support/suite.h"

enum gait {
    GAIT_WALK,
    GAIT_CHARGE,
};

struct wave {
    bool armed;
    int count, delay_ms;
    float speed;
    double share;
    enum gait gait;
    char title[8];
};

static const char *const gaits[] = {"walk", "charge", NULL};
static const struct field wave_fields[] = {
    BOOL_FIELD("armed", struct wave, armed),
    INT_FIELD("count", struct wave, count, 1, 100),
    SECONDS_FIELD("delay_s", struct wave, delay_ms, 0, 60),
    FLOAT_FIELD("speed", struct wave, speed, 0, 10),
    DOUBLE_FIELD("share", struct wave, share, 0, 1),
    CHOICE_FIELD("gait", struct wave, gait, gaits),
    STRING_FIELD("title", struct wave, title),
    NESTED_FIELD("extra"),
    END_OF_FIELDS,
};

static struct problem problem;

static bool read_wave(const char *text, struct wave *wave)
{
    struct yaml_file file;
    if (!yaml_file_parse(&file, "f", text, strlen(text), &problem))
        return false;
    bool good = yaml_read_fields(&file, file.root, "a wave", wave_fields, wave);
    yaml_file_close(&file);
    return good;
}

static const char *const spellings[] = {
    "armed: true\ncount: 3\ndelay_s: 1.13\nspeed: 2.5\nshare: 0.1\ngait: charge\ntitle: First\n",
    "---\n{ARMED: Yes, Count: 3.0, Delay_S: 1.1296, speed: '2.5', share: 1e-1, gait: CHARGE, "
    "title: First, extra: [1]}\n...\n",
    "{\n\t\"armed\":true,\"count\":3,\"delay_s\":1.13,\"speed\":2.5,\"share\":0.1,\n"
    "\t\"gait\":\"charge\",\"title\":\"First\"\n}",
};

START_TEST(each_kind_of_field_is_read)
{
    struct wave wave = {0};
    ck_assert_msg(read_wave(spellings[_i], &wave), "%s", problem.text);
    ck_assert(wave.armed);
    ck_assert_int_eq(wave.count, 3);
    ck_assert_int_eq(wave.delay_ms, 1130);
    ck_assert_float_eq(wave.speed, 2.5F);
    ck_assert_double_eq(wave.share, 0.1);
    ck_assert_int_eq(wave.gait, GAIT_CHARGE);
    ck_assert_str_eq(wave.title, "First");
}
END_TEST

START_TEST(what_is_left_out_keeps_its_value)
{
    struct wave wave = {.armed = true, .count = 7};
    ck_assert(read_wave("armed: off", &wave));
    ck_assert(!wave.armed);
    ck_assert_int_eq(wave.count, 7);
}
END_TEST

static const struct {
    const char *text, *problem;
} mistakes[] = {
    {"count: 2.9", "f:1:8: count must be a whole number, not 2.9"},
    {"count: 101", "f:1:8: count must be from 1 to 100, not 101"},
    {"count:", "f:1:7: count has no value"},
    {"count: [1]", "f:1:8: count must be one value"},
    {"armed: flase", "f:1:8: armed must be one of true, false, yes, no, on, off, not 'flase'; "
                     "did you mean 'false'?"},
    {"speed: 2,5", "f:1:8: speed must be a number, not '2,5'; write it with a decimal point"},
    {"{speed: 2,5}", "f:1:11: a wave has no key '5'; a comma ends a value"},
    {"{speed:2}", "f:1:2: a wave has no key 'speed:2'; put a space after the colon"},
    {"speed: .nan", "f:1:8: speed must be a number"},
    {"title: Eight ch", "f:1:8: title is longer than 7 bytes"},
    {"title: \"a\\0b\"", "f:1:8: this text holds a NUL"},
    {"count: 1\ndelay: 2", "f:2:1: a wave has no key 'delay'; did you mean 'delay_s'?"},
    {"colour: red", "f:1:1: a wave has no key 'colour'; its keys are armed, count,"},
    {"count: 1\nCOUNT: 2", "f:2:1: 'COUNT' is already set on line 1"},
    {"[a]: 1", "f:1:1: a key must be a word"},
    {"<<: {count: 0}", "f:1:13: count must be from 1 to 100"},
    {"- count", "f:1:1: a wave must be a mapping"},
    {"count: 1\n---\ncount: 2", "f:2:1: a second document begins here"},
    {"extra:\n\tcount: 1", "f:2:1: YAML does not allow a tab here"},
    {"extra: [1,\n  2}", "f:2:4: did not find expected ',' or ']'"},
    {"count: 1\ntitle: \x01", "f:2:8: control characters are not allowed"},
    {"count: *none", "f:1:8: found undefined alias"},
    {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "f:1:33: this is nested more than 32"},
};

START_TEST(a_mistake_is_placed_and_explained)
{
    struct wave wave = {0};
    ck_assert(!read_wave(mistakes[_i].text, &wave));
    ck_assert_contains(problem.text, mistakes[_i].problem);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_kind_of_field_is_read, 0, COUNT_OF(spellings));
    tcase_add_test(tests, what_is_left_out_keeps_its_value);
    tcase_add_loop_test(tests, a_mistake_is_placed_and_explained, 0, COUNT_OF(mistakes));
}
