# yaml-language-server: $schema=rulebook.schema.json
#
# A rulebook: a game's enemies, their attacks, and the stages and maps that they fight on.
# The line above gives an editor every key. The numbers suit the player in fight.yaml.

policy: lively  # How enemies share out their attacks.

# A stage says how hard a fight may press. The game names one for each encounter.
stages:
  default:
    grid_capacity: 4    # The most grid weight that may attack a player at once. The rest wait.
    attack_capacity: 4  # The same budget for skills. Lower it for fewer big hits.
    dda: false          # With true, both follow how the player is faring.
  brawl:
    grid_capacity: 10
    attack_capacity: 8
    dda: false

# Each row is an enemy. Its columns are an enemy's keys, but for those that `ignore` lists.
sheets:
  - enemies: enemies.csv
    ignore: [notes]

# Two attacks are built in: `strike` reaches 2.2 m and `shot` 6 m. Each deals 1 damage every 2 s.
attacks:
  cleave:
    weight: 2        # A weight makes it a skill: it takes attack capacity.
    damage: 2
    duration_s: 1.1  # Wind-up and recovery: match it to the animation.
    cooldown_s: 4    # For one enemy.
  aimed_shot: {weight: 2, damage: 2, reach_m: 6, duration_s: 1.3, cooldown_s: 5}
  club: {damage: 2, reach_m: 2.6, duration_s: 1.2, cooldown_s: 3}
  smash: {weight: 4, damage: 4, reach_m: 2.6, duration_s: 1.6, cooldown_s: 5}

maps:
  yard:
    file: yard.tmx  # Open it in Tiled. Its objects called start, spawn and door are read too.
    wall: Walls     # The layer that stops bodies and shots.
    cover: Crates   # The layer that stops walkers, and half of the shots.
