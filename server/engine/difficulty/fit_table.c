/* A row's bytes are a count of terms, the terms, and then the parts. A term is its index and a byte
 * for its value. A part is one number for its type and its form, and then what the form says. Whole
 * numbers take a byte for each seven bits, so a row is about as small as the log's own text. */
#include "engine/difficulty/fit_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/array.h"
#include "engine/difficulty/setting.h"
#include "engine/numbers.h"

#define MAX_TYPES 250000
#define TOO_MANY_TYPES "the fights have more than 250000 enemy types"
#define NO_MEMORY "out of memory"

#define FIRST_MERGE 64
#define MORE_BYTES 0x80U
#define STEPS_A_UNIT 32.0 /* of a term's value, which is within 4 of 0 */

enum form {
    FORM_ONE,
    FORM_COUNT,
    FORM_WORTH, /* a float, for enemies with a level */
    FORMS,
};

/* New names gather behind the sorted ones until they are as many, so sorting stays rare. */
struct census {
    struct baseline *baseline;
    const struct baseline *rules;
    struct fit_terms *terms; /* NULL to list only the types */
    size_t capacity, sorted;
    size_t parts, bytes_of_counts;
};

static size_t bytes_for(size_t number)
{
    size_t bytes = 1;
    while (number >>= 7)
        bytes++;
    return bytes;
}

static enum form form_of(const struct group_member *member)
{
    if (member->level > 0)
        return FORM_WORTH;
    return member->count > 1 ? FORM_COUNT : FORM_ONE;
}

static uint8_t *put_number(uint8_t *to, size_t number)
{
    for (; number >= MORE_BYTES; number >>= 7)
        *to++ = (uint8_t)(number | MORE_BYTES);
    *to++ = (uint8_t)number;
    return to;
}

static uint32_t take_number(const uint8_t **from)
{
    uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint32_t byte = *(*from)++;
        number |= (byte & ~MORE_BYTES) << shift;
        if (byte < MORE_BYTES)
            return number;
    }
}

/* The samples are read twice: for the census, and for the rows. */
static void report_reading(const struct fit_progress *progress, const struct samples *samples,
                           size_t read)
{
    report_progress(progress, PACKING_SHARE * (double)read / (double)(2 * samples->count));
}

/* Until the fit, a type's strength holds its order of arrival. */
static int by_name_and_arrival(const void *a, const void *b)
{
    const struct type_strength *first = a;
    const struct type_strength *second = b;
    int order = name_compare(first->name, second->name);
    return order ? order
                 : (first->strength > second->strength) - (first->strength < second->strength);
}

static const char *merge_names(struct census *census)
{
    struct baseline *baseline = census->baseline;
    struct type_strength *types = baseline->types;
    if (baseline->type_count == census->sorted)
        return NULL;
    qsort(types, baseline->type_count, sizeof *types, by_name_and_arrival);
    size_t kept = 1;
    for (size_t i = 1; i < baseline->type_count; i++)
        if (name_compare(types[i].name, types[kept - 1].name) != 0)
            types[kept++] = types[i];
    census->sorted = baseline->type_count = kept;
    return kept > MAX_TYPES ? TOO_MANY_TYPES : NULL;
}

static const char *note_member(struct census *census, const struct group_member *member)
{
    struct baseline *baseline = census->baseline;
    census->parts++;
    if (form_of(member) != FORM_ONE)
        census->bytes_of_counts +=
            form_of(member) == FORM_WORTH ? sizeof(float) : bytes_for(member->count);
    if (named_find(baseline->types, census->sorted, sizeof *baseline->types, member->name))
        return NULL;
    if (!ARRAY_RESERVE(baseline->types, census->capacity, baseline->type_count + 1))
        return NO_MEMORY;
    struct type_strength *type = &baseline->types[baseline->type_count++];
    const struct baseline *rules = census->rules;
    const struct type_strength *known =
        rules ? named_find(rules->types, rules->type_count, sizeof *known, member->name) : NULL;
    *type = known ? *known : (struct type_strength){0};
    type->fitted_stats = known ? known->stats : STATS_UNKNOWN;
    /* The rules may have a baseline already, which took a type's word that it is armed. */
    if (known && known->stats == 0 && known->menace == MENACE_DAMAGE)
        type->fitted_stats = STATS_UNKNOWN;
    name_copy(type->name, sizeof type->name, member->name);
    type->strength = (double)census->parts;
    return baseline->type_count < 2 * census->sorted + FIRST_MERGE ? NULL : merge_names(census);
}

static const char *take_census(struct census *census, const struct samples *samples,
                               const struct fit_progress *progress)
{
    struct sample sample = {0};
    const char *fault = NULL;
    *census->baseline = (struct baseline){0};
    census->rules = samples->rules;
    for (size_t i = 0; !fault && i < samples->count; i++) {
        report_reading(progress, samples, i);
        fault = samples_read(samples, i, &sample) ? NULL : NO_MEMORY;
        for (size_t j = 0; !fault && j < sample.enemies.kinds; j++)
            fault = note_member(census, &sample.enemies.members[j]);
        if (!fault && census->terms && !fit_terms_note(census->terms, &sample))
            fault = NO_MEMORY;
    }
    group_free(&sample.enemies);
    return fault ? fault : merge_names(census);
}

