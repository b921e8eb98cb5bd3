#include "stage/game.h"

#define FOE_SPEED 4.0F
#define HERO_RADIUS_M 0.5F

static struct hero *hero_called(struct game *game, uint32_t id)
{
    FOR_EACH_HERO (hero, game)
        if (hero->id == id)
            return hero;
    return NULL;
}

void game_disarm(struct game *game, struct foe *foe)
{
    foe->order = (struct order){.slot = NO_SLOT};
    foe->swing = NULL;
    foe->disarmed_in = game->stage.frame;
}

static void drop_right(struct foe *foe)
{
    foe->order.role = ROLE_IDLE;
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
    for (int i = 0; i < MOST_HEROES; i++)
        if (reply->heroes[i].id == game->heroes[i].id)
            game->heroes[i].capacity = reply->heroes[i].capacity;

    FOR_EACH_FOE (foe, game) {
        ptrdiff_t i = foe - game->foes;
        if (reply->foes[i].id != foe->id || frame < foe->disarmed_in)
            continue;
        foe->order = reply->foes[i].order;
        foe->ticket = reply->foes[i].ticket;
        const struct hero *target = hero_called(game, foe->order.target);
        if (foe->order.target != 0 && (!target || frame < target->fell_in))
            drop_right(foe);
        if (foe->order.stop == foe->used_ticket)
            foe->swing = NULL;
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
    stage_begin_frame(&game->stage, now, game->applied);
}

static bool may_swing(const struct game *game, const struct foe *foe, const struct hero *target)
{
    if (foe->order.ticket <= foe->used_ticket || game->stage.now < foe->ticket.not_before)
        return false;
    float reach_m = foe->type->attacks[foe->ticket.attack]->reach_m;
    return vec2_within(foe->position, target->position,
                       reach_m + foe->type->radius_m + HERO_RADIUS_M);
}

static void begin_swing(struct game *game, struct foe *foe, struct hero *target)
{
    const struct policy_settings *settings = game->stage.settings;
    const struct attack *attack = foe->type->attacks[foe->ticket.attack];
    game_ms *skill_ready_at = &target->skill_ready_at[attack - game->rules->attacks];
    game_ms now = game->stage.now;

    if (settings->hands_over_safely) {
        require(game, now >= foe->ready_at[foe->ticket.attack]);
        require(game, now >= *skill_ready_at);
        require(game, now >= target->attacked_at + settings->attack_gap_ms);
    }
    foe->ready_at[foe->ticket.attack] = now + attack->cooldown_ms;
    *skill_ready_at = now + foe->ticket.global_cooldown_ms;
    target->attacked_at = now;

    foe->swing = attack;
    foe->swing_target = target->id;
    foe->swung_at = now;
    foe->used_ticket = foe->order.ticket;
    stage_attack_started(&game->stage, stage_enemy(&game->stage, foe->id), foe->used_ticket, now);
}

static void walk(const struct game *game, struct foe *foe, struct vec2 goal)
{
    struct vec2 way = vec2_sub(goal, foe->position);
    float stride_m = FOE_SPEED * (float)game->stage.elapsed_ms / 1000;
    if (vec2_length(way) > stride_m)
        way = vec2_scale(way, stride_m / vec2_length(way));
    foe->position = vec2_add(foe->position, way);
}

static void obey(struct game *game, struct foe *foe)
{
    struct hero *target = hero_called(game, foe->order.target);
    if (foe->swing) {
        if (game->stage.now < foe->swung_at + foe->swing->duration_ms)
            return;
        foe->swing = NULL;
        stage_attack_ended(stage_enemy(&game->stage, foe->id), foe->used_ticket);
    }
    if (foe->order.role == ROLE_RETURN)
        walk(game, foe, foe->order.position);
    else if (target && may_swing(game, foe, target))
        begin_swing(game, foe, target);
    else if (target && foe->order.role != ROLE_IDLE)
        walk(game, foe, vec2_add(target->position, foe->order.detour));
}

static void post_reply(struct game *game)
{
    struct reply *reply = &game->replies[game->stage.frame % MOST_REPLIES];
    *reply = (struct reply){.due_at = game->stage.now +
                                      random_below(&game->random, game->longest_delay_ms + 1)};
    FOR_EACH_FOE (foe, game) {
        const struct enemy *enemy = stage_enemy(&game->stage, foe->id);
        ptrdiff_t i = foe - game->foes;
        reply->foes[i].id = enemy->sent.changed ? foe->id : 0;
        reply->foes[i].order = enemy->sent.order;
        reply->foes[i].ticket = enemy->ticket;
    }
    FOR_EACH_HERO (hero, game) {
        const struct target *player = stage_target(&game->stage, hero->id);
        reply->heroes[hero - game->heroes].id = player->player->order_changed ? hero->id : 0;
        reply->heroes[hero - game->heroes].capacity = player->player->order.capacity;
    }
}

void game_end_frame(struct game *game)
{
    float elapsed_s = (float)game->stage.elapsed_ms / 1000;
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
