#include "requests/members.h"

#include <stdio.h>

#include "fight/context.h"
#include "wire/sized.h"

#define LEAST_STRENGTH 1e-6
#define MOST_STRENGTH (1e12 / MAX_PLAYERS)

static Pb__Fact *describe_fact(struct arena *arena, const rm_fact *given)
{
    Pb__Fact *fact = NEW(arena, fact);
    if (!fact)
        return NULL;
    fact->name = to_send(given->name);
    fact->value_case = given->word ? PB__FACT__VALUE_WORD : PB__FACT__VALUE_NUMBER;
    if (given->word)
        fact->word = to_send(given->word);
    else
        fact->number = given->number;
    return fact;
}

Pb__Member *describe_member(struct arena *arena, const rm_member *member)
{
    Pb__Member *message = NEW(arena, member);
    Pb__Fact **facts = arena_take(arena, member->context_count * sizeof(Pb__Fact *));
    if (!message || !facts)
        return NULL;
    for (size_t i = 0; i < member->context_count; i++)
        facts[i] = describe_fact(arena, &member->context[i]);
    message->strength = member->strength;
    message->start_health = member->start_health;
    message->context = facts;
    message->n_context = member->context_count;
    return message;
}

rm_status read_member_given(rm_client *client, const char *owner, const void *given,
                            Pb__Member **message)
{
    rm_member member;
    if (!read_sized(&member, sizeof member, given))
        return fail(client, RM_ERROR_INVALID, "%ssize is not set; use RM_INIT", owner);
    if (member.strength != 0 &&
        !(member.strength >= LEAST_STRENGTH && member.strength <= MOST_STRENGTH))
        return fail(client, RM_ERROR_INVALID, "%sstrength is %g, and must be from 1e-6 to 6e10",
                    owner, member.strength);
    if (!(member.start_health >= 0 && member.start_health <= 1))
        return fail(client, RM_ERROR_INVALID, "%sstart_health is %g, and must be from 0 to 1",
                    owner, member.start_health);
    if (check_context(client, owner, member.context, member.context_count) != RM_OK)
        return RM_ERROR_INVALID;
    *message = describe_member(&client->encoding, &member);
    return client->encoding.failure == ARENA_FINE ? RM_OK : fail_for_memory(client);
}

/* As a daemon adds it up. One of 0.1.0 reads only this sum. */
static double strength_of(const struct party *party, size_t player_count)
{
    double sum = 0;
    size_t stated = 0;
    for (size_t i = 0; i < party->member_count; i++) {
        sum += party->members[i]->strength;
        stated += party->members[i]->strength != 0;
    }
    size_t size = player_count > party->member_count ? player_count : party->member_count;
    return stated > 0 ? sum + (double)(size - stated) : 0;
}

rm_status read_party(rm_client *client, const rm_member *given, size_t member_count,
                     size_t player_count, struct party *party)
{
    *party = (struct party){.member_count = member_count};
    if (member_count > MAX_PLAYERS)
        return fail(client, RM_ERROR_INVALID, "member_count is %zu, and a party has at most %d",
                    member_count, MAX_PLAYERS);
    if (member_count > 0 && !given)
        return fail(client, RM_ERROR_INVALID, "members is NULL");

    /* The caller's members may be of another release's size. */
    const char *next = (const char *)given;
    for (size_t i = 0; i < member_count; i++) {
        char owner[sizeof "members[18446744073709551615]."];
        snprintf(owner, sizeof owner, "members[%zu].", i);
        rm_status status = read_member_given(client, owner, next, &party->members[i]);
        if (status != RM_OK)
            return status;
        size_t size;
        memcpy(&size, next, sizeof size);
        next += size;
    }
    party->strength = strength_of(party, player_count);
    return RM_OK;
}
