/* With its memories, a resumed fight goes on as if the link had never been cut. The game here knows
 * only the engine's API. */
#include "engine/numbers.h"
#include "engine/random.h"
#include "engine/view.h"
#include "formats/rulebook_file.h"
#include "support/suite.h"

#define RULES                                                                                    \
    "stages:\n"                                                                                  \
    "  default: {leash_m: 20, dda: false}\n"                                                     \
    "  paper: {policy: ibai, dda: false, pursuit_s: 4}\n"                                        \
    "  adaptive: {grid_capacity: 6, dda: {untouched_s: 6, ease_every_s: 5}}\n"                   \
    "  lively: {policy: lively, leash_m: 20, dda: false}\n"                                      \
    "enemies:\n"                                                                                 \
    "  guard: {aggro_radius_m: 5, health: 100}\n"                                                \
    "  hunter: {health: 100, brain: {sight_m: 6, patrol_m: 0, memory_s: 4}}\n"                   \
    "  coward: {health: 100, brain: {sight_m: 6, patrol_m: 0, retreat_ratio: 1.5, rage_chance: " \
    "0}}\n"

enum {
    HERO = 1,
    ALLY,
    ENEMY,
    FRAME_MS = 100,
    FRAMES = 160,
    NO_CUT = -1,
};

struct game {
    struct definition definition;
    struct encounter *encounter;
    struct event spawn, request, events[2];
    size_t event_count;
    uint32_t frame;
    game_ms now;
    float x[ENEMY], y[ENEMY], health[ENEMY]; /* by id, from 1 */
    struct enemy_order order;
    struct player_order capacities[ALLY];
    uint8_t blobs[ENEMY][MAX_MEMORY_BYTES];
    struct memory memories[ENEMY];
    int memories_received;
};

struct story {
    const char *stage, *type;
    void (*direct)(struct game *game);
    int slack_frames; /* for a clock that is remembered only to the second */
};

static struct rulebook *rules;
static struct orders orders;
static struct skipped skipped;

static void place(struct game *game, uint32_t id, float x)
{
    game->x[id - 1] = x;
}

static void shoot(struct game *game, uint32_t player, float damage)
{
    game->events[game->event_count++] =
        (struct event){EVENT_DAMAGE, ENEMY, player, .damage = damage};
}

static void hero_lures_it_past_its_leash(struct game *game)
{
    place(game, HERO, 4 + (float)game->now / 250);
}

static void hero_shoots_from_beyond_its_aggro_and_leash(struct game *game)
{
    place(game, HERO, 35);
    if (game->now == 1000)
        shoot(game, HERO, 1);
}

static void ally_hurts_it_while_hero_stands_nearer(struct game *game)
{
    place(game, HERO, game->x[ENEMY - 1] + 14);
    place(game, ALLY, game->x[ENEMY - 1] - 17);
    if (game->now == 0 || game->now == 1000)
        shoot(game, game->now == 0 ? HERO : ALLY, game->now == 0 ? 1 : 50);
}

static void hero_stays_just_ahead_of_it(struct game *game)
{
    place(game, HERO, game->x[ENEMY - 1] + (game->now < 500 ? 4.0F : 11.0F));
    if (game->now == 0)
        game->events[game->event_count++] = game->request =
            (struct event){EVENT_REQUEST, ENEMY, .request = 1};
}

static void hero_is_seen_and_slips_away(struct game *game)
{
    place(game, HERO, game->now < 2000 ? 5 : game->x[ENEMY - 1] + 13);
}

static void hero_shoots_from_out_of_sight(struct game *game)
{
    place(game, HERO, game->x[ENEMY - 1] + 13);
    if (game->now == 1000)
        shoot(game, HERO, 1);
}

static void it_is_wounded_and_flees(struct game *game)
{
    place(game, HERO, game->now < 2000 ? 5 : 100);
    game->health[ENEMY - 1] = game->now < 1000 ? 100 : 20;
}

static void hero_keeps_away(struct game *game)
{
    place(game, HERO, 15);
}

static void hero_goes_untouched(struct game *game)
{
    place(game, HERO, 3);
}

static void hero_is_dying(struct game *game)
{
    place(game, HERO, 3);
    game->health[HERO - 1] = 10;
}

