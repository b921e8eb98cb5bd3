/* Usage: saving_game RULES. Writes what a game can keep into the current folder, for make-fixtures:
 * unsent results, as bytes and as a file, and the records of an engine that has had them. */
#include <ringmaster_engine.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    HERO = 1,
    GUEST,
    ENEMY,
    PATIENCE_MS = 60000,
};

static unsigned char bytes[1 << 20];

static void require(bool is_so, const char *cause)
{
    if (is_so)
        return;
    fprintf(stderr, "saving_game: %s\n", cause);
    exit(EXIT_FAILURE);
}

static void write_bytes(const char *path, size_t size)
{
    require(size > 0 && size <= sizeof bytes, "there is nothing to save, or too much");
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0, path);
}

static void win_a_fight(rm_client *client)
{
    rm_encounter_options options = RM_INIT(rm_encounter_options);
    options.label = "gatehouse";
    rm_encounter *fight = rm_open(client, &options);
    require(fight, rm_last_error(client));

    rm_player hero = RM_INIT(rm_player);
    hero.name = "Åsa";
    hero.max_health = 20;
    hero.context = (rm_fact[]){{"class", .word = "mage"}, {"floor", .number = 3}};
    hero.context_count = 2;
    rm_add_player_with(fight, HERO, &hero);
    rm_add_player(fight, GUEST, NULL, 20);
    rm_spawn_at_level(fight, ENEMY, "ghoul", (rm_vec3){2, 0, 0}, 3);
    rm_set_actor(fight, HERO, (rm_vec3){0}, 18);
    rm_step(fight, 0);

    rm_player_hurt(fight, HERO, ENEMY, "maul", 6);
    rm_set_actor(fight, HERO, (rm_vec3){0}, 12);
    rm_step(fight, 4000);
    require(rm_close(fight, RM_VICTORY) == RM_OK, rm_last_error(client));
}

static void report_a_defeat(rm_client *client)
{
    rm_result result = RM_INIT(rm_result);
    result.id = "reported";
    result.player = "Åsa";
    result.enemies = "rat:4+bowman";
    result.difficulty = 1;
    result.outcome = RM_DEFEAT;
    result.stage = "narrows";
    result.party_size = 2;
    result.played_at_s = 1790000000;
    require(rm_report(client, &result, NULL) == RM_OK, rm_last_error(client));
}

int main(int argc, char **argv)
{
    require(argc == 2, "give the rulebook's path");
    char error[1024];
    rm_engine_options engine = RM_INIT(rm_engine_options);
    engine.rules = argv[1];
    rm_options options = RM_INIT(rm_options);
    options.engine = rm_engine_start(&engine, error, sizeof error);
    require(options.engine, error);

    /* It never pumps, so the results stay unsent. */
    rm_client *client = rm_connect(RM_IN_PROCESS, &options);
    require(rm_keep_results(client, "kept.results") == RM_OK, rm_last_error(client));
    win_a_fight(client);
    report_a_defeat(client);
    size_t size = rm_save_results(client, bytes, sizeof bytes);
    write_bytes("saved.results", size);
    rm_disconnect(client);

    client = rm_connect(RM_IN_PROCESS, &options);
    require(rm_restore_results(client, bytes, size) == RM_OK, rm_last_error(client));
    require(rm_flush(client, PATIENCE_MS) == RM_OK, rm_last_error(client));
    write_bytes("engine.records", rm_engine_save(options.engine, bytes, sizeof bytes));
    rm_disconnect(client);
    rm_engine_stop(options.engine);
    return EXIT_SUCCESS;
}
