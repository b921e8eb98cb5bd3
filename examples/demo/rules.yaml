# The rulebook of `./dev demo --watch`. The numbers suit a player with 100 health.

policy: lively

maps:
  catacombs: {file: ../level/catacombs.map}

stages:
  default: {grid_capacity: 4, dda: false}  # Few may attack at once, so most wait their turn.
  mob: {grid_capacity: 12, dda: false}

attacks:
  slash: {damage: 2, duration_s: 0.9, cooldown_s: 2}
  arrow: {damage: 2, reach_m: 6, duration_s: 1.1, cooldown_s: 2.5}
  maul: {weight: 3, damage: 6, duration_s: 1.3, cooldown_s: 5, power: 1}

enemies:
  skeleton: {health: 4, radius_m: 0.4, attacks: [slash]}
  bowman: {class: ranged, health: 3, radius_m: 0.4, attacks: [arrow]}
  ghoul: {grid_weight: 2, health: 8, radius_m: 0.6, attacks: [slash, maul]}
