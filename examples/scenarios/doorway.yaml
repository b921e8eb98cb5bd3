# The player stands in a doorway that is 1 m wide, and the room is full of enemies. Nobody dies.
rules: ../bodies.yaml
map: doorway
solid: true
enemies: goblin:6+archer:3
spawn_around: {x: 15.5, y: 8.5}
spawn_distance_m: 0
spawn_band_m: 4
players:
  - {moves: still, x: 6.5, y: 8.5}
