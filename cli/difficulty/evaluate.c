/* Replays a log through each learner, predicting every fight before learning from it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/difficulty/fitting.h"
#include "cli/difficulty/progress.h"
#include "cli/output_file.h"
#include "engine/difficulty/knowledge.h"
#include "engine/orders.h"

struct trial {
    const struct fight_row *fight;
    double predicted[LEARNER_COUNT];
};

static int by_place_in_log(const void *a, const void *b)
{
    const struct fight_row *first = ((const struct trial *)a)->fight;
    const struct fight_row *second = ((const struct trial *)b)->fight;
    return (first > second) - (first < second);
}

static int by_player(const void *a, const void *b)
{
    int order =
        strcmp(((const struct trial *)a)->fight->player, ((const struct trial *)b)->fight->player);
    return order ? order : by_place_in_log(a, b);
}

/* One player's trials, as samples. */
struct career {
    struct trial *trials;
    struct logged_samples from;
};

static bool read_trial(void *context, size_t index, struct sample *sample)
{
    struct career *career = context;
    return sample_of_fight(sample, &career->from, career->trials[index].fight);
}

/* Edges are kept sorted, so adding them as they are met would grow as the square of the types. A
 * stranger's edge changes no estimate. */
static bool make_room_for_edges(struct knowledge *knowledge, const struct samples *samples)
{
    struct baseline met;
    const char *fault = baseline_list_types(&met, samples);
    if (fault)
        return complain("%s", fault);
    bool fine = true;
    for (size_t i = 0; fine && i < met.type_count; i++) {
        struct edge edge = edge_of_stranger(met.types[i].name);
        fine = knowledge_put_edge(knowledge, &edge);
    }
    baseline_free(&met);
    return fine || complain("out of memory");
}

static bool predict_and_learn(struct trial *trial, const struct fight_result *fight,
                              struct knowledge *knowledge, struct difficulty_model model)
{
    for (model.learner = 0; model.learner < LEARNER_COUNT; model.learner++)
        trial->predicted[model.learner] =
            knowledge_estimate(knowledge, &model, fight, 0).difficulty;
    return knowledge_learn(knowledge, &model.baseline, fight, 0);
}

/* Replays the trials from `first` up to `end`, of one for each of the log's fights. */
static bool replay_player(struct trial *trials, size_t first, size_t end,
                          const struct fight_log *log, const struct difficulty_model *model)
{
    struct career career = {trials + first, {.log = log}};
    const struct samples samples = {.count = end - first, .read = read_trial, .context = &career};
    struct knowledge knowledge = knowledge_of_stranger();
    struct player_result players[MAX_PLAYERS] = {0};
    struct fight_result fight = {.players = players};
    struct sample sample = {0};
    bool fine = make_room_for_edges(&knowledge, &samples);
    for (size_t i = first; fine && i < end; i++) {
        fine = samples_read(&samples, i - first, &sample);
        if (fine)
            fight_of_sample(&fight, &sample, &model->baseline);
        fine = (fine && predict_and_learn(&trials[i], &fight, &knowledge, *model)) ||
               complain("out of memory");
        progress_of_fights(i + 1, log->count, false);
    }
    group_free(&sample.enemies);
    knowledge_free(&knowledge);
    return fine;
}

/* Players teach each other nothing, so they can be replayed one at a time. */
static bool replay(struct trial *trials, const struct fight_log *log,
                   const struct difficulty_model *model)
{
    size_t count = log->count;
    qsort(trials, count, sizeof *trials, by_player);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(trials[end].fight->player, trials[first].fight->player) == 0)
            end++;
        if (!replay_player(trials, first, end, log, model))
            return false;
    }
    qsort(trials, count, sizeof *trials, by_place_in_log);
    return true;
}

static double error_of(const struct trial *trials, size_t count, enum learner learner)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(trials[i].predicted[learner] - trials[i].fight->difficulty, 2);
    return sqrt(sum / (double)count);
}

