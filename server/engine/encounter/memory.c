/* What actors remember and a game cannot see, as blobs that the game hands back when it resumes.
 *
 * A blob is a version byte, then for each field that is not blank its tag and a 64-bit value, low
 * byte first. An unknown tag is passed over, so new fields need no new version. The
 * fields of a threat come once for each of the table's leading entries. */
#include <string.h>

#include "engine/encounter/state.h"
#include "engine/numbers.h"
#include "engine/stage/giving_up.h"
#include "engine/stage/threat.h"

#define VERSION 1
#define ENTRY_BYTES 9
#define MOST_THREATS 6
#define FIELDS_PER_THREAT 2

enum owner {
    OF_ENEMY,
    OF_WANTS, /* this and the next only for an enemy with a brain */
    OF_MIND,
    OF_PLAYER,
    OF_GAIT,
    OF_THREAT,
    OF_DIRECTOR,
    OWNER_COUNT,
};

enum kind {
    KIND_TIME,   /* blank at LONG_AGO */
    KIND_TARGET, /* travels as the target's id; blank at NOBODY */
    KIND_FLOAT,
    KIND_INT,
    KIND_BYTE, /* a bool or a ONE_BYTE enum */
    KIND_FOUR_SHORTS,
    KIND_POINT,
    KIND_ANY,    /* a set of 64, of which only whether it is empty travels */
    KIND_THREAT, /* a struct threat's share and target; it follows its time */
};

#define ENEMY(member) OF_ENEMY, offsetof(struct enemy, member)
#define WANTS(member) OF_WANTS, offsetof(struct wants, member)
#define MIND(member) OF_MIND, offsetof(struct mind, member)
#define PLAYER(member) OF_PLAYER, offsetof(struct player, member)
#define GAIT(member) OF_GAIT, offsetof(struct gait, member)
#define THREAT(member) OF_THREAT, offsetof(struct threat, member)
#define DIRECTOR(member) OF_DIRECTOR, offsetof(struct director, member)
#define TIME KIND_TIME, 2.0 * (double)GAME_MS_MAX
#define TARGET KIND_TARGET, UINT32_MAX
#define METRES KIND_FLOAT, 10.0 * MAX_COORDINATE_M
#define FLAG KIND_BYTE, 1

/* A field's tag is its index, so add rows only at the end. */
static const struct field {
    enum owner owner;
    size_t offset;
    enum kind kind;
    double most;
} fields[] = {
    {ENEMY(sent.idle_reason), KIND_BYTE, REASON_COUNT - 1},
    {ENEMY(tracked.resting_until), TIME},
    {ENEMY(tracked.chase.elapsed_ms), KIND_INT, INT32_MAX},
    {ENEMY(tracked.chase.width_m), METRES},
    {ENEMY(reported.threat.target), TARGET},
    {ENEMY(reported.threat.share), KIND_FLOAT, 1e30},
    {ENEMY(reported.threat.hurt_at), TIME},
    {ENEMY(given.targeted_at), TIME},
    {ENEMY(sent.going_home), FLAG},
    {WANTS(quarry), TARGET},
    {WANTS(has_post), FLAG},
    {MIND(notices), FLAG},
    {MIND(noticed_at), TIME},
    {MIND(heeded_hit_at), TIME},
    {MIND(post.x), METRES},
    {MIND(post.y), METRES},
    {MIND(has_cover), FLAG},
    {PLAYER(quiet_since), TIME},
    {PLAYER(eased_at), TIME},
    {ENEMY(tracked.alerted_to), TARGET},
    {ENEMY(variety.recent), KIND_INT, UINT32_MAX},
    {ENEMY(variety.credit[0]), KIND_FOUR_SHORTS, INFINITY},
    {ENEMY(variety.credit[4]), KIND_FOUR_SHORTS, INFINITY},
    {ENEMY(reported.declines_until), TIME},
    {THREAT(hurt_at), TIME},
    {THREAT(target), KIND_THREAT, 1e30},
    {ENEMY(reported.no_way), KIND_ANY, 1},
    {ENEMY(giving_up.absence), KIND_BYTE, ABSENCE_TOLD},
    {ENEMY(giving_up.since), TIME},
    {ENEMY(giving_up.checks_at), TIME},
    {ENEMY(giving_up.mark), KIND_POINT, 10.0 * MAX_TARGETS *MAX_COORDINATE_M},
    {ENEMY(giving_up.closest_m), METRES},
    {ENEMY(giving_up.height), METRES},
    {MIND(trail), KIND_BYTE, TRAIL_OF_SHOTS},
    {MIND(last_seen), KIND_POINT, MAX_COORDINATE_M},
    {MIND(cornered), FLAG},
    {ENEMY(reported.struck_at), TIME},
    {GAIT(restless_until), TIME},
    {PLAYER(intensity), KIND_FLOAT, 1},
    {DIRECTOR(phase), KIND_BYTE, PHASE_REST},
    {DIRECTOR(phase_ends_at), TIME},
    {DIRECTOR(next_wave_at), TIME},
    {PLAYER(steering.has_begun), FLAG},
    {PLAYER(steering.lean), KIND_FLOAT, 1},
    {PLAYER(steering.exposure), KIND_FLOAT, 2 * MOST_EXPOSURE},
    {PLAYER(steering.damage_before), KIND_FLOAT, 1e30},
    {PLAYER(steering.calm_ms), KIND_INT, INT32_MAX},
};

