#include "cli/difficulty/log_stages.h"

#include "cli/command.h"
#include "engine/array.h"

enum {
    MAX_STAGES_SHOWN = 10
};

/* Where the name is among the sorted stages, or would go. */
static size_t place_of(struct log_stage *const *sorted, size_t count, const char *name)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (name_compare(sorted[middle]->first->stage, name) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void log_stages_list(struct log_stages *stages, const struct fight_log *log)
{
    struct log_stage *sorted[MAX_LOG_STAGES] = {0};
    *stages = (struct log_stages){0};
    for (size_t i = 0; i < log->count; i++) {
        const struct fight_row *row = &log->fights[i];
        if (!*row->stage)
            continue;
        size_t at = place_of(sorted, stages->count, row->stage);
        if (at < MAX_LOG_STAGES && sorted[at] &&
            name_compare(sorted[at]->first->stage, row->stage) == 0) {
            sorted[at]->fights++;
        } else if (stages->count == MAX_LOG_STAGES) {
            stages->unlisted_fights++;
        } else {
            array_open_gap((void *)sorted, stages->count, at, sizeof(struct log_stage *));
            sorted[at] = &stages->list[stages->count++];
            *sorted[at] = (struct log_stage){.first = row, .fights = 1};
        }
    }
}

void log_stages_warn(const struct log_stages *stages, const char *path)
{
    size_t unknown = 0;
    for (size_t i = 0; i < stages->count; i++) {
        const struct log_stage *stage = &stages->list[i];
        if (stage->is_unknown && ++unknown <= MAX_STAGES_SHOWN)
            fprintf(stderr,
                    "%s: warning: the rulebook has no stage '%s' (%zu fight%s, from line %zu); it "
                    "is logged as given, and estimated as the default stage\n",
                    path, stage->first->stage, stage->fights, plural(stage->fights),
                    (size_t)stage->first->line);
    }
    if (unknown > MAX_STAGES_SHOWN)
        fprintf(stderr, "%s: warning: and %zu more such stage%s\n", path,
                unknown - MAX_STAGES_SHOWN, plural(unknown - MAX_STAGES_SHOWN));
    if (stages->unlisted_fights > 0)
        fprintf(stderr,
                "%s: warning: only the first %d stages were checked, which leaves %zu fight%s; a "
                "room's name belongs in the column 'label'\n",
                path, MAX_LOG_STAGES, stages->unlisted_fights, plural(stages->unlisted_fights));
}
