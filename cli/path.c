/* Shortest paths on a map, for a designer to look at or for a script to check. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "engine/nav/search.h"
#include "formats/map_file.h"
#include "formats/query_file.h"
#include "formats/words.h"

struct finder {
    struct grid grid;
    struct search search;
    double radius;
    bool json;
};

/* A route's cells are not stored: they are read by following the search back from `start`. */
struct route {
    bool found;
    struct cell start, goal;
    int steps;
    double length;
};

static struct cell footing(const struct finder *finder, int x, int y)
{
    struct vec2 centre = {(float)x + 0.5F, (float)y + 0.5F};
    return grid_footing(&finder->grid, centre, (float)finder->radius);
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
    *route = (struct route){.start = footing(finder, query->from_x, query->from_y),
                            .goal = footing(finder, query->to_x, query->to_y)};
    if (cell_equal(route->start, NO_CELL) || cell_equal(route->goal, NO_CELL))
        return true;
    int budget = INT_MAX;
    search_start(&finder->search, &finder->grid, route->goal);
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

static bool draw_route(const struct finder *finder, const struct route *route)
{
    enum {
        STEP = GROUND_LOW_COVER + 1,
        START,
        GOAL
    };
    static const char letters[] = {
        [GROUND_FLOOR] = '.', [GROUND_WALL] = '@', [GROUND_LOW_COVER] = 'L',
        [STEP] = '*',         [START] = 'A',       [GOAL] = 'B',
    };
    struct grid picture;
    if (!grid_copy(&picture, &finder->grid))
        return complain("out of memory");
    struct cell at = route->start;
    for (int i = 0; i < route->steps; i++, at = search_step_back(&finder->search, at))
        picture.cells[grid_index(&picture, at)] = i == 0 ? START : STEP;
    picture.cells[grid_index(&picture, route->goal)] = GOAL;

    const uint8_t *next = picture.cells;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++)
            putchar(letters[*next++]);
        putchar('\n');
    }
    free(picture.cells);
    return true;
}

static bool explain_no_footing(const struct grid *grid, const char *end, int x, int y)
{
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height)
        return complain("the %s is off the map, which runs from 0,0 to %d,%d", end, grid->width - 1,
                        grid->height - 1);
    bool wall = grid_ground(grid, (struct cell){(int16_t)x, (int16_t)y}) == GROUND_WALL;
    return complain("the %s is %s", end, wall ? "in a wall" : "on low cover");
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

static void warn_of_other_map(const char *path, const struct query_list *list,
                              const struct grid *grid)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct path_query *query = &list->queries[i];
        if (query->map_width != grid->width || query->map_height != grid->height) {
            fprintf(stderr, "%s:%zu: warning: written for a map of %d x %d, not %d x %d\n", path,
                    query->line, query->map_width, query->map_height, grid->width, grid->height);
            return;
        }
    }
}

static bool answer_file(struct finder *finder, const char *path)
{
    struct problem problem;
    struct query_list list;
    if (!queries_load(&list, path, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        return false;
    }
    warn_of_other_map(path, &list, &finder->grid);
    size_t answered = 0;
    for (struct route route;
         answered < list.count && find_route(finder, &list.queries[answered], &route); answered++)
        print_route(finder, &route);
    free(list.queries);
    return answered == list.count;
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

static int run(const struct command *command, int argc, char **argv)
{
    struct finder finder = {0};
    const char *from = NULL;
    const char *to = NULL;
    const char *scen = NULL;
    const struct flag flags[] = {
        {"from", "X,Y", "the start's column and row, from 0,0 at the top left", .text = &from},
        {"to", "X,Y", "the goal's column and row", .text = &to},
        {"scen", "FILE", "answer each query in a Moving AI .scen file instead", .text = &scen},
        {"radius", "CELLS", "move a point that is not on floor to floor this near (default 0)",
         .real = &finder.radius, .most = MAX_FOOTING_CELLS},
        {"json", NULL, "print each path's length and cells as a line of JSON", .on = &finder.json},
        {0},
    };
    const char *path = command_parse(command, flags, argc, argv);
    if (scen ? from || to : !from || !to) {
        complain("path takes either --from and --to, or --scen");
        return EXIT_USAGE;
    }
    struct path_query query = {0};
    if (!scen && (!read_point("from", from, &query.from_x, &query.from_y) ||
                  !read_point("to", to, &query.to_x, &query.to_y)))
        return EXIT_USAGE;

    struct problem problem;
    if (!map_load(&finder.grid, path, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        return EXIT_FAILURE;
    }
    bool answered = scen ? answer_file(&finder, scen) : answer_one(&finder, &query);
    search_free(&finder.search);
    free(finder.grid.cells);
    return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command path_command = {"path", "MAP", "Finds shortest paths on a map", run};
