#include "replay/recorded.h"

#include <stdlib.h>

#include "replay/reader.h"
#include "service/codec/codec.h"

static int compare_ids(const void *id, const void *enemy)
{
    uint32_t a = *(const uint32_t *)id, b = ((const struct enemy_view *)enemy)->order.id;
    return (a > b) - (a < b);
}

static struct enemy_view *find_enemy(const struct encounter_view *view, uint32_t id)
{
    return bsearch(&id, view->enemies, view->enemy_count, sizeof *view->enemies, compare_ids);
}

static uint32_t *swing_ticket(const struct recorded_fight *fight, const struct enemy_view *enemy)
{
    return &fight->swing_tickets[enemy - fight->view->enemies];
}

/* The type's own copy of the name, which lasts as long as the view; or NULL. */
static const char *own_name(const struct enemy_view *enemy, const char *attack)
{
    int index = attack ? type_attack_index(enemy->type, attack) : -1;
    return index < 0 ? NULL : enemy->type->attacks[index]->name;
}

static void set_cooldown(const struct player_view *player, struct cooldown cooldown)
{
    for (size_t i = 0; player && i < player->global_cooldowns.count; i++)
        if (name_compare(player->global_cooldowns.items[i].attack, cooldown.attack) == 0)
            player->global_cooldowns.items[i].ends_ms = cooldown.ends_ms;
}

/* Attacks are matched by name, since the rules may have been reloaded in between. */
static void carry_enemy(struct enemy_view *enemy, const struct enemy_view *was)
{
    enemy->position = was->position;
    enemy->order = was->order;
    enemy->order.attack.numbers = NULL;
    enemy->order.attack.name = own_name(enemy, was->order.attack.name);
    enemy->swing = (struct swing_view){0};
    enemy->turn = was->turn;
    enemy->turn.attacks = 0;
    for (int i = 0; i < enemy->type->attack_count; i++) {
        int before = type_attack_index(was->type, enemy->type->attacks[i]->name);
        enemy->ready_at[i] = before < 0 ? 0 : was->ready_at[before];
        if (before >= 0 && set_has(was->turn.attacks, before))
            enemy->turn.attacks |= (attack_set)(1U << i);
        if (before >= 0 && was->swing.attack == was->type->attacks[before]) {
            enemy->swing = was->swing;
            enemy->swing.attack = enemy->type->attacks[i];
        }
    }
}

/* No ticket says how long the global cooldown of a reported attack is, so the engine's is kept. */
static void keep_reported_cooldown(const struct encounter_view *view, struct encounter_view *before,
                                   const struct event *report)
{
    const struct player_view *player = view_owner(view, report->player);
    for (size_t i = 0; player && i < player->global_cooldowns.count; i++)
        if (name_compare(player->global_cooldowns.items[i].attack, report->attack.name) == 0)
            set_cooldown(view_player(before, player->order.id), player->global_cooldowns.items[i]);
}

static void start_swing(struct recorded_fight *fight, struct enemy_view *enemy, int index,
                        const struct event *event, uint32_t beneficiary)
{
    bool is_reported = event->kind == EVENT_ATTACK_REPORTED;
    *swing_ticket(fight, enemy) = is_reported ? NO_TICKET_NEEDED : event->attack.ticket;
    game_ms said_ms = event->attack.time_ms;
    const struct encounter_view *view = fight->view;
    game_ms at = said_ms > 0 && said_ms < view->now ? said_ms : view->now;
    enemy->swing = (struct swing_view){enemy->type->attacks[index], at, beneficiary, true};
    enemy->ready_at[index] = at + enemy->swing.attack->cooldown_ms;
    timeline_note_swing(fight->timeline, view, enemy, enemy->swing.attack, at);
}

/* The event starts or declines the attack of the enemy's last ticket. */
static void spend_ticket(struct recorded_fight *fight, struct enemy_view *enemy,
                         const struct event *event)
{
    const struct encounter_view *view = fight->view;
    const struct attack_order *given = &enemy->order.attack;
    if (!given->name || (given->ticket != 0 && given->ticket != event->attack.ticket) ||
        *swing_ticket(fight, enemy) == event->attack.ticket)
        return;
    int index = type_attack_index(enemy->type, given->name);
    if (event->kind == EVENT_ATTACK_DECLINED) {
        enemy->ready_at[index] =
            later_of(enemy->ready_at[index], view->now + event->attack.pause_ms);
        return;
    }
    start_swing(fight, enemy, index, event, given->beneficiary);
    if (given->global_cooldown_ms > 0)
        set_cooldown(
            view_owner(view, enemy->order.target),
            (struct cooldown){given->name, enemy->swing.started_at + given->global_cooldown_ms});
}

