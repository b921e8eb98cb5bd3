# The bestiary meets two heroes and their dogs at a river. One hero crosses, and one waits.
rules: ../bestiary.yaml
map: ford
enemies: goblin:2+goblin_spearman:2+goblin_shaman+wolf+wyvern+ballista+necromancer+warlord
spawn_distance_m: 11
spawn_band_m: 4
duration_s: 120
mortal: true
players:
  - name: alice
    moves: hunt
    x: 10.5
    y: 7.5
    health: 60
    skill: 0.5
    pets: [{moves: hunt, x: 9.5, y: 10.5, health: 15, damage: 0.5}]
  - name: bob
    x: 11.5
    y: 3.5
    health: 60
    skill: 0.5
    pets: [{moves: hunt, x: 8.5, y: 2.5, health: 15, damage: 0.5}]
