/* The tour's fight: every kind of event, a cut link half way, and a result for two players. */
#include <math.h>
#include <string.h>

#include "simulation/tour.h"

enum {
    ALICE = 1,
    BOB,
    GUEST,
    PET,
    FIRST = 10,
    FRAMES = 14,
    FRAME_MS = 400,
};

static rm_vec3 start_of(size_t index)
{
    return (rm_vec3){index % 2 ? 11.5F : 4.5F, 0.5F + (float)(index % 6), 0};
}

static void assemble(struct tour *tour, rm_encounter *fight, const char *const *types, size_t count)
{
    const rm_fact class = {"class", "mage", 0};
    const rm_player alice = {.size = sizeof alice,
                             .name = "alice",
                             .max_health = 20,
                             .radius = 0.4F,
                             .field_of_view = 2,
                             .context = &class,
                             .context_count = 1};
    INSIST(tour, rm_add_player_with(fight, ALICE, &alice));
    INSIST(tour, rm_add_player(fight, GUEST, NULL, 20));
    INSIST(tour, rm_set_actor(fight, GUEST, (rm_vec3){0.5F, 4.5F, 0}, 20));
    for (size_t i = 0; i < count; i++) {
        INSIST(tour, rm_spawn(fight, FIRST + (rm_id)i, types[i], start_of(i)));
        if (!strstr("ghoul bowman boss", types[i]))
            INSIST(tour, rm_request_attack(fight, FIRST + (rm_id)i));
    }
}

static void stir(struct tour *tour, rm_encounter *fight, int frame, bool has_map, rm_id last)
{
    switch (frame) {
    case 2:
        INSIST(tour, rm_add_player(fight, BOB, "bob", 30));
        INSIST(tour, rm_set_actor(fight, BOB, (rm_vec3){9.5F, 4.5F, 0}, 30));
        INSIST(tour, rm_set_facing(fight, ALICE, (rm_vec3){-1, 0, 0}));
        break;
    case 3:
        INSIST(tour, rm_enemy_hurt(fight, FIRST, ALICE, 4));
        INSIST(tour, rm_player_hurt(fight, ALICE, FIRST, "strike", 1));
        INSIST(tour, rm_slot_blocked(fight, last));
        if (has_map)
            INSIST(tour, rm_set_ground(fight, (rm_vec3){5.5F, 1.5F, 0}, RM_WALL));
        break;
    case 5:
        INSIST(tour, rm_taunt(fight, FIRST, BOB, 900));
        INSIST(tour, rm_target_unreachable(fight, last, 500));
        break;
    case 6:
        INSIST(tour, rm_stun(fight, FIRST, 1200));
        INSIST(tour, rm_remove(fight, GUEST));
        break;
    case 7:
        INSIST(tour, rm_remove(fight, last));
        break;
    case 8:
        tour->transport->hang_up(tour->transport);
        break;
    case 10:
        INSIST(tour, rm_request_pursue(fight, FIRST));
        INSIST(tour, rm_set_target(fight, FIRST, ALICE));
        INSIST(tour, rm_set_difficulty(fight, BOB, 0.25));
        break;
    case 12:
        INSIST(tour, rm_withdraw(fight, FIRST));
        break;
    default:
        break;
    }
}

/* For a priest at FIRST, and a pyro after it. */
static void overrule(struct tour *tour, rm_encounter *fight, int frame)
{
    const rm_ally pet = {.size = sizeof pet, .owner = ALICE, .max_health = 5};
    const rm_id visitor = FIRST - 1;
    if (frame == 1) {
        INSIST(tour, rm_add_ally(fight, PET, &pet));
        INSIST(tour, rm_set_actor(fight, PET, (rm_vec3){7.5F, 0.5F, 0}, 5));
        INSIST(tour, rm_spawn_at_level(fight, visitor, "priest", start_of(4), 7));
        INSIST(tour, rm_set_ground(fight, (rm_vec3){3.5F, 5.5F, 0}, RM_WATER));
    } else if (frame == 2 || frame == 7) {
        INSIST(tour, rm_decline_attack(fight, FIRST + 2, 1500));
        INSIST(tour, rm_adjust_threat(fight, frame == 2 ? 0 : FIRST, PET, 0.5F, 2));
    } else if (frame == 4 || frame == 8) {
        INSIST(tour, rm_report_attack(fight, FIRST + 1, "blaze", PET));
    } else if (frame == 5) {
        INSIST(tour, rm_remove(fight, visitor));
    } else if (frame == 11) {
        INSIST(tour, rm_remove(fight, PET));
    }
    INSIST(tour, rm_enable_attack(fight, FIRST, "strike", frame < 3 || frame > 10));
}

static void obey(struct tour *tour, rm_encounter *fight, rm_id enemy, int frame)
{
    char words[160];
    const rm_order *order = rm_order_for(fight, enemy);
    tour->checksum += (double)strlen(rm_explain(fight, enemy, words, sizeof words));
    tour->routes += order->route_count > 0;
    for (size_t i = 0; i < order->route_count; i++)
        tour->checksum += order->route[i].x;

    if (order->must_stop || frame % 3 == 0)
        INSIST(tour, rm_end_attack(fight, enemy));
    const rm_attack *attack = rm_begin_attack(fight, enemy);
    tour->swings += attack && strlen(attack->name) > 0;
    INSIST(tour, rm_set_actor(fight, enemy, order->place, frame < 4 ? 10 : 3));
}

/* Too soon for a regular frame, so a client with a frame interval sends an interim one. */
static void strike_again(struct tour *tour, rm_encounter *fight, int64_t now_ms)
{
    const rm_actor alice = {sizeof alice, ALICE, {4.1F, 1.5F, 0}, 6, {0, 1, 0}};
    const rm_order *changed[4];
    for (size_t i = rm_changed_orders(fight, changed, 4); i-- > 0;)
        tour->checksum += changed[i]->place.x;
    INSIST(tour, rm_set_actors(fight, &alice, 1));
    INSIST(tour, rm_enemy_hurt(fight, FIRST, ALICE, 1));
    INSIST(tour, rm_step(fight, now_ms));
    tour_settle(tour);
}

void tour_fight(struct tour *tour, const rm_encounter_options *options, const char *const *types,
                size_t type_count)
{
    rm_encounter *fight;
    INSIST(tour, tour_status_of(tour, fight = rm_open(tour->client, options)));
    assemble(tour, fight, types, type_count);
    rm_id last = FIRST + (rm_id)type_count - 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        rm_vec3 place = {1.5F + 0.2F * (float)frame, 1.5F, 0};
        INSIST(tour, rm_set_actor(fight, ALICE, place, fminf(20, 32 - 2 * (float)frame)));
        stir(tour, fight, frame, options->map, last);
        if (strcmp(types[0], "priest") == 0)
            overrule(tour, fight, frame);
        for (rm_id enemy = FIRST; enemy < last + (frame < 7); enemy++) {
            obey(tour, fight, enemy, frame);
            if (options->turn_based && enemy == FIRST + (rm_id)frame % 5)
                INSIST(tour, rm_take_turn(fight, enemy));
        }
        INSIST(tour, rm_step(fight, (int64_t)frame * FRAME_MS));
        tour_settle(tour);
        tour->checksum += rm_capacity_of(fight, ALICE)->grid_free;
    }
    strike_again(tour, fight, (FRAMES - 1) * FRAME_MS + 10);
    INSIST(tour, rm_close(fight, RM_VICTORY));
    tour_settle(tour);
}
