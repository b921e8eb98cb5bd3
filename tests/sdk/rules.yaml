# Small capacities and no turn-taking, so that a right moves only when a test moves it.
stages:
  default: {grid_capacity: 2, dda: false, turn_s: 0, unused_s: 0}
  solo: {grid_capacity: 1, dda: false, turn_s: 0, unused_s: 0}
  wide: {grid_capacity: 7, dda: false, turn_s: 0, unused_s: 0}
  party: {party_grid_capacity: 1}
  lively: {grid_capacity: 4, turn_s: 1, dda: {untouched_s: 1}}

attacks:
  slam: {weight: 2, damage: 3, cooldown_s: 30, power: 10}

enemies:
  grunt:
  brute: {attacks: [strike, slam]}
  archer: {class: ranged}
  guard: {aggro_radius_m: 3}
  knight: {grid_weight: 3}
