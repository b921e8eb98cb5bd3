/* The rulebook's `maps`, and the files that they name. */
#include <stdlib.h>

#include "formats/map_file.h"
#include "formats/rulebook_section.h"
#include "formats/sources.h"

static const struct field map_fields[] = {
    NESTED_FIELD("file"),
    FLOAT_FIELD("cell_m", struct grid, cell_m, 0.1, 100),
    FLOAT_FIELD("origin_x_m", struct grid, origin.x, -WORLD_EDGE_M, WORLD_EDGE_M),
    FLOAT_FIELD("origin_y_m", struct grid, origin.y, -WORLD_EDGE_M, WORLD_EDGE_M),
    END_OF_FIELDS,
};

static void discard_map(void *item)
{
    struct named_map *map = item;
    free(map->grid.cells);
    free(map->landmarks.list);
    free(map->users);
}

static bool read_map(struct yaml_file *file, const yaml_node_t *node, const char *name,
                     const void *context, void *item)
{
    (void)context;
    struct grid placement = {.cell_m = 1};
    if (!yaml_read_fields(file, node, "a map", map_fields, &placement))
        return false;
    const yaml_node_t *given = yaml_find(file, node, "file");
    if (!given)
        return yaml_refuse(file, node, "the map '%s' needs a 'file'", name);

    char path[PATH_SIZE];
    struct named_map *map = item;
    struct grid *grid = &map->grid;
    const struct source *source = yaml_read_path(file, given, "file", path)
                                      ? source_fetch(file->sources, path, file->problem)
                                      : NULL;
    if (!source || !map_parse(grid, path, source->text, source->size, file->problem))
        return false;
    grid->cell_m = placement.cell_m;
    grid->origin = placement.origin;
    map->users = malloc(sizeof *map->users);
    if (!map->users) {
        discard_map(map);
        return problem_out_of_memory(file->problem, path);
    }
    *map->users = (struct map_users){.rulebooks = 1};
    return true;
}

bool rulebook_read_maps(struct yaml_file *file, struct rulebook *rules)
{
    static const struct section section = {
        .key = "maps",
        .item_size = sizeof(struct named_map),
        .read = read_map,
        .discard = discard_map,
    };
    rules->maps = rulebook_read_section(file, &section, NULL, &rules->map_count);
    return rules->maps != NULL;
}
