#include "store/history.h"

#include <time.h>

/* Each statement is a round trip to PostgreSQL, so one adds many facts or harms. Its text is fixed:
 * the rows that it does not need are bound to NULL, and left out. */
#define ROWS_PER_INSERT 16
#define THRICE(text) text text text
#define FIVE_TIMES(text) text text text text text
#define INSERT_ROWS(table, typed_row, row)                                            \
    "INSERT INTO " table " SELECT CAST(? AS bigint), CAST(? AS bigint), given.* FROM" \
    " (VALUES " typed_row                                                             \
    FIVE_TIMES(THRICE(", " row)) ") given WHERE column1 IS NOT NULL"

enum {
    KEY_COLUMNS = 2,
    FACT_COLUMNS = 3,
    HARM_COLUMNS = 4,
};

_Static_assert(MAX_FACTS <= ROWS_PER_INSERT, "a context takes one statement");
_Static_assert(KEY_COLUMNS + ROWS_PER_INSERT * HARM_COLUMNS <= MAX_VALUES, "too many values");

static struct value text_if_given(const char *text)
{
    return *text ? TEXT(text) : NO_VALUE;
}

static struct value integer_if_given(int64_t number)
{
    return number > 0 ? INTEGER(number) : NO_VALUE;
}

static struct value real_if_given(double number)
{
    return number > 0 ? REAL(number) : NO_VALUE;
}

static struct value outcome_value(enum outcome outcome)
{
    switch (outcome) {
    case OUTCOME_VICTORY:
        return TEXT("victory");
    case OUTCOME_DEFEAT:
        return TEXT("defeat");
    default:
        return NO_VALUE;
    }
}

static void add_fight(struct database *db, const struct history_entry *entry)
{
    const struct fight_result *fight = entry->fight;
    const struct player_result *result = entry->result;
    bool was_staged = result->grid_capacity > 0 || result->attack_capacity > 0;
    database_run(
        db,
        "INSERT INTO fight_log (player_id, number, recorded_at, result_id, outcome, party,"
        " group_id, difficulty, baseline, predicted, grid_capacity, attack_capacity, duration_ms,"
        " played_at, rulebook, stage, map, label, party_size, strength, start_health, damage,"
        " tempo, had_setting)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(INTEGER(entry->player_id), INTEGER(entry->number), INTEGER(time(NULL)),
             TEXT(fight->id), outcome_value(fight->outcome), REAL(fight->party),
             INTEGER(entry->group_id), REAL(result->difficulty), REAL(entry->predicted.baseline),
             REAL(entry->predicted.difficulty), was_staged ? REAL(result->grid_capacity) : NO_VALUE,
             was_staged ? REAL(result->attack_capacity) : NO_VALUE,
             integer_if_given(fight->duration_ms), integer_if_given(fight->played_at_s),
             text_if_given(fight->rulebook), text_if_given(fight->stage), text_if_given(fight->map),
             text_if_given(fight->label), integer_if_given((int64_t)fight->party_size),
             real_if_given(result->strength), real_if_given(result->context.start_health),
             result->has_damage ? REAL(result->damage) : NO_VALUE, real_if_given(result->tempo),
             INTEGER(!fight->ignores_setting)));
}

/* Gives an INSERT_ROWS its key and rows of NULLs, and returns where the rows begin. */
static struct value *start_rows(struct value values[static MAX_VALUES + 1],
                                const struct history_entry *entry, size_t columns)
{
    struct value *rows = values + KEY_COLUMNS;
    values[0] = INTEGER(entry->player_id);
    values[1] = INTEGER(entry->number);
    for (size_t i = 0; i < ROWS_PER_INSERT * columns; i++)
        rows[i] = NO_VALUE;
    rows[ROWS_PER_INSERT * columns] = (struct value){.type = END_OF_VALUES};
    return rows;
}

static void add_facts(struct database *db, const struct history_entry *entry)
{
    const struct context *context = &entry->result->context;
    struct value values[MAX_VALUES + 1];
    struct value *next = start_rows(values, entry, FACT_COLUMNS);
    for (size_t i = 0; i < context->count; i++) {
        const struct fact *fact = &context->facts[i];
        *next++ = TEXT(fact->name);
        *next++ = *fact->word ? NO_VALUE : REAL(fact->number);
        *next++ = text_if_given(fact->word);
    }
    database_run(db, INSERT_ROWS("logged_facts", "(?, CAST(? AS float8), ?)", "(?, ?, ?)"), values);
}

/* Adds as many as one statement holds, from the one at `first`. */
static void add_harms(struct database *db, const struct history_entry *entry, size_t first)
{
    const struct player_result *result = entry->result;
    struct value values[MAX_VALUES + 1];
    struct value *next = start_rows(values, entry, HARM_COLUMNS);
    for (size_t i = first; i < result->harm_count && i < first + ROWS_PER_INSERT; i++) {
        const struct harm *harm = &result->harms[i];
        *next++ = TEXT(harm->enemy);
        *next++ = TEXT(harm->attack);
        *next++ = REAL(harm->damage);
        *next++ = INTEGER(harm->fatal);
    }
    database_run(
        db,
        INSERT_ROWS("logged_harm", "(?, ?, CAST(? AS float8), CAST(? AS bigint))", "(?, ?, ?, ?)"),
        values);
}

void history_add(struct database *db, const struct history_entry *entry)
{
    add_fight(db, entry);
    if (entry->result->context.count > 0)
        add_facts(db, entry);
    for (size_t first = 0; first < entry->result->harm_count; first += ROWS_PER_INSERT)
        add_harms(db, entry, first);
}
