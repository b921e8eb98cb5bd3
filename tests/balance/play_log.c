/* Prints a fight log from the arena. The fights are drawn for one rulebook, as a designer believes
 * it, and played under another, as the game really has it. */
#include <math.h>
#include <ringmaster_engine.h>

#include "cli/arena/match.h"
#include "cli/command.h"
#include "cli/difficulty/sparring.h"
#include "engine/random.h"
#include "formats/rulebook_file.h"

#define BEST_SKILL 0.6
#define BLOW_MS 500
#define LEVELS_APART 3

struct campaign {
    struct sparring sparring;
    struct rulebook *played;
    rm_engine *engine;
    struct random random;
    size_t draws;
    int parties, fights, largest_party, top_level;
};

struct party {
    int number;
    size_t size;
    double skills[MAX_SPARRING_PARTY];
};

static double strength_of(const struct campaign *campaign, const struct sample *fight)
{
    return baseline_matchup(&campaign->sparring.rough, &fight->enemies, 1).strength;
}

static bool draw_for(struct campaign *campaign, const struct party *party, struct sample *fight)
{
    do {
        fight->enemies.kinds = 0;
        if (!sparring_draw(&campaign->sparring, campaign->draws++, fight))
            return false;
    } while (fight->party_size != party->size);
    return true;
}

/* Good players meet bigger enemies, and with less to spare, as in a game that adapts. */
static bool draw_by_skill(struct campaign *campaign, const struct party *party,
                          struct sample *fight)
{
    struct sample other = {0};
    bool drawn = draw_for(campaign, party, fight) && draw_for(campaign, party, &other);
    bool wants_bigger = random_between(&campaign->random, 0, BEST_SKILL) < party->skills[0];
    if (drawn && wants_bigger == (strength_of(campaign, &other) / group_size(&other.enemies) >
                                  strength_of(campaign, fight) / group_size(&fight->enemies))) {
        struct sample first = *fight;
        *fight = other;
        other = first;
    }
    fight->party *= 1.2 - party->skills[0];
    group_free(&other.enemies);
    return drawn;
}

static void give_levels(struct campaign *campaign, struct sample *fight)
{
    double before = strength_of(campaign, fight);
    uint32_t floor = 1 + random_below(&campaign->random, campaign->top_level - LEVELS_APART + 1);
    for (size_t i = 0; i < fight->enemies.kinds; i++)
        fight->enemies.members[i].level = floor + random_below(&campaign->random, LEVELS_APART);
    fight->party *= strength_of(campaign, fight) / before;
}

static bool play(struct campaign *campaign, const struct party *party, const struct sample *fight,
                 struct match_result *result)
{
    struct scenario scenario = scenario_defaults();
    scenario.rules = campaign->played;
    scenario.enemies = fight->enemies;
    scenario.mortal = true;
    scenario.duration_ms = 180000;
    scenario.player_count = party->size;
    scenario.spawn_centre.x = (float)party->size - 1;
    double growth = sqrt(fight->party / (double)party->size);
    for (size_t i = 0; i < party->size; i++)
        scenario.players[i] = (struct scripted_player){
            .moves = MOVES_HUNT,
            .start = {2 * (float)i, 0},
            .health = (float)(campaign->sparring.health * growth),
            .start_health = (float)fight->context.start_health,
            .damage = (float)(campaign->sparring.damage * growth * BLOW_MS / 1000),
            .blow_ms = BLOW_MS,
            .skill = (float)party->skills[i],
        };
    const struct match_settings settings = {.address = RM_IN_PROCESS,
                                            .engine = campaign->engine,
                                            .stage = fight->stage,
                                            .fixed = true,
                                            .skips_figures = true};
    return match_play(&scenario, &settings, random_bits(&campaign->random), result);
}

static bool log_fight(struct campaign *campaign, const struct party *party)
{
    struct sample fight = {0};
    struct match_result result = {0};
    bool drawn = draw_by_skill(campaign, party, &fight);
    if (drawn && campaign->top_level > 0)
        give_levels(campaign, &fight);
    char *enemies =
        drawn && play(campaign, party, &fight, &result) ? group_text(&fight.enemies) : NULL;
    for (size_t i = 0; enemies && i < party->size; i++)
        printf("p%d-%zu,%s,%.4f,%.6f,%s,%zu,%.3f\n", party->number, i, enemies,
               result.outcome == RM_DEFEAT ? 1 : fmin(result.losses[i], 1), fight.party,
               fight.stage, party->size, fight.context.start_health);
    bool logged = enemies;
    free(enemies);
    group_free(&fight.enemies);
    return logged;
}

static bool log_parties(struct campaign *campaign)
{
    puts("player,enemies,difficulty,party,stage,party_size,start_health");
    for (int number = 0; number < campaign->parties; number++) {
        struct party party = {number, .size = 1 + number % campaign->largest_party};
        for (size_t i = 0; i < party.size; i++)
            party.skills[i] = random_between(&campaign->random, 0, BEST_SKILL);
        for (int i = 0; i < campaign->fights; i++)
            if (!log_fight(campaign, &party))
                return false;
    }
    return true;
}

static struct rulebook *load_or_exit(const char *path)
{
    struct problem problem;
    struct rulebook *rules = rulebook_load(path, &problem);
    if (!rules) {
        complain("%s", problem.text);
        exit(EXIT_FAILURE);
    }
    return rules;
}

int main(int argc, char **argv)
{
    struct campaign campaign = {sparring_defaults(), .parties = 20, .fights = 15,
                                .largest_party = 1};
    const struct flag flags[] = {
        {"parties", "N", "(default: 20)", .number = &campaign.parties, .most = 1e6},
        {"fights", "N", "of each party (default: 15)", .number = &campaign.fights, .most = 1e6},
        {"largest-party", "N", "(default: 1)", .number = &campaign.largest_party, .least = 1,
         .most = MAX_SPARRING_PARTY},
        {"top-level", "N", "(default: no levels)", .number = &campaign.top_level,
         .least = LEVELS_APART, .most = 100},
        {"seed", "N", "(default: 1)", .number = &campaign.sparring.seed, .most = 2e9},
        {0},
    };
    int operand = flags_parse("play_log BELIEVED.yaml PLAYED.yaml [OPTION]...", flags, argc, argv);
    if (argc - operand != 2)
        return EXIT_USAGE;
    struct rulebook *believed = load_or_exit(argv[operand]);
    campaign.played = load_or_exit(argv[operand + 1]);

    char error[1024];
    const rm_engine_options options = {.size = sizeof options, .rules = argv[operand + 1]};
    campaign.engine = rm_engine_start(&options, error, sizeof error);
    campaign.sparring.rules = believed;
    campaign.random.state = campaign.sparring.seed;
    bool logged = (campaign.engine || complain("%s", error)) &&
                  sparring_begin(&campaign.sparring) && log_parties(&campaign);
    sparring_end(&campaign.sparring);
    rm_engine_stop(campaign.engine);
    rulebook_release(believed);
    rulebook_release(campaign.played);
    return logged ? EXIT_SUCCESS : EXIT_FAILURE;
}
