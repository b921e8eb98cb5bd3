#include "cli/difficulty/fitting.h"

#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "cli/difficulty/progress.h"
#include "cli/difficulty/similar_players.h"
#include "engine/difficulty/knowledge.h"
#include "engine/difficulty/setting.h"
#include "engine/orders.h"
#include "formats/baseline_file.h"
#include "formats/rulebook_file.h"
#include "formats/rulebook_section.h"

bool load_rules_if_named(struct rulebook **rules, const char *path)
{
    struct problem problem;
    *rules = path ? rulebook_load(path, &problem) : NULL;
    if (path && !*rules)
        fprintf(stderr, "%s\n", problem.text);
    return !path || *rules;
}

bool load_fights(struct fight_log *log, const char *path)
{
    struct problem problem;
    if (fight_log_load(log, path, &problem) && log->count == 0) {
        fight_log_free(log);
        problem_at(&problem, path, WHOLE_FILE, "the log has no fights");
    }
    if (log->count == 0) {
        fprintf(stderr, "%s\n", problem.text);
        return false;
    }
    fight_log_warn(log, stderr);
    if (warn_of_similar_players(log, path))
        return true;
    fight_log_free(log);
    return false;
}

static const char *type_with_unknown_levels(const struct group *group, const struct rulebook *rules)
{
    for (size_t i = 0; i < group->kinds; i++)
        if (group->members[i].level > 0 && !(rules && rulebook_type(rules, group->members[i].name)))
            return group->members[i].name;
    return NULL;
}

bool check_levels(const struct fight_log *log, const char *path, const struct rulebook *rules)
{
    struct group group = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < log->count; i++) {
        const struct fight_row *fight = &log->fights[i];
        if (!strchr(fight->enemies, '@'))
            continue;
        fine = fight_enemies(fight, &group) || complain("out of memory");
        const char *type = fine ? type_with_unknown_levels(&group, rules) : NULL;
        if (!type)
            continue;
        struct problem problem;
        problem_at(&problem, path, (struct text_position){fight->line, fight->enemies_column},
                   "'%s' has a level, %s", type,
                   rules ? "but the rulebook has no such enemy"
                         : "so give --rules the rulebook that has its per_level");
        fprintf(stderr, "%s\n", problem.text);
        fine = false;
    }
    group_free(&group);
    return fine;
}

/* With no outcome stated, whoever lost all the health that they had counts as wiped. */
static bool was_wiped(const struct fight_row *fight, const struct context *context)
{
    if (fight->outcome != OUTCOME_UNSTATED)
        return fight->outcome == OUTCOME_DEFEAT;
    return fight->difficulty >= (context->start_health > 0 ? context->start_health : 1);
}

bool sample_of_fight(struct sample *sample, struct logged_samples *from,
                     const struct fight_row *fight)
{
    sample->party = fight->party;
    sample->difficulty = fight->difficulty;
    sample->player = fight->player;
    sample->stage = fight->stage;
    sample->party_size = fight->party_size;
    sample->context = fight_context(from->log, fight, from->facts);
    sample->wiped = was_wiped(fight, &sample->context);
    return fight_enemies(fight, &sample->enemies);
}

static bool read_logged(void *context, size_t index, struct sample *sample)
{
    struct logged_samples *from = context;
    return sample_of_fight(sample, from, &from->log->fights[index]);
}

struct samples samples_in(struct logged_samples *from, const struct rulebook *rules)
{
    return (struct samples){from->log->count, read_logged, from,
                            .rules = rules ? &rules->difficulty.baseline : NULL};
}

void fight_of_sample(struct fight_result *fight, const struct sample *sample,
                     const struct baseline *baseline)
{
    fight->enemies = sample->enemies;
    fight->party = sample->party;
    fight->party_size = sample->party_size;
    name_copy(fight->stage, sizeof fight->stage, sample->stage ? sample->stage : "");
    fight->players[0].difficulty = sample->difficulty;
    fight->players[0].context = sample->context;
    allow_for_setting(baseline, fight);
}

static void show_progress(void *percent_shown, double share)
{
    progress_of_fit(percent_shown, share);
}

bool fit_to_samples(struct baseline *baseline, const struct samples *samples)
{
    int percent_shown = 0;
    const struct fit_progress progress = {show_progress, &percent_shown};
    const char *fault = baseline_fit(baseline, samples, &progress);
    return !fault || complain("%s", fault);
}

static bool measure_error(struct fitted *fitted, const struct samples *samples)
{
    const struct baseline *baseline = &fitted->baseline;
    struct sample sample = {0};
    struct player_result players[MAX_PLAYERS] = {0};
    struct fight_result fight = {.players = players};
    const struct knowledge stranger = knowledge_of_stranger();
    const struct difficulty_model model = {.learner = LEARNER_STATIC, .baseline = *baseline};
    double sum = 0;
    size_t done = 0;
    for (; done < samples->count && samples_read(samples, done, &sample); done++) {
        fight_of_sample(&fight, &sample, baseline);
        fitted->unexplained += players->allowance.is_harmless && sample.difficulty > 0;
        sum +=
            pow(knowledge_estimate(&stranger, &model, &fight, 0).baseline - sample.difficulty, 2);
    }
    group_free(&sample.enemies);
    fitted->error = sqrt(sum / (double)samples->count);
    return done == samples->count || complain("out of memory");
}

bool fit_and_measure(struct fitted *fitted, const struct samples *samples)
{
    *fitted = (struct fitted){.fights = samples->count};
    return fit_to_samples(&fitted->baseline, samples) && measure_error(fitted, samples);
}

bool write_fitted(const struct fitted *fitted, FILE *to, const char *path)
{
    size_t types = fitted->baseline.type_count;
    if (!baseline_write(&fitted->baseline, to))
        return complain("cannot write %s", path);
    fprintf(stderr, "%s: %zu enemy type%s from %zu fight%s, with an RMSE of %.3f on them\n", path,
            types, plural(types), fitted->fights, plural(fitted->fights), fitted->error);
    if (fitted->unexplained > 0)
        fprintf(stderr,
                "%s: warning: left out %zu fight%s that cost health, though by the rulebook no "
                "enemy there can deal damage\n",
                path, fitted->unexplained, plural(fitted->unexplained));
    if (types > MAX_NAMES)
        fprintf(stderr, "%s: warning: a rulebook takes no baseline of more than %d enemy types\n",
                path, MAX_NAMES);
    return true;
}
