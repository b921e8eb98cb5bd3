# Small capacities and no turn-taking, so that a right moves only when a test moves it.
stages:
  default: {grid_capacity: 2, attack_capacity: 5, dda: false, turn_s: 0, unused_s: 0}
  solo: {grid_capacity: 1, dda: false, turn_s: 0, unused_s: 0}
  lively: {grid_capacity: 6, turn_s: 1}

maps:
  hall: {file: ../maps/hall.map, cell_m: 1}

attacks:
  slam: {weight: 2, damage: 3, reach_m: 2.5, duration_s: 0.7, cooldown_s: 4, power: 1.5}
  lob: {damage: 2, min_reach_m: 3, reach_m: 8, lingers_s: 1.5}
  heal: {aims_at: ally, damage: 4, reach_m: 10}

enemies:
  grunt:
  brute: {attacks: [strike, slam]}
  archer: {class: ranged}
  mortar: {class: ranged, movement: static, attacks: [lob], per_level: {damage: 2}}
  priest: {attacks: [strike, heal]}

squads:
  methods:
    ram: {reach: close}
    mend: {reach: self}
  units:
    cruiser:
      {cost: 160, durability: 125, energy: 120, attack: 50, defence: 15, recovery: 20, speed: 40,
       methods: [ram, mend]}
