#include "stage/game.h"

#define FOE_SPEED 4.0F

struct hero *game_hero(struct game *game, uint32_t id)
{
    FOR_EACH_HERO (hero, game)
        if (hero->id == id)
            return hero;
    return NULL;
}

void game_add_hero(struct game *game, const struct hero *hero)
{
    struct stage *stage = &game->stage;
    const struct entrant entrant = {.name = "",
                                    .id = hero->id,
                                    .max_health = FULL_HEALTH,
                                    .radius_m = HERO_RADIUS_M,
                                    .field_of_view = hero->field_of_view};
    enum admission admission =
        is_player(hero) ? stage_add_player(stage, &entrant, stage->profile->capacity)
                        : stage_add_ally(stage, &entrant,
                                         index_of(stage, stage_target(stage, hero->owner->id)));
    require(game, admission == ADMITTED);
}

void game_add_foe(struct game *game, const struct foe *foe, struct vec2 home)
{
    struct stage *stage = &game->stage;
    require(game, stage_add_enemy(stage, foe->id, foe->type, home, 0) == ADMITTED);
    stage_set_level(stage, stage_enemy(stage, foe->id), foe->level);
}

void game_disarm(struct game *game, struct foe *foe)
{
    foe->order = (struct order){.slot = NO_SLOT};
    foe->swing_ticket = 0;
    foe->disarmed_in = game->stage.frame;
}

static void drop_right(struct foe *foe)
{
    foe->order.role = ROLE_IDLE;
    if (foe->ticket.target != NOBODY)
        foe->order.ticket = 0;
}

void game_drop_rights_on(struct game *game, struct hero *hero)
{
    hero->fell_in = game->stage.frame;
    FOR_EACH_FOE (foe, game)
        if (foe->order.target == hero->id)
            drop_right(foe);
}

static void apply_reply(struct game *game, const struct reply *reply, uint32_t frame)
{
    for (int i = 0; i < MOST_PLAYERS; i++)
        if (reply->players[i].id == game->heroes[i].id)
            game->heroes[i].order = reply->players[i];

    FOR_EACH_FOE (foe, game) {
        ptrdiff_t i = foe - game->foes;
        if (reply->foes[i].id != foe->id || frame < foe->disarmed_in)
            continue;
        foe->order = reply->foes[i].order;
        foe->ticket = reply->foes[i].ticket;
        if (foe->order.ticket > game->last_ticket)
            game->last_ticket = foe->order.ticket;
        if (frame < foe->reported_in)
            foe->order.ticket = 0;
        const struct hero *target = game_hero(game, foe->order.target);
        if (foe->order.target != 0 && (!target || frame < target->fell_in))
            drop_right(foe);
        if (foe->order.stop == foe->swing_ticket)
            foe->swing_ticket = 0;
    }
}

void game_begin_frame(struct game *game, int elapsed_ms)
{
    game_ms now = game->stage.now + elapsed_ms;
    while (game->applied < game->stage.frame) {
        const struct reply *reply = &game->replies[(game->applied + 1) % MOST_REPLIES];
        if (reply->due_at > now && game->stage.frame - game->applied < MOST_REPLIES)
            break;
        apply_reply(game, reply, ++game->applied);
    }
    bool interim = game->seed % 2 == 1 && game->stage.frame % 3 == 2;
    stage_begin_frame(&game->stage, now, game->applied, interim);
}

static bool may_swing(const struct game *game, const struct foe *foe, const struct hero *target)
{
    const struct attack *attack = offered_attack(foe);
    if (!attack || game->stage.now < foe->ticket.not_before ||
        set_has(foe->disabled, foe->ticket.attack))
        return false;
    if (attack->aims_at != AIM_FOE)
        return true;
    return target && reaches(attack, vec2_distance(foe->position, target->position) -
                                         foe->type->radius_m - HERO_RADIUS_M);
}

static void light_fire(struct game *game, const struct foe *foe, struct hero *player)
{
    const struct attack *attack = foe->swing;
    struct fire *fire = player->fires;
    if (attack->lingers_ms == 0 || foe->type->outside_budget)
        return;
    while (fire->lingering.ends_ms > game->stage.now)
        require(game, ++fire < player->fires + MOST_FIRES);
    game_ms ends_ms = game->stage.now + attack->duration_ms + attack->lingers_ms;
    *fire = (struct fire){{(uint32_t)attack->weight, ends_ms}, !foe->swing_was_reported};
}

static void start_swing(struct game *game, struct foe *foe, int attack, uint32_t ticket,
                        struct hero *target)
{
    foe->swing = foe->type->attacks[attack];
    foe->swing_ticket = ticket;
    foe->swing_was_reported = ticket == NO_TICKET_NEEDED;
    foe->swing_target = target && foe->swing->aims_at == AIM_FOE ? target->id : 0;
    foe->swung_at = game->stage.now;
    foe->ready_at[attack] = game->stage.now + foe->swing->cooldown_ms;
    if (target && foe->swing_target != 0)
        light_fire(game, foe, target->owner);
}

