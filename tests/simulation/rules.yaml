# A little of everything, with short timers so that a few frames reach every state.
stages:
  default:
    grid_capacity: 4
    attack_capacity: 3
    turn_s: 1
    unused_s: 1
    pursuit_s: 1
    rejoin_s: 0.5
    leash_m: 20
    attack_gap_s: 0.1
    party_grid_capacity: 7
    party_attack_capacity: 5
    dda: {untouched_s: 1}
    director: {allow: [grunt, brute], nearest_m: 2, wave_gap_s: 6}

maps:
  yard: {file: yard.map}

attacks:
  slam: {weight: 2, damage: 3, cooldown_s: 1, power: 0.2}
  hex: {weight: 3, damage: 2, reach_m: 6, cooldown_s: 1, power: {level: 1, damage: 2}}
  blaze: {weight: 2, min_reach_m: 1, reach_m: 6, cooldown_s: 1, lingers_s: 1.5}
  mend: {aims_at: ally, damage: 2, reach_m: 8, cooldown_s: 2}

enemies:
  grunt:
  brute: {grid_weight: 2, attacks: [strike, slam]}
  witch: {class: ranged, attacks: [shot, hex]}
  boss: {outside_budget: true, radius_m: 0.9, aggro_radius_m: 8, attacks: [strike, slam]}
  rat: {radius_m: 0.3, pursuit: by_skill}
  eel: {pursuit: river}
  ghoul: {attacks: [strike, slam], brain: {retreat_ratio: 0, rage_chance: 1}}
  bowman: {class: ranged, brain: {retreat_ratio: 10, hurt_below: 0.8}}
  pyro: {class: ranged, attacks: [shot, blaze], recovery_s: 0.2, movement: fly, alert_m: 4}
  priest: {attacks: [strike, mend], per_level: {health: 1.1, damage: 1.1}}

squads:
  methods:
    ram: {reach: close}
    volley: {reach: long, shared: true}
    leech: {reach: long, drain: 0.3}
    mend: {reach: allies}
    rest: {reach: self}
  factions:
    blue: {defence: 0.1}
  units:
    scout:
      {cost: 100, durability: 60, energy: 100, attack: 40, defence: 12, recovery: 16, speed: 60,
       methods: [ram, leech, mend]}
    hulk:
      {cost: 260, durability: 90, energy: 150, attack: 60, defence: 18, recovery: 24, speed: 30,
       heavy: true, methods: [ram, volley, rest]}
