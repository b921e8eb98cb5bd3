# The enemies of 0.1.0's starter rulebook, with keys that its programs have never heard of.
stages:
  default: {policy: lively}

attacks:
  cleave: {weight: 2, damage: 2, duration_s: 1.1, cooldown_s: 4, power: 0.5, frequency: 2}
  aimed_shot:
    {weight: 2, damage: 2, min_reach_m: 2, reach_m: 6, duration_s: 1.3, cooldown_s: 5, power: 0.8}
  hex: {weight: 3, damage: 3, reach_m: 6, duration_s: 1.4, cooldown_s: 6, power: 1.2, lingers_s: 2}
  club: {damage: 2, reach_m: 2.6, duration_s: 1.2, cooldown_s: 3}
  smash:
    {weight: 4, damage: 4, reach_m: 2.6, duration_s: 1.6, cooldown_s: 5, power: 1.5,
     below_health: 0.5}
  mend: {aims_at: ally, damage: 2, reach_m: 20, frequency: 100}
  howl: {aims_at: self, damage: 0, frequency: 100}

enemies:
  goblin: {health: 3, radius_m: 0.4, attacks: [howl, strike], alert_m: 5, tags: [small]}
  archer:
    {extends: goblin, class: ranged, attack_priority: 1, attacks: [shot, aimed_shot], movement: fly}
  orc: {grid_weight: 2, attack_priority: 2, health: 6, attacks: [strike, cleave], recovery_s: 0.5}
  shaman:
    {class: ranged, grid_weight: 2, attack_priority: 3, health: 4, attacks: [mend, shot, hex],
     movement: static}
  ogre: {grid_weight: 4, attack_priority: 4, health: 12, radius_m: 0.9, attacks: [club, smash]}
