#include "field.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/nav/sight.h"
#include "engine/numbers.h"
#include "formats/rulebook_file.h"

#define STRIDE_M 0.2F
#define PLAYER_RADIUS_M 0.4F
#define PASSING_M 0.3F /* a waypoint, as in the SDK */
#define MOST_HEROES 3
#define MOST_LAG_FRAMES 8
#define MOST_EVENTS (4 * MOST_FIGHTERS)

static const char cast[] =
    "stages:\n"
    "  lively: {policy: lively, dda: false, leash_m: 0, grid_capacity: 12}\n"
    "  steady: {policy: steady, dda: false, leash_m: 0, grid_capacity: 12}\n"
    "  default: {}\n"
    "attacks:\n"
    "  bite: {reach_m: 1, duration_s: 0.5, cooldown_s: 1}\n"
    "  arrow: {reach_m: 8, duration_s: 0.5, cooldown_s: 2}\n"
    "  shell: {reach_m: 9, min_reach_m: 4, duration_s: 0.5, cooldown_s: 2}\n"
    "  dart: {reach_m: 5, duration_s: 0.5, cooldown_s: 2}\n"
    "enemies:\n"
    "  hunter: {radius_m: 0.4, attacks: [arrow, dart], class: ranged}\n"
    "  rat: {radius_m: 0.3, attacks: [bite]}\n"
    "  boar: {radius_m: 0.6, attacks: [bite]}\n"
    "  ogre: {radius_m: 0.9, attacks: [bite]}\n"
    "  giant: {radius_m: 1.4, attacks: [bite]}\n"
    "  blind_ogre: {radius_m: 0.9, attacks: [bite], pursuit: euclidean}\n"
    "  bat: {radius_m: 0.3, attacks: [bite], movement: fly}\n"
    "  wyvern: {radius_m: 0.8, attacks: [bite], movement: fly}\n"
    "  archer: {radius_m: 0.4, attacks: [arrow], class: ranged}\n"
    "  spearman: {radius_m: 0.4, attacks: [bite, arrow]}\n"
    "  mortar: {radius_m: 0.4, attacks: [shell], class: ranged}\n"
    "  catapult: {radius_m: 0.9, attacks: [arrow], class: ranged}\n"
    "  turret: {radius_m: 0.4, attacks: [arrow], class: ranged, movement: static}\n";

struct fighter fighters[MOST_FIGHTERS + 1];

static struct {
    struct setting setting;
    struct grid grid;
    struct rulebook *rules;
    struct encounter *encounter;
    uint32_t frame, applied, fighter_count, player_count;
    struct vec2 players[MOST_HEROES];
    struct event events[MOST_EVENTS];
    size_t event_count;
    struct reply {
        struct enemy_order orders[MOST_FIGHTERS];
        size_t count;
    } on_the_way[MOST_LAG_FRAMES];
} game;

static game_ms now(void)
{
    return (game_ms)game.frame * FRAME_MS;
}

static void tell(struct event event)
{
    if (game.event_count == (size_t)MOST_EVENTS)
        ck_abort_msg("too many events for one frame");
    game.events[game.event_count++] = event;
}

struct vec2 mark(char letter)
{
    const char *found = strchr(game.setting.drawing, letter);
    ck_assert_msg(found, "the drawing has no '%c'", letter);
    div_t at = div((int)(found - game.setting.drawing), game.grid.width + 1);
    return grid_centre(&game.grid, (struct cell){(int16_t)at.rem, (int16_t)at.quot});
}

static const char letters[] = ".@LW";
static const char heroes[] = "HPQ";

static void read_drawing(const char *drawing, float cell_m)
{
    int width = (int)strcspn(drawing, "\n");
    int height = (int)strlen(drawing) / (width + 1);
    ck_assert_uint_eq(strlen(drawing) % (width + 1), 0);
    game.grid = (struct grid){width, height, cell_m, {0, 0}, calloc(width, height)};
    for (int i = 0; i < width * height; i++) {
        const char *letter = strchr(letters, drawing[i + i / width]);
        game.grid.cells[i] = letter ? letter - letters : GROUND_FLOOR;
    }
    for (uint32_t i = 0; i < MOST_HEROES && strchr(drawing, heroes[i]); game.player_count = ++i)
        game.players[i] = mark(heroes[i]);
}

static void open_encounter(void)
{
    const struct grid *grid = &game.grid;
    size_t bytes = (grid_cell_count(grid) + 3) / 4;
    uint8_t *packed = calloc(bytes, 1);
    for (size_t i = 0; i < grid_cell_count(grid); i++)
        packed[i / 4] |= grid->cells[i] << i % 4 * 2;
    const struct map_source map = {MAP_PACKED,   NULL,   grid->width, grid->height,
                                   grid->cell_m, {0, 0}, packed,      bytes};
    struct entrant players[MOST_HEROES];
    for (uint32_t i = 0; i < MOST_HEROES; i++)
        players[i] = (struct entrant){
            .id = HERO + i, .name = "", .max_health = 100, .radius_m = PLAYER_RADIUS_M};
    const struct definition definition = {
        .policy = "",
        .stage = game.setting.policy ? game.setting.policy : "lively",
        .revision = NEWEST_REVISION,
        .map = &map,
        .players = {players, game.player_count},
    };
    static struct skipped skipped;
    struct refusal refusal = {0};
    game.encounter = encounter_open(game.rules, &definition, &skipped, &refusal);
    ck_assert_msg(game.encounter, "%s", refusal.message);
    free(packed);
}

