/* The stages that a fight log names, and a warning for those that a rulebook lacks. */
#pragma once

#include "formats/fight_log.h"

enum {
    MAX_LOG_STAGES = 256
};

struct log_stage {
    const struct fight_row *first;
    size_t fights;
    bool is_unknown; /* for the caller to set */
};

struct log_stages {
    struct log_stage list[MAX_LOG_STAGES]; /* in the order in which they first appear */
    size_t count;
    size_t unlisted_fights; /* on stages for which the list had no room */
};

void log_stages_list(struct log_stages *stages, const struct fight_log *log);

/* Writes to standard error. */
void log_stages_warn(const struct log_stages *stages, const char *path);
