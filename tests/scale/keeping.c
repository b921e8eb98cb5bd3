/* What a fight keeps is counted, and freed when it is done with. */
#include <stdlib.h>

#include "scale/bare_link.h"
#include "scale/served.h"
#include "scale/worst.h"

#define MAPS 8
#define MOST_COOLDOWNS 256
#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

enum change {
    UNCHANGED,
    EDITED,
    RENAMED,
    CHANGES,
};

static const char *map_name(enum change change, int version, int map)
{
    return format("map%d_%d", map, change == RENAMED ? version : 0);
}

static const char *rules_for(enum change change, int version)
{
    const char *rules = "enemies: {grunt: {}}\nmaps:\n";
    for (int map = 0; map < MAPS; map++)
        rules = format("%s  %s: {file: %d.map, origin_x_m: %d}\n", rules,
                       map_name(change, version, map), map, change == EDITED ? -version : 0);
    return rules;
}

static struct served *serve_maps(enum change change, unsigned mebibytes)
{
    for (int map = 0; map < MAPS; map++)
        write_map(format("%d.map", map), nowhere);
    return serve(rules_for(change, 0), mebibytes);
}

static void reload(struct served *served, enum change change, int version)
{
    scratch_file("rules.yaml", rules_for(change, version));
    assert_reply(peer_call(&served->peer, ADMIN(RELOAD, Reload, reload, )), ADMINISTERED);
}

static const Pb__ServerMessage *first_frame(struct served *served, uint64_t encounter)
{
    return peer_call(&served->peer,
                     FRAME(.encounter = encounter, .number = 1, VALUES(uint32_t, ids, FIRST_PLAYER),
                           VALUES(float, x, 9), VALUES(float, y, 5),
                           LIST(Event, events, SPAWN(.id = 1, .type = "grunt", .x = 5, .y = 5),
                                REQUEST(.enemy = 1, .kind = KIND(ATTACK)))));
}

/* Each rulebook takes 16 MiB. The fights get no frame until the end, and so no newer rules. */
START_TEST(fights_that_outlast_reloads_keep_only_their_own_maps)
{
    const int reloads = _i == UNCHANGED ? 30 : 12;
    cap_memory(192);
    struct served *served = serve_maps(_i, _i == EDITED ? 16 : 2);
    for (int version = 0; version < reloads; version++) {
        struct battlefield field = {.map_name = map_name(_i, version, version % MAPS)};
        assert_reply(horde_open(served->horde, field), OPENED);
        reload(served, _i, version + 1);
    }
    for (int fight = 1; fight <= reloads; fight++) {
        const Pb__Orders *orders = EXPECT(ORDERS, orders, first_frame(served, fight));
        ck_assert_int_eq(orders->enemies[0]->role, ROLE(ATTACK)); /* so it sees across its map */
    }
    served_end(served);
}
END_TEST

START_TEST(a_replaced_map_is_charged_once_to_the_fights_on_it)
{
    struct served *served = serve_maps(EDITED, 2);
    for (int fight = 0; fight < 11; fight++)
        horde_open(served->horde,
                   (struct battlefield){.map_name = map_name(EDITED, 0, fight / 10)});
    reload(served, EDITED, 1);
    for (uint64_t encounter = 1; encounter <= 10; encounter++)
        assert_reply(first_frame(served, encounter), ORDERS);
    assert_refused(first_frame(served, 11), FULL, "encounter");
    served_end(served);
}
END_TEST

static void crowd_in(struct horde *horde, const char *type)
{
    for (uint32_t id = 1; id <= MOST_ENEMIES; id++)
        horde_attack(horde, id, type, 500.5F, 500.5F);
    horde_step(horde);
}

static void a_crowd_leaves(struct horde *horde)
{
    crowd_in(horde, "grunt");
    for (uint32_t id = 1; id <= MOST_ENEMIES; id++)
        horde_tell(horde, REMOVE(.id = id));
}

static void a_long_chase_ends(struct horde *horde)
{
    horde_attack(horde, 1, "grunt", 1000.5F, 200.5F);
    while (!horde->orders[1].has_route)
        horde_step(horde);
    horde_tell(horde, REQUEST(.enemy = 1, .kind = KIND(WITHDRAW)));
}

static void a_hunt_ends(struct horde *horde)
{
    crowd_in(horde, "hound");
    for (uint32_t id = 1; id <= MOST_ENEMIES; id++)
        horde_tell(horde, REQUEST(.enemy = id, .kind = KIND(WITHDRAW)));
}

