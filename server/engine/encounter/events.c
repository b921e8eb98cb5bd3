/* Checks each kind of event, and passes it to the stage. */
#include "engine/encounter/state.h"

#define WORK_PER_ARRIVAL 256
#define MOST_THREAT_FACTOR 1000
#define MOST_THREATS_TO_ALL 256 /* in a frame, since each goes through every enemy */

static bool apply_request(struct input *input, const struct event *event, struct enemy *enemy)
{
    const struct target *target = stage_target(input->stage, event->player);
    if (event->player != 0 && !target &&
        !excuse_absence(input->refusal, input->stage, "target", event->player, "player"))
        return false;
    if (!check_range(input->refusal, "kind", event->request, REQUEST_NONE, REQUEST_WITHDRAW))
        return false;
    stage_request(input->stage, enemy, (enum request)event->request, target);
    return true;
}

static bool apply_attack(struct input *input, const struct event *event, struct enemy *enemy)
{
    struct stage *stage = input->stage;
    uint32_t ticket = event->attack.ticket;
    game_ms time_ms = event->attack.time_ms;
    bool ends_a_report = event->kind == EVENT_ATTACK_ENDED && ticket == NO_TICKET_NEEDED;
    if (ticket == 0 || (ticket > stage->last_ticket && !ends_a_report))
        return REFUSE(input->refusal, INVALID, "ticket", "ticket %u was never issued", ticket);
    if (!check_range(input->refusal, "time_ms", (double)time_ms, 0, (double)stage->now))
        return false;
    if (event->kind == EVENT_ATTACK_STARTED)
        stage_attack_started(stage, enemy, ticket, time_ms ? time_ms : stage->now);
    else if (event->kind == EVENT_ATTACK_DECLINED)
        stage_attack_declined(stage, enemy, ticket, stage->now + event->attack.pause_ms);
    else
        stage_attack_ended(stage, enemy, ticket);
    return true;
}

static bool apply_named_attack(struct input *input, const struct event *event, struct enemy *enemy)
{
    struct stage *stage = input->stage;
    struct refusal *refusal = input->refusal;
    const char *name = event->attack.name;
    if (!check_name(refusal, "attack", name, NAME_SIZE))
        return false;
    int attack = type_attack_index(enemy->type, name);
    if (attack < 0)
        return REFUSE(refusal, INVALID, "attack", "\"%s\" has no attack \"%s\"", enemy->type->name,
                      name);
    if (event->kind == EVENT_ATTACK_ENABLED) {
        stage_enable_attack(enemy, attack, event->attack.enabled);
        return true;
    }
    const struct target *target = stage_target(stage, event->player);
    game_ms time_ms = event->attack.time_ms;
    if (!check_range(refusal, "time_ms", (double)time_ms, 0, (double)stage->now) ||
        (event->player != 0 && !target &&
         !excuse_absence(refusal, stage, "target", event->player, "player")))
        return false;
    stage_attack_reported(stage, enemy, attack, target, time_ms ? time_ms : stage->now);
    return true;
}

/* A brain that is searching or fleeing still has its table. */
static bool is_in_the_fight(const struct stage *stage, const struct enemy *enemy)
{
    return enemy->tracked.engaged ||
           (stage->settings->threat_table && enemy->wants.quarry != NOBODY);
}

/* With no enemy, it is for all who are in the fight. */
static bool apply_threat(struct input *input, const struct event *event, struct enemy *enemy)
{
    struct stage *stage = input->stage;
    struct refusal *refusal = input->refusal;
    const struct target *target = stage_target(stage, event->player);
    float factor = event->threat.factor;
    float amount = event->threat.amount;
    if (!enemy && event->actor != 0)
        return excuse_absence(refusal, stage, "enemy", event->actor, "enemy");
    if (!target)
        return excuse_absence(refusal, stage, "player", event->player, "player");
    if (!check_range(refusal, "factor", factor, 0, MOST_THREAT_FACTOR) ||
        !check_range(refusal, "amount", amount, 0, MOST_HEALTH))
        return false;
    if (enemy) {
        stage_adjust_threat(stage, enemy, target, factor, amount);
        return true;
    }
    if (++input->threats_to_all > MOST_THREATS_TO_ALL)
        return REFUSE(refusal, FULL, "enemy",
                      "a frame changes every enemy's threat at most %d times", MOST_THREATS_TO_ALL);
    stage->work += stage->enemy_count;
    FOR_EACH_ENEMY (each, stage)
        if (is_in_the_fight(stage, each))
            stage_adjust_threat(stage, each, target, factor, amount);
    return true;
}

static bool apply_slot_blocked(struct input *input, const struct event *event, struct enemy *enemy)
{
    int slot =
        layout_slot(&input->stage->profile->layout, event->blocked.ring, event->blocked.slot);
    if (slot == NO_SLOT)
        return REFUSE(input->refusal, INVALID, "slot", "ring %u has no slot %u",
                      event->blocked.ring, event->blocked.slot);
    stage_slot_blocked(input->stage, enemy, slot);
    return true;
}

