#include "formats/fight_log.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/checks.h"
#include "formats/csv_numbers.h"
#include "formats/fight_details.h"
#include "formats/fight_ids.h"

enum {
    LIMIT_MIB = 64,
    MAX_FIGHTS = 1000000,
};

struct quantity {
    enum log_column column;
    struct number_range range;
    const char *range_in_words;
};

static const struct quantity difficulty = {
    COLUMN_DIFFICULTY, {0, 1, true}, "0 to 1, or 0% to 100%"};
static const struct quantity party = {
    COLUMN_PARTY, {LEAST_PARTY, MOST_PARTY, false}, "1e-6 to 1e12"};

static const char no_id[] = "";

struct log_reader {
    struct fight_header header;
    struct csv_reader csv;
    int marks_seen;       /* in numbers that can be read only one way */
    bool surveyed;        /* so marks_seen covers the rows to come too */
    struct group enemies; /* of the current row */
    char *next_text;
};

static const char *text_of(const struct log_reader *reader, enum log_column column)
{
    size_t cell = reader->header.cell_of[column];
    return cell == ABSENT_CELL ? "" : csv_reader_text(&reader->csv, cell);
}

static struct readings read_and_note_mark(struct log_reader *reader,
                                          const struct quantity *quantity)
{
    struct readings readings = read_both_ways(text_of(reader, quantity->column), quantity->range);
    reader->marks_seen |= readings_mark(readings);
    return readings;
}

/* Looks ahead for decimal marks, since the number that shows how to read `4,742` may come later.
 * Errors are left to the main pass, which reports them in the file's order. */
static bool survey_marks(struct log_reader *reader)
{
    struct log_reader survey = {.header = reader->header};
    struct problem ignored;
    survey.header.rows.start = reader->csv.next;
    csv_reader_open(&survey.csv, &survey.header.rows, &ignored);
    while (csv_reader_next(&survey.csv)) {
        if (survey.csv.cell_count == survey.header.width) {
            read_and_note_mark(&survey, &difficulty);
            read_and_note_mark(&survey, &party);
        }
    }
    csv_reader_close(&survey.csv);
    reader->marks_seen |= survey.marks_seen;
    reader->surveyed = true;
    return !survey.csv.out_of_memory ||
           problem_out_of_memory(reader->csv.problem, reader->csv.path);
}

static bool read_quantity(struct log_reader *reader, const struct quantity *quantity, double *value)
{
    const char *name = reader->header.names[quantity->column];
    const char *text = text_of(reader, quantity->column);
    size_t cell = reader->header.cell_of[quantity->column];
    struct readings readings = read_and_note_mark(reader, quantity);
    if (readings.marks == 0)
        return csv_reader_refuse(&reader->csv, cell, "%s must be a number from %s, not '%.80s'",
                                 name, quantity->range_in_words, text);
    if (readings_choose(readings, 0, value))
        return true;
    if (!reader->surveyed && !survey_marks(reader))
        return false;
    return readings_choose(readings, reader->marks_seen, value) ||
           readings_refuse(readings, &reader->csv, cell, name);
}

/* Writes over the part of the file that has been read, which saves holding a second copy. A row's
 * texts, each with a NUL in place of its separator, are never longer than the row. */
static const char *keep_text(struct log_reader *reader, const char *text)
{
    size_t size = strlen(text) + 1;
    assert(size <= (size_t)(reader->csv.next - reader->next_text));
    const char *kept = memcpy(reader->next_text, text, size);
    reader->next_text += size;
    return kept;
}

static void keep_details(struct log_reader *reader)
{
    for (enum log_column column = COLUMN_FIRST_DETAIL; column < COLUMN_COUNT; column++)
        if (fight_header_has(&reader->header, column))
            keep_text(reader, text_of(reader, column));
}

static bool read_label(struct log_reader *reader, enum log_column column, const char **label)
{
    const char *text = text_of(reader, column);
    const char *fault = name_fault(text, strlen(text), LABEL_SIZE);
    if (fault)
        return csv_reader_refuse(&reader->csv, reader->header.cell_of[column], "%s %s",
                                 reader->header.names[column], fault);
    *label = keep_text(reader, text);
    return true;
}

static bool read_enemies(struct log_reader *reader, struct fight_row *fight)
{
    const char *text = text_of(reader, COLUMN_ENEMIES);
    size_t cell = reader->header.cell_of[COLUMN_ENEMIES];
    fight->line = (uint32_t)reader->csv.cells[cell].position.line;
    fight->enemies_column = (uint32_t)reader->csv.cells[cell].position.column;

    if (!*text)
        return csv_reader_refuse(&reader->csv, cell, "enemies is empty");
    reader->enemies.kinds = 0;
    const char *fault = group_parse(&reader->enemies, text, strlen(text));
    if (fault && fault != group_out_of_memory)
        return csv_reader_refuse(&reader->csv, cell, "the group '%.80s' %s", text, fault);
    char *canonical = fault ? NULL : group_text(&reader->enemies);
    if (!canonical)
        return problem_out_of_memory(reader->csv.problem, reader->csv.path);
    fight->enemies = keep_text(reader, canonical);
    keep_details(reader);
    free(canonical);
    return true;
}

