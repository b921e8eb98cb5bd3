/* A scenario's `map`, and the defaults that follow from what its designer placed on it. */
#include "cli/arena/scenario_section.h"
#include "engine/nav/search.h"
#include "engine/nav/spawns.h"
#include "engine/numbers.h"

bool scenario_read_map(struct yaml_file *file, struct scenario *scenario)
{
    if (!*scenario->map)
        return !scenario->turn_based ||
               yaml_refuse(file, yaml_find(file, file->root, "turn_based"), "turns need a 'map'");
    const struct named_map *map = rulebook_map_ever(scenario->rules, scenario->map);
    if (!map)
        return yaml_refuse(file, yaml_find(file, file->root, "map"), "the rulebook has no map '%s'",
                           scenario->map);
    scenario->open_grid = with_doors_open(&map->grid, map->landmarks);
    scenario->grid = &scenario->open_grid;
    scenario->landmarks = map->landmarks;
    return true;
}

/* An enemy beyond its leash would stay at home, unless a player came for it. */
static float furthest_useful_m(const struct scenario *scenario)
{
    const struct policy_settings *settings =
        &rulebook_stage(scenario->rules, scenario->stage)->settings;
    for (size_t i = 0; i < scenario->player_count; i++)
        if (scenario->players[i].moves == MOVES_HUNT)
            return MAX_BAND_M;
    bool is_leashed = settings->give_up == GIVE_UP_AT_LEASH && settings->leash_m > 0;
    return is_leashed ? min_float(settings->leash_m, MAX_BAND_M) : MAX_BAND_M;
}

void scenario_fit_band_to_spawn_points(struct yaml_file *file, struct scenario *scenario)
{
    if (!landmark_find(scenario->landmarks, LANDMARK_SPAWN))
        return;
    if (!yaml_find(file, file->root, "spawn_distance_m"))
        scenario->spawn_distance_m = 0;
    float furthest_m = furthest_useful_m(scenario);
    if (furthest_m <= scenario->spawn_distance_m)
        furthest_m = MAX_BAND_M;
    if (!yaml_find(file, file->root, "spawn_band_m"))
        scenario->spawn_band_m = furthest_m - scenario->spawn_distance_m;
}

bool scenario_put_players_at_start(struct yaml_file *file, struct scenario *scenario)
{
    const struct landmark *start = landmark_find(scenario->landmarks, LANDMARK_START);
    if (!start)
        return true;
    struct search nearest = {0};
    struct cell cell = start->first;
    search_start(&nearest, scenario->grid, cell);
    for (size_t i = 0; i < scenario->player_count; i++) {
        struct cell next;
        if (search_next(&nearest, &next))
            cell = next;
        scenario->players[i].start = grid_centre(scenario->grid, cell);
    }
    bool out_of_memory = nearest.out_of_memory;
    search_free(&nearest);
    return !out_of_memory || problem_out_of_memory(file->problem, file->path);
}
