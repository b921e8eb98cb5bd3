#include "formats/levels/choices.h"

#include <stdio.h>
#include <string.h>

#include "engine/array.h"

struct choices choices_for(const char *typed)
{
    return (struct choices){.spelling.typed = typed};
}

static void add_to_list(struct choices *choices, const char *item)
{
    size_t used = strlen(choices->list);
    if (used + strlen(item) < sizeof choices->list)
        memcpy(choices->list + used, item, strlen(item) + 1);
    else
        choices->cut = true;
}

void choices_offer(struct choices *choices, const char *name)
{
    if (!*name)
        return;
    if (*choices->spelling.typed)
        spelling_offer(&choices->spelling, name);
    char item[80];
    snprintf(item, sizeof item, ", '%.64s'", name);
    if (!choices->cut && !strstr(choices->list, item))
        add_to_list(choices, item);
}

void choices_offer_number(struct choices *choices, uint32_t number)
{
    size_t place =
        array_place_of_id(choices->numbers, choices->number_count, sizeof number, number);
    if (place < choices->number_count && choices->numbers[place] == number)
        return;
    choices->cut = choices->number_count == MAX_LISTED_NUMBERS;
    if (choices->cut)
        return;
    array_open_gap(choices->numbers, choices->number_count++, place, sizeof number);
    choices->numbers[place] = number;
}

const char *choices_hint(struct choices *choices, const char *lead)
{
    for (size_t i = 0; i < choices->number_count; i++) {
        char item[16];
        snprintf(item, sizeof item, ", %lu", (unsigned long)choices->numbers[i]);
        add_to_list(choices, item);
    }
    if (choices->spelling.likely || !*choices->list)
        return choices->spelling.hint;
    snprintf(choices->hint, sizeof choices->hint, "; %s %s%s", lead, choices->list + strlen(", "),
             choices->cut ? " and more" : "");
    return choices->hint;
}
