#include "replay/replay.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"

static int run(const struct command *command, int argc, char **argv)
{
    const struct flag flags[] = {{0}};
    const char *path = command_parse(command, flags, argc, argv);
    struct problem problem;
    struct replay *replay = replay_open(path, 0, &problem);
    enum replay_step step = REPLAY_FAILED;
    struct listed_encounter listed;
    size_t frames = 0;
    while (replay && (step = replay_next(replay, &listed)) == REPLAY_SAME)
        frames++;

    if (replay)
        printf("%zu frame%s of %zu encounter%s gave the recorded orders\n", frames, plural(frames),
               replay_encounters(replay), plural(replay_encounters(replay)));
    if (step != REPLAY_END)
        fprintf(stderr, "%s\n%s", problem.text,
                step == REPLAY_DIFFERS ? replay_detail(replay) : "");
    bool empty = step == REPLAY_END && frames == 0;
    if (empty)
        complain("%s holds no frame", path);
    replay_close(replay);
    return (step == REPLAY_END && !empty) || step == REPLAY_CUT ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command replay_command = {
    "replay", "RECORDING", "Plays a recording again, and checks that the orders are the same", run};
