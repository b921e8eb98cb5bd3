#include "engine/checks.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CELLS_PER_BYTE 4

bool refuse(struct refusal *refusal, enum refusal_code code, const char *field, const char *format,
            ...)
{
    refusal->code = code;
    if (refusal->unheard)
        return false;
    name_copy(refusal->field, sizeof refusal->field, field);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal->message, sizeof refusal->message, format, arguments);
    va_end(arguments);
    /* Other languages refuse a string that was cut inside a character. */
    refusal->message[utf8_valid_length(refusal->message, strlen(refusal->message))] = '\0';
    return false;
}

bool refuse_for_memory(struct refusal *refusal)
{
    return REFUSE(refusal, BUSY, "", "the server is out of memory");
}

bool refuse_within(struct refusal *refusal, const char *list, size_t index)
{
    char field[2 * sizeof refusal->field];
    snprintf(field, sizeof field, "%s[%zu]%s%s", list, index, *refusal->field ? "." : "",
             refusal->field);
    name_copy(refusal->field, sizeof refusal->field, field);
    return false;
}

void skip_part(struct skipped *skipped, struct refusal *refusal, const char *list, size_t index)
{
    if (skipped->count < MAX_SKIPPED) {
        refuse_within(refusal, list, index);
        skipped->first[skipped->count] = *refusal;
    }
    refusal->unheard = ++skipped->count >= MAX_SKIPPED;
    refusal->actor = 0;
}

bool check_range(struct refusal *refusal, const char *field, double value, double least,
                 double most)
{
    if (value >= least && value <= most)
        return true;
    return REFUSE(refusal, INVALID, field, "%s is %g, and must be from %g to %g", field, value,
                  least, most);
}

bool check_time(struct refusal *refusal, const char *field, int64_t time_ms)
{
    if (time_ms >= 0 && time_ms <= GAME_MS_MAX)
        return true;
    return REFUSE(refusal, INVALID, field, "%s is %lld, and must be from 0 to 2^53", field,
                  (long long)time_ms);
}

bool check_point(struct refusal *refusal, const char *field, struct vec2 point)
{
    return check_coordinate(refusal, field, point.x) && check_coordinate(refusal, field, point.y);
}

bool check_outcome(struct refusal *refusal, enum outcome outcome)
{
    return check_range(refusal, "outcome", (int)outcome, OUTCOME_UNSTATED, OUTCOME_ABANDONED);
}

bool check_party(struct refusal *refusal, double party, double *strength)
{
    *strength = party == 0 ? 1 : party;
    return check_range(refusal, "party", *strength, LEAST_PARTY, MOST_PARTY);
}

bool check_name(struct refusal *refusal, const char *field, const char *text, size_t size)
{
    const char *fault = name_fault(text, strlen(text), size);
    return !fault || REFUSE(refusal, INVALID, field, "%s %s", field, fault);
}

bool check_name_if_given(struct refusal *refusal, const char *field, const char *text, size_t size)
{
    return !*text || check_name(refusal, field, text, size);
}

static bool check_group_fault(struct refusal *refusal, const char *field, const char *fault)
{
    if (fault == group_out_of_memory)
        return refuse_for_memory(refusal);
    return !fault ||
           REFUSE(refusal, INVALID, field, "the group %s; write it like brute:2+sniper", fault);
}

static const char *hint_for(const struct rulebook *rules, const char *unknown)
{
    for (size_t i = 0; i < rules->type_count; i++)
        if (type_has_tag(&rules->types[i], unknown))
            return "; that is a tag, and a group names only types";
    return strchr(unknown, '@') ? "; a level comes after a count, as in goblin:1@12" : "";
}

bool check_group(struct refusal *refusal, const char *field, const char *text,
                 const struct rulebook *rules, struct group *group)
{
    if (!check_group_fault(refusal, field, group_parse(group, text, strlen(text))))
        return false;
    const char *unknown = rulebook_adopt_group(rules, group);
    return !unknown ||
           REFUSE(refusal, UNKNOWN_NAME, field, "the rulebook has no enemy type \"%s\"%s", unknown,
                  hint_for(rules, unknown));
}

struct known_enemies {
    const struct rulebook *rules;
    struct group *group;
};

static const char *tally_if_known(void *context, const struct group_member *part)
{
    const struct known_enemies *known = context;
    const struct enemy_type *type = rulebook_type_ever(known->rules, part->name);
    return type ? group_tally(known->group, type->name, part->count, part->level) : NULL;
}

bool check_known_enemies(struct refusal *refusal, const char *field, const char *text,
                         const struct rulebook *rules, struct group *group)
{
    struct known_enemies known = {rules, group};
    return !*text || check_group_fault(refusal, field,
                                       group_scan(text, strlen(text), tally_if_known, &known));
}

static bool unpack_cells(struct refusal *refusal, const struct map_source *map, struct grid *grid)
{
    size_t count = grid_cell_count(grid);
    size_t bytes = (count + CELLS_PER_BYTE - 1) / CELLS_PER_BYTE;
    if (map->cell_bytes != bytes)
        return REFUSE(refusal, INVALID, "cells", "a %d by %d map takes %zu bytes, not %zu",
                      grid->width, grid->height, bytes, map->cell_bytes);
    uint8_t *cells = malloc(count);
    if (!cells)
        return refuse_for_memory(refusal);
    for (size_t i = 0; i < count; i++)
        cells[i] = map->cells[i / CELLS_PER_BYTE] >> (i % CELLS_PER_BYTE * 2) & 3;
    grid->cells = cells;
    return true;
}

bool check_map(struct refusal *refusal, const struct map_source *map, const struct rulebook *rules,
               bool may_be_retired, struct grid *grid)
{
    if (map->kind == MAP_PACKED) {
        *grid = (struct grid){(int)map->width, (int)map->height, map->cell_m, map->origin, NULL};
        return check_range(refusal, "width", map->width, 1, MAX_PACKED_SIDE) &&
               check_range(refusal, "height", map->height, 1, MAX_PACKED_SIDE) &&
               check_range(refusal, "cell_size", map->cell_m, 0.1F, 100) &&
               check_point(refusal, "origin", map->origin) && unpack_cells(refusal, map, grid);
    }
    if (map->kind != MAP_NAMED)
        return REFUSE(refusal, INVALID, "map", "the map needs a name or a grid");
    if (!check_name(refusal, "map", map->name, NAME_SIZE))
        return false;
    const struct named_map *named = rulebook_map_ever(rules, map->name);
    if (!named || !(may_be_retired || rulebook_map(rules, map->name)))
        return REFUSE(refusal, UNKNOWN_NAME, "map", "the rulebook has no map \"%s\"", map->name);
    *grid = named->grid;
    return true;
}
