#include "worker/search.h"

#include <stdio.h>

#include "engine/difficulty/setting.h"

static bool find_group(struct job *job, const struct party_records *records)
{
    const struct difficulty_model *model = &job->rules->difficulty;
    const struct party party = {&job->fight, records->players, records->recent,
                                records->recent_count};
    if (!generate_group(&job->fight.enemies, &job->shortfall, model, &job->request, &party))
        return false;
    if (job->shortfall.kind == SHORTFALL_NO_GROUP)
        return true;
    allow_for_setting(&model->baseline, &job->fight);
    for (size_t i = 0; i < records->player_count; i++)
        job->estimates[i] = knowledge_estimate(&records->players[i], model, &job->fight, i);
    return true;
}

static bool place(struct job *job)
{
    struct placement *placement = &job->placement;
    const struct group *group = &job->fight.enemies;
    struct spawn_body bodies[MAX_GENERATED];
    int count = 0;
    for (size_t i = 0; i < group->kinds; i++) {
        const struct enemy_type *type = rulebook_type(job->rules, group->members[i].name);
        for (uint32_t n = 0; n < group->members[i].count; n++)
            bodies[count++] = (struct spawn_body){type->radius_m, type->movement == MOBILITY_FLY,
                                                  type->movement == MOBILITY_STATIC};
    }
    int placed = find_spawn_points(&placement->grid, &placement->band, bodies, count,
                                   placement->points, &placement->obstacle);
    placement->point_count = placed > 0 ? (size_t)placed : 0;
    return placed >= 0;
}

static void generate(struct job *job)
{
    job->failed = !find_group(job, job->records) || (job->placement.points && !place(job));
    if (job->failed)
        snprintf(job->failure, sizeof job->failure, "out of memory");
}

static void decide(struct deliberation *task)
{
    if (battle_verdict(&task->battle) == UNDECIDED)
        bots_decide(&task->battle, task->strength, task->seed, &task->decision);
}

void search_run(struct job *job)
{
    if (job->kind == JOB_DECIDE)
        decide(job->deliberation);
    else
        generate(job);
}
