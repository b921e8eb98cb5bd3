/* Shortest paths on a map, for a designer to look at or for a script to check. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "engine/nav/search.h"
#include "formats/map_file.h"
#include "formats/query_file.h"
#include "formats/rulebook_file.h"
#include "formats/spelling.h"
#include "formats/words.h"

struct finder {
    struct grid map;  /* as its file has it */
    struct grid grid; /* that is searched: the map, or a copy of it at a scenario's size */
    struct search search;
    double radius;
    bool json;
    bool only_draws; /* then `map` is a picture, with its landmarks */
};

/* A route's cells are not stored: they are read by following the search back from `start`. */
struct route {
    bool found;
    struct cell start, goal;
    int steps;
    double length;
};

static struct vec2 centre_of(int x, int y)
{
    return (struct vec2){(float)x + 0.5F, (float)y + 0.5F};
}

static enum ground ground_at(const struct grid *grid, int x, int y)
{
    return grid_ground(grid, grid_cell_at(grid, centre_of(x, y)));
}

static struct cell footing(const struct finder *finder, int x, int y, enum travel travel)
{
    return grid_footing(&finder->grid, centre_of(x, y), (float)finder->radius, travel);
}

static void measure(const struct search *search, struct route *route)
{
    int diagonals = 0;
    for (struct cell at = route->start; !cell_equal(at, route->goal); route->steps++) {
        struct cell next = search_step_back(search, at);
        diagonals += next.x != at.x && next.y != at.y;
        at = next;
    }
    route->length = route->steps - diagonals + diagonals * sqrt(2);
}

/* False when out of memory. */
static bool find_route(struct finder *finder, const struct path_query *query, struct route *route)
{
    /* In the Moving AI format, water can be crossed, but not entered from land. */
    bool swims = ground_at(&finder->grid, query->from_x, query->from_y) == GROUND_WATER &&
                 ground_at(&finder->grid, query->to_x, query->to_y) == GROUND_WATER;
    struct mover_kind kind = {.travel = swims ? TRAVEL_SWIMMING : TRAVEL_ON_FOOT};
    *route = (struct route){.start = footing(finder, query->from_x, query->from_y, kind.travel),
                            .goal = footing(finder, query->to_x, query->to_y, kind.travel)};
    if (cell_equal(route->start, NO_CELL) || cell_equal(route->goal, NO_CELL))
        return true;
    int budget = INT_MAX;
    search_start_as(&finder->search, &finder->grid, kind, route->goal);
    enum search_status status = search_reach(&finder->search, route->start, &budget);
    route->found = status == SEARCH_FOUND;
    if (route->found)
        measure(&finder->search, route);
    return status != SEARCH_PAUSED || complain("out of memory");
}

static void print_route(const struct finder *finder, const struct route *route)
{
    if (!route->found) {
        puts(finder->json ? "{\"length\": null, \"cells\": []}" : "no path");
    } else if (!finder->json) {
        printf("%d,%d to %d,%d: length %.2f in %d step%s\n", route->start.x, route->start.y,
               route->goal.x, route->goal.y, route->length, route->steps,
               plural((size_t)route->steps));
    } else {
        printf("{\"length\": %.8f, \"cells\": [", route->length);
        struct cell at = route->start;
        for (int i = 0; i <= route->steps; i++, at = search_step_back(&finder->search, at))
            printf("%s[%d, %d]", i > 0 ? ", " : "", at.x, at.y);
        puts("]}");
    }
}

/* What a picture's cell may show in place of its ground. */
enum {
    STEP = GROUND_WATER + 1,
    START,
    GOAL,
    DOOR,
    SPAWN_POINT,
};

static void print_picture(const struct grid *picture)
{
    static const char letters[] = {
        [GROUND_FLOOR] = '.', [GROUND_WALL] = '@', [GROUND_LOW_COVER] = 'L',
        [GROUND_WATER] = 'W', [STEP] = '*',        [START] = 'A',
        [GOAL] = 'B',         [DOOR] = 'D',        [SPAWN_POINT] = 'E',
    };
    const uint8_t *next = picture->cells;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++)
            putchar(letters[*next++]);
        putchar('\n');
    }
}

static bool draw_route(const struct finder *finder, const struct route *route)
{
    struct grid picture;
    if (!grid_copy(&picture, &finder->grid))
        return complain("out of memory");
    struct cell at = route->start;
    for (int i = 0; i < route->steps; i++, at = search_step_back(&finder->search, at))
        picture.cells[grid_index(&picture, at)] = i == 0 ? START : STEP;
    picture.cells[grid_index(&picture, route->goal)] = GOAL;
    print_picture(&picture);
    free(picture.cells);
    return true;
}

