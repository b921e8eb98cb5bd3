#include "cli/arena/pacing_output.h"

#include "cli/arena/json_output.h"
#include "cli/command.h"

/* NAN stands for a figure that has nothing to go by. */
struct figure {
    const char *name;
    double value;
    int decimals;
};

enum {
    MAX_FIGURES = 24
};

/* Ended by one with no name. */
struct figures {
    struct figure list[MAX_FIGURES];
};

static double shortest_s(struct spells spells)
{
    return spells.count > 0 ? (double)spells.shortest_ms / 1000 : NAN;
}

static double longest_s(struct spells spells)
{
    return spells.count > 0 ? (double)spells.longest_ms / 1000 : NAN;
}

/* The means over `count` players from `first`, and their falls in all. */
static struct figures figures_of_players(const struct scenario *scenario,
                                         const struct level_result *result, size_t first,
                                         size_t count)
{
    const struct pacing *pacing = &result->pacing;
    int cycles = pacing->ended_peaks.count;
    double falls = 0;
    double in_cycles = 0;
    double in_all = 0;
    for (size_t i = first; i < first + count; i++) {
        falls += result->falls[i];
        in_cycles += pacing->losses_in_cycles[i] / (double)count;
        in_all += pacing->last.losses[i] / (double)count;
    }
    return (struct figures){{
        {"falls", falls, 0},
        {"loss_per_peak", cycles > 0 ? in_cycles / cycles : NAN, 3},
        {"loss_per_minute", in_all * 60000 / scenario->duration_ms, 3},
    }};
}

static struct figures figures_of_level(const struct scenario *scenario,
                                       const struct level_result *result)
{
    const struct pacing *pacing = &result->pacing;
    return (struct figures){{
        {"peaks", pacing->peaks, 0},
        {"rests", pacing->rests, 0},
        {"out_of_turn", pacing->out_of_turn, 0},
        {"shortest_rest_s", shortest_s(pacing->ended_rests), 1},
        {"shortest_calm_after_peak_s", shortest_s(pacing->calms_after_peaks), 1},
        {"longest_peak_s", longest_s(pacing->ended_peaks), 1},
        {"calm_percent", 100 * (double)pacing->calm_ms / scenario->duration_ms, 0},
        {"peak_phases", pacing->peak_phases, 0},
        {"shortest_rest_phase_s", shortest_s(pacing->rest_phases), 1},
        {"waves", result->spawns.waves, 0},
        {"spawned", result->spawns.enemies, 0},
        {"spawned_in_sight", result->spawns.in_sight, 0},
        {"left_out", result->spawns.left_out, 0},
        {"most_alive", result->most_alive, 0},
        {"skirmishes", result->skirmishes, 0},
        {"resumes", result->resumes, 0},
    }};
}

static const char *verdict_on(const struct pacing *pacing)
{
    if (pacing->peaks == 0)
        return "it never came to a peak";
    return pacing->out_of_turn == 0 ? "peaks and rests alternate"
                                    : "peaks and rests do not alternate";
}

static void print_figures(struct figures figures, int indent)
{
    for (const struct figure *figure = figures.list; figure->name; figure++) {
        printf("%*s%-*s", indent, "", 30 - indent, figure->name);
        if (isnan(figure->value))
            puts("-");
        else
            printf("%.*f\n", figure->decimals, figure->value);
    }
}

void pacing_print(const struct scenario *scenario, int seed, const struct level_result *result)
{
    printf("level %d: over %g s %s, %s\n", seed, scenario->duration_ms / 1000.0,
           scenario->level.timer_ms > 0 ? "on a timer" : "under the director",
           verdict_on(&result->pacing));
    print_figures(figures_of_level(scenario, result), 2);
    print_figures(figures_of_players(scenario, result, 0, scenario->player_count), 2);
    for (size_t i = 0; scenario->player_count > 1 && i < scenario->player_count; i++) {
        const char *name = scenario->players[i].name;
        printf("  player %zu, %s\n", i + 1, *name ? name : "a guest");
        print_figures(figures_of_players(scenario, result, i, 1), 4);
    }
}

static json_t *figure_as_json(const struct figure *figure)
{
    if (isnan(figure->value))
        return json_null();
    return figure->decimals == 0 ? json_integer(llround(figure->value))
                                 : json_real(rounded(figure->value));
}

/* It takes the object. */
static json_t *with_figures(json_t *object, struct figures figures)
{
    for (const struct figure *figure = figures.list; figure->name; figure++)
        object = merged(object, json_pack("{s:o}", figure->name, figure_as_json(figure)));
    return object;
}

static json_t *players_as_json(const struct scenario *scenario, const struct level_result *result)
{
    json_t *players = json_array();
    for (size_t i = 0; i < scenario->player_count; i++) {
        const char *name = scenario->players[i].name;
        json_t *player = with_figures(json_pack("{s:s?}", "name", *name ? name : NULL),
                                      figures_of_players(scenario, result, i, 1));
        if (json_array_append_new(players, player) != 0) {
            json_decref(players);
            return NULL;
        }
    }
    return players;
}

json_t *pacing_as_json(const struct scenario *scenario, const struct level_result *result)
{
    const struct pacing *pacing = &result->pacing;
    json_t *level = json_pack("{s:b}", "alternate", pacing->peaks > 0 && pacing->out_of_turn == 0);
    level = with_figures(level, figures_of_level(scenario, result));
    level = with_figures(level, figures_of_players(scenario, result, 0, scenario->player_count));
    return merged(level, json_pack("{s:o}", "players", players_as_json(scenario, result)));
}