static const struct {
    void (*play)(struct horde *horde);
    size_t most_kept;
} stories[] = {
    {a_crowd_leaves, 150 * KIB}, {a_long_chase_ends, 100 * KIB}, {a_hunt_ends, 1280 * KIB}};

START_TEST(memory_is_given_back_while_the_fight_goes_on)
{
    struct rulebook *rules = worst_rulebook(0);
    struct bare_link link = bare_link_open(rules);
    struct horde *horde = horde_new(bare_link_call, &link);
    horde_open(horde, (struct battlefield){.is_wall = maze});
    size_t most_bytes = bare_link_bytes(&link) + stories[_i].most_kept;
    stories[_i].play(horde);
    ck_assert_uint_gt(bare_link_bytes(&link), most_bytes);
    for (int frame = 0; frame < 15000 / FRAME_MS; frame++)
        horde_step(horde);
    ck_assert_uint_le(bare_link_bytes(&link), most_bytes);
    horde_free(horde);
    bare_link_close(&link);
    rulebook_release(rules);
}
END_TEST

/* The fights of a large connection are freed bit by bit. Here no tick ever does it. */
START_TEST(hanging_up_again_and_again_piles_nothing_up)
{
    cap_memory(128);
    static uint8_t cells[MOST_SIDE * MOST_SIDE / 4];
    Pb__Grid *grid = MESSAGE(Grid, grid, .width = MOST_SIDE, .height = MOST_SIDE, .cell_size = 1,
                             .cells = {sizeof cells, cells});
    Pb__Map *map = MESSAGE(Map, map, .source_case = PB__MAP__SOURCE_GRID, .grid = grid);
    struct rulebook *rules = worst_rulebook(0);
    struct bare_link link = bare_link_open(rules);
    for (int connection = 0; connection < 4; connection++) {
        for (uint64_t id = 1; id <= 64; id++)
            assert_reply(bare_link_call(&link, OPEN(.encounter = id, .map = map)), OPENED);
        connection_drop(link.connection);
        link.connection = connection_accept(link.service, NULL);
        assert_reply(bare_link_call(&link, HELLO(.version = PROTOCOL_VERSION)), WELCOME);
    }
    bare_link_close(&link);
    rulebook_release(rules);
}
END_TEST

static const char *attack_of_new_caster(struct horde *horde, uint32_t id)
{
    horde_attack(horde, id, numbered_type(0), 5, 0);
    const Pb__Orders *orders = horde_step(horde);
    return orders->enemies[orders->n_enemies - 1]->ticket->attack;
}

START_TEST(a_skill_waits_while_too_many_others_cool_down)
{
    Pb__Cooldown *cooldowns[MOST_COOLDOWNS];
    char *rules = worst_rules(300);
    struct served *served = serve(rules, 2);
    struct horde *horde = served->horde;
    for (uint32_t i = 0; i < MOST_COOLDOWNS; i++)
        cooldowns[i] = horde_keep(horde, MESSAGE(Cooldown, cooldown, .ends_ms = 1000,
                                                 .attack = to_send(numbered_skill(10 + i))));
    Pb__PlayerMemory *player =
        MESSAGE(PlayerMemory, player_memory, .id = FIRST_PLAYER, .global_cooldowns = cooldowns,
                .n_global_cooldowns = MOST_COOLDOWNS);
    Pb__Resume *resume = MESSAGE(Resume, resume, LIST(PlayerMemory, players, player));
    assert_reply(horde_open(horde, (struct battlefield){.resume = resume}), OPENED);
    const char *attack = attack_of_new_caster(horde, 1);
    ck_assert_str_eq(attack, "volley");
    horde->now_ms += 1000;
    attack = attack_of_new_caster(horde, 2);
    ck_assert_str_eq(attack, numbered_skill(0));
    served_end(served);
    free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, fights_that_outlast_reloads_keep_only_their_own_maps, 0, CHANGES);
    tcase_add_test(tests, a_replaced_map_is_charged_once_to_the_fights_on_it);
    tcase_add_loop_test(tests, memory_is_given_back_while_the_fight_goes_on, 0, COUNT(stories));
    tcase_add_test(tests, hanging_up_again_and_again_piles_nothing_up);
    tcase_add_test(tests, a_skill_waits_while_too_many_others_cool_down);
}
