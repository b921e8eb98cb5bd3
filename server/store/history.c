#include "store/history.h"

#include <time.h>

static struct value text_if_given(const char *text)
{
    return only_if(*text, TEXT(text));
}

static struct value integer_if_given(int64_t number)
{
    return only_if(number > 0, INTEGER(number));
}

static struct value real_if_given(double number)
{
    return only_if(number > 0, REAL(number));
}

static struct value outcome_value(enum outcome outcome)
{
    switch (outcome) {
    case OUTCOME_VICTORY:
        return TEXT("victory");
    case OUTCOME_DEFEAT:
        return TEXT("defeat");
    default:
        return text_if_given("");
    }
}

static void add_fight(struct database *db, const struct history_entry *entry)
{
    const struct fight_result *fight = entry->fight;
    const struct player_result *result = entry->result;
    bool was_staged = result->grid_capacity > 0 || result->attack_capacity > 0;
    database_insert(
        db,
        "INSERT INTO fight_log (player_id, number, recorded_at, result_id, outcome, party,"
        " group_id, difficulty, baseline, predicted, grid_capacity, attack_capacity, duration_ms,"
        " played_at, rulebook, stage, map, label, party_size, strength, start_health, damage,"
        " tempo, had_setting)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(INTEGER(entry->player_id), INTEGER(entry->number), INTEGER(time(NULL)),
             TEXT(fight->id), outcome_value(fight->outcome), REAL(fight->party),
             INTEGER(entry->group_id), REAL(result->difficulty), REAL(entry->predicted.baseline),
             REAL(entry->predicted.difficulty), only_if(was_staged, REAL(result->grid_capacity)),
             only_if(was_staged, REAL(result->attack_capacity)),
             integer_if_given(fight->duration_ms), integer_if_given(fight->played_at_s),
             text_if_given(fight->rulebook), text_if_given(fight->stage), text_if_given(fight->map),
             text_if_given(fight->label), integer_if_given((int64_t)fight->party_size),
             real_if_given(result->strength), real_if_given(result->context.start_health),
             only_if(result->has_damage, REAL(result->damage)), real_if_given(result->tempo),
             INTEGER(!fight->ignores_setting)));
}

static void add_fact(struct database *db, const struct history_entry *entry,
                     const struct fact *fact)
{
    database_insert(db, "INSERT INTO logged_facts VALUES (?, ?, ?, ?, ?)",
                    WITH(INTEGER(entry->player_id), INTEGER(entry->number), TEXT(fact->name),
                         only_if(!*fact->word, REAL(fact->number)), text_if_given(fact->word)));
}

static void add_harm(struct database *db, const struct history_entry *entry,
                     const struct harm *harm)
{
    database_insert(db, "INSERT INTO logged_harm VALUES (?, ?, ?, ?, ?, ?)",
                    WITH(INTEGER(entry->player_id), INTEGER(entry->number), TEXT(harm->enemy),
                         TEXT(harm->attack), REAL(harm->damage), INTEGER(harm->fatal)));
}

void history_add(struct database *db, const struct history_entry *entry)
{
    const struct player_result *result = entry->result;
    add_fight(db, entry);
    for (size_t i = 0; i < result->context.count; i++)
        add_fact(db, entry, &result->context.facts[i]);
    for (size_t i = 0; i < result->harm_count; i++)
        add_harm(db, entry, &result->harms[i]);
}
