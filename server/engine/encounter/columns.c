/* A frame's columns: where the actors are, and their health. */
#include "engine/encounter/state.h"

#define MAX_FRAME_ACTORS (2 * (MAX_TARGETS + MAX_ENEMIES))

static bool check_column(struct refusal *refusal, const char *field, size_t length, size_t ids)
{
    return length == 0 || length == ids ||
           REFUSE(refusal, INVALID, field, "%s has %zu values for %zu ids", field, length, ids);
}

bool check_columns(struct refusal *refusal, const struct frame *frame)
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

static bool are_within(const float *values, size_t count, float most)
{
    unsigned within = 0;
    for (size_t i = 0; i < count; i++)
        within += fabsf(values[i]) <= most;
    return within == count;
}

static bool are_columns_in_range(const struct frame *frame)
{
    return are_within(frame->x.items, frame->x.count, MAX_COORDINATE_M) &&
           are_within(frame->y.items, frame->y.count, MAX_COORDINATE_M) &&
           are_within(frame->height.items, frame->height.count, MAX_COORDINATE_M) &&
           are_within(frame->facing.items, frame->facing.count, MAX_COORDINATE_M) &&
           are_within(frame->health.items, frame->health.count, MAX_AMOUNT);
}

static void set_enemy_health(struct stage *stage, struct enemy *enemy, float health)
{
    if (health == enemy->body.health)
        return;
    if (health <= 0 && !is_down(&enemy->body))
        feel_kill(stage, enemy);
    stage_set_enemy_health(stage, enemy, health);
}

static void move_body(struct stage *stage, struct body *body, const struct frame *frame, size_t row)
{
    if (frame->x.count)
        stage_move(stage, body, (struct vec2){frame->x.items[row], frame->y.items[row]});
    if (frame->height.count)
        body->height = frame->height.items[row];
    if (frame->facing.count)
        body->facing = frame->facing.items[row];
}

/* Rows that follow each other, for enemies that do. A column at a time is much the quicker. */
static void apply_enemies_rows(struct stage *stage, struct enemy *enemies, size_t count,
                               struct frame frame, size_t row)
{
    for (size_t i = 0; frame.x.count && i < count; i++)
        stage_move(stage, &enemies[i].body,
                   (struct vec2){frame.x.items[row + i], frame.y.items[row + i]});
    for (size_t i = 0; frame.height.count && i < count; i++)
        enemies[i].body.height = frame.height.items[row + i];
    for (size_t i = 0; frame.facing.count && i < count; i++)
        enemies[i].body.facing = frame.facing.items[row + i];
    for (size_t i = 0; frame.health.count && i < count; i++)
        set_enemy_health(stage, &enemies[i], frame.health.items[row + i]);
}

static void apply_targets_row(struct stage *stage, struct target *target, const struct frame *frame,
                              size_t row)
{
    if (frame->height.count &&
        fabsf(frame->height.items[row] - target->body.height) > LONGEST_STEP_M)
        make_due(stage, DUE_SURVEY);
    move_body(stage, &target->body, frame, row);
    if (frame->health.count)
        stage_set_target_health(stage, target, frame->health.items[row]);
}

/* It sleeps through a row that leaves its health as it is. */
static void apply_sleepers_row(struct encounter *encounter, struct bed *bed,
                               const struct frame *frame, size_t row)
{
    struct body *body = &bed->sleeper->enemy.body;
    struct body moved = *body;
    move_body(&encounter->stage, &moved, frame, row);
    move_sleeper(encounter->beds, bed, moved.position);
    *body = moved;
    if (frame->health.count && frame->health.items[row] != body->health)
        set_enemy_health(&encounter->stage, wake(encounter->beds, bed, &encounter->stage),
                         frame->health.items[row]);
}

/* If the row is an enemy's, `next` becomes the index after it. */
static bool apply_row(struct encounter *encounter, const struct frame *frame, size_t row,
                      size_t *next, struct refusal *refusal)
{
    struct stage *stage = &encounter->stage;
    uint32_t id = refusal->actor = frame->ids.items[row];
    struct target *target = stage_target(stage, id);
    struct enemy *enemy = target ? NULL : stage_enemy(stage, id);
    struct bed *bed = target || enemy ? NULL : find_sleeper(encounter, id);
    if (!target && !enemy && !bed)
        return excuse_absence(refusal, stage, "", id, "player or enemy");
    if (!check_row(refusal, frame, row))
        return false;
    if (target) {
        apply_targets_row(stage, target, frame, row);
    } else if (enemy) {
        apply_enemies_rows(stage, enemy, 1, *frame, row);
        *next = (size_t)(enemy - stage->enemies) + 1;
    } else {
        apply_sleepers_row(encounter, bed, frame, row);
    }
    return true;
}

/* How many rows from this one on are for the enemies from this index on. */
static size_t rows_in_step(const struct stage *stage, size_t index, const struct frame *frame,
                           size_t row)
{
    size_t most = stage->enemy_count - index < frame->ids.count - row ? stage->enemy_count - index
                                                                      : frame->ids.count - row;
    size_t count = 0;
    while (count < most && stage->enemies[index + count].id == frame->ids.items[row + count])
        count++;
    return count;
}

/* Most rows are sound, and come in the order of the enemies. Those need no search and no check. */
void apply_columns(struct encounter *encounter, const struct frame *frame, struct skipped *skipped,
                   struct refusal *refusal)
{
    struct stage *stage = &encounter->stage;
    bool are_sound = frame->ids.count > 0 && are_columns_in_range(frame);
    for (size_t row = 0, next = 0; row < frame->ids.count;) {
        size_t count = are_sound ? rows_in_step(stage, next, frame, row) : 0;
        if (count > 0)
            apply_enemies_rows(stage, &stage->enemies[next], count, *frame, row);
        else if (!apply_row(encounter, frame, row, &next, refusal))
            skip_part(skipped, refusal, "ids", row);
        next += count;
        row += count > 0 ? count : 1;
    }
}
