# Enemies as real games have them, for the stories that troupe.h plays.
stages:
  default: {policy: lively, grid_capacity: 2, attack_capacity: 3, dda: false}
  roomy: {policy: lively, grid_capacity: 8, attack_capacity: 8, dda: false}

attacks:
  jab: {damage: 1, reach_m: 2, duration_s: 0.5, cooldown_s: 1}
  peck: {damage: 1, reach_m: 0.33, duration_s: 0.5, cooldown_s: 1}
  throw: {damage: 1, min_reach_m: 3, reach_m: 8, duration_s: 0.5, cooldown_s: 1}
  riposte: {weight: 3, damage: 2, reach_m: 2, duration_s: 1, cooldown_s: 6}
  fire: {weight: 3, damage: 1, reach_m: 8, duration_s: 0.5, cooldown_s: 0.5, lingers_s: 3}
  breath: {weight: 3, damage: 1, reach_m: 8, duration_s: 0.5, cooldown_s: 0.5, lingers_s: 3}
  mend: {aims_at: ally, damage: 4, reach_m: 10, duration_s: 0.5, cooldown_s: 2}
  raise: {aims_at: self, damage: 0, duration_s: 0.5, cooldown_s: 1}

enemies:
  grunt: {health: 10, attacks: [jab]}
  wolf: {extends: grunt, level: 2, per_level: {damage: 2}}
  ogre: {extends: grunt, recovery_s: 1.5}
  duellist: {extends: grunt, attacks: [jab, riposte]}
  crow: {extends: grunt, attacks: [peck]}
  wyvern: {extends: grunt, movement: fly}
  sentry: {extends: grunt, brain: {patrol_m: 5, sight_m: 2}}
  spearman: {extends: grunt, attacks: [jab, throw]}
  slinger: {extends: grunt, class: ranged, attacks: [throw]}
  turret: {extends: slinger, movement: static}
  arsonist: {extends: slinger, attacks: [jab, fire]}
  dragon: {extends: arsonist, attacks: [jab, breath], outside_budget: true}
  healer: {extends: grunt, attacks: [jab, mend]}
  necromancer: {extends: grunt, attacks: [jab, raise]}
