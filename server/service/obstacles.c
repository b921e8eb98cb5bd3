/* Puts into words what kept a generated group from its target, or from its spawn points. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/numbers.h"
#include "service/wishes.h"

static const struct {
    enum wish_condition condition;
    const char *words;
} condition_words[] = {
    {CONDITION_REQUIRED, "the required enemies"},  {CONDITION_TEMPLATE, "the template"},
    {CONDITION_MAX_ENEMIES, "the cap on enemies"}, {CONDITION_MAX_KINDS, "the cap on kinds"},
    {CONDITION_LIMITS, "the limits on types"},     {CONDITION_ALLOWED, "the allowed types"},
    {CONDITION_EXCLUDED, "the excluded types"},    {CONDITION_LEVELS, "the window of levels"},
    {CONDITION_FAMILY, "keeping to one family"},   {CONDITION_STAGE, "who can attack on the stage"},
};

__attribute__((format(printf, 2, 3))) static void append(char text[OBSTACLE_SIZE],
                                                         const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, OBSTACLE_SIZE - used, format, arguments);
    va_end(arguments);
}

static void append_conditions(char text[OBSTACLE_SIZE], unsigned conditions)
{
    const char *joint = ", given ";
    for (size_t i = 0; i < COUNT_OF(condition_words); i++) {
        if (!(conditions & condition_words[i].condition))
            continue;
        append(text, "%s%s", joint, condition_words[i].words);
        conditions &= ~(unsigned)condition_words[i].condition;
        joint = conditions & (conditions - 1) ? ", " : " and ";
    }
}

static void append_shortfall(char text[OBSTACLE_SIZE], const struct job *job)
{
    switch (job->shortfall.kind) {
    case SHORTFALL_NO_GROUP:
        append(text, "nothing can fill the template \"%s\"", job->request.shape->name);
        break;
    case SHORTFALL_TOO_EASY:
        append(text, "even the hardest group is too easy");
        break;
    case SHORTFALL_TOO_HARD:
        append(text, "even the easiest group is too hard");
        break;
    case SHORTFALL_REPEAT:
        append(text, "the groups that are on target were fought too lately to repeat");
        break;
    case SHORTFALL_UNDER_CAP:
        append(text, "nearer groups are over the cap on a wipe");
        break;
    case SHORTFALL_OVER_CAP:
        append(text, "even the safest group is over the cap on a wipe");
        break;
    case SHORTFALL_NONE: /* the search's estimate may differ from the reply's in its last bit */
    case SHORTFALL_BETWEEN:
        append(text, "no group was found within the tolerance of %g",
               job->rules->difficulty.tolerance);
        break;
    }
    append_conditions(text, job->shortfall.conditions);
}

void describe_obstacle(char text[OBSTACLE_SIZE], const struct job *job, bool is_on_target)
{
    static const char *const places[] = {
        [SPAWN_BAND_FULL] = "in the band, with a way to the party",
        [SPAWN_MARKED_FULL] = "at the map's spawn points in the band, with a way to the party",
        [SPAWN_IN_SIGHT] = "out of sight",
        [SPAWN_PACK_FULL] = "within the pack's radius",
    };
    *text = '\0';
    if (!is_on_target)
        append_shortfall(text, job);
    if (job->placement.obstacle != SPAWN_UNHINDERED)
        append(text, "%s%zu of its %u enemies found room %s", *text ? "; " : "",
               job->placement.point_count, group_size(&job->fight.enemies),
               places[job->placement.obstacle]);
}
