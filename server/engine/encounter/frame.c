/* A frame: its place in the sequence, then its events, its columns, its turns and the decisions. */
#include <inttypes.h>

#include "engine/encounter/lookout.h"
#include "engine/encounter/state.h"

#define WORK_PER_EFFORT 32
#define WORK_PER_EVENT 40
#define SURVEYS_PER_TIDYING 64

static bool check_sequence(struct refusal *refusal, const struct stage *stage,
                           const struct frame *frame)
{
    if (frame->number != stage->frame + 1 || frame->number == 0)
        return REFUSE(refusal, OUT_OF_ORDER, "number", "frame %u came where %u was due",
                      frame->number, stage->frame + 1);
    if (!check_time(refusal, "time_ms", frame->time_ms))
        return false;
    if (frame->time_ms < stage->now)
        return REFUSE(refusal, OUT_OF_ORDER, "time_ms",
                      "game time ran backwards, from %" PRId64 " to %" PRId64, stage->now,
                      frame->time_ms);
    if (frame->orders_applied < stage->acknowledged || frame->orders_applied > stage->frame)
        return REFUSE(refusal, OUT_OF_ORDER, "orders_applied",
                      "orders_applied is %u, and must be from %u to %u", frame->orders_applied,
                      stage->acknowledged, stage->frame);
    return true;
}

/* After the frame's columns, so that each turn starts from where the bodies now are. */
static void take_turns(const struct input *input, struct orders *orders)
{
    orders->turn_count = 0;
    for (size_t i = 0; i < input->turn_count; i++) {
        struct enemy *enemy = stage_enemy(input->stage, input->turns[i]);
        if (!enemy)
            continue;
        struct turn *turn = &orders->turns[orders->turn_count++];
        take_turn(&input->encounter->brains, input->stage, enemy, input->turn_count, turn);
        note_turn(input->stage, enemy, turn, i);
    }
}

void begin_frame(struct encounter *encounter, game_ms now, uint32_t acknowledged, bool interim)
{
    struct stage *stage = &encounter->stage;
    stage_begin_frame(stage, now, acknowledged, interim);
    if (!interim && encounter->navigator && navigator_is_busy(encounter->navigator, stage))
        make_due(stage, DUE_SURVEY);
    encounter->duration_ms += stage->frame_ms;
    FOR_EACH_PLAYER (target, stage) {
        struct player *player = target->player;
        player->grid_total += player->order.capacity.grid * (double)stage->frame_ms;
        player->attack_total += player->order.capacity.attack * (double)stage->frame_ms;
        player->tempo_total += player->order.tempo * (double)stage->frame_ms;
        player->counted_ms += stage->frame_ms;
    }
}

/* Gives back the memory that the fight is done with. */
static void tidy(struct encounter *encounter)
{
    stage_forget_old_departures(&encounter->stage);
    if (encounter->beds)
        beds_trim(encounter->beds, &encounter->stage);
    if (encounter->navigator)
        navigator_tidy(encounter->navigator, &encounter->stage);
}

static void pace(struct encounter *encounter)
{
    const struct stage *stage = &encounter->stage;
    struct director *director = &encounter->director;
    direct(director, stage);
    FOR_EACH_PLAYER (target, stage)
        pacing_curve_add(encounter->curve, stage->now, director->phase,
                         target->player->order.intensity, director->wave_due);
}

static void decide_everything(struct encounter *encounter)
{
    struct stage *stage = &encounter->stage;
    if (encounter->navigator)
        navigator_notice_changes(encounter->navigator, stage);
    if (encounter->has_agents)
        brains_yield(stage);
    if (encounter->has_agents && !encounter->turn_based)
        brains_think(&encounter->brains, stage);
    stage_allocate(stage);
    if (stage->continuous)
        pace(encounter);
    if (encounter->navigator) {
        navigate(encounter->navigator, stage);
        look_out_for_ways(encounter->navigator, stage);
    }
    if (stage->surveys % SURVEYS_PER_TIDYING == 0)
        tidy(encounter);
}

void decide_frame(struct encounter *encounter)
{
    struct stage *stage = &encounter->stage;
    encounter->director.wave_due = false;
    if (stage->due == DUE_SURVEY) {
        decide_everything(encounter);
        return;
    }
    stage_allocate(stage);
    if (encounter->navigator && stage->due == DUE_RIGHTS)
        navigate(encounter->navigator, stage); /* to the new holders' slots */
}

bool encounter_step(struct encounter *encounter, struct rulebook *rules, const struct frame *frame,
                    struct orders *orders, struct refusal *refusal)
{
    struct stage *stage = &encounter->stage;
    if (!check_sequence(refusal, stage, frame) || !check_columns(refusal, frame))
        return false;
    struct input input = {.encounter = encounter, .stage = stage, .refusal = refusal};
    orders->skipped.count = 0;

    begin_frame(encounter, frame->time_ms, frame->orders_applied,
                frame->interim && frame->ids.count == 0);
    prefetch_for_frame(encounter, frame);
    stage->work += frame->events.count * WORK_PER_EVENT;
    if (encounter->beds && stage->due == DUE_SURVEY)
        let_enemies_sleep(encounter);
    if (encounter->rules != rules)
        adopt_rules(encounter, rules);
    for (size_t i = 0; i < frame->events.count; i++)
        if (!apply_event(&input, &frame->events.items[i]))
            skip_part(&orders->skipped, refusal, "events", i);
    stage_order_enemies(stage);
    apply_columns(encounter, frame, &orders->skipped, refusal);
    refusal->unheard = false;
    if (encounter->beds && stage->due == DUE_SURVEY)
        wake_the_disturbed(encounter);
    take_turns(&input, orders);
    decide_frame(encounter);
    collect_orders(encounter, orders);
    orders->effort = stage->work / WORK_PER_EFFORT;
    return true;
}
