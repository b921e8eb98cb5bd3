/* Reads a fight log from CSV. */
#pragma once

#include <stdio.h>

#include "engine/difficulty/result.h"
#include "formats/problem.h"
#include "formats/warnings.h"

/* Its texts belong to the log. A log may have a million, so each byte here costs a megabyte. */
struct fight_row {
    const char *player;
    const char *id;            /* empty if the row has none, until fight_ids_fill */
    const char *enemies;       /* as group_text writes it */
    const char *stage, *label; /* empty if unstated */
    double party, difficulty;
    int64_t played_at_s;           /* Unix time; 0 if unstated */
    enum outcome outcome;          /* never abandoned, among the first `count` of a log */
    uint32_t party_size;           /* 0 if unstated */
    uint32_t line, enemies_column; /* from 1, for problems found later */
};

/* What fight_context needs to know of the whole log. */
struct context_columns {
    bool has_start_health;
    int decimal_marks;
    size_t fact_count;
    struct {
        char name[NAME_SIZE];
        bool holds_numbers;
    } facts[MAX_FACTS];
};

struct fight_log {
    struct fight_row *fights;
    size_t count, capacity;
    size_t abandoned; /* rows after the first `count`, which only the others' digests need */
    char *texts, *digests;
    struct context_columns context;
    struct warnings warnings;
};

/* On failure the log is left empty. `path` in fight_log_parse only names the bytes in problems. */
bool fight_log_load(struct fight_log *log, const char *path, struct problem *problem);
bool fight_log_parse(struct fight_log *log, const char *path, const char *bytes, size_t size,
                     struct problem *problem);
void fight_log_free(struct fight_log *log);

/* Prints what was ignored or left out, a line for each. */
void fight_log_warn(const struct fight_log *log, FILE *to);

/* Replaces the group's members with the fight's enemies. False when out of memory. */
bool fight_enemies(const struct fight_row *fight, struct group *group);

/* The context's facts are in `room`, in the order of their columns, so it must not be freed. */
struct context fight_context(const struct fight_log *log, const struct fight_row *fight,
                             struct fact room[static MAX_FACTS]);