static void show_event(struct recorded_fight *fight, struct enemy_view *enemy,
                       const struct event *event)
{
    if (event->kind == EVENT_ATTACK_STARTED || event->kind == EVENT_ATTACK_DECLINED) {
        spend_ticket(fight, enemy, event);
    } else if (event->kind == EVENT_ATTACK_REPORTED) {
        int index = type_attack_index(enemy->type, event->attack.name);
        if (index >= 0)
            start_swing(fight, enemy, index, event, 0);
    } else if (event->kind == EVENT_ATTACK_ENDED) {
        uint32_t ticket = *swing_ticket(fight, enemy);
        if (ticket == 0 || ticket == event->attack.ticket)
            enemy->swing.under_way = false;
    } else if (event->kind == EVENT_STUN) {
        enemy->swing.under_way = false;
    }
}

/* One that is removed is in no later view, but may have swung first. */
static void show_removal(const struct recorded_fight *fight, struct recorded_fight *before,
                         const struct frame *frame, const struct event *removal)
{
    struct enemy_view *enemy = find_enemy(before->view, removal->actor);
    if (!enemy || !enemy->type)
        return;
    before->view->now = fight->view->now;
    for (const struct event *event = frame->events.items; event < removal; event++)
        if (event->actor == removal->actor)
            show_event(before, enemy, event);
    enemy->type = NULL; /* another may have its id by now */
}

static void carry_over(struct recorded_fight *fight, struct recorded_fight *earlier,
                       const struct frame *frame)
{
    struct encounter_view *view = fight->view, *before = earlier->view;
    struct enemy_view *enemy;
    for (size_t i = 0; i < frame->events.count; i++) {
        const struct event *event = &frame->events.items[i];
        if (event->kind == EVENT_REMOVE)
            show_removal(fight, earlier, frame, event);
        else if (event->kind == EVENT_CELL_CHANGED)
            fight->cells_changed = true;
        else if (event->kind == EVENT_ATTACK_REPORTED)
            keep_reported_cooldown(view, before, event);
    }
    for (size_t i = 0; i < before->enemy_count; i++) {
        const struct enemy_view *was = &before->enemies[i];
        if (was->type && (enemy = find_enemy(view, was->order.id))) {
            carry_enemy(enemy, was);
            *swing_ticket(fight, enemy) = *swing_ticket(earlier, was);
        }
    }
    for (size_t i = 0; i < before->player_count; i++) {
        const struct player_view *was = &before->players[i];
        struct player_view *player = view_player(view, was->order.id);
        for (size_t n = 0; n < was->global_cooldowns.count; n++)
            set_cooldown(player, was->global_cooldowns.items[n]);
        if (player)
            player->order = was->order;
    }
}

static void show_frame(struct recorded_fight *fight, struct frame frame)
{
    struct encounter_view *view = fight->view;
    struct enemy_view *enemy;
    for (size_t i = 0; i < frame.events.count; i++)
        if ((enemy = find_enemy(view, frame.events.items[i].actor)))
            show_event(fight, enemy, &frame.events.items[i]);
    for (size_t i = 0; i < frame.ids.count && i < frame.x.count && i < frame.y.count; i++) {
        struct vec2 position = {frame.x.items[i], frame.y.items[i]};
        if ((enemy = find_enemy(view, frame.ids.items[i])) &&
            check_point(&(struct refusal){0}, "", position))
            enemy->position = position;
    }
    for (enemy = view->enemies; enemy < view->enemies + view->enemy_count; enemy++)
        if (enemy->swing.under_way && (enemy->health <= 0 || view->now - enemy->swing.started_at >=
                                                                 enemy->swing.attack->duration_ms +
                                                                     view->stage->swing_timeout_ms))
            enemy->swing.under_way = false;
}

static void show_order(struct enemy_view *enemy, struct enemy_order order)
{
    if (order.stop != 0 && order.stop != enemy->order.stop)
        enemy->swing.under_way = false;
    if (order.attack.ticket == 0) { /* a game may still use the ticket that was recalled */
        order.attack = enemy->order.attack;
        order.attack.ticket = 0;
    }
    order.attack.name = own_name(enemy, order.attack.name);
    order.attack.not_before = later_of(order.attack.not_before, 0);
    enemy->order = order;
}