static void spend_on(struct game *game, const struct foe *foe, struct hero *player)
{
    const struct attack *skill = original_of(offered_attack(foe));
    game_ms *skill_ready_at = &player->skill_ready_at[skill - game->rules->attacks];
    game_ms now = game->stage.now;
    if (game->stage.settings->hands_over_safely) {
        require(game, now >= *skill_ready_at);
        require(game, now >= player->attacked_at + game->stage.settings->attack_gap_ms);
    }
    *skill_ready_at = now + foe->ticket.global_cooldown_ms;
    player->attacked_at = now;
}

static void use_ticket(struct game *game, struct foe *foe, struct hero *target)
{
    game_ms now = game->stage.now;
    if (game->stage.settings->hands_over_safely) {
        require(game, now >= foe->ready_at[foe->ticket.attack]);
        require(game, !foe->swing || foe->type->recovery_ms == 0 ||
                          now >= foe->swung_at + foe->swing->duration_ms + foe->type->recovery_ms);
    }
    if (offered_attack(foe)->aims_at == AIM_FOE) {
        spend_on(game, foe, target->owner);
        foe->struck_at = now;
    }
    foe->scheduled_at = now;
    foe->used_ticket = foe->order.ticket;
    start_swing(game, foe, foe->ticket.attack, foe->used_ticket, target);
    stage_attack_started(&game->stage, stage_enemy(&game->stage, foe->id), foe->used_ticket, now);
}

void game_decline(struct game *game, struct foe *foe, game_ms until)
{
    if (!offered_attack(foe))
        return;
    foe->used_ticket = foe->order.ticket;
    foe->ready_at[foe->ticket.attack] = later_of(foe->ready_at[foe->ticket.attack], until);
    stage_attack_declined(&game->stage, stage_enemy(&game->stage, foe->id), foe->used_ticket,
                          until);
}

void game_report(struct game *game, struct foe *foe, int attack, struct hero *target)
{
    struct stage *stage = &game->stage;
    foe->order.ticket = 0;
    foe->reported_in = stage->frame;
    start_swing(game, foe, attack, NO_TICKET_NEEDED, target);
    stage_attack_reported(stage, stage_enemy(stage, foe->id), attack,
                          target ? stage_target(stage, target->id) : NULL, stage->now);
}

static void walk(const struct game *game, struct foe *foe, struct vec2 goal)
{
    struct vec2 way = vec2_sub(goal, foe->position);
    float stride_m = FOE_SPEED * (float)game->stage.frame_ms / 1000;
    if (vec2_length(way) > stride_m)
        way = vec2_scale(way, stride_m / vec2_length(way));
    foe->position = vec2_add(foe->position, way);
}

static void obey(struct game *game, struct foe *foe)
{
    struct hero *target = game_hero(game, foe->order.target);
    if (foe->swing_ticket != 0) {
        if (game->stage.now < foe->swung_at + foe->swing->duration_ms)
            return;
        stage_attack_ended(&game->stage, stage_enemy(&game->stage, foe->id), foe->swing_ticket);
        foe->swing_ticket = 0;
    }
    if (foe->order.role == ROLE_RETURN)
        walk(game, foe, foe->order.position);
    else if (may_swing(game, foe, target))
        use_ticket(game, foe, target);
    else if (foe->order.has_post)
        walk(game, foe, foe->order.post);
    else if (target && foe->order.role != ROLE_IDLE && !foe->order.stands)
        walk(game, foe, vec2_add(target->position, foe->order.detour));
}

static void post_reply(struct game *game)
{
    struct reply *reply = &game->replies[game->stage.frame % MOST_REPLIES];
    uint32_t spread_ms = (uint32_t)(game->longest_delay_ms - game->shortest_delay_ms);
    *reply = (struct reply){.due_at = game->stage.now + game->shortest_delay_ms +
                                      random_below(&game->random, spread_ms + 1)};
    FOR_EACH_FOE (foe, game) {
        const struct enemy *enemy = stage_enemy(&game->stage, foe->id);
        ptrdiff_t i = foe - game->foes;
        reply->foes[i].id = enemy->sent.changed ? foe->id : 0;
        reply->foes[i].order = enemy->sent.order;
        reply->foes[i].ticket = enemy->ticket;
    }
    FOR_EACH_HERO (hero, game) {
        const struct player *player = stage_target(&game->stage, hero->id)->player;
        if (player && player->order_changed)
            reply->players[hero - game->heroes] = player->order;
    }
}

void game_end_frame(struct game *game)
{
    float elapsed_s = (float)game->stage.frame_ms / 1000;
    FOR_EACH_HERO (hero, game) {
        hero->position = vec2_add(hero->position, vec2_scale(hero->velocity, elapsed_s));
        stage_target(&game->stage, hero->id)->body.position = hero->position;
    }
    FOR_EACH_FOE (foe, game) {
        obey(game, foe);
        stage_enemy(&game->stage, foe->id)->body.position = foe->position;
    }
    stage_allocate(&game->stage);
    post_reply(game);

    audit_stage(game);
    if (game->stage.settings->hands_over_safely)
        audit_loads(game);
}