static bool apply_to_pair(struct input *input, const struct event *event, struct enemy *enemy)
{
    struct stage *stage = input->stage;
    const struct target *target = stage_target(stage, event->player);
    if (!target)
        return excuse_absence(input->refusal, stage, "player", event->player, "player");
    if (event->kind == EVENT_TAUNT)
        stage_taunt(stage, enemy, target, stage->now + event->duration_ms);
    else if (event->kind == EVENT_UNREACHABLE)
        stage_target_unreachable(stage, enemy, target, stage->now + event->duration_ms);
    else if (check_range(input->refusal, "amount", event->damage, 0, MOST_HEALTH))
        stage_enemy_hurt(stage, enemy, target, event->damage);
    else
        return false;
    return true;
}

static bool ask_for_turn(struct input *input, const struct enemy *enemy)
{
    if (input->turn_count == MAX_TURNS)
        return REFUSE(input->refusal, INVALID, "", "a frame asks for at most %d turns", MAX_TURNS);
    input->turns[input->turn_count++] = enemy->id;
    return true;
}

static bool apply_cell_changed(struct input *input, const struct event *event)
{
    struct refusal *refusal = input->refusal;
    struct terrain *terrain = input->stage->terrain;
    struct vec2 at = event->cell.position;
    if (!terrain)
        return REFUSE(refusal, INVALID, "", "the encounter has no map");
    if (!check_coordinate(refusal, "x", at.x) || !check_coordinate(refusal, "y", at.y) ||
        !check_range(refusal, "ground", event->cell.ground, GROUND_FLOOR, GROUND_WATER))
        return false;
    struct cell cell = grid_cell_at(&terrain->grid, at);
    if (!grid_has(&terrain->grid, cell))
        return REFUSE(refusal, INVALID, "x", "(%g, %g) is off the map", at.x, at.y);
    return terrain_change(terrain, cell, (enum ground)event->cell.ground) ||
           refuse_for_memory(refusal);
}

/* An arrival costs more than other events, so an endless churn of them would hold up the loop. */
static bool count_arrival(struct input *input, int *count, int most)
{
    input->stage->work += WORK_PER_ARRIVAL;
    return ++*count <= most ||
           REFUSE(input->refusal, FULL, "", "a frame brings at most %d actors of this kind", most);
}

/* These are the run of a fight. Any other event may change who stands where. */
static bool is_a_blow(const struct event *event, const struct enemy *enemy)
{
    return (event->kind == EVENT_ATTACK_STARTED || event->kind == EVENT_ATTACK_ENDED ||
            event->kind == EVENT_DAMAGE) &&
           enemy->tracked.engaged;
}

bool apply_event(struct input *input, const struct event *event)
{
    struct stage *stage = input->stage;
    input->refusal->actor = event->actor;
    if (event->kind == EVENT_TAKE_TURN && !input->encounter->turn_based)
        return REFUSE(input->refusal, INVALID, "", "the encounter is not turn-based");
    struct enemy *enemy = stage_enemy(stage, event->actor);
    if (!enemy && input->encounter->beds)
        enemy = wake_by_id(input->encounter, event->actor);
    if (!enemy && event->kind >= EVENT_REQUEST)
        return excuse_absence(input->refusal, stage, "enemy", event->actor, "enemy");
    if (!is_a_blow(event, enemy))
        make_due(stage, DUE_SURVEY);
    switch (event->kind) {
    case EVENT_JOIN:
        return count_arrival(input, &input->joins, 2 * MAX_PLAYERS) &&
               apply_join(input, &event->join);
    case EVENT_SPAWN:
        return count_arrival(input, &input->spawns, 2 * MAX_ENEMIES) && apply_spawn(input, event);
    case EVENT_ALLY:
        return count_arrival(input, &input->allies, 2 * MAX_ALLIES) && apply_ally(input, event);
    case EVENT_REMOVE:
        return apply_remove(input, event->actor, enemy);
    case EVENT_CELL_CHANGED:
        return apply_cell_changed(input, event);
    case EVENT_REQUEST:
        return apply_request(input, event, enemy);
    case EVENT_ATTACK_STARTED:
    case EVENT_ATTACK_ENDED:
    case EVENT_ATTACK_DECLINED:
        return apply_attack(input, event, enemy);
    case EVENT_ATTACK_ENABLED:
    case EVENT_ATTACK_REPORTED:
        return apply_named_attack(input, event, enemy);
    case EVENT_THREAT:
        return apply_threat(input, event, enemy);
    case EVENT_DAMAGE:
    case EVENT_TAUNT:
    case EVENT_UNREACHABLE:
        return apply_to_pair(input, event, enemy);
    case EVENT_STUN:
        stage_stun(stage, enemy, stage->now + event->duration_ms);
        return true;
    case EVENT_SLOT_BLOCKED:
        return apply_slot_blocked(input, event, enemy);
    case EVENT_TAKE_TURN:
        return ask_for_turn(input, enemy);
    case EVENT_UNKNOWN:
        break;
    }
    return REFUSE(input->refusal, MALFORMED, "kind", "this server knows no such event");
}
