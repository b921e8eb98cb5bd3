# The player ignores the attackers, and goes for those who wait their turn. Nobody dies.
rules: ../bodies.yaml
solid: true
enemies: goblin:8+archer:2
players:
  - moves: hunt_waiters
