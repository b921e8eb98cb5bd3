# Alice roams the catacombs for five minutes, and the director sends the waves.
rules: rules.yaml
map: catacombs
label: catacombs
duration_s: 300
level:
  target: 0.15      # What each skirmish should cost: as much as a wave is made for.
  heal_per_s: 0.02  # In calm.
players:
  - {name: alice, x: 2.5, y: 2.5, skill: 0.4, health: 100, damage: 1, blow_s: 0.5}
