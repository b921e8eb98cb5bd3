# Catacombs whose waves come from the director. The numbers suit a player with 100 health who
# deals 2 damage a second. After a change to the enemies, make the baseline again:
#   ringmaster calibrate rules.yaml --health 100 --damage 2

policy: lively

difficulty: {baseline: baseline.yaml}

maps:
  catacombs: {file: catacombs.map}

stages:
  default:
    dda: true
    director: {wave_target: 0.15, rest_s: 30}  # Both are the defaults.

attacks:
  bite: {damage: 1, reach_m: 1.6, duration_s: 0.6, cooldown_s: 1.2}
  slash: {damage: 2, duration_s: 0.9, cooldown_s: 2}
  arrow: {damage: 2, reach_m: 6, duration_s: 1.1, cooldown_s: 2.5}
  maul: {weight: 3, damage: 6, duration_s: 1.3, cooldown_s: 5, power: 1}
  venom: {weight: 2, damage: 4, reach_m: 6, duration_s: 1.2, cooldown_s: 5, power: 0.8}
  hex: {weight: 3, damage: 5, reach_m: 6, duration_s: 1.4, cooldown_s: 6, power: 1.2}

enemies:
  skeleton: {tags: [undead], health: 4, radius_m: 0.4, attacks: [slash]}
  bowman: {tags: [undead], class: ranged, health: 3, radius_m: 0.4, attacks: [arrow]}
  ghoul: {tags: [undead], grid_weight: 2, health: 8, attacks: [slash, maul]}

  rat: {tags: [vermin], health: 2, radius_m: 0.3, speed_mps: 5, attacks: [bite]}
  spider: {tags: [vermin], grid_weight: 2, health: 5, attacks: [bite, venom]}

  cultist: {tags: [cult], health: 5, radius_m: 0.4, attacks: [slash]}
  priest: {tags: [cult], class: ranged, grid_weight: 2, health: 4, attacks: [arrow, hex]}
