#include "engine/difficulty/fit_terms.h"

#include <math.h>
#include <string.h>

#include "engine/array.h"

#define MAX_WORDS 256   /* of one name */
#define MAX_STAGES 4096 /* as in a rulebook */
#define MAX_PLAYERS_APART 4096
#define LEAST_USES 3 /* a rarer word is more likely a serial number than a kind of fight */
#define LEAST_SPREAD 1e-30

static struct word_effect *find_word(const struct vocabulary *vocabulary, const char *word)
{
    char fitting[NAME_SIZE]; /* a player's name may be longer */
    name_copy(fitting, sizeof fitting, word);
    return named_find(vocabulary->list.words, vocabulary->list.count, sizeof(struct word_effect),
                      fitting);
}

static bool note_word(struct vocabulary *vocabulary, const char *word, size_t most)
{
    struct word_effects *list = &vocabulary->list;
    struct word_effect *known = find_word(vocabulary, word);
    if (known)
        known->offset++;
    if (known || list->count == most)
        return true;
    if (!ARRAY_RESERVE(list->words, list->capacity, list->count + 1))
        return false;
    struct word_effect fresh = {.offset = 1};
    name_copy(fresh.word, sizeof fresh.word, word);
    size_t at = list->count;
    while (at > 0 && name_compare(list->words[at - 1].word, fresh.word) > 0)
        at--;
    array_open_gap(list->words, list->count++, at, sizeof fresh);
    list->words[at] = fresh;
    return true;
}

/* These two give the count if the name is not there. */
static size_t place_of_words(const struct fit_terms *terms, const char *name)
{
    size_t at = 0;
    while (at < terms->word_count && strcmp(terms->words[at].list.name, name) != 0)
        at++;
    return at;
}

static size_t place_of_number(const struct fit_terms *terms, const char *name)
{
    size_t at = 0;
    while (at < terms->number_count && strcmp(terms->numbers[at].effect.name, name) != 0)
        at++;
    return at;
}

/* Welford's running mean and sum of squares. */
static void note_number(struct number_survey *survey, double number)
{
    double off = number - survey->effect.mean;
    survey->effect.mean += off / ++survey->uses;
    survey->effect.spread += off * (number - survey->effect.mean);
}

static bool note_fact(struct fit_terms *terms, const struct fact *fact)
{
    size_t at =
        *fact->word ? place_of_words(terms, fact->name) : place_of_number(terms, fact->name);
    if (at == MAX_FACTS)
        return true;
    if (*fact->word) {
        if (at == terms->word_count)
            name_copy(terms->words[terms->word_count++].list.name, NAME_SIZE, fact->name);
        return note_word(&terms->words[at], fact->word, MAX_WORDS);
    }
    if (at == terms->number_count)
        name_copy(terms->numbers[terms->number_count++].effect.name, NAME_SIZE, fact->name);
    note_number(&terms->numbers[at], fact->number);
    return true;
}

static bool is_given(const char *text)
{
    return text && *text;
}

bool fit_terms_note(struct fit_terms *terms, const struct sample *sample)
{
    const struct context *context = &sample->context;
    bool has_context = context->count > 0 || context->start_health > 0;
    terms->samples++;
    terms->has_party_size |= sample->party_size > 0;
    terms->has_context |= has_context;
    terms->uses += (size_t)(sample->enemies.kinds > 1) + (size_t)(sample->party_size > 1) +
                   2 * (size_t)is_given(sample->stage) + (size_t)(context->start_health > 0) +
                   context->count;
    for (size_t i = 0; i < context->count; i++)
        if (!note_fact(terms, &context->facts[i]))
            return false;
    return (!is_given(sample->stage) || note_word(&terms->stages, sample->stage, MAX_STAGES)) &&
           (!is_given(sample->player) ||
            note_word(&terms->players, sample->player, MAX_PLAYERS_APART));
}

static void settle_words(struct fit_terms *terms, struct vocabulary *vocabulary, int least_uses)
{
    struct word_effects *list = &vocabulary->list;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->words[i].offset >= least_uses)
            list->words[kept++] = list->words[i];
    list->count = kept;
    vocabulary->first_term = terms->count;
    terms->count += kept;
}

/* A number that never varies says nothing. */
static void settle_numbers(struct fit_terms *terms)
{
    size_t kept = 0;
    for (size_t i = 0; i < terms->number_count; i++) {
        struct number_survey survey = terms->numbers[i];
        survey.effect.spread = sqrt(survey.effect.spread / survey.uses);
        if (survey.effect.spread >= LEAST_SPREAD)
            terms->numbers[kept++] = survey;
    }
    terms->number_count = kept;
    terms->first_number = terms->count;
    terms->count += kept;
}

static bool list_stages(const struct fit_terms *terms, const struct samples *samples)
{
    struct baseline *baseline = terms->baseline;
    const struct word_effects *list = &terms->stages.list;
    baseline->stages = calloc(list->count + 1, sizeof *baseline->stages);
    for (size_t i = 0; baseline->stages && i < list->count; i++) {
        struct stage_terms *stage = &baseline->stages[baseline->stage_count++];
        *stage = samples->are_scripted ? *baseline_stage(samples->rules, list->words[i].word)
                                       : (struct stage_terms){.policy = ANY_POLICY};
        name_copy(stage->name, sizeof stage->name, list->words[i].word);
    }
    return baseline->stages;
}

