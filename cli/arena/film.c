#include "cli/arena/film.h"

#include <stdlib.h>

/* These bound the picture's size, and what a browser has to animate. */
#define LONGEST_FILM_S 300
#define MOST_BODY_SECONDS 6000

#define BLOW_SHOWN_MS 300

struct recent_blow {
    enum action action;
    struct vec2 aim;
    game_ms until;
};

struct film *film_new(const struct world *world)
{
    struct film *film = calloc(1, sizeof *film);
    if (!film)
        return NULL;
    film->body_count = world->hero_count + world->monster_count;
    int seconds = min_int(LONGEST_FILM_S, MOST_BODY_SECONDS / (int)film->body_count);
    film->capacity = (size_t)seconds * SAMPLES_PER_SECOND + 1;
    film->samples = calloc(film->body_count * film->capacity, sizeof *film->samples);
    film->blows = calloc(film->body_count, sizeof *film->blows);
    if (film->samples && film->blows)
        return film;
    film_free(film);
    return NULL;
}

void film_free(struct film *film)
{
    if (!film)
        return;
    free(film->samples);
    free(film->blows);
    free(film);
}

void film_blow(struct world *world, rm_id attacker, rm_id target, enum action action)
{
    if (!world->film)
        return;
    const struct hero *hero = hero_with_id(world, attacker);
    const struct hero *victim = hero_with_id(world, target);
    size_t body =
        hero ? (size_t)(hero - world->heroes) : world->hero_count + attacker - FIRST_MONSTER_ID;
    world->film->blows[body] = (struct recent_blow){
        action, victim ? victim->position : monster_with_id(world, target)->position,
        world->now + BLOW_SHOWN_MS};
}

static struct sample sample_monster(struct world *world, const struct monster *monster)
{
    struct sample sample = {.position = monster->position, .alive = monster->health > 0};
    if (!sample.alive)
        return sample;
    sample.role = rm_order_for(world->fight, monster->id)->role;
    if (monster->swing && monster->victim) {
        sample.action = is_shot(world, monster->swing) ? ACTION_SHOT : ACTION_SWING;
        sample.aim = monster->victim->position;
    } else if (monster->swing) {
        sample.action = ACTION_SUPPORT;
        sample.aim = monster->beneficiary->position;
    }
    return sample;
}

static void keep_sample(struct world *world, size_t body, struct sample sample)
{
    struct film *film = world->film;
    const struct recent_blow *blow = &film->blows[body];
    if (sample.action == ACTION_NONE && world->now < blow->until) {
        sample.action = blow->action;
        sample.aim = blow->aim;
    }
    film->samples[body * film->capacity + film->length] = sample;
}

void film_sample(struct world *world)
{
    struct film *film = world->film;
    if (!film)
        return;
    film->is_cut_short = film->length == film->capacity;
    if (film->is_cut_short)
        return;
    for (size_t i = 0; i < world->hero_count; i++) {
        const struct hero *hero = &world->heroes[i];
        keep_sample(world, i,
                    (struct sample){.position = hero->position, .alive = hero->health > 0});
    }
    for (size_t i = 0; i < world->monster_count; i++)
        keep_sample(world, world->hero_count + i, sample_monster(world, &world->monsters[i]));
    film->length++;
}
