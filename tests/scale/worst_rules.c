#include <stdio.h>
#include <stdlib.h>

#include "scale/worst.h"

static const char stages[] =
    "stages:\n"
    "  default: {leash_m: 0}\n"
    "  lavish: {grid_capacity: 10000, attack_capacity: 10000, melee_ring_m: 3, ranged_ring_m: 17,\n"
    "           buffer_ring_m: 24, pursuit_ring_m: 30, leash_m: 0}\n"
    "  spacious: {grid_capacity: 10000, spacing_m: 20, leash_m: 0}\n"
    "  cramped: {grid_capacity: 10000, melee_ring_m: 0.03, ranged_ring_m: 0.17,\n"
    "            buffer_ring_m: 0.24, spacing_m: 0.001, slot_loyalty_m: 0.001}\n"
    "  wide: {grid_capacity: 10000, melee_ring_m: 15, ranged_ring_m: 85, buffer_ring_m: 120,\n"
    "         pursuit_ring_m: 200, leash_m: 0, slot_loyalty_m: 0.01, search_steps: 1000000}\n"
    "  paced: {grid_capacity: 10000, attack_gap_s: 0.01, leash_m: 0}\n"
    "  hasty: {search_steps: 1000000, leash_m: 0}\n";

static const char attacks[] =
    "attacks:\n"
    "  volley: {reach_m: 200}\n"
    "  bless: {aims_at: ally, reach_m: 200, damage: 0}\n"
    "  shield: {aims_at: ally, reach_m: 200, min_reach_m: 60, damage: 0}\n"
    "  mend: {aims_at: ally, reach_m: 200, damage: 1}\n";

static const char enemies[] =
    "enemies:\n"
    "  grunt: {}\n"
    "  archer: {class: ranged}\n"
    "  ogre: {radius_m: 3}\n"
    "  titan: {radius_m: 50}\n"
    "  gnat: {class: ranged, radius_m: 0}\n"
    "  sentry: {aggro_radius_m: 200}\n"
    "  crier: {alert_m: 200}\n"
    "  sniper: {class: ranged, attacks: [volley]}\n"
    "  priest: {class: ranged, attacks: [volley, bless, shield, mend]}\n"
    "  hound: {pursuit: river}\n"
    "  gunner: {class: ranged, attacks: [volley], brain: {sight_m: 100, retreat_ratio: 0}}\n"
    "  coward: {brain: {sight_m: 100, retreat_ratio: 0.001, action_points: 64}}\n"
    "  berserker: {health: 1e6, brain: {sight_m: 100, rage_chance: 1, retreat_ratio: 0}}\n";

const char *numbered_type(uint32_t number)
{
    static char name[64];
    snprintf(name, sizeof name, "t%062u", number);
    return name;
}

const char *numbered_skill(uint32_t number)
{
    static char name[64];
    snprintf(name, sizeof name, "s%062u", number);
    return name;
}

char *worst_rules(uint32_t types)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    fprintf(out, "%s%s", stages, attacks);
    for (uint32_t i = 0; i < types; i++)
        fprintf(out, "  %s: {weight: 1, reach_m: 20, power: 600}\n", numbered_skill(i));
    fputs(enemies, out);
    for (uint32_t i = 0; i < types; i++) {
        fprintf(out, "  %s: {class: ranged, attacks: [volley", numbered_type(i));
        for (uint32_t skill = 0; skill < SKILLS_PER_TYPE; skill++)
            fprintf(out, ", %s", numbered_skill((i * SKILLS_PER_TYPE + skill) % types));
        fputs("]}\n", out);
    }
    fclose(out);
    return text;
}