static void hero_lures_it_out_and_shoots_it_on_its_way_home(struct game *game)
{
    place(game, HERO, game->now < 5000 ? 4 + (float)game->now / 250 : 15);
    if (game->now == 5000 || game->now == 7000)
        shoot(game, HERO, 1);
}

static void hero_catches_up_with_allys_threat(struct game *game)
{
    place(game, HERO, 3);
    place(game, ALLY, -3);
    if (game->now % 1000 == 0)
        shoot(game, game->now == 0 ? ALLY : HERO, game->now == 0 ? 10 : 2);
}

static const struct story stories[] = {
    {"default", "guard", hero_lures_it_past_its_leash, 0},
    {"default", "guard", hero_shoots_from_beyond_its_aggro_and_leash, 0},
    {"default", "guard", ally_hurts_it_while_hero_stands_nearer, 0},
    {"paper", "guard", hero_stays_just_ahead_of_it, 11},
    {"default", "hunter", hero_is_seen_and_slips_away, 2},
    {"default", "hunter", hero_shoots_from_out_of_sight, 2},
    {"default", "coward", it_is_wounded_and_flees, 2},
    {"adaptive", "guard", hero_goes_untouched, 11},
    {"adaptive", "guard", hero_is_dying, 0},
    {"lively", "guard", hero_lures_it_out_and_shoots_it_on_its_way_home, 1},
    {"lively", "guard", hero_catches_up_with_allys_threat, 3},
};

static void open_encounter(struct game *game)
{
    struct refusal refusal = {0};
    game->encounter = encounter_open(rules, &game->definition, &skipped, &refusal);
    ck_assert_msg(game->encounter, "%s", refusal.message);
    game->frame = 0;
}

static void start(struct game *game, const struct story *story, bool wants_memories)
{
    static struct entrant party[] = {{HERO, "", .max_health = 100}, {ALLY, "", .max_health = 100}};
    struct problem problem;
    rules = rules ? rules : rulebook_parse("rules", RULES, strlen(RULES), &problem);
    ck_assert_msg(rules, "%s", problem.text);
    *game = (struct game){
        .definition = {story->stage, "", .revision = wants_memories, .players = {party, 2}},
        .spawn = {EVENT_SPAWN, ENEMY, .spawn = {story->type, {0, 0}, 0}},
        .x = {[ALLY - 1] = -500},
        .health = {100, 100, 100},
    };
    game->events[game->event_count++] = game->spawn;
    open_encounter(game);
}

static void resume(struct game *game)
{
    struct resumed_player players[] = {{HERO, .order = &game->capacities[HERO - 1]},
                                       {ALLY, .order = &game->capacities[ALLY - 1]}};
    struct resumed_enemy enemy = {&game->spawn, game->request.actor ? &game->request : NULL,
                                  .order = &game->order};
    const struct resume known = {.time_ms = game->now - FRAME_MS,
                                 .last_ticket = 1000,
                                 .departed = "",
                                 .players = {players, 2},
                                 .enemies = {&enemy, 1},
                                 .memories = {game->memories, ENEMY}};
    encounter_free(game->encounter);
    game->definition.resume = &known;
    open_encounter(game);
    game->definition.resume = NULL;
}

static void keep_orders(struct game *game)
{
    if (orders.frame == 1)
        memset(game->memories, 0, sizeof game->memories);
    if (orders.enemy_count > 0) {
        game->order = orders.enemies[0];
        game->order.attack = (struct attack_order){0}; /* this enemy never swings */
        if (!game->order.has_directions)
            game->order.directions = (struct directions){0};
    }
    for (size_t i = 0; i < orders.player_count; i++)
        game->capacities[orders.players[i].id - 1] = orders.players[i];
    for (const struct memory *memory = orders.memories;
         memory < orders.memories + orders.memory_count; memory++, game->memories_received++)
        game->memories[memory->actor - 1] = (struct memory){
            memory->actor, memcpy(game->blobs[memory->actor - 1], memory->bytes, memory->size),
            memory->size};
}

static void obey(struct game *game)
{
    const struct enemy_order *order = &game->order;
    float goal = order->position.x + (order->target ? game->x[order->target - 1] : 0);
    if (order->directions.has_post)
        goal = order->directions.post.x;
    if (order->role != ROLE_IDLE)
        game->x[ENEMY - 1] += fmaxf(-0.3F, fminf(goal - game->x[ENEMY - 1], 0.3F));
}

