#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/project/commands.h"
#include "cli/project/new_files.h"
#include "cli/project/schema.h"
#include "engine/numbers.h"

#define SUMMARY "Writes a small project to start from"

/* From examples/project. */
static const unsigned char rules[] = {
#include "rules.yaml.inc"
};
static const unsigned char enemies[] = {
#include "enemies.csv.inc"
};
static const unsigned char yard[] = {
#include "yard.tmx.inc"
};
static const unsigned char tiles[] = {
#include "tiles.xpm.inc"
};
static const unsigned char fight[] = {
#include "fight.yaml.inc"
};

static const char next_steps[] = "\n"
                                 "In that folder, try:\n"
                                 "  ringmaster check rules.yaml\n"
                                 "  ringmaster arena fight.yaml --watch\n"
                                 "  ringmaster arena fight.yaml --seeds 20\n"
                                 "  ringmasterd --rules rules.yaml --console 127.0.0.1:7451\n";

static bool write_project(const char *folder, const char *schema)
{
    const struct new_file files[] = {
        {"rules.yaml", (const char *)rules, "the rulebook: stages, attacks and maps"},
        {"enemies.csv", (const char *)enemies, "its enemies, for a spreadsheet"},
        {"yard.tmx", (const char *)yard, "its map, for Tiled"},
        {"tiles.xpm", (const char *)tiles, "the map's tiles"},
        {"fight.yaml", (const char *)fight, "a fight to try it in"},
        {"rulebook.schema.json", schema, "gives an editor the rulebook's keys"},
    };
    if (!write_new_files(folder, files, COUNT_OF(files)))
        return false;
    printf("Wrote a project in %s:\n", strcmp(folder, ".") == 0 ? "this folder" : folder);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        printf("  %-21s %s\n", files[i].name, files[i].purpose);
    fputs(next_steps, stdout);
    return true;
}

static int run(const struct command *command, int argc, char **argv)
{
    (void)command;
    const struct flag flags[] = {{0}};
    int operand = flags_parse("ringmaster init [FOLDER]\n" SUMMARY
                              ", in FOLDER or the current one. It replaces no file.",
                              flags, argc, argv);
    if (argc - operand > 1) {
        complain("init takes at most one FOLDER; see ringmaster init --help");
        return EXIT_USAGE;
    }

    char *schema = schema_text();
    bool written = schema ? write_project(operand < argc ? argv[operand] : ".", schema)
                          : complain("out of memory");
    free(schema);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command init_command = {"init", "[FOLDER]", SUMMARY, run};
