#include <stdlib.h>

#include "engine/stage/lively.h"
#include "engine/stage/nearby.h"
#include "engine/stage/roster.h"

void stage_init(struct stage *stage, const struct stage_profile *profile, enum policy policy)
{
    *stage = (struct stage){
        .profile = profile, .settings = policy_settings_for(profile, policy), .due = DUE_SURVEY};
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
    free(stage->attackers);
    free(stage->cooldowns);
    free(stage->map.lists);
    free(stage->departures);
}

static bool has_unfinished_pass(const struct stage *stage)
{
    static const uint16_t none[PASS_KINDS];
    return memcmp(stage->resumes_at, none, sizeof none) != 0;
}

/* By the clock, so that a fight keeps its beat when it resumes. It takes the first at once. */
static bool is_time_to_sample(const struct stage *stage)
{
    game_ms every_ms = stage->is_late ? SAMPLE_MS : RELAXED_SAMPLE_MS;
    return stage->surveys < 2 || stage->now / every_ms != stage->sampled_at / every_ms;
}

void stage_begin_frame(struct stage *stage, game_ms now, uint32_t acknowledged, bool interim)
{
    assert(now >= stage->now && acknowledged <= stage->frame);
    stage->frame_ms = stage->frame == 0 ? 0 : now - stage->now;
    stage->elapsed_ms = stage->frame == 0 ? 0 : now - stage->surveyed_at;
    stage->now = now;
    stage->frame++;
    stage->acknowledged = acknowledged;
    stage->work = 0;

    stage->samples =
        stage->frame == 1 || (!interim && (is_time_to_sample(stage) || has_unfinished_pass(stage)));
    if (stage->samples) {
        stage->sampled_at = now;
        stage->is_late = 1000 * lateness_s(stage) >= RELAXED_SAMPLE_MS - SAMPLE_MS;
    }
    stage->due = DUE_NOTHING;
    /* While the clock stands still, as in some turn-based games, no sample would ever come. */
    bool waits_for_sample = has_lively_steps(stage) && stage->frame_ms > 0;
    if (stage->samples || !(interim || waits_for_sample))
        make_due(stage, DUE_SURVEY);
}

static void survey(struct stage *stage)
{
    bool is_lively = has_lively_steps(stage);
    stage->surveyed_at = stage->now;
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
}

/* It goes by what the last survey found. */
static void hand_on_rights(struct stage *stage)
{
    rank_requests(stage);
    release_lapsed_rights(stage);
    map_positions(stage);
    grant_rights(stage);
    if (has_lively_steps(stage)) {
        settle_leavers(stage);
        clear_lines_of_fire(stage);
    }
    seat_the_unseated(stage);
}

void stage_allocate(struct stage *stage)
{
    if (stage->roster_changed)
        make_due(stage, DUE_SURVEY);
    stage_order_enemies(stage);
    if (stage->due == DUE_SURVEY)
        list_attackers(stage);
    if (stage->due > DUE_NOTHING || stage->has_recalls)
        settle_hand_overs(stage);
    if (stage->due == DUE_NOTHING)
        return;
    struct boxes boxes;
    boxes.are_drawn = false;
    stage->boxes = &boxes;
    if (stage->due == DUE_SURVEY)
        survey(stage);
    else if (stage->due == DUE_RIGHTS)
        hand_on_rights(stage);
    if (stage->due >= DUE_RIGHTS)
        list_attackers(stage);
    select_attacks(stage);
    write_orders(stage);
    stage->boxes = NULL;
}
