/* What predict and generate both print of an estimate. */
#pragma once

#include "cli/command.h"
#include "cli/difficulty/party_flags.h"

/* Adds to the object, which it returns; or else frees it and returns NULL. */
json_t *with_party_estimate(json_t *object, const rm_event *answer, const struct words *names);

/* A line for the chance of a wipe, and in co-op one for each player. */
void print_party_estimate(const rm_event *answer, const struct words *names);
