#include "formats/fight_header.h"

#include <stdio.h>
#include <string.h>

#include "engine/names.h"
#include "formats/csv_header.h"
#include "formats/number.h"
#include "formats/spelling.h"

enum {
    REQUIRED_COLUMNS = COLUMN_PARTY
};

/* The facts have no names here, since each log has its own. */
static const char *const column_names[COLUMN_COUNT] = {
    [COLUMN_PLAYER] = "player",
    [COLUMN_ENEMIES] = "enemies",
    [COLUMN_DIFFICULTY] = "difficulty",
    [COLUMN_PARTY] = "party",
    [COLUMN_ID] = "id",
    [COLUMN_START_HEALTH] = "start_health",
    [COLUMN_DATE] = "date",
    [COLUMN_OUTCOME] = "outcome",
    [COLUMN_STAGE] = "stage",
    [COLUMN_LABEL] = "label",
    [COLUMN_PARTY_SIZE] = "party_size",
};

static size_t find_cell(const struct csv_reader *reader, size_t from, const char *name)
{
    for (size_t cell = from; cell < reader->cell_count; cell++)
        if (name_compare(csv_reader_text(reader, cell), name) == 0)
            return cell;
    return ABSENT_CELL;
}

static int count_required(const struct csv_reader *reader, const void *unused)
{
    (void)unused;
    int found = 0;
    for (enum log_column column = 0; column < COLUMN_PARTY; column++)
        found += find_cell(reader, 0, column_names[column]) != ABSENT_CELL;
    return found;
}

static bool check_absent(struct csv_reader *reader, enum log_column column)
{
    const char *name = column_names[column];
    for (size_t cell = 0; cell < reader->cell_count; cell++) {
        struct spelling spelling = {.typed = csv_reader_text(reader, cell)};
        spelling_offer(&spelling, name);
        if (spelling.likely)
            return csv_reader_refuse(reader, cell, "unknown column '%s'%s", spelling.typed,
                                     spelling.hint);
    }
    return column >= COLUMN_PARTY ||
           csv_reader_refuse(reader, 0, "the header has no column '%s'", name);
}

static void place(struct fight_header *header, enum log_column column, size_t cell,
                  const char *name)
{
    header->cell_of[column] = cell;
    name_copy(header->names[column], sizeof header->names[column], name);
}

static bool map_columns(struct fight_header *header, struct csv_reader *reader)
{
    header->width = reader->cell_count;
    for (enum log_column column = 0; column < COLUMN_COUNT; column++) {
        const char *name = column_names[column];
        size_t cell = name ? find_cell(reader, 0, name) : ABSENT_CELL;
        place(header, column, cell, cell == ABSENT_CELL ? "" : name);
        if (column >= COLUMN_FIRST_DETAIL)
            continue;
        if (cell == ABSENT_CELL && !check_absent(reader, column))
            return false;
        size_t again = cell == ABSENT_CELL ? ABSENT_CELL : find_cell(reader, cell + 1, name);
        if (again != ABSENT_CELL)
            return csv_reader_refuse(reader, again, "the column '%s' appears twice", name);
    }
    return true;
}

/* COLUMN_COUNT if the header has no such column. */
static enum log_column column_named(const struct fight_header *header, const char *name)
{
    enum log_column column = 0;
    while (column < COLUMN_COUNT &&
           !(fight_header_has(header, column) && name_compare(header->names[column], name) == 0))
        column++;
    return column;
}

/* What follows `context.`, or NULL. */
static const char *fact_name(const char *heading)
{
    char start[sizeof FACT_PREFIX];
    name_copy(start, sizeof start, heading);
    return name_compare(start, FACT_PREFIX) == 0 ? heading + strlen(FACT_PREFIX) : NULL;
}

static void map_facts(struct fight_header *header, const struct csv_reader *reader)
{
    for (size_t cell = 0; cell < reader->cell_count && header->fact_count < MAX_FACTS; cell++) {
        const char *heading = csv_reader_text(reader, cell);
        const char *name = fact_name(heading);
        if (name && !name_fault(name, strlen(name), NAME_SIZE) &&
            column_named(header, heading) == COLUMN_COUNT)
            place(header, (enum log_column)(COLUMN_FIRST_FACT + header->fact_count++), cell,
                  heading);
    }
}

static void suggest_column(const struct fight_header *header, const char *heading,
                           struct warnings *warnings)
{
    struct spelling whole = {.typed = heading};
    for (enum log_column column = COLUMN_FIRST_DETAIL; column < COLUMN_COUNT; column++)
        if (column_names[column] && !fight_header_has(header, column))
            spelling_offer(&whole, column_names[column]);

    char first_word[NAME_SIZE];
    size_t length = strcspn(heading, "._-:/ ");
    name_copy(first_word, length < NAME_SIZE ? length + 1 : NAME_SIZE, heading);
    struct spelling prefix = {.typed = first_word};
    spelling_offer(&prefix, "context");

