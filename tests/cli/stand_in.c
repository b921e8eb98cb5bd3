#include "stand_in.h"

#include "cli/arena/looks.h"

enum {
    MOST_CELLS = 256
};

static const struct attack strike = {.reach_m = 2, .below_health = 1};
static rm_order orders[MAX_ENEMIES];

rm_order *order_of(size_t enemy)
{
    return &orders[enemy];
}

const rm_order *rm_order_for(rm_encounter *fight, rm_id enemy)
{
    (void)fight;
    return order_of(enemy - FIRST_MONSTER_ID);
}

static const struct grid *grid_of(const char *const *rows)
{
    static uint8_t cells[MOST_CELLS];
    static struct grid grid;
    grid = (struct grid){.width = (int)strlen(rows[0]), .cell_m = 1, .cells = cells};
    for (; rows[grid.height]; grid.height++)
        for (int x = 0; x < grid.width; x++)
            cells[grid.height * grid.width + x] =
                rows[grid.height][x] == '#' ? GROUND_WALL : GROUND_FLOOR;
    return &grid;
}

struct world *world_with(const struct placed *enemies, size_t count, const char *const *rows)
{
    static const struct stage_profile stage = {.radii.melee_m = 3};
    static struct enemy_type types[MAX_ENEMIES];
    static struct monster monsters[MAX_ENEMIES];
    static struct scenario scenario;
    static struct world world;
    crowd_free(world.crowd);
    looks_free(world.looks);
    scenario = (struct scenario){.grid = rows ? grid_of(rows) : NULL};
    world = (struct world){.scenario = &scenario,
                           .stage = &stage,
                           .crowd = crowd_new(),
                           .solid = true,
                           .real_widths = true,
                           .heroes = {{.id = PLAYER, .health = 1}},
                           .player_count = 1,
                           .hero_count = 1,
                           .monsters = monsters,
                           .monster_count = count};
    for (size_t i = 0; i < count; i++) {
        types[i] =
            (struct enemy_type){.radius_m = enemies[i].radius_m, .movement = enemies[i].movement};
        type_add_attack(&types[i], &strike);
        monsters[i] = (struct monster){.type = &types[i],
                                       .id = (rm_id)(FIRST_MONSTER_ID + i),
                                       .position = enemies[i].at,
                                       .health = 1,
                                       .max_health = 1};
        crowd_add(&world, &monsters[i]);
        orders[i] = (rm_order){.role = RM_ROLE_WAIT, .target = PLAYER};
    }
    world.looks = looks_new(&world);
    return &world;
}
