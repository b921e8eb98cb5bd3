/* Tickets and swings: what the game is offered, begins, turns down or does of its own accord. */
#include "fight/attacks.h"

#include <math.h>
#include <string.h>

#include "fight/on_wire.h"
#include "fight/skirmish.h"

#define MAX_NAMES 32 /* disabled, or reported, for one enemy, which has at most 8 attacks */
#define MAX_LINGERING 256
#define ROUNDING_M 0.01F

int64_t pause_ends_ms(const struct enemy *enemy)
{
    const rm_attack *attack = &enemy->next.attack;
    const struct tally_entry *declined = tally_find(&enemy->declined, attack->name, 0);
    const struct tally_entry *reported = tally_find(&enemy->reported, attack->name, 0);
    int64_t cooled_ms = reported ? reported->value + attack->cooldown_ms : 0;
    return declined && declined->value > cooled_ms ? declined->value : cooled_ms;
}

/* The daemon knows no better if it replaced a ticket before the decline reached it, or if a
 * reported swing was no longer the enemy's latest at a resume. */
static bool comes_too_soon(const rm_encounter *fight, const struct enemy *enemy)
{
    int64_t ends_ms = pause_ends_ms(enemy);
    return ends_ms > fight->now_ms && ends_ms > enemy->next.attack.not_before_ms;
}

void keep_ticket(rm_encounter *fight, struct actor *actor, uint32_t frame, const Pb__Ticket *ticket)
{
    struct enemy *enemy = &actor->enemy;
    enemy->next.id = 0;
    enemy->awaits_ticket = ticket && ticket->id <= enemy->spent_ticket;
    if (!ticket || enemy->awaits_ticket)
        return;
    enemy->next.id = ticket->id;
    size_t length = strnlen(ticket->attack, sizeof enemy->next.name - 1);
    memcpy(enemy->next.name, ticket->attack, length);
    enemy->next.name[length] = '\0';
    enemy->next.attack = (rm_attack){
        .name = enemy->next.name,
        .target = ticket->aims_at == PB__AIM__AIM_FOE ? enemy->order.target : ticket->beneficiary,
        .weight = (int32_t)ticket->weight,
        .damage = ticket->damage,
        .reach = ticket->reach * units_per_metre(fight->client),
        .not_before_ms = ticket->not_before_ms,
        .duration_ms = ticket->duration_ms,
        .cooldown_ms = ticket->cooldown_ms,
        .global_cooldown_ms = ticket->global_cooldown_ms,
        .warning_ms = ticket->warning_ms,
        .min_reach = ticket->min_reach * units_per_metre(fight->client),
        .lingers_ms = ticket->lingers_ms,
        .aims_at = (rm_aim)ticket->aims_at,
    };
    bool awaits_report = frame < enemy->reported_in; /* which will take the ticket back */
    if (awaits_report || comes_too_soon(fight, enemy))
        enemy->unwanted_ticket = ticket->id;
    if (ticket->id > fight->last_ticket)
        fight->last_ticket = ticket->id;
}

static bool is_disabled(const struct enemy *enemy, const char *attack)
{
    return tally_find(&enemy->disabled, attack, 0);
}

/* The daemon sends an order only when it changes, so a ticket that may yet come good is kept. */
bool is_offered(const rm_encounter *fight, const struct enemy *enemy)
{
    const rm_attack *attack = &enemy->next.attack;
    return enemy->next.id > enemy->unwanted_ticket && !is_disabled(enemy, attack->name) &&
           (attack->aims_at == RM_AIM_FOE || is_standing(find_enemy(fight, attack->target)));
}

static bool is_due(const rm_encounter *fight, const struct enemy *enemy)
{
    return !enemy->swinging && fight->now_ms >= enemy->next.attack.not_before_ms;
}

/* Only the rulebook has the enemy's own radius, so the true gap may be smaller still. */
bool is_too_near(const rm_encounter *fight, const struct actor *actor)
{
    const rm_attack *attack = &actor->enemy.next.attack;
    const struct actor *target = attack->min_reach > 0 ? find_player(fight, attack->target) : NULL;
    if (!target || !target->placed)
        return false;
    float apart_m = hypotf(target->spot.x - actor->spot.x, target->spot.y - actor->spot.y);
    return fmaxf(apart_m - target->player.traits.radius, 0) + ROUNDING_M <
           attack->min_reach / units_per_metre(fight->client);
}

bool may_attack(const rm_encounter *fight, const struct actor *actor)
{
    const struct enemy *enemy = &actor->enemy;
    const rm_attack *attack = &enemy->next.attack;
    return is_offered(fight, enemy) && is_due(fight, enemy) && is_standing(actor) &&
           (attack->aims_at != RM_AIM_FOE || is_standing(find_player(fight, attack->target))) &&
           !is_too_near(fight, actor);
}

/* Without memory to note it, a cooldown is only forgotten if the link drops meanwhile. */
static void start_cooldown(rm_encounter *fight, struct actor *actor, const char *attack,
                           uint32_t length_ms)
{
    int64_t *ends_ms = length_ms ? tally_value(fight->client, &actor->cooldowns, attack, 0) : NULL;
    if (ends_ms && *ends_ms < fight->now_ms + length_ms)
        *ends_ms = fight->now_ms + length_ms;
}

