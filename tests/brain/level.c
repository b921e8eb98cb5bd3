#include "brain/level.h"

#include <stdlib.h>

#include "formats/rulebook_file.h"

#define STRIDE_M 0.2F

#define RULES                                                                            \
    "stages: {default: {dda: false, %s}}\n"                                              \
    "attacks: {mend: {aims_at: ally, damage: 5, reach_m: 2}, summon: {aims_at: self}}\n" \
    "enemies: {%s\n"                                                                     \
    "  grunt: {health: 100},\n"                                                          \
    "  archer: {health: 100, class: ranged},\n"                                          \
    "  orc: {health: 100, brain: {enabled: true, %s}},\n"                                \
    "  sniper: {health: 100, class: ranged, brain: {enabled: true, %s}}}\n"

struct encounter *fight;

static const char *drawing;

static int row_length(void)
{
    return (int)strcspn(drawing, "\n") + 1;
}

struct vec2 mark(char letter)
{
    const char *found = strchr(drawing, letter);
    ck_assert_msg(found, "the drawing has no '%c'", letter);
    div_t at = div((int)(found - drawing), row_length());
    return (struct vec2){(float)at.rem + 0.5F, (float)at.quot + 0.5F};
}

static struct map_source pack_drawing(void)
{
    int width = row_length() - 1, height = (int)strlen(drawing) / row_length();
    size_t bytes = ((size_t)width * height + 3) / 4;
    uint8_t *cells = calloc(bytes, 1);
    ck_assert_uint_eq(strlen(drawing) % row_length(), 0);
    ck_assert_ptr_nonnull(cells);
    for (int i = 0; i < width * height; i++) {
        char letter = drawing[i + i / width];
        if (letter == '#' || letter == '=')
            cells[i / 4] |= (letter == '#' ? GROUND_WALL : GROUND_LOW_COVER) << i % 4 * 2;
        else if (letter == '~')
            cells[i / 4] |= GROUND_WATER << i % 4 * 2;
    }
    return (struct map_source){MAP_PACKED, NULL, width, height, 1, {0, 0}, cells, bytes};
}

void apply(struct event event)
{
    struct refusal refusal = {0};
    struct input input = {.encounter = fight, .stage = &fight->stage, .refusal = &refusal};
    ck_assert_msg(apply_event(&input, &event), "%s", refusal.message);
}

static void join_if_drawn(uint32_t id, char letter)
{
    if (!strchr(drawing, letter))
        return;
    apply((struct event){.kind = EVENT_JOIN,
                         .join = {.id = id, .name = "", .max_health = 100, .radius_m = 0.5F}});
    move(id, mark(letter));
    set_health(id, 100);
}

void open_level(struct level level)
{
    if (fight)
        encounter_free(fight);
    const char *brain = level.brain ? level.brain : "";
    const char *text = format(RULES, level.settings ? level.settings : "",
                              level.enemies ? level.enemies : "", brain, brain);
    struct problem problem;
    struct rulebook *rules = rulebook_parse("level", text, strlen(text), &problem);
    ck_assert_msg(rules, "%s", problem.text);

    drawing = level.drawing;
    struct map_source map = pack_drawing();
    const struct definition definition = {.stage = "",
                                          .policy = "",
                                          .fixed = true,
                                          .turn_based = level.turn_based,
                                          .revision = !level.released_client,
                                          .seed = level.seed,
                                          .map = level.open_ground ? NULL : &map};
    struct refusal refusal = {0};
    fight = encounter_open(rules, &definition, &(struct skipped){0}, &refusal);
    ck_assert_msg(fight, "%s", refusal.message);
    free((void *)map.cells);
    rulebook_release(rules);

    begin_frame(fight, 0, 0, false);
    join_if_drawn(HERO, 'H');
    join_if_drawn(ALLY, 'A');
}

void spawn(uint32_t id, const char *type, struct vec2 position)
{
    apply((struct event){.kind = EVENT_SPAWN, .actor = id, .spawn = {type, position, 0}});
}

