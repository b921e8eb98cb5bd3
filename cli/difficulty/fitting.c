#include "cli/difficulty/fitting.h"

#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "cli/difficulty/progress.h"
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
    if (log->count == 0)
        fprintf(stderr, "%s\n", problem.text);
    return log->count > 0;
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

bool sample_of_fight(struct sample *sample, const struct fight_row *fight)
{
    sample->party = fight->party;
    sample->difficulty = fight->difficulty;
    return fight_enemies(fight, &sample->enemies);
}

static bool read_logged(void *fights, size_t index, struct sample *sample)
{
    return sample_of_fight(sample, (const struct fight_row *)fights + index);
}

struct samples samples_in(const struct fight_log *log, const struct rulebook *rules)
{
    return (struct samples){log->count, read_logged, log->fights,
                            rules ? &rules->difficulty.baseline : NULL};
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

static bool measure_error(const struct baseline *baseline, const struct samples *samples,
                          double *error)
{
    struct sample sample = {0};
    double sum = 0;
    size_t done = 0;
    for (; done < samples->count && samples_read(samples, done, &sample); done++) {
        struct matchup matchup = baseline_matchup(baseline, &sample.enemies, sample.party);
        sum += pow(baseline_difficulty(baseline, matchup) - sample.difficulty, 2);
    }
    group_free(&sample.enemies);
    *error = sqrt(sum / (double)samples->count);
    return done == samples->count || complain("out of memory");
}

bool write_fitted_baseline(const struct samples *samples, FILE *to, const char *path)
{
    struct baseline baseline = {0};
    double error = 0;
    bool written = fit_to_samples(&baseline, samples) &&
                   measure_error(&baseline, samples, &error) &&
                   (baseline_write(&baseline, to) || complain("cannot write %s", path));
    if (written)
        fprintf(stderr, "%s: %zu enemy type%s from %zu fight%s, with an RMSE of %.3f on them\n",
                path, baseline.type_count, plural(baseline.type_count), samples->count,
                plural(samples->count), error);
    if (written && baseline.type_count > MAX_NAMES)
        fprintf(stderr, "%s: warning: a rulebook takes no baseline of more than %d enemy types\n",
                path, MAX_NAMES);
    baseline_free(&baseline);
    return written;
}