void open_field(struct setting setting)
{
    if (game.encounter) {
        encounter_free(game.encounter);
        rulebook_release(game.rules);
        free(game.grid.cells);
    }
    memset(&game, 0, sizeof game);
    memset(fighters, 0, sizeof fighters);
    game.setting = setting;
    game.player_count = 1 + setting.has_partner;
    struct problem problem;
    game.rules = rulebook_parse("cast", cast, strlen(cast), &problem);
    ck_assert_msg(game.rules, "%s", problem.text);
    if (setting.grid)
        ck_assert(grid_copy(&game.grid, setting.grid));
    else
        read_drawing(setting.drawing, setting.cell_m > 0 ? setting.cell_m : 1);
    open_encounter();
}

struct fighter *send_in(const char *type, struct vec2 position)
{
    uint32_t id = ++game.fighter_count;
    fighters[id] = (struct fighter){.position = position, .type = rulebook_type(game.rules, type)};
    tell((struct event){
        .kind = EVENT_SPAWN, .actor = id, .spawn = {.type = type, .position = position}});
    tell((struct event){.kind = EVENT_REQUEST, .actor = id, .request = 1});
    return &fighters[id];
}

void move_player(uint32_t id, struct vec2 position)
{
    game.players[id - HERO] = position;
}

struct vec2 player_position(uint32_t id)
{
    return game.players[id - HERO];
}

void set_ground(struct vec2 position, enum ground ground)
{
    game.grid.cells[grid_index(&game.grid, grid_cell_at(&game.grid, position))] = ground;
    tell((struct event){.kind = EVENT_CELL_CHANGED, .cell = {position, ground}});
}

enum ground ground_under(struct vec2 position)
{
    return grid_ground(&game.grid, grid_cell_at(&game.grid, position));
}

/* The deepest overlap, as the move that would undo it. */
static struct vec2 way_out(const struct fighter *fighter, struct vec2 position)
{
    float radius_m = fighter->type->radius_m;
    float cell_m = game.grid.cell_m;
    struct cell under = grid_cell_at(&game.grid, position);
    int span = (int)(radius_m / cell_m) + 1;
    struct vec2 out = {0, 0};
    for (int y = under.y - span; y <= under.y + span; y++) {
        for (int x = under.x - span; x <= under.x + span; x++) {
            enum ground ground = grid_ground(&game.grid, (struct cell){(int16_t)x, (int16_t)y});
            if (ground == GROUND_FLOOR ||
                (ground != GROUND_WALL && fighter->type->movement == MOBILITY_FLY))
                continue;
            struct vec2 away = {
                position.x - clamp_float(position.x, (float)x * cell_m, (float)(x + 1) * cell_m),
                position.y - clamp_float(position.y, (float)y * cell_m, (float)(y + 1) * cell_m)};
            float distance_m = vec2_length(away);
            if (distance_m == 0)
                return (struct vec2){radius_m, 0};
            if (radius_m - distance_m > vec2_length(out))
                out = vec2_scale(away, radius_m / distance_m - 1);
        }
    }
    return out;
}

float overlap_at(const struct fighter *fighter, struct vec2 position)
{
    return vec2_length(way_out(fighter, position));
}

static struct vec2 heading_for(struct fighter *fighter)
{
    const struct enemy_order *order = &fighter->order;
    const struct directions *directions = &order->directions;
    if (order->role == ROLE_IDLE || directions->halt)
        return fighter->position;
    for (int i = fighter->waypoints_passed; i + 1 < directions->route_length; i++)
        if (is_beside_line(fighter->position, directions->route[i], directions->route[i + 1],
                           PASSING_M))
            fighter->waypoints_passed = i + 1;
    if (directions->route_length > 0)
        return directions->route[fighter->waypoints_passed];
    if (order->ring == 0 && order->role != ROLE_PURSUE)
        return fighter->position;
    return vec2_add(player_position(order->target), order->detour);
}

/* It slides along what it meets, and stays where it is if it would be wedged. */
static void walk(struct fighter *fighter)
{
    struct vec2 way = vec2_sub(heading_for(fighter), fighter->position);
    if (vec2_length(way) > STRIDE_M)
        way = vec2_scale(way, STRIDE_M / vec2_length(way));
    struct vec2 to = vec2_add(fighter->position, way);
    for (int pushes = 0; pushes < 3; pushes++)
        to = vec2_add(to, way_out(fighter, to));
    if (vec2_length(way) == 0 || overlap_at(fighter, to) > 0.02F)
        return;
    fighter->walked_m += vec2_distance(fighter->position, to);
    fighter->position = to;
}

