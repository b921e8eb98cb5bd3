#include "fight/context.h"

#include <math.h>
#include <string.h>

#include "base/names.h"

#define MAX_FACTS 16
#define MAX_FACT_NUMBER 1e12

static const char *fault_of(const char *text)
{
    return text && *text ? text_fault(text, NAME_SIZE) : "is empty";
}

static rm_status check_fact(rm_client *client, const char *owner, const rm_fact *facts, size_t at)
{
    const rm_fact *fact = &facts[at];
    const char *fault = fault_of(fact->name);
    if (fault)
        return fail(client, RM_ERROR_INVALID, "%scontext[%zu].name %s", owner, at, fault);
    for (size_t i = 0; i < at; i++)
        if (is_same_name(facts[i].name, fact->name))
            return fail(client, RM_ERROR_INVALID, "%scontext has \"%s\" twice", owner, fact->name);

    fault = fact->word ? fault_of(fact->word) : NULL;
    if (fault)
        return fail(client, RM_ERROR_INVALID, "%scontext[%zu].word %s", owner, at, fault);
    if (fact->word || fabs(fact->number) <= MAX_FACT_NUMBER)
        return RM_OK;
    return fail(client, RM_ERROR_INVALID,
                "%scontext[%zu].number is %g, and must be within 1e12 of 0", owner, at,
                fact->number);
}

rm_status check_context(rm_client *client, const char *owner, const rm_fact *facts, size_t count)
{
    if (count > MAX_FACTS)
        return fail(client, RM_ERROR_INVALID, "%scontext has %zu facts, and may have at most %d",
                    owner, count, MAX_FACTS);
    if (count > 0 && !facts)
        return fail(client, RM_ERROR_INVALID, "%scontext is NULL", owner);
    for (size_t i = 0; i < count; i++)
        if (check_fact(client, owner, facts, i) != RM_OK)
            return RM_ERROR_INVALID;
    return RM_OK;
}

static size_t size_of(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

static const char *put_text(char **room, const char *text)
{
    const char *copy = text ? memcpy(*room, text, size_of(text)) : NULL;
    *room += size_of(text);
    return copy;
}

rm_fact *copy_context(rm_client *client, const rm_fact *facts, size_t count)
{
    size_t size = count * sizeof *facts;
    for (size_t i = 0; i < count; i++)
        size += size_of(facts[i].name) + size_of(facts[i].word);
    rm_fact *copies = memory_resize(&client->allocator, NULL, size);
    if (!copies)
        return NULL;
    char *room = (char *)&copies[count];
    for (size_t i = 0; i < count; i++) {
        copies[i].name = put_text(&room, facts[i].name);
        copies[i].word = put_text(&room, facts[i].word);
        copies[i].number = facts[i].number;
    }
    return copies;
}
