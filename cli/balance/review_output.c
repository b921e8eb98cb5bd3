#include "cli/balance/review_output.h"

#include <math.h>

#include "cli/balance/output.h"
#include "cli/command.h"
#include "engine/numbers.h"

#define FEW_PLAYERS 10

static const struct {
    const char *key, *text;
} verdict_names[] = {
    [VERDICT_STRONGER] = {"stronger", "STRONGER"},
    [VERDICT_WEAKER] = {"weaker", "WEAKER"},
    [VERDICT_UNCLEAR] = {"unclear", "unclear"},
    [VERDICT_INSEPARABLE] = {"inseparable", "too seldom apart from others"},
    [VERDICT_AS_EXPECTED] = {"as_expected", "about as expected"},
    [VERDICT_TOO_FEW] = {"too_few_fights", "too few fights"},
    [VERDICT_NOTHING_TO_COMPARE] = {"nothing_to_compare", "no other type to compare with"},
    [VERDICT_NOT_FITTED] = {"not_fitted", "not among the most fought"},
    [VERDICT_HARMLESS] = {"harmless", "deals no damage"},
};

static size_t whole(double fights)
{
    return (size_t)round(fights);
}

static json_t *unknown_types_of(const struct fight_evidence *evidence)
{
    json_t *names = json_array();
    for (size_t i = 0; i < evidence->unknown_types.kinds; i++)
        append_json(&names, json_string(evidence->unknown_types.members[i].name));
    return names;
}

static void note_left_out(json_t **notes, size_t count, const char *why)
{
    if (count > 0)
        append_json(notes, json_sprintf("Left out: %zu result%s %s.", count, plural(count), why));
}

static json_t *notes_on(const struct fight_evidence *evidence, const struct finding *findings,
                        size_t count, const json_t *unknown_types)
{
    json_t *notes = json_array();
    append_json(
        &notes,
        json_string(evidence->baseline.is_fitted
                        ? "Factors are on the strengths in the rulebook's baseline. If that "
                          "was fitted to these same fights, it has already absorbed any "
                          "mis-tuning, so use one from `ringmaster calibrate`."
                        : "The rulebook has no baseline, so factors are on health times "
                          "damage per second, and include what range, speed and the stage "
                          "are worth. With one from `ringmaster calibrate`, they show only "
                          "where the game differs from the rulebook."));
    size_t judged = 0;
    for (size_t i = 0; i < count; i++)
        judged += has_factor(&findings[i]);
    if (judged == 2)
        append_json(&notes, json_string("With only two types, each is measured against the other, "
                                        "so either alone may be at fault."));
    if (evidence->players < FEW_PLAYERS)
        append_json(&notes, json_sprintf("With only %zu player%s, a factor may be their own "
                                         "weakness or knack.",
                                         evidence->players, plural(evidence->players)));
    if (evidence->under_other_rules > 0)
        append_json(&notes,
                    json_sprintf("%zu of %zu results were recorded under another rulebook. A stat "
                                 "that has changed since will show as mis-tuning.",
                                 evidence->under_other_rules, evidence->count));
    note_names(&notes, "Not in the rulebook", unknown_types);
    note_left_out(&notes, evidence->with_unknown_type, "with a type that the rulebook lacks");
    note_left_out(&notes, evidence->harmless, "with no enemy that can deal damage");
    note_left_out(&notes, evidence->too_mixed, "with too many types in one group");
    return notes;
}

static void print_factor(const struct finding *finding)
{
    char factor[16] = "-";
    char interval[40] = "-";
    bool has_high = finding->high < MOST_FACTOR;
    if (has_factor(finding)) {
        snprintf(factor, sizeof factor, "%.2fx", finding->factor);
        if (finding->low <= 1 / MOST_FACTOR)
            snprintf(interval, sizeof interval, has_high ? "up to %.2f" : "any", finding->high);
        else
            snprintf(interval, sizeof interval, has_high ? "%.2f to %.2f" : "%.2f or more",
                     finding->low, finding->high);
    }
    printf("  %10s  %-14s", factor, interval);
}

static void print_table(const struct fight_evidence *evidence, const struct finding *findings,
                        size_t count)
{
    const struct enemy_type *types = evidence->rules->types;
    int width = text_width("enemy");
    for (size_t i = 0; i < count; i++)
        width = max_int(width, text_width(types[findings[i].type].name));

    printf("%zu fight%s of %zu player%s. Each type is measured against the typical one.\n\n",
           whole(evidence->fights), plural(whole(evidence->fights)), evidence->players,
           plural(evidence->players));
    printf("%-*s  %7s  %7s  %10s  %-14s  %s\n", width, "enemy", "fights", "players", "plays like",
           "95% interval", "verdict");
    for (const struct finding *finding = findings; finding < findings + count; finding++) {
        const struct type_evidence *met = &evidence->types[finding->type];
        print_padded(types[finding->type].name, width);
        if (finding->verdict == VERDICT_HARMLESS) /* its fights are not counted */
            printf("  %7s  %7s", "-", "-");
        else
            printf("  %7zu  %7zu", whole(met->fights), met->players);
        print_factor(finding);
        printf("  %s\n", verdict_names[finding->verdict].text);
    }
}

static json_t *finding_as_json(const struct fight_evidence *evidence, const struct finding *finding)
{
    const struct type_evidence *met = &evidence->types[finding->type];
    bool known = has_factor(finding);
    double low = finding->low > 1 / MOST_FACTOR ? finding->low : 0;
    return json_pack(
        "{s:s, s:I, s:I, s:o, s:o, s:o, s:s}", "enemy", evidence->rules->types[finding->type].name,
        "fights", (json_int_t)whole(met->fights), "players", (json_int_t)met->players, "factor",
        known ? rounded_json(finding->factor) : json_null(), "low",
        known ? rounded_json(low) : json_null(), "high",
        known && finding->high < MOST_FACTOR ? rounded_json(finding->high) : json_null(), "verdict",
        verdict_names[finding->verdict].key);
}

static json_t *review_as_json(const struct fight_evidence *evidence, const struct finding *findings,
                              size_t count, json_t *unknown_types, json_t *notes)
{
    json_t *enemies = json_array();
    for (size_t i = 0; i < count; i++)
        append_json(&enemies, finding_as_json(evidence, &findings[i]));
    size_t left_out = evidence->with_unknown_type + evidence->harmless + evidence->too_mixed;
    return json_pack("{s:I, s:I, s:I, s:b, s:o, s:O, s:O}", "fights",
                     (json_int_t)whole(evidence->fights), "players", (json_int_t)evidence->players,
                     "left_out", (json_int_t)left_out, "has_baseline", evidence->baseline.is_fitted,
                     "enemies", enemies, "unknown_enemies", unknown_types, "notes", notes);
}

bool print_review(const struct fight_evidence *evidence, const struct finding *findings,
                  size_t count, bool as_json)
{
    json_t *unknown_types = unknown_types_of(evidence);
    json_t *notes = notes_on(evidence, findings, count, unknown_types);
    bool fine = (unknown_types && notes) || complain("out of memory");
    if (fine && as_json) {
        fine = print_json(review_as_json(evidence, findings, count, unknown_types, notes));
    } else if (fine) {
        print_table(evidence, findings, count);
        print_notes(notes);
    }
    json_decref(unknown_types);
    json_decref(notes);
    return fine;
}
