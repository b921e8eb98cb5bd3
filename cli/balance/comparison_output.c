/* A comparison of two rulebooks, as a table or as JSON. */

#include "cli/balance/comparison.h"
#include "cli/balance/output.h"
#include "cli/command.h"
#include "engine/numbers.h"

#define INDENT "  "
#define ALL_FIGHTS "All fights"

static const struct {
    const char *heading, *list_key, *name_key;
} section_names[SECTION_COUNT] = {
    [SECTION_ALONE] = {"Groups of one type: its own change", "enemies_alone", "enemy"},
    [SECTION_IN_GROUP] = {"Every group with the type: its companions' changes too",
                          "enemies_in_any_group", "enemy"},
    [SECTION_STAGE] = {"Stage", "stages", "stage"},
    [SECTION_PARTY_SIZE] = {"Players", "party_sizes", "party_size"},
};

/* Play is deterministic, so a change that touches none of these fights leaves each as it was. */
static bool is_untouched(const struct slice *slice)
{
    return slice->difficulty.differing == 0 && slice->wipes.differing == 0;
}

static struct interval wipe_interval(const struct slice *slice)
{
    return is_untouched(slice) ? interval_of_mean(&slice->wipes) : interval_of_rate(&slice->wipes);
}

static void print_change(const struct change *change, struct interval interval, bool is_last)
{
    char range[32] = "(too few)";
    if (interval.is_known)
        snprintf(range, sizeof range, "(%+.1f to %+.1f)%s", 100 * interval.low, 100 * interval.high,
                 interval.low > 0 || interval.high < 0 ? "*" : "");
    printf("  %5.1f %+6.1f %-*s", 100 * change->before / (double)change->pairs,
           100 * change_mean(change), is_last ? 0 : 17, range);
}

static void print_slice(const struct slice *slice, const char *name, int width)
{
    double fights = (double)slice->difficulty.pairs;
    print_padded(name, width);
    printf(" %7zu", slice->difficulty.pairs);
    if (is_untouched(slice)) {
        printf("  %5.1f %6s %17s  %5.1f %6s", 100 * slice->difficulty.before / fights, "none", "",
               100 * slice->wipes.before / fights, "none");
    } else {
        print_change(&slice->difficulty, interval_of_mean(&slice->difficulty), false);
        print_change(&slice->wipes, wipe_interval(slice), true);
    }
    putchar('\n');
}

static void print_table(const struct comparison *comparison)
{
    const struct slices *sections = comparison->sections;
    int width = text_width(ALL_FIGHTS);
    for (enum section section = 0; section < SECTION_COUNT; section++)
        for (size_t i = 0; i < sections[section].count; i++)
            width = max_int(width, text_width(INDENT) + text_width(sections[section].list[i].name));

    printf("From %s to %s, with 95%% intervals; * marks one that excludes 0.\n\n",
           comparison->old_path, comparison->new_path);
    printf("%*s  %-30s  %s\n", width + 8, "", "difficulty, % of health", "wipes, % of fights");
    printf("%*s  %5s %6s %17s  %5s %6s\n", width + 8, "fights", "was", "change", "", "was",
           "change");
    print_slice(&comparison->all, ALL_FIGHTS, width);
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        printf("\n%s\n", section_names[section].heading);
        for (size_t i = 0; i < sections[section].count; i++) {
            const struct slice *slice = &sections[section].list[i];
            if (slice->difficulty.pairs == 0)
                continue;
            fputs(INDENT, stdout);
            print_slice(slice, slice->name, width - text_width(INDENT));
        }
    }
}

static json_t *change_as_json(const struct change *change, struct interval interval)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "old",
                     rounded_json(change->before / (double)change->pairs), "new",
                     rounded_json(change->after / (double)change->pairs), "change",
                     rounded_json(change_mean(change)), "low",
                     interval.is_known ? rounded_json(interval.low) : json_null(), "high",
                     interval.is_known ? rounded_json(interval.high) : json_null());
}

/* Adds the slice's figures to the object, which it takes over and returns. */
static json_t *with_figures(json_t *object, const struct slice *slice)
{
    json_t *figures =
        json_pack("{s:I, s:I, s:o, s:o}", "fights", (json_int_t)slice->difficulty.pairs,
                  "fights_changed", (json_int_t)slice->difficulty.differing, "difficulty",
                  change_as_json(&slice->difficulty, interval_of_mean(&slice->difficulty)),
                  "wipe_rate", change_as_json(&slice->wipes, wipe_interval(slice)));
    if (json_object_update(object, figures) != 0) {
        json_decref(object);
        object = NULL;
    }
    json_decref(figures);
    return object;
}