/* No actor has every row, so this is more than enough. */
#define MOST_ENTRIES (COUNT_OF(fields) + (size_t)(MOST_THREATS - 1) * FIELDS_PER_THREAT)
_Static_assert(1 + MOST_ENTRIES * ENTRY_BYTES <= MAX_MEMORY_BYTES, "a blob must fit its room");

/* Where each owner's struct is, or NULL if this actor has none. */
struct owners {
    char *at[OWNER_COUNT];
};

static struct owners owners_of(struct enemy *enemy, struct target *target)
{
    if (target)
        return (struct owners){
            {[OF_PLAYER] = (char *)target->player, [OF_GAIT] = (char *)&target->gait}};
    if (!enemy->type->brain.enabled)
        return (struct owners){{[OF_ENEMY] = (char *)enemy}};
    return (struct owners){{[OF_ENEMY] = (char *)enemy,
                            [OF_WANTS] = (char *)&enemy->wants,
                            [OF_MIND] = (char *)&enemy->agent->mind}};
}

static uint64_t bits_of(float real)
{
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

/* From the low half. */
static float real_of(uint64_t value)
{
    float real;
    memcpy(&real, &(uint32_t){(uint32_t)value}, sizeof real);
    return real;
}

/* A blank field gives 0. */
static uint64_t load(const struct stage *stage, enum kind kind, const void *at)
{
    uint32_t bits;
    const uint16_t *shorts = at;
    const struct vec2 *point = at;
    const struct threat *threat = at;
    switch (kind) {
    case KIND_TIME:
        return *(const game_ms *)at < 0 ? 0 : (uint64_t)(*(const game_ms *)at + 1);
    case KIND_TARGET:
        return id_of(stage, *(const target_index *)at);
    case KIND_BYTE:
        return *(const uint8_t *)at;
    case KIND_FOUR_SHORTS:
        return shorts[0] | (uint64_t)shorts[1] << 16 | (uint64_t)shorts[2] << 32 |
               (uint64_t)shorts[3] << 48;
    case KIND_POINT:
        return bits_of(point->x) | bits_of(point->y) << 32;
    case KIND_ANY:
        return *(const uint64_t *)at != 0;
    case KIND_THREAT:
        return bits_of(threat->share) | (uint64_t)id_of(stage, threat->target) << 32;
    default:
        memcpy(&bits, at, sizeof bits);
        return bits;
    }
}

static void store(const struct stage *stage, enum kind kind, void *at, uint64_t value)
{
    uint32_t bits = (uint32_t)value;
    if (kind == KIND_TIME)
        *(game_ms *)at = value == 0 ? LONG_AGO : (game_ms)value - 1;
    else if (kind == KIND_TARGET)
        *(target_index *)at = index_of(stage, stage_target(stage, bits));
    else if (kind == KIND_BYTE)
        *(uint8_t *)at = (uint8_t)value;
    else if (kind == KIND_FOUR_SHORTS)
        for (int i = 0; i < 4; i++)
            ((uint16_t *)at)[i] = (uint16_t)(value >> 16 * i);
    else if (kind == KIND_POINT)
        *(struct vec2 *)at = (struct vec2){real_of(value), real_of(value >> 32)};
    else if (kind == KIND_ANY)
        *(uint64_t *)at = value;
    else if (kind == KIND_THREAT)
        *(struct threat *)at =
            (struct threat){index_of(stage, stage_target(stage, (uint32_t)(value >> 32))),
                            real_of(value), ((struct threat *)at)->hurt_at};
    else
        memcpy(at, &bits, sizeof bits);
}

/* Returns the blob's new size. */
static size_t write_fields(const struct stage *stage, const struct owners *owners, uint8_t *bytes,
                           size_t size)
{
    for (size_t tag = 0; tag < COUNT_OF(fields); tag++) {
        const char *owner = owners->at[fields[tag].owner];
        uint64_t value = owner ? load(stage, fields[tag].kind, owner + fields[tag].offset) : 0;
        if (value == 0)
            continue;
        assert(size + ENTRY_BYTES <= MAX_MEMORY_BYTES);
        bytes[size++] = (uint8_t)tag;
        for (int shift = 0; shift < 64; shift += 8)
            bytes[size++] = (uint8_t)(value >> shift);
    }
    return size;
}

/* The blob is in the orders' next room. A blank one is sent only to replace one that was not. */
static void send_blob(struct orders *orders, uint32_t actor, size_t size,
                      struct memory_state *state)
{
    uint8_t *bytes = orders->memory_bytes[orders->memory_count];
    bytes[0] = VERSION;
    bool blank = size == 1;
    if (!blank || state->kept)
        orders->memories[orders->memory_count++] = (struct memory){actor, bytes, blank ? 0 : size};
    *state = (struct memory_state){.kept = !blank};
}

void add_director_memory(struct encounter *encounter, struct orders *orders)
{
    const struct owners owners = {{[OF_DIRECTOR] = (char *)&encounter->director}};
    size_t size =
        write_fields(&encounter->stage, &owners, orders->memory_bytes[orders->memory_count], 1);
    send_blob(orders, 0, size, &encounter->director.memory);
}

/* For an enemy or a target; the other is NULL. */
void add_memory(const struct stage *stage, struct enemy *enemy, struct target *target,
                struct orders *orders)
{
    struct owners owners = owners_of(enemy, target);
    uint8_t *bytes = orders->memory_bytes[orders->memory_count];
    size_t size = write_fields(stage, &owners, bytes, 1);
    struct threat threats[MOST_THREATS];
    size_t threat_count = enemy ? leading_threats(stage, enemy, threats, MOST_THREATS) : 0;
    for (size_t i = 0; i < threat_count; i++)
        size =
            write_fields(stage, &(struct owners){{[OF_THREAT] = (char *)&threats[i]}}, bytes, size);

    send_blob(orders, enemy ? enemy->id : target->id, size,
              enemy ? &enemy->sent.memory : &target->player->memory);
}

static uint64_t value_of(const uint8_t *entry)
{
    uint64_t value = 0;
    for (int i = ENTRY_BYTES - 1; i > 0; i--)
        value = value << 8 | entry[i];
    return value;
}

static bool is_in_range(const struct field *field, uint64_t value)
{
    if (field->kind == KIND_POINT && !(fabsf(real_of(value >> 32)) <= field->most))
        return false;
    bool is_real =
        field->kind == KIND_FLOAT || field->kind == KIND_POINT || field->kind == KIND_THREAT;
    return (is_real ? fabsf(real_of(value)) : (double)value) <= field->most;
}

/* Sets what follows from the remembered fields. */
static void act_on_memory(const struct stage *stage, struct enemy *enemy)
{
    if (!enemy->tracked.engaged) {
        enemy->given.reason = enemy->sent.idle_reason;
        enemy->given.role = enemy->sent.going_home ? ROLE_RETURN : ROLE_IDLE;
    } else if (enemy->tracked.chase.elapsed_ms > 0) {
        enemy->tracked.area = AREA_PURSUIT;
    }
    if (enemy->agent && enemy->agent->mind.notices)
        enemy->agent->mind.noticed_at = stage->now;
    if (feels_threat(stage, enemy)) /* the memory may be from rules with no table */
        restore_threat(stage, enemy, enemy->reported.threat);
    resume_giving_up(stage, enemy);
}

/* A value out of range may be a later release's, so it is left out while the rest applies. */
static bool read_fields(const struct input *input, const struct memory *memory,
                        struct owners owners, struct enemy *enemy)
{
    if (memory->bytes[0] != VERSION || memory->size % ENTRY_BYTES != 1)
        return REFUSE(input->refusal, INVALID, "blob", "the memory is not of version %d", VERSION);
    struct stage *stage = input->stage;
    struct threat threat = {.target = NOBODY, .hurt_at = LONG_AGO};
    owners.at[OF_THREAT] = enemy ? (char *)&threat : NULL;
    bool whole = true;
    for (size_t at = 1; at < memory->size; at += ENTRY_BYTES) {
        const uint8_t *entry = memory->bytes + at;
        const struct field *field = *entry < COUNT_OF(fields) ? &fields[*entry] : NULL;
        if (field && !is_in_range(field, value_of(entry)))
            whole = false;
        else if (field && owners.at[field->owner])
            store(stage, field->kind, owners.at[field->owner] + field->offset, value_of(entry));
        if (threat.target != NOBODY)
            restore_threat(stage, enemy, threat);
        threat.target = NOBODY;
    }
    if (enemy)
        act_on_memory(stage, enemy);
    return whole || REFUSE(input->refusal, INVALID, "blob", "part of the memory is out of range");
}

/* Actor 0 is the director. Allies have nothing to remember. */
bool apply_memory(struct input *input, const struct memory *memory)
{
    struct stage *stage = input->stage;
    struct director *director = &input->encounter->director;
    struct enemy *enemy = stage_enemy(stage, memory->actor);
    struct target *target = stage_target(stage, memory->actor);
    input->refusal->actor = memory->actor;
    if (memory->size == 0 || (memory->actor == 0 ? !stage->continuous : target && !target->player))
        return true;
    if (memory->actor == 0) {
        director->memory.changed = true;
        return read_fields(input, memory, (struct owners){{[OF_DIRECTOR] = (char *)director}},
                           NULL);
    }
    if (!enemy && !target)
        return excuse_absence(input->refusal, stage, "actor", memory->actor, "player or enemy");
    (enemy ? &enemy->sent.memory : &target->player->memory)->changed = true;
    return read_fields(input, memory, owners_of(enemy, target), enemy);
}
