/* The tour's legs that stage no fight. */
#include "simulation/tour.h"

static const char *const party[] = {"alice", "bob"};

static void report(struct tour *tour, rm_result result)
{
    result.size = sizeof result;
    INSIST(tour, rm_report(tour->client, &result, NULL));
    tour_settle(tour);
}

/* The game exits before it can send this result. */
static void report_and_restart(struct tour *tour, rm_result result)
{
    uint8_t saved[256];
    result.size = sizeof result;
    INSIST(tour, rm_report(tour->client, &result, NULL));
    size_t size = rm_save_results(tour->client, saved, sizeof saved);
    rm_disconnect(tour->client);
    tour_connect(tour);
    INSIST(tour, rm_restore_results(tour->client, saved, size));
    tour_settle(tour);
}

/* It closes before the reply to its Open, which is then lost. */
static void close_in_haste(struct tour *tour)
{
    rm_encounter *fight;
    INSIST(tour, tour_status_of(tour, fight = rm_open(tour->client, NULL)));
    INSIST(tour, rm_add_player(fight, 1, "carol", 20));
    INSIST(tour, rm_spawn(fight, 2, "rat", (rm_vec3){0}));
    INSIST(tour, rm_close(fight, RM_VICTORY));
    tour->transport->hang_up(tour->transport);
    tour_settle(tour);
}

static void keep_records(struct tour *tour)
{
    const rm_result won = {
        .id = "a", .player = "alice", .enemies = "grunt:2+witch", .difficulty = 0.4};
    report_and_restart(tour, won);
    report(tour, won);
    close_in_haste(tour);
    report(tour, (rm_result){.player = "bob",
                             .enemies = "scout+hulk",
                             .outcome = RM_DEFEAT,
                             .difficulty = 1,
                             .bot_strength = 0.5});
    for (rm_profile_action action = RM_PROFILE_READ; action <= RM_PROFILE_ERASE; action++) {
        INSIST(tour, rm_ask_profile(tour->client, "bob", action, NULL));
        tour_settle(tour);
    }
}

static void ask_questions(struct tour *tour)
{
    static const char *const allowed[] = {"grunt", "brute", "witch"};
    report(tour, (rm_result){.player = "alice", .enemies = "brute", .difficulty = 0.7});

    const rm_fact floor = {"floor", NULL, 3};
    const rm_member wounded = {sizeof wounded, 2, 0.5, &floor, 1};
    const rm_question question = {.size = sizeof question,
                                  .players = party,
                                  .player_count = 2,
                                  .enemies = "brute:2+rat",
                                  .members = &wounded,
                                  .member_count = 1};
    INSIST(tour, rm_predict(tour->client, &question, NULL));
    tour_settle(tour);

    rm_wish wish = {.size = sizeof wish,
                    .players = party,
                    .player_count = 2,
                    .target_name = "hard",
                    .allowed = allowed,
                    .allowed_count = 3,
                    .required = "witch",
                    .limits = "brute:2",
                    .max_enemies = 5};
    INSIST(tour, rm_generate(tour->client, &wish, NULL));
    tour_settle(tour);

    wish = (rm_wish){.size = sizeof wish,
                     .target = 0.4,
                     .max_enemies = 3,
                     .map = &tour_map,
                     .party_position = {1.5F, 1.5F, 0},
                     .nearest = 3,
                     .furthest = 9,
                     .excluded = allowed,
                     .excluded_count = 1,
                     .max_kinds = 2,
                     .max_level = 3,
                     .hidden_from = &(rm_vec3){1.5F, 3.5F, 0},
                     .hidden_from_count = 1,
                     .pack_radius = 3};
    INSIST(tour, rm_generate(tour->client, &wish, NULL));
    tour_settle(tour);
}

static void decide_battles(struct tour *tour)
{
    const rm_unit units[] = {
        {.size = sizeof *units, .id = 1, .place = 2, .type = "scout", .faction = "blue"},
        {.size = sizeof *units,
         .id = 2,
         .place = 3,
         .type = "scout",
         .level = 2,
         .durability_lost = 30},
        {.size = sizeof *units, .id = 3, .side = 1, .place = 4, .type = "hulk", .experience = 50},
        {sizeof *units, 4, 1, 2, 1, "scout", .durability = 20, .energy = 50, .attack = 30,
         .defence = 5, .speed = 10, .recovery = 5},
    };
    for (rm_id mover = 1; mover <= 3; mover++) {
        const rm_battle battle = {
            .size = sizeof battle, .units = units, .unit_count = 4, .mover = mover, .seed = 3};
        INSIST(tour, rm_decide(tour->client, &battle, (mover - 1) * 0.5, NULL));
        tour_settle(tour);
    }
}

void tour_ask(struct tour *tour, enum leg leg)
{
    if (leg == LEG_RESULTS)
        keep_records(tour);
    else if (leg == LEG_QUESTIONS)
        ask_questions(tour);
    else
        decide_battles(tour);
}
