/* The findings on past fights, as a table or as JSON. */
#pragma once

#include "cli/balance/verdicts.h"

/* Says why it failed. */
bool print_review(const struct fight_evidence *evidence, const struct finding *findings,
                  size_t count, bool as_json);
