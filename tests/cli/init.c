#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tool.h"

#define FILES "enemies.csv\nfight.yaml\nrulebook.schema.json\nrules.yaml\ntiles.xpm\nyard.tmx\n"

static const char *listing(const char *folder)
{
    return succeeded(run_command(ARGUMENTS("env", "LC_ALL=C", "ls", "-A", folder)));
}

static const char *text_of(const char *path)
{
    return succeeded(run_command(ARGUMENTS("cat", path)));
}

START_TEST(a_new_project_is_sound)
{
    ck_assert_contains(succeeded(ringmaster("init", "games/Forêt noire/")), "ringmaster check");
    ck_assert_str_eq(listing("games/Forêt noire"), FILES);
    const char *output = succeeded(ringmaster("check", "games/Forêt noire/rules.yaml"));
    ck_assert_contains(output, "7 cover; 1 door, 3 spawn points, and the start");
    ck_assert_contains(output, "is sound: 4 enemy types, 2 stages, 1 map");
    ck_assert_ptr_null(strstr(output, "warning"));
    ck_assert_ptr_null(strstr(output, "note"));
}
END_TEST

START_TEST(with_no_folder_it_writes_in_the_current_one)
{
    succeeded(ringmaster("init"));
    ck_assert_contains(text_of("rules.yaml"), "$schema=rulebook.schema.json\n");
    ck_assert(strcmp(text_of("rulebook.schema.json"), succeeded(ringmaster("schema"))) == 0);
}
END_TEST

static double mean_loss(const char *scenario)
{
    enum {
        SEEDS = 3
    };
    const char *output = succeeded(ringmaster("arena", scenario, "--server", "in-process",
                                              "--seeds", format("%d", SEEDS), "--json"));
    json_t *report = json_loads(output, 0, NULL);
    double sum = 0;
    for (size_t i = 0; i < SEEDS; i++) {
        double loss = 0;
        json_t *fight = json_array_get(json_object_get(report, "fights"), i);
        ck_assert_int_eq(json_unpack(fight, "{s[{sF}]}", "players", "loss", &loss), 0);
        sum += loss;
    }
    json_decref(report);
    return sum / SEEDS;
}

START_TEST(the_other_stage_makes_the_fight_much_harder)
{
    succeeded(ringmaster("init"));
    scratch_file(
        "brawl.yaml",
        succeeded(run_command(ARGUMENTS("sed", "s/^stage: default/stage: brawl/", "fight.yaml"))));
    double usual = mean_loss("fight.yaml");
    ck_assert_double_eq_tol(usual, 0.55, 0.15);
    ck_assert_double_gt(mean_loss("brawl.yaml"), usual + 0.2);
}
END_TEST

START_TEST(it_names_each_file_in_its_way_and_writes_none)
{
    mkdir(scratch_path("game"), 0700);
    scratch_file("game/fight.yaml", "mine");
    ck_assert_int_eq(symlink("elsewhere", scratch_path("game/yard.tmx")), 0);
    const char *errors = failed(ringmaster("init", "game"));
    ck_assert_contains(errors, "game/fight.yaml already exists");
    ck_assert_contains(errors, "game/yard.tmx already exists");
    ck_assert_str_eq(listing("game"), "fight.yaml\nyard.tmx\n");
    ck_assert_str_eq(text_of("game/fight.yaml"), "mine");
}
END_TEST

/* The limit lets every file through but the schema, which comes last. */
START_TEST(a_failure_half_way_leaves_only_what_was_there)
{
    mkdir(scratch_path("games"), 0700);
    const char *errors = failed(run_command(
        ARGUMENTS("sh", "-c", "ulimit -f 32; exec \"$0\" init games/new/crypt", RINGMASTER)));
    ck_assert_contains(errors, "cannot write games/new/crypt/rulebook.schema.json: file too large");
    ck_assert_str_eq(listing("games"), "");
}
END_TEST

START_TEST(a_folder_that_cannot_be_is_refused)
{
    scratch_file("notes", "");
    ck_assert_contains(failed(ringmaster("init", "notes")), "notes: not a directory");
    ck_assert_contains(failed(ringmaster("init", "notes/game")), "notes/game: not a directory");
    ck_assert_contains(failed(ringmaster("init", "")), "empty");
    ck_assert_contains(failed(ringmaster("init", format("%05000d", 0))), "too long");
    ck_assert_contains(failed(ringmaster("init", "my", "game")), "at most one FOLDER");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_new_project_is_sound);
    tcase_add_test(tests, with_no_folder_it_writes_in_the_current_one);
    tcase_add_test(tests, the_other_stage_makes_the_fight_much_harder);
    tcase_add_test(tests, it_names_each_file_in_its_way_and_writes_none);
    tcase_add_test(tests, a_failure_half_way_leaves_only_what_was_there);
    tcase_add_test(tests, a_folder_that_cannot_be_is_refused);
}
