/* Each allocation fails in turn while levels are read. */
#include "faults_memory/shortage.h"
#include "levels/picture.h"

static const char *const maps[][2] = {
    {"maps/keep.tmx", "wall: [solid, {except: Ground}], water: {tiles: [5, Lake], tileset: stone}"},
    {"maps/keep.tmj", "wall: depth=2, cover: rats, door: Walls"},
    {"world.ldtk", "level: Yard, wall: walls, cover: Hedge, start: Player"},
    {"world.ldtk", "level: Day/Cellar, wall: 1"},
};

START_TEST(a_want_of_memory_is_reported_and_leaks_nothing)
{
    struct problem problem;
    const char *path =
        scratch_file("rules.yaml", format("enemies: {orc: }\nmaps: {m: {file: '%s', %s}}",
                                          sample(maps[_i][0]), maps[_i][1]));
    for (long first = 1;; first++) {
        struct shortage shortage = {.first = first, .length = 1};
        shortage_watch(&shortage);
        struct rulebook *rules = rulebook_load(path, &problem);
        bool loaded = rules != NULL;
        if (rules)
            rulebook_release(rules);
        shortage_watch(NULL);
        ck_assert_int_eq(shortage.blocks, 0);
        ck_assert_int_eq(loaded, !shortage_struck(&shortage));
        if (loaded)
            break;
        ck_assert_contains(problem.text, "memory");
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_want_of_memory_is_reported_and_leaks_nothing, 0, COUNT_OF(maps));
}
