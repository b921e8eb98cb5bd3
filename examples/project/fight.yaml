# A fight for `ringmaster arena`, which plays it as a game would.

rules: rules.yaml
map: yard       # The player begins at its start, and the enemies at its spawn points.
stage: default  # Try brawl, where fewer enemies wait their turn.
mortal: true    # Blows do damage, and the fight is to the death.
enemies: goblin:8+orc:2+archer:2  # Names from enemies.csv, and how many of each. Try adding +ogre.

players:
  - moves: hunt  # Goes for the nearest enemy. Or try still, circle, dodge or kite.
    health: 100
    damage: 2    # Of each blow, once a second.
