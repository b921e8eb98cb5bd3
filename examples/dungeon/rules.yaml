# A crypt whose dwellers think for themselves. docs/maps.md and docs/brains.md explain the keys.

policy: lively

maps:
  crypt: {file: crypt.map}

attacks:
  maul: {weight: 3, damage: 3, duration_s: 1.3, cooldown_s: 5, power: 1}

enemies:
  # It never flees, and the more it is hurt the likelier it is to turn on whoever is nearest.
  ghoul:
    grid_weight: 2
    health: 16
    attacks: [strike, maul]
    brain: {retreat_ratio: 0, rage_chance: 1}

  # It shoots from behind low cover. Wounded, it hides and rests.
  bowman:
    class: ranged
    health: 8
    radius_m: 0.4
    brain: {retreat_ratio: 10, hurt_below: 0.8}

  # It has no brain and no map in its head: it heads for the player by eye.
  rat:
    health: 2
    radius_m: 0.3
    pursuit: euclidean