static void fight(uint32_t id)
{
    struct fighter *fighter = &fighters[id];
    const struct attack_order *attack = &fighter->order.attack;
    if (fighter->swing && now() >= fighter->swing_ends_at) {
        tell((struct event){
            .kind = EVENT_ATTACK_ENDED, .actor = id, .attack.ticket = fighter->swing});
        fighter->swing = 0;
    }
    if (fighter->swing || !attack->ticket || attack->ticket == fighter->used_ticket ||
        now() < attack->not_before)
        return;
    struct vec2 target = player_position(fighter->order.target);
    float gap_m =
        vec2_distance(fighter->position, target) - fighter->type->radius_m - PLAYER_RADIUS_M;
    if (!reaches(attack->numbers, gap_m) || !can_see(&game.grid, fighter->position, target))
        return;
    fighter->swing = fighter->used_ticket = attack->ticket;
    fighter->swing_ends_at = now() + attack->numbers->duration_ms;
    if (fighter->blows++ == 0)
        fighter->first_blow_at = now();
    tell(
        (struct event){.kind = EVENT_ATTACK_STARTED, .actor = id, .attack.ticket = fighter->swing});
}

static void send_frame(void)
{
    uint32_t ids[MOST_FIGHTERS + MOST_HEROES];
    float x[MOST_FIGHTERS + MOST_HEROES], y[MOST_FIGHTERS + MOST_HEROES];
    size_t rows = game.fighter_count + game.player_count;
    for (uint32_t i = 0; i < rows; i++) {
        ids[i] = i < game.fighter_count ? i + 1 : HERO + i - game.fighter_count;
        struct vec2 position = ids[i] < HERO ? fighters[ids[i]].position : player_position(ids[i]);
        x[i] = position.x;
        y[i] = position.y;
    }
    game.frame++;
    const struct frame frame = {.number = game.frame,
                                .orders_applied = game.applied,
                                .time_ms = now(),
                                .events = {game.events, game.event_count},
                                .ids = {ids, rows},
                                .x = {x, rows},
                                .y = {y, rows}};
    static struct orders orders;
    struct refusal refusal = {0};
    if (!encounter_step(game.encounter, game.rules, &frame, &orders, &refusal) ||
        orders.skipped.count > 0)
        ck_abort_msg("%s%s", refusal.message, orders.skipped.first[0].message);
    game.event_count = 0;
    struct reply *reply = &game.on_the_way[game.frame % MOST_LAG_FRAMES];
    reply->count = orders.enemy_count;
    memcpy(reply->orders, orders.enemies, reply->count * sizeof *reply->orders);
}

static void receive_orders(void)
{
    while (game.applied + game.setting.lag_ms / FRAME_MS < game.frame) {
        const struct reply *reply = &game.on_the_way[++game.applied % MOST_LAG_FRAMES];
        for (size_t i = 0; i < reply->count; i++) {
            struct fighter *fighter = &fighters[reply->orders[i].id];
            fighter->order = reply->orders[i];
            fighter->waypoints_passed = 0;
            fighter->orders++;
        }
    }
}

void play_for(int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += FRAME_MS) {
        send_frame();
        receive_orders();
        for (uint32_t id = 1; id <= game.fighter_count; id++) {
            fight(id);
            if (!fighters[id].swing)
                walk(&fighters[id]);
        }
    }
}

void draw_field(void)
{
    for (int y = 0; y < game.grid.height; y++) {
        for (int x = 0; x < game.grid.width; x++) {
            const struct cell cell = {(int16_t)x, (int16_t)y};
            int letter = (unsigned char)letters[grid_ground(&game.grid, cell)];
            for (uint32_t id = 1; id <= game.fighter_count; id++)
                if (cell_equal(grid_cell_at(&game.grid, fighters[id].position), cell))
                    letter = '0' + (int)(id % 10);
            for (uint32_t i = 0; i < game.player_count; i++)
                if (cell_equal(grid_cell_at(&game.grid, game.players[i]), cell))
                    letter = (unsigned char)heroes[i];
            fputc(letter, stderr);
        }
        fputc('\n', stderr);
    }
    for (uint32_t id = 1; id <= game.fighter_count; id++) {
        const struct fighter *fighter = &fighters[id];
        const struct enemy_order *order = &fighter->order;
        fprintf(stderr,
                "%u: %s at %.2f,%.2f: role %d, reason %d, ring %u at %.2f,%.2f, halt %d, %d "
                "waypoints, %d blows\n",
                id, fighter->type->name, fighter->position.x, fighter->position.y, order->role,
                order->reason, order->ring, order->position.x, order->position.y,
                order->directions.halt, order->directions.route_length, fighter->blows);
    }
}
