#include "console/survey.h"

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#include "console/encounter_json.h"

#define MAX_SURVEYED 10000
#define USUAL_SUMMARY_BYTES 2048

struct surveyed {
    uint64_t number;
    json_t *summary;
    size_t cast; /* players and spawns, when the summary was made */
    json_int_t frames, start_ms, end_ms, duration_ms, most_enemies;
    json_int_t differences, first_difference;
    UT_hash_handle hh;
};

static struct surveyed *entry_for(struct survey *survey, uint64_t number)
{
    struct surveyed *entry;
    HASH_FIND(hh, survey->encounters, &number, sizeof number, entry);
    if (entry || HASH_COUNT(survey->encounters) == MAX_SURVEYED ||
        !(entry = calloc(1, sizeof *entry)))
        return entry;
    entry->number = number;
    HASH_ADD(hh, survey->encounters, number, sizeof number, entry);
    if (entry->hh.tbl)
        return entry;
    free(entry);
    return NULL;
}

void survey_note(struct survey *survey, struct listed_encounter listed,
                 const struct problem *difference)
{
    if (difference && !*survey->difference.text)
        survey->difference = *difference;
    if (!listed.encounter)
        return;
    const struct encounter_summary summary = encounter_summarize(listed.encounter);
    struct surveyed *entry = summary.frame > 0 ? entry_for(survey, listed.number) : NULL;
    if (!entry)
        return;
    size_t cast = summary.player_count + group_size(summary.fought);
    if (!entry->summary || cast != entry->cast) {
        json_decref(entry->summary);
        entry->summary = describe_briefly(listed);
        entry->cast = cast;
    }
    if (difference && entry->differences++ == 0)
        entry->first_difference = entry->frames;
    if (entry->frames++ == 0)
        entry->start_ms = summary.now;
    entry->end_ms = summary.now;
    entry->duration_ms = summary.duration_ms;
    if ((json_int_t)summary.enemy_count > entry->most_enemies)
        entry->most_enemies = (json_int_t)summary.enemy_count;
}

json_t *survey_describe_encounters(const struct survey *survey)
{
    json_t *list = json_array();
    for (const struct surveyed *entry = survey->encounters; entry; entry = entry->hh.next) {
        json_t *json = json_copy(entry->summary);
        add_member(&json, "start", json_integer(entry->start_ms));
        add_member(&json, "end", json_integer(entry->end_ms));
        add_member(&json, "duration", json_integer(entry->duration_ms));
        add_member(&json, "enemyCount", json_integer(entry->most_enemies));
        add_member(&json, "frames", json_integer(entry->frames));
        add_member(&json, "differences", json_integer(entry->differences));
        add_member(&json, "firstDifference", json_integer(entry->first_difference));
        add_item(&list, json);
    }
    return list;
}

size_t survey_bytes(const struct survey *survey)
{
    return HASH_COUNT(survey->encounters) * (size_t)USUAL_SUMMARY_BYTES;
}

void survey_free(struct survey *survey)
{
    struct surveyed *entry = survey->encounters;
    HASH_CLEAR(hh, survey->encounters);
    for (struct surveyed *next; entry; entry = next) {
        next = entry->hh.next;
        json_decref(entry->summary);
        free(entry);
    }
}