    if (whole.likely)
        warnings_extend(warnings, " (did you mean '%s'?)", whole.likely);
    else if (prefix.likely)
        warnings_extend(warnings, " (did you mean '" FACT_PREFIX "%.63s'?)",
                        heading[length] && heading[length + 1] ? heading + length + 1 : "NAME");
}

static void name_ignored(const struct fight_header *header, const char *heading,
                         struct warnings *warnings)
{
    const char *fact = fact_name(heading);
    const char *fault = fact ? name_fault(fact, strlen(fact), NAME_SIZE) : NULL;
    warnings_extend(warnings, "'%.80s'", heading);
    if (column_named(header, heading) != COLUMN_COUNT)
        warnings_extend(warnings, " (the first of that name is read)");
    else if (fault)
        warnings_extend(warnings, " (its name %s)", fault);
    else if (fact)
        warnings_extend(warnings, " (a log has at most %d context columns)", MAX_FACTS);
    else
        suggest_column(header, heading, warnings);
}

static void warn_of_ignored(const struct fight_header *header, const struct csv_reader *reader,
                            struct warnings *warnings)
{
    size_t ignored = 0;
    for (size_t cell = 0; cell < reader->cell_count; cell++) {
        const char *heading = csv_reader_text(reader, cell);
        enum log_column column = column_named(header, heading);
        if (column != COLUMN_COUNT && header->cell_of[column] == cell)
            continue;
        if (ignored++ == 0)
            warnings_add(warnings, reader->path, "ignored columns: ");
        else
            warnings_extend(warnings, ", ");
        if (*heading)
            name_ignored(header, heading, warnings);
        else
            warnings_extend(warnings, "number %zu (it has no name)", cell + 1);
    }
}

static bool resembles_fight(const struct csv_reader *reader, const void *context)
{
    const struct fight_header *header = context;
    if (reader->cell_count != header->width ||
        !*csv_reader_text(reader, header->cell_of[COLUMN_PLAYER]) ||
        !*csv_reader_text(reader, header->cell_of[COLUMN_ENEMIES]))
        return false;
    const char *text = csv_reader_text(reader, header->cell_of[COLUMN_DIFFICULTY]);
    struct number_style style = {.decimal_mark = strchr(text, ',') ? ',' : '.', .percent = true};
    double difficulty = 0;
    return number_parse(text, style, &difficulty) && difficulty <= 1;
}

static const struct csv_table_kind fight_table = {
    .rank_header = count_required,
    .sure_rank = REQUIRED_COLUMNS,
    .resembles_row = resembles_fight,
    .row_name = "fight",
    .wanted_columns = "the columns player, enemies and difficulty",
};

bool fight_header_find(struct fight_header *header, const char *path, const struct text *text,
                       struct warnings *warnings, struct problem *problem)
{
    if (!csv_find_header(&header->rows, path, text, &fight_table, NULL, problem))
        return false;

    struct csv_reader reader;
    csv_reader_open(&reader, &header->rows, problem);
    bool mapped = csv_reader_next(&reader) && map_columns(header, &reader);
    if (mapped) {
        map_facts(header, &reader);
        warn_of_ignored(header, &reader, warnings);
    }
    csv_reader_close(&reader);
    return mapped && csv_check_titles(&header->rows, text, &fight_table, header, problem);
}

bool fight_header_matches(const struct fight_header *header, const struct csv_reader *reader)
{
    if (reader->cell_count != header->width)
        return false;
    for (enum log_column column = 0; column < COLUMN_FIRST_DETAIL; column++) {
        size_t cell = header->cell_of[column];
        if (cell != ABSENT_CELL &&
            name_compare(csv_reader_text(reader, cell), column_names[column]) != 0)
            return false;
    }
    return true;
}

/* Whether the heading would have been read, had the first header had it. */
static bool is_readable(const struct fight_header *header, const char *heading)
{
    for (enum log_column column = 0; column < COLUMN_COUNT; column++)
        if (column_names[column] && name_compare(heading, column_names[column]) == 0)
            return true;
    const char *fact = fact_name(heading);
    return fact && header->fact_count < MAX_FACTS && !name_fault(fact, strlen(fact), NAME_SIZE);
}

void fight_header_follow(struct fight_header *header, const struct csv_reader *reader,
                         struct warnings *warnings)
{
    bool changed = false;
    for (enum log_column column = COLUMN_FIRST_DETAIL; column < COLUMN_COUNT; column++) {
        if (!fight_header_has(header, column))
            continue;
        header->cell_of[column] = find_cell(reader, 0, header->names[column]);
        changed |= header->cell_of[column] == ABSENT_CELL;
    }
    for (size_t cell = 0; cell < reader->cell_count; cell++) {
        const char *heading = csv_reader_text(reader, cell);
        changed |= is_readable(header, heading) && column_named(header, heading) == COLUMN_COUNT;
    }
    if (changed && !header->warned_of_change)
        warnings_add(warnings, reader->path,
                     "the header on line %zu has other columns than the first, and only the "
                     "first's are read",
                     reader->cells[0].position.line);
    header->warned_of_change |= changed;
}
