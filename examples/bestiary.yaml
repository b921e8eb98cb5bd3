# Enemies as an action RPG has them: each shows off a key or two of docs/rulebook.md.
# The numbers suit a player with 20 health.

policy: lively

maps:
  ford: {file: ford.map}  # For scenarios/ford.yaml.

attacks:
  stab: {reach_m: 1.5, duration_s: 0.6, cooldown_s: 1.5}
  javelin: {reach_m: 8, min_reach_m: 3, duration_s: 1, cooldown_s: 3}  # Never thrown up close.
  bite: {reach_m: 1, duration_s: 0.5, cooldown_s: 1.5, frequency: 3}   # Three bites
  maul: {reach_m: 1, duration_s: 1, cooldown_s: 1.5, damage: 2}        # to each maul.
  bolt: {reach_m: 10, duration_s: 1, cooldown_s: 3, accuracy: 0.1}

  # The ground burns for 3 s, and takes attack capacity for as long.
  firebomb: {weight: 3, damage: 3, reach_m: 8, min_reach_m: 2, duration_s: 1.2, cooldown_s: 8, lingers_s: 3}

  # Two phases, which meet at half health.
  sweep: {weight: 3, damage: 3, reach_m: 3, duration_s: 1.4, cooldown_s: 5, above_health: 0.5}
  frenzy: {weight: 4, damage: 4, reach_m: 2.5, duration_s: 1, cooldown_s: 3, below_health: 0.5}

  # Support attacks need no right to attack. Their damage is the health that they give back.
  mend: {aims_at: ally, damage: 2, reach_m: 8, duration_s: 1.2, cooldown_s: 6}
  raise_dead: {aims_at: self, duration_s: 2, cooldown_s: 12}  # The game does the summoning.

enemies:
  goblin:
    tags: [goblinoid]  # The first tag is its family, and a generated group keeps to one.
    health: 3
    radius_m: 0.4
    speed_mps: 4
    alert_m: 5  # Goblins within 5 m join its fight.
    per_level: {health: 1.1, damage: 1.1}  # So goblin:3@8 is three goblins with about twice the numbers.
    attacks: [stab]
  goblin_spearman:
    extends: goblin
    attacks: [stab, javelin]
  goblin_shaman:
    extends: goblin
    tags: [caster]  # It follows the inherited tag, so this is still a goblinoid.
    rarity: 3
    class: ranged
    grid_weight: 2
    attacks: [bolt, mend]
  wolf:
    tags: [beast]
    health: 4
    speed_mps: 6
    alert_m: 8
    recovery_s: 1  # A rest after any attack, long enough for both to be ready.
    attacks: [bite, maul]
  wyvern:
    tags: [beast]
    rarity: 4  # Drawn for a generated group a quarter as often as a wolf.
    movement: fly  # Over water and low cover.
    grid_weight: 3
    level: 5
    health: 8
    radius_m: 0.8
    speed_mps: 5
    per_level: {health: 1.08, damage: 1.05}
    attacks: [{use: bite, damage: 2, reach_m: 1.5}, firebomb]
  ballista:
    tags: [siege]
    movement: static
    class: ranged
    grid_weight: 2
    health: 6
    aggro_radius_m: 20
    attacks: [{use: bolt, damage: 3, reach_m: 20, min_reach_m: 2, cooldown_s: 5}]
  necromancer:
    tags: [undead, caster]
    class: ranged
    grid_weight: 2
    health: 5
    recovery_s: 1
    attacks: [bolt, firebomb, raise_dead]
  warlord:
    tags: [goblinoid, leader]
    rarity: 10
    outside_budget: true
    grid_weight: 5
    health: 24
    radius_m: 0.9
    speed_mps: 3
    recovery_s: 0.6
    attacks: [strike, sweep, frenzy]

difficulty:
  templates:
    warband:  # `ringmaster generate hard --party 4 --template warband`
      - {of: leader, leads: true}
      - {of: goblinoid, least: 2, most: 8}
      - {of: caster, least: 0, most: 1}
