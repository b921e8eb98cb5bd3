#include "enemies/field.h"

#include <stdlib.h>

#include "cli/arena/relay.h"
#include "enemies/bodies.h"
#include "enemies/released.h"

#define PATIENCE_MS 120000  /* only a hang should reach it */
#define LONGEST_ARM_M 3.0F  /* a longer reach is a missile's */
#define HIGHEST_STEP_M 2.0F /* that an arm spans */
#define MOST_TOLD 24

#define ck_assert_ok(field, call) \
    ck_assert_msg((call) == RM_OK, "%s", rm_last_error((field)->client))

static rm_vec3 on_ground(struct vec2 position)
{
    return (rm_vec3){position.x, position.y, 0};
}

static rm_vec3 at_height(struct vec2 position, float height)
{
    return (rm_vec3){position.x, position.y, height};
}

static void add_player(struct field *field, rm_id id)
{
    const rm_player hero = {
        .size = sizeof hero, .max_health = FULL_HEALTH, .radius = field->setting.radius_m};
    ck_assert_ok(field, rm_add_player_with(field->fight, id, &hero));
}

static void open_fight(struct field *field)
{
    static uint8_t cells[256 * 256];
    const char *const *rows = field->setting.map;
    rm_map map = {.size = sizeof map, .cells = cells, .cell_size = 1};
    for (; rows && rows[map.height]; map.height++) {
        map.width = strlen(rows[0]);
        for (uint32_t x = 0; x < map.width; x++)
            cells[map.height * map.width + x] =
                ground_at(field, (struct vec2){(float)x, (float)map.height});
    }
    const rm_encounter_options options = {.size = sizeof options, .map = rows ? &map : NULL};
    field->fight = rm_open(field->client, &options);
    ck_assert_msg(field->fight, "%s", rm_last_error(field->client));
    add_player(field, HERO);
}

static const char *write_rules(struct setting setting)
{
    return scratch_file("rules.yaml", format("stages: {default: {policy: %s, dda: false, %s}}\n%s",
                                             setting.policy ? setting.policy : "lively",
                                             setting.stage ? setting.stage : "", setting.rules));
}

void reload(struct field *field, const char *rules)
{
    field->setting.rules = rules;
    write_rules(field->setting);
    daemon_reload(&field->daemon);
}

void redraw(struct field *field, const char *const *map)
{
    field->setting.map = map;
    for (int y = 0; map[y]; y++) {
        for (int x = 0; map[y][x]; x++) {
            const struct vec2 centre = {(float)x + 0.5F, (float)y + 0.5F};
            ck_assert_ok(field,
                         rm_set_ground(field->fight, on_ground(centre), ground_at(field, centre)));
        }
    }
}

struct setting for_client(struct setting setting, int round)
{
    setting.latency_ms = LATENCY(round);
    setting.released = round / 2 % 2;
    if (round >= FIRST_PACED_ROUND)
        setting.frame_interval_ms = 100;
    else if (round >= CLIENT_ROUNDS)
        setting.cut_every_ms = CUT_EVERY_MS;
    return setting;
}

struct field *field_open(struct setting setting)
{
    struct field *field = calloc(1, sizeof *field);
    const char *rules = write_rules(setting);
    const rm_options options = {.size = sizeof options,
                                .timeout_ms = PATIENCE_MS,
                                .max_backoff_ms = 1,
                                .frame_interval_ms = setting.frame_interval_ms};
    field->setting = setting;
    field->setting.radius_m = setting.radius_m > 0 ? setting.radius_m : RADIUS_M;
    field->hero = setting.hero;
    field->hero_height = setting.hero_height;
    sdk_keep_to_released(setting.released);
    field->daemon = daemon_start((struct daemon_options){.rules = rules, .store = ":memory:"});
    field->relay = relay_start(field->daemon.address,
                               (struct link_faults){setting.latency_ms, setting.cut_every_ms});
    field->client = rm_connect(relay_address(field->relay), &options);
    open_fight(field);
    return field;
}

void field_close(struct field *field)
{
    ck_assert(!field->setting.released || sdk_later_fields_heard() == 0);
    rm_close(field->fight, RM_ABANDONED);
    ck_assert(relay_exchange(field->relay, field->client, NULL, field->now_ms));
    rm_disconnect(field->client);
    relay_stop(field->relay);
    daemon_stop(&field->daemon, SIGTERM);
    free(field);
}

