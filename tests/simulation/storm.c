/* Break everything from one seed, then heal it and demand progress. SEED=N repeats a run, and
 * SEEDS=N makes more of them. Under an even seed the games have frame intervals. */
#include <stdlib.h>

#include "formats/rulebook_file.h"
#include "simulation/records.h"
#include "simulation/world.h"

enum {
    STORM_MS = 60000,
    RECOVERY_MS = 30000,
};

static int setting(const char *name, int otherwise)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

/* Returns whether every game is over. */
static bool tick(struct world *world)
{
    bool all_over = true;
    clock_advance(TICK_MS);
    daemon_tick(world);
    for (struct game *game = world->games; game < world->games + CLIENTS; game++) {
        link_tick(&game->link);
        game_tick(game, world);
        all_over &= game_is_over(game);
    }
    return all_over;
}

static bool has_seen_it_all(const struct world *world)
{
    return world->seen.cuts && world->seen.silences && world->seen.stalls && world->seen.crashes &&
           world->seen.stops && world->seen.failed_commits && world->seen.repeats &&
           world->seen.full_grids && world->seen.heals && world->seen.fires &&
           world->seen.bitten_pets && world->seen.declines && world->seen.reports;
}

static void check_records(struct world *world)
{
    char found[256];
    for (int number = 1; number <= world->fights; number++) {
        records_query(found, sizeof found,
                      format("SELECT group_concat(printf('%%s %%s %%g;', player, enemies,"
                             " difficulty * %d), '') FROM (SELECT * FROM fight_history"
                             " WHERE party = %d ORDER BY player)",
                             HEALTH, number));
        const char *expected = world->outcomes[number - 1].rows;
        EXPECT(world, strcmp(found, expected) == 0, "fight %d is \"%s\", not \"%s\"", number, found,
               expected);
    }
    records_query(found, sizeof found,
                  format("SELECT (SELECT sum(fights) FROM player_summary) - count(*)"
                         " FROM fight_history WHERE party BETWEEN 1 AND %d",
                         world->fights));
    EXPECT(world, strcmp(found, "0") == 0, "%s fights were learned from and never fought", found);
    records_query(found, sizeof found, "PRAGMA integrity_check");
    EXPECT(world, strcmp(found, "ok") == 0, "%s", found);
}

START_TEST(every_fight_ends_and_is_recorded_once)
{
    static struct world whole;
    struct world *world = &whole;
    struct problem problem;
    *world = (struct world){
        .seed = _i,
        .dice = {_i},
        .is_stormy = true,
        .rules = rulebook_load(project_path("tests/simulation/rules.yaml"), &problem),
        .store_path = scratch_path("players.db"),
    };
    ck_assert_msg(world->rules, "%s", problem.text);
    clock_reset(world->seed);
    records_follow();
    for (int i = 0; i < CLIENTS; i++)
        game_start(&world->games[i], world);

    for (int elapsed_ms = 0; elapsed_ms < STORM_MS || !has_seen_it_all(world);
         elapsed_ms += TICK_MS) {
        EXPECT(world, elapsed_ms < 10 * STORM_MS, "some kind of trouble never came");
        tick(world);
    }
    world->is_stormy = false;
    for (int elapsed_ms = 0; !tick(world) || !world->host.service; elapsed_ms += TICK_MS)
        EXPECT(world, elapsed_ms < RECOVERY_MS, "the games did not finish once all was well");

    check_records(world);
    for (int i = 0; i < CLIENTS; i++)
        rm_disconnect(world->games[i].client);
    daemon_crash(world);
    rulebook_release(world->rules);
}
END_TEST

void add_tests(TCase *tests)
{
    int first = setting("SEED", 1);
    tcase_add_loop_test(tests, every_fight_ends_and_is_recorded_once, first,
                        first + setting("SEEDS", getenv("SEED") ? 1 : 4));
}
