/* Crowds on open ground, where the cost is in finding slots. */
#include "scale/worst.h"

#define FRAMES 12

/* Everyone jumps about within a square, so that no frame can rest on the last one's work. */
static void mill(struct horde *horde, uint32_t tenths, struct battlefield field,
                 const char *(*type_of)(uint32_t id), float side_m)
{
    uint32_t enemies = share(MOST_ENEMIES, tenths);
    INSIST_ON(OPENED, horde_open(horde, field));
    for (uint32_t id = 1; id <= enemies; id++)
        horde_attack(horde, id, type_of(id), 0, 0);
    for (uint32_t frame = 0, seed = 0; frame < FRAMES; frame++) {
        for (uint32_t i = 0; i < field.players + enemies; i++, seed += 2)
            horde_move(horde, i < enemies ? i + 1 : FIRST_PLAYER + i - enemies,
                       side_m * scatter(seed), side_m * scatter(seed + 1));
        horde_step(horde);
    }
}

static const char *small(uint32_t id)
{
    return id % 2 ? "grunt" : "archer";
}

static const char *some_large(uint32_t id)
{
    return id % 4 ? "grunt" : "ogre";
}

static const char *every_size(uint32_t id)
{
    return id == 1 ? "titan" : id % 3 ? "gnat" : "ogre";
}

static const char *tiny(uint32_t id)
{
    (void)id;
    return "gnat";
}

static void every_policy(struct horde *horde, uint32_t tenths)
{
    static const char *const policies[] = {"steady", "ibai", "bai", "kungfu", "lively"};
    for (size_t i = 0; i < COUNT(policies); i++) {
        struct battlefield field = {.policy = policies[i], .players = MOST_PLAYERS};
        mill(horde, tenths, field, small, 20);
        field.stage = "lavish";
        mill(horde, tenths, field, small, 20);
    }
}

static void large_enemies(struct horde *horde, uint32_t tenths)
{
    mill(horde, tenths, (struct battlefield){.players = 1}, some_large, 20);
    mill(horde, tenths, (struct battlefield){.players = MOST_PLAYERS}, some_large, 20);
    mill(horde, tenths, (struct battlefield){.stage = "lavish", .players = MOST_PLAYERS},
         every_size, 20);
}

static void large_players(struct horde *horde, uint32_t tenths)
{
    struct battlefield field = {.players = MOST_PLAYERS, .player_radius_m = 50};
    mill(horde, tenths, field, small, 20);
    mill(horde, tenths, field, some_large, 300);
}

static void odd_rings(struct horde *horde, uint32_t tenths)
{
    mill(horde, tenths, (struct battlefield){.stage = "spacious", .players = MOST_PLAYERS}, small,
         20);
    mill(horde, tenths, (struct battlefield){.stage = "cramped", .players = MOST_PLAYERS}, tiny,
         0.2F);
}

static void many_skills(struct horde *horde, uint32_t tenths)
{
    mill(horde, tenths, (struct battlefield){.stage = "lavish", .players = MOST_PLAYERS},
         numbered_type, 150);
}

const struct trial crowd_trials[] = {
    {"Frame: 16 players, under each policy", every_policy, false},
    {"Frame: enemies of radius 3 and 50", large_enemies, false},
    {"Frame: players of radius 50", large_players, false},
    {"Frame: slots 20 m or 1 mm apart", odd_rings, false},
    {"Frame: every enemy with its own skills", many_skills, true},
    {0},
};