static json_t *section_as_json(const struct comparison *comparison, enum section section)
{
    json_t *list = json_array();
    for (size_t i = 0; i < comparison->sections[section].count; i++) {
        const struct slice *slice = &comparison->sections[section].list[i];
        if (slice->difficulty.pairs == 0)
            continue;
        json_t *name = section == SECTION_PARTY_SIZE ? json_integer((json_int_t)i + 1)
                                                     : json_string(slice->name);
        append_json(&list,
                    with_figures(json_pack("{s:o}", section_names[section].name_key, name), slice));
    }
    return list;
}

/* The types and stages that the first rulebook has and the second lacks. */
static json_t *only_in(const struct rulebook *rules, const struct rulebook *other)
{
    json_t *enemies = json_array();
    json_t *stages = json_array();
    for (size_t i = 0; i < rules->type_count; i++)
        if (!rulebook_type(other, rules->types[i].name))
            append_json(&enemies, json_string(rules->types[i].name));
    for (size_t i = 0; i < rules->stage_count; i++)
        if (!rulebook_stage(other, rules->stages[i].name))
            append_json(&stages, json_string(rules->stages[i].name));
    return json_pack("{s:o, s:o}", "enemies", enemies, "stages", stages);
}

/* The types that both rulebooks have, but no fight had. */
static json_t *never_drawn(const struct comparison *comparison)
{
    json_t *names = json_array();
    const struct slices *types = &comparison->sections[SECTION_IN_GROUP];
    for (const struct slice *type = types->list; type < types->list + types->count; type++)
        if (type->difficulty.pairs == 0 && rulebook_type(comparison->new_rules, type->name))
            append_json(&names, json_string(type->name));
    return names;
}

static json_t *notes_on(const struct comparison *comparison, const json_t *only_old,
                        const json_t *only_new, const json_t *undrawn)
{
    json_t *notes = json_array();
    if (is_untouched(&comparison->all))
        append_json(&notes,
                    json_string("Every fight went exactly as before. These fights have no "
                                "maps, levels or DDA, so a change to those does not show."));
    note_names(&notes, "Enemies that only the old rulebook has were not played",
               json_object_get(only_old, "enemies"));
    note_names(&notes, "Enemies that only the new rulebook has were not played",
               json_object_get(only_new, "enemies"));
    note_names(&notes, "Stages that only the old rulebook has were not played",
               json_object_get(only_old, "stages"));
    note_names(&notes, "Stages that only the new rulebook has were not played",
               json_object_get(only_new, "stages"));
    note_names(&notes, "Never drawn, being harmless, a squad's units or too many for --fights",
               undrawn);
    return notes;
}

static json_t *comparison_as_json(const struct comparison *comparison, json_t *only_old,
                                  json_t *only_new, json_t *undrawn, json_t *notes)
{
    json_t *lists[SECTION_COUNT];
    for (enum section section = 0; section < SECTION_COUNT; section++)
        lists[section] = section_as_json(comparison, section);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:O, s:O, s:O, s:O}", "all",
                     with_figures(json_object(), &comparison->all), section_names[0].list_key,
                     lists[0], section_names[1].list_key, lists[1], section_names[2].list_key,
                     lists[2], section_names[3].list_key, lists[3], "only_in_old", only_old,
                     "only_in_new", only_new, "never_drawn", undrawn, "notes", notes);
}

bool comparison_print(const struct comparison *comparison, bool as_json)
{
    json_t *only_old = only_in(comparison->old_rules, comparison->new_rules);
    json_t *only_new = only_in(comparison->new_rules, comparison->old_rules);
    json_t *undrawn = never_drawn(comparison);
    json_t *notes = notes_on(comparison, only_old, only_new, undrawn);
    bool fine = (only_old && only_new && undrawn && notes) || complain("out of memory");
    if (fine && as_json) {
        fine = print_json(comparison_as_json(comparison, only_old, only_new, undrawn, notes));
    } else if (fine) {
        print_table(comparison);
        print_notes(notes);
    }
    json_decref(only_old);
    json_decref(only_new);
    json_decref(undrawn);
    json_decref(notes);
    return fine;
}
