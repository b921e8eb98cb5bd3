/* Enemies that look at one another, and the game's calls that touch them all. */
#include "scale/worst.h"

#define FRAMES 12
#define FIRST_ALLY (FIRST_PLAYER + MOST_PLAYERS)
#define MOST_THREATS_TO_ALL 256

/* In the finest cells, each line of sight is long, and is stopped only at its end. */
static bool pens(int x, int y)
{
    return x % 256 == 0 || y % 256 == 0;
}

static void gather(struct horde *horde, struct battlefield field)
{
    field.policy = "lively";
    field.players = MOST_PLAYERS;
    INSIST_ON(OPENED, horde_open(horde, field));
    for (uint32_t i = 0; i < MOST_ALLIES; i++)
        horde_tell(horde, EVENT(ALLY, ally,
                                MESSAGE(Ally, ally, .id = FIRST_ALLY + i, .max_health = 10,
                                        .owner = FIRST_PLAYER + i % MOST_PLAYERS)));
}

/* Each frame lasts long enough for every enemy to think again about where it stands. */
static void jump_about(struct horde *horde, uint32_t enemies, float side_m)
{
    for (uint32_t frame = 0, seed = 0; frame < FRAMES; frame++) {
        for (uint32_t i = 0; i < enemies + MOST_PLAYERS + MOST_ALLIES; i++, seed += 2)
            horde_move(horde, i < enemies ? i + 1 : FIRST_PLAYER + i - enemies,
                       1 + side_m * scatter(seed), 1 + side_m * scatter(seed + 1));
        horde->now_ms += 250;
        horde_step(horde);
    }
}

static void fight(struct horde *horde, uint32_t tenths, const char *type, float side_m)
{
    const struct battlefield fields[] = {
        {.stage = "default"},
        {.stage = "lavish"},
        {.stage = "paced"},
        {.stage = "lavish", .is_wall = pens, .cell_m = 0.1F},
    };
    for (size_t i = 0; i < COUNT(fields); i++) {
        gather(horde, fields[i]);
        for (uint32_t id = 1; id <= share(MOST_ENEMIES, tenths); id++)
            horde_attack(horde, id, type, 1, 1);
        jump_about(horde, share(MOST_ENEMIES, tenths), side_m);
    }
}

static void pets(struct horde *horde, uint32_t tenths)
{
    fight(horde, tenths, "grunt", 20);
}

static void healers(struct horde *horde, uint32_t tenths)
{
    fight(horde, tenths, "priest", 100);
}

static void snipers(struct horde *horde, uint32_t tenths)
{
    fight(horde, tenths, "sniper", 100);
}

static void hurt_all(struct horde *horde, uint32_t enemies)
{
    for (uint32_t id = 1; id <= enemies; id++)
        horde_tell(horde, EVENT(DAMAGE, damage,
                                MESSAGE(Damage, damage, .enemy = id, .player = FIRST_PLAYER,
                                        .amount = 1)));
}

/* Half are hurt and call out, and then they die of it. */
static void alerts(struct horde *horde, uint32_t tenths)
{
    uint32_t enemies = share(MOST_ENEMIES, tenths);
    gather(horde, (struct battlefield){.is_wall = pens, .cell_m = 0.1F});
    for (uint32_t id = 1; id <= enemies; id++)
        horde_spawn(horde, id, "crier", 1 + (id > enemies / 2 ? 77.0F : 0) + 23 * scatter(id),
                    1 + 100 * scatter(~id));
    hurt_all(horde, enemies / 2);
    horde_step(horde);
    hurt_all(horde, enemies / 2);
    for (uint32_t id = 1; id <= enemies / 2; id++)
        horde_tell(horde, EVENT(REMOVE, remove, MESSAGE(Remove, remove, .id = id)));
    horde_step(horde);
}

static void calls(struct horde *horde, uint32_t tenths)
{
    uint32_t enemies = share(MOST_ENEMIES, tenths);
    gather(horde, (struct battlefield){.stage = "lavish"});
    for (uint32_t id = 1; id <= enemies; id++)
        horde_attack(horde, id, numbered_type(id), 20 * scatter(id), 20 * scatter(~id));
    horde_step(horde);
    for (uint32_t i = 0; i < MOST_THREATS_TO_ALL; i++)
        horde_tell(horde, EVENT(THREAT, threat,
                                MESSAGE(Threat, threat, .player = FIRST_ALLY + i % MOST_ALLIES,
                                        .factor = 2, .amount = 1)));
    for (uint32_t i = 0; i < share(MOST_EVENTS / 2, tenths); i++) {
        uint32_t enemy = 1 + i % enemies;
        const char *skill = numbered_skill(enemy * SKILLS_PER_TYPE % share(MOST_TYPES, tenths));
        horde_tell(horde, EVENT(ATTACK_REPORTED, attack_reported,
                                MESSAGE(AttackReported, attack_reported, .enemy = enemy,
                                        .attack = to_send(skill), .target = FIRST_ALLY)));
    }
    horde_step(horde);
}

/* Half are asleep and half fight, all far apart. Then everyone jumps, and the rest are woken. */
static void sleepers(struct horde *horde, uint32_t tenths)
{
    const float side_m = 20000;
    uint32_t enemies = share(MOST_ENEMIES, tenths);
    gather(horde, (struct battlefield){.continuous = true});
    for (uint32_t id = 1; id <= enemies; id++)
        (id % 2 ? horde_attack : horde_spawn)(horde, id, "sentry", side_m * scatter(id),
                                              side_m * scatter(~id));
    for (int round = 0; round < 2; round++) {
        horde_step(horde);
        horde->now_ms += 2000;
        horde_step(horde);
        jump_about(horde, enemies, side_m);
    }
}

const struct trial pack_trials[] = {
    {"Frame: 16 players and 48 allies", pets, false},
    {"Frame: every enemy a healer", healers, false},
    {"Frame: every enemy a sniper", snipers, false},
    {"Frame: every enemy calls to all the others", alerts, false},
    {"Frame: threat and reported attacks", calls, true},
    {"Frame: sleepers among scattered enemies", sleepers, false},
    {0},
};
