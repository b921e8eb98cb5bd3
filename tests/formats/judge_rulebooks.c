/* For test_schema.py, which has too many rulebooks to start `ringmaster check` for each.
 * For each path on standard input it prints a line: why the reader refuses it, or nothing. */
#include <stdio.h>
#include <string.h>

#include "formats/rulebook_file.h"
#include "formats/yaml_file.h"

int main(void)
{
    char path[PATH_SIZE];
    while (fgets(path, sizeof path, stdin)) {
        path[strcspn(path, "\n")] = '\0';
        struct problem problem;
        struct rulebook *rules = rulebook_load(path, &problem);
        puts(rules ? "" : problem.text);
        rulebook_release(rules);
    }
    return 0;
}
