# For the scenarios in which bodies get in each other's way. With no DDA, policies can be compared.
policy: lively

stages:
  default: {grid_capacity: 6, dda: false}
  ibai-kind: {policy: ibai, interrupts: losers, grid_capacity: 6, dda: false}

enemies:
  goblin: {grid_weight: 2, health: 10, radius_m: 0.4}
  archer: {class: ranged, grid_weight: 2, health: 10, radius_m: 0.4}

maps:
  bridge: {file: bridge.map}
  doorway: {file: doorway.map}
