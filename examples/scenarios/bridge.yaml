# The player holds a bridge that is 1 m wide, against six goblins from one bank. Nobody dies.
rules: ../bodies.yaml
map: bridge
solid: true
enemies: goblin:6
spawn_around: {x: 19.5, y: 7.5}
spawn_distance_m: 0
spawn_band_m: 3
players:
  - {moves: still, x: 9.5, y: 7.5}
