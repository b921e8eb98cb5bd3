/* A second rulebook for the seeded fights, with every condition that an enemy or attack can have.
 */
#pragma once

static const char bestiary_rules[] =
    "stages:\n"
    "  default: {dda: false}\n"
    "  tight: {grid_capacity: 4, attack_capacity: 4, dda: false}\n"
    "  adaptive: {grid_capacity: 6, attack_capacity: 6,\n"
    "             dda: {dying_below: 0.6, ease_every_s: 0.5, untouched_s: 2}}\n"
    "  party: {grid_capacity: 6, party_grid_capacity: 7, party_attack_capacity: 5}\n"
    "  paced: {attack_gap_s: 0.4, grid_capacity: 6, leash_m: 30}\n"
    "attacks:\n"
    "  bite: {reach_m: 0.33, duration_s: 0.3, cooldown_s: 0.5, frequency: 3}\n"
    "  javelin: {reach_m: 8, min_reach_m: 3, duration_s: 0.8, cooldown_s: 2}\n"
    "  fire: {weight: 3, reach_m: 8, min_reach_m: 2, duration_s: 1, lingers_s: 3}\n"
    "  sweep: {weight: 2, reach_m: 3, duration_s: 1, cooldown_s: 3, above_health: 0.5}\n"
    "  frenzy: {weight: 4, duration_s: 1, cooldown_s: 2, below_health: 0.5, lingers_s: 0.5}\n"
    "  mend: {aims_at: ally, damage: 2, reach_m: 8, duration_s: 1, cooldown_s: 3}\n"
    "  summon: {aims_at: self, duration_s: 1.5, cooldown_s: 6}\n"
    "enemies:\n"
    "  rat: {radius_m: 0.2, attacks: [bite], alert_m: 4, per_level: {health: 1.1}}\n"
    "  spearman: {attacks: [strike, javelin], recovery_s: 0.5, aggro_radius_m: 8}\n"
    "  thrower: {attacks: [{use: javelin, min_reach_m: 6}]}\n"
    "  wyvern: {movement: fly, grid_weight: 3, speed_mps: 4, attacks: [{use: bite, reach_m: 1},\n"
    "           {use: fire, weight: 2}]}\n"
    "  turret: {movement: static, class: ranged, attacks: [{use: shot, reach_m: 60}]}\n"
    "  sniper: {class: ranged, grid_weight: 2, attacks: [{use: shot, reach_m: 20}]}\n"
    "  shaman: {class: ranged, grid_weight: 2, attacks: [shot, fire, mend], recovery_s: 1}\n"
    "  totem: {movement: static, attacks: [summon]}\n"
    "  knight: {grid_weight: 2, attack_priority: 1, attacks: [strike, sweep, frenzy]}\n"
    "  warlord: {extends: knight, radius_m: 2, outside_budget: true,\n"
    "            attacks: [strike, sweep, frenzy, summon]}\n";

static const char *const bestiary_types[] = {"rat",     "rat",    "spearman", "spearman",
                                             "thrower", "wyvern", "turret",   "sniper",
                                             "shaman",  "totem",  "knight",   "warlord"};
