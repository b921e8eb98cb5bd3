#include "cli/bench/fight.h"

#include "cli/bench/hall.h"
#include "cli/command.h"
#include "engine/numbers.h"

#define FIRST_HERO 1
#define HERO_HEALTH 1000.0F /* enough to outlast the longest run */
#define HERO_M_PER_S 3.0F
#define HERO_REACH_M 6.0F
#define HERO_DAMAGE 1.0F
#define HERO_BLOW_MS 800
#define FOE_M_PER_S 4.0F
#define STROLL_SHARE 0.5F
#define FIELD_M 10.0F /* how far from the middle a player runs, along each axis */
#define SLOPE 0.02F

/* So that even an enemy that stands moves, and is in every regular frame. */
#define JOSTLE_M 0.02F

/* Brains must see the player first, and may lose sight of them. */
#define MOST_LEFT_OUT_IN_HALL 0.75

static const struct foe_type {
    const char *name;
    float radius_m, health;
} band[] = {
    {"goblin", 0.4F, 3}, {"orc", 0.5F, 6}, {"archer", 0.4F, 3}, {"goblin", 0.4F, 3},
    {"shaman", 0.5F, 4}, {"orc", 0.5F, 6}, {"goblin", 0.4F, 3}, {"ogre", 0.9F, 12},
};

static rm_id id_of_hero(const struct fight *fight, const struct hero *hero)
{
    return FIRST_HERO + (rm_id)(hero - fight->heroes);
}

static rm_id first_foe(const struct fight *fight)
{
    return FIRST_HERO + (rm_id)heroes_in(fight->plan);
}

static rm_id id_of_foe(const struct fight *fight, const struct foe *foe)
{
    return first_foe(fight) + (rm_id)(foe - fight->foes);
}

/* Or NULL. */
static struct hero *hero_with_id(struct fight *fight, rm_id id)
{
    return id >= FIRST_HERO && id < first_foe(fight) ? &fight->heroes[id - FIRST_HERO] : NULL;
}

static bool is_in_hall(const struct fight *fight)
{
    return fight->plan->kind == FIGHT_IN_HALL;
}

static bool is_floor(const struct fight *fight, struct vec2 position)
{
    return !is_in_hall(fight) || hall_has_floor_at(position);
}

static struct vec2 anywhere_within(struct fight *fight, float metres)
{
    float x = (float)random_between(&fight->random, -metres, metres);
    return (struct vec2){x, (float)random_between(&fight->random, -metres, metres)};
}

static struct vec2 anywhere_on_floor(struct fight *fight)
{
    for (;;) {
        struct vec2 position = anywhere_within(fight, FIELD_M);
        if (is_floor(fight, position))
            return position;
    }
}

static rm_vec3 on_ground(struct vec2 position)
{
    return (rm_vec3){position.x, position.y, 1 + position.x * SLOPE};
}

static struct vec2 stride(const struct fight *fight, struct vec2 from, struct vec2 to,
                          float m_per_s)
{
    float share = m_per_s / (float)fight->plan->steps_per_second / vec2_distance(from, to);
    return share < 1 ? vec2_add(from, vec2_scale(vec2_sub(to, from), share)) : to;
}

/* One axis at a time, so that a body slides along a wall. */
static struct vec2 slide(const struct fight *fight, struct vec2 from, struct vec2 to)
{
    if (is_floor(fight, (struct vec2){to.x, from.y}))
        from.x = to.x;
    if (is_floor(fight, (struct vec2){from.x, to.y}))
        from.y = to.y;
    return from;
}

static bool add_hero(struct fight *fight, struct hero *hero, unsigned seed)
{
    char name[32];
    rm_id id = id_of_hero(fight, hero);
    snprintf(name, sizeof name, "hero-%u-%u", seed, id);
    hero->health = HERO_HEALTH;
    hero->next_blow_ms = random_below(&fight->random, HERO_BLOW_MS);
    return rm_add_player(fight->encounter, id, name, HERO_HEALTH) == RM_OK;
}

