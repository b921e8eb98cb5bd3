/* The query for mis-tuned enemies, on fights played under other rules than the daemon has.
 * store/queries.c runs every ready query on both databases. */
#include <jansson.h>
#include <math.h>

#include "cli/tool.h"
#include "engine/random.h"
#include "store/ready_queries.h"

enum {
    PLAYERS = 10,
    GROUPS = 60,
    FIGHTS_PER_GROUP = 5,
};

static void write_rulebooks(void)
{
    const char *starter =
        succeeded(run_command(ARGUMENTS("cat", project_path("examples/starter.yaml"))));
    const char *goblin = strstr(starter, "  goblin:\n");
    ck_assert_ptr_nonnull(goblin);
    goblin += strlen("  goblin:\n");
    scratch_file("played.yaml", format("%.*s    attacks: [{use: strike, damage: 2}]\n%s",
                                       (int)(goblin - starter), starter, goblin));
    scratch_file("served.yaml", format("%sdifficulty: {baseline: baseline.yaml}\n", starter));
    succeeded(ringmaster("calibrate", project_path("examples/starter.yaml"), "--fights", "4000"));
}

/* One to three packs each of two or three types, and a party strength that is about their match. */
static const char *mixed_group(struct random *random, double *party)
{
    static const struct {
        const char *name;
        double worth;
        uint32_t pack;
    } types[] = {{"goblin", 0.3, 3},
                 {"archer", 0.4, 1},
                 {"orc", 0.6, 1},
                 {"shaman", 0.5, 1},
                 {"ogre", 1.2, 1}};
    const char *text = "";
    *party = 0;
    for (uint32_t i = 0, wanted = 2 + random_below(random, 2); wanted > 0; i++) {
        if (random_below(random, 5 - i) >= wanted)
            continue;
        uint32_t count = (1 + random_below(random, 3)) * types[i].pack;
        text = format("%s%s%s:%u", text, *text ? "+" : "", types[i].name, count);
        *party += types[i].worth * count;
        wanted--;
    }
    return text;
}

/* The players evade more than calibration's do, as a game's real ones may. */
static void play_group(FILE *log, struct random *random, int player)
{
    double party;
    const char *enemies = mixed_group(random, &party);
    const char *scenario = scratch_file(
        "scenario.yaml",
        format("{rules: played.yaml, enemies: '%s', mortal: true, duration_s: 180, players:"
               " [{moves: hunt, health: %f, damage: %f, blow_s: 0.5, skill: %f}]}",
               enemies, 20 * sqrt(party), 0.5 * sqrt(party), 0.35 + 0.05 * player));
    const char *output = succeeded(ringmaster(
        "arena", scenario, "--server", "in-process", "--fixed", "--json", "--seeds",
        format("%d", FIGHTS_PER_GROUP), "--first-seed", format("%u", random_below(random, 99999))));
    json_t *result = json_loads(output, 0, NULL);
    for (int i = 0; i < FIGHTS_PER_GROUP; i++) {
        double loss;
        json_t *fight = json_array_get(json_object_get(result, "fights"), i);
        ck_assert_int_eq(json_unpack(fight, "{s:[{s:F}]}", "players", "loss", &loss), 0);
        fprintf(log, "player %d,%s,%f,%f\n", player, enemies, party, loss);
    }
    json_decref(result);
}

START_TEST(goblins_that_deal_double_damage_in_play_are_named)
{
    write_rulebooks();
    struct random random = {1};
    FILE *log = fopen(scratch_path("fights.csv"), "w");
    ck_assert_ptr_nonnull(log);
    fputs("player,enemies,party,difficulty\n", log);
    for (int group = 0; group < GROUPS; group++)
        play_group(log, &random, group % PLAYERS);
    ck_assert_int_eq(fclose(log), 0);

    struct daemon daemon = daemon_start((struct daemon_options){.rules = "served.yaml"});
    succeeded(ringmaster("import", "fights.csv", "--server", daemon.address));
    daemon_stop(&daemon, SIGTERM);

    const char *sql = ready_query("Which enemy is mis-tuned", 0);
    const char *first = query(format("SELECT enemy, surprise > margin FROM (%s) LIMIT 1", sql));
    ck_assert_msg(strcmp(first, "goblin|1\n") == 0, "the query gave\n%s", query(sql));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, goblins_that_deal_double_damage_in_play_are_named);
}
