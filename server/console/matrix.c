#include "console/matrix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/difficulty/setting.h"
#include "engine/numbers.h"

enum {
    FOUGHT_PARTIES = 4,
    FOUGHT_GROUPS = 8,
    RUNGS = 16,
    LARGEST_GROUP = 64,
};

/* The spread of parties, as shares of the latest. */
static const double party_shares[] = {0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4};

/* The spread of groups runs from the weakest enemy to this many middling ones. */
#define TOP_RUNG_ENEMIES 16

struct row {
    struct group enemies;
    char *text;
    double strength;
};

struct axes {
    const struct rulebook *rules;
    double parties[FOUGHT_PARTIES + COUNT_OF(party_shares)];
    size_t party_count;
    struct row rows[FOUGHT_GROUPS + RUNGS];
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

static void add_party(struct axes *axes, double party)
{
    for (size_t i = 0; i < axes->party_count; i++)
        if (axes->parties[i] == party)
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

static void add_fought(struct axes *axes, const struct logged_fight *fight)
{
    struct group enemies = {0};
    if (axes->party_count < FOUGHT_PARTIES)
        add_party(axes, fight->party);
    if (axes->row_count < FOUGHT_GROUPS) {
        axes->out_of_memory |= !group_copy(&enemies, &fight->enemies);
        add_row(axes, enemies);
    }
}

/* 0 for a type that no group has unasked. */
static double strength_of(const struct rulebook *rules, size_t type)
{
    return rulebook_draws_on(rules, &rules->types[type])
               ? rules->difficulty.baseline.types[type].strength
               : 0;
}

/* Deals out the types in turn, for as long as any fits. */
static void add_rung(struct axes *axes, double strength)
{
    const struct rulebook *rules = axes->rules;
    struct group enemies = {0};
    size_t size = 0;
    for (size_t type = 0, passed = 0; passed < rules->type_count && size < LARGEST_GROUP;
         type = (type + 1) % rules->type_count) {
        double own = strength_of(rules, type);
        passed++;
        if (own > 0 && own <= strength) {
            axes->out_of_memory |= group_add(&enemies, rules->types[type].name, 1) != NULL;
            strength -= own;
            size++;
            passed = 0;
        }
    }
    add_row(axes, enemies);
}

static void add_ladder(struct axes *axes)
{
    double weakest = INFINITY;
    double total = 0;
    double types = 0;
    for (size_t type = 0; type < axes->rules->type_count; type++) {
        double strength = strength_of(axes->rules, type);
        if (strength > 0) {
            weakest = fmin(weakest, strength);
            total += strength;
            types++;
        }
    }
    double top = TOP_RUNG_ENEMIES * total / types;
    add_rung(axes, weakest);

    /* A harmless type must not stretch the ladder. */
    double bottom = fmax(weakest, top / (TOP_RUNG_ENEMIES * TOP_RUNG_ENEMIES));
    for (int rung = 1; rung < RUNGS; rung++)
        add_rung(axes, bottom * pow(top / bottom, (double)rung / (RUNGS - 1)));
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
    for (size_t i = 0; i < fight_count; i++)
        add_fought(&axes, &fights[i]);
    for (size_t i = 0; i < COUNT_OF(party_shares); i++)
        add_party(&axes, party_shares[i] * (fight_count > 0 ? fights->party : 1));
    add_ladder(&axes);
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
