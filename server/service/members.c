/* How each player comes to a fight, as questions and results both state it. */
#include "service/state.h"

static bool read_fact(struct refusal *refusal, const Pb__Fact *given, struct context *context)
{
    struct fact *fact = &context->facts[context->count];
    if (!check_name(refusal, "name", given->name, NAME_SIZE))
        return false;
    for (size_t i = 0; i < context->count; i++)
        if (name_compare(context->facts[i].name, given->name) == 0)
            return REFUSE(refusal, INVALID, "name", "\"%s\" is listed twice", given->name);
    name_copy(fact->name, sizeof fact->name, given->name);
    context->count++;

    switch (given->value_case) {
    case PB__FACT__VALUE_NUMBER:
        fact->number = given->number;
        return check_range(refusal, "number", given->number, -MAX_FACT_NUMBER, MAX_FACT_NUMBER);
    case PB__FACT__VALUE_WORD:
        name_copy(fact->word, sizeof fact->word, given->word);
        return check_name(refusal, "word", given->word, NAME_SIZE);
    default:
        return REFUSE(refusal, INVALID, "", "\"%s\" has neither a number nor a word", given->name);
    }
}

static bool read_facts(struct refusal *refusal, const Pb__Member *given, struct context *context)
{
    if (given->n_context == 0)
        return true;
    if (given->n_context > MAX_FACTS)
        return REFUSE(refusal, FULL, "context", "a context has at most %d facts", MAX_FACTS);
    context->facts = calloc(given->n_context, sizeof *context->facts);
    if (!context->facts)
        return refuse_for_memory(refusal);
    for (size_t i = 0; i < given->n_context; i++)
        if (!read_fact(refusal, given->context[i], context))
            return refuse_within(refusal, "context", i);
    return true;
}

bool read_member(struct refusal *refusal, const Pb__Member *given, struct player_result *player)
{
    if (!given)
        return true;
    context_free(&player->context);
    player->strength = given->strength;
    player->context.start_health = given->start_health;
    return (given->strength == 0 ||
            check_range(refusal, "strength", given->strength, LEAST_PARTY, MOST_PARTY)) &&
           check_range(refusal, "start_health", given->start_health, 0, 1) &&
           read_facts(refusal, given, &player->context);
}
