#include <stdlib.h>
#include <string.h>

#include "cli/difficulty/ask.h"
#include "cli/difficulty/estimate_output.h"
#include "engine/numbers.h"
#include "formats/number.h"

static bool print_group(const rm_event *answer, const struct words *names, double cap, bool as_json)
{
    const rm_group *group = answer->group;
    if (as_json)
        return print_json(with_party_estimate(
            json_pack("{sssfsfsfsbss}", "enemies", group->enemies, "difficulty", answer->difficulty,
                      "uncertainty", answer->uncertainty, "target", group->target, "on_target",
                      group->on_target, "obstacle", group->obstacle),
            answer, names));
    printf("%s\n%.3f +/- %.3f", group->enemies, answer->difficulty, answer->uncertainty);
    if (cap > 0 && answer->wipe_chance > cap)
        printf(": the safest that is allowed, but over the cap on a wipe");
    else if (!group->on_target)
        printf(": the nearest to %g that is allowed%s and not a repeat", group->target,
               cap > 0 ? ", under the cap on a wipe" : "");
    putchar('\n');
    if (*group->obstacle)
        puts(group->obstacle);
    print_party_estimate(answer, names);
    return true;
}

/* Splits the words in place, since a program's arguments are writable. */
static bool split_at_pluses(struct words *words, const char *flag)
{
    for (size_t i = 0; i < words->count; i++) {
        char *plus = strchr(words->list[i], '+');
        if (!plus)
            continue;
        if (words->count == COUNT_OF(words->list))
            return complain("--%s names too many types", flag);
        *plus = '\0';
        words->list[words->count++] = plus + 1;
    }
    return true;
}

static int run(const struct command *command, int argc, char **argv)
{
    const char *server = DEFAULT_ADDRESS;
    struct party_flags party = {0};
    struct words allowed = {0};
    struct words excluded = {0};
    rm_wish wish = RM_INIT(rm_wish);
    int seed = 1;
    int max_enemies = 0;
    int max_kinds = 0;
    int min_level = 0;
    int max_level = 0;
    bool as_json = false;
    const struct flag flags[] = {
        PARTY_FLAGS(party),
        {"for-weakest", NULL, "aims at whoever it costs most, not at the party's mean",
         .on = &wish.for_weakest},
        {"max-wipe-chance", "P", "0 to 1; comes before the target (default: no cap)",
         .real = &wish.max_wipe_chance, .least = 1e-6, .most = 1},
        {"seed", "N", "picks among the groups that fit (default: 1)", .number = &seed, .most = 2e9},
        {"allow", "TYPES", "the types or tags that it may use, such as goblin+orc (default: all)",
         .words = &allowed},
        {"exclude", "TYPES", "the types or tags that it must not use", .words = &excluded},
        {"require", "GROUP", "enemies that it must include", .text = &wish.required},
        {"limit", "GROUP", "at most this many of each type named", .text = &wish.limits},
        {"max-enemies", "N", "at most this many in all (default: 12)", .number = &max_enemies,
         .least = 1, .most = 1024},
        {"max-kinds", "N", "at most this many types (default: any number)", .number = &max_kinds,
         .least = 1, .most = 1024},
        {"min-level", "N", "the lowest level for its enemies", .number = &min_level, .least = 1,
         .most = 1000},
        {"max-level", "N", "the highest level for its enemies", .number = &max_level, .least = 1,
         .most = 1000},
        {"mix-families", NULL, "lets it draw on several families", .on = &wish.mix_families},
        {"template", "NAME", "one of the rulebook's templates, for it to fill",
         .text = &wish.template_name},
        SERVER_FLAG(server),
        JSON_FLAG(as_json),
        {0},
    };
    const char *target = command_parse(command, flags, argc, argv);
    if (!number_parse(target, PLAIN_NUMBER, &wish.target))
        wish.target_name = target;
    if (!split_at_pluses(&allowed, "allow") || !split_at_pluses(&excluded, "exclude") ||
        !party_flags_settle(&party))
        return EXIT_USAGE;
    wish.players = party.players.list;
    wish.player_count = party.players.count;
    wish.party = party.strength;
    wish.stage = party.stage;
    wish.members = party.members;
    wish.member_count = party.member_count;
    wish.allowed = allowed.list;
    wish.allowed_count = allowed.count;
    wish.excluded = excluded.list;
    wish.excluded_count = excluded.count;
    wish.max_kinds = (uint32_t)max_kinds;
    wish.min_level = (uint32_t)min_level;
    wish.max_level = (uint32_t)max_level;
    wish.seed = (uint64_t)seed;
    wish.max_enemies = (uint32_t)max_enemies;

    rm_client *client = connect_to(server);
    const rm_event *answer = await_answer(client, rm_generate(client, &wish, NULL));
    bool printed = answer && print_group(answer, &party.players, wish.max_wipe_chance, as_json);
    rm_disconnect(client);
    return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command generate_command = {
    "generate", "TARGET", "Makes a group of a wanted difficulty: 0 to 1, or a name such as hard",
    run};