static struct enemy *spawn(struct field *field, const char *type, struct vec2 position, int level)
{
    ck_assert_int_lt(field->enemy_count, MOST_ENEMIES);
    struct enemy *enemy = &field->enemies[field->enemy_count++];
    *enemy = (struct enemy){
        .id = HERO + field->enemy_count, .position = position, .health = FULL_HEALTH};
    ck_assert_ok(field,
                 rm_spawn_at_level(field->fight, enemy->id, type, on_ground(position), level));
    return enemy;
}

struct enemy *post(struct field *field, const char *type, float x, float y)
{
    return spawn(field, type, (struct vec2){x, y}, 0);
}

struct enemy *send_at_level(struct field *field, const char *type, float x, float y, int level)
{
    struct enemy *enemy = spawn(field, type, (struct vec2){x, y}, level);
    ck_assert_ok(field, rm_request_attack(field->fight, enemy->id));
    return enemy;
}

struct enemy *send_in(struct field *field, const char *type, float x, float y)
{
    return send_at_level(field, type, x, y, 0);
}

static struct companion *new_companion(struct field *field, float x, float y)
{
    ck_assert_int_lt(field->companion_count, MOST_COMPANIONS);
    struct companion *companion = &field->companions[field->companion_count];
    *companion = (struct companion){.id = FIRST_COMPANION + field->companion_count++,
                                    .position = {x, y},
                                    .health = FULL_HEALTH};
    return companion;
}

struct companion *add_hero(struct field *field, float x, float y)
{
    struct companion *hero = new_companion(field, x, y);
    add_player(field, hero->id);
    return hero;
}

struct companion *add_ally(struct field *field, float x, float y)
{
    struct companion *pet = new_companion(field, x, y);
    const rm_ally ally = {.size = sizeof ally,
                          .owner = HERO,
                          .max_health = FULL_HEALTH,
                          .radius = field->setting.radius_m};
    ck_assert_ok(field, rm_add_ally(field->fight, pet->id, &ally));
    return pet;
}

void shoot_as(struct field *field, rm_id shooter, struct enemy *enemy, float damage)
{
    enemy->health -= damage;
    ck_assert_ok(field, rm_enemy_hurt(field->fight, enemy->id, shooter, damage));
}

void shoot(struct field *field, struct enemy *enemy, float damage)
{
    shoot_as(field, HERO, enemy, damage);
}

void walk_hero(struct field *field, struct vec2 to, float speed_mps)
{
    move_body(field, &field->hero, to, speed_mps * FRAME_MS / 1000);
}

const rm_order *order_of(struct field *field, const struct enemy *enemy)
{
    return rm_order_for(field->fight, enemy->id);
}

float gap_to_hero(const struct field *field, const struct enemy *enemy)
{
    return vec2_distance(enemy->position, field->hero) - 2 * field->setting.radius_m;
}

static rm_vec3 whereabouts(const struct field *field, rm_id id)
{
    if (id >= FIRST_COMPANION) {
        const struct companion *companion = &field->companions[id - FIRST_COMPANION];
        return at_height(companion->position, companion->height);
    }
    bool is_enemy = id > HERO && id <= HERO + MOST_ENEMIES;
    return is_enemy ? on_ground(field->enemies[id - HERO - 1].position)
                    : at_height(field->hero, field->hero_height);
}

/* A heal gives its health back at once. */
static bool try_to_swing(struct field *field, struct enemy *enemy, const rm_order *order)
{
    if (!order->may_attack || enemy->refrains)
        return false;
    const rm_attack *attack = order->attack;
    struct enemy *ally =
        attack->aims_at == RM_AIM_FOE ? NULL : &field->enemies[attack->target - HERO - 1];
    const rm_vec3 target = whereabouts(field, attack->target);
    struct vec2 aim = {target.x, target.y};
    if (attack->reach <= LONGEST_ARM_M && fabsf(target.z) > HIGHEST_STEP_M)
        return false;
    float gap_m = fmaxf(vec2_distance(enemy->position, aim) - 2 * field->setting.radius_m, 0);
    if (gap_m > attack->reach || gap_m < attack->min_reach || !can_see(field, enemy->position, aim))
        return false;

    ck_assert_int_lt(field->swing_count, MOST_SWINGS);
    struct swing *swing = &field->swings[field->swing_count++];
    *swing = (struct swing){enemy, *rm_begin_attack(field->fight, enemy->id), field->now_ms, gap_m};
    swing->attack.name = format("%s", swing->attack.name);
    enemy->swing_ends_at = field->now_ms + swing->attack.duration_ms;
    if (ally)
        ally->health = fminf(ally->health + swing->attack.damage, FULL_HEALTH);
    return true;
}

