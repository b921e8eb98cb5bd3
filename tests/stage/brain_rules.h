/* The rulebook of the seeded fights on maps. Between them the types use every kind of pursuit. */
#pragma once

static const char brain_rules[] =
    "stages:\n"
    "  default: {leash_m: 0}\n"
    "  frugal: {leash_m: 15, search_steps: 100}\n"
    "enemies:\n"
    "  orc: {health: 100, brain: {memory_s: 30}}\n"
    "  sniper: {health: 100, class: ranged, brain: {memory_s: 30, sight_m: 16}}\n"
    "  troll: {health: 100, radius_m: 0.9, grid_weight: 3, brain: {rage_chance: 1}}\n"
    "  wolf: {health: 100, pursuit: euclidean, brain: true}\n"
    "  golem: {health: 100, pursuit: manhattan, brain: true}\n"
    "  bat: {health: 100, pursuit: chebyshev, brain: true}\n"
    "  eel: {health: 100, pursuit: river, brain: true}\n";

static const char *const brain_types[] = {"orc",   "sniper", "orc",   "sniper", "orc", "sniper",
                                          "troll", "wolf",   "golem", "bat",    "eel"};