const char *baseline_list_types(struct baseline *baseline, const struct samples *samples)
{
    const char *fault = take_census(&(struct census){.baseline = baseline}, samples, NULL);
    if (fault)
        baseline_free(baseline);
    return fault;
}

static uint8_t *put_group(uint8_t *to, const struct baseline *baseline, const struct group *group)
{
    for (size_t i = 0; i < group->kinds; i++) {
        const struct group_member *member = &group->members[i];
        const struct type_strength *type =
            named_find(baseline->types, baseline->type_count, sizeof *type, member->name);
        to = put_number(to, FORMS * (size_t)(type - baseline->types) + form_of(member));
        if (form_of(member) == FORM_COUNT) {
            to = put_number(to, member->count);
        } else if (form_of(member) == FORM_WORTH) {
            float worth = (float)(member->count * level_worth(type, member->level));
            memcpy(to, &worth, sizeof worth);
            to += sizeof worth;
        }
    }
    return to;
}

static uint8_t *put_terms(uint8_t *to, const struct fit_term *terms, size_t count)
{
    *to++ = (uint8_t)count;
    for (size_t i = 0; i < count; i++) {
        to = put_number(to, terms[i].index);
        *to++ = (uint8_t)(clamp_double(round(terms[i].value * STEPS_A_UNIT), INT8_MIN, INT8_MAX) -
                          INT8_MIN);
    }
    return to;
}

static void add_row(struct fit_table *table, const struct baseline *baseline,
                    const struct sample *sample)
{
    const struct stage_terms *stage = baseline_stage(baseline, sample->stage ? sample->stage : "");
    struct crowd crowd = turnout_of(baseline, stage, &sample->enemies).here;
    if (crowd.armed == 0)
        return;
    struct fit_row *row = &table->rows[table->row_count++];
    *row = (struct fit_row){
        .log_party = (float)log(sample->party),
        .log_count = (float)log(crowd.count),
        .log_start_health = (float)log_start_health(&sample->context),
        .difficulty = (float)sample->difficulty,
        .start = row->start,
        .party_size = (uint8_t)(sample->party_size > 0 ? sample->party_size : 1),
        .wiped = sample->wiped,
    };
    struct fit_term terms[MAX_FIT_TERMS];
    uint8_t *end = put_terms(table->bytes + row->start, terms,
                             fit_terms_of(&table->terms, sample, crowd, terms));
    row[1].start = (uint32_t)(put_group(end, baseline, &sample->enemies) - table->bytes);
}

static bool fill_rows(struct fit_table *table, const struct baseline *baseline,
                      const struct samples *samples, const struct fit_progress *progress)
{
    struct sample sample = {0};
    size_t done = 0;
    for (; done < samples->count && samples_read(samples, done, &sample); done++) {
        report_reading(progress, samples, samples->count + done);
        add_row(table, baseline, &sample);
    }
    group_free(&sample.enemies);
    return done == samples->count;
}

const char *fit_table_pack(struct fit_table *table, struct baseline *baseline,
                           const struct samples *samples, const struct fit_progress *progress)
{
    *table = (struct fit_table){.terms.baseline = baseline};
    struct census census = {.baseline = baseline, .terms = &table->terms};
    const char *fault = take_census(&census, samples, progress);
    if (fault || baseline->type_count == 0)
        return fault ? fault : "the fights have no enemies";

    struct type_strength *snug = realloc(baseline->types, baseline->type_count * sizeof *snug);
    if (!snug)
        return NO_MEMORY;
    baseline->types = snug;
    if (!fit_terms_settle(&table->terms, samples))
        return NO_MEMORY;
    table->rows = calloc(samples->count + 1, sizeof *table->rows);
    table->bytes =
        malloc(samples->count + table->terms.uses * (bytes_for(table->terms.count) + 1) +
               census.parts * bytes_for(FORMS * baseline->type_count) + census.bytes_of_counts);
    if (!table->rows || !table->bytes || !fill_rows(table, baseline, samples, progress))
        return NO_MEMORY;
    return table->row_count > 0 ? NULL : "by the rulebook, none of these enemies deals any damage";
}

void fit_table_free(struct fit_table *table)
{
    free(table->rows);
    free(table->bytes);
    fit_terms_free(&table->terms);
}

void fit_table_unpack(const struct fit_table *table, const struct fit_row *row,
                      struct unpacked_row *unpacked)
{
    const uint8_t *next = table->bytes + row->start;
    unpacked->term_count = *next++;
    for (size_t i = 0; i < unpacked->term_count; i++) {
        unpacked->terms[i].index = take_number(&next);
        unpacked->terms[i].value = (*next++ + INT8_MIN) / STEPS_A_UNIT;
    }
    for (unpacked->part_count = 0; next < table->bytes + row[1].start;) {
        uint32_t code = take_number(&next);
        float worth = code % FORMS == FORM_COUNT ? (float)take_number(&next) : 1;
        if (code % FORMS == FORM_WORTH) {
            memcpy(&worth, next, sizeof worth);
            next += sizeof worth;
        }
        unpacked->parts[unpacked->part_count++] = (struct fit_part){code / FORMS, worth};
    }
}
