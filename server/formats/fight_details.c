#include "formats/fight_details.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "engine/numbers.h"
#include "engine/orders.h"
#include "formats/csv_numbers.h"
#include "formats/date.h"

/* Replaces the first byte of a fact's cell that cannot be read. No word holds a control character.
 */
#define LEFT_OUT '\x7f'

enum {
    SHOWN_SIZE = 81
};

static const struct number_range any_number = {-DBL_MAX, DBL_MAX, true};
static const struct number_range fact_range = {-MAX_FACT_NUMBER, MAX_FACT_NUMBER, true};
static const struct number_range health_range = {0, 1, true};
static const struct number_range party_size_range = {1, MAX_PLAYERS, false};

static const char *const outcome_words[][8] = {
    [OUTCOME_VICTORY] = {"victory", "win", "won", "success", "cleared"},
    [OUTCOME_DEFEAT] = {"defeat", "loss", "lost", "lose", "wipe", "wiped", "death", "died"},
    [OUTCOME_ABANDONED] = {"abandoned", "abandon", "aborted", "quit"},
};

/* What people and programs write where a number is missing. */
static const char *const placeholders[] = {
    "-",    "--",  "\xe2\x80\x93", "\xe2\x80\x94", "?",    ".",       "n/a",     "na",  "#n/a",
    "<na>", "nan", "null",         "nil",          "none", "unknown", "#div/0!", "\\n", "#value!",
};

/* Some of a column's cells: how many, and the first. */
struct tally {
    size_t count;
    uint32_t line;
    char text[SHOWN_SIZE];
    const char *fault;
};

struct column {
    size_t numbers;     /* of a fact: its cells that are numbers */
    struct tally words; /* of a fact: its cells that are neither numbers nor placeholders */
    struct tally left_out;
};

struct details {
    struct fight_log *log;
    const struct fight_header *header;
    struct column columns[COLUMN_COUNT];
    int fact_marks;
    bool day_first, month_first; /* whether some date can only be read so */
};

static bool is_among(const char *text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count && words[i]; i++)
        if (name_compare(text, words[i]) == 0)
            return true;
    return false;
}

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

static void count_cell(struct tally *tally, const struct fight_row *row, const char *text,
                       const char *fault)
{
    if (tally->count++ > 0)
        return;
    tally->line = row->line;
    tally->fault = fault;
    name_copy(tally->text, sizeof tally->text, text);
}

static void survey_cell(struct details *details, struct fight_row *row, enum log_column column,
                        const char *text)
{
    if (column == COLUMN_DATE) {
        struct date_readings date = date_parse(text);
        details->day_first |= date.day_first_s && !date.month_first_s;
        details->month_first |= date.month_first_s && !date.day_first_s;
    } else if (column == COLUMN_START_HEALTH) {
        details->fact_marks |= readings_mark(read_both_ways(text, health_range));
    } else if (is_fact_column(column)) {
        struct readings readings = read_both_ways(text, any_number);
        details->fact_marks |= readings_mark(readings);
        if (readings.marks)
            details->columns[column].numbers++;
        else if (!is_among(text, placeholders, COUNT_OF(placeholders)))
            count_cell(&details->columns[column].words, row, text, NULL);
    }
}

/* This and the readers below return what is wrong with the text, or NULL. */
static const char *read_date(const struct details *details, const char *text, int64_t *time_s)
{
    struct date_readings date = date_parse(text);
    if (!date.day_first_s && !date.month_first_s)
        return "is not a date such as 2026-12-31 or 2026-12-31T14:05:00Z, or a Unix time";
    bool two = date.day_first_s && date.month_first_s && date.day_first_s != date.month_first_s;
    if (two && details->day_first == details->month_first)
        return "may have its day or its month first, and the other dates do not settle which; "
               "write dates as 2026-12-31";
    bool day_first = two ? details->day_first : date.day_first_s != 0;
    *time_s = day_first ? date.day_first_s : date.month_first_s;
    return NULL;
}

static const char *read_outcome(const char *text, enum outcome *outcome)
{
    for (enum outcome known = OUTCOME_VICTORY; known <= OUTCOME_ABANDONED; known++) {
        if (is_among(text, outcome_words[known], COUNT_OF(outcome_words[known]))) {
            *outcome = known;
            return NULL;
        }
    }
    return "is not victory, defeat or abandoned";
}

static const char *read_name(const char *text, size_t size, const char **name)
{
    const char *fault = name_fault(text, strlen(text), size);
    if (!fault)
        *name = text;
    return fault;
}

static const char *read_party_size(const char *text, uint32_t *party_size)
{
    double size = 0;
    if (!readings_choose(read_both_ways(text, party_size_range), 0, &size) || size != floor(size))
        return "is not a whole number from 1 to 16";
    *party_size = (uint32_t)size;
    return NULL;
}

static const char *read_start_health(const char *text, double *health)
{
    return readings_choose(read_both_ways(text, health_range), 0, health)
               ? NULL
               : "is not a number from 0 to 1, or 0% to 100%";
}

