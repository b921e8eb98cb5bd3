#include "engine/difficulty/template.h"

#include <math.h>

/* A part's best applicants, in order. The other parts cannot take them all, so no more are needed.
 */
struct shortlist {
    int applicants[MAX_TEMPLATE_PARTS];
    int count;
};

int template_leader(const struct group_template *shape)
{
    int part = shape->part_count - 1;
    while (part >= 0 && !shape->parts[part].leads)
        part--;
    return part;
}

static bool applies_for(const struct applicant *applicant, int part)
{
    return applicant->parts >> part & 1;
}

/* Of those whose strength lies between the two bounds. */
static struct shortlist shortlist_for(int part, int length, const struct applicant *applicants,
                                      size_t count, double above, double below)
{
    struct shortlist list = {0};
    for (size_t i = 0; i < count; i++) {
        const struct applicant *applicant = &applicants[i];
        if (!applies_for(applicant, part) || applicant->strength <= above ||
            applicant->strength >= below)
            continue;
        int at = list.count;
        list.count += list.count < length;
        for (; at > 0 && applicant->rank < applicants[list.applicants[at - 1]].rank; at--)
            if (at < length)
                list.applicants[at] = list.applicants[at - 1];
        if (at < length)
            list.applicants[at] = (int)i;
    }
    return list;
}

static bool is_chosen(const int chosen[MAX_TEMPLATE_PARTS], int applicant)
{
    for (int part = 0; part < MAX_TEMPLATE_PARTS; part++)
        if (chosen[part] == applicant)
            return true;
    return false;
}

/* Gives the part its best applicant that is free, or else one whose part can be given another.
 * `asked` has the parts that have been asked to give theirs up. */
static bool seat(const struct shortlist *lists, int part, int chosen[MAX_TEMPLATE_PARTS],
                 unsigned *asked)
{
    const struct shortlist *list = &lists[part];
    *asked |= 1U << part;
    for (int i = 0; i < list->count; i++) {
        if (!is_chosen(chosen, list->applicants[i])) {
            chosen[part] = list->applicants[i];
            return true;
        }
    }
    for (int i = 0; i < list->count; i++) {
        for (int other = 0; other < MAX_TEMPLATE_PARTS; other++) {
            if (chosen[other] == list->applicants[i] && !(*asked >> other & 1) &&
                seat(lists, other, chosen, asked)) {
                chosen[part] = list->applicants[i];
                return true;
            }
        }
    }
    return false;
}

static double strongest_for(int part, const struct applicant *applicants, size_t count)
{
    double strongest = 0;
    for (size_t i = 0; i < count; i++)
        if (applies_for(&applicants[i], part) && applicants[i].strength > strongest)
            strongest = applicants[i].strength;
    return strongest;
}

bool template_fill(const struct group_template *shape, const struct applicant *applicants,
                   size_t count, double ceiling, int chosen[MAX_TEMPLATE_PARTS])
{
    int leader = template_leader(shape);
    ceiling = leader < 0 ? INFINITY : fmin(ceiling, strongest_for(leader, applicants, count));
    struct shortlist lists[MAX_TEMPLATE_PARTS] = {0};
    for (int part = 0; part < MAX_TEMPLATE_PARTS; part++) {
        chosen[part] = NO_APPLICANT;
        if (part < shape->part_count && part != leader)
            lists[part] = shortlist_for(part, shape->part_count, applicants, count, 0, ceiling);
    }
    for (int part = 0; part < shape->part_count; part++)
        if (part != leader && shape->parts[part].least > 0 &&
            !seat(lists, part, chosen, &(unsigned){0}))
            return false;

    double strongest_follower = 0;
    for (int part = 0; part < shape->part_count; part++)
        if (shape->parts[part].least == 0)
            seat(lists, part, chosen, &(unsigned){0});
    for (int part = 0; part < shape->part_count; part++)
        if (chosen[part] != NO_APPLICANT)
            strongest_follower = fmax(strongest_follower, applicants[chosen[part]].strength);
    if (leader < 0)
        return true;
    lists[leader] = shortlist_for(leader, 1, applicants, count, strongest_follower, INFINITY);
    return seat(lists, leader, chosen, &(unsigned){0});
}