/* The same goes for lingering weight. In a full list, the newest attack joins the one before. */
static void start_lingering(const rm_encounter *fight, struct buffer *list, const rm_attack *attack)
{
    struct lingering added = {attack->weight,
                              fight->now_ms + attack->duration_ms + attack->lingers_ms};
    struct lingering *items = ITEMS(list);
    size_t kept = 0;
    for (size_t i = 0; i < ITEM_COUNT(list, added); i++)
        if (items[i].ends_ms > fight->now_ms)
            items[kept++] = items[i];
    if (kept == MAX_LINGERING) {
        const struct lingering *last = &items[--kept];
        added.weight += last->weight;
        added.ends_ms = last->ends_ms > added.ends_ms ? last->ends_ms : added.ends_ms;
    }
    list->end = list->start + kept * sizeof added;
    buffer_append(list, &added, sizeof added);
}

static void add_started_event(rm_encounter *fight, rm_id enemy, uint32_t ticket)
{
    Pb__AttackStarted *started = add_event(fight, PB__EVENT__KIND_ATTACK_STARTED);
    if (started) {
        started->enemy = enemy;
        started->ticket = ticket;
        started->time_ms = fight->now_ms;
    }
}

static void add_ended_event(rm_encounter *fight, rm_id enemy, uint32_t ticket)
{
    if (ticket == REPORTED_SWING && fight->client->link->is_older)
        return;
    Pb__AttackEnded *ended = add_event(fight, PB__EVENT__KIND_ATTACK_ENDED);
    if (ended) {
        ended->enemy = enemy;
        ended->ticket = ticket;
    }
}

static void start_swing(const rm_encounter *fight, struct enemy *enemy, const struct ticket *ticket)
{
    enemy->swing = *ticket;
    enemy->swing.attack.name = enemy->swing.name;
    enemy->swing_started_ms = fight->now_ms;
    enemy->swinging = true;
    struct actor *owner = find_owner(fight, ticket->attack.target);
    if (owner)
        owner->player.attacked_at_ms = fight->now_ms;
}

static void spend_ticket(struct enemy *enemy)
{
    enemy->spent_ticket = enemy->next.id;
    enemy->awaits_ticket = true;
    enemy->next.id = 0;
}

const rm_attack *rm_begin_attack(rm_encounter *fight, rm_id id)
{
    struct actor *actor = need_enemy(fight, id);
    if (!actor)
        return NULL;
    if (!may_attack(fight, actor)) {
        fail(fight->client, RM_ERROR_INVALID, "enemy %u may not attack now", id);
        return NULL;
    }
    struct enemy *enemy = &actor->enemy;
    const rm_attack *attack = &enemy->swing.attack;
    start_swing(fight, enemy, &enemy->next);
    spend_ticket(enemy);
    start_cooldown(fight, actor, attack->name, attack->cooldown_ms);
    if (attack->aims_at == RM_AIM_FOE) {
        struct actor *owner = find_owner(fight, attack->target);
        note_blow(fight, actor, owner);
        start_cooldown(fight, owner, attack->name, attack->global_cooldown_ms);
        if (owner->id == attack->target)
            owner->player.damage_aimed += attack->damage;
        bool is_in_budget = enemy->order.grid_weight > 0;
        if (attack->lingers_ms > 0 && attack->weight > 0 && is_in_budget)
            start_lingering(fight, &owner->player.lingering, attack);
    }
    add_started_event(fight, id, enemy->swing.id);
    return attack;
}

rm_status rm_end_attack(rm_encounter *fight, rm_id id)
{
    struct actor *actor = need_enemy(fight, id);
    if (!actor)
        return missing_actor_status(fight);
    struct enemy *enemy = &actor->enemy;
    if (enemy->swinging)
        add_ended_event(fight, id, enemy->swing.id);
    enemy->swinging = false;
    enemy->is_unread |= enemy->order.must_stop;
    enemy->order.must_stop = false;
    return RM_OK;
}

static void give_ticket_back(rm_encounter *fight, struct actor *actor)
{
    int64_t pause_ms = pause_ends_ms(&actor->enemy) - fight->now_ms;
    Pb__AttackDeclined *declined = add_event(fight, PB__EVENT__KIND_ATTACK_DECLINED);
    if (declined) {
        declined->enemy = actor->id;
        declined->ticket = actor->enemy.next.id;
        declined->duration_ms = pause_ms > 0 ? (uint32_t)pause_ms : 0;
    }
    spend_ticket(&actor->enemy);
}

/* The enemy would wait for ever behind a ticket that the game is not shown. A daemon that refused a
 * report still has the ticket out. A 0.1.0 daemon can take none back, so it is told of a swing. */