bool fit_terms_settle(struct fit_terms *terms, const struct samples *samples)
{
    terms->count = FIRST_LISTED_TERM;
    settle_words(terms, &terms->stages, 1);
    settle_numbers(terms);
    for (size_t i = 0; i < terms->word_count; i++)
        settle_words(terms, &terms->words[i], LEAST_USES);

    /* Good players reach the later floors, so without an offset for each player a hard floor would
     * look easier than it is. */
    if (!terms->has_context)
        terms->players.list.count = 0;
    settle_words(terms, &terms->players, 1);
    if (terms->players.list.count > 0)
        terms->uses += terms->samples;
    return list_stages(terms, samples);
}

bool is_player_term(const struct fit_terms *terms, size_t index)
{
    return index >= terms->players.first_term;
}

static size_t add_term(struct fit_term *found, size_t index, double value)
{
    *found = (struct fit_term){(uint32_t)index, value};
    return value != 0;
}

static size_t add_word(struct fit_term *found, const struct vocabulary *vocabulary,
                       const char *word)
{
    const struct word_effect *known = is_given(word) ? find_word(vocabulary, word) : NULL;
    if (!known)
        return 0;
    return add_term(found, vocabulary->first_term + (size_t)(known - vocabulary->list.words), 1);
}

static size_t add_fact(struct fit_term *found, const struct fit_terms *terms,
                       const struct fact *fact)
{
    if (*fact->word) {
        size_t at = place_of_words(terms, fact->name);
        return at < terms->word_count ? add_word(found, &terms->words[at], fact->word) : 0;
    }
    size_t at = place_of_number(terms, fact->name);
    if (at == terms->number_count)
        return 0;
    return add_term(found, terms->first_number + at,
                    standard_score(&terms->numbers[at].effect, fact->number));
}

size_t fit_terms_of(const struct fit_terms *terms, const struct sample *sample, struct crowd crowd,
                    struct fit_term found[static MAX_FIT_TERMS])
{
    size_t party_size = sample->party_size > 0 ? sample->party_size : 1;
    struct crowd_limits limits =
        baseline_stage(terms->baseline, sample->stage ? sample->stage : "")->limits;
    size_t count = add_term(found, TERM_VARIETY, log(crowd.types));
    count += add_term(found + count, TERM_PLAYERS, log((double)party_size));
    count += add_term(found + count, TERM_LIMITS, log(share_attacking(crowd, limits, party_size)));
    count += add_term(found + count, TERM_START_HEALTH, log_start_health(&sample->context));
    count += add_word(found + count, &terms->stages, sample->stage);
    count += add_word(found + count, &terms->players, sample->player);
    for (size_t i = 0; i < sample->context.count; i++)
        count += add_fact(found + count, terms, &sample->context.facts[i]);
    return count;
}

/* If nearly every fight had one of these words, then a fight with none is best taken for an average
 * one. Otherwise having none is a kind of fight in itself, which the intercept already is. */
static double usual_offset(const struct fit_terms *terms, const struct vocabulary *vocabulary,
                           const double *values)
{
    double uses = 0;
    double sum = 0;
    for (size_t i = 0; i < vocabulary->list.count; i++) {
        uses += vocabulary->list.words[i].offset;
        sum += vocabulary->list.words[i].offset * values[vocabulary->first_term + i];
    }
    return uses > (double)terms->samples - LEAST_USES && uses > 0 ? sum / uses : 0;
}

static void write_stages(const struct fit_terms *terms, const double *values)
{
    struct baseline *baseline = terms->baseline;
    const struct vocabulary *stages = &terms->stages;
    const struct word_effect *usual = find_word(stages, DEFAULT_STAGE);
    double shift = usual ? values[stages->first_term + (size_t)(usual - stages->list.words)]
                         : usual_offset(terms, stages, values);
    baseline->intercept += shift;
    for (size_t i = 0; i < baseline->stage_count; i++)
        baseline->stages[i].offset = values[stages->first_term + i] - shift;
}

/* The baseline takes over the list. */
static void write_words(struct fit_terms *terms, struct vocabulary *vocabulary,
                        const double *values)
{
    struct baseline *baseline = terms->baseline;
    double shift = usual_offset(terms, vocabulary, values);
    baseline->intercept += shift;
    for (size_t i = 0; i < vocabulary->list.count; i++)
        vocabulary->list.words[i].offset = values[vocabulary->first_term + i] - shift;
    baseline->words[baseline->word_count++] = vocabulary->list;
    vocabulary->list = (struct word_effects){0};
}

bool fit_terms_write(struct fit_terms *terms, const double *values)
{
    struct baseline *baseline = terms->baseline;
    baseline->numbers = calloc(terms->number_count + 1, sizeof *baseline->numbers);
    baseline->words = calloc(terms->word_count + 1, sizeof *baseline->words);
    if (!baseline->numbers || !baseline->words)
        return false;
    baseline->variety_slope = values[TERM_VARIETY];
    baseline->players_slope = values[TERM_PLAYERS];
    baseline->limit_slope = values[TERM_LIMITS];
    baseline->health_slope = values[TERM_START_HEALTH];
    write_stages(terms, values);
    for (size_t i = 0; i < terms->number_count; i++) {
        baseline->numbers[baseline->number_count++] = terms->numbers[i].effect;
        baseline->numbers[i].slope = values[terms->first_number + i];
    }
    for (size_t i = 0; i < terms->word_count; i++)
        if (terms->words[i].list.count > 0)
            write_words(terms, &terms->words[i], values);
    named_sort(baseline->numbers, baseline->number_count, sizeof *baseline->numbers);
    named_sort(baseline->words, baseline->word_count, sizeof *baseline->words);
    return true;
}

void fit_terms_free(struct fit_terms *terms)
{
    free(terms->stages.list.words);
    free(terms->players.list.words);
    for (size_t i = 0; i < terms->word_count; i++)
        free(terms->words[i].list.words);
}
