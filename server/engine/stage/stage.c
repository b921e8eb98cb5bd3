#include <stdlib.h>

#include "engine/stage/lively.h"
#include "engine/stage/roster.h"

void stage_init(struct stage *stage, const struct stage_profile *profile, enum policy policy)
{
    *stage = (struct stage){.profile = profile, .settings = policy_settings_for(profile, policy)};
}

void stage_free(struct stage *stage)
{
    FOR_EACH_TARGET (target, stage) {
        free(target->budget.clocks);
        free(target->player);
    }
    free(stage->targets);
    free(stage->enemies);
    free(stage->roster);
    free(stage->line);
    free(stage->cooldowns);
    free(stage->map.lists);
    free(stage->departures);
}

void stage_begin_frame(struct stage *stage, game_ms now, uint32_t acknowledged)
{
    assert(now >= stage->now && acknowledged <= stage->frame);
    stage->elapsed_ms = stage->frame == 0 ? 0 : now - stage->now;
    stage->now = now;
    stage->frame++;
    stage->acknowledged = acknowledged;
    stage->work = 0;
}

void stage_allocate(struct stage *stage)
{
    bool is_lively = has_lively_steps(stage);
    stage_order_enemies(stage);
    settle_hand_overs(stage);
    raise_alerts(stage);
    if (is_lively)
        watch_targets(stage);
    track_enemies(stage);
    adjust_capacities(stage);
    rank_requests(stage);
    reopen_rights(stage);
    if (is_lively)
        call_successors(stage);
    release_lapsed_rights(stage);
    map_positions(stage);
    grant_rights(stage);
    if (is_lively) {
        settle_enemies(stage);
        prowl(stage);
        clear_jams(stage);
        clear_lines_of_fire(stage);
    }
    assign_slots(stage);
    select_attacks(stage);
    write_orders(stage);
}