void remove_actor(uint32_t id)
{
    apply((struct event){.kind = EVENT_REMOVE, .actor = id});
}

void request(uint32_t id, enum request request)
{
    stage_request(&fight->stage, enemy(id), request, NULL);
    make_due(&fight->stage, DUE_SURVEY);
}

static struct body *body_of(uint32_t id)
{
    return id >= HERO ? &player(id)->body : &enemy(id)->body;
}

void move(uint32_t id, struct vec2 position)
{
    stage_move(&fight->stage, body_of(id), position);
}

void set_health(uint32_t id, float health)
{
    if (id >= HERO)
        stage_set_target_health(&fight->stage, player(id), health);
    else
        stage_set_enemy_health(&fight->stage, enemy(id), health);
}

void set_ground(struct vec2 position, enum ground ground)
{
    apply((struct event){.kind = EVENT_CELL_CHANGED, .cell = {position, ground}});
}

void stand_for(int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += FRAME_MS) {
        decide_frame(fight);
        begin_frame(fight, fight->stage.now + FRAME_MS, fight->stage.frame, false);
    }
}

static struct vec2 heading_for(const struct enemy *walker)
{
    const struct agent *agent = walker->agent;
    const struct path *path = agent ? agent->path : NULL;
    const struct order *order = &walker->sent.order;
    if (order->role == ROLE_IDLE || order->stands || (path && path->halts))
        return walker->body.position;
    if (path && path->route.count > 0)
        return path->route.points[0];
    if (order->role == ROLE_RETURN)
        return order->position;
    if (agent && walker->wants.has_post)
        return agent->mind.post;
    if (order->slot == NO_SLOT && order->role != ROLE_PURSUE)
        return walker->body.position;
    return vec2_add(position(order->target), order->detour);
}

static void walk(struct enemy *walker)
{
    const struct grid *grid = map_of_level();
    struct vec2 way = vec2_sub(heading_for(walker), walker->body.position);
    if (vec2_length(way) > STRIDE_M)
        way = vec2_scale(way, STRIDE_M / vec2_length(way));
    struct vec2 to = vec2_add(walker->body.position, way);
    if (grid && !walker->stats.flies && vec2_length(way) > 0)
        ck_assert_msg(grid_is_floor(grid, grid_cell_at(grid, to)),
                      "enemy %u left the floor at (%g, %g)", walker->id, to.x, to.y);
    walker->body.position = to;
}

void play_for(int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += FRAME_MS) {
        stand_for(FRAME_MS);
        FOR_EACH_ENEMY (each, &fight->stage)
            walk(each);
    }
}

struct turn turn_of(uint32_t id)
{
    struct turn turn;
    take_turn(&fight->brains, &fight->stage, enemy(id), 1, &turn);
    stand_for(FRAME_MS);
    return turn;
}

const struct grid *map_of_level(void)
{
    return fight->stage.terrain ? &fight->stage.terrain->grid : NULL;
}

struct enemy *enemy(uint32_t id)
{
    struct enemy *found = stage_enemy(&fight->stage, id);
    if (!found)
        ck_abort_msg("there is no enemy %u", id);
    return found;
}

struct target *player(uint32_t id)
{
    struct target *found = stage_target(&fight->stage, id);
    if (!found)
        ck_abort_msg("there is no player %u", id);
    return found;
}

struct vec2 position(uint32_t id)
{
    return body_of(id)->position;
}

struct vec2 post(uint32_t id)
{
    ck_assert_msg(enemy(id)->wants.has_post, "enemy %u has no post", id);
    return enemy(id)->agent->mind.post;
}

struct vec2 place(uint32_t id)
{
    const struct order *order = &enemy(id)->sent.order;
    ck_assert_msg(order->slot != NO_SLOT, "enemy %u has no slot", id);
    return vec2_add(position(order->target), order->position);
}

enum cover cover_from_hero(struct vec2 point)
{
    return cover_from(map_of_level(), position(HERO), point);
}