/* Only a door is drawn over what is not floor, so a spawn area does not hide its walls. */
static void draw_landmarks(struct grid *picture, struct landmarks landmarks)
{
    static const uint8_t marks[] = {
        [LANDMARK_DOOR] = DOOR, [LANDMARK_START] = START, [LANDMARK_SPAWN] = SPAWN_POINT};
    for (size_t i = 0; i < landmarks.count; i++) {
        const struct landmark *box = &landmarks.list[i];
        for (struct cell at = box->first; at.y <= box->last.y; at.y++)
            for (at.x = box->first.x; at.x <= box->last.x; at.x++)
                if (box->kind == LANDMARK_DOOR || grid_ground(picture, at) == GROUND_FLOOR)
                    picture->cells[grid_index(picture, at)] = marks[box->kind];
    }
}

static bool explain_no_footing(const struct grid *grid, const char *end, int x, int y)
{
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height)
        return complain("the %s is off the map, which runs from 0,0 to %d,%d", end, grid->width - 1,
                        grid->height - 1);
    static const char *const places[] = {
        [GROUND_WALL] = "in a wall",
        [GROUND_LOW_COVER] = "on low cover",
        [GROUND_WATER] = "in water, and the other end is not",
    };
    return complain("the %s is %s", end, places[ground_at(grid, x, y)]);
}

static bool explain_no_path(const struct grid *grid, const struct path_query *query,
                            const struct route *route)
{
    if (cell_equal(route->start, NO_CELL))
        return explain_no_footing(grid, "start", query->from_x, query->from_y);
    if (cell_equal(route->goal, NO_CELL))
        return explain_no_footing(grid, "goal", query->to_x, query->to_y);
    return complain("the goal is sealed off from the start");
}

static bool answer_one(struct finder *finder, const struct path_query *query)
{
    struct route route;
    if (!find_route(finder, query, &route) ||
        (route.found && !finder->json && !draw_route(finder, &route)))
        return false;
    print_route(finder, &route);
    return route.found || explain_no_path(&finder->grid, query, &route);
}

/* A size of 0 says that the query has none of its own. */
static bool needs_scaling(const struct path_query *query, const struct grid *grid)
{
    return query->map_width > 0 && query->map_height > 0 &&
           (query->map_width != grid->width || query->map_height != grid->height);
}

/* Another size may also mean that the wrong map was given, so the first is pointed out. */
static bool check_sizes(const char *path, const struct query_list *list, const struct grid *map)
{
    const struct path_query *first = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const struct path_query *query = &list->queries[i];
        if (query->map_width > MAX_GRID_SIDE || query->map_height > MAX_GRID_SIDE) {
            fprintf(stderr, "%s:%zu: a map of %d x %d is too large; each side may be up to %d\n",
                    path, query->line, query->map_width, query->map_height, MAX_GRID_SIDE);
            return false;
        }
        if (!first && needs_scaling(query, map))
            first = query;
    }
    if (first)
        fprintf(
            stderr,
            "%s:%zu: warning: written for a map of %d x %d, not %d x %d, so the map is scaled\n",
            path, first->line, first->map_width, first->map_height, map->width, map->height);
    return true;
}

static void drop_scaled_grid(struct finder *finder)
{
    if (finder->grid.cells != finder->map.cells)
        free(finder->grid.cells);
    finder->grid = finder->map;
    search_free(&finder->search); /* it serves grids of one size */
}

/* The Moving AI format has the map scaled to the query's size. Each new cell takes the ground
 * under its low corner. False when out of memory. */
static bool scale_for(struct finder *finder, const struct path_query *query)
{
    const struct grid *map = &finder->map;
    bool scales = needs_scaling(query, map);
    int width = scales ? query->map_width : map->width;
    int height = scales ? query->map_height : map->height;
    if (width == finder->grid.width && height == finder->grid.height)
        return true;
    drop_scaled_grid(finder);
    if (!scales)
        return true;

    uint8_t *cells = malloc((size_t)width * (size_t)height);
    if (!cells)
        return complain("out of memory");
    finder->grid = (struct grid){width, height, map->cell_m, map->origin, cells};
    for (int y = 0; y < height; y++) {
        const uint8_t *row = &map->cells[(size_t)(y * map->height / height) * (size_t)map->width];
        for (int x = 0; x < width; x++)
            *cells++ = row[x * map->width / width];
    }
    return true;
}

