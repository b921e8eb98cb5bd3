/* Everything that a game can do to a fight, chosen by its seed. */
#include "stage/game.h"

enum {
    FIELD_M = 10 /* half its width */
};

uint32_t roll(struct game *game, uint32_t sides)
{
    return random_below(&game->random, sides);
}

static struct vec2 somewhere(struct game *game, double within_m)
{
    float x = (float)random_between(&game->random, -within_m, within_m);
    return (struct vec2){x, (float)random_between(&game->random, -within_m, within_m)};
}

static game_ms soon(struct game *game)
{
    return game->stage.now + roll(game, 3000);
}

static void join(struct game *game, struct hero *hero, struct hero *owner)
{
    *hero = (struct hero){.id = ++game->last_id, .owner = owner, .attacked_at = LONG_AGO};
    hero->position = somewhere(game, FIELD_M);
    hero->field_of_view = is_player(hero) ? (float)roll(game, 3) : 0;
    game_add_hero(game, hero);
}

void place_hero(struct game *game, struct hero *hero)
{
    if (hero->id == 0)
        join(game, hero, hero);
    hero->position = somewhere(game, FIELD_M);
    hero->velocity = (struct vec2){0};
}

static void leave(struct game *game, struct hero *leaver)
{
    stage_remove_target(&game->stage, stage_target(&game->stage, leaver->id));
    FOR_EACH_HERO (hero, game) {
        if (hero == leaver || hero->owner == leaver) {
            game_drop_rights_on(game, hero);
            hero->id = 0;
        }
    }
}

static void spawn(struct game *game, struct foe *foe)
{
    /* Ids out of order make the roster shuffle. */
    *foe = (struct foe){.id = ++game->last_id + (roll(game, 8) << 20),
                        .order.slot = NO_SLOT,
                        .scheduled_at = LONG_AGO,
                        .struck_at = LONG_AGO};
    foe->type = rulebook_type(game->rules, game->types[roll(game, game->type_count)]);
    foe->level = (int)roll(game, 20);
    foe->position = somewhere(game, FIELD_M);
    game_add_foe(game, foe, foe->position);
    stage_request(&game->stage, stage_enemy(&game->stage, foe->id), REQUEST_ATTACK, NULL);
}

void despawn(struct game *game, struct foe *foe)
{
    stage_remove_enemy(&game->stage, stage_enemy(&game->stage, foe->id));
    foe->id = 0;
}

static void trouble_hero(struct game *game, struct hero *hero)
{
    struct target *player = stage_target(&game->stage, hero->id);
    switch (roll(game, 16)) {
    case 0:
        leave(game, hero);
        break;
    case 1:
        game_drop_rights_on(game, hero);
        stage_set_target_health(&game->stage, player, 0);
        break;
    case 2:
        hero->position = somewhere(game, 4 * FIELD_M);
        break;
    case 3:
        player->body.height = roll(game, 4) == 0 ? 3 : 0;
        break;
    case 4:
    case 5:
    case 6:
    case 7:
        stage_set_target_health(&game->stage, player, 1 + (float)roll(game, FULL_HEALTH));
        break;
    default:
        hero->velocity = vec2_sub(somewhere(game, 4), vec2_scale(hero->position, 0.2F));
        player->body.facing = (float)roll(game, 7);
    }
}

static void trouble_foe(struct game *game, struct foe *foe, const struct target *by)
{
    struct stage *stage = &game->stage;
    struct enemy *enemy = stage_enemy(stage, foe->id);
    switch (roll(game, by ? 14 : 11)) {
    case 0:
        despawn(game, foe);
        break;
    case 1:
        if (enemy->body.health > 0)
            game_disarm(game, foe);
        stage_set_enemy_health(stage, enemy, 0);
        break;
    case 2:
        game_disarm(game, foe);
        stage_stun(stage, enemy, soon(game));
        break;
    case 3:
        foe->position = somewhere(game, 2 * FIELD_M);
        break;
    case 4:
        if (foe->order.target != 0 && foe->order.slot != NO_SLOT)
            stage_slot_blocked(stage, enemy, foe->order.slot);
        break;
    case 5:
        stage_request(stage, enemy, (enum request)roll(game, REQUEST_WITHDRAW + 1), by);
        break;
    case 11:
        stage_taunt(stage, enemy, by, soon(game));
        break;
    case 12:
        stage_enemy_hurt(stage, enemy, by, (float)roll(game, 8));
        break;
    case 13:
        stage_target_unreachable(stage, enemy, by, soon(game));
        break;
    default:
        stage_set_enemy_health(stage, enemy, enemy->stats.max_health);
        stage_request(stage, enemy, REQUEST_ATTACK, NULL);
    }
}

/* `hero` may be NULL. */
static void meddle(struct game *game, struct foe *foe, struct hero *hero)
{
    struct stage *stage = &game->stage;
    struct enemy *enemy = stage_enemy(stage, foe->id);
    int attack = (int)roll(game, (uint32_t)foe->type->attack_count);
    if (is_down(&enemy->body))
        return;
    switch (roll(game, 6)) {
    case 0:
        foe->disabled ^= (attack_set)(1U << attack);
        stage_enable_attack(enemy, attack, !set_has(foe->disabled, attack));
        break;
    case 1:
        game_decline(game, foe, soon(game));
        break;
    case 2:
        game_report(game, foe, attack, hero);
        break;
    case 5:
        if (hero)
            stage_adjust_threat(stage, enemy, stage_target(stage, hero->id), (float)roll(game, 3),
                                (float)roll(game, 3));
        break;
    default:
        stage_set_enemy_health(stage, enemy,
                               enemy->stats.max_health * (float)(1 + roll(game, 4)) / 4);
    }
}

static void trouble_or_add_hero(struct game *game, struct hero *hero, struct hero *player)
{
    if (hero->id != 0)
        trouble_hero(game, hero);
    else if (hero == player || player->id != 0)
        join(game, hero, player);
}

void make_trouble(struct game *game, uint32_t players)
{
    struct hero *player = &game->heroes[roll(game, players)];
    struct hero *pet = &game->heroes[MOST_PLAYERS + roll(game, MOST_PETS)];
    struct hero *hero = game->makes_every_call && roll(game, 3) == 0 ? pet : player;
    struct foe *foe = &game->foes[roll(game, MOST_FOES)];
    make_due(&game->stage, DUE_SURVEY);
    if (roll(game, 5) == 0)
        trouble_or_add_hero(game, hero, player);
    else if (foe->id == 0)
        spawn(game, foe);
    else if (game->makes_every_call && roll(game, 2) == 0)
        meddle(game, foe, game_hero(game, hero->id));
    else
        trouble_foe(game, foe, stage_target(&game->stage, hero->id));
}
