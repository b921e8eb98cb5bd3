#include "cli/difficulty/party_flags.h"

#include <string.h>

#include "cli/command.h"
#include "formats/number.h"

/* Splits each word in place, since a program's arguments are writable. */
static bool read_context(struct party_flags *party)
{
    if (party->context.count > MAX_FACTS)
        return complain("a context has at most %d facts", MAX_FACTS);
    for (size_t i = 0; i < party->context.count; i++) {
        const char *text = party->context.list[i];
        char *equals = strchr(text, '=');
        if (!equals)
            return complain("--context takes NAME=VALUE, not '%s'", text);
        *equals = '\0';
        rm_fact *fact = &party->facts[i];
        fact->name = text;
        fact->word = number_parse(equals + 1, PLAIN_NUMBER, &fact->number) ? NULL : equals + 1;
    }
    return true;
}

static bool read_start_health(const struct words *given, size_t index, double *share)
{
    const struct number_style style = {.decimal_mark = '.', .percent = true};
    if (given->count == 0)
        return true;
    const char *text = given->list[given->count == 1 ? 0 : index];
    return (number_parse(text, style, share) && *share > 0 && *share <= 1) ||
           complain("--start-health takes a share above 0 and up to 1, not '%s'", text);
}

static bool read_strength(const char *text, double *strength)
{
    return (number_parse(text, PLAIN_NUMBER, strength) && *strength >= 1e-6 && *strength <= 1e12) ||
           complain("--party takes a number from 1e-06 to 1e+12, not '%s'", text);
}

static bool read_total_strength(struct party_flags *party)
{
    const struct words *given = &party->strengths;
    party->strength = party->size;
    if (given->count == 0 && party->size == 0 && party->players.count > 1)
        fprintf(stderr,
                "note: these %zu players share a strength of 1; for 1 each, add --party %zu\n",
                party->players.count, party->players.count);
    return given->count == 0 || read_strength(given->list[given->count - 1], &party->strength);
}

bool party_flags_settle(struct party_flags *party)
{
    size_t named = party->players.count;
    size_t size = party->size > 0 ? (size_t)party->size : named + (named == 0);
    if (size < named)
        return complain("--party-size is %zu, but %zu players are named", size, named);
    if (party->start_health.count > 1 && party->start_health.count != size)
        return complain("give --start-health once, or once for each of the %zu in the party", size);
    /* Otherwise the last --party counts, as with any flag that is repeated. */
    bool each_has_strength = size > 1 && party->strengths.count == size;
    if (!read_total_strength(party) || !read_context(party))
        return false;

    /* With nothing to add to the names, the question is one that any daemon can answer. */
    if (size > MAX_PLAYERS || (size_t)party->size + party->start_health.count +
                                      party->context.count + each_has_strength ==
                                  0)
        return true;
    for (; party->member_count < size; party->member_count++) {
        rm_member *member = &party->members[party->member_count];
        *member = (rm_member){
            .size = sizeof *member, .context = party->facts, .context_count = party->context.count};
        if (!read_start_health(&party->start_health, party->member_count, &member->start_health) ||
            (each_has_strength &&
             !read_strength(party->strengths.list[party->member_count], &member->strength)))
            return false;
    }
    return true;
}
