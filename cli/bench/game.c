#include "cli/bench/game.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/bench/callgrind.h"
#include "cli/command.h"

#define PATIENCE_MS 30000
#define MARK "rm_flush"
#define MOST_WORDS 32

/* It stands for the rest of a game's frame, in which the reply comes. To wait in the SDK would add
 * pumps that no game makes. */
static const struct timespec rest_of_frame = {.tv_nsec = 2000000};

static bool check_events(rm_client *client)
{
    for (const rm_event *event; (event = rm_next_event(client));)
        if (event->status != RM_OK)
            return complain("%s", event->message);
    return true;
}

/* It ends with the mark. */
static bool play_steps(struct fight *fight, rm_client *client, size_t steps)
{
    for (size_t i = 0; i < steps; i++) {
        if (!fight_step(fight))
            return complain("%s", rm_last_error(client));
        rm_pump(client);
        if (!check_events(client))
            return false;
        nanosleep(&rest_of_frame, NULL);
    }
    return rm_flush(client, PATIENCE_MS) == RM_OK || complain("%s", rm_last_error(client));
}

bool game_play(const char *address, const struct fight_plan *plan, size_t warm_up_seconds,
               size_t seconds)
{
    rm_options options = RM_INIT(rm_options);
    options.timeout_ms = PATIENCE_MS;
    options.frame_interval_ms = plan->frame_interval_ms;
    rm_client *client = rm_connect(address, &options);
    struct fight fight;
    bool played = (fight_open(&fight, plan, client, 0) || complain("%s", rm_last_error(client))) &&
                  play_steps(&fight, client, 1) &&
                  play_steps(&fight, client, warm_up_seconds * plan->steps_per_second) &&
                  play_steps(&fight, client, seconds * plan->steps_per_second) &&
                  fight_was_busy(&fight);
    rm_disconnect(client);
    return played;
}

_Noreturn static void become_copy(const char *address, const char *profile,
                                  const char *const *arguments)
{
    struct callgrind_command callgrind;
    callgrind_command(&callgrind, MARK, profile);
    char program[PATH_SIZE] = "";
    const char *words[MOST_WORDS] = {0};
    size_t count = 0;
    for (const char *const *word = callgrind.words; *word; word++)
        words[count++] = *word;
    words[count++] = program;
    while (*arguments && count < MOST_WORDS - 1)
        words[count++] = *arguments++;
    setenv(GAME_VARIABLE, address, 1);
    if (readlink("/proc/self/exe", program, sizeof program - 1) > 0)
        execvp(words[0], (char *const *)words);
    complain("cannot start the game: %s", strerror(errno));
    _exit(EXIT_FAILURE);
}

static bool run_copy(const char *address, const char *profile, const char *const *arguments)
{
    pid_t pid = fork_follower();
    if (pid == 0)
        become_copy(address, profile, arguments);
    int status;
    return (pid > 0 && waitpid(pid, &status, 0) == pid && status == 0) ||
           complain("the game did not play to its end");
}

bool game_count(const struct subject_files *files, const char *const *arguments,
                uint64_t *instructions)
{
    struct subject daemon;
    struct instructions counted = {0};
    bool fine = subject_start(&daemon, SUBJECT_DAEMON, files) &&
                run_copy(daemon.process.address, files->profile, arguments) &&
                callgrind_collect(files->profile, &counted) &&
                (counted.in_sdk > 0 || complain("callgrind saw no call of the SDK"));
    *instructions = counted.in_sdk;
    return subject_stop(&daemon) && fine;
}
