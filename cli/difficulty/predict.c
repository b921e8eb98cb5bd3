#include <stdlib.h>

#include "cli/difficulty/ask.h"
#include "cli/difficulty/estimate_output.h"

static bool print_estimate(const rm_event *answer, const struct words *names, bool as_json)
{
    if (as_json)
        return print_json(
            with_party_estimate(json_pack("{sfsfsfsI}", "difficulty", answer->difficulty,
                                          "uncertainty", answer->uncertainty, "baseline",
                                          answer->baseline, "fights", (json_int_t)answer->fights),
                                answer, names));
    printf("%.3f +/- %.3f, after %zu fight%s; for a stranger, %.3f\n", answer->difficulty,
           answer->uncertainty, (size_t)answer->fights, plural(answer->fights), answer->baseline);
    print_party_estimate(answer, names);
    return true;
}

static int run(const struct command *command, int argc, char **argv)
{
    const char *server = DEFAULT_ADDRESS;
    struct party_flags party = {0};
    bool as_json = false;
    const struct flag flags[] = {PARTY_FLAGS(party), SERVER_FLAG(server), JSON_FLAG(as_json), {0}};
    const char *enemies = command_parse(command, flags, argc, argv);
    if (!party_flags_settle(&party))
        return EXIT_USAGE;
    const rm_question question = {
        .size = sizeof question,
        .players = party.players.list,
        .player_count = party.players.count,
        .enemies = enemies,
        .party = party.strength,
        .stage = party.stage,
        .members = party.members,
        .member_count = party.member_count,
    };

    rm_client *client = connect_to(server);
    const rm_event *answer = await_answer(client, rm_predict(client, &question, NULL));
    bool printed = answer && print_estimate(answer, &party.players, as_json);
    rm_disconnect(client);
    return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command predict_command = {
    "predict", "GROUP", "Estimates what a group, such as goblin:3+orc, would cost", run};
