# The starter rulebook's enemies, with brains. None flees from the bench's very healthy player.
attacks:
  cleave: {weight: 2, damage: 2, duration_s: 1.1, cooldown_s: 4, power: 0.5}
  aimed_shot: {weight: 2, damage: 2, reach_m: 6, duration_s: 1.3, cooldown_s: 5, power: 0.8}
  hex: {weight: 3, damage: 3, reach_m: 6, duration_s: 1.4, cooldown_s: 6, power: 1.2}
  club: {damage: 2, reach_m: 2.6, duration_s: 1.2, cooldown_s: 3}
  smash: {weight: 4, damage: 4, reach_m: 2.6, duration_s: 1.6, cooldown_s: 5, power: 1.5}

stages:
  default:
    {grid_capacity: 10, attack_capacity: 10, melee_ring_m: 3, ranged_ring_m: 6, buffer_ring_m: 9,
     dda: true}

enemies:
  goblin: {grid_weight: 1, health: 3, radius_m: 0.4, brain: {retreat_ratio: 0}}
  archer:
    {class: ranged, attack_priority: 1, health: 3, radius_m: 0.4, attacks: [shot, aimed_shot],
     brain: {retreat_ratio: 0}}
  orc:
    {grid_weight: 2, attack_priority: 2, health: 6, attacks: [strike, cleave],
     brain: {retreat_ratio: 0}}
  shaman:
    {class: ranged, grid_weight: 2, attack_priority: 3, health: 4, attacks: [shot, hex],
     brain: {retreat_ratio: 0}}
  ogre:
    {grid_weight: 4, attack_priority: 4, health: 12, radius_m: 0.9, attacks: [club, smash],
     brain: {retreat_ratio: 0}}
