/* A frame: its place in the sequence, then its events, its columns, its turns and the decisions. */
#include <inttypes.h>

#include "engine/encounter/lookout.h"
#include "engine/encounter/state.h"

#define MAX_FRAME_ACTORS (2 * (MAX_TARGETS + MAX_ENEMIES))
#define WORK_PER_EFFORT 32
#define WORK_PER_EVENT 40
#define FRAMES_PER_TIDYING 64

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

static bool check_column(struct refusal *refusal, const char *field, size_t length, size_t ids)
{
    return length == 0 || length == ids ||
           REFUSE(refusal, INVALID, field, "%s has %zu values for %zu ids", field, length, ids);
}

static bool check_columns(struct refusal *refusal, const struct frame *frame)
{
    size_t ids = frame->ids.count;
    if (ids > (size_t)MAX_FRAME_ACTORS)
        return REFUSE(refusal, INVALID, "ids", "a frame has at most %d ids", MAX_FRAME_ACTORS);
    if (frame->x.count != frame->y.count)
        return REFUSE(refusal, INVALID, "y", "y has %zu values where x has %zu", frame->y.count,
                      frame->x.count);
    return check_column(refusal, "x", frame->x.count, ids) &&
           check_column(refusal, "height", frame->height.count, ids) &&
           check_column(refusal, "facing", frame->facing.count, ids) &&
           check_column(refusal, "health", frame->health.count, ids);
}

static bool check_row(struct refusal *refusal, const struct frame *frame, size_t row)
{
    return (!frame->x.count || (check_coordinate(refusal, "x", frame->x.items[row]) &&
                                check_coordinate(refusal, "y", frame->y.items[row]))) &&
           (!frame->height.count ||
            check_coordinate(refusal, "height", frame->height.items[row])) &&
           (!frame->facing.count ||
            check_coordinate(refusal, "facing", frame->facing.items[row])) &&
           (!frame->health.count || check_amount(refusal, "health", frame->health.items[row]));
}

static void set_enemy_health(struct stage *stage, struct enemy *enemy, float health)
{
    if (health <= 0 && !is_down(&enemy->body))
        feel_kill(stage, enemy);
    stage_set_enemy_health(stage, enemy, health);
}

/* It sleeps through a row that leaves its health as it is. */
static bool apply_sleepers_row(struct encounter *encounter, struct bed *bed,
                               const struct frame *frame, size_t row, struct refusal *refusal)
{
    struct body *body = &bed->sleeper->enemy.body;
    if (!check_row(refusal, frame, row))
        return false;
    if (frame->x.count)
        move_sleeper(encounter->beds, bed, (struct vec2){frame->x.items[row], frame->y.items[row]});
    if (frame->height.count)
        body->height = frame->height.items[row];
    if (frame->facing.count)
        body->facing = frame->facing.items[row];
    if (frame->health.count && frame->health.items[row] != body->health)
        set_enemy_health(&encounter->stage, wake(encounter->beds, bed, &encounter->stage),
                         frame->health.items[row]);
    return true;
}

/* Rows mostly come in the order of their ids, so the enemy at `next` is tried first. */
static bool apply_row(struct encounter *encounter, const struct frame *frame, size_t row,
                      size_t *next, struct refusal *refusal)
{
    struct stage *stage = &encounter->stage;
    uint32_t id = refusal->actor = frame->ids.items[row];
    bool guessed = *next < stage->enemy_count && stage->enemies[*next].id == id;
    struct enemy *enemy = guessed ? &stage->enemies[*next] : stage_enemy(stage, id);
    struct target *target = enemy ? NULL : stage_target(stage, id);
    if (!enemy && !target) {
        struct bed *bed = find_sleeper(encounter, id);
        return bed ? apply_sleepers_row(encounter, bed, frame, row, refusal)
                   : excuse_absence(refusal, stage, "", id, "player or enemy");
    }
    if (enemy)
        *next = (size_t)(enemy - stage->enemies) + 1;
    if (!check_row(refusal, frame, row))
        return false;

    struct body *body = enemy ? &enemy->body : &target->body;
    if (frame->x.count)
        body->position = (struct vec2){frame->x.items[row], frame->y.items[row]};
    if (frame->height.count)
        body->height = frame->height.items[row];
    if (frame->facing.count)
        body->facing = frame->facing.items[row];
    if (frame->health.count && enemy)
        set_enemy_health(stage, enemy, frame->health.items[row]);
    else if (frame->health.count)
        stage_set_target_health(stage, target, frame->health.items[row]);
    return true;
}

/* After the frame's columns, so that each turn starts from where the bodies now are. */
static void take_turns(const struct input *input, struct orders *orders)
{
    orders->turn_count = 0;
    for (size_t i = 0; i < input->turn_count; i++) {
        struct enemy *enemy = stage_enemy(input->stage, input->turns[i]);
        if (enemy)
            take_turn(&input->encounter->brains, input->stage, enemy, input->turn_count,
                      &orders->turns[orders->turn_count++]);
    }
}

void begin_frame(struct encounter *encounter, game_ms now, uint32_t acknowledged)
{
    struct stage *stage = &encounter->stage;
    stage_begin_frame(stage, now, acknowledged);
    encounter->duration_ms += stage->elapsed_ms;
    FOR_EACH_PLAYER (target, stage) {
        struct player *player = target->player;
        player->grid_total += player->order.capacity.grid * (double)stage->elapsed_ms;
        player->attack_total += player->order.capacity.attack * (double)stage->elapsed_ms;
        player->tempo_total += player->order.tempo * (double)stage->elapsed_ms;
        player->counted_ms += stage->elapsed_ms;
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

void decide_frame(struct encounter *encounter)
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
    if (stage->frame % FRAMES_PER_TIDYING == 0)
        tidy(encounter);
}

bool encounter_step(struct encounter *encounter, struct rulebook *rules, const struct frame *frame,
                    struct orders *orders, struct refusal *refusal)
{
    struct stage *stage = &encounter->stage;
    if (!check_sequence(refusal, stage, frame) || !check_columns(refusal, frame))
        return false;
    struct input input = {.encounter = encounter, .stage = stage, .refusal = refusal};
    orders->skipped.count = 0;

    begin_frame(encounter, frame->time_ms, frame->orders_applied);
    stage->work += frame->events.count * WORK_PER_EVENT;
    if (encounter->beds)
        let_enemies_sleep(encounter);
    if (encounter->rules != rules)
        adopt_rules(encounter, rules);
    for (size_t i = 0; i < frame->events.count; i++)
        if (!apply_event(&input, &frame->events.items[i]))
            skip_part(&orders->skipped, refusal, "events", i);
    stage_order_enemies(stage);
    for (size_t i = 0, next = 0; i < frame->ids.count; i++)
        if (!apply_row(encounter, frame, i, &next, refusal))
            skip_part(&orders->skipped, refusal, "ids", i);
    refusal->unheard = false;
    if (encounter->beds)
        wake_the_disturbed(encounter);
    take_turns(&input, orders);
    decide_frame(encounter);
    collect_orders(encounter, orders);
    orders->effort = stage->work / WORK_PER_EFFORT;
    return true;
}