void return_unwanted_ticket(rm_encounter *fight, struct actor *actor)
{
    struct enemy *enemy = &actor->enemy;
    if (fight->wire_id == 0)
        return;
    if (!fight->client->link->is_older) {
        if (enemy->next.id <= enemy->unwanted_ticket && fight->answered >= enemy->reported_in)
            give_ticket_back(fight, actor);
    } else if (!is_offered(fight, enemy) && is_due(fight, enemy)) {
        add_started_event(fight, actor->id, enemy->next.id);
        add_ended_event(fight, actor->id, enemy->next.id);
        spend_ticket(enemy);
    }
}

rm_status rm_decline_attack(rm_encounter *fight, rm_id id, uint32_t duration_ms)
{
    struct actor *actor = need_enemy(fight, id);
    if (!actor)
        return missing_actor_status(fight);
    struct enemy *enemy = &actor->enemy;
    if (!is_offered(fight, enemy))
        return RM_OK;
    int64_t *ends_ms = tally_value(fight->client, &enemy->declined, enemy->next.name, 0);
    if (!ends_ms)
        return fail_for_memory(fight->client);
    if (*ends_ms < fight->now_ms + duration_ms)
        *ends_ms = fight->now_ms + duration_ms;
    start_cooldown(fight, actor, enemy->next.name, duration_ms);
    enemy->unwanted_ticket = enemy->next.id;
    if (fight->wire_id != 0 && daemon_knows(fight->client->link, ADDED_DECLINING))
        give_ticket_back(fight, actor);
    return RM_OK;
}

static rm_status read_attack_name(rm_encounter *fight, char name[NAME_SIZE], const char *given)
{
    if (!given || !*given)
        return fail(fight->client, RM_ERROR_INVALID, "the attack needs a name");
    return copy_text(fight->client, name, NAME_SIZE, given, "an attack's name");
}

/* An event outlives the name that it was given. */
static char *keep_for_event(rm_encounter *fight, const char *name)
{
    const char *copy = keep_text(&fight->event_arena, name);
    if (!copy)
        reopen_encounter(fight);
    return to_send(copy);
}

static void add_enabled_event(rm_encounter *fight, rm_id enemy, const char *attack, bool enabled)
{
    Pb__AttackEnabled *message =
        add_newer_event(fight, PB__EVENT__KIND_ATTACK_ENABLED, ADDED_DISABLING);
    if (message) {
        message->enemy = enemy;
        message->enabled = enabled;
        message->attack = keep_for_event(fight, attack);
    }
}

void repeat_disabled_attacks(rm_encounter *fight, const struct actor *actor)
{
    for (size_t i = 0; i < actor->enemy.disabled.count; i++)
        add_enabled_event(fight, actor->id, actor->enemy.disabled.entries[i].name, false);
}

rm_status rm_enable_attack(rm_encounter *fight, rm_id id, const char *attack, bool enabled)
{
    char name[NAME_SIZE];
    struct actor *actor = need_enemy(fight, id);
    if (!actor)
        return missing_actor_status(fight);
    if (read_attack_name(fight, name, attack) != RM_OK)
        return RM_ERROR_INVALID;
    struct tally *disabled = &actor->enemy.disabled;
    struct tally_entry *entry = tally_find(disabled, name, 0);
    if (enabled == !entry)
        return RM_OK;

    if (entry)
        *entry = disabled->entries[--disabled->count];
    else if (disabled->count == MAX_NAMES)
        return fail(fight->client, RM_ERROR_FULL, "enemy %u has %d attacks disabled already", id,
                    MAX_NAMES);
    else if (!tally_value(fight->client, disabled, name, 0))
        return fail_for_memory(fight->client);
    add_enabled_event(fight, id, name, enabled);
    return RM_OK;
}

/* False when out of memory. */
static bool note_report(rm_encounter *fight, struct tally *reported, const char *attack)
{
    if (reported->count == MAX_NAMES && !tally_find(reported, attack, 0))
        return true;
    int64_t *started_ms = tally_value(fight->client, reported, attack, 0);
    if (started_ms)
        *started_ms = fight->now_ms;
    return started_ms;
}

rm_status rm_report_attack(rm_encounter *fight, rm_id id, const char *attack, rm_id player)
{
    struct ticket swing = {.id = REPORTED_SWING, .attack.target = player};
    struct actor *actor = need_enemy(fight, id);
    if (!actor || (player != 0 && !need_player(fight, player)))
        return missing_actor_status(fight);
    if (read_attack_name(fight, swing.name, attack) != RM_OK)
        return RM_ERROR_INVALID;

    struct enemy *enemy = &actor->enemy;
    if (!note_report(fight, &enemy->reported, swing.name))
        return fail_for_memory(fight->client);
    rm_end_attack(fight, id); /* in so many words, in case the daemon refuses the report */
    start_swing(fight, enemy, &swing);
    note_blow(fight, actor, find_player(fight, player));
    if (enemy->next.id != 0)
        enemy->unwanted_ticket = enemy->next.id;
    Pb__AttackReported *reported =
        add_newer_event(fight, PB__EVENT__KIND_ATTACK_REPORTED, ADDED_REPORTING);
    if (reported) {
        enemy->reported_in = fight->frame + 1;
        reported->enemy = id;
        reported->target = player;
        reported->time_ms = fight->now_ms;
        reported->attack = keep_for_event(fight, swing.name);
    }
    return RM_OK;
}
