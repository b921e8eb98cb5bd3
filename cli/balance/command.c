#include "cli/command.h"

#include "cli/balance/comparison.h"
#include "cli/balance/review.h"
#include "engine/orders.h"
#include "formats/rulebook_file.h"
#include "store/location.h"

#define DEFAULT_FIGHTS 5000

static bool review(const char *source, const char *rules_path, bool as_json)
{
    struct problem problem;
    struct rulebook *rules = rulebook_load(rules_path, &problem);
    if (!rules)
        fprintf(stderr, "%s\n", problem.text);
    bool done = rules && review_fights(source, rules, as_json);
    rulebook_release(rules);
    return done;
}

static bool compare(const char *old_path, const char *new_path, struct sparring sparring,
                    bool as_json)
{
    struct comparison comparison = {.old_path = old_path, .new_path = new_path};
    bool done = comparison_play(&comparison, sparring) && comparison_print(&comparison, as_json);
    comparison_free(&comparison);
    return done;
}

static bool plays_alike(const struct sparring *a, const struct sparring *b)
{
    return a->stage == b->stage && a->health == b->health && a->damage == b->damage &&
           a->max_enemies == b->max_enemies && a->seed == b->seed && a->fights == b->fights;
}

static bool is_named_as_rulebook(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (name_compare(ending, ".yaml") == 0 || name_compare(ending, ".yml") == 0);
}

/* NULL if the arguments suit one of the command's two uses. */
static const char *misuse(const char *operand, const char *against, const char *rules,
                          bool has_play_flags)
{
    if ((against && (location_is_url(operand) || location_is_url(against))) ||
        (rules && location_is_url(rules)))
        return "a rulebook is a file, not a URL";
    if (against)
        return rules ? "--rules is for past fights, and --against for two rulebooks; give one"
                     : NULL;
    if (is_named_as_rulebook(operand))
        return "to compare a rulebook with another, add --against NEW";
    return has_play_flags ? "only --rules and --json apply to past fights; the other options are "
                            "for --against"
                          : NULL;
}

static int run(const struct command *command, int argc, char **argv)
{
    struct sparring defaults = sparring_defaults();
    defaults.fights = DEFAULT_FIGHTS;
    struct sparring sparring = defaults;
    const char *rules = NULL;
    const char *against = NULL;
    bool as_json = false;
    const struct flag flags[] = {
        {"rules", "FILE", "the rulebook for FIGHTS, a log or store (default: the starter)",
         .text = &rules},
        {"json", NULL, "print one JSON object", .on = &as_json},
        {"against", "NEW", "play RULEBOOK and NEW, as the options below say", .text = &against},
        {"fights", "N", "how many to play under each (default: 5000)", .number = &sparring.fights,
         .least = 1, .most = 1e6},
        SPARRING_FLAGS(sparring),
        {0},
    };
    const char *operand = command_parse(command, flags, argc, argv);
    const char *fault = misuse(operand, against, rules, !plays_alike(&sparring, &defaults));
    if (fault) {
        complain("%s", fault);
        return EXIT_USAGE;
    }
    bool done =
        against ? compare(operand, against, sparring, as_json) : review(operand, rules, as_json);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command balance_command = {
    "balance", "FIGHTS|RULEBOOK", "Finds mis-tuned enemies, or what a change to a rulebook does",
    run};