static bool read_fight(struct log_reader *reader, struct fight_row *fight)
{
    *fight = (struct fight_row){.id = no_id, .stage = "", .label = "", .party = 1};
    return csv_reader_check_width(&reader->csv, reader->header.width) &&
           read_label(reader, COLUMN_PLAYER, &fight->player) && read_enemies(reader, fight) &&
           read_quantity(reader, &difficulty, &fight->difficulty) &&
           (!*text_of(reader, COLUMN_PARTY) || read_quantity(reader, &party, &fight->party)) &&
           (!*text_of(reader, COLUMN_ID) || read_label(reader, COLUMN_ID, &fight->id));
}

static bool append_fight(struct log_reader *reader, struct fight_log *log)
{
    if (log->count == MAX_FIGHTS)
        return csv_reader_refuse(&reader->csv, 0, "a log may hold at most %d fights", MAX_FIGHTS);
    if (!ARRAY_RESERVE(log->fights, log->capacity, log->count + 1))
        return problem_out_of_memory(reader->csv.problem, reader->csv.path);
    return read_fight(reader, &log->fights[log->count++]);
}

static bool read_fights(struct log_reader *reader, struct fight_log *log, struct problem *problem)
{
    bool good = true;
    csv_reader_open(&reader->csv, &reader->header.rows, problem);
    while (good && csv_reader_next(&reader->csv)) {
        if (fight_header_matches(&reader->header, &reader->csv))
            fight_header_follow(&reader->header, &reader->csv, &log->warnings);
        else
            good = append_fight(reader, log);
    }
    csv_reader_close(&reader->csv);
    group_free(&reader->enemies);
    return good && !reader->csv.failed;
}

static void move_text(const char **text, uintptr_t old_start, const char *new_start)
{
    *text = new_start + ((uintptr_t)*text - old_start);
}

/* A fit of many enemy types needs the room. False when out of memory. */
static bool release_spare_memory(struct fight_log *log, size_t text_size)
{
    if (log->count == 0)
        return true;
    struct fight_row *rows = realloc(log->fights, log->count * sizeof *rows);
    if (!rows)
        return false;
    log->fights = rows;
    log->capacity = log->count;

    uintptr_t old_start = (uintptr_t)log->texts;
    char *texts = realloc(log->texts, text_size);
    if (!texts)
        return false;
    log->texts = texts;
    for (struct fight_row *row = log->fights; row < log->fights + log->count; row++) {
        move_text(&row->player, old_start, texts);
        move_text(&row->enemies, old_start, texts);
        if (row->id != no_id)
            move_text(&row->id, old_start, texts);
    }
    return true;
}

/* A daemon records nothing of an abandoned fight, so no command learns from one. */
static void set_aside_abandoned(struct fight_log *log, const char *path)
{
    size_t kept = 0;
    size_t first_line = 0;
    for (size_t i = 0; i < log->count; i++) {
        const struct fight_row row = log->fights[i];
        if (row.outcome != OUTCOME_ABANDONED) {
            log->fights[i] = log->fights[kept];
            log->fights[kept++] = row;
        } else if (first_line == 0) {
            first_line = row.line;
        }
    }
    log->abandoned = log->count - kept;
    log->count = kept;
    if (log->abandoned > 0)
        warnings_add(&log->warnings, path, "%zu abandoned %s on line %zu", log->abandoned,
                     log->abandoned == 1 ? "fight is left out," : "fights are left out, the first",
                     first_line);
}

/* The log takes over the text's bytes. */
static bool consume_text(struct fight_log *log, const char *path, const struct text *text,
                         struct problem *problem)
{
    log->texts = text->bytes;
    struct log_reader reader = {.next_text = log->texts};
    bool good = fight_header_find(&reader.header, path, text, &log->warnings, problem) &&
                read_fights(&reader, log, problem) && fight_ids_check(log, path, problem);
    good = good && (release_spare_memory(log, (size_t)(reader.next_text - log->texts)) ||
                    problem_out_of_memory(problem, path));
    if (good) {
        fight_details_read(log, &reader.header, reader.marks_seen);
        set_aside_abandoned(log, path);
        good = !log->warnings.out_of_memory || problem_out_of_memory(problem, path);
    }
    if (!good)
        fight_log_free(log);
    return good;
}

bool fight_log_load(struct fight_log *log, const char *path, struct problem *problem)
{
    *log = (struct fight_log){0};
    struct text text;
    return text_load(&text, path, LIMIT_MIB, problem) && consume_text(log, path, &text, problem);
}

bool fight_log_parse(struct fight_log *log, const char *path, const char *bytes, size_t size,
                     struct problem *problem)
{
    *log = (struct fight_log){0};
    struct text text;
    return text_decode(&text, path, bytes, size, LIMIT_MIB, problem) &&
           consume_text(log, path, &text, problem);
}

void fight_log_free(struct fight_log *log)
{
    free(log->fights);
    free(log->texts);
    free(log->digests);
    warnings_free(&log->warnings);
    *log = (struct fight_log){0};
}

void fight_log_warn(const struct fight_log *log, FILE *to)
{
    if (log->warnings.text)
        fputs(log->warnings.text, to);
}

bool fight_enemies(const struct fight_row *fight, struct group *group)
{
    group->kinds = 0;
    return !group_parse(group, fight->enemies, strlen(fight->enemies));
}
