/* A steered level goes on as before after its link is cut, through two skirmishes and the calm
 * between them. The game here knows only the engine's API. */
#include "engine/encounter.h"
#include "formats/rulebook_file.h"
#include "support/suite.h"

#define RULES                                            \
    "stages: {default: {grid_capacity: 4, calm_s: 3}}\n" \
    "enemies: {guard: {aggro_radius_m: 8, health: 100}}\n"

enum {
    GUARDS = 6,
    HERO, /* the guards' ids run from 1 */
    FRAME_MS = 250,
    FRAMES = 120,
    CALM_FROM = 40,
    SECOND_SKIRMISH_FROM = 70,
    NO_CUT = -1,
};

struct game {
    struct definition definition;
    struct encounter *encounter;
    uint32_t frame;
    struct event spawns[GUARDS];
    float health[HERO], x[HERO], y[HERO];
    struct enemy_order orders[GUARDS];
    struct player_order hero;
    uint8_t blob[MAX_MEMORY_BYTES];
    struct memory memory; /* the hero's */
};

static struct rulebook *rules;

static void open_encounter(struct game *game)
{
    static struct skipped skipped;
    struct refusal refusal = {0};
    game->encounter = encounter_open(rules, &game->definition, &skipped, &refusal);
    ck_assert_msg(game->encounter && skipped.count == 0, "%s", refusal.message);
    game->frame = 0;
}

static void start(struct game *game)
{
    static struct entrant hero = {HERO, "", .max_health = 100};
    struct problem problem;
    rules = rules ? rules : rulebook_parse("rules", RULES, strlen(RULES), &problem);
    ck_assert_msg(rules, "%s", problem.text);
    *game = (struct game){.definition = {"", "", .continuous = true, .target = 0.3,
                                         .revision = NEWEST_REVISION, .players = {&hero, 1}}};
    for (int i = 0; i < GUARDS; i++) {
        game->x[i] = 2 * cosf((float)i);
        game->y[i] = 2 * sinf((float)i);
        game->spawns[i] = (struct event){EVENT_SPAWN, (uint32_t)i + 1,
                                         .spawn = {"guard", {game->x[i], game->y[i]}, 0}};
    }
    game->health[HERO - 1] = 100;
    open_encounter(game);
}

static void resume(struct game *game, game_ms now, bool with_memory)
{
    struct resumed_player hero = {HERO, .damage_taken = 100 - game->health[HERO - 1],
                                  .order = &game->hero};
    struct resumed_enemy guards[GUARDS];
    for (int i = 0; i < GUARDS; i++)
        guards[i] = (struct resumed_enemy){&game->spawns[i], .order = &game->orders[i]};
    const struct resume known = {.time_ms = now,
                                 .departed = "",
                                 .players = {&hero, 1},
                                 .enemies = {guards, GUARDS},
                                 .memories = {&game->memory, with_memory}};
    encounter_free(game->encounter);
    game->definition.resume = &known;
    open_encounter(game);
    game->definition.resume = NULL;
}

/* The first skirmish goes badly, and the hero runs from the last guard. Then the others rise again,
 * and the second goes well. */
static void direct(struct game *game, int frame)
{
    int round = frame < SECOND_SKIRMISH_FROM ? frame : frame - SECOND_SKIRMISH_FROM;
    for (int i = 0; i < GUARDS; i++)
        game->health[i] =
            round >= CALM_FROM
                ? 0
                : fminf(fmaxf(100.0F * (float)(i + 1) - 15.0F * (float)round, 0), 100);
    if (frame < SECOND_SKIRMISH_FROM)
        game->health[GUARDS - 1] = fmaxf(game->health[GUARDS - 1], 1);
    game->x[HERO - 1] = frame >= CALM_FROM && frame < SECOND_SKIRMISH_FROM ? 1000 : 0;
    if (frame > 0 && round < CALM_FROM)
        game->health[HERO - 1] -= frame < CALM_FROM ? 1 : 0.1F;
}

static void keep_orders(struct game *game, const struct orders *orders)
{
    for (size_t i = 0; i < orders->enemy_count; i++) {
        struct enemy_order *order = &game->orders[orders->enemies[i].id - 1];
        *order = orders->enemies[i];
        order->attack = (struct attack_order){0}; /* these guards never swing */
        order->directions = (struct directions){0};
    }
    if (orders->player_count > 0)
        game->hero = orders->players[0];
    for (size_t i = 0; i < orders->memory_count; i++) {
        const struct memory *memory = &orders->memories[i];
        if (memory->actor == HERO)
            game->memory = (struct memory){HERO, memcpy(game->blob, memory->bytes, memory->size),
                                           memory->size};
    }
}

static void send_frame(struct game *game, game_ms now, bool spawns)
{
    static const uint32_t ids[] = {1, 2, 3, 4, 5, 6, HERO};
    static struct orders orders;
    const struct frame frame = {game->frame + 1,
                                game->frame,
                                now,
                                {game->spawns, spawns ? GUARDS : 0},
                                .ids = {ids, HERO},
                                .x = {game->x, HERO},
                                .y = {game->y, HERO},
                                .health = {game->health, HERO}};
    struct refusal refusal = {0};
    ck_assert_msg(encounter_step(game->encounter, rules, &frame, &orders, &refusal), "%s",
                  refusal.message);
    keep_orders(game, &orders);
    game->frame++;
}

struct course {
    float tempo[FRAMES];
    int grid[FRAMES];
};

static struct course play(int cut_after, bool with_memory)
{
    struct game game;
    struct course course;
    start(&game);
    for (int frame = 0; frame < FRAMES; frame++) {
        game_ms now = (game_ms)frame * FRAME_MS;
        direct(&game, frame);
        send_frame(&game, now, frame == 0);
        if (frame == cut_after) {
            resume(&game, now, with_memory);
            send_frame(&game, now, false);
        }
        course.tempo[frame] = game.hero.tempo;
        course.grid[frame] = game.hero.capacity.grid - game.hero.draining.grid;
    }
    encounter_free(game.encounter);
    return course;
}

/* Calm is remembered only to the second, so it may end that much later. */
static bool differ(const struct course *whole, const struct course *cut)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        int late =
            frame > CALM_FROM && frame < SECOND_SKIRMISH_FROM ? frame - 1000 / FRAME_MS : frame;
        if ((cut->tempo[frame] != whole->tempo[frame] || cut->grid[frame] != whole->grid[frame]) &&
            (cut->tempo[frame] != whole->tempo[late] || cut->grid[frame] != whole->grid[late]))
            return true;
    }
    return false;
}

START_TEST(a_cut_after_any_frame_changes_nothing_but_only_with_the_players_memory)
{
    const struct course whole = play(NO_CUT, true);
    ck_assert_float_lt(whole.tempo[CALM_FROM], 0.5F);
    ck_assert_float_eq(whole.tempo[SECOND_SKIRMISH_FROM], 1);
    ck_assert_int_gt(whole.grid[SECOND_SKIRMISH_FROM + CALM_FROM / 2], 4);
    int harmful_without = 0;
    for (int cut_after = 0; cut_after < FRAMES; cut_after++) {
        const struct course with = play(cut_after, true);
        const struct course without = play(cut_after, false);
        ck_assert_msg(!differ(&whole, &with), "a cut after frame %d shows", cut_after);
        harmful_without += differ(&whole, &without);
    }
    ck_assert_int_gt(harmful_without, FRAMES / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_cut_after_any_frame_changes_nothing_but_only_with_the_players_memory);
}