static void play_frame(struct game *game, const struct story *story)
{
    static const uint32_t ids[] = {HERO, ALLY, ENEMY};
    story->direct(game);
    const struct frame frame = {game->frame + 1,
                                game->frame,
                                game->now,
                                {game->events, game->event_count},
                                .ids = {ids, ENEMY},
                                .x = {game->x, ENEMY},
                                .y = {game->y, ENEMY},
                                .health = {game->health, ENEMY}};
    struct refusal refusal = {0};
    ck_assert_msg(encounter_step(game->encounter, rules, &frame, &orders, &refusal), "%s",
                  refusal.message);
    keep_orders(game);
    obey(game);
    game->frame++;
    game->now += FRAME_MS;
    game->event_count = 0;
}

/* What a player would notice of each frame. */
struct course {
    struct moment {
        int64_t doing, target, state, post, capacity;
    } moments[FRAMES];
};

static struct course play(const struct story *story, int cut_after, bool wants_memories)
{
    struct game game;
    struct course course;
    start(&game, story, wants_memories);
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(&game, story);
        course.moments[frame] = (struct moment){
            game.order.target ? ROLE_ATTACK : game.order.role, game.order.target,
            game.order.directions.state,
            game.order.directions.has_post ? lroundf(game.order.directions.post.x) : 0,
            game.capacities[HERO - 1].capacity.grid};
        if (frame == cut_after)
            resume(&game);
        ck_assert_uint_eq(skipped.count, 0);
    }
    ck_assert(wants_memories == (game.memories_received > 0));
    encounter_free(game.encounter);
    return course;
}

/* The first frame of `cut` that `whole` has no match for within the slack; or -1. */
static int first_departure(const struct course *whole, const struct course *cut, int slack)
{
    for (int frame = 0; frame < FRAMES - slack; frame++) {
        bool matched = false;
        for (int near = frame < slack ? 0 : frame - slack; near <= frame + slack; near++)
            matched |= !memcmp(&whole->moments[near], &cut->moments[frame], sizeof(struct moment));
        if (!matched)
            return frame;
    }
    return -1;
}

START_TEST(a_cut_after_any_frame_changes_nothing_but_only_with_memories)
{
    const struct story *story = &stories[_i];
    const struct course whole = play(story, NO_CUT, false);
    int harmful_without = 0;
    for (int cut_after = NO_CUT; cut_after < FRAMES; cut_after++) {
        const struct course with = play(story, cut_after, true);
        const struct course without = play(story, cut_after, false);
        int frame = first_departure(&whole, &with, story->slack_frames);
        ck_assert_msg(frame < 0, "after a cut at frame %d, frame %d differs", cut_after, frame);
        harmful_without += first_departure(&whole, &without, story->slack_frames) >= 0;
    }
    ck_assert_int_gt(harmful_without, 5);
}
END_TEST

static void play_frames(struct game *game, const struct story *story, int frames)
{
    while (frames-- > 0)
        play_frame(game, story);
}

START_TEST(a_memory_travels_when_it_changes_and_is_erased_when_it_is_blank)
{
    struct game game;
    const struct story *story = &(struct story){"default", "guard", hero_keeps_away, 0};
    start(&game, story, true);
    play_frames(&game, story, 50);
    ck_assert_int_eq(game.memories_received, 0);

    game.health[ENEMY - 1] = 0;
    play_frames(&game, story, 50);
    ck_assert_int_eq(game.memories_received, 1);
    ck_assert_uint_gt(game.memories[ENEMY - 1].size, 0);

    game.health[ENEMY - 1] = 100;
    play_frames(&game, story, 50);
    ck_assert_int_eq(game.memories_received, 2);
    ck_assert_uint_eq(game.memories[ENEMY - 1].size, 0);
    encounter_free(game.encounter);
}
END_TEST

#define ENTRY(tag, ...) tag, __VA_ARGS__
#define SHOT_BY_HERO_AT_100_MS \
    ENTRY(4, HERO, 0, 0, 0, 0, 0, 0, 0), ENTRY(6, 101, 0, 0, 0, 0, 0, 0, 0)
#define BLOB(...) {__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})

