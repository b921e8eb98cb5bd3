#include "cli/balance/comparison.h"

#include "cli/command.h"
#include "cli/difficulty/fitting.h"

static bool share_a_type(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->old_rules->type_count; i++)
        if (rulebook_type(comparison->new_rules, comparison->old_rules->types[i].name))
            return true;
    return false;
}

static bool check_rulebooks(const struct comparison *comparison, const char *stage)
{
    if (!share_a_type(comparison))
        return complain("%s and %s have no enemy type in common", comparison->old_path,
                        comparison->new_path);
    if (stage && !rulebook_stage(comparison->old_rules, stage))
        return complain("%s has no stage \"%s\"", comparison->old_path, stage);
    if (stage && !rulebook_stage(comparison->new_rules, stage))
        return complain("%s has no stage \"%s\"", comparison->new_path, stage);
    return true;
}

static bool make_slices(struct comparison *comparison)
{
    const struct rulebook *rules = comparison->old_rules;
    struct slices *sections = comparison->sections;
    sections[SECTION_ALONE].count = sections[SECTION_IN_GROUP].count = rules->type_count;
    sections[SECTION_STAGE].count = rules->stage_count;
    sections[SECTION_PARTY_SIZE].count = MAX_SPARRING_PARTY;
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        struct slice *list = calloc(sections[section].count, sizeof *list);
        sections[section].list = list;
        if (!list)
            return false;
        for (size_t i = 0; i < sections[section].count; i++) {
            if (section == SECTION_PARTY_SIZE)
                snprintf(list[i].name, NAME_SIZE, "%zu", i + 1);
            else
                name_copy(list[i].name, NAME_SIZE,
                          section == SECTION_STAGE ? rules->stages[i].name : rules->types[i].name);
        }
    }
    return true;
}

static struct slice *slice_named(const struct slices *section, const char *name)
{
    return named_find(section->list, section->count, sizeof *section->list, name);
}

static void add_to_slice(struct slice *slice, struct sparring_result before,
                         struct sparring_result after)
{
    change_add(&slice->difficulty, before.difficulty, after.difficulty);
    change_add(&slice->wipes, before.wiped, after.wiped);
}

static void add_fight(struct comparison *comparison, const struct sample *fight,
                      struct sparring_result before, struct sparring_result after)
{
    const struct slices *sections = comparison->sections;
    const struct group *enemies = &fight->enemies;
    add_to_slice(&comparison->all, before, after);
    add_to_slice(slice_named(&sections[SECTION_STAGE], fight->stage), before, after);
    add_to_slice(&sections[SECTION_PARTY_SIZE].list[fight->party_size - 1], before, after);
    if (group_end_of_type(enemies, 0) == enemies->kinds)
        add_to_slice(slice_named(&sections[SECTION_ALONE], enemies->members[0].name), before,
                     after);
    for (size_t i = 0; i < enemies->kinds; i = group_end_of_type(enemies, i))
        add_to_slice(slice_named(&sections[SECTION_IN_GROUP], enemies->members[i].name), before,
                     after);
}

static bool add_fights(struct comparison *comparison, const struct sparring *sparring,
                       const struct sparring_result *before, const struct sparring_result *after)
{
    struct sample fight = {0};
    bool fine = make_slices(comparison);
    for (size_t i = 0; fine && i < (size_t)sparring->fights; i++) {
        fight.enemies.kinds = 0;
        fine = sparring_draw(sparring, i, &fight);
        if (fine)
            add_fight(comparison, &fight, before[i], after[i]);
    }
    group_free(&fight.enemies);
    return fine || complain("out of memory");
}

static struct sparring_result *play_under(const struct sparring *sparring, struct rulebook *rules,
                                          const char *path)
{
    fprintf(stderr, "Playing under %s\n", path);
    return sparring_play(sparring, rules, path);
}

bool comparison_play(struct comparison *comparison, struct sparring sparring)
{
    if (!load_rules_if_named(&comparison->old_rules, comparison->old_path) ||
        !load_rules_if_named(&comparison->new_rules, comparison->new_path) ||
        !check_rulebooks(comparison, sparring.stage))
        return false;
    sparring.rules = comparison->old_rules;
    sparring.other = comparison->new_rules;
    struct sparring_result *before =
        sparring_begin(&sparring)
            ? play_under(&sparring, comparison->old_rules, comparison->old_path)
            : NULL;
    struct sparring_result *after =
        before ? play_under(&sparring, comparison->new_rules, comparison->new_path) : NULL;
    bool played = after && add_fights(comparison, &sparring, before, after);
    free(before);
    free(after);
    sparring_end(&sparring);
    return played;
}

void comparison_free(struct comparison *comparison)
{
    for (enum section section = 0; section < SECTION_COUNT; section++)
        free(comparison->sections[section].list);
    rulebook_release(comparison->old_rules);
    rulebook_release(comparison->new_rules);
}
