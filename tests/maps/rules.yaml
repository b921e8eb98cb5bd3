stages:
  default: {grid_capacity: 4, dda: false, turn_s: 0, unused_s: 0}

maps:
  hall: {file: hall.map, cell_m: 1, origin_x_m: 20, origin_y_m: -4}

enemies:
  grunt:
  archer: {class: ranged}
  shaman: {attacks: [{use: shot, accuracy: 0.1}, {use: strike, aims_at: self, damage: 3}]}
  berserker: {health: 10, brain: {rage_chance: 1, retreat_ratio: 0}}
  sentry: {health: 10, brain: {sight_m: 2, rage_chance: 0}}
