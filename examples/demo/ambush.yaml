# Alice is set upon in the catacombs' hall, by far more than may attack her at once.
# `./dev demo --watch` plays it over and over.
rules: rules.yaml
map: catacombs
label: hall
enemies: skeleton:8+ghoul:3+bowman:3
spawn_distance_m: 5
spawn_band_m: 4
duration_s: 180
mortal: true
players:
  - {name: alice, moves: hunt, x: 34.5, y: 16.5, skill: 0.6, health: 100, damage: 1, blow_s: 0.6}