static bool answer_file(struct finder *finder, const char *path)
{
    struct problem problem;
    struct query_list list;
    if (!queries_load(&list, path, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        return false;
    }
    bool answered = check_sizes(path, &list, &finder->map);
    for (size_t i = 0; answered && i < list.count; i++) {
        struct route route;
        answered =
            scale_for(finder, &list.queries[i]) && find_route(finder, &list.queries[i], &route);
        if (answered)
            print_route(finder, &route);
    }
    free(list.queries);
    return answered;
}

static bool read_coordinate(const char *start, size_t length, int *value)
{
    struct span rest = {start, length, TEXT_START};
    return span_to_int(span_take_word(&rest), INT_MIN, INT_MAX, value) &&
           span_take_word(&rest).length == 0;
}

static bool read_point(const char *flag, const char *text, int *x, int *y)
{
    const char *comma = strchr(text, ',');
    return (comma && read_coordinate(text, (size_t)(comma - text), x) &&
            read_coordinate(comma + 1, strlen(comma + 1), y)) ||
           complain("--%s takes a cell's column and row, such as 3,12, not \"%s\"", flag, text);
}

/* Cells are all that `path` counts in, so the copy drops the rulebook's cell size and origin. */
static bool copy_named_map(struct finder *finder, const struct rulebook *rules, const char *name)
{
    const struct named_map *named = rulebook_map_ever(rules, name);
    if (!named) {
        struct spelling spelling = {.typed = name};
        for (size_t i = 0; i < rules->map_count; i++)
            spelling_offer(&spelling, rules->maps[i].name);
        return complain("the rulebook has no map '%s'%s", name, spelling.hint);
    }
    const struct grid plain = {named->grid.width, named->grid.height, 1,
                               .cells = named->grid.cells};
    if (!grid_copy(&finder->map, &plain))
        return complain("out of memory");
    if (finder->only_draws)
        draw_landmarks(&finder->map, named->landmarks);
    return true;
}

static bool load_map(struct finder *finder, const char *path, const char *name)
{
    struct problem problem;
    struct rulebook *rules = name ? rulebook_load(path, &problem) : NULL;
    if (rules) {
        bool copied = copy_named_map(finder, rules, name);
        rulebook_release(rules);
        return copied;
    }
    if (!name && map_load(&finder->map, path, &problem))
        return true;
    fprintf(stderr, "%s\n", problem.text);
    const char *extension = strrchr(path, '.');
    if (!name && extension && name_compare(extension, ".map") != 0)
        complain("for a level from Tiled or LDtk, give a rulebook that names it, and --map NAME");
    return false;
}

static int run(const struct command *command, int argc, char **argv)
{
    struct finder finder = {0};
    const char *from = NULL;
    const char *to = NULL;
    const char *scen = NULL;
    const char *name = NULL;
    const struct flag flags[] = {
        {"map", "NAME", "take MAP to be a rulebook, and use this map of it; alone, draw the map",
         .text = &name},
        {"from", "X,Y", "the start's column and row, from 0,0 at the top left", .text = &from},
        {"to", "X,Y", "the goal's column and row", .text = &to},
        {"scen", "FILE", "answer each query in a Moving AI .scen file instead", .text = &scen},
        {"radius", "CELLS", "move a point that is not on floor to floor this near (default 0)",
         .real = &finder.radius, .most = MAX_FOOTING_CELLS},
        {"json", NULL, "print each path's length and cells as a line of JSON", .on = &finder.json},
        {0},
    };
    const char *path = command_parse(command, flags, argc, argv);
    finder.only_draws = name && !from && !to && !scen && !finder.json;
    if (!finder.only_draws && (scen ? from || to : !from || !to)) {
        complain("path takes either --from and --to, or --scen");
        return EXIT_USAGE;
    }
    struct path_query query = {0};
    if (from && (!read_point("from", from, &query.from_x, &query.from_y) ||
                 !read_point("to", to, &query.to_x, &query.to_y)))
        return EXIT_USAGE;

    if (!load_map(&finder, path, name))
        return EXIT_FAILURE;
    finder.grid = finder.map;
    if (finder.only_draws)
        print_picture(&finder.map);
    bool answered =
        finder.only_draws || (scen ? answer_file(&finder, scen) : answer_one(&finder, &query));
    drop_scaled_grid(&finder);
    free(finder.map.cells);
    return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command path_command = {"path", "MAP", "Finds shortest paths on a map", run};
