# The player runs from a pack that is a little faster, and shoots as they go. Nobody dies.
rules: ../bodies.yaml
solid: true
enemies: goblin:8+archer:2
spawn_around: {x: -7, y: 0}
spawn_distance_m: 0
spawn_band_m: 3
players:
  - moves: kite