/* Games and recordings hold blobs from earlier releases, so the first must always be read. */
static const struct {
    uint8_t bytes[64];
    size_t size;
    bool is_read;
    const char *refusal;
} blobs[] = {
    {BLOB(1, SHOT_BY_HERO_AT_100_MS), true, NULL},
    {BLOB(1, ENTRY(200, 1, 2, 3, 4, 5, 6, 7, 8), SHOT_BY_HERO_AT_100_MS), true, NULL},
    {BLOB(2, SHOT_BY_HERO_AT_100_MS), false, "not of version 1"},
    {BLOB(1, SHOT_BY_HERO_AT_100_MS, 0), false, "not of version 1"},
    {BLOB(1, ENTRY(0, 99, 0, 0, 0, 0, 0, 0, 0), SHOT_BY_HERO_AT_100_MS), true, "out of range"},
    {BLOB(1, SHOT_BY_HERO_AT_100_MS, ENTRY(1, 0, 0, 0, 0, 0, 0, 0, 0x80)), true, "out of range"},
    {BLOB(1, SHOT_BY_HERO_AT_100_MS, ENTRY(5, 0, 0, 0xc0, 0x7f, 0, 0, 0, 0)), true, "out of range"},
};

START_TEST(what_cannot_be_read_of_a_blob_is_reported_and_its_enemy_stays)
{
    struct game game;
    start(&game, &stories[1], true);
    play_frames(&game, &stories[1], 3);
    game.memories[ENEMY - 1] = (struct memory){ENEMY, blobs[_i].bytes, blobs[_i].size};
    resume(&game);
    ck_assert_uint_eq(skipped.count, blobs[_i].refusal != NULL);
    if (blobs[_i].refusal) {
        ck_assert_str_eq(skipped.first[0].field, "resume.memories[2].blob");
        ck_assert_contains(skipped.first[0].message, blobs[_i].refusal);
    }
    play_frame(&game, &stories[1]);
    ck_assert_uint_eq(encounter_summarize(game.encounter).enemy_count, 1);
    ck_assert_uint_eq(game.order.target, blobs[_i].is_read ? HERO : 0);
    encounter_free(game.encounter);
}
END_TEST

START_TEST(whatever_a_blob_holds_the_orders_stay_in_the_world)
{
    static const uint64_t values[] = {0,          1,           2,          3,          7,
                                      23,         5000,        0x4b189680, 0xcb189680, INT32_MAX,
                                      UINT32_MAX, GAME_MS_MAX, UINT64_MAX};
    const struct story *story = &stories[_i];
    int accepted = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct random random = {seed};
        struct game game;
        start(&game, story, true);
        play_frames(&game, story, 1 + (int)random_below(&random, 40));
        uint32_t actor = seed % 4 ? ENEMY : HERO;
        uint8_t *blob = game.blobs[actor - 1];
        size_t size = 0;
        for (blob[size++] = 1; size < 28;) {
            blob[size++] = (uint8_t)random_below(&random, MAX_MEMORY_BYTES / 9);
            uint64_t value = values[random_below(&random, COUNT_OF(values))];
            for (int shift = 0; shift < 64; shift += 8)
                blob[size++] = (uint8_t)(value >> shift);
        }
        game.memories[actor - 1] = (struct memory){actor, blob, size};
        resume(&game);
        accepted += skipped.count == 0;
        play_frames(&game, story, 20);
        ck_assert_msg(vec2_length(game.order.directions.post) < 2e7, "seed %d", (int)seed);
        resume(&game);
        ck_assert_msg(skipped.count == 0, "seed %d: it refused its own memory", (int)seed);
        encounter_free(game.encounter);
    }
    ck_assert_int_gt(accepted, 30);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_cut_after_any_frame_changes_nothing_but_only_with_memories, 0,
                        COUNT_OF(stories));
    tcase_add_test(tests, a_memory_travels_when_it_changes_and_is_erased_when_it_is_blank);
    tcase_add_loop_test(tests, what_cannot_be_read_of_a_blob_is_reported_and_its_enemy_stays, 0,
                        COUNT_OF(blobs));
    tcase_add_loop_test(tests, whatever_a_blob_holds_the_orders_stay_in_the_world, 0,
                        COUNT_OF(stories));
}
