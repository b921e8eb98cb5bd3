#include "store/groups.h"

#include <stdlib.h>

static bool take_id(struct database *db, const struct row *row, void *target)
{
    (void)db;
    ((struct stored_group *)target)->id = row_integer(row, 0);
    return false;
}

void group_look_up(struct database *db, struct stored_group *group, const struct group *enemies)
{
    *group = (struct stored_group){.enemies = enemies, .text = group_text(enemies)};
    if (!group->text)
        database_fail(db, "out of memory");
    database_look_up(db, "SELECT id FROM enemy_groups WHERE folded(enemies) = folded(?)",
                     WITH(TEXT(group->text)), take_id, group);
}

static bool take_added(struct database *db, const struct row *row, void *target)
{
    ((struct stored_group *)target)->lacks_members = row_integer(row, 1) == 0;
    return take_id(db, row, target);
}

/* Another daemon may add the same group first, and then it commits the members with it. */
static void add_group(struct database *db, const struct stored_model *model,
                      struct stored_group *group)
{
    struct matchup cell = baseline_matchup(&model->terms.baseline, group->enemies, 1);
    database_insert(db,
                    "INSERT INTO enemy_groups (enemies, size, strength) VALUES (?, ?, ?)"
                    " ON CONFLICT DO NOTHING",
                    WITH(TEXT(group->text), INTEGER(cell.count), REAL(cell.strength)));
    database_look_up(db,
                     "SELECT id, (SELECT count(*) FROM group_members WHERE group_id = g.id)"
                     " FROM enemy_groups g WHERE folded(enemies) = folded(?)",
                     WITH(TEXT(group->text)), take_added, group);
}

static void add_members(struct database *db, const struct stored_model *model,
                        const struct stored_group *group)
{
    for (size_t i = 0; i < group->enemies->kinds; i++) {
        const struct group_member *member = &group->enemies->members[i];
        database_insert(
            db, "INSERT INTO group_members (group_id, type_id, count, level) VALUES (?, ?, ?, ?)",
            WITH(INTEGER(group->id), INTEGER(model_type_id(model, member->name)),
                 INTEGER(member->count), INTEGER(member->level)));
    }
    model_weigh_group(db, group->id);
}

static int compare_texts(const void *first, const void *second)
{
    const struct stored_group *a = *(struct stored_group *const *)first;
    const struct stored_group *b = *(struct stored_group *const *)second;
    int order = name_compare(a->text, b->text);
    return order ? order : (a > b) - (a < b); /* they are in one array */
}

static bool repeats_earlier(struct stored_group *const *groups, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (groups[i]->id == groups[index]->id)
            return true;
    return false;
}

void groups_add_missing(struct database *db, const struct stored_model *model,
                        struct stored_group *groups, size_t count)
{
    struct stored_group **missing = database_allocate(db, count, sizeof(struct stored_group *));
    if (!missing)
        return;
    size_t missing_count = 0;
    for (size_t i = 0; i < count; i++)
        if (groups[i].is_needed && groups[i].id == 0)
            missing[missing_count++] = &groups[i];

    /* A daemon waits for another's new group, so all add theirs in one order. */
    if (database_is_shared(db))
        qsort((void *)missing, missing_count, sizeof(struct stored_group *), compare_texts);
    for (size_t i = 0; i < missing_count; i++)
        add_group(db, model, missing[i]);
    database_settle(db);

    for (size_t i = 0; i < missing_count; i++)
        if (missing[i]->lacks_members && !repeats_earlier(missing, i))
            add_members(db, model, missing[i]);
    free((void *)missing);
}
