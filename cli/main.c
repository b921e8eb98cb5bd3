#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/project/commands.h"
#include "cli/system.h"
#include "formats/spelling.h"

static const struct command *const commands[] = {
    &init_command,
    &schema_command,
    &check_command,
    &arena_command,
    &import_command,
    &predict_command,
    &generate_command,
    &profile_command,
    &calibrate_command,
    &fit_command,
    &evaluate_command,
    &balance_command,
    &path_command,
    &battle_command,
    &bench_command,
    &token_command,
    &status_command,
    &reload_command,
    &backup_command,
    &migrate_store_command,
    &record_command,
    &replay_command,
    NULL,
};

static void print_help(FILE *to)
{
    fputs("Usage: ringmaster COMMAND [ARGUMENT]...\n\n", to);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(to, "  %-14s %s\n", (*command)->name, (*command)->summary);
    fputs("\nEach command takes --help.\n", to);
}

static int run(int argc, char **argv)
{
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--version") == 0) {
        puts("ringmaster " RINGMASTER_VERSION);
        return EXIT_SUCCESS;
    }

    struct spelling spelling = {.typed = name};
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp(name, (*command)->name) == 0) {
            argv[1] = "ringmaster"; /* for getopt's messages */
            return (*command)->run(*command, argc - 1, argv + 1);
        }
        spelling_offer(&spelling, (*command)->name);
    }
    complain("there is no command \"%s\"%s", name, spelling.hint);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    prepare_output();
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    int status = run(argc, argv);
    fflush(stderr);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain("cannot write the output");
    return EXIT_FAILURE;
}
