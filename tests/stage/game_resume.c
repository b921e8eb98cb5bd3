/* The model game's side of a resume. From the lost stage it reads only what it had itself told it.
 */
#include "stage/game.h"

static void resume_player(struct game *game, const struct hero *hero)
{
    struct cooldown cooldowns[MOST_SKILLS];
    struct lingering lingering[MOST_FIRES];
    struct resumed_player known = {.id = hero->id,
                                   .order = hero->order.id ? &hero->order : NULL,
                                   .global_cooldowns.items = cooldowns,
                                   .lingering.items = lingering};
    for (size_t i = 0; i < game->rules->attack_count; i++)
        if (hero->skill_ready_at[i] > game->stage.now)
            cooldowns[known.global_cooldowns.count++] =
                (struct cooldown){game->rules->attacks[i].name, hero->skill_ready_at[i]};
    for (const struct fire *fire = hero->fires; fire < hero->fires + MOST_FIRES; fire++)
        if (fire->scheduled && fire->lingering.ends_ms > game->stage.now)
            lingering[known.lingering.count++] = fire->lingering;
    stage_resume_player(&game->stage, stage_target(&game->stage, hero->id), &known, game->rules);
}

static void resume_hero(struct game *game, struct hero *hero, const struct target *told)
{
    hero->fell_in = 0;
    game_add_hero(game, hero);
    stage_target(&game->stage, hero->id)->body = told->body;
    if (is_player(hero))
        resume_player(game, hero);
}

static struct enemy_order last_order(const struct game *game, const struct foe *foe)
{
    const struct layout *layout = &game->stage.profile->layout;
    int ring = layout_ring_of(layout, foe->order.slot);
    struct enemy_order order = {
        .role = foe->order.role,
        .target = foe->order.role == ROLE_IDLE ? 0 : foe->order.target,
        .since = foe->order.since,
        .ring = (uint32_t)ring,
        .slot =
            ring == RING_NONE ? 0 : (uint32_t)(foe->order.slot - layout_first_slot(layout, ring)),
    };
    if (offered_attack(foe))
        order.attack = (struct attack_order){
            .ticket = foe->order.ticket,
            .name = offered_attack(foe)->name,
            .not_before = foe->ticket.not_before,
            .global_cooldown_ms = (uint32_t)foe->ticket.global_cooldown_ms,
            .beneficiary = foe->ticket.beneficiary,
        };
    return order;
}

static void resume_foe(struct game *game, struct foe *foe, const struct stage *lost)
{
    struct stage *stage = &game->stage;
    const struct enemy *told = stage_enemy(lost, foe->id);
    const struct enemy_order order = last_order(game, foe);
    const struct resumed_swing swing = {foe->swing ? foe->swing->name : NULL, foe->swing_target,
                                        foe->swing_ticket, foe->swung_at, foe->swing_was_reported};
    struct cooldown cooldowns[MAX_ATTACKS];
    for (int i = 0; i < foe->type->attack_count; i++)
        cooldowns[i] = (struct cooldown){foe->type->attacks[i]->name, foe->ready_at[i]};
    const struct resumed_enemy known = {.order = &order,
                                        .last_swing = foe->swing ? &swing : NULL,
                                        .cooldowns = {cooldowns, (size_t)foe->type->attack_count},
                                        .stunned_until_ms = told->reported.stunned_until};

    foe->disarmed_in = foe->reported_in = 0;
    game_add_foe(game, foe, told->reported.home);
    struct enemy *enemy = stage_enemy(stage, foe->id);
    stage_resume_enemy(stage, enemy, &known);
    stage_request(stage, enemy, told->reported.request,
                  stage_target(stage, id_of(lost, told->reported.requested_target)));
    stage_set_enemy_health(stage, enemy, told->body.health);
    for (int i = 0; i < foe->type->attack_count; i++)
        stage_enable_attack(enemy, i, !set_has(foe->disabled, i));
}

void game_resume(struct game *game)
{
    struct stage lost = game->stage;
    stage_init(&game->stage, lost.profile, game->policy);
    game->stage.now = lost.now;
    game->stage.revision = lost.revision;
    game->stage.target = lost.target;
    game->stage.last_ticket = game->last_ticket;
    game->applied = 0;
    FOR_EACH_HERO (hero, game)
        resume_hero(game, hero, stage_target(&lost, hero->id));
    FOR_EACH_FOE (foe, game)
        resume_foe(game, foe, &lost);
    stage_order_enemies(&game->stage);
    stage_free(&lost);
}