static bool add_foe(struct fight *fight, struct foe *foe, const struct foe_type *type)
{
    rm_id id = id_of_foe(fight, foe);
    *foe = (struct foe){.type = type, .position = anywhere_on_floor(fight), .health = type->health};
    /* A request would override a brain. */
    return rm_spawn(fight->encounter, id, type->name, on_ground(foe->position)) == RM_OK &&
           (is_in_hall(fight) || rm_request_attack(fight->encounter, id) == RM_OK);
}

bool fight_open(struct fight *fight, const struct fight_plan *plan, rm_client *client,
                unsigned seed)
{
    uint8_t cells[HALL_SIDE * HALL_SIDE];
    const rm_map map = hall_map(cells);
    const rm_encounter_options options = {
        .size = sizeof options,
        .policy = "lively",
        .map = plan->kind == FIGHT_IN_HALL ? &map : NULL,
        .seed = seed,
    };
    *fight = (struct fight){.plan = plan, .encounter = rm_open(client, &options), .random = {seed}};
    bool fine = true;
    for (size_t i = 0; fine && i < heroes_in(plan); i++)
        fine = add_hero(fight, &fight->heroes[i], seed);
    for (size_t i = 0; fine && i < plan->foes; i++)
        fine = add_foe(fight, &fight->foes[i], &band[i % COUNT_OF(band)]);
    return fine;
}

static void run_about(struct fight *fight, struct hero *hero)
{
    struct vec2 next = stride(fight, hero->position, hero->goal, HERO_M_PER_S);
    hero->position = slide(fight, hero->position, next);
    bool met_wall = !vec2_equal(hero->position, next);
    if (met_wall || vec2_equal(hero->position, hero->goal))
        hero->goal = anywhere_on_floor(fight);
}

static struct foe *nearest_foe(struct fight *fight, struct vec2 to)
{
    struct foe *nearest = fight->foes;
    for (size_t i = 1; i < fight->plan->foes; i++)
        if (vec2_distance(fight->foes[i].position, to) < vec2_distance(nearest->position, to))
            nearest = &fight->foes[i];
    return nearest;
}

static bool hit_back(struct fight *fight, struct hero *hero)
{
    if (fight->plan->kind != FIGHT_COOP || fight->now_ms < hero->next_blow_ms)
        return true;
    struct foe *foe = nearest_foe(fight, hero->position);
    if (!vec2_within(foe->position, hero->position, HERO_REACH_M))
        return true;
    hero->next_blow_ms = fight->now_ms + HERO_BLOW_MS;
    /* A killing blow heals it instead, so that the fight keeps its size. */
    foe->health = foe->health > HERO_DAMAGE ? foe->health - HERO_DAMAGE : foe->type->health;
    return rm_enemy_hurt(fight->encounter, id_of_foe(fight, foe), id_of_hero(fight, hero),
                         HERO_DAMAGE) == RM_OK;
}

static bool reaches(struct fight *fight, const struct foe *foe, const rm_attack *attack)
{
    const struct hero *hero = hero_with_id(fight, attack->target);
    return hero && vec2_within(foe->position, hero->position, attack->reach + foe->type->radius_m);
}

static void end_swing_if_over(struct fight *fight, struct foe *foe)
{
    if (!foe->swing || fight->now_ms < foe->swing_ends_ms)
        return;
    if (reaches(fight, foe, foe->swing))
        fight->heroes[foe->swing->target - FIRST_HERO].health -= foe->swing->damage;
    foe->swing = NULL;
    rm_end_attack(fight->encounter, id_of_foe(fight, foe));
}

static void read_orders(struct fight *fight)
{
    const rm_order *changed[MOST_FOES];
    size_t count = rm_changed_orders(fight->encounter, changed, COUNT_OF(changed));
    for (size_t i = 0; i < count; i++)
        fight->foes[changed[i]->enemy - first_foe(fight)].order = changed[i];
}

