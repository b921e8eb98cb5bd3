# A keep and its cellar, in the keys that came with 0.2.0.
$schema: rulebook.schema.json
policy: lively

sheets:
  - {enemies: enemies.csv, ignore: [notes]}
  - {attacks: attacks.csv}

enemies:
  warden: &large {grid_weight: 3, radius_m: 0.7, health: 12, tags: [undead, leader], rarity: 4}
  lich:
    <<: *large
    class: ranged
    attacks: [shot, {use: hex, damage: 4, below_health: 0.5}, mend]
  bat: {extends: rat, movement: fly, speed_mps: 5}

stages:
  default:
    grid_capacity: 8
    calm_s: 3
    dda: {least_tempo: 0.5, most_tempo: 3}
    director:
      {wave_target: 0.2, wave_gap_s: 4, rest_s: 8, fade_s: 6, max_enemies: 4, allow: [undead, vermin],
       min_level: 1, max_level: 3, nearest_m: 6, furthest_m: 24, pack_m: 3}
  narrows: {max_attackers: 2, prowl_s: 3, clear_shots: false, unreachable_s: 6, director: false}

maps:
  keep:
    file: levels/keep.tmx
    wall: {tiles: solid}
    water: {layer: Ground, tiles: [2]}
    cover: Crate
  yard: {file: levels/yard.tmj, wall: {layer: Ground, tiles: [1]}, cell_m: 1.5}
  cellar:
    file: levels/world.ldtk
    level: Cellar
    wall: {layer: Collisions, tiles: rock}
    water: {layer: Collisions, tiles: pool}
    start: Player

difficulty:
  baseline: baseline.yaml
  templates:
    guard: [{of: leader, leads: true}, {of: ghoul, least: 1, most: 3}]
