/* What a replay has met so far: its encounters, and where this release decides otherwise. */
#pragma once

#include "console/json.h"
#include "replay/replay.h"

/* Zeroed is empty. */
struct survey {
    struct surveyed *encounters;
    struct problem difference; /* the first, or empty */
};

/* After a step that was REPLAY_SAME, with no `difference`, or REPLAY_DIFFERS. */
void survey_note(struct survey *survey, struct listed_encounter listed,
                 const struct problem *difference);

json_t *survey_describe_encounters(const struct survey *survey);
size_t survey_bytes(const struct survey *survey); /* roughly */
void survey_free(struct survey *survey);
