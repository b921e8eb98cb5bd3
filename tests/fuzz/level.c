/* Any bytes as a map's keys and a level's files. After each form feed comes a file: its extension
 * on a line, and then its text. The first is the level. One that is accepted must be whole. */
#include "formats/rulebook_file.h"
#include "fuzz/fuzz.h"

#define RULES "enemies: {orc: }\nmaps: {m: {file: level, %.*s}}"

struct input {
    const char *start, *end;
    char rules[2048];
};

static const char *end_of(const struct input *input, const char *at, char mark)
{
    const char *found = memchr(at, mark, (size_t)(input->end - at));
    return found ? found : input->end;
}

static const void *read_file(void *context, const char *path, size_t *size)
{
    const struct input *input = context;
    const char *extension = strrchr(path, '.');
    if (strcmp(path, "rules.yaml") == 0) {
        *size = strlen(input->rules);
        return input->rules;
    }
    for (const char *at = input->start; (at = end_of(input, at, '\f')) < input->end;) {
        const char *text = end_of(input, ++at, '\n');
        size_t length = (size_t)(text - at);
        *size = (size_t)(end_of(input, text, '\f') - text);
        if (!extension || (strlen(extension + 1) == length && !memcmp(extension + 1, at, length)))
            return text;
    }
    return NULL;
}

static void require_whole(const struct named_map *map)
{
    const struct grid *grid = &map->grid;
    REQUIRE(grid->width >= 1 && grid->width <= MAX_GRID_SIDE, "the width");
    REQUIRE(grid->height >= 1 && grid->height <= MAX_GRID_SIDE, "the height");
    for (size_t i = 0; i < grid_cell_count(grid); i++)
        REQUIRE(grid->cells[i] <= GROUND_WATER, "a cell");
    REQUIRE(landmark_count(map->landmarks, LANDMARK_START) <= 1, "the starts");
    for (size_t i = 0; i < map->landmarks.count; i++) {
        struct landmark mark = map->landmarks.list[i];
        REQUIRE(grid_has(grid, mark.first) && grid_has(grid, mark.last), "a landmark's place");
        REQUIRE(mark.first.x <= mark.last.x && mark.first.y <= mark.last.y, "a landmark's box");
        REQUIRE(mark.kind != LANDMARK_DOOR || grid_ground(grid, mark.last) == GROUND_WALL,
                "a door");
        REQUIRE(mark.kind != LANDMARK_START || grid_ground(grid, mark.last) == GROUND_FLOOR,
                "the start");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct input input = {(const char *)bytes, .end = (const char *)bytes + size};
    snprintf(input.rules, sizeof input.rules, RULES,
             (int)(end_of(&input, input.start, '\f') - input.start), input.start);
    struct problem problem = {""};
    struct rulebook *rules =
        rulebook_read("rules.yaml", (struct file_reader){read_file, &input, "the input"}, &problem);
    if (!rules) {
        require_clear(&problem);
        return 0;
    }
    for (size_t i = 0; i < rules->map_count; i++)
        require_whole(&rules->maps[i]);
    rulebook_release(rules);
    return 0;
}
