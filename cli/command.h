/* What the subcommands share. Each declares its options once; parsing and help follow from that. */
#pragma once

#include <jansson.h>
#include <ringmaster.h>

#include "formats/flags.h"

#define TOKEN_VARIABLE "RINGMASTER_TOKEN"
#define TOKEN_ADVICE "; put one from `ringmaster token` in " TOKEN_VARIABLE

struct command {
    const char *name;
    const char *operand; /* what its one argument is called; NULL if it takes none */
    const char *summary;
    int (*run)(const struct command *command, int argc, char **argv);
};

extern const struct command arena_command, backup_command, balance_command, battle_command,
    bench_command, calibrate_command, check_command, evaluate_command, fit_command,
    generate_command, import_command, migrate_store_command, path_command, predict_command,
    profile_command, record_command, reload_command, replay_command, status_command, token_command;

/* Sets the flags and returns the operand. Exits after --help or a mistake. */
const char *command_parse(const struct command *command, const struct flag *flags, int argc,
                          char **argv);

/* Options that carry the token from the environment, if there is one. */
rm_options client_options(void);

/* Writes one line to standard error. Always false. */
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

/* Prints the object on one line, and frees it. NULL stands for a lack of memory. */
bool print_json(json_t *object);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