static void walk(struct field *field, struct enemy *enemy, const rm_order *order)
{
    struct vec2 place = {order->place.x, order->place.y};
    bool heeds_pace = field->setting.heeds_pace;
    float short_m =
        enemy->stops_on_arrival || heeds_pace ? order->arrival_radius : enemy->stops_short_m;
    float speed_mps = heeds_pace && order->pace == RM_PACE_STROLL ? SPEED_MPS / 2 : SPEED_MPS;
    float stride_m =
        fminf(vec2_distance(enemy->position, place) - short_m, speed_mps * FRAME_MS / 1000);
    if (enemy->held || stride_m <= 0)
        return;
    enemy->walked_m += move_body(field, &enemy->position, place, stride_m);
    if (ground_at(field, enemy->position) != RM_FLOOR)
        ck_abort_msg("enemy %u has left the floor\n%s", enemy->id, story(field));
}

static void act(struct field *field, struct enemy *enemy)
{
    if (field->now_ms < enemy->swing_ends_at)
        return;
    if (enemy->swing_ends_at != 0)
        rm_end_attack(field->fight, enemy->id);
    enemy->swing_ends_at = 0;
    const rm_order *order = order_of(field, enemy);
    if (!try_to_swing(field, enemy, order))
        walk(field, enemy, order);
}

static void exchange(struct field *field)
{
    rm_set_actor(field->fight, HERO, whereabouts(field, HERO), FULL_HEALTH);
    FOR_EACH_COMPANION (companion, field)
        if (!companion->removed)
            rm_set_actor(field->fight, companion->id, whereabouts(field, companion->id),
                         companion->health);
    for (struct enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (!enemy->removed)
            rm_set_actor(field->fight, enemy->id, on_ground(enemy->position), enemy->health);
    if (rm_step(field->fight, field->now_ms) != RM_OK ||
        !relay_exchange(field->relay, field->client, field->fight, field->now_ms))
        ck_abort_msg("%s", rm_last_error(field->client));
    for (const rm_event *event; (event = rm_next_event(field->client));)
        ck_assert_msg(event->kind != RM_EVENT_ERROR, "refused: %s", event->message);
}

void play(struct field *field, double seconds)
{
    int64_t end_ms = field->now_ms + llround(seconds * 1000);
    for (; field->now_ms < end_ms; field->now_ms += FRAME_MS) {
        exchange(field);
        for (int i = 0; i < field->enemy_count; i++)
            if (field->enemies[i].health > 0)
                act(field, &field->enemies[i]);
        if (field->setting.hero_moves)
            field->setting.hero_moves(field);
    }
}

void clear_log(struct field *field)
{
    field->swing_count = 0;
}

int swings_of(const struct field *field, const struct enemy *enemy, const char *attack)
{
    int count = 0;
    FOR_EACH_SWING (swing, field)
        count += (!enemy || swing->enemy == enemy) &&
                 (!attack || strcmp(swing->attack.name, attack) == 0);
    return count;
}

int swings_at(const struct field *field, rm_id target)
{
    int count = 0;
    FOR_EACH_SWING (swing, field)
        count += swing->attack.target == target;
    return count;
}

const struct swing *nth_swing(struct field *field, const struct enemy *enemy, int n)
{
    int passed = 0;
    FOR_EACH_SWING (swing, field)
        if (swing->enemy == enemy && passed++ == n)
            return swing;
    ck_abort_msg("enemy %u swung only %d times\n%s", enemy->id, passed, story(field));
    return NULL;
}

const char *story(struct field *field)
{
    const char *text = format("At %.2f s, with %d ms of latency and the hero at (%.2f, %.2f):",
                              (double)field->now_ms / 1000, field->setting.latency_ms,
                              field->hero.x, field->hero.y);
    for (struct enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        char words[160];
        text =
            format("%s\nenemy %u is at (%.2f, %.2f) after %d swings and %.1f m, %s", text,
                   enemy->id, enemy->position.x, enemy->position.y, swings_of(field, enemy, NULL),
                   enemy->walked_m, rm_explain(field->fight, enemy->id, words, sizeof words));
    }
    for (int i = 0; i < field->swing_count && i < MOST_TOLD; i++) {
        const struct swing *swing = &field->swings[i];
        text = format("%s\n%.2f s: enemy %u, %s from %.2f m", text, (double)swing->at_ms / 1000,
                      swing->enemy->id, swing->attack.name, swing->gap_m);
    }
    return text;
}
