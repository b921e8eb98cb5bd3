/* Plays seeded fights through the service, and compares a hash of each one's replies with those in
 * the file that it is given. With no file it prints them, in that file's form. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stage/brain_rules.h"
#include "stage/puppets.h"
#include "stage/rooms.h"
#include "stage/storm_rules.h"

/* Every kind of change that a reload can bring to the fights on open ground. */
static const char reloaded_rules[] =
    "stages:\n"
    "  default: {grid_capacity: 5, melee_ring_m: 2.5, dda: false}\n"
    "attacks:\n"
    "  cleave: {weight: 3, duration_s: 0.7, cooldown_s: 2}\n"
    "  stomp: {weight: 2, reach_m: 2}\n"
    "enemies:\n"
    "  grunt: {radius_m: 0.8, attacks: [strike, cleave], brain: true}\n"
    "  archer: {attacks: [strike]}\n"
    "  knight: {grid_weight: 6, attacks: [strike, stomp]}\n";

/* Those of 0.1.0. */
#define GOLDEN_POLICIES POLICY_LIVELY

static FILE *golden;
static int differences;
static uint32_t reasons;

static struct review play(const char *name, const char *rules, struct script script)
{
    struct service *service = puppet_service(rules);
    struct review review = play_script(service, &script);
    service_free(service);
    if (review.swings < (int)script.enemies / 2)
        fail("hardly anyone attacked");
    if (script.resume_every && review.resumes < 2)
        fail("the link was hardly ever cut");
    reasons |= review.reasons;

    char line[128], expected[sizeof line] = "";
    snprintf(line, sizeof line, "%016" PRIx64 " %s, %s\n", review.hash, script.policy, name);
    if (!golden) {
        fputs(line, stdout);
    } else if (!fgets(expected, sizeof expected, golden) || strcmp(line, expected) != 0) {
        printf("- %s+ %s", expected, line);
        differences++;
    }
    return review;
}

static void play_on_open_ground(enum policy policy)
{
    const struct script plain = {.stage = "default",
                                 .policy = policy_names[policy],
                                 .seed = policy,
                                 .players = 3,
                                 .enemies = 20,
                                 .frames = 600,
                                 .types = storm_types,
                                 .type_count = COUNT_OF(storm_types),
                                 .spread_m = 9};
    struct script script = plain;
    for (uint32_t stage = 0; stage < COUNT_OF(storm_stages); stage++) {
        script.stage = storm_stages[stage];
        script.seed = stage * GOLDEN_POLICIES + policy;
        play(script.stage, storm_rules, script);
    }
    script = plain;
    script.new_rules = reloaded_rules;
    play("a reload", storm_rules, script);

    script = plain;
    script.eventful = true;
    script.frames = 1600;
    play("every event", storm_rules, script);
    script.stage = "adaptive";
    script.resume_every = 97;
    play("every event and resumes", storm_rules, script);
    script.players = 1;
    script.enemies = 60;
    play("one player in a crowd, and resumes", storm_rules, script);
}

static void check_brains(struct review review)
{
    for (uint32_t state = 1; state < COUNT_OF(review.state_frames); state++)
        if (review.state_frames[state] == 0)
            fail("a brain's state never came up");
}

static void play_in_rooms(enum policy policy)
{
    struct grid rooms = rooms_new(policy, 4);
    if (!rooms.cells)
        fail("out of memory");
    struct script script = {.stage = "",
                            .policy = policy_names[policy],
                            .seed = policy,
                            .players = 3,
                            .enemies = 20,
                            .frames = 3000,
                            .types = brain_types,
                            .type_count = COUNT_OF(brain_types),
                            .spread_m = ROOM_SIDE,
                            .rooms = &rooms};
    struct review review = play("brains on a map", brain_rules, script);
    check_brains(review);
    if (review.routes == 0)
        fail("nobody was given a route");
    script.turn_based = true;
    check_brains(play("turns", brain_rules, script));

    script.eventful = true;
    script.resume_every = 211;
    play("turns, every event and resumes", brain_rules, script);
    script.turn_based = false;
    play("brains on a map, every event and resumes", brain_rules, script);
    script.stage = "frugal";
    play("a short leash and slow searches", brain_rules, script);
    free(rooms.cells);
}

static void check_reasons(void)
{
    /* The puppets stay on one level. */
    const uint32_t never = 1U << PB__REASON__REASON_OTHER_LEVEL |
                           1U << PB__REASON__REASON_OUT_OF_REACH |
                           1U << PB__REASON__REASON_NO_ATTACK;
    for (int reason = 0; reason <= PB__REASON__REASON_BRAIN; reason++)
        if (!((reasons | never) >> reason & 1))
            fail(protobuf_c_enum_descriptor_get_value(&pb__reason__descriptor, reason)->name);
}

int main(int argc, char **argv)
{
    if (argc > 1 && !(golden = fopen(argv[1], "r")))
        fail("the golden hashes cannot be read");
    for (enum policy policy = 0; policy < GOLDEN_POLICIES; policy++) {
        play_on_open_ground(policy);
        play_in_rooms(policy);
    }
    check_reasons();
    if (golden && fgetc(golden) != EOF)
        fail("a golden hash has no fight");
    if (differences > 0)
        fail("the orders have changed");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
