#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "formats/rulebook_file.h"

/* An enemy too heavy for a stage is legal, but almost surely a slip: it would never attack. */
static void warn_of_bystanders(const char *path, const struct rulebook *rules,
                               const struct stage_profile *stage)
{
    for (size_t i = 0; i < rules->type_count; i++) {
        const struct enemy_type *type = &rules->types[i];
        if (!type->outside_budget && type->grid_weight > stage->capacity.grid)
            printf("%s: warning: %s weighs %d, more than the grid capacity of stage %s (%d)\n",
                   path, type->name, type->grid_weight, stage->name, stage->capacity.grid);
    }
}

static int run(const struct command *command, int argc, char **argv)
{
    const struct flag flags[] = {{0}};
    const char *path = command_parse(command, flags, argc, argv);
    struct problem problem;
    struct rulebook *rules = rulebook_load(path, &problem);
    if (!rules) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < rules->stage_count; i++)
        warn_of_bystanders(path, rules, &rules->stages[i]);
    printf("%s is sound: %zu enemy type%s, %zu stage%s", path, rules->type_count,
           plural(rules->type_count), rules->stage_count, plural(rules->stage_count));
    if (rules->map_count > 0)
        printf(", %zu map%s", rules->map_count, plural(rules->map_count));
    putchar('\n');
    rulebook_release(rules);
    return EXIT_SUCCESS;
}

const struct command check_command = {"check", "RULEBOOK",
                                      "Reads a rulebook, and says what is wrong with it", run};
