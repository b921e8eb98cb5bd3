/* A whole game in one file: a hero stands their ground against six goblins.
 * Start `ringmasterd`, then run `first_fight [HOST:PORT]`. */
#include <math.h>
#include <ringmaster.h>
#include <stdio.h>

enum {
    HERO = 1,
    FIRST_GOBLIN = 2,
    GOBLINS = 6,
    FRAME_MS = 33,
    BLOW_EVERY_FRAMES = 30,
    MAX_FRAMES = 3000
};

struct body {
    rm_id id;
    rm_vec3 position;
    float health;
    const rm_attack *swing;
    int64_t swing_ends_ms;
};

static float distance(rm_vec3 a, rm_vec3 b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

static void walk_towards(struct body *body, rm_vec3 place)
{
    float share = fminf(1, 0.004F * FRAME_MS / distance(body->position, place));
    body->position.x += (place.x - body->position.x) * share;
    body->position.y += (place.y - body->position.y) * share;
}

static void act(rm_encounter *fight, struct body *goblin, struct body *hero, int64_t now_ms)
{
    const rm_order *order = rm_order_for(fight, goblin->id);
    if (goblin->swing && now_ms >= goblin->swing_ends_ms) {
        printf("%5lld ms: goblin %u lands %s\n", (long long)now_ms, goblin->id,
               goblin->swing->name);
        hero->health -= goblin->swing->damage;
        goblin->swing = NULL;
        rm_end_attack(fight, goblin->id);
    } else if (order->may_attack &&
               distance(goblin->position, hero->position) <= order->attack->reach) {
        goblin->swing = rm_begin_attack(fight, goblin->id);
        goblin->swing_ends_ms = now_ms + goblin->swing->duration_ms;
    } else if (!goblin->swing) {
        walk_towards(goblin, order->place);
    }
}

int main(int argc, char **argv)
{
    struct body hero = {.id = HERO, .health = 40};
    struct body goblins[GOBLINS];
    int alive = GOBLINS;

    rm_options options = RM_INIT(rm_options);
    options.frame_interval_ms = 100; /* movement is sent this often, and events at once */
    rm_client *client = rm_connect(argc > 1 ? argv[1] : NULL, &options);
    rm_encounter *fight = rm_open(client, NULL);
    rm_add_player(fight, HERO, "alice", hero.health);
    for (int i = 0; i < GOBLINS; i++) {
        goblins[i] = (struct body){
            .id = (rm_id)(FIRST_GOBLIN + i), .position = {8, (float)i, 0}, .health = 1};
        rm_spawn(fight, goblins[i].id, "goblin", goblins[i].position);
        rm_request_attack(fight, goblins[i].id);
    }

    bool answered = true;
    for (int64_t frame = 1; answered && alive > 0 && hero.health > 0 && frame < MAX_FRAMES;
         frame++) {
        rm_set_actor(fight, HERO, hero.position, hero.health);
        for (int i = 0; i < alive; i++)
            rm_set_actor(fight, goblins[i].id, goblins[i].position, goblins[i].health);

        /* A game calls rm_pump here and draws a frame. We have nothing to draw, so we wait. */
        answered = rm_step(fight, frame * FRAME_MS) == RM_OK && rm_flush(client, 1000) == RM_OK;

        for (int i = 0; i < alive; i++)
            act(fight, &goblins[i], &hero, frame * FRAME_MS);
        if (frame % BLOW_EVERY_FRAMES == 0 &&
            distance(goblins[alive - 1].position, hero.position) < 3)
            rm_remove(fight, goblins[--alive].id);
    }

    rm_set_actor(fight, HERO, hero.position, hero.health);
    rm_close(fight, alive == 0 ? RM_VICTORY : hero.health <= 0 ? RM_DEFEAT : RM_ABANDONED);
    answered = answered && rm_flush(client, 1000) == RM_OK;
    if (answered)
        printf("alice %s with %g health\n", alive == 0 ? "won" : "lost", hero.health);
    else
        fprintf(stderr, "%s\n", rm_last_error(client));
    rm_disconnect(client);
    return answered ? 0 : 1;
}
