/* The names or numbers that a file does have, for a message about one that it lacks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "formats/spelling.h"

enum {
    MAX_LISTED_NUMBERS = 24
};

struct choices {
    struct spelling spelling;
    char list[320];
    uint32_t numbers[MAX_LISTED_NUMBERS]; /* sorted */
    unsigned number_count;
    bool cut;
    char hint[400];
};

struct choices choices_for(const char *typed);

/* What is empty or repeated is passed over. */
void choices_offer(struct choices *choices, const char *name);
void choices_offer_number(struct choices *choices, uint32_t number);

/* The likely name, or else the list after these words, to end a message. It may be empty. */
const char *choices_hint(struct choices *choices, const char *lead);
