#include "levels/picture.h"

#include <stdlib.h>

const char *sample(const char *name)
{
    return project_path(format("tests/levels/files/%s", name));
}

const char *level_file(const char *name, const char *text)
{
    char *copy = strdup(text);
    ck_assert_ptr_nonnull(copy);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    const char *path = scratch_file(name, copy);
    free(copy);
    return path;
}

struct rulebook *rules_with_map(const char *path, const char *keys, struct problem *problem)
{
    const char *text = format("enemies: {orc: }\nmaps: {m: {file: '%s',\n%s}}", path, keys);
    return rulebook_load(scratch_file("rules.yaml", text), problem);
}

static void remove_each(char *text, const char *part)
{
    for (char *at; (at = strstr(text, part));)
        memmove(at, at + strlen(part), strlen(at + strlen(part)) + 1);
}

const char *picture(const char *path, const char *keys)
{
    static const char *const kinds[] = {"door", "start", "spawn"};
    struct problem problem;
    struct rulebook *rules = rules_with_map(path, keys, &problem);
    if (!rules) {
        remove_each(problem.text, sample(""));
        remove_each(problem.text, scratch_path(""));
        return format("%s", problem.text);
    }
    const struct named_map *map = rules->maps;
    const char *text = "";
    for (size_t i = 0; i < grid_cell_count(&map->grid); i++)
        text = format("%s%s%c", text, i > 0 && i % map->grid.width == 0 ? " " : "",
                      ".@LW"[map->grid.cells[i]]);
    for (size_t i = 0; i < map->landmarks.count; i++) {
        struct landmark mark = map->landmarks.list[i];
        text = format("%s %s %d,%d-%d,%d", text, kinds[mark.kind], mark.first.x, mark.first.y,
                      mark.last.x, mark.last.y);
    }
    rulebook_release(rules);
    return text;
}
