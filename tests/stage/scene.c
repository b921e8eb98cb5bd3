#include "stage/scene.h"

#include "engine/numbers.h"
#include "formats/rulebook_file.h"

#define CAST                                                                          \
    "attacks: {smash: {weight: 4, duration_s: 1, power: 0.5}, stomp: {reach_m: 1}}\n" \
    "enemies:\n"                                                                      \
    "  grunt:\n"                                                                      \
    "  archer: {class: ranged}\n"                                                     \
    "  brute: {grid_weight: 3}\n"                                                     \
    "  knight: {attacks: [smash, strike]}\n"                                          \
    "  guard: {aggro_radius_m: 5}\n"                                                  \
    "  giant: {radius_m: 4, outside_budget: true, attacks: [stomp]}\n"

struct stage stage;
struct actor actors[MOST_ENEMIES + 1];

static struct rulebook *rules;
static bool orders_held_up;

void set_stage_with_dda(const char *settings)
{
    if (rules) {
        stage_free(&stage);
        rulebook_release(rules);
    }
    struct problem problem;
    const char *text = format("stages: {default: {%s}}\n" CAST, settings);
    rules = rulebook_parse("scene", text, strlen(text), &problem);
    ck_assert_msg(rules, "%s", problem.text);

    orders_held_up = false;
    stage_init(&stage, rulebook_stage(rules, DEFAULT_STAGE), POLICY_STEADY);
    stage_begin_frame(&stage, 0, 0, false);
    join(HERO, 0, 0);
}

void set_stage(const char *settings)
{
    set_stage_with_dda(format("dda: false, %s", settings));
}

void join(uint32_t id, float x, float y)
{
    struct entrant entrant = {.id = id, .name = "", .max_health = 100, .radius_m = 0.5F};
    ck_assert_int_eq(stage_add_player(&stage, &entrant, stage.profile->capacity), ADMITTED);
    move(id, x, y);
}

void spawn(uint32_t id, const char *type, float x, float y)
{
    struct vec2 home = {x, y};
    ck_assert_int_eq(stage_add_enemy(&stage, id, rulebook_type(rules, type), home, 0), ADMITTED);
    actors[id] = (struct actor){.speed = 4};
}

void attacker(uint32_t id, const char *type, float x, float y)
{
    spawn(id, type, x, y);
    stage_request(&stage, enemy(id), REQUEST_ATTACK, NULL);
}

void move(uint32_t id, float x, float y)
{
    struct body *body = id >= HERO ? &player(id)->body : &enemy(id)->body;
    body->position = (struct vec2){x, y};
}

void stun(uint32_t id, int duration_ms)
{
    stage_stun(&stage, enemy(id), stage.now + duration_ms);
    actors[id].swing_ends_at = 0;
}

static const struct attack *ticket_attack(uint32_t id)
{
    return enemy(id)->type->attacks[enemy(id)->ticket.attack];
}

void begin_swing(uint32_t id)
{
    struct actor *actor = &actors[id];
    ck_assert_uint_ne(order(id)->ticket, 0);
    actor->used_ticket = order(id)->ticket;
    actor->swing_ends_at = stage.now + ticket_attack(id)->duration_ms;
    actor->swings++;
    stage_attack_started(&stage, enemy(id), actor->used_ticket, stage.now);
}

void end_swing(uint32_t id)
{
    stage_attack_ended(&stage, enemy(id), actors[id].used_ticket);
    actors[id].swing_ends_at = 0;
}

void hold_up_orders(bool held_up)
{
    orders_held_up = held_up;
}

void step(void)
{
    int last_slots[MOST_ENEMIES + 1] = {0};
    FOR_EACH_ENEMY (each, &stage)
        last_slots[each->id] = each->sent.order.slot;
    stage_allocate(&stage);
    FOR_EACH_ENEMY (each, &stage) {
        ck_assert_msg(each->sent.order.stop == 0, "enemy %u was told to stop its swing", each->id);
        actors[each->id].slot_changes += each->sent.order.slot != last_slots[each->id];
    }
    stage_begin_frame(&stage, stage.now + FRAME_MS,
                      orders_held_up ? stage.acknowledged : stage.frame, false);
}

void stand_for(int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += FRAME_MS)
        step();
}

static void walk(struct enemy *walker, struct vec2 goal)
{
    struct vec2 way = vec2_sub(goal, walker->body.position);
    float stride_m = actors[walker->id].speed * FRAME_MS / 1000;
    if (vec2_length(way) > stride_m)
        way = vec2_scale(way, stride_m / vec2_length(way));
    walker->body.position = vec2_add(walker->body.position, way);
}

static bool may_swing(const struct enemy *each)
{
    return each->sent.order.ticket != 0 && stage.now >= each->ticket.not_before &&
           each->tracked.gap_m <= ticket_attack(each->id)->reach_m;
}

static void obey(struct enemy *each)
{
    const struct order *told = &each->sent.order;
    const struct target *target = told->target ? stage_target(&stage, told->target) : NULL;
    if (actors[each->id].swing_ends_at != 0) {
        if (stage.now >= actors[each->id].swing_ends_at)
            end_swing(each->id);
    } else if (may_swing(each)) {
        begin_swing(each->id);
    } else if (told->role == ROLE_RETURN) {
        walk(each, told->position);
    } else if (target && told->role != ROLE_IDLE) {
        walk(each, vec2_add(target->body.position, told->detour));
    }
}

void play_for(int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += FRAME_MS) {
        FOR_EACH_ENEMY (each, &stage)
            obey(each);
        step();
    }
}

struct enemy *enemy(uint32_t id)
{
    struct enemy *found = stage_enemy(&stage, id);
    if (!found)
        ck_abort_msg("there is no enemy %u", id);
    return found;
}

struct target *player(uint32_t id)
{
    struct target *found = stage_target(&stage, id);
    if (!found)
        ck_abort_msg("there is no player %u", id);
    return found;
}

const struct order *order(uint32_t id)
{
    return &enemy(id)->sent.order;
}

const char *next_attack(uint32_t id)
{
    return order(id)->ticket ? ticket_attack(id)->name : "";
}

struct vec2 place(uint32_t id)
{
    ck_assert_int_ne(order(id)->slot, NO_SLOT);
    return vec2_add(player(order(id)->target)->body.position, order(id)->position);
}

int ring(uint32_t id)
{
    return layout_ring_of(&stage.profile->layout, order(id)->slot);
}

int holders(void)
{
    int count = 0;
    FOR_EACH_ENEMY (each, &stage)
        count += each->sent.order.role == ROLE_ATTACK;
    return count;
}

void assert_places_apart(void)
{
    FOR_EACH_ENEMY (a, &stage)
        for (const struct enemy *b = stage.enemies; b < a; b++) {
            float apart_m = vec2_distance(place(a->id), place(b->id));
            ck_assert_msg(apart_m >= max_float(1, a->stats.radius_m + b->stats.radius_m),
                          "the places of %u and %u are %g m apart", a->id, b->id, apart_m);
        }
}