static void show_orders(struct encounter_view *view, const Pb__Orders *orders)
{
    struct enemy_view *enemy;
    struct player_view *player;
    for (size_t i = 0; i < orders->n_enemies; i++)
        if ((enemy = find_enemy(view, orders->enemies[i]->id)))
            show_order(enemy, decode_enemy_order(orders->enemies[i]));
    for (size_t i = 0; i < orders->n_players; i++)
        if ((player = view_player(view, orders->players[i]->id)))
            player->order = decode_player_order(orders->players[i]);
}

static void show_turn(struct encounter_view *view, const Pb__Turn *turn, size_t rank)
{
    struct enemy_view *enemy = find_enemy(view, turn->enemy);
    if (!enemy)
        return;
    if (turn->n_steps > 0)
        enemy->position = decode_point(turn->steps[turn->n_steps - 1]);
    enemy->turn = (struct turn_view){.frame = view->frame,
                                     .rank = (uint8_t)rank,
                                     .steps = (uint8_t)turn->n_steps,
                                     .blows = (uint8_t)turn->n_blows};
    for (size_t i = 0; i < turn->n_blows; i++) {
        int index = type_attack_index(enemy->type, turn->blows[i]->attack);
        if (index >= 0)
            enemy->turn.attacks |= (attack_set)(1U << index);
        if (turn->blows[i]->aims_at == PB__AIM__AIM_FOE)
            enemy->turn.target = turn->blows[i]->target;
    }
}

/* The curve is made afresh from the recorded replies. */
static void show_pacing(struct encounter_view *view, const struct encounter_view *before,
                        const Pb__Orders *orders)
{
    enum phase phase =
        (unsigned)orders->phase <= PHASE_REST ? (enum phase)orders->phase : PHASE_NONE;
    view->curve = before ? before->curve : (struct pacing_curve){0};
    for (size_t i = 0; i < view->player_count; i++)
        pacing_curve_add(&view->curve, view->now, phase, view->players[i].order.intensity,
                         orders->wave_due);
}

static bool show_exchange(struct recorded_fight *fight, struct recorded_fight *before,
                          const Pb__Exchange *exchange)
{
    struct arena for_request = {0}, for_reply = {0};
    const Pb__ClientMessage *request =
        decode_recorded(&for_request, &pb__client_message__descriptor, exchange->request);
    const Pb__ServerMessage *reply =
        decode_recorded(&for_reply, &pb__server_message__descriptor, exchange->reply);
    if (before->view && request && request->body_case == PB__CLIENT_MESSAGE__BODY_FRAME) {
        struct frame frame = decode_frame(&for_request, request->frame);
        carry_over(fight, before, &frame);
        show_frame(fight, frame);
    }
    if (reply && reply->body_case == PB__SERVER_MESSAGE__BODY_ORDERS) {
        show_orders(fight->view, reply->orders);
        for (size_t i = 0; i < reply->orders->n_turns; i++)
            show_turn(fight->view, reply->orders->turns[i], i);
        if (fight->view->curve.length > 0)
            show_pacing(fight->view, before->view, reply->orders);
    }
    arena_free(&for_request);
    arena_free(&for_reply);
    return for_request.failure == ARENA_FINE && for_reply.failure == ARENA_FINE;
}

bool show_as_recorded(struct recorded_fight *fight, const struct encounter *encounter,
                      const Pb__Exchange *exchange)
{
    struct encounter_view *view = encounter_view(encounter);
    uint32_t *tickets = view ? calloc(view->enemy_count + 1, sizeof *tickets) : NULL;
    if (!tickets) {
        encounter_view_free(view);
        return false;
    }
    struct recorded_fight before = *fight;
    *fight = (struct recorded_fight){
        .view = view, .swing_tickets = tickets, .timeline = before.timeline};
    bool is_traced = fight->timeline && view->frame > 0;
    if (is_traced)
        timeline_begin_frame(fight->timeline, view);
    bool shown = show_exchange(fight, &before, exchange);
    recorded_fight_free(&before);
    return shown && (!is_traced || timeline_end_frame(fight->timeline, view));
}

void recorded_fight_free(struct recorded_fight *fight)
{
    encounter_view_free(fight->view);
    free(fight->swing_tickets);
}