static void print_errors(const struct trial *trials, size_t count)
{
    double unadapted = error_of(trials, count, LEARNER_STATIC);
    printf("%-9s %-7s %s\n", "learner", "RMSE", "against static");
    for (enum learner learner = 0; learner < LEARNER_COUNT; learner++) {
        double error = error_of(trials, count, learner);
        printf("%-9s %.4f  %.3f\n", learner_names[learner], error,
               unadapted > 0 ? error / unadapted : 1);
    }
}

/* A spreadsheet would run a cell that starts like a formula. */
static void write_text(FILE *to, const char *text)
{
    fputs(strchr("=+-@", *text) ? "\"'" : "\"", to);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', to);
        fputc(*text, to);
    }
    fputs("\",", to);
}

static void write_rows(FILE *to, const struct trial *trials, size_t count, enum learner learner)
{
    fputs("player,enemies,party,difficulty,predicted\n", to);
    for (const struct trial *trial = trials; trial < trials + count; trial++) {
        write_text(to, trial->fight->player);
        write_text(to, trial->fight->enemies);
        fprintf(to, "%.10g,%.10g,%.10g\n", trial->fight->party, trial->fight->difficulty,
                trial->predicted[learner]);
    }
}

/* The log is let go before the next is read, so only one is ever in memory. */
static bool train(struct baseline *baseline, const char *path, const struct rulebook *rules)
{
    struct fight_log log;
    if (!load_fights(&log, path))
        return false;
    struct logged_samples from = {.log = &log};
    const struct samples samples = samples_in(&from, rules);
    bool fitted = check_levels(&log, path, rules) && fit_to_samples(baseline, &samples);
    fight_log_free(&log);
    return fitted;
}

static bool evaluate(const struct difficulty_model *model, const struct fight_log *test,
                     enum learner learner, const char *out)
{
    struct output_file file;
    struct trial *trials = calloc(test->count, sizeof *trials);
    if (!trials)
        return complain("out of memory");
    for (size_t i = 0; i < test->count; i++)
        trials[i].fight = &test->fights[i];

    bool fine = replay(trials, test, model);
    if (fine)
        print_errors(trials, test->count);
    if (fine && out)
        fine = output_file_open(&file, out);
    if (fine && out) {
        write_rows(file.stream, trials, test->count, learner);
        fine = output_file_close(&file, true);
    }
    free(trials);
    return fine;
}

static int run(const struct command *command, int argc, char **argv)
{
    const char *train_path = NULL;
    const char *test_path = NULL;
    const char *out = NULL;
    const char *rules_path = NULL;
    const char *name = learner_names[difficulty_model_defaults().learner];
    const struct flag flags[] = {
        {"train", "A.csv", "the fights to fit the baseline on", .text = &train_path},
        {"test", "B.csv", "the fights to predict, in order", .text = &test_path},
        {"predictions", "OUT.csv", "where to write one learner's predictions", .text = &out},
        {"learner", "NAME", "which: static, paper or adaptive (default: adaptive)", .text = &name},
        RULES_FLAG(rules_path),
        {0},
    };
    command_parse(command, flags, argc, argv);
    enum learner learner = 0;
    while (learner < LEARNER_COUNT && name_compare(name, learner_names[learner]) != 0)
        learner++;
    if (!train_path || !test_path || learner == LEARNER_COUNT) {
        complain("%s", learner == LEARNER_COUNT ? "--learner takes static, paper or adaptive"
                                                : "evaluate needs --train and --test");
        return EXIT_USAGE;
    }

    if (out && !(output_spares(out, train_path) && output_spares(out, test_path) &&
                 (!rules_path || output_spares(out, rules_path))))
        return EXIT_FAILURE;

    struct difficulty_model model = difficulty_model_defaults();
    struct fight_log test = {0};
    struct rulebook *rules = NULL;
    bool evaluated = load_rules_if_named(&rules, rules_path) &&
                     train(&model.baseline, train_path, rules) && load_fights(&test, test_path) &&
                     check_levels(&test, test_path, rules) && evaluate(&model, &test, learner, out);
    baseline_free(&model.baseline);
    fight_log_free(&test);
    rulebook_release(rules);
    return evaluated ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command evaluate_command = {
    "evaluate", NULL, "Shows on a studio's own logs whether adapting helps", run};
