/* Rulebooks whose enemies are in e.csv, and whose attacks are in a.csv. */
#pragma once

#include "formats/rulebook_file.h"
#include "support/suite.h"

#define ENEMY_SHEET "sheets: [{enemies: e.csv}]\n"
#define BOTH_SHEETS "sheets: [{enemies: e.csv}, {attacks: a.csv}]\n"
#define IGNORING(columns) "sheets: [{enemies: e.csv, ignore: [" columns "]}]\n"

struct files {
    const char *rules, *enemies, *attacks; /* a sheet that is NULL is not written */
};

static inline struct rulebook *try_loading(struct files files, struct problem *problem)
{
    if (files.enemies)
        scratch_file("e.csv", files.enemies);
    if (files.attacks)
        scratch_file("a.csv", files.attacks);
    return rulebook_load(scratch_file("rules.yaml", files.rules), problem);
}

static inline struct rulebook *load(const char *rules, const char *enemies, const char *attacks)
{
    struct problem problem;
    struct rulebook *loaded = try_loading((struct files){rules, enemies, attacks}, &problem);
    ck_assert_msg(loaded, "%s", problem.text);
    return loaded;
}
