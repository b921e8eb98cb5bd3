#include "chase.h"

#include <limits.h>
#include <stdlib.h>

#include "boards.h"
#include "engine/nav/hunter.h"
#include "engine/nav/search.h"

enum {
    WALL_PERCENT = 20,
    HEAD_START_CELLS = 10,
    REST_EVERY = 4,
};

struct game {
    struct grid grid;
    struct search search;
    struct hunter hunter;
    struct hunting_style style;
    struct cell player;
};

static bool reach(struct search *search, struct cell aim)
{
    int budget = INT_MAX;
    return search_reach(search, aim, &budget) == SEARCH_FOUND;
}

static void take_places(struct game *game, struct random *random)
{
    do {
        hunter_start(&game->hunter, random_floor(random, &game->grid));
        game->player = random_floor(random, &game->grid);
        search_start(&game->search, &game->grid, game->hunter.at);
    } while (hypot(game->player.x - game->hunter.at.x, game->player.y - game->hunter.at.y) <
                 HEAD_START_CELLS ||
             !reach(&game->search, game->player));
}

static void pursue(struct game *game)
{
    if (game->style.metric != PURSUIT_ASTAR) {
        hunter_step(&game->hunter, &game->grid, &game->style, game->player);
        return;
    }
    search_start(&game->search, &game->grid, game->player);
    if (reach(&game->search, game->hunter.at))
        game->hunter.at = search_step_back(&game->search, game->hunter.at);
}

static void flee(struct game *game)
{
    struct search *search = &game->search;
    struct cell from = game->player;
    search_start(search, &game->grid, game->hunter.at);
    reach(search, from);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct cell next = cell_step(from, direction);
        if (grid_open_directions(&game->grid, from, TRAVEL_ON_FOOT) >> direction & 1 &&
            reach(search, next) && search_cost(search, next) > search_cost(search, game->player))
            game->player = next;
    }
}

/* The moves that the catch took, or 0 if there was none. */
static int play(struct game *game, int most_moves)
{
    for (int move = 1; move <= most_moves; move++) {
        pursue(game);
        if (cell_equal(game->hunter.at, game->player))
            return move;
        if (move % REST_EVERY != 0)
            flee(game);
    }
    return 0;
}

struct score chase(enum pursuit pursuit, int columns, int most_moves)
{
    struct score score = {0};
    struct game game = {.style = {.metric = pursuit, .river.through.y = ROWS / 2.0F + 0.5F}};
    for (int i = 0; i < GAMES; i++) {
        struct random random = {(uint64_t)columns * GAMES + (uint64_t)i};
        game.grid = random_board(&random, columns, ROWS, WALL_PERCENT);
        game.style.seed = random_bits(&random);
        take_places(&game, &random);
        int moves = play(&game, most_moves);
        score.caught += moves > 0;
        score.in_time += moves > 0 && moves <= ESCAPE_MOVES;
        score.moves += moves;
        free(game.grid.cells);
    }
    search_free(&game.search);
    hunter_free(&game.hunter);
    return score;
}
