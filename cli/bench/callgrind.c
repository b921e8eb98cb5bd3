#include "cli/bench/callgrind.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output_file.h"

#define MARKS 3
#define SDK_LIBRARY "/libringmaster.so"

void callgrind_command(struct callgrind_command *command, const char *mark, const char *profile)
{
    *command = (struct callgrind_command){
        .words = {"valgrind", "--tool=callgrind", "--quiet", "--vgdb=no", "--compress-strings=no",
                  command->mark, command->output},
    };
    snprintf(command->mark, sizeof command->mark, "--dump-before=%s", mark);
    snprintf(command->output, sizeof command->output, "--callgrind-out-file=%s", profile);
}

static FILE *open_last_part(const char *profile)
{
    char path[PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s.%d", profile, MARKS);
    FILE *part = fopen(path, "r");
    if (!part)
        complain("cannot read %s: %s", path, strerror(errno));
    return part;
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

static size_t count_spaces(const char *line)
{
    size_t count = 0;
    for (; *line; line++)
        count += *line == ' ';
    return count;
}

/* The first number after so many words. */
static uint64_t number_after(const char *line, size_t words)
{
    for (; *line && words > 0; line++)
        words -= *line == ' ';
    return strtoull(line, NULL, 10);
}

/* "ob=" names the caller's file and "cfn=" the function called. The line after "calls=" has the
 * call's positions, and then its inclusive cost. */
static void add_up(FILE *file, struct instructions *instructions)
{
    char line[PATH_SIZE];
    size_t positions = 1;
    bool caller_is_sdk = false, callee_is_sdk = false;
    while (fgets(line, sizeof line, file)) {
        if (starts_with(line, "positions:"))
            positions = count_spaces(line);
        else if (starts_with(line, "totals:"))
            instructions->all = number_after(line, 1);
        else if (starts_with(line, "ob="))
            caller_is_sdk = strstr(line, SDK_LIBRARY) != NULL;
        else if (starts_with(line, "cfn="))
            callee_is_sdk = starts_with(line, "cfn=rm_");
        else if (starts_with(line, "calls=") && callee_is_sdk && !caller_is_sdk &&
                 fgets(line, sizeof line, file))
            instructions->in_sdk += number_after(line, positions);
    }
}

bool callgrind_collect(const char *profile, struct instructions *instructions)
{
    *instructions = (struct instructions){0};
    FILE *part = open_last_part(profile);
    if (!part)
        return false;
    add_up(part, instructions);
    fclose(part);
    return instructions->all > 0 || complain("callgrind's profile has no total");
}

/* A call that began before the part, such as main's, has a count of 0. For those,
 * callgrind_annotate would take the inclusive cost to be the caller's own. */
static void copy_for_annotating(FILE *part, FILE *copy)
{
    for (char line[PATH_SIZE]; fgets(line, sizeof line, part); fputs(line, copy))
        if (starts_with(line, "calls=0 "))
            line[strlen("calls=")] = '1';
}

bool callgrind_keep(const char *profile, const char *copy_path)
{
    FILE *part = open_last_part(profile);
    if (!part)
        return false;
    struct output_file copy;
    bool opened = output_file_open(&copy, copy_path);
    if (opened)
        copy_for_annotating(part, copy.stream);
    fclose(part);
    return opened && output_file_close(&copy, true);
}
