# The rulebook that Ringmaster uses when it is given none. Copy it and make it your own:
# docs/rulebook.md lists every key. The numbers suit a player with 20 health.

policy: lively  # How enemies share out their attacks, on every stage that names no other.

stages:
  default:
    grid_capacity: 10    # The most grid weight that may attack one player: ten goblins, or two ogres and an orc.
    attack_capacity: 10  # The same budget for skills. Lower it for fewer big hits at once.
    melee_ring_m: 3      # Melee attackers stand inside this ring,
    ranged_ring_m: 6     # ranged attackers inside this one,
    buffer_ring_m: 9     # and those who wait their turn inside this one.
    dda: true            # Ease off when the player is dying, and press when they go untouched.

# Two normal attacks are built in: `strike` reaches 2.2 m and `shot` 6 m. Each deals 1 damage every 2 s.
# An attack with a weight is a skill: it takes attack capacity, and enemies take turns with it.
attacks:
  cleave:
    weight: 2
    damage: 2
    duration_s: 1.1  # Wind-up and recovery: match it to the animation.
    cooldown_s: 4    # For one enemy.
    power: 0.5       # Extra seconds before anyone may use it on that player again.
  aimed_shot: {weight: 2, damage: 2, reach_m: 6, duration_s: 1.3, cooldown_s: 5, power: 0.8}
  hex: {weight: 3, damage: 3, reach_m: 6, duration_s: 1.4, cooldown_s: 6, power: 1.2}
  club: {damage: 2, reach_m: 2.6, duration_s: 1.2, cooldown_s: 3}
  smash: {weight: 4, damage: 4, reach_m: 2.6, duration_s: 1.6, cooldown_s: 5, power: 1.5}

enemies:
  goblin:
    grid_weight: 1  # How much of the player's attention it takes.
    health: 3
    radius_m: 0.4   # Half its width. With no `attacks`, a melee enemy has `strike`.
  archer:
    class: ranged
    attack_priority: 1  # Higher gets first pick of the attack capacity.
    health: 3
    radius_m: 0.4
    attacks: [shot, aimed_shot]
  orc:
    grid_weight: 2
    attack_priority: 2
    health: 6
    attacks: [strike, cleave]
  shaman:
    class: ranged
    grid_weight: 2
    attack_priority: 3
    health: 4
    attacks: [shot, hex]
  ogre:
    grid_weight: 4
    attack_priority: 4
    health: 12
    radius_m: 0.9
    attacks: [club, smash]