static const char *read_fact_number(const struct fight_log *log, const char *text, double *number)
{
    struct readings readings = read_both_ways(text, fact_range);
    if (!readings.marks)
        return "is not a number from -1e12 to 1e12";
    return readings_choose(readings, log->context.decimal_marks, number)
               ? NULL
               : "may have a decimal mark or a thousands separator; leave out the separator, or "
                 "add a fourth decimal";
}

/* fight_context reads a fact again from its text, since a row has no room for sixteen numbers. */
static const char *check_fact(const struct fight_log *log, size_t fact, const char *text)
{
    double number = 0;
    return log->context.facts[fact].holds_numbers ? read_fact_number(log, text, &number)
                                                  : name_fault(text, strlen(text), NAME_SIZE);
}

static const char *read_value(const struct details *details, struct fight_row *row,
                              enum log_column column, const char *text)
{
    double health = 0;
    switch (column) {
    case COLUMN_START_HEALTH:
        return read_start_health(text, &health);
    case COLUMN_DATE:
        return read_date(details, text, &row->played_at_s);
    case COLUMN_OUTCOME:
        return read_outcome(text, &row->outcome);
    case COLUMN_STAGE:
        return read_name(text, NAME_SIZE, &row->stage);
    case COLUMN_LABEL:
        return read_name(text, LABEL_SIZE, &row->label);
    case COLUMN_PARTY_SIZE:
        return read_party_size(text, &row->party_size);
    default:
        return check_fact(details->log, column - COLUMN_FIRST_FACT, text);
    }
}

static void read_cell(struct details *details, struct fight_row *row, enum log_column column,
                      const char *text)
{
    const char *fault = read_value(details, row, column, text);
    if (!fault)
        return;
    count_cell(&details->columns[column].left_out, row, text, fault);
    details->log->texts[text - details->log->texts] = LEFT_OUT;
}

static void visit_filled_cells(struct details *details,
                               void (*visit)(struct details *, struct fight_row *, enum log_column,
                                             const char *))
{
    for (size_t i = 0; i < details->log->count; i++) {
        struct fight_row *row = &details->log->fights[i];
        const char *text = row->enemies;
        for (enum log_column column = COLUMN_FIRST_DETAIL; column < COLUMN_COUNT; column++) {
            if (!fight_header_has(details->header, column))
                continue;
            text = after(text);
            if (*text)
                visit(details, row, column, text);
        }
    }
}

static void describe_context(const struct details *details, int marks)
{
    struct context_columns *context = &details->log->context;
    context->has_start_health = fight_header_has(details->header, COLUMN_START_HEALTH);
    context->decimal_marks = marks ? marks : details->fact_marks;
    context->fact_count = details->header->fact_count;
    for (size_t i = 0; i < context->fact_count; i++) {
        const struct column *column = &details->columns[COLUMN_FIRST_FACT + i];
        name_copy(context->facts[i].name, NAME_SIZE,
                  details->header->names[COLUMN_FIRST_FACT + i] + strlen(FACT_PREFIX));
        context->facts[i].holds_numbers = column->numbers > 0 && column->words.count == 0;
    }
}

static void warn_of_column(const struct details *details, enum log_column which)
{
    struct warnings *warnings = &details->log->warnings;
    const char *path = details->header->rows.path;
    const char *name = details->header->names[which];
    const struct column *column = &details->columns[which];
    const struct tally *words = &column->words;
    const struct tally *left_out = &column->left_out;
    if (words->count > 0 && column->numbers >= words->count)
        warnings_add(warnings, path,
                     "%s is read as words, though %zu of its cells %s, because '%s' on line %zu is "
                     "not; leave a cell empty where there is no number",
                     name, column->numbers, column->numbers == 1 ? "is a number" : "are numbers",
                     words->text, (size_t)words->line);
    if (left_out->count > 0)
        warnings_add(warnings, path, "%s is left out of %zu row%s: '%s' on line %zu %s", name,
                     left_out->count, left_out->count == 1 ? "" : "s", left_out->text,
                     (size_t)left_out->line, left_out->fault);
}

void fight_details_read(struct fight_log *log, const struct fight_header *header, int marks)
{
    struct details details = {.log = log, .header = header};
    visit_filled_cells(&details, survey_cell);
    describe_context(&details, marks);
    visit_filled_cells(&details, read_cell);
    for (enum log_column column = COLUMN_FIRST_DETAIL; column < COLUMN_COUNT; column++)
        warn_of_column(&details, column);
}

struct context fight_context(const struct fight_log *log, const struct fight_row *fight,
                             struct fact room[static MAX_FACTS])
{
    struct context context = {.facts = room};
    const char *text = fight->enemies;
    if (log->context.has_start_health) {
        text = after(text);
        read_start_health(text, &context.start_health);
    }
    for (size_t i = 0; i < log->context.fact_count; i++) {
        text = after(text);
        if (!*text || *text == LEFT_OUT)
            continue;
        struct fact *fact = &room[context.count++];
        *fact = (struct fact){0};
        memcpy(fact->name, log->context.facts[i].name, NAME_SIZE);
        if (log->context.facts[i].holds_numbers)
            read_fact_number(log, text, &fact->number);
        else
            memcpy(fact->word, text, strlen(text) + 1);
    }
    return context;
}
