#include "console/matrix.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/checks.h"
#include "engine/difficulty/setting.h"
#include "engine/numbers.h"

enum {
    MOST_PARTIES = 9,
    FEWEST_PARTIES = 7,
    MOST_GROUPS = 20,
    FEWEST_GROUPS = 4,
};

/* What is added to too few: multiples of the latest party, and of the latest group's counts. */
static const double party_multiples[] = {0.5, 2, 0.75, 1.5, 0.25, 3};
static const double count_multiples[] = {2, 0.5, 3, 4, 0.25, 0.75};

#define TOO_NEAR_TO_ADD 0.05

struct row {
    struct group enemies;
    char *text;
    double strength;
};

struct axes {
    const struct rulebook *rules;
    double parties[MOST_PARTIES];
    size_t party_count;
    struct row rows[MOST_GROUPS];
    size_t row_count;
    bool out_of_memory;
};

json_t *describe_group(const struct group *group)
{
    char *text = group_text(group);
    json_t *json = text ? json_string(text) : NULL;
    free(text);
    return json;
}

/* Unless one is there that differs from it by no more than this share. */
static void add_party(struct axes *axes, double party, double nearness)
{
    for (size_t i = 0; i < axes->party_count; i++)
        if (fabs(axes->parties[i] - party) <= nearness * party)
            return;
    axes->parties[axes->party_count++] = party;
}

static bool has_row(const struct axes *axes, const char *text)
{
    for (size_t i = 0; i < axes->row_count; i++)
        if (strcmp(axes->rows[i].text, text) == 0)
            return true;
    return false;
}

/* Takes over the group. One with a type that has left the rulebook is dropped. */
static void add_row(struct axes *axes, struct group enemies)
{
    bool fit = enemies.kinds > 0 && !rulebook_adopt_group(axes->rules, &enemies);
    char *text = fit ? group_text(&enemies) : NULL;
    axes->out_of_memory |= fit && !text;
    if (text && !has_row(axes, text)) {
        double strength = baseline_matchup(&axes->rules->difficulty.baseline, &enemies, 1).strength;
        axes->rows[axes->row_count++] = (struct row){enemies, text, strength};
    } else {
        free(text);
        group_free(&enemies);
    }
}

static void add_scaled_row(struct axes *axes, const struct group *group, double multiple)
{
    struct group enemies = {0};
    axes->out_of_memory |= !group_copy(&enemies, group);
    for (size_t i = 0; i < enemies.kinds; i++) {
        uint32_t *count = &enemies.members[i].count;
        *count = (uint32_t)fmin(ceil(multiple * *count), MAX_GROUP_COUNT);
    }
    add_row(axes, enemies);
}

static void add_lone_enemies(struct axes *axes)
{
    const struct rulebook *rules = axes->rules;
    for (size_t type = 0; type < rules->type_count && axes->row_count < MOST_GROUPS; type++) {
        struct group enemies = {0};
        axes->out_of_memory |= group_add(&enemies, rules->types[type].name, 1) != NULL;
        add_row(axes, enemies);
    }
}

static void choose_rows(struct axes *axes, const struct logged_fight *fights, size_t fight_count)
{
    for (size_t i = 0; i < fight_count && axes->row_count < MOST_GROUPS; i++)
        add_scaled_row(axes, &fights[i].enemies, 1);
    if (axes->row_count == 0)
        add_lone_enemies(axes);
    for (size_t i = 0; i < COUNT_OF(count_multiples); i++)
        if (axes->row_count > 0 && axes->row_count < FEWEST_GROUPS)
            add_scaled_row(axes, &axes->rows[0].enemies, count_multiples[i]);
}

/* So that an added party has a short label. */
static double to_two_digits(double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.2g", number);
    return strtod(text, NULL);
}

static void choose_parties(struct axes *axes, const struct logged_fight *fights, size_t fight_count)
{
    for (size_t i = 0; i < fight_count && axes->party_count < MOST_PARTIES; i++)
        add_party(axes, fights[i].party, 0);
    if (fight_count == 0)
        add_party(axes, 1, 0);
    for (size_t i = 0; i < COUNT_OF(party_multiples) && axes->party_count < FEWEST_PARTIES; i++) {
        double party = to_two_digits(party_multiples[i] * axes->parties[0]);
        if (party >= LEAST_PARTY && party <= MOST_PARTY)
            add_party(axes, party, TOO_NEAR_TO_ADD);
    }
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int compare_rows(const void *first, const void *second)
{
    const struct row *a = first;
    const struct row *b = second;
    return a->strength != b->strength ? compare_numbers(&a->strength, &b->strength)
                                      : strcmp(a->text, b->text);
}

static json_t *describe_row(const struct axes *axes, const struct knowledge *knowledge,
                            const struct row *row)
{
    json_t *cells = json_array();
    for (size_t i = 0; i < axes->party_count; i++) {
        const struct difficulty_model *model = &axes->rules->difficulty;
        struct player_result player = {0};
        struct fight_result alone = {
            .enemies = row->enemies, .party = axes->parties[i], .players = &player};
        allow_for_setting(&model->baseline, &alone);
        struct estimate estimate = knowledge_estimate(knowledge, model, &alone, 0);
        add_item(&cells, json_pack("{sf sf}", "estimate", estimate.difficulty, "baseline",
                                   estimate.baseline));
    }
    return json_pack("{ss sf so}", "enemies", row->text, "strength", row->strength, "cells", cells);
}

json_t *describe_matrix(const struct rulebook *rules, const struct knowledge *knowledge,
                        const struct logged_fight *fights, size_t fight_count)
{
    struct axes axes = {.rules = rules};
    choose_rows(&axes, fights, fight_count);
    choose_parties(&axes, fights, fight_count);
    qsort(axes.parties, axes.party_count, sizeof *axes.parties, compare_numbers);
    qsort(axes.rows, axes.row_count, sizeof *axes.rows, compare_rows);

    json_t *parties = json_array();
    json_t *rows = axes.out_of_memory ? NULL : json_array();
    for (size_t i = 0; i < axes.party_count; i++)
        add_item(&parties, json_real(axes.parties[i]));
    for (struct row *row = axes.rows; row < axes.rows + axes.row_count; row++) {
        add_item(&rows, describe_row(&axes, knowledge, row));
        group_free(&row->enemies);
        free(row->text);
    }
    return json_pack("{so so}", "parties", parties, "rows", rows);
}
