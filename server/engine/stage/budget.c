/* What outlasts a swing in a player's budget: global cooldowns, and the weight of what lingers. */
#include "engine/array.h"
#include "engine/stage/steps.h"

/* Against one player. A further skill waits until one of these has cooled down. */
#define MOST_CLOCKS 256

static struct skill_clock *spare_clock(const struct stage *stage, struct budget *budget)
{
    if (budget->clock_count < MOST_CLOCKS)
        return ARRAY_RESERVE(budget->clocks, budget->clock_capacity, budget->clock_count + 1)
                   ? &budget->clocks[budget->clock_count++]
                   : NULL;
    for (size_t i = 0; i < budget->clock_count; i++)
        if (!budget->clocks[i].ticket_out && budget->clocks[i].ready_at <= stage->now)
            return &budget->clocks[i];
    return NULL;
}

struct skill_clock *skill_clock(const struct stage *stage, struct budget *budget,
                                const struct attack *skill)
{
    skill = original_of(skill);
    for (size_t i = 0; i < budget->clock_count; i++)
        if (budget->clocks[i].skill == skill)
            return &budget->clocks[i];
    struct skill_clock *clock = spare_clock(stage, budget);
    if (clock)
        *clock = (struct skill_clock){.skill = skill};
    return clock;
}

/* With no room for another entry, the weight joins the one that ends soonest, and both then end at
 * the later time. That errs in the player's favour. */
void add_lingering(struct budget *budget, struct lingering added)
{
    struct lingering *soonest = budget->lingering;
    for (struct lingering *each = soonest; each < budget->lingering + MOST_LINGERING; each++)
        if (each->ends_ms < soonest->ends_ms)
            soonest = each;
    uint32_t weight = (uint32_t)min_int((int)added.weight, MOST_LINGERING_WEIGHT - budget->lingers);
    budget->lingers += (int)weight;
    *soonest =
        (struct lingering){soonest->weight + weight, later_of(soonest->ends_ms, added.ends_ms)};
}

void end_lingering(const struct stage *stage, struct budget *budget)
{
    for (int i = 0; budget->lingers > 0 && i < MOST_LINGERING; i++) {
        if (budget->lingering[i].ends_ms <= stage->now) {
            budget->lingers -= (int)budget->lingering[i].weight;
            budget->lingering[i] = (struct lingering){0};
        }
    }
}
