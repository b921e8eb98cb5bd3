# A fight to the death in the cellar.
rules: rules.yaml
map: cellar
label: cellar
enemies: lich+ghoul:1@3+bat
spawn_distance_m: 4
spawn_band_m: 4
mortal: true
players:
  - {name: alice, moves: hunt, health: 60, damage: 2, blow_s: 0.5, start_health: 0.8, pets: [{moves: hunt, health: 15}]}
