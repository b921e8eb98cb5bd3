/* The rulebook's `maps`, and the files that they name. */
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "formats/levels/level_map.h"
#include "formats/levels/selection.h"
#include "formats/map_file.h"
#include "formats/rulebook_section.h"
#include "formats/sources.h"

const struct field map_fields[] = {
    SHAPED_FIELD("file", A_PATH, REQUIRED, HELP("A .map file, a Tiled map or an LDtk project")),
    FLOAT_FIELD("cell_m", struct grid, cell_m, 0.1, 100, HELP("The side of one cell or tile")),
    FLOAT_FIELD("origin_x_m", struct grid, origin.x, -WORLD_EDGE_M, WORLD_EDGE_M,
                HELP("Where the outer corner of cell 0,0 is")),
    FLOAT_FIELD("origin_y_m", struct grid, origin.y, -WORLD_EDGE_M, WORLD_EDGE_M,
                HELP("Where the outer corner of cell 0,0 is")),
    /* From here on, they are only for a level editor's file. */
    SHAPED_FIELD("level", A_TEXT, HELP("Which level of an LDtk project, as Level or World/Level")),
    SHAPED_FIELD("wall", &selection_shape, HELP("The layers, tiles or objects that are wall")),
    SHAPED_FIELD("cover", &selection_shape, HELP("Those that are low cover, unless also wall")),
    SHAPED_FIELD("water", &selection_shape,
                 HELP("Those that are water or a pit, unless also wall or cover")),
    SHAPED_FIELD("door", &selection_shape,
                 HELP("Those that are doors. By default, the objects called door")),
    SHAPED_FIELD("start", &selection_shape,
                 HELP("Where the party begins. By default, the object called start")),
    SHAPED_FIELD("spawn", &selection_shape,
                 HELP("Where enemies may appear. By default, the objects called spawn")),
    END_OF_FIELDS,
};

static void discard_map(void *item)
{
    struct named_map *map = item;
    free(map->grid.cells);
    landmarks_free(&map->landmarks);
    free(map->users);
}

static bool read_letters(struct yaml_file *file, const yaml_node_t *node,
                         const struct source *source, struct grid *grid)
{
    for (const struct field *field = field_find(map_fields, "level"); field->key; field++) {
        const yaml_node_t *given = yaml_find(file, node, field->key);
        if (given)
            return yaml_refuse(file, given, "'%s' is for Tiled and LDtk, but %s is a .map file",
                               field->key, source->path);
    }
    const struct grid placement = *grid;
    if (!map_parse(grid, source->path, source->text, source->size, file->problem))
        return false;
    grid->cell_m = placement.cell_m;
    grid->origin = placement.origin;
    return true;
}

static uint64_t fingerprint_of(const struct named_map *map)
{
    const struct grid *grid = &map->grid;
    const float frame[] = {(float)grid->width, grid->cell_m, grid->origin.x, grid->origin.y};
    uint64_t hash = XXH3_64bits_withSeed(frame, sizeof frame, 0);
    hash = XXH3_64bits_withSeed(map->landmarks.list,
                                map->landmarks.count * sizeof *map->landmarks.list, hash);
    return XXH3_64bits_withSeed(grid->cells, grid_cell_count(grid), hash);
}

static bool read_map(struct yaml_file *file, const yaml_node_t *node, const char *name,
                     const void *context, void *item)
{
    struct documents *const *documents = context;
    struct named_map *map = item;
    map->grid.cell_m = 1;
    if (!yaml_read_fields(file, node, "a map", map_fields, &map->grid))
        return false;
    const yaml_node_t *given = yaml_find(file, node, "file");
    if (!given)
        return yaml_refuse(file, node, "the map '%s' needs a 'file'", name);

    char path[PATH_SIZE];
    const struct source *source = yaml_read_path(file, given, "file", path)
                                      ? source_fetch(file->sources, path, file->problem)
                                      : NULL;
    if (!source)
        return false;
    map->users = malloc(sizeof *map->users);
    if (!map->users)
        return problem_out_of_memory(file->problem, path);
    *map->users = (struct map_users){.rulebooks = 1};
    bool read = is_level_file(path, source->text)
                    ? level_read_map(map, *documents, path, file, node)
                    : read_letters(file, node, source, &map->grid);
    if (read)
        map->fingerprint = fingerprint_of(map);
    else
        discard_map(map);
    return read;
}

bool rulebook_read_maps(struct yaml_file *file, struct rulebook *rules)
{
    static const struct section section = {
        .key = "maps",
        .item_size = sizeof(struct named_map),
        .read = read_map,
        .discard = discard_map,
    };
    struct documents *documents = &(struct documents){file->sources, .problem = file->problem};
    rules->maps = rulebook_read_section(file, &section, &documents, &rules->map_count);
    documents_close(documents);
    return rules->maps != NULL;
}