static void swing_if_able(struct fight *fight, struct foe *foe)
{
    if (foe->swing || !foe->order->may_attack || !reaches(fight, foe, foe->order->attack))
        return;
    foe->swing_ends_ms = fight->now_ms + foe->order->attack->duration_ms;
    foe->swing = rm_begin_attack(fight->encounter, id_of_foe(fight, foe));
    fight->swings += foe->swing != NULL;
}

static struct vec2 walk(const struct fight *fight, const struct foe *foe)
{
    const rm_order *order = foe->order;
    struct vec2 place = {order->place.x, order->place.y};
    if (foe->swing || order->pace == RM_PACE_STAND ||
        vec2_within(foe->position, place, order->arrival_radius))
        return foe->position;
    return stride(fight, foe->position, place,
                  FOE_M_PER_S * (order->pace == RM_PACE_STROLL ? STROLL_SHARE : 1));
}

/* An enemy has a part in the fight if it has a target, and a slot, a post to go to or an order to
 * hold its ground. With none of those, its destination is where it stands. */
static bool has_part(const struct foe *foe)
{
    const rm_order *order = foe->order;
    struct vec2 destination = {order->destination.x, order->destination.y};
    return order->target != 0 && (order->ring > 0 || order->pace == RM_PACE_STAND ||
                                  !vec2_equal(destination, foe->position));
}

static void obey(struct fight *fight, struct foe *foe)
{
    fight->left_out += !has_part(foe);
    swing_if_able(fight, foe);
    struct vec2 next = vec2_add(walk(fight, foe), anywhere_within(fight, JOSTLE_M));
    foe->position = slide(fight, foe->position, next);
}

static rm_actor actor_at(rm_id id, struct vec2 position, struct vec2 sees, float health)
{
    return (rm_actor){
        .size = sizeof(rm_actor),
        .id = id,
        .position = on_ground(position),
        .health = health,
        .forward = {sees.x - position.x, sees.y - position.y, 0},
    };
}

static bool show_actors(struct fight *fight)
{
    rm_actor actors[MOST_HEROES + MOST_FOES];
    size_t count = 0;
    for (size_t i = 0; i < heroes_in(fight->plan); i++) {
        const struct hero *hero = &fight->heroes[i];
        actors[count++] =
            actor_at(id_of_hero(fight, hero), hero->position, hero->goal, hero->health);
    }
    for (size_t i = 0; i < fight->plan->foes; i++) {
        const struct foe *foe = &fight->foes[i];
        const struct hero *target = foe->order ? hero_with_id(fight, foe->order->target) : NULL;
        struct vec2 sees = (target ? target : fight->heroes)->position;
        actors[count++] = actor_at(id_of_foe(fight, foe), foe->position, sees, foe->health);
    }
    return rm_set_actors(fight->encounter, actors, count) == RM_OK;
}

static void move_foes(struct fight *fight)
{
    for (size_t i = 0; i < fight->plan->foes; i++)
        end_swing_if_over(fight, &fight->foes[i]);
    read_orders(fight);
    for (size_t i = 0; i < fight->plan->foes; i++)
        obey(fight, &fight->foes[i]);
}

bool fight_step(struct fight *fight)
{
    fight->now_ms = (int64_t)(fight->steps * 1000 / fight->plan->steps_per_second);
    for (size_t i = 0; i < heroes_in(fight->plan); i++) {
        run_about(fight, &fight->heroes[i]);
        if (!hit_back(fight, &fight->heroes[i]))
            return false;
    }
    if (fight->steps++ > 0) /* The first step is what brings the first orders. */
        move_foes(fight);
    return show_actors(fight) && rm_step(fight->encounter, fight->now_ms) == RM_OK;
}

bool fight_was_busy(const struct fight *fight)
{
    double left_out = (double)fight->left_out / (double)(fight->steps * fight->plan->foes);
    if (left_out > (is_in_hall(fight) ? MOST_LEFT_OUT_IN_HALL : 0))
        return complain("enemies had no part in a fight for %.3g%% of the time", left_out * 100);
    return fight->swings > 0 || complain("nobody swung in a fight");
}
